//! Launching a copy.

use crate::error::Error;
use crate::modules::COPIES;
use crate::plan::{self, Copying, Operand};
use crate::view::{DeviceView, DeviceViewMut};
use cudarc::driver::{CudaStream, DeviceRepr, LaunchConfig, PushKernelArg};
use std::sync::Arc;
use strida::{CopyFrom, ViewLayout};
use strida_kernels::{by_index, tiled};

/// A value that a kernel takes as a parameter of the same type.
#[repr(transparent)]
pub struct Parameter<T>(pub T);

// SAFETY: it is used only for `repr(C)` types of integers, which the GPU lays out as a 64-bit CPU does.
unsafe impl<T: Copy> DeviceRepr for Parameter<T> {}

impl<T: DeviceRepr, L: ViewLayout> DeviceViewMut<'_, T, L> {
    /// Copies each element of `src` to the same coordinate here, on `stream`.
    ///
    /// As on a CPU, the two need equal sizes mode by mode: that is a compile error where they are
    /// static, and otherwise an error before anything is written. Gaps are never written. The card
    /// must have compute capability 8.0 or later.
    pub fn copy_from<M: ViewLayout>(
        &mut self,
        src: &DeviceView<'_, T, M>,
        stream: &Arc<CudaStream>,
    ) -> Result<(), Error>
    where
        L: CopyFrom<M>,
    {
        self.twin.try_copy_from(&src.twin)?;
        let layout = self.layout.clone();
        let ((to, _writing), (from, _reading)) = (self.origin(stream)?, src.origin(stream)?);
        let [to, from] = [(to, &layout), (from, &src.layout)].map(|(origin, layout)| Operand { origin, layout });
        // SAFETY: the views were checked against their buffers, the exclusive borrow keeps them
        // apart, and the guards order the kernel with other uses of both.
        unsafe { launch(plan::copy([to, from], size_of::<T>()), stream) }
    }
}

/// # Safety
///
/// The copy's source may be read and its destination written, from the stream's context.
pub unsafe fn launch(copy: Copying, stream: &Arc<CudaStream>) -> Result<(), Error> {
    let config = |blocks, threads, shared_mem_bytes| LaunchConfig {
        grid_dim: (blocks, 1, 1),
        block_dim: (threads, 1, 1),
        shared_mem_bytes,
    };
    match copy {
        Copying::Nothing => {}
        Copying::Tiled { plan, runs: [to, from], word, shared_bytes } => {
            let kernel = COPIES.kernel(stream.context(), &format!("copy_tiled_{word}"))?;
            let (config, plan) = (config(plan.grid.size(), tiled::THREADS, shared_bytes), Parameter(*plan));
            // SAFETY: these are the kernel's parameters and its plan's launch. An allocation starts
            // at a multiple of 16 bytes, so the source's first vector lies inside its own.
            unsafe { stream.launch_builder(&kernel).arg(&to).arg(&from).arg(&plan).launch(config) }?;
        }
        Copying::ByIndex { origins: [to, from], leaves, word, words } => {
            let kernel = COPIES.kernel(stream.context(), "copy_by_index")?;
            let (table, [ours, theirs], word) =
                (stream.clone_htod(&leaves.concat())?, leaves.map(|side| side.len()), word as u32);
            let blocks = words.div_ceil(by_index::THREADS.into()).min(1 << 16) as u32;
            let mut launch = stream.launch_builder(&kernel);
            launch.arg(&to).arg(&from).arg(&table).arg(&ours).arg(&theirs).arg(&word).arg(&words);
            // SAFETY: these are the kernel's parameters, and the table is freed in the stream's order.
            unsafe { launch.launch(config(blocks, by_index::THREADS, 0)) }?;
        }
    }
    Ok(())
}
