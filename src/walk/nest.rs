//! The loops that several layouts share: refining, sorting and merging them.

use super::loops::Loop;
use super::panel::{Panel, loop_at};
use super::share::Share;
use crate::flat::FlatLeaf;
use arrayvec::ArrayVec;

/// Each loop has two steps or more, and a size fits `isize`, so no nest has more loops than this.
pub const MOST_LOOPS: usize = isize::BITS as usize;

/// Up to `ROOM` loops over `N` operands, fastest first.
///
/// It is large, so its methods work in place.
#[derive(Clone, Debug)]
pub struct Nest<const N: usize, const ROOM: usize = MOST_LOOPS> {
    /// Each operand's offset at the first step.
    pub start: [isize; N],
    pub loops: ArrayVec<Loop<N>, ROOM>,
}

impl<const N: usize, const ROOM: usize> Nest<N, ROOM> {
    /// The nest of no loops, which visits one element.
    #[inline(always)]
    pub fn new() -> Self {
        Self { start: [0; N], loops: ArrayVec::new() }
    }

    /// Becomes equal to `other`. A clone would copy all the room.
    #[inline]
    pub fn copy_from(&mut self, other: &Self) {
        self.start = other.start;
        self.loops.clone_from(&other.loops);
    }

    /// Adds an outer loop, merged into the last one if it continues that.
    #[inline]
    pub fn push(&mut self, outer: Loop<N>) {
        match self.loops.last_mut() {
            _ if outer.extent == 1 => {}
            Some(last) if last.is_continued_by(&outer) => last.extent *= outer.extent,
            _ => self.loops.push(outer),
        }
    }

    /// Fills a new nest with the loops that `layouts` share, in index order. The layouts have equal sizes,
    /// not 0, and there may be fewer than `N` of them. Each operand's strides are multiplied by its `scale`.
    ///
    /// Returns false if they share none, as `(2,3)` and `(3,2)` may not, or if there is no room.
    #[inline]
    pub fn refine(&mut self, layouts: &mut [&[FlatLeaf]], scale: [usize; N]) -> bool {
        // What is left of each operand's current leaf.
        let (mut left, mut strides) = ([1; N], [0; N]);
        loop {
            let mut extent = usize::MAX;
            for (k, leaves) in layouts.iter_mut().enumerate() {
                if left[k] == 1 {
                    let leaf = take_merged(leaves);
                    (left[k], strides[k]) = (leaf.extent, leaf.stride.wrapping_mul(scale[k] as isize));
                }
                extent = extent.min(left[k]);
            }
            if extent == 1 || self.loops.try_push(Loop { extent, strides }).is_err() {
                return extent == 1;
            }
            for k in 0..layouts.len() {
                if left[k] == extent {
                    left[k] = 1;
                } else if left[k] % extent == 0 {
                    (left[k], strides[k]) = (left[k] / extent, strides[k] * extent as isize);
                } else {
                    return false;
                }
            }
        }
    }

    /// [`refine`](Self::refine), and then [`order_by`](Self::order_by) the operand `lead`.
    #[inline(always)]
    pub fn refine_in_order(&mut self, mut layouts: [&[FlatLeaf]; N], scale: [usize; N], lead: usize) -> bool {
        if self.try_in_one_pass(layouts, scale, lead).is_some() {
            return true;
        }
        self.start = [0; N];
        self.loops.clear();
        let is_refined = self.refine(&mut layouts, scale);
        if is_refined {
            self.order_by(lead);
        }
        is_refined
    }

    /// Most jobs have the same extents in each layout, and strides that rise or fall throughout the `lead`. Their loops
    /// need neither cuts nor a sort, which a small job would notice. Other jobs leave the nest half filled.
    #[inline(always)]
    fn try_in_one_pass(&mut self, layouts: [&[FlatLeaf]; N], scale: [usize; N], lead: usize) -> Option<()> {
        let (leaves, falls) = (layouts[0].len(), layouts[lead].first()?.step() > layouts[lead].last()?.step());
        let mut inner = Loop::ONCE;
        for place in 0..leaves {
            let mut next = loop_at(layouts, if falls { leaves - 1 - place } else { place })?.scaled(scale);
            next.run_forwards(lead, &mut self.start);
            if inner.extent == 1 {
                inner = next;
            } else if next.extent == 1 || inner.is_continued_by(&next) {
                inner.extent *= next.extent;
            } else if inner.rank_in(lead) <= next.rank_in(lead) {
                self.loops.try_push(core::mem::replace(&mut inner, next)).ok()?;
            } else {
                return None;
            }
        }
        (inner.extent > 1).then(|| self.loops.try_push(inner).ok())?
    }

