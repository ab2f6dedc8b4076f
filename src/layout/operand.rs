//! What the free functions `coalesce`, `flatten`, `filter_zeros` and `take` accept.
//!
//! As in CuTe, each takes a shape, a layout or a tensor, and returns the same kind of thing. Rust has no
//! overloading, so each splits its argument into a layout and a [`Holder`], works on the layout, and has
//! the holder rebuild a value of the argument's kind.
//!
//! The rest of the file makes a wrong argument, such as an `Option` of a layout, give one short compile error.
//! That error names the function, and a trait has only one message, so each function has its own traits.

use super::{IsLayout, Layout, Spelled, spelled};
use crate::error::{Fault, Verb, or_panic};
use crate::meta::{
    Bool, False, INTERNAL, Internal, Nat, Passes, Refused, Shape, Stride, True, U0, cause, for_each_tuple, verb,
};
use typenum::{UInt, UTerm};

/// What remains of an argument once its layout is taken out: the storage of a tensor, or only a marker for
/// a layout or a shape.
pub trait Holder {
    type IsShape: Bool;
    /// The argument's type, with `L` as its layout.
    type With<L: IsLayout>;

    /// Puts the argument back together, with `derived` in place of its layout `parent`.
    ///
    /// Unsafe code relies on this, unless `parent` is empty: each offset of `derived` is one of `parent`, and
    /// `derived` repeats an offset only if `parent` does.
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

/// An argument that is neither a tuple nor a reference to a `Copy` one.
pub trait Operand: Sized {
    type Layout: IsLayout;
    type Holder: Holder;

    fn parts(self, _: Internal) -> (Self::Holder, Self::Layout);
}

/// Declares the traits of each function. `X: $Can` is its bound, which holds where `Any: $Accepts<X>` does.
///
/// `$Accepts` has an impl for each kind of argument. The argument is a parameter, because if it were `Self`,
/// an error would list the impl for every tuple. The impls write `Layout = L` and not `X::Layout`, so that rustc
/// reports a bad element once. Without `short_errors` they write `X::Layout`: the next solver looks only ten
/// steps deep for a cause, and each `Layout = L` takes three.
macro_rules! functions {
    ($($Can:ident by $Accepts:ident, $Verbose:ident, $Verb:ident, $message:tt;)*) => {$(
        #[diagnostic::on_unimplemented(
            message = $message,
            label = "not accepted here",
            note = "a shape is a `usize`, a static integer from `shape!`, or a tuple of shapes"
        )]
        pub trait $Accepts<X> {
            type Layout: IsLayout;
            type Holder: Holder;

            fn split(x: X) -> (Self::Holder, Self::Layout);
        }

        pub trait $Can: Sized {
            type Layout: IsLayout;
            type Holder: Holder;

            fn parts(self, _: Internal) -> (Self::Holder, Self::Layout);
        }

        #[cfg(short_errors)]
        impl<X, L: IsLayout, H: Holder> $Can for X where Any: $Accepts<X, Layout = L, Holder = H> {
            accepted!($Accepts, L, H);
        }

        #[cfg(not(short_errors))]
        impl<X> $Can for X where Any: $Accepts<X> {
            accepted!($Accepts, <Any as $Accepts<X>>::Layout, <Any as $Accepts<X>>::Holder);
        }

        /// Holds where [`Verbose`] does. Where it fails, it gives the function's usual message for the container `X`.
        #[diagnostic::on_unimplemented(message = $message, label = "not accepted here")]
        pub trait $Verbose<X> {
            type Then<Y>;
        }

        #[diagnostic::do_not_recommend]
        impl<T: Verbose, X> $Verbose<X> for T {
            type Then<Y> = T::Then<Y>;
        }

        reference!($Can by $Accepts: &X);
        reference!($Can by $Accepts: &mut X);
        container!($Accepts, $Verbose, $Verb, InOption: [] Option<T>);
        container!($Accepts, $Verbose, $Verb, InResult: [E] Result<T, E>);
        container!($Accepts, $Verbose, $Verb, InArray: [const N: usize] [T; N]);
        #[cfg(feature = "alloc")]
        container!($Accepts, $Verbose, $Verb, InVec: [] alloc::vec::Vec<T>);
    )*};
}

