//! A static layout, swizzled or not, and the buffer that holds it.

use super::Word::{Count, Layout};
use super::description::Described;
use super::{Message, StaticLayout};
use crate::swizzle::{IsSwizzle, Swizzled};

/// A [`StaticLayout`], or one under a swizzle.
#[diagnostic::on_unimplemented(
    message = "cannot use this layout: it is not static, or generic code needs the bound `StaticLayout`",
    label = "not known to be static"
)]
pub trait Fixed: Described {}

#[diagnostic::do_not_recommend]
impl<L: StaticLayout> Fixed for L {}

#[diagnostic::do_not_recommend]
impl<W: IsSwizzle, L: StaticLayout> Fixed for Swizzled<W, L> {}

/// How long a buffer must be. It panics for a swizzle of negative offsets, which none can hold.
#[inline]
#[track_caller]
pub const fn cosize<L: Described>() -> usize {
    match L::DESCRIPTION.function().cosize() {
        Some(cosize) => cosize,
        None => Message::new("cannot swizzle {}: an offset is negative", &[Layout(L::DESCRIPTION)]).panic(),
    }
}

/// Which element of an array of `len` is at offset 0. It panics if the array is too short.
#[inline]
#[track_caller]
pub const fn origin_in_array<L: Described>(len: usize) -> usize {
    let (layout, needed) = (L::DESCRIPTION, cosize::<L>());
    if needed > len {
        let words = [Layout(layout), Count(needed), Count(len)];
        Message::new("cannot view: {} needs {} elements, but the array has {}", &words).panic();
    }
    layout.function().lowest().unsigned_abs()
}
