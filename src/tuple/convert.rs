//! Tuples as frunk lists, arrays and `GenericArray`s. Each conversion keeps nested tuples as they are.

use super::list::{IntoTuple, List};
use super::tree::Tuple;
use crate::meta::U0;
use generic_array::{ArrayLength, GenericArray, IntoArrayLength};
use typenum::Const;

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
    Const<LEN>: IntoArrayLength<ArrayLength = N>,
{
    N::array(tuple).into_array()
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
    Const<LEN>: IntoArrayLength<ArrayLength = N>,
{
    N::tuple(GenericArray::from_array(array))
}
