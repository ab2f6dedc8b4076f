//! The answers of a predicate: static or run-time.

use crate::meta::{Extent, False, HCons, HNil, Plus, Sealed, True, U0, U1};

/// A `bool`, or typenum's `B0` or `B1`. A static answer that decides a result makes it static.
#[diagnostic::on_unimplemented(
    message = "cannot use `{Self}` as the answer of a predicate",
    note = "a predicate returns a `bool`, or typenum's `B0` or `B1`"
)]
pub trait Truth: Copy + Sealed {
    /// The opposite.
    type Not: Truth;
    /// Whether either holds.
    type Or<B: Truth>: Truth;
    #[doc(hidden)]
    type OrRunTime: Truth;
    /// The position of the first true answer, if it is at `Later` among those after this one.
    #[doc(hidden)]
    type Position<Later: Extent>: Extent;

    #[doc(hidden)]
    fn holds(self) -> bool;
    /// `value`, or the type's own if it is static.
    #[doc(hidden)]
    fn from_value(value: bool) -> Self;
}

pub type Not<A> = <A as Truth>::Not;
pub type Both<A, B> = Not<<Not<A> as Truth>::Or<Not<B>>>;

macro_rules! truths {
    ($($Type:ty { Not = $Not:ty, Or = $Or:ty, OrRunTime = $OrRunTime:ty, Position = $Position:ty, $holds:expr, $from:expr })*) => {$(
        impl Sealed for $Type {}

        #[diagnostic::do_not_recommend]
        impl Truth for $Type {
            type Not = $Not;
            type Or<B: Truth> = $Or;
            type OrRunTime = $OrRunTime;
            type Position<Later: Extent> = $Position;

            #[inline]
            fn holds(self) -> bool {
                $holds(self)
            }

            #[inline]
            fn from_value(value: bool) -> Self {
                $from(value)
            }
        }
    )*};
}

truths! {
    True { Not = False, Or = True, OrRunTime = True, Position = U0, |_| true, |_| True::new() }
    False { Not = True, Or = B, OrRunTime = bool, Position = Plus<Later, U1>, |_| false, |_| False::new() }
    bool { Not = bool, Or = B::OrRunTime, OrRunTime = bool, Position = usize, bool::from, bool::from }
}

/// A list of [`Truth`]s.
pub trait Truths {
    /// Whether one of them holds.
    type Any: Truth;
    /// Whether they all hold.
    type All: Truth;
    /// The position of the first that holds, or the length.
    type First: Extent;

    /// The position of the first that is `wanted`.
    #[doc(hidden)]
    fn position(&self, wanted: bool) -> Option<usize>;
}

impl Truths for HNil {
    type Any = False;
    type All = True;
    type First = U0;

    #[inline]
    fn position(&self, _: bool) -> Option<usize> {
        None
    }
}

impl<H: Truth, T: Truths> Truths for HCons<H, T> {
    type Any = H::Or<T::Any>;
    type All = Both<H, T::All>;
    type First = H::Position<T::First>;

    #[inline]
    fn position(&self, wanted: bool) -> Option<usize> {
        if self.head.holds() == wanted { Some(0) } else { Some(self.tail.position(wanted)? + 1) }
    }
}