/// The items of a function's bound.
macro_rules! accepted {
    ($Accepts:ident, $Layout:ty, $Holder:ty) => {
        type Layout = $Layout;
        type Holder = $Holder;

        #[inline(always)]
        fn parts(self, _: Internal) -> ($Holder, $Layout) {
            <Any as $Accepts<Self>>::split(self)
        }
    };
}

/// The `Self` of the traits that list a function's arguments.
pub struct Any;

/// A reference stands for a `Copy` argument.
macro_rules! reference {
    ($Can:ident by $Accepts:ident: $Reference:ty) => {
        #[diagnostic::do_not_recommend]
        impl<V, X: Copy + $Can<Layout = L, Holder = H>, L: IsLayout, H: Holder> $Accepts<$Reference> for V {
            type Layout = L;
            type Holder = H;

            #[inline(always)]
            fn split(x: $Reference) -> (H, L) {
                $Can::parts(*x, INTERNAL)
            }
        }
    };
}

/// A type that may have static integers in it, which rustc prints in typenum's binary.
pub trait Verbose {
    /// Always `X`. The solver can resolve `T::Then<X>` only once `T: Verbose` holds, so it checks a bound on it
    /// only then. That keeps the short refusal in `container!` from firing for any other `T`.
    type Then<X>;
}

macro_rules! verbose {
    ($($T:ident $t:ident),+) => { verbose!([$($T),+] ($($T,)+)); };
    ($([$($T:ident),*] $X:ty),*) => {$(
        impl<$($T),*> Verbose for $X {
            type Then<X> = X;
        }
    )*};
}

verbose!([] UTerm, [U, B] UInt<U, B>, [S, D] Layout<S, D>);
for_each_tuple!(verbose);

/// Refuses an `Option`, a `Result`, an array or a `Vec`. If its element is [`Verbose`], the message names only
/// the container, as in "an `Option` is not a shape". Otherwise it is the usual one, with the whole type.
macro_rules! container {
    ($Accepts:ident, $Verbose:ident, $Verb:ident, $Cause:ident: [$($generics:tt)*] $X:ty) => {
        #[cfg_attr(short_errors, diagnostic::do_not_recommend)]
        impl<T, $($generics)*> $Accepts<$X> for Any
        where
            T: $Verbose<$X, Then<Refused<cause::$Cause>>: Passes<verb::$Verb>>,
        {
            type Layout = Layout<U0, U0>;
            type Holder = AsShape;

            fn split(_: $X) -> (AsShape, Self::Layout) {
                unreachable!("the bound never holds")
            }
        }
    };
}

functions! {
    CanCoalesce by CoalesceAccepts, CoalesceVerbose, Coalesce,
        "cannot coalesce `{X}`: it is not a shape, a layout or a tensor";
    CanFlatten by FlattenAccepts, FlattenVerbose, Flatten,
        "cannot flatten `{X}`: it is not a shape, a layout or a tensor";
    CanTake by TakeAccepts, TakeVerbose, Take,
        "cannot take modes of `{X}`: it is not a shape, a layout or a tensor";
    CanFilterZeros by FilterAccepts, FilterVerbose, Filter,
        "cannot filter the zeros of `{X}`: it is not a shape, a layout or a tensor";
}

