//! The strategy for short records that keep their order, or reverse it, while their own bytes
//! change places.
//!
//! RGB to BGR, BGRX to RGB, grey to RGB, every other sample, a mirrored row of pixels and a batch of
//! tiny transposes are all of this kind. Byte shuffles move a *group* at a time: as many records
//! as a lane holds, or else one record, in several lanes. Where a back end has masked stores, the
//! destination may have gaps between its records, as three channels of four do.

use arrayvec::ArrayVec;
use core::ptr;

use super::job::Job;
use crate::kernel::machine::Machine;
use crate::kernel::simd::dim::{Dim, Pointers, walk};
use crate::kernel::simd::element::{Class, Exactly};
use crate::kernel::simd::shuffle::{Ingredient, Recipe, ShuffleKernel};
use crate::kernel::simd::vector::{BLANK, LANE};

const MOST_LANES: usize = 4;

/// A shorter line would be spent mostly in its tail. A record counts as one lane at most, since each lane takes a call.
const MIN_LINE_BYTES: usize = 128;

/// Where a line takes several passes, each covers this much of it before the next one starts.
const STRETCH_BYTES: usize = 2048;

/// Stands for the source of a byte that lies between two records of the destination.
const GAP: isize = isize::MIN;

/// A job that repeats one line of records.
pub struct Shuffled<'a> {
    at: Pointers,
    line: Dim,
    outer: &'a [Dim],
    /// Bytes in a record of the destination, which has no gap inside.
    record: usize,
    /// Records in a group.
    group: usize,
    /// For each byte of a group, where the source has it, or else `GAP`.
    sources: ArrayVec<isize, { MOST_LANES * LANE }>,
    /// Where each lane of a group starts, and how to make it.
    lanes: ArrayVec<(isize, Recipe), MOST_LANES>,
    /// How many records must be left in the line for a group to start, so that its lanes stay inside the line.
    reach: usize,
    kernel: ShuffleKernel,
}

impl<'a> Shuffled<'a> {
    /// Finds a plan that passes over the source at most `most_passes` times. Lines that are
    /// interleaved in the source take one pass each.
    #[inline]
    pub fn find(job: &'a Job, most_passes: usize, machine: Machine) -> Option<Self> {
        // A record takes the destination's leading loops, for as long as they have no gap and fit.
        let (mut record, mut inside) = (job.size, 0);
        while let [dim, _, ..] = job.dims[inside..] {
            if dim.dst != record as isize || record * dim.extent > MOST_LANES * LANE {
                break;
            }
            (record, inside) = (record * dim.extent, inside + 1);
        }
        let (fields, [line, outer @ ..]) = job.dims.split_at(inside) else { return None };
        let step = line.src.unsigned_abs();
        let between = outer.iter().filter(|dim| (1..step).contains(&dim.src.unsigned_abs()));
        let passes: usize = between.map(|dim| dim.extent).product();
        let has_gaps = line.dst != record as isize;
        let suits = job.size < LANE
            && (1..=2 * MOST_LANES * LANE).contains(&step)
            && (!has_gaps || (record..=LANE).contains(&(line.dst as usize)));
        // A lane is made from two lanes of the source at most.
        let is_scattered =
            fields.first().is_some_and(|dim| dim.src.unsigned_abs() >= LANE && dim.extent.min(LANE / job.size) > 2);
        // The compiler reverses a row of words in a plain loop, with less set-up.
        let is_mirror = matches!(job.size, 4 | 8) && fields.is_empty() && line.src == -line.dst;
        if !suits
            || is_mirror
            || is_scattered
            || passes > most_passes
            || line.extent * record.min(LANE) < MIN_LINE_BYTES
        {
            return None;
        }
        let kernel = if has_gaps { machine.backend.masked_shuffle_kernel() } else { machine.backend.shuffle_kernel() }?;
        let (sources, lanes) = (ArrayVec::new(), ArrayVec::new());
        let mut plan = Self { at: job.at, line: *line, outer, record, group: 1, sources, lanes, reach: 0, kernel };
        plan.write_recipes(job.size, fields)?;
        // The last records of a line go a byte at a time, which must stay a small part of what its elements would cost.
        (line.extent >= 4 * job.size * (plan.reach - 1)).then_some(plan)
    }

