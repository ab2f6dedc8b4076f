//! Cutting a job into several nests, where its layouts share no single one.
//!
//! No nest of loops steps through both `(6,40)` and `(8,30)`. But the indices `0..6`, `6..8`, `8..12` and so on each stay
//! within a leaf of both, and the pattern repeats after 24. So each such *run* makes a nest, together with its repeats
//! and the other modes.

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

/// The loops that a part has so far, from the last two back.
struct Chain<'a, const N: usize>([Loop<N>; 2], Option<&'a Self>);

impl<const N: usize> Parts<'_, N> {
    /// Visits the parts that begin with these loops, which stand for some of the first `done` indices. That number
    /// divides each of the layouts' [`ends`], or is a multiple of it.
    fn go_on(&mut self, done: usize, start: [isize; N], inner: Option<&Chain<N>>) {
        let layouts = self.layouts;
        let all_ends = || layouts.iter().flat_map(|leaves| ends(leaves));
        let Some(shortest) = all_ends().filter(|&end| end > done).min() else {
            self.nest.start = start;
            self.nest.loops.clear();
            iter::successors(inner, |chain| chain.1).flat_map(|chain| chain.0).for_each(|each| self.nest.push(each));
            return (self.visit)(self.nest);
        };
        let mut period = shortest;
        while let Some(end) = all_ends().find(|end| end % period != 0 && period % end != 0) {
            period *= end / common_divisor(end, period);
        }
        // How far it is from an index to the next end of any leaf that is longer than `least`.
        let reach = |index: usize, least: usize| {
            all_ends().filter(|&end| end > least).fold(period - index, |reach, end| reach.min(end - index % end))
        };
        let (steps, mut index) = ([done, shortest].map(|index| self.offsets(index)), 0);
        while index < period {
            let run = reach(index, done);
            // Whole passes through the shortest leaf are evenly spaced, until another leaf ends.
            let passes = if run == shortest { reach(index, shortest) / shortest } else { 1 };
            let loops = [Loop { extent: run / done, strides: steps[0] }, Loop { extent: passes, strides: steps[1] }];
            let start = Loop { extent: 1, strides: self.offsets(index) }.advance(start, 1);
            self.go_on(period, start, Some(&Chain(loops, inner)));
            index += passes * run;
        }
    }

    /// Each layout's offset at an index. The products wrap, since the index may be one past the last.
    fn offsets(&self, index: usize) -> [isize; N] {
        let offset = |k: usize| self.layouts.get(k).map_or(0, |leaves| flat::offset_of(leaves, index));
        core::array::from_fn(|k| offset(k).wrapping_mul(self.scale[k] as isize))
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
