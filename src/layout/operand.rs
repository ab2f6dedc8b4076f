//! What the free functions `coalesce`, `flatten`, `filter_zeros` and `take` accept.
//!
//! Each splits its argument into a layout and a [`Holder`], works on the layout, and has the
//! holder rebuild a value of the argument's kind. There is a trait for each function only so
//! that a compile error can name it.

use super::{IsLayout, Layout, Spelled, spelled};
use crate::error::{Fault, Verb, or_panic};
use crate::meta::*;
use typenum::{UInt, UTerm};

/// An argument less its layout.
pub trait Holder {
    type IsShape: Bool;
    type With<L: IsLayout>;

    /// `derived` has an offset of `parent` for each of its coordinates, and repeats none that
    /// `parent` does not repeat, unless `parent` is empty.
    fn rebuild<L: IsLayout>(self, parent: impl IsLayout, derived: L, _: Internal) -> Result<Self::With<L>, Fault>;
}

pub struct AsLayout;

impl Holder for AsLayout {
    type IsShape = False;
    type With<L: IsLayout> = Spelled<L>;

    #[inline(always)]
    fn rebuild<L: IsLayout>(self, _: impl IsLayout, derived: L, _: Internal) -> Result<Spelled<L>, Fault> {
        Ok(spelled(derived))
    }
}

pub struct AsShape;

impl Holder for AsShape {
    type IsShape = True;
    type With<L: IsLayout> = L::Shape;

    #[inline(always)]
    fn rebuild<L: IsLayout>(self, _: impl IsLayout, derived: L, _: Internal) -> Result<L::Shape, Fault> {
        Ok(derived.shape())
    }
}

/// Whatever a free function accepts.
pub trait Operand: Sized {
    type Layout: IsLayout;
    type Holder: Holder;

    fn parts(self, _: Internal) -> (Self::Holder, Self::Layout);
}

macro_rules! functions {
    ($($Trait:ident $message:tt,)*) => {$(
        #[diagnostic::on_unimplemented(
            message = $message,
            label = "not accepted here",
            note = "a shape is a `usize`, a static integer from `shape!`, or a tuple of shapes"
        )]
        pub trait $Trait: Operand {}
    )*};
}

functions! {
    CanCoalesce "cannot coalesce `{Self}`: it is not a shape, a layout or a tensor",
    CanFlatten "cannot flatten `{Self}`: it is not a shape, a layout or a tensor",
    CanTake "cannot take modes of `{Self}`: it is not a shape, a layout or a tensor",
    CanFilterZeros "cannot filter the zeros of `{Self}`: it is not a shape, a layout or a tensor",
}

/// Implements [`Operand`] and each function's trait. The parameters listed after `of` are
/// themselves arguments, such as the modes of a tuple.
macro_rules! operand {
    ($(#[$hide:meta])? [$($generics:tt)*] $X:ty $(, of $($Part:ident),+: $Bound:path)? { $($items:tt)* }) => {
        $(#[$hide])?
        impl<$($generics)* $($($Part: $Bound),+)?> $crate::layout::Operand for $X { $($items)* }
        $crate::layout::operand!(@each CanCoalesce $(#[$hide])? [$($generics)*] $X $(, $($Part),+: $Bound)?);
        $crate::layout::operand!(@each CanFlatten $(#[$hide])? [$($generics)*] $X $(, $($Part),+: $Bound)?);
        $crate::layout::operand!(@each CanTake $(#[$hide])? [$($generics)*] $X $(, $($Part),+: $Bound)?);
        $crate::layout::operand!(@each CanFilterZeros $(#[$hide])? [$($generics)*] $X $(, $($Part),+: $Bound)?);
    };
    (@each $Trait:ident $(#[$hide:meta])? [$($generics:tt)*] $X:ty $(, $($Part:ident),+: $Bound:path)?) => {
        $(#[$hide])?
        impl<$($generics)* $($($Part: $crate::layout::$Trait + $Bound),+)?> $crate::layout::$Trait for $X {}
    };
}
pub(crate) use operand;

operand!(#[diagnostic::do_not_recommend] [S: Shape, D: Stride] Layout<S, D> {
    type Layout = Self;
    type Holder = AsLayout;

    #[inline(always)]
    fn parts(self, _: Internal) -> (AsLayout, Self) {
        (AsLayout, self)
    }
});

/// An argument that a reference to it can stand for.
pub trait Copyable: Operand + Copy {}

impl<X: Operand + Copy> Copyable for X {}

macro_rules! references {
    ($($Reference:ty),*) => {$(
        operand!(#[diagnostic::do_not_recommend] [] $Reference, of X: Copyable {
            type Layout = X::Layout;
            type Holder = X::Holder;

            #[inline(always)]
            fn parts(self, internal: Internal) -> (X::Holder, X::Layout) {
                X::parts(*self, internal)
            }
        });
    )*};
}

references!(&X, &mut X);

// A shape stands for the layout that has it as its stride too, so that `filter_zeros` looks for
// zeros in the shape itself, as CuTe does. That layout's span is never computed.
macro_rules! extents {
    ($([$($generics:tt)*] $Extent:ty),*) => {$(
        operand!(#[diagnostic::do_not_recommend] [$($generics)*] $Extent {
            type Layout = Layout<Self, Self>;
            type Holder = AsShape;

            #[inline(always)]
            fn parts(self, _: Internal) -> (AsShape, Self::Layout) {
                (AsShape, Layout::trusted(self, self))
            }
        });
    )*};
}

extents!([] (), [] usize, [] UTerm, [U: Nat] UInt<U, False>, [U: Nat] UInt<U, True>);

macro_rules! tuple_operand {
    ($($T:ident $t:ident),+) => {
        operand!([] ($($T,)+), of $($T),+: Operand<Holder = AsShape> {
            type Layout = Layout<($(<$T::Layout as IsLayout>::Shape,)+), ($(<$T::Layout as IsLayout>::Stride,)+)>;
            type Holder = AsShape;

            #[inline(always)]
            fn parts(self, internal: Internal) -> (AsShape, Self::Layout) {
                let ($($t,)+) = self;
                $(let $t = $t.parts(internal).1;)+
                (AsShape, Layout::trusted(($($t.shape(),)+), ($($t.stride(),)+)))
            }
        });
    };
}

for_each_tuple!(tuple_operand);

/// Rebuilds the argument of a free function around `derive` of its layout.
#[inline(always)]
#[track_caller]
pub(crate) fn derive<H: Holder, L: IsLayout, O: IsLayout>(
    (holder, layout): (H, L),
    verb: Verb,
    derive: impl FnOnce(L) -> O,
) -> H::With<O> {
    or_panic(holder.rebuild(layout, derive(layout), INTERNAL).map_err(|fault| fault.during(verb)))
}
