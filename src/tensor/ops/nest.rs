//! Planning the loops that walk several tensors of one size together, in the memory order of the first.

use crate::flat::{self, Merge, Mode};
use crate::tensor::storage::mapping::Scratch;
use core::array;
use core::mem::MaybeUninit;

/// One loop, with a stride for each of `K` tensors.
#[derive(Clone, Copy)]
pub struct Loop<const K: usize> {
    pub extent: usize,
    pub strides: [isize; K],
}

/// Each loop has two steps or more, and a size fits `isize`, so there are no more than this.
pub const MOST_LOOPS: usize = isize::BITS as usize;

/// A list that is cheap to start, because its spare room stays uninitialised.
pub struct List<T> {
    // Invariant: the first `len` are initialised.
    items: [MaybeUninit<T>; MOST_LOOPS],
    len: usize,
}

impl<T: Copy> List<T> {
    #[inline(always)]
    pub fn new() -> Self {
        Self { items: [const { MaybeUninit::uninit() }; MOST_LOOPS], len: 0 }
    }

    #[inline(always)]
    pub fn push(&mut self, item: T) {
        self.items[self.len].write(item);
        self.len += 1;
    }

    #[inline(always)]
    pub fn items(&mut self) -> &mut [T] {
        // SAFETY: the invariant.
        unsafe { core::slice::from_raw_parts_mut(self.items.as_mut_ptr().cast(), self.len) }
    }
}

/// The leaves of a layout, merged wherever their values allow.
#[inline]
pub fn merged(scratch: &mut impl Scratch) -> &[Mode] {
    flat::coalesce(flat::know_all(scratch.modes()), Merge::All, false)
}

/// Cuts merged layouts of one size, which is not 0, into loops that they all share, in index
/// order. Returns false where there are none, as for `(2,3)` against `(3,2)`.
#[inline]
pub fn refine<const K: usize>(mut layouts: [&[Mode]; K], mut emit: impl FnMut(Loop<K>)) -> bool {
    let mut current = [Mode::UNIT; K];
    loop {
        for (mode, rest) in current.iter_mut().zip(&mut layouts).filter(|(mode, _)| mode.extent == 1) {
            *mode = flat::Source::next_mode(rest);
        }
        let extent = current.iter().map(|mode| mode.extent).min().unwrap_or(1);
        if extent == 1 {
            return true;
        }
        emit(Loop { extent, strides: current.map(|mode| mode.stride) });
        for mode in &mut current {
            if mode.extent == extent {
                *mode = Mode::UNIT;
            } else if mode.extent % extent == 0 {
                *mode = Mode::known(mode.extent / extent, mode.stride * extent as isize);
            } else {
                return false;
            }
        }
    }
}

/// Makes the first tensor's strides rise, and merges the loops that then continue each other.
/// Returns the loops that are left, and the offsets at which they start.
#[inline]
fn order<const K: usize>(loops: &mut [Loop<K>]) -> (&[Loop<K>], [isize; K]) {
    let mut start = [0; K];
    for each in loops.iter_mut().filter(|each| each.strides[0] < 0) {
        start = advance(start, each.strides, each.extent as isize - 1);
        each.strides = each.strides.map(|stride| -stride);
    }
    // Stride 0 wraps around, and comes last.
    loops.sort_unstable_by_key(|each| (each.strides[0] as usize).wrapping_sub(1));
    let mut kept = 0_usize;
    for k in 0..loops.len() {
        let next = loops[k];
        match kept.checked_sub(1).map(|last| &mut loops[last]) {
            Some(last) if advance([0; K], last.strides, last.extent as isize) == next.strides => {
                last.extent *= next.extent
            }
            _ => {
                loops[kept] = next;
                kept += 1;
            }
        }
    }
    (&loops[..kept], start)
}

#[inline(always)]
pub fn advance<const K: usize>(offsets: [isize; K], strides: [isize; K], steps: isize) -> [isize; K] {
    array::from_fn(|k| offsets[k].wrapping_add(strides[k].wrapping_mul(steps)))
}

/// Hands out runs that together visit each index once: where one starts, and its loop.
pub struct Runs<'a, const K: usize> {
    layouts: [&'a [Mode]; K],
    /// The shared loops, or none if they could not be found.
    loops: List<(Loop<K>, usize)>,
    offsets: [isize; K],
    done: usize,
    size: usize,
}

impl<'a, const K: usize> Runs<'a, K> {
    #[inline]
    pub fn new(layouts: [&'a [Mode]; K], size: usize) -> Self {
        let mut runs = Self { layouts, loops: List::new(), offsets: [0; K], done: 0, size };
        let mut loops = List::new();
        if size != 0 && refine(layouts, |each| loops.push(each)) {
            let (loops, start) = order(loops.items());
            runs.offsets = start;
            loops.iter().for_each(|&each| runs.loops.push((each, 0)));
        }
        runs
    }

    #[inline]
    pub fn next(&mut self) -> Option<([isize; K], Loop<K>)> {
        if self.done == self.size {
            return None;
        }
        let [(inner, _), outer @ ..] = self.loops.items() else { return Some(self.next_by_index()) };
        let run = (self.offsets, *inner);
        self.done += inner.extent;
        for (each, step) in outer {
            *step += 1;
            if *step < each.extent {
                self.offsets = advance(self.offsets, each.strides, 1);
                break;
            }
            self.offsets = advance(self.offsets, each.strides, 1 - *step as isize);
            *step = 0;
        }
        Some(run)
    }

    /// The longest run from index `done` in which no layout leaves its first leaf.
    #[inline]
    fn next_by_index(&mut self) -> ([isize; K], Loop<K>) {
        let first = self.layouts.map(|modes| modes.first().copied().unwrap_or(Mode::UNIT));
        let extent = first.iter().map(|mode| mode.extent - self.done % mode.extent).min().unwrap_or(1);
        let offsets = self.layouts.map(|modes| flat::offset_of(modes, self.done));
        self.done += extent;
        (offsets, Loop { extent, strides: first.map(|mode| mode.stride) })
    }
}
