//! The strategy for short records whose bytes come from only a few places in the source.
//!
//! RGB to BGR, every other sample, a mirrored row of pixels, a batch of tiny transposes, and planes cut into small
//! patches of pixels are all of this kind. Each lane of the destination is shuffled together from a few lanes of the
//! source. All the lanes of a line of [`records`] follow one recipe, but for the last. Where a back end can write around them,
//! the destination may have gaps between its records, as three channels of four do.

mod records;
mod source;

use arrayvec::ArrayVec;
use core::cmp::Reverse;
use core::ptr;

use super::job::{Dims, Job, dim_of, take_least};
use crate::kernel::machine::Machine;
use crate::kernel::simd::cache::{LINE, collides};
use crate::kernel::simd::dim::{Dim, Pointers, volume, walk};
use crate::kernel::simd::shuffle::{Gaps, Recipe, ShuffleKernel};
use crate::kernel::simd::vector::LANE;
use crate::walk::block::{Blocks, Extents, Growth};
use crate::walk::{Loop, MOST_LOOPS};
use records::Records;
use source::Source;

/// A block stays in the nearest cache while the kernel passes over it. With only one pass, fewer blocks are faster.
const BLOCK_BYTES: usize = 16 << 10;
const LARGE_BLOCK_BYTES: usize = 256 << 10;

/// Cutting a job into no more blocks than this costs more than it saves.
const FEW_BLOCKS: usize = 4;

/// A call of the kernel should make at least so many lanes.
const MANY_LANES: usize = 16;

/// Returns false, with nothing done, if the job is of another kind, or a lane's bytes would take more loads and stores
/// than the `budget`.
///
/// # Safety
///
/// The copy is valid.
pub unsafe fn try_copy(job: &Job, budget: usize, machine: Machine) -> bool {
    let Some((records, outer)) = Records::of(job) else { return false };
    let (backend, has_gaps) = (machine.backend, records.slot() != records.bytes());
    // The kernel for so many records in a lane, and its stores, if the budget has room for those and a load.
    let kernel_for = |group: usize| {
        let gaps = Gaps { bytes: records.bytes(), slot: records.slot(), records: group };
        let kernel = match has_gaps {
            true => backend.masked_shuffle_kernel(gaps).map(|masked| (masked.shuffle, masked.stores)),
            false => backend.shuffle_kernel().map(|kernel| (kernel, 1)),
        };
        kernel.filter(|(_, stores)| (1 + stores) * LANE <= budget * group * gaps.bytes)
    };
    // To write a recipe takes time, so the best case is tried first.
    let (Some(_), Some(source)) = (kernel_for(LANE / records.slot()), Source::of(job)) else { return false };
    let (usual, last) = (&mut Recipe::new(), &mut Recipe::new());
    let group = records.write_first(usual);
    let Some((kernel, stores)) = kernel_for(group) else { return false };
    let longest = outer.iter().map(|dim| dim.extent).max().unwrap_or(1);
    let is_long = records.line.extent * longest >= MANY_LANES * group;
    if !is_long || (usual.len() + stores) * LANE > budget * group * records.bytes() {
        return false;
    }
    // To cross colliding rows one record at a time is the work of a tile.
    if group == 1 && outer.iter().any(|dim| comes_back(&records.line, dim)) {
        return false;
    }
    // A usual lane that spoils nothing can be the last one too.
    let (last, last_source) = if group * records.bytes() == LANE {
        (&*usual, (1 - group as isize) * records.line.src)
    } else {
        records.write_last(last);
        (&*last, 0)
    };
    // Where a stride of 0 repeats a long line, as in upsampling, the first result is copied and not made again.
    let is_long_run = !has_gaps && records.line.extent >= MANY_LANES * group;
    let (repeats, outer) = match outer {
        [repeats @ Dim { src: 0, .. }, outer @ ..] if is_long_run => (*repeats, outer),
        outer => (Dim::ONCE, outer),
    };
    // SAFETY: it is a plan for the valid job.
    unsafe {
        Shuffled { records: &records, group, usual, last, last_source, repeats, source, kernel }.copy(job.at, outer)
    };
    true
}

/// Whether the `outer` loop comes back many times for the rest of the source's cache lines, which `line` has evicted by then.
fn comes_back(line: &Dim, outer: &Dim) -> bool {
    outer.extent >= MANY_LANES / 2
        && (1..LINE).contains(&outer.src.unsigned_abs())
        && collides(line.extent, &[line.src])
}

struct Shuffled<'a> {
    records: &'a Records,
    /// Records in a usual lane. What they leave of it is spoilt, until the next lane is written.
    group: usize,
    usual: &'a Recipe,
    last: &'a Recipe,
    /// Where that recipe starts in the source, from the last record.
    last_source: isize,
    /// A loop that repeats each line, which then has no gaps.
    repeats: Dim,
    source: Source,
    kernel: ShuffleKernel,
}

