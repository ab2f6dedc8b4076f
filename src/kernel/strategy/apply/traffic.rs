//! How much memory a job moves, and whether its results should be written past the caches.

use super::batch::OPERANDS;
use super::matrices::MatrixJob;
use crate::kernel::machine::Machine;
use crate::kernel::simd::streaming::StreamKernel;
use crate::walk::{Access, Loop, crosses, footprint};

#[derive(Clone, Copy)]
pub struct Traffic {
    /// Bytes in all the operands, counting a broadcast once.
    pub bytes: usize,
    /// Whether some operand runs across the first one, as a transposed source does.
    pub is_crossed: bool,
    /// What to stream the first operand with, if that pays. It is then only written, and has elements of 1 to 64 bytes.
    pub stream: Option<StreamKernel>,
    /// The same for matrices whose rows collide on both sides, which the caches serve worse.
    stream_if_colliding: Option<StreamKernel>,
}

impl Traffic {
    /// Takes at least one loop, in the order of the first operand, which has this `access`.
    pub fn of(loops: &[Loop<OPERANDS>], sizes: [usize; OPERANDS], access: Access, machine: Machine) -> Self {
        let bytes_of = |k: usize| footprint(loops, k) * sizes[k];
        let crosses: [bool; OPERANDS] = core::array::from_fn(|k| crosses(loops, k));
        let (bytes, is_crossed) = ((0..OPERANDS).map(bytes_of).fold(0, usize::saturating_add), crosses.contains(&true));
        // A closure stages its transposed sources whether it streams or not, so streaming pays later than in a copy. Runs
        // that follow the destination stay fast for longer still.
        let is_far = if is_crossed {
            // Transposed single bytes count twice: a small tile has more rows of them than a processor prefetches.
            let again = (0..OPERANDS).filter(|&k| sizes[k] == 1 && crosses[k]).map(bytes_of);
            let fastest = |k: usize| loops.iter().min_by_key(|each| each.rank_in(k));
            let written_rows = (0..OPERANDS).filter(|&k| crosses[k]).filter_map(fastest);
            let mut limits = written_rows.map(|rows| machine.far_bytes_in_rows(rows.extent, rows.strides[0]));
            let weight = again.fold(bytes, usize::saturating_add);
            limits.any(|far_bytes| weight / 5 >= far_bytes / 2)
        } else {
            bytes / 7 >= machine.far_bytes / 2
        };
        let can_stream = access == Access::Write && (1..=64).contains(&sizes[0]);
        let [stream, stream_if_colliding] = [is_far, bytes / 2 >= machine.far_transposed_bytes]
            .map(|pays| if can_stream && pays { machine.backend.stream_kernel() } else { None });
        Self { bytes, is_crossed, stream, stream_if_colliding }
    }

    /// What to stream the job with, once it is split into these matrices.
    pub fn stream_for(&self, job: &MatrixJob, sizes: [usize; OPERANDS]) -> Option<StreamKernel> {
        self.stream.or(self.stream_if_colliding.filter(|_| job.needs_long_runs(sizes)))
    }
}
