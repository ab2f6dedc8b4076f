//! Ranges of a nested mode's indices that are layouts themselves.
//!
//! In the mode `(16,6)`, the indices `0..90` are no layout, but they are two *pieces*: `0..80` is
//! `(16,5)`, and `80..90` is `(10,1)`. A piece takes some leaves whole, a part of the next one, and
//! one step of the rest.

use crate::flat::{self, FlatLeaf};
use core::ops::Range;

/// The length of the longest piece that starts at `indices.start` and stays within `indices`, which is not empty.
fn longest(leaves: &[FlatLeaf], indices: Range<usize>) -> usize {
    let (mut start, mut most, mut unit) = (indices.start, indices.len(), 1);
    for leaf in &leaves[..leaves.len().saturating_sub(1)] {
        let digit = start % leaf.extent;
        if digit != 0 || most < leaf.extent {
            return unit * most.min(leaf.extent - digit);
        }
        (start, most, unit) = (start / leaf.extent, most / leaf.extent, unit * leaf.extent);
    }
    unit * most
}

/// Like [`longest`], for a range that is a piece of both modes.
fn longest_in_both(ours: &[FlatLeaf], theirs: &[FlatLeaf], Range { start, mut end }: Range<usize>) -> usize {
    loop {
        let len = longest(ours, start..end);
        end = start + longest(theirs, start..start + len);
        if end - start == len {
            return len;
        }
    }
}

/// Gives `piece` the extents of `len` indices of `leaves`, as [`longest`] found them.
fn shorten(piece: &mut [FlatLeaf], leaves: &[FlatLeaf], mut len: usize) {
    for (shortened, leaf) in piece.iter_mut().zip(leaves) {
        (shortened.extent, len) = if len <= leaf.extent { (len, 1) } else { (leaf.extent, len / leaf.extent) };
    }
}

/// Where a piece starts, and its leaves.
pub type Piece<'a> = (isize, &'a [FlatLeaf]);

/// A layout that is not empty, to be cut by [`pad`].
pub struct Uncut<'a> {
    pub leaves: &'a [FlatLeaf],
    /// A copy of the leaves, to be shortened to each piece in turn.
    pub piece: &'a mut [FlatLeaf],
    /// One leaf for each top-level mode, whose extent is that mode's size.
    pub sizes: &'a [FlatLeaf],
}

/// Cuts the first layout into pieces. No mode of the second is larger, so it covers a corner of the first.
/// A piece inside that corner is visited with the second's matching piece, and any other with `None`.
pub fn pad(layouts: &mut [Uncut; 2], visit: &mut dyn FnMut(Piece, Option<Piece>)) {
    pad_from(layouts, 0, [0; 2], [0; 2], visit);
}

/// Cuts the modes from `mode` on, whose leaves begin at `first`. The earlier modes are already
/// shortened to a covered piece, which begins at the offsets `start`.
fn pad_from(
    layouts: &mut [Uncut; 2],
    mode: usize,
    first: [usize; 2],
    start: [isize; 2],
    visit: &mut dyn FnMut(Piece, Option<Piece>),
) {
    // A mode of size 1 has nothing to cut, and skipping it bounds the depth of the recursion.
    let Some(mode) = (mode..layouts[0].sizes.len()).find(|&mode| layouts[0].sizes[mode].extent != 1) else {
        return visit((start[0], layouts[0].piece), Some((start[1], layouts[1].piece)));
    };
    let [whole, covered] = [0, 1].map(|k| layouts[k].sizes[mode].extent);
    let [ours, theirs] = [(0, whole), (1, covered)].map(|(k, size)| leading(&layouts[k].leaves[first[k]..], size));
    let (next, mut index) = ([first[0] + ours.len(), first[1] + theirs.len()], 0);
    while index < whole {
        let is_covered = index < covered;
        let len = if is_covered { longest_in_both(ours, theirs, index..covered) } else { longest(ours, index..whole) };
        shorten(&mut layouts[0].piece[first[0]..], ours, len);
        let our_start = start[0] + flat::offset_of(ours, index);
        if is_covered {
            shorten(&mut layouts[1].piece[first[1]..], theirs, len);
            pad_from(layouts, mode + 1, next, [our_start, start[1] + flat::offset_of(theirs, index)], visit);
        } else {
            layouts[0].piece[next[0]..].copy_from_slice(&layouts[0].leaves[next[0]..]);
            visit((our_start, layouts[0].piece), None);
        }
        index += len;
    }
}

/// The fewest leading leaves that make up `size`. Those of extent 1 that follow them are left to
/// the next mode, where they change nothing.
fn leading(leaves: &[FlatLeaf], size: usize) -> &[FlatLeaf] {
    let (mut count, mut taken) = (0, 1);
    while taken < size {
        taken *= leaves[count].extent;
        count += 1;
    }
    &leaves[..count]
}
