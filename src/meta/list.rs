//! A list of modes as a [`Node`].

use super::{
    And, Count, Deal, Difference, Extent, False, Fine, Fold, Function, HCons, HNil, Half, Head, IfNat, IfNode, IsLeaf,
    Leaf, Less, Map, Match, Nat, Next, Node, Outline, Pair, Plus, Shape, Size, Stride, Sum, Tail, Then, Times, True,
    U0, U1, Unit, bare, count, pair,
};
use crate::error::Fault;
use crate::flat::{FlatLeaf, Source};
use core::fmt;
use typenum::Bit;

impl Node for HNil {
    const OUTLINE: &'static Outline = &Outline::End;

    type IsLeaf = False;
    type IsStatic = True;
    type Rank = U0;
    type Depth = U1;
    type Count = U0;
    type Size = U1;
    type Reach = U0;
    type Step = U0;

    type Head = Unit;
    type Tail = HNil;
    type Modes = HNil;
    type Chain<Rest: Node> = Rest;
    type First<N: Nat> = HNil;
    type Skip<N: Nat> = HNil;
    type Leaves<Rest: Node> = Rest;
    type Reversed<Rest: Node> = Rest;
    type Zip<Other: Node> = HNil;
    type Sizes = HNil;
    type Refill<Items: Node> = HNil;

    type Call<F: Function> = F::Out<Self>;
    type CallStatus<F: Function> = F::Status<Self>;
    type FoldLeft<F: Fold> = F;
    type FoldRight<F: Fold> = F;
    type Map<M: Map> = HNil;
    type MapStatus<M: Map> = Fine;
    type Match<M: Match, Other: Node> = M::List<U0, Other>;
    type MatchModes<M: Match, Other: Node> = Fine;
    type Deal<R: Deal, Other: Node> = HNil;
    type DealStatus<R: Deal, Other: Node> = Fine;

    type Shape = ();
    type Stride = ();
    type ShapeAfter<Front: Shape> = Front;
    type StrideAfter<Front: Stride> = Front;

    #[inline(always)]
    fn head(self) -> Unit {
        Unit::blank()
    }

    #[inline(always)]
    fn tail(self) -> HNil {
        HNil
    }

    #[inline(always)]
    fn size(self) -> usize {
        1
    }

    #[inline(always)]
    fn sizes(self) -> HNil {
        HNil
    }

    #[inline(always)]
    fn at(self, _: usize) -> isize {
        0
    }

    #[inline(always)]
    fn locate<A: Node>(self, _: A) -> isize {
        0
    }

    #[inline(always)]
    fn matches<M: Match, Other: Node>(self, _: Other) -> Result<(), Fault> {
        Ok(())
    }

    #[inline(always)]
    fn deal<R: Deal, Other: Node>(self, _: Other, _: &mut [FlatLeaf]) -> Result<(), Fault> {
        Ok(())
    }

    #[inline(always)]
    fn zip<Other: Node>(self, _: Other) -> HNil {
        HNil
    }

    #[inline(always)]
    fn reversed<Rest: Node>(self, rest: Rest) -> Rest {
        rest
    }

    #[inline(always)]
    fn fold_offsets<A>(self, base: isize, start: A, f: &mut impl FnMut(A, isize) -> A) -> A {
        f(start, base)
    }

    #[inline(always)]
    fn write(self, _: &mut [FlatLeaf]) {}

    #[inline(always)]
    fn read(_: &mut impl Source) -> Self {
        HNil
    }

    fn print(self, _: Half, tail: bool, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if tail { ")" } else { "()" })
    }

    #[inline(always)]
    fn widths<M: Map>(_: &mut [usize]) {}
}

/// The part of `Other` that a [`Deal`] gives to the mode `H`, where `T` are the later modes. That is a share of a
/// number, all of it if `T` has no leaves, or the first mode of a list.
type Share<R, Other, H, T> =
    IfNode<And<IsLeaf<Other>, Less<U0, Count<T>>>, Leaf<<R as Deal>::Share<Size<Other>, Size<H>>, U0>, Head<Other>>;
/// What is left of `Other` after the mode `H`.
type Rest<R, Other, H> = IfNode<IsLeaf<Other>, Leaf<<R as Deal>::Rest<Size<Other>, Size<H>>, U0>, Tail<Other>>;

impl<H: Node, T: Node> Node for HCons<H, T> {
    const OUTLINE: &'static Outline = &Outline::List(H::OUTLINE, T::OUTLINE);

    type IsLeaf = False;
    type IsStatic = And<H::IsStatic, T::IsStatic>;
    type Rank = Next<T::Rank>;
    type Depth = IfNat<Less<H::Depth, T::Depth>, T::Depth, Next<H::Depth>>;
    type Count = Sum<H::Count, T::Count>;
    type Size = Times<H::Size, T::Size>;
    type Reach = Plus<H::Reach, T::Reach>;
    type Step = U0;

