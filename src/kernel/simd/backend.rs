//! The one trait that an instruction set implements.

use core::fmt::Debug;
use core::ptr;

use super::exchange::ExchangeKernel;
use super::records::{Format, RecordKernel};
use super::rows::{Lookahead, Rows};
use super::shuffle::ShuffleKernel;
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

    /// A kernel that touches few rows at a time, for rows that would evict one another from the cache.
    fn collision_kernel(&self, _size: usize) -> Option<Kernel> {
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

    /// A shuffle kernel that writes only the bytes that its recipe makes, and so needs no others to be writable.
    fn masked_shuffle_kernel(&self) -> Option<ShuffleKernel> {
        None
    }

    /// A kernel for swapping two matrices, whose rows are so many bytes apart.
    fn exchange_kernel(&self, _size: usize, _pitches: [isize; 2]) -> Option<ExchangeKernel> {
        None
    }

    /// Starts loading the cache lines that rows of `bytes`, at these offsets from any address, cover only in part.
    /// Those cannot be streamed, and a store that had to wait for one would hold up all behind it.
    fn prefetch_edges(&self, _base: *const u8, _rows: &[isize], _bytes: usize) {}

    /// Whether it pays to write past the caches, which saves reading the destination first.
    fn can_stream(&self) -> bool {
        false
    }

    /// Writes out rows from a buffer. Given a lookahead, it streams them, and prefetches meanwhile.
    ///
    /// # Safety
    ///
    /// The copy of each row is valid. After streaming, `end_streaming` comes before the
    /// destination is next read, and before the caller returns or unwinds.
    unsafe fn write_rows(&self, rows: &Rows, _stream: Option<&mut Lookahead>) {
        for index in 0..rows.dst_rows.len() {
            let row = rows.row(index);
            // SAFETY: the caller promises that the copy of each row is valid, and `index` is below their number.
            unsafe { ptr::copy_nonoverlapping(row.src, row.dst, rows.bytes) };
        }
    }

    /// Orders the streamed stores before all later ones, as other threads expect.
    fn end_streaming(&self) {}
}
