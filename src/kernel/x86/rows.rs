//! Writing out the rows of a staging buffer.

use super::vector::Vector;
use super::ymm::Ymm;
use crate::kernel::axes::Pointers;
use crate::kernel::element::{Class, Exactly, UpToTwice};
use crate::kernel::machine::LINE;
use crate::kernel::staged::{Lookahead, Rows};

/// # Safety
///
/// As for [`write()`].
#[target_feature(enable = "avx2")]
pub(super) unsafe fn write_avx2<const STREAM: bool>(rows: &Rows, ahead: &mut Lookahead) {
    // SAFETY: the same conditions.
    unsafe { write::<Ymm, STREAM>(rows, ahead) }
}

/// Copies short rows without the cost of a call to `memcpy` for each. With `STREAM`, the cache
/// lines that a row wholly covers go straight to memory, and `ahead` keeps pace with them.
///
/// # Safety
///
/// The copy of each row is valid, and the processor has `V`'s instruction set. With `STREAM`, the
/// caller must fence before the copy returns.
#[inline(always)]
pub(super) unsafe fn write<V: Vector, const STREAM: bool>(rows: &Rows, ahead: &mut Lookahead) {
    // Local copies stay in registers.
    let (rows, mut local_ahead) = (*rows, *ahead);
    for index in 0..rows.dst_rows.len() {
        let row = rows.row(index);
        let mut done = if STREAM { (row.dst.addr().wrapping_neg() % LINE).min(rows.bytes) } else { 0 };
        // SAFETY: the head, the lines and the tail add up to the row, and streamed lines are aligned.
        unsafe {
            copy_part_of_line(row, done);
            while done + LINE <= rows.bytes {
                for part in 0..LINE / V::BYTES {
                    let offset = done + part * V::BYTES;
                    let vector = V::load(row.src.add(offset));
                    if STREAM {
                        vector.stream(row.dst.add(offset));
                    } else {
                        vector.store(row.dst.add(offset));
                    }
                }
                if STREAM {
                    local_ahead.step();
                }
                done += LINE;
            }
            copy_part_of_line(row.offset(done as isize, done as isize), rows.bytes - done);
        }
    }
    *ahead = local_ahead;
}

/// # Safety
///
/// The copy of `bytes` bytes, at most a line, is valid.
#[inline(always)]
unsafe fn copy_part_of_line(at: Pointers, bytes: usize) {
    // SAFETY: each arm's sizes are in its class.
    unsafe {
        match bytes {
            0 => {}
            32.. => UpToTwice::<32>::copy(at, bytes),
            16.. => UpToTwice::<16>::copy(at, bytes),
            8.. => UpToTwice::<8>::copy(at, bytes),
            4.. => UpToTwice::<4>::copy(at, bytes),
            2.. => UpToTwice::<2>::copy(at, bytes),
            1 => Exactly::<1>::copy(at, bytes),
        }
    }
}
