//! Cutting a job into several nests, where its layouts share no single one.
//!
//! `(6,4)` and `(8,3)` agree on no first loop. But the indices `0..6`, `6..8`, `8..12` and so on each stay within a leaf of
//! both, and the pattern repeats after 24. So each such *run* makes a nest, together with the loops of the other modes.

use super::loops::Loop;
use super::nest::{Nest, take_merged};
use crate::flat::{self, FlatLeaf};
use core::iter;

/// Fills `nest` anew for each part of the job, and calls `visit` with it. The arguments are those of [`Nest::refine`].
pub fn for_each_nest<const N: usize>(
    layouts: &[&[FlatLeaf]],
    scale: [usize; N],
    nest: &mut Nest<N>,
    visit: &mut dyn FnMut(&mut Nest<N>),
) {
    Parts { layouts, scale, nest, visit }.go_on(1, [0; N], None);
}

struct Parts<'a, const N: usize> {
    layouts: &'a [&'a [FlatLeaf]],
    scale: [usize; N],
    nest: &'a mut Nest<N>,
    visit: &'a mut dyn FnMut(&mut Nest<N>),
}

/// The loops that a part has so far, from the last one back.
struct Chain<'a, const N: usize>(Loop<N>, Option<&'a Self>);

impl<const N: usize> Parts<'_, N> {
    /// Visits the parts that begin with these loops, which stand for a run of the first `done` indices. That number
    /// divides each of the layouts' [`ends`], or is a multiple of it.
    fn go_on(&mut self, done: usize, start: [isize; N], loops: Option<&Chain<N>>) {
        let all_ends = || self.layouts.iter().flat_map(|leaves| ends(leaves));
        let Some(mut period) = all_ends().filter(|&end| end > done).min() else {
            self.nest.start = start;
            self.nest.loops.clear();
            iter::successors(loops, |chain| chain.1).for_each(|chain| self.nest.push(chain.0));
            return (self.visit)(self.nest);
        };
        while let Some(end) = all_ends().find(|end| end % period != 0 && period % end != 0) {
            period *= end / common_divisor(end, period);
        }
        let (strides, mut index) = (self.offsets(done), 0);
        while index < period {
            let leaf_ends = self.layouts.iter().filter_map(|leaves| ends(leaves).find(|&end| end > done));
            let run = leaf_ends.fold(period - index, |run, end| run.min(end - index % end));
            let start = Loop { extent: 1, strides: self.offsets(index) }.advance(start, 1);
            self.go_on(period, start, Some(&Chain(Loop { extent: run / done, strides }, loops)));
            index += run;
        }
    }

    fn offsets(&self, index: usize) -> [isize; N] {
        let offset = |k: usize| self.layouts.get(k).map_or(0, |leaves| flat::offset_of(leaves, index));
        core::array::from_fn(|k| offset(k) * self.scale[k] as isize)
    }
}

/// The index at which each leaf has been through all its steps. Leaves that continue one another count as one.
fn ends(mut leaves: &[FlatLeaf]) -> impl Iterator<Item = usize> {
    let mut end = 1;
    iter::from_fn(move || {
        let extent = Some(take_merged(&mut leaves).extent).filter(|&extent| extent > 1)?;
        end *= extent;
        Some(end)
    })
}

fn common_divisor(a: usize, b: usize) -> usize {
    if b == 0 { a } else { common_divisor(b, a % b) }
}
