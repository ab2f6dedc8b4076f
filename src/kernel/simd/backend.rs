//! The one trait that an instruction set implements.

use core::fmt::Debug;
use core::ptr;

use super::bands::BandKernel;
use super::exchange::ExchangeKernel;
use super::records::{Format, RecordKernel};
use super::rows::Rows;
use super::shuffle::{Gaps, MaskedKernel, ShuffleKernel};
use super::streaming::StreamKernel;
use super::tile::Kernel;

/// The kernels of one instruction set. Where a method returns `None`, the planner uses plainer loops.
///
/// A value of an implementing type is a token: it exists only where the processor has the
/// instructions, so no kernel needs to ask again.
pub trait Backend: Debug + Sync {
    /// The widest kernel for gapless rows of `size`-byte elements that fits a tile with this many rows.
    fn tile_kernel(&self, size: usize, src_rows: usize, dst_rows: usize) -> Option<Kernel>;

    /// Whether its tiles of such elements gain so little that, on small matrices, plain loops do better.
    fn has_weak_tiles(&self, _size: usize) -> bool {
        false
    }

    /// Whether its tiles store a whole cache line at once, even to rows that collide.
    fn stores_whole_lines(&self) -> bool {
        false
    }

    /// A kernel that touches few rows at a time, for rows that would evict one another from the cache. It suits a
    /// matrix with so many elements along its shorter side and bytes between its source rows, but may not fit it.
    fn collision_kernel(&self, _size: usize, _shortest_side: usize, _src_pitch: isize) -> Option<Kernel> {
        None
    }

    /// A kernel that reads long runs of a matrix, and then gives its transpose a few rows at a time.
    fn band_kernel(&self, _size: usize) -> Option<BandKernel> {
        None
    }

    /// A kernel for these records, if that beats tiling them. Those in a destination have no spare slots.
    fn record_kernel(&self, format: Format) -> Option<RecordKernel>;

    /// A kernel from rows to records with spare slots, which it leaves alone.
    fn masked_record_kernel(&self, _format: Format) -> Option<RecordKernel> {
        None
    }

    fn shuffle_kernel(&self) -> Option<ShuffleKernel> {
        None
    }

    /// A shuffle kernel that writes around these gaps. If there is one, there is also one for a lane full of such records.
    fn masked_shuffle_kernel(&self, _gaps: Gaps) -> Option<MaskedKernel> {
        None
    }

    /// A kernel for swapping two matrices, whose rows are so many bytes apart. For a thin edge, which stays cached
    /// at any pitch and so names none, it has a grain of 1 if any has.
    fn exchange_kernel(&self, _size: usize, _pitches: Option<[isize; 2]>) -> Option<ExchangeKernel> {
        None
    }

    /// A kernel that writes past the caches, where that pays.
    fn stream_kernel(&self) -> Option<StreamKernel> {
        None
    }

    /// Whether a closure's own loop can write past the caches and transpose its sources, by the architecture's `assume_wide`,
    /// `stream_line` and `transpose_block`.
    fn has_wide_closures(&self) -> bool {
        false
    }

    /// Copies evenly spaced rows to wherever they belong.
    ///
    /// # Safety
    ///
    /// The copy of each row is valid.
    unsafe fn write_rows(&self, rows: &Rows) {
        for row in rows.iter() {
            // SAFETY: the caller promises that the copy of each row is valid.
            unsafe { ptr::copy_nonoverlapping(row.src, row.dst, rows.bytes) };
        }
    }
}
