//! What a layout is: its measures, where it overlaps, and where it has gaps.

use std::collections::HashMap;
use std::io::{self, Write};
use strida::__cli::is_injective;
use strida::DynLayout;

/// How many positions the search for an example of overlap may visit.
const SEARCH_LIMIT: usize = 1 << 16;

/// One line of an explanation.
pub fn fact(out: &mut impl Write, name: &str, value: impl std::fmt::Display) -> io::Result<()> {
    writeln!(out, "{name:<12}{value}")
}

pub fn describe(layout: &DynLayout, out: &mut impl Write) -> io::Result<()> {
    fact(out, "layout", layout)?;
    fact(out, "rank", format_args!("{}, depth {}", layout.rank(), layout.depth()))?;
    if layout.size() == 0 {
        return fact(out, "size", "0: it is empty, and has no offsets");
    }
    let (span, lowest) = (layout.cosize(), layout.offset(0) - layout.index(0) as isize);
    fact(out, "size", layout.size())?;
    fact(out, "span", format_args!("{span}: offsets {lowest} to {}", lowest + (span - 1) as isize))?;
    fact(out, "coalesced", layout.coalesce())?;

    let (overlap, gap) = (overlap(layout), first_gap(layout));
    let injective = if overlap.is_some() { Some(false) } else { is_injective(layout) };
    let coord = |index| layout.shape().coord_of(index);
    let injective_text = match (overlap, injective) {
        (Some((a, b)), _) => format!("no: {} and {} both have offset {}", coord(a), coord(b), layout.offset(a)),
        (None, Some(false)) => "no: several of its modes together overlap".into(),
        (None, Some(true)) => "yes".into(),
        (None, None) => "unknown: the modes interleave too much to tell".into(),
    };
    fact(out, "injective", injective_text)?;

    let unused = if injective == Some(true) { format!("{} unused; ", span - layout.size()) } else { String::new() };
    let gaps_text = match gap.map(|(first, last)| (lowest + first as isize, lowest + last as isize)) {
        None => "none".into(),
        Some((first, last)) if first == last => format!("{unused}the first is offset {first}"),
        Some((first, last)) => format!("{unused}the first is offsets {first} to {last}"),
    };
    fact(out, "gaps", gaps_text)?;

    let contiguous_text = match gap.is_none() && span == layout.size() {
        false => "no",
        true if span == 1 || layout.coalesce() == DynLayout::new(span, 1) => "yes, in index order",
        true => "yes, but not in index order",
    };
    fact(out, "contiguous", contiguous_text)
}

/// A leaf that has a second element.
struct Leaf {
    extent: usize,
    stride: isize,
    /// The index of that second element.
    position: usize,
}

fn moving_leaves(layout: &DynLayout) -> Vec<Leaf> {
    let (shape, stride) = (layout.shape(), layout.stride());
    let mut next_position = 1;
    let leaves = shape.leaves().zip(stride.leaves()).map(|(&extent, &stride)| {
        let position = next_position;
        next_position *= extent;
        Leaf { extent, stride, position }
    });
    leaves.filter(|leaf| leaf.extent > 1).collect()
}

/// The first run of offsets that no coordinate has, counted from the lowest.
fn first_gap(layout: &DynLayout) -> Option<(usize, usize)> {
    let mut leaves = moving_leaves(layout);
    leaves.sort_by_key(|leaf| leaf.stride.unsigned_abs());
    // The shorter strides cover all of `0..covered`, and the longer ones start at their step.
    let mut covered = 1;
    for leaf in leaves {
        let step = leaf.stride.unsigned_abs();
        if step > covered {
            return Some((covered, step - 1));
        }
        covered += (leaf.extent - 1) * step;
    }
    None
}

/// Two indices with the same offset: the first such, or else two that a pair of leaves shows.
fn overlap(layout: &DynLayout) -> Option<(usize, usize)> {
    let mut seen = HashMap::new();
    let mut early = layout.offsets().take(SEARCH_LIMIT).enumerate();
    early.find_map(|(index, offset)| Some((seen.insert(offset, index)?, index))).or_else(|| {
        let leaves = moving_leaves(layout);
        let broadcast = leaves.iter().find(|leaf| leaf.stride == 0).map(|leaf| (0, leaf.position));
        broadcast.or_else(|| (0..leaves.len()).find_map(|k| leaves[..k].iter().find_map(|a| meeting(a, &leaves[k]))))
    })
}

/// Where two leaves whose strides are not 0 first go the same distance, if both get that far.
fn meeting(a: &Leaf, b: &Leaf) -> Option<(usize, usize)> {
    let (a_step, b_step) = (a.stride.unsigned_abs(), b.stride.unsigned_abs());
    let (mut divisor, mut remainder) = (a_step, b_step);
    while remainder != 0 {
        (divisor, remainder) = (remainder, divisor % remainder);
    }
    let (a_count, b_count) = (b_step / divisor, a_step / divisor);
    (a_count < a.extent && b_count < b.extent).then(|| {
        let (a_index, b_index) = (a_count * a.position, b_count * b.position);
        // With opposite signs, the two cancel.
        if a.stride.signum() == b.stride.signum() { (a_index, b_index) } else { (0, a_index + b_index) }
    })
}
