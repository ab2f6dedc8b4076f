//! A layout over a buffer in device memory.

use crate::error::Error;
use cudarc::driver::{CudaSlice, CudaStream, CudaView, CudaViewMut, DevicePtr, DevicePtrMut, SyncOnDrop};
use std::fmt;
use strida::{DynLayout, View, ViewLayout, ViewMut, Writable};

/// A `CudaSlice`, a `CudaView` or a `CudaViewMut`. No other type can be one:
///
/// ```compile_fail,E0277
/// # use strida_cuda::{Buffer, cudarc::driver::DevicePtr};
/// fn trusted(_: &impl Buffer<u8>) {}
/// fn foreign(buffer: &impl DevicePtr<u8>) { trusted(buffer) }
/// ```
// It is sealed because cudarc's own traits are not, and the kernels trust a buffer's address and length.
pub trait Buffer<T>: DevicePtr<T> + Sealed<T> {}

pub trait Sealed<T> {}

impl<T, B: DevicePtr<T> + Sealed<T>> Buffer<T> for B {}
impl<T> Sealed<T> for CudaSlice<T> {}
impl<T> Sealed<T> for CudaView<'_, T> {}
impl<T> Sealed<T> for CudaViewMut<'_, T> {}

/// A buffer's elements under a layout, which is typed or a [`DynLayout`]. Its coordinates may overlap.
pub struct DeviceView<'a, T, L> {
    buffer: &'a dyn DevicePtr<T>,
    /// The same layout over elements of no bytes, which makes every check that a CPU's view makes.
    pub(crate) twin: View<'static, (), L>,
    pub(crate) layout: DynLayout,
}

/// A buffer's elements, for writing, under a layout that gives each coordinate an element of its own.
pub struct DeviceViewMut<'a, T, L> {
    buffer: &'a mut dyn DevicePtrMut<T>,
    pub(crate) twin: ViewMut<'static, (), L>,
    pub(crate) layout: DynLayout,
}

fn nothing(len: usize) -> &'static mut [()] {
    &mut Box::leak(Box::new([(); usize::MAX]))[..len]
}

/// The address of offset 0, in a buffer that starts with the lowest offset.
fn origin<T>(start: u64, layout: &DynLayout) -> u64 {
    start + layout.try_index(0).map_or(0, |index| index * size_of::<T>()) as u64
}

fn check_context(buffer: &CudaStream, used: &CudaStream) -> Result<(), Error> {
    if buffer.context().cu_ctx() == used.context().cu_ctx() { Ok(()) } else { Err(Error::OtherContext) }
}

impl<'a, T, L: ViewLayout + Into<DynLayout>> DeviceView<'a, T, L> {
    /// Lays `layout` over a `CudaSlice` or a part of one, with the lowest offset at element 0.
    ///
    /// It refuses a buffer shorter than the layout's cosize.
    pub fn new(buffer: &'a impl Buffer<T>, layout: L) -> Result<Self, Error> {
        Ok(Self { twin: View::new(nothing(buffer.len()), layout.clone())?, buffer, layout: layout.into() })
    }
}

impl<'a, T, L: Writable + Into<DynLayout>> DeviceViewMut<'a, T, L> {
    /// Lays `layout` over a `CudaSlice` or a part of one, with the lowest offset at element 0.
    ///
    /// It refuses a buffer shorter than the layout's cosize, and a layout that gives two coordinates the same offset.
    pub fn new(buffer: &'a mut (impl Buffer<T> + DevicePtrMut<T>), layout: L) -> Result<Self, Error> {
        Ok(Self { twin: ViewMut::new(nothing(buffer.len()), layout.clone())?, buffer, layout: layout.into() })
    }
}

impl<T, L> DeviceView<'_, T, L> {
    /// The address of offset 0. The stream waits for the buffer's earlier writers, and the guard
    /// makes later ones wait for what is launched before it is dropped.
    pub(crate) fn origin<'s>(&'s self, stream: &'s CudaStream) -> Result<(u64, SyncOnDrop<'s>), Error> {
        check_context(self.buffer.stream(), stream)?;
        let (start, guard) = self.buffer.device_ptr(stream);
        Ok((origin::<T>(start, &self.layout), guard))
    }
}

impl<T, L> DeviceViewMut<'_, T, L> {
    /// The address of offset 0. The stream waits for the buffer's earlier readers and writers, and
    /// the guard makes later ones wait for what is launched before it is dropped.
    pub(crate) fn origin<'s>(&'s mut self, stream: &'s CudaStream) -> Result<(u64, SyncOnDrop<'s>), Error> {
        check_context(self.buffer.stream(), stream)?;
        let (start, guard) = self.buffer.device_ptr_mut(stream);
        Ok((origin::<T>(start, &self.layout), guard))
    }
}

impl<T, L> fmt::Debug for DeviceView<'_, T, L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("DeviceView").field(&self.layout).finish()
    }
}

impl<T, L> fmt::Debug for DeviceViewMut<'_, T, L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("DeviceViewMut").field(&self.layout).finish()
    }
}