    type Head = H;
    type Tail = T;
    type Modes = Self;
    type Chain<Rest: Node> = HCons<H, T::Chain<Rest>>;
    type First<N: Nat> = IfNode<N::Zero, HNil, HCons<H, T::First<Difference<N, U1>>>>;
    type Skip<N: Nat> = IfNode<N::Zero, Self, T::Skip<Difference<N, U1>>>;
    type Leaves<Rest: Node> = H::Leaves<T::Leaves<Rest>>;
    type Reversed<Rest: Node> = T::Reversed<HCons<H, Rest>>;
    type Zip<Other: Node> = HCons<Pair<H, Other::Head>, T::Zip<Other::Tail>>;
    type Sizes = HCons<Leaf<H::Size, U0>, T::Sizes>;
    type Refill<Items: Node> = HCons<H::Refill<Items>, T::Refill<Items::Skip<H::Count>>>;

    type Call<F: Function> = F::Out<Self>;
    type CallStatus<F: Function> = F::Status<Self>;
    type FoldLeft<F: Fold> = T::FoldLeft<H::FoldLeft<F>>;
    type FoldRight<F: Fold> = H::FoldRight<T::FoldRight<F>>;
    type Map<M: Map> = HCons<H::Map<M>, T::Map<M>>;
    type MapStatus<M: Map> = Then<H::MapStatus<M>, T::MapStatus<M>>;
    type Match<M: Match, Other: Node> = Then<M::List<Self::Rank, Other>, Self::MatchModes<M, Other>>;
    type MatchModes<M: Match, Other: Node> = Then<H::Match<M, Other::Head>, T::MatchModes<M, Other::Tail>>;
    type Deal<R: Deal, Other: Node> = HCons<H::Deal<R, Share<R, Other, H, T>>, T::Deal<R, Rest<R, Other, H>>>;
    type DealStatus<R: Deal, Other: Node> =
        Then<H::DealStatus<R, Share<R, Other, H, T>>, T::DealStatus<R, Rest<R, Other, H>>>;

    type Shape = T::ShapeAfter<(H::Shape,)>;
    type Stride = T::StrideAfter<(H::Stride,)>;
    type ShapeAfter<Front: Shape> = T::ShapeAfter<Front::Push<H::Shape>>;
    type StrideAfter<Front: Stride> = T::StrideAfter<Front::PushStride<H::Stride>>;

    #[inline(always)]
    fn head(self) -> H {
        self.head
    }

    #[inline(always)]
    fn tail(self) -> T {
        self.tail
    }

    #[inline(always)]
    fn size(self) -> usize {
        self.head.size().wrapping_mul(self.tail.size())
    }

    #[inline(always)]
    fn sizes(self) -> Self::Sizes {
        HCons { head: Leaf(Extent::from_value(self.head.size()), U0::NEW), tail: self.tail.sizes() }
    }

    #[inline(always)]
    fn at(self, index: usize) -> isize {
        if const { count::<T>() == 0 } {
            return self.head.at(index);
        }
        // An empty layout has no offset to get wrong, and must not divide by 0.
        let size = self.head.size().max(1);
        self.head.at(index % size).wrapping_add(self.tail.at(index / size))
    }

    #[inline(always)]
    fn locate<A: Node>(self, layout: A) -> isize {
        self.head.locate(layout.head()).wrapping_add(self.tail.locate(layout.tail()))
    }

    #[inline(always)]
    fn matches<M: Match, Other: Node>(self, other: Other) -> Result<(), Fault> {
        self.head.matches::<M, _>(other.head())?;
        self.tail.matches::<M, _>(other.tail())
    }

    #[inline(always)]
    fn deal<R: Deal, Other: Node>(self, other: Other, out: &mut [FlatLeaf]) -> Result<(), Fault> {
        let (front, back) = out.split_at_mut(count::<H>());
        if const { !Other::IsLeaf::BOOL || count::<T>() == 0 } {
            self.head.deal::<R, _>(other.head(), front)?;
            return self.tail.deal::<R, _>(other.tail(), back);
        }
        let (share, rest) = R::split(other.size(), self.head.size());
        self.head.deal::<R, _>(bare(share), front)?;
        self.tail.deal::<R, _>(bare(rest), back)
    }

    #[inline(always)]
    fn zip<Other: Node>(self, other: Other) -> Self::Zip<Other> {
        HCons { head: pair(self.head, other.head()), tail: self.tail.zip(other.tail()) }
    }

    #[inline(always)]
    fn reversed<Rest: Node>(self, rest: Rest) -> Self::Reversed<Rest> {
        self.tail.reversed(HCons { head: self.head, tail: rest })
    }

    #[inline(always)]
    fn fold_offsets<A>(self, base: isize, start: A, f: &mut impl FnMut(A, isize) -> A) -> A {
        self.tail.fold_offsets(base, start, &mut |state, base| self.head.fold_offsets(base, state, f))
    }

    #[inline(always)]
    fn write(self, out: &mut [FlatLeaf]) {
        self.head.write(out);
        self.tail.write(&mut out[count::<H>()..]);
    }

    #[inline(always)]
    fn read(source: &mut impl Source) -> Self {
        HCons { head: H::read(source), tail: T::read(source) }
    }

    fn print(self, half: Half, tail: bool, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if tail { "," } else { "(" })?;
        self.head.print(half, false, f)?;
        self.tail.print(half, true, f)
    }

    #[inline(always)]
    fn widths<M: Map>(out: &mut [usize]) {
        H::widths::<M>(out);
        T::widths::<M>(&mut out[count::<H>()..]);
    }
}