    /// Chooses the group, and the recipe of each of its lanes. Fails if single elements of `size` bytes move faster.
    fn write_recipes(&mut self, size: usize, fields: &[Dim]) -> Option<()> {
        let (step, forwards) = (self.line.src.unsigned_abs(), self.line.src > 0);
        let ends = |pick: fn(isize, isize) -> isize| -> isize {
            fields.iter().map(|dim| (dim.extent as isize - 1) * pick(dim.src, 0)).sum()
        };
        let (first_byte, last_byte) = (ends(isize::min), ends(isize::max) + size as isize - 1);
        let span = last_byte.abs_diff(first_byte) + 1;
        let slot = self.line.dst as usize;
        let fit_in = |bytes: usize| bytes.checked_sub(span).map_or(0, |spare| spare / step + 1).min(LANE / slot);
        let (in_one, in_two) = (fit_in(LANE), fit_in(2 * LANE));
        self.group = if 3 * in_one >= 2 * in_two { in_one.max(1) } else { in_two };

        self.sources.extend(0..size as isize);
        fields.iter().for_each(|dim| self.repeat_sources(dim));
        self.sources.extend((self.record..slot).map(|_| GAP));
        self.repeat_sources(&Dim { extent: self.group, ..self.line });
        let (bytes, mut shuffles, mut overhang) = (self.sources.len(), 0, 0);
        for start in (0..bytes).step_by(LANE).map(|start| start.min(bytes.saturating_sub(LANE))) {
            let recipe = recipe(&self.sources[start..bytes.min(start + LANE)], forwards)?;
            for Ingredient { offset, .. } in [recipe.first].into_iter().chain(recipe.second) {
                overhang =
                    overhang.max(if forwards { offset + LANE as isize - 1 - last_byte } else { first_byte - offset });
                shuffles += 1;
            }
            self.lanes.push((start as isize, recipe));
        }
        self.reach = LANE.div_ceil(slot).max(1 + overhang.unsigned_abs().div_ceil(step));
        let stores = self.lanes.len() + usize::from(slot != self.record); // A masked one counts twice.
        (self.group * self.record / size >= shuffles + stores).then_some(())
    }

    /// Extends the sources to each further step of a loop.
    fn repeat_sources(&mut self, dim: &Dim) {
        for earlier in 0..self.sources.len() * (dim.extent - 1) {
            let source = self.sources[earlier];
            self.sources.push(if source == GAP { GAP } else { source + dim.src });
        }
    }

    /// # Safety
    ///
    /// The job is a valid copy.
    pub unsafe fn copy(&self) {
        // Where a stride of 0 repeats a line, as in upsampling, the first result is copied and not made again.
        let bytes = self.line.extent * self.record;
        let (repeats, outer) = match self.outer {
            [repeats @ Dim { src: 0, .. }, outer @ ..] if self.line.dst == self.record as isize => (repeats, outer),
            outer => (&Dim::ONCE, outer),
        };
        // SAFETY: each call covers one line of the job and its repeats, which have no gaps and are apart from it.
        walk(self.at, outer, &mut |at| unsafe {
            self.copy_line(at);
            (1..repeats.extent).for_each(|step| ptr::copy_nonoverlapping(at.dst, at.along(repeats, step).dst, bytes));
        });
    }

    /// # Safety
    ///
    /// `at` starts a line of a valid copy.
    unsafe fn copy_line(&self, at: Pointers) {
        let (line, count) = (self.line, self.line.extent);
        let extent = count.checked_sub(self.reach).map_or(0, |spare| spare / self.group + 1);
        let groups = Dim { extent, src: line.src * self.group as isize, dst: line.dst * self.group as isize };
        let stretch = if self.lanes.len() == 1 { usize::MAX } else { STRETCH_BYTES / self.record };
        for done in (0..extent).step_by(stretch) {
            let (at, groups) = (at.along(&groups, done), Dim { extent: stretch.min(extent - done), ..groups });
            for (start, recipe) in &self.lanes {
                // SAFETY: `reach` keeps each lane's reads within the line. Without gaps, so are its writes, and what it
                // spoils past its own records is written afterwards. With gaps, the kernel writes only records' bytes.
                unsafe { (self.kernel)(at.offset(*start, 0), groups, recipe) };
            }
        }
        for step in extent * self.group..count {
            for (byte, &source) in self.sources[..self.record].iter().enumerate() {
                // SAFETY: this is one byte of one record.
                unsafe { Exactly::<1>::copy(at.along(&line, step).offset(byte as isize, source), 1) };
            }
        }
    }
}

/// The recipe for a lane whose bytes come from `sources`, if two source lanes hold them all. Their
/// unused bytes lie towards the rest of the line: above the used ones if `forwards`, and else below.
fn recipe(sources: &[isize], forwards: bool) -> Option<Recipe> {
    let mut taken: [bool; LANE] = core::array::from_fn(|byte| sources.get(byte) == Some(&GAP));
    let mut next_ingredient = || {
        let left = sources.iter().zip(taken).filter(|(_, taken)| !taken).map(|(&source, _)| source);
        let offset = if forwards { left.min()? } else { left.max()? + 1 - LANE as isize };
        let mut order = [BLANK; LANE];
        for (byte, source) in sources.iter().enumerate() {
            if !taken[byte] && (0..LANE as isize).contains(&(source - offset)) {
                (order[byte], taken[byte]) = ((source - offset) as u8, true);
            }
        }
        Some(Ingredient { offset, order })
    };
    let recipe = Recipe { first: next_ingredient()?, second: next_ingredient() };
    next_ingredient().is_none().then_some(recipe)
}
