//! What the algorithms accept: tuples, and the leaves at which nesting ends.

use super::list::List;
use crate::meta::{Bool, False, HCons, HNil, One, Sealed, True, for_each_tuple};
use core::ops::RangeFull;
use frunk::generic::Generic;
use generic_array::{ArrayLength, GenericArray};
use typenum::{Const, NInt, NonZero, PInt, UInt, UTerm, Unsigned, Z0};

/// Marks a type that the algorithms do not look into.
///
/// Numbers, typenum's types, `bool`, `char`, `..`, arrays, options, strings and vectors are leaves.
/// So is every reference, which is the way in for a type of another crate. An algorithm that stays
/// at the top level of a tuple asks nothing of its elements.
///
/// ```
/// use strida::tuple::{self, Leaf};
///
/// #[derive(Debug, PartialEq)]
/// struct Metres(u32);
/// impl Leaf for Metres {}
///
/// assert_eq!(tuple::flatten(((Metres(3), 'x'), true)), (Metres(3), 'x', true));
/// ```
pub trait Leaf {}

/// A [`Tuple`] or a [`Leaf`].
#[diagnostic::on_unimplemented(
    message = "cannot use `{Self}` as a tuple or a leaf",
    label = "not a leaf, nor a tuple of up to 12 elements",
    note = "implement `strida::tuple::Leaf` for a type of your own, or pass a reference to it"
)]
pub trait Tree: Sized {
    /// typenum's `B1` for a tuple, and `B0` for a leaf.
    type IsTuple: Bool;
    /// The frunk list of the top-level elements. A leaf is its own only element.
    type Items: List;

    #[doc(hidden)]
    fn items(self) -> Self::Items;
}

/// A native tuple of up to 12 elements, of any types.
#[diagnostic::on_unimplemented(
    message = "cannot use `{Self}` as a tuple",
    label = "not a tuple of up to 12 elements",
    note = "a tuple of one element is written `(x,)`"
)]
pub trait Tuple: Tree<IsTuple = True> + Sealed {
    /// The count of elements, as a `typenum::Const`, which an error message can print.
    type Length;
}

/// The count of top-level elements of `T`.
pub type Len<T> = <<T as Tree>::Items as List>::Len;

#[diagnostic::do_not_recommend]
impl<L: Leaf> Tree for L {
    type IsTuple = False;
    type Items = One<L>;

    #[inline]
    fn items(self) -> One<L> {
        HCons { head: self, tail: HNil }
    }
}

macro_rules! tuple {
    ($($T:ident $t:ident),*) => {
        #[diagnostic::do_not_recommend]
        impl<$($T),*> Tree for ($($T,)*) {
            type IsTuple = True;
            type Items = frunk::HList![$($T),*];

            #[inline]
            fn items(self) -> Self::Items {
                Generic::into(self)
            }
        }

        #[diagnostic::do_not_recommend]
        impl<$($T),*> Tuple for ($($T,)*) {
            type Length = Const<{ <[&str]>::len(&[$(stringify!($T)),*]) }>;
        }
    };
}

tuple!();
for_each_tuple!(tuple);

macro_rules! leaves {
    ($($Type:ty),*) => {$(impl Leaf for $Type {})*};
}

leaves!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize, f32, f64, bool, char);
leaves!(RangeFull, UTerm, Z0, True, False);

impl<U, B> Leaf for UInt<U, B> {}
impl<U: Unsigned + NonZero> Leaf for NInt<U> {}
impl<U: Unsigned + NonZero> Leaf for PInt<U> {}
impl<T: ?Sized> Leaf for &T {}
impl<T: ?Sized> Leaf for &mut T {}
impl<T> Leaf for Option<T> {}
impl<T, const N: usize> Leaf for [T; N] {}
impl<T, N: ArrayLength> Leaf for GenericArray<T, N> {}

#[cfg(feature = "alloc")]
impl Leaf for alloc::string::String {}
#[cfg(feature = "alloc")]
impl<T> Leaf for alloc::vec::Vec<T> {}
#[cfg(feature = "alloc")]
impl<T: ?Sized> Leaf for alloc::boxed::Box<T> {}
