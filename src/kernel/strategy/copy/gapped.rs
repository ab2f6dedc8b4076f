//! The strategy for short records with gaps between them in the destination, such as three channels of four.
//!
//! Only a masked store may span a gap, and few processors have those. So the records are first put together in a buffer that has
//! none, and then moved out one by one.

use super::job::{Dims, Job, buffered, equal_part, take_least};
use super::lines::copy_two_loops;
use crate::kernel::buffer::buffer;
use crate::kernel::simd::blocks::Starts;
use crate::kernel::simd::cache::LINE;
use crate::kernel::simd::dim::{Dim, Pointers, Side, walk};
use crate::kernel::simd::vector::LANE;

const BUFFER_BYTES: usize = 8 << 10;

/// Fewer bytes of records in a line do not repay the plan that `pack` makes for it.
const MIN_LINE_BYTES: usize = 1 << 10;

/// Returns false, with nothing done, if the job is of another kind.
///
/// # Safety
///
/// The copy is valid, and `pack` carries out any valid copy that it is given.
pub unsafe fn try_copy(job: &Job, pack: &dyn Fn(Job)) -> bool {
    let (record, inside) = job.record();
    let (fields @ [_, ..], [line, outer @ ..]) = job.dims.split_at(inside) else { return false };
    if record > LANE || line.extent * record < MIN_LINE_BYTES {
        return false;
    }
    // SAFETY: the caller vouches for the copy and `pack`, and `Job::record` found the gapless `fields`.
    unsafe { copy(job, fields, record, line, outer, pack) };
    true
}

/// # Safety
///
/// The copy is valid, and `pack` carries out any valid copy. `fields`, `line` and `outer` are the
/// job's loops, and `fields` cover `record` bytes of the destination with no gap.
#[inline(never)] // Keeps the buffer out of the frames of other copies.
unsafe fn copy(job: &Job, fields: &[Dim], record: usize, line: &Dim, outer: &[Dim], pack: &dyn Fn(Job)) {
    buffer!(buffer: BUFFER_BYTES);
    // Several lines are packed at once: neighbours in the source. If they run across it, they take whole cache lines of it.
    let mut outer: Dims = outer.iter().copied().collect();
    let lines = take_least(&mut outer, |dim| dim.src.unsigned_abs());
    let pitch = lines.src.unsigned_abs();
    let least = if (1..line.src.unsigned_abs()).contains(&pitch) { LINE.div_ceil(pitch).min(lines.extent) } else { 1 };
    let width = equal_part(line.extent, BUFFER_BYTES / record / least);
    let height = equal_part(lines.extent, BUFFER_BYTES / record / width);
    let piece = [(Dim { extent: width, ..*line }, record), (Dim { extent: height, ..lines }, width * record)];
    let [packed, [records, rows]] =
        [Side::Dst, Side::Src].map(|side| piece.map(|(dim, stride)| buffered(dim, side, stride)));
    walk(job.at, &outer, &mut |at| {
        // The last piece of either loop overlaps its neighbour, so that all are equally large.
        for top in Starts::new(lines.extent, height) {
            for first in Starts::new(line.extent, width) {
                let Pointers { dst, src } = at.along(&lines, top).along(line, first);
                let mut dims: Dims = fields.iter().chain(&packed).filter(|dim| dim.extent > 1).copied().collect();
                pack(Job { at: Pointers { dst: buffer, src }, size: job.size, dims: &mut dims });
                // SAFETY: these records are a part of the copy, and the buffer now holds them.
                unsafe { copy_two_loops(Pointers { dst, src: buffer }, record, &records, &rows) };
            }
        }
    });
}
