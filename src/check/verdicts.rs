//! What each assertion says when it fails. `None` means that it holds.

use super::Word::{Coord, Count, Layout, Offset};
use super::overlap::{Overlap, overlap};
use super::{Description, Message};

/// Returns a refusal if one of the layouts has a run-time leaf.
macro_rules! require_static {
    ($($layout:expr),+) => {$(
        if !$layout.is_static() {
            let template = "cannot check {} at compile time: it has a run-time leaf; \
                            write a constant in braces, or ask a method of `LayoutChecks` at run time";
            return Some(Message::new(template, &[Layout($layout)]));
        }
    )+};
}
pub(super) use require_static;

/// See [`assert_same_type!`](crate::assert_same_type).
#[inline]
pub const fn same_type(a: Description, b: Description) -> Option<Message> {
    if a.same_type(b) {
        return None;
    }
    Some(Message::new("{} and {} are not the same type", &[Layout(a), Layout(b)]))
}

/// See [`assert_same_function!`](crate::assert_same_function).
#[inline]
pub const fn same_function(a: Description, b: Description) -> Option<Message> {
    require_static!(a, b);
    let (f, g) = (a.function(), b.function());
    let failed = Message::new("{} and {} are not the same function: ", &[Layout(a), Layout(b)]);
    if f.size != g.size {
        return Some(failed.and("their sizes are {} and {}", &[Count(f.size), Count(g.size)]));
    }
    let Some(index) = f.difference(&g) else { return None };
    Some(
        failed.and("index {} has offsets {} and {}", &[Count(index), Offset(f.offset(index)), Offset(g.offset(index))]),
    )
}

/// See [`assert_injective!`](crate::assert_injective).
#[inline]
pub const fn injective(layout: Description) -> Option<Message> {
    require_static!(layout);
    match overlap(&layout.function()) {
        Overlap::None => None,
        Overlap::At(a, b) => Some(shared(Message::new("{} is not injective: ", &[Layout(layout)]), layout, a, b)),
        Overlap::Unknown => {
            Some(Message::new("cannot prove that {} is injective: its modes interleave too much", &[Layout(layout)]))
        }
    }
}

#[inline]
const fn shared(failed: Message, layout: Description, a: usize, b: usize) -> Message {
    let offset = Offset(layout.function().offset(a));
    failed.and("coordinates {} and {} both have offset {}", &[Coord(layout, a), Coord(layout, b), offset])
}

/// See [`assert_contiguous!`](crate::assert_contiguous).
#[inline]
pub const fn contiguous(layout: Description) -> Option<Message> {
    require_static!(layout);
    let f = layout.function();
    let failed = Message::new("{} is not contiguous: ", &[Layout(layout)]);
    if let Some(index) = f.outside(f.size) {
        let words = [Coord(layout, index), Offset(f.offset(index)), Count(f.size)];
        return Some(failed.and("coordinate {} has offset {}, outside 0..{}", &words));
    }
    match overlap(&f) {
        Overlap::None => None,
        Overlap::At(a, b) => Some(shared(failed, layout, a, b)),
        Overlap::Unknown => Some(failed.and("its modes interleave", &[])),
    }
}

/// See [`assert_fits!`](crate::assert_fits).
#[inline]
pub const fn fits(layout: Description, len: usize) -> Option<Message> {
    require_static!(layout);
    let Some((index, element)) = layout.function().beyond_buffer(len) else { return None };
    let words = [Layout(layout), Count(len), Coord(layout, index), Offset(element)];
    Some(Message::new("{} does not fit in {} elements: coordinate {} needs element {}", &words))
}

/// See [`assert_vectorizable!`](crate::assert_vectorizable).
#[inline]
pub const fn vectorizable(layout: Description, width: usize) -> Option<Message> {
    require_static!(layout);
    let f = layout.function();
    let failed = Message::new("{} cannot be read in vectors of {}: ", &[Layout(layout), Count(width)]);
    if width == 0 || !f.size.is_multiple_of(width) {
        return Some(failed.and("its size is {}", &[Count(f.size)]));
    }
    let Some(index) = f.broken_vector(width) else { return None };
    let (coord, offset) = (Coord(layout, index), Offset(f.offset(index)));
    Some(match index % width {
        0 => failed.and("the vector at coordinate {} starts at offset {}, which is not aligned", &[coord, offset]),
        _ => failed.and(
            "coordinates {} and {} share a vector, but have offsets {} and {}",
            &[Coord(layout, index - 1), coord, Offset(f.offset(index - 1)), offset],
        ),
    })
}
