//! Stride leaves: an [`Extent`] with a sign.

use super::nat::zero_sized;
use super::{
    And, Bool, Difference, Extent, False, IfInt, IfNat, Known, Less, Nat, NatOf, Not, Same, Sealed, Sum, Times, True,
    U0, U1, Xor,
};
use crate::flat::Kind;
use typenum::{NInt, NonZero};

/// A leaf of a stride: an [`Extent`], an `isize`, or one of typenum's negative integers.
pub trait Int: Copy + Default + Sealed + Send + Sync + Unpin + 'static {
    const KIND: Kind;
    /// The number, if it is static.
    const STATIC_VALUE: isize;

    type Abs: Extent;
    /// Whether it is static and below 0.
    type Negative: Bool;
    /// The stride with the sign of `Self` and the magnitude `M`.
    type With<M: Extent>: Int;
    // As aliases, these two would repeat `Self`, and a chain in generic code would grow exponentially.
    type Opposite: Int;
    type Scale<E: Extent>: Int;

    /// The number. A `usize` beyond `isize::MAX` gives `isize::MIN`, which no layout accepts.
    fn checked(self) -> isize;
    /// The number, in a valid layout.
    fn value(self) -> isize;
    /// The value `n`, or the type's own if it is static.
    fn from_signed(n: isize) -> Self;
}

impl<E: Extent> Int for E {
    const KIND: Kind = if <E::Known as typenum::Bit>::BOOL { Kind::Static } else { Kind::Unsigned };
    const STATIC_VALUE: isize = <E::Nat as Nat>::VALUE as isize;

    type Abs = E;
    type Negative = False;
    type With<M: Extent> = M;
    type Opposite = E::Negated;
    type Scale<By: Extent> = Times<By, E>;

    #[inline(always)]
    fn checked(self) -> isize {
        isize::try_from(self.get()).unwrap_or(isize::MIN)
    }

    #[inline(always)]
    fn value(self) -> isize {
        self.get() as isize
    }

    #[inline(always)]
    fn from_signed(n: isize) -> Self {
        E::from_value(n as usize)
    }
}

impl<N: Nat + NonZero> Sealed for NInt<N> {}

impl<N: Nat + NonZero> Int for NInt<N> {
    const KIND: Kind = Kind::Static;
    const STATIC_VALUE: isize = (N::VALUE as isize).wrapping_neg();

    type Abs = N;
    type Negative = True;
    type With<M: Extent> = M::Negated;
    type Opposite = N;
    type Scale<E: Extent> = <Times<E, N> as Extent>::Negated;

    #[inline(always)]
    fn checked(self) -> isize {
        Self::STATIC_VALUE
    }

    #[inline(always)]
    fn value(self) -> isize {
        Self::STATIC_VALUE
    }

    #[inline(always)]
    fn from_signed(_: isize) -> Self {
        zero_sized()
    }
}

impl Sealed for isize {}

impl Int for isize {
    const KIND: Kind = Kind::Signed;
    const STATIC_VALUE: isize = 0;

    type Abs = usize;
    type Negative = False;
    type With<M: Extent> = IfInt<M::IsZero, U0, isize>;
    type Opposite = isize;
    type Scale<E: Extent> = IfInt<E::IsZero, U0, isize>;

    #[inline(always)]
    fn checked(self) -> isize {
        self
    }

    #[inline(always)]
    fn value(self) -> isize {
        self
    }

    #[inline(always)]
    fn from_signed(n: isize) -> Self {
        n
    }
}

pub type Abs<D> = <D as Int>::Abs;
pub type Negative<D> = <D as Int>::Negative;
pub type Opposite<D> = <D as Int>::Opposite;
/// The stride `D`, taken `E` times.
pub type Scale<D, E> = <D as Int>::Scale<E>;
/// The sum of two static strides.
pub type Added<D, E> = IfInt<
    Less<NatOf<Abs<D>>, NatOf<Abs<E>>>,
    AddedToLonger<E, NatOf<Abs<E>>, NatOf<Abs<D>>, Xor<Negative<D>, Negative<E>>>,
    AddedToLonger<D, NatOf<Abs<D>>, NatOf<Abs<E>>, Xor<Negative<D>, Negative<E>>>,
>;
type AddedToLonger<D, Long, Short, Opposed> =
    <D as Int>::With<IfNat<Opposed, Difference<Long, Short>, Sum<Long, Short>>>;
/// Whether two strides are static and equal.
pub type SameStride<D, E> = And<Same<Abs<D>, Abs<E>>, Not<Xor<Negative<D>, Negative<E>>>>;
/// Whether a stride is static and equal to the extent `E`.
pub type StrideIs<D, E> = And<Same<Abs<D>, E>, Not<Negative<D>>>;
/// Whether the type of a stride rules out a negative value.
pub type NeverNegative<D> = And<Known<Abs<<D as Int>::With<U1>>>, Not<Negative<D>>>;