    /// Puts the loops in the memory order of the operand `lead`, running forwards in it, and merges
    /// those that then continue each other.
    #[inline]
    pub fn order_by(&mut self, lead: usize) {
        let loops = &mut self.loops[..];
        // An insertion sort: the list is short, and `core`'s sorts are several kilobytes of code.
        for next in 0..loops.len() {
            let mut each = loops[next];
            each.run_forwards(lead, &mut self.start);
            let mut place = next;
            while place > 0 && loops[place - 1].rank_in(lead) > each.rank_in(lead) {
                loops[place] = loops[place - 1];
                place -= 1;
            }
            loops[place] = each;
        }
        let mut last = 0;
        for next in 1..loops.len() {
            if loops[last].is_continued_by(&loops[next]) {
                loops[last].extent *= loops[next].extent;
            } else {
                last += 1;
                loops[last] = loops[next];
            }
        }
        self.loops.truncate(last + 1);
    }

    /// Keeps one share of the steps, by cutting one of the loops that `may_cut`. Returns false if
    /// that share is empty.
    pub fn keep(&mut self, share: Share, may_cut: impl Fn(&Loop<N>) -> bool) -> bool {
        if share.count == 1 {
            return true;
        }
        // Cuts the outermost loop with 8 steps or more for each share, which keeps the shares even
        // and apart in memory. Failing that, it cuts the longest.
        let candidates = self.loops.iter_mut().filter(|each| may_cut(each));
        let Some(cut) = candidates.max_by_key(|each| each.extent.min(8 * share.count)) else {
            return share.index == 0;
        };
        let steps = share.of(cut.extent);
        self.start = cut.advance(self.start, steps.start);
        cut.extent = steps.len();
        self.loops.retain(|each| each.extent != 1);
        !steps.is_empty()
    }

    /// Calls `visit` with the two fastest loops, at each step of the others, from the offsets `start`.
    #[inline(always)]
    pub fn fold_panels<State>(
        &self,
        start: [isize; N],
        mut state: State,
        mut visit: impl FnMut(State, &Panel<N>) -> State,
    ) -> State {
        let loop_at = |place| self.loops.get(place).copied().unwrap_or(Loop::ONCE);
        let mut panel = Panel { start, row: loop_at(0), rows: loop_at(1) };
        let outer = self.loops.get(2..).unwrap_or_default();
        let mut steps = [0_usize; ROOM];
        'panels: loop {
            state = visit(state, &panel);
            for (each, step) in outer.iter().zip(&mut steps) {
                if *step + 1 < each.extent {
                    *step += 1;
                    panel.start = each.advance(panel.start, 1);
                    continue 'panels;
                }
                panel.start = each.advance(panel.start, step.wrapping_neg());
                *step = 0;
            }
            return state;
        }
    }

    /// [`fold_panels`](Self::fold_panels), with no state.
    #[inline(always)]
    pub fn for_each_panel(&self, start: [isize; N], mut visit: impl FnMut(&Panel<N>)) {
        self.fold_panels(start, (), |(), panel| visit(panel));
    }
}

/// Takes the next leaf, together with those after it that continue it. Its extent is 1 only at the end.
#[inline]
pub(super) fn take_merged(leaves: &mut &[FlatLeaf]) -> FlatLeaf {
    let mut merged = FlatLeaf::UNIT;
    while let [leaf, rest @ ..] = *leaves {
        if merged.extent == 1 {
            merged = *leaf;
        } else if leaf.extent == 1 || merged.stride.checked_mul(merged.extent as isize) == Some(leaf.stride) {
            merged.extent *= leaf.extent;
        } else {
            break;
        }
        *leaves = rest;
    }
    merged
}
