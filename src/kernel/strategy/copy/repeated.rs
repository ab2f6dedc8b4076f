//! The strategy for a short record that a stride of 0 repeats, such as one colour for a whole row.

use super::job::Job;
use super::lines;
use crate::kernel::simd::cache::LINE;
use crate::kernel::simd::dim::{Dim, Pointers, walk};

/// To fill fewer bytes than this with one record is not worth the calls, and a longer record needs no help.
const FEW_BYTES: usize = 256;

/// So many short rows repay making the first of them from single words.
const MANY_ROWS: usize = 32;

/// What is written already is copied onwards in pieces of about this size, which stay in the nearest cache.
const PIECE_BYTES: usize = 4 << 10;

/// Copies the record once to a row, doubles what the row has, and copies it to the further rows that have the same
/// record. Returns false, with nothing done, if the job is of another kind.
///
/// # Safety
///
/// The copy is valid.
#[inline(always)]
pub unsafe fn try_copy(job: &mut Job) -> bool {
    // SAFETY: this is the caller's copy.
    job.dims.iter().any(|dim| dim.src == 0) && unsafe { try_doubling(job.at, job.size, job.dims) }
}

/// # Safety
///
/// These make a valid [`Job`].
#[inline(never)] // A small copy would notice its share of the caller, or having to keep its job in memory.
unsafe fn try_doubling(at: Pointers, size: usize, dims: &mut [Dim]) -> bool {
    let (record, inside) = Job { at, size, dims }.record(|dim| dim.src != 0);
    let (fields, [Dim { extent, dst, src: 0 }, outer @ ..]) = dims.split_at_mut(inside) else { return false };
    let (alike, outer) = match outer {
        [alike @ Dim { src: 0, .. }, outer @ ..] => (*alike, outer),
        _ => (Dim::ONCE, outer),
    };
    let bytes = record * *extent;
    // Plain loops fill a long row at full speed with a record that is one machine word.
    let is_word = fields.is_empty() && matches!(record, 1 | 2 | 4 | 8);
    if (is_word && (bytes > LINE || alike.extent < MANY_ROWS))
        || *dst != record as isize
        || record >= FEW_BYTES
        || bytes * alike.extent < FEW_BYTES.max(8 * record)
    {
        return false;
    }
    // SAFETY: the first record is a part of the copy. Each piece is whole records of this row,
    // and comes from those that are done. The other rows are parts of the copy too, and do not overlap this one.
    walk(at, outer, &mut |at| unsafe {
        lines::copy(Job { at, size, dims: fields });
        let (mut done, mut piece) = (record, record);
        while done < bytes {
            lines::copy_run(Pointers { dst: at.dst.add(done), src: at.dst }, piece.min(bytes - done));
            done += piece;
            piece = if piece < PIECE_BYTES { done } else { piece };
        }
        let next = Pointers { src: at.dst, ..at }.along(&alike, 1);
        lines::copy_two_loops(next, bytes, &Dim { extent: alike.extent - 1, ..alike }, &Dim::ONCE);
    });
    true
}