/// Implements [`Operand`], and has each function accept it.
macro_rules! operand {
    ($(#[$hide:meta])? [$($generics:tt)*] $X:ty $(where $Bound:path)? { $($items:tt)* }) => {
        impl<$($generics)*> $crate::layout::Operand for $X where $($X: $Bound)? { $($items)* }
        $crate::layout::operand!(@each CoalesceAccepts $(#[$hide])? [$($generics)*] $X $(where $Bound)?);
        $crate::layout::operand!(@each FlattenAccepts $(#[$hide])? [$($generics)*] $X $(where $Bound)?);
        $crate::layout::operand!(@each TakeAccepts $(#[$hide])? [$($generics)*] $X $(where $Bound)?);
        $crate::layout::operand!(@each FilterAccepts $(#[$hide])? [$($generics)*] $X $(where $Bound)?);
    };
    (@each $Accepts:ident $(#[$hide:meta])? [$($generics:tt)*] $X:ty $(where $Bound:path)?) => {
        $(#[$hide])?
        impl<$($generics)*> $crate::layout::$Accepts<$X> for $crate::layout::Any where $($X: $Bound)? {
            type Layout = <$X as $crate::layout::Operand>::Layout;
            type Holder = <$X as $crate::layout::Operand>::Holder;

            #[inline(always)]
            fn split(x: $X) -> (Self::Holder, Self::Layout) {
                $crate::layout::Operand::parts(x, $crate::meta::INTERNAL)
            }
        }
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

// A shape stands for the layout that has it as its stride too, so that `filter_zeros` looks for
// zeros in the shape itself, as CuTe does. That layout's span is never computed.
macro_rules! extents {
    ($([$($generics:tt)*] $Extent:ty $(where $Bound:path)?),*) => {$(
        operand!(#[diagnostic::do_not_recommend] [$($generics)*] $Extent $(where $Bound)? {
            type Layout = Layout<Self, Self>;
            type Holder = AsShape;

            #[inline(always)]
            fn parts(self, _: Internal) -> (AsShape, Self::Layout) {
                (AsShape, Layout::trusted(self, self))
            }
        });
    )*};
}

extents!([] (), [] usize, [] UTerm, [U, B] UInt<U, B> where Nat);

/// The holder of an argument that can be a mode of a tuple.
#[diagnostic::on_unimplemented(
    message = "cannot use a tuple of layouts or tensors as a shape",
    label = "only a shape can be a tuple here",
    note = "pass each one by itself, or make one layout of several with `join`"
)]
pub trait InTuple {}

#[diagnostic::do_not_recommend]
impl InTuple for AsShape {}

/// Accepts a tuple of shapes. Each `$t` names both a mode's value and the type parameter for its layout.
/// The modes are bound by `$Can`, so that the solver stops at one whose type is not yet known.
macro_rules! tuple_operand {
    ($($T:ident $t:ident),+) => {
        tuple_operand!(CanCoalesce by CoalesceAccepts: $($T $t)+);
        tuple_operand!(CanFlatten by FlattenAccepts: $($T $t)+);
        tuple_operand!(CanTake by TakeAccepts: $($T $t)+);
        tuple_operand!(CanFilterZeros by FilterAccepts: $($T $t)+);
    };
    ($Can:ident by $Accepts:ident: $($T:ident $t:ident)+) => {
        #[cfg(short_errors)]
        #[allow(non_camel_case_types)]
        impl<V, $($T, $t: IsLayout<Shape: Stride>),+> $Accepts<($($T,)+)> for V
        where
            $($T: $Can<Layout = $t, Holder: InTuple>,)+
        {
            tuple_operand!(@items $Can: $($T $t $t::Shape),+);
        }

        #[cfg(not(short_errors))]
        impl<V, $($T),+> $Accepts<($($T,)+)> for V
        where
            $($T: $Can, $T::Holder: InTuple, <$T::Layout as IsLayout>::Shape: Stride,)+
        {
            tuple_operand!(@items $Can: $($T $t <$T::Layout as IsLayout>::Shape),+);
        }
    };
    (@items $Can:ident: $($T:ident $t:ident $Shape:ty),+) => {
        type Layout = Layout<($($Shape,)+), ($($Shape,)+)>;
        type Holder = AsShape;

        #[inline(always)]
        fn split(($($t,)+): ($($T,)+)) -> (AsShape, Self::Layout) {
            let shape = ($($Can::parts($t, INTERNAL).1.shape(),)+);
            (AsShape, Layout::trusted(shape, shape))
        }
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