impl Shuffled<'_> {
    /// # Safety
    ///
    /// The line of records, at each step of its repeats and of `outer` from `at` on, is the valid copy.
    unsafe fn copy(&self, at: Pointers, outer: &[Dim]) {
        let line = self.records.line;
        // The source is read once if the lines are long, and none starts between the bytes of another.
        let is_apart = |dim: &Dim| dim.src.unsigned_abs() >= (line.extent - 1) * line.src.unsigned_abs();
        let passes_once = line.extent >= MANY_LANES * self.group && outer.iter().all(is_apart);
        let most = if passes_once { LARGE_BLOCK_BYTES } else { BLOCK_BYTES } / self.records.bytes();
        if line.extent * volume(outer) <= FEW_BLOCKS * most {
            // SAFETY: this is the whole copy.
            return unsafe { self.copy_block(at, line.extent, outer.iter().copied()) };
        }
        let dims = [&line].into_iter().chain(outer);
        let loops: ArrayVec<_, MOST_LOOPS> =
            dims.map(|dim| Loop { extent: dim.extent, strides: [dim.dst, dim.src] }).collect();
        // A line's first piece fills a lane. A later one that does not reaches back into its neighbour.
        let mut extents: Extents = loops.iter().map(|_| 1).collect();
        extents[0] = line.extent.min(LANE);
        Growth { weights: [1; 2], most, enough: most, long_run: 0 }.grow(&loops, &mut extents);
        let mut blocks = Blocks::new(&loops, [0; 2]);
        blocks.cut(&extents, |each| each.rank_in(0));
        loop {
            let ([dst, src], inside) = (blocks.start, blocks.inside().skip(1).map(|each| dim_of(&each)));
            // SAFETY: this is a block of the copy.
            unsafe { self.copy_block(at.offset(dst, src), blocks.extents[0], inside) };
            if blocks.advance().is_none() {
                return;
            }
        }
    }

    /// # Safety
    ///
    /// That of [`copy_pieces`](Self::copy_pieces), for any number of loops.
    unsafe fn copy_block(&self, at: Pointers, count: usize, loops: impl Iterator<Item = Dim>) {
        let mut outer = Dims::new();
        outer.extend(loops.filter(|dim| dim.extent > 1));
        // The kernel runs two long loops, and follows the source if it can.
        let rank = |dim: &Dim| (Reverse(dim.extent.min(MANY_LANES / 2)), dim.src.unsigned_abs());
        let inner = [(); 2].map(|()| take_least(&mut outer, rank));
        // SAFETY: these are the caller's loops.
        walk(at, &outer, &mut |at| unsafe { self.copy_pieces(at, count, inner) });
    }

    /// Copies `count` records of a line, at each step of two loops.
    ///
    /// # Safety
    ///
    /// Those are a part of the valid copy. A piece that is shorter than a lane has a whole one before it in its
    /// line, since its last lane writes some of those records again.
    unsafe fn copy_pieces(&self, at: Pointers, count: usize, loops @ [longer, shorter]: [Dim; 2]) {
        let Self { records: records @ Records { line, .. }, group, kernel, .. } = self;
        let (before_last, apart) =
            (((count - 1) * records.slot() + records.bytes()).saturating_sub(LANE), group * records.slot());
        let is_last_usual = group * records.bytes() == LANE && count.is_multiple_of(*group);
        let extent = before_last.div_ceil(apart) + usize::from(is_last_usual);
        let lanes = Dim { extent, src: line.src.wrapping_mul(*group as isize), dst: apart as isize };
        // Along a line, the stores fill one cache line after another.
        let along_line =
            extent >= longer.extent.min(LINE / LANE) && !comes_back(&Dim { extent: count, ..*line }, &longer);
        let (inner, outer) = if along_line { ([lanes, longer], shorter) } else { (loops, lanes) };
        let last = at.along(line, count - 1).offset(records.bytes() as isize - LANE as isize, self.last_source);
        // SAFETY: each lane lies in a line, and takes its records' bytes. Without gaps, a line's lanes are written in
        // order and the last spoils nothing. With gaps, the kernel writes only the records' bytes.
        unsafe {
            for step in 0..outer.extent {
                self.source.shuffle(*kernel, at.along(&outer, step), inner, self.usual);
            }
            if !is_last_usual {
                self.source.shuffle(*kernel, last, loops, self.last);
            }
        }
        if self.repeats.extent > 1 {
            walk(at, &loops, &mut |at| {
                for step in 1..self.repeats.extent {
                    // SAFETY: this piece is written and has no gaps, and its repeats lie apart from it.
                    unsafe {
                        ptr::copy_nonoverlapping(at.dst, at.along(&self.repeats, step).dst, count * records.bytes())
                    };
                }
            });
        }
    }
}
