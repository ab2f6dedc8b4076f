//! Tuples as frunk lists, arrays and `GenericArray`s. Each conversion keeps nested tuples as they are.

use super::list::{IntoTuple, List};
use super::tree::Tuple;
use crate::meta::U0;
use generic_array::{ArrayLength, GenericArray};
use typenum::{Const, Unsigned};

/// The frunk list of the elements.
///
/// ```
/// # use strida::tuple::to_hlist;
/// assert_eq!(to_hlist((1, ('a', "b"))), frunk::hlist![1, ('a', "b")]);
/// ```
#[inline]
pub fn to_hlist<T: Tuple<Items = L>, L>(tuple: T) -> L {
    tuple.items()
}

/// The tuple of the elements of a frunk list.
///
/// ```
/// # use strida::tuple::from_hlist;
/// assert_eq!(from_hlist(frunk::hlist![1, 'a']), (1, 'a'));
/// ```
#[inline]
pub fn from_hlist<L: IntoTuple<Output = O>, O>(list: L) -> O {
    list.into_tuple()
}

/// A length that both an array and a tuple of `T` can have.
#[diagnostic::on_unimplemented(message = "cannot make a tuple of more than 12 elements")]
pub trait Uniform<T>: ArrayLength {
    /// The tuple of that many `T`.
    type Tuple;

    #[doc(hidden)]
    fn array(tuple: Self::Tuple) -> GenericArray<T, Self>;
    #[doc(hidden)]
    fn tuple(array: GenericArray<T, Self>) -> Self::Tuple;
    // Plain arrays go through these, since some compilers cannot prove an `ArrayLength`.
    #[doc(hidden)]
    fn elements(tuple: Self::Tuple) -> impl Iterator<Item = T>;
    #[doc(hidden)]
    fn from_elements(elements: impl Iterator<Item = T>) -> Self::Tuple;
}

/// The array of `elements`, of which there are `LEN`.
#[inline]
fn collect<T, const LEN: usize>(mut elements: impl Iterator<Item = T>) -> [T; LEN] {
    core::array::from_fn(|_| elements.next().expect("the bounds make the lengths equal"))
}

// generic-array converts every other length itself.
#[diagnostic::do_not_recommend]
impl<T> Uniform<T> for U0 {
    type Tuple = ();

    #[inline]
    fn array((): ()) -> GenericArray<T, U0> {
        GenericArray::from_array([])
    }

    #[inline]
    fn tuple(_: GenericArray<T, U0>) {}

    #[inline]
    fn elements((): ()) -> impl Iterator<Item = T> {
        core::iter::empty()
    }

    #[inline]
    fn from_elements(_: impl Iterator<Item = T>) {}
}

macro_rules! uniform {
    ($T:ident: $($Length:ident $Tuple:ty),*) => {$(
        #[diagnostic::do_not_recommend]
        impl<$T> Uniform<$T> for typenum::$Length {
            type Tuple = $Tuple;

            #[inline]
            fn array(tuple: $Tuple) -> GenericArray<$T, Self> {
                tuple.into()
            }

            #[inline]
            fn tuple(array: GenericArray<$T, Self>) -> $Tuple {
                array.into()
            }

            #[inline]
            fn elements(tuple: $Tuple) -> impl Iterator<Item = $T> {
                <[$T; typenum::$Length::USIZE]>::from(tuple).into_iter()
            }

            #[inline]
            fn from_elements(elements: impl Iterator<Item = $T>) -> $Tuple {
                collect::<$T, { typenum::$Length::USIZE }>(elements).into()
            }
        }
    )*};
}

uniform! { T:
    U1 (T,),
    U2 (T, T),
    U3 (T, T, T),
    U4 (T, T, T, T),
    U5 (T, T, T, T, T),
    U6 (T, T, T, T, T, T),
    U7 (T, T, T, T, T, T, T),
    U8 (T, T, T, T, T, T, T, T),
    U9 (T, T, T, T, T, T, T, T, T),
    U10 (T, T, T, T, T, T, T, T, T, T),
    U11 (T, T, T, T, T, T, T, T, T, T, T),
    U12 (T, T, T, T, T, T, T, T, T, T, T, T)
}

/// The `GenericArray` of a tuple whose elements have one type.
///
/// ```
/// # use strida::tuple::to_generic_array;
/// assert_eq!(to_generic_array((1, 2, 3)), generic_array::arr![1, 2, 3]);
/// ```
#[inline]
pub fn to_generic_array<T: Tuple<Items: List<Len = N>>, E, N: Uniform<E, Tuple = T>>(tuple: T) -> GenericArray<E, N> {
    N::array(tuple)
}

/// The tuple of the elements of a `GenericArray`.
///
/// ```
/// # use strida::tuple::from_generic_array;
/// assert_eq!(from_generic_array(generic_array::arr![1, 2, 3]), (1, 2, 3));
/// ```
#[inline]
pub fn from_generic_array<E, N: Uniform<E, Tuple = O>, O>(array: GenericArray<E, N>) -> O {
    N::tuple(array)
}

/// The array of a tuple whose elements have one type.
///
/// ```
/// # use strida::tuple::to_array;
/// assert_eq!(to_array((1, 2, 3)), [1, 2, 3]);
/// ```
#[inline]
pub fn to_array<T: Tuple<Length = Const<LEN>>, E, N: Uniform<E, Tuple = T>, const LEN: usize>(tuple: T) -> [E; LEN]
where
    Const<LEN>: AsLength<Length = N>,
{
    collect(N::elements(tuple))
}

/// The tuple of the elements of an array.
///
/// ```
/// # use strida::tuple::from_array;
/// assert_eq!(from_array([1, 2, 3]), (1, 2, 3));
/// ```
#[inline]
pub fn from_array<E, N: Uniform<E, Tuple = O>, O, const LEN: usize>(array: [E; LEN]) -> O
where
    Const<LEN>: AsLength<Length = N>,
{
    N::from_elements(array.into_iter())
}

/// The typenum number of an array's length.
pub trait AsLength {
    type Length;
}

#[cfg(not(deep_array_lengths))]
impl<C: generic_array::IntoArrayLength> AsLength for C {
    type Length = C::ArrayLength;
}

// Some compilers' next trait solver overflows on every `ArrayLength`: see `codegen/probe.rs`.
#[cfg(deep_array_lengths)]
impl<C: typenum::ToUInt> AsLength for C {
    type Length = C::Output;
}
