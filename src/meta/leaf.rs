//! A leaf as a [`Node`].

use super::{
    BothKnown, Deal, Extent, Fine, Fold, Function, HCons, HNil, Half, IfNode, Int, Known, Leaf, Map, Match, Nat, Node,
    One, Outline, Pair, Shape, Stride, Times, True, U0, U1, count, pair,
};
use crate::error::Fault;
use crate::flat::{FlatLeaf, Source};
use core::fmt;
use typenum::Bit;

impl<S: Extent, D: Int> Node for Leaf<S, D> {
    const OUTLINE: &'static Outline = &Outline::Leaf(FlatLeaf {
        extent: <S::Nat as Nat>::VALUE,
        stride: D::STATIC_VALUE,
        static_extent: S::Known::BOOL,
        kind: D::KIND,
    });

    type IsLeaf = True;
    type IsStatic = BothKnown<S, D::Abs>;
    type Rank = U1;
    type Depth = U0;
    type Count = U1;
    type Size = S;
    type Reach = Times<S::Last, D::Abs>;
    type Step = D;

    type Head = Self;
    type Tail = HNil;
    type Modes = One<Self>;
    type Chain<Rest: Node> = HCons<Self, Rest>;
    type First<N: Nat> = IfNode<N::Zero, HNil, One<Self>>;
    type Skip<N: Nat> = IfNode<N::Zero, One<Self>, HNil>;
    type Leaves<Rest: Node> = HCons<Self, Rest>;
    type Reversed<Rest: Node> = HCons<Self, Rest>;
    type Zip<Other: Node> = One<Pair<Self, Other::Head>>;
    type Sizes = One<Leaf<S, U0>>;
    type Refill<Items: Node> = Items::Head;

    type Call<F: Function> = F::Out<Self>;
    type CallStatus<F: Function> = F::Status<Self>;
    type FoldLeft<F: Fold> = F::Take<S, D>;
    type FoldRight<F: Fold> = F::Take<S, D>;
    type Map<M: Map> = M::Out<S, D>;
    type MapStatus<M: Map> = M::Status<S, D>;
    type Match<M: Match, Other: Node> = M::Leaf<S, D, Other>;
    type MatchModes<M: Match, Other: Node> = Fine;
    type Deal<R: Deal, Other: Node> = Leaf<R::Leaf<S, Other::Size>, U0>;
    type DealStatus<R: Deal, Other: Node> = R::Status<S, Other::Size>;

    type Shape = S;
    type Stride = D;
    type ShapeAfter<Front: Shape> = Front::Push<S>;
    type StrideAfter<Front: Stride> = Front::PushStride<D>;

    #[inline(always)]
    fn head(self) -> Self {
        self
    }

    #[inline(always)]
    fn tail(self) -> HNil {
        HNil
    }

    #[inline(always)]
    fn size(self) -> usize {
        self.0.get()
    }

    #[inline(always)]
    fn sizes(self) -> Self::Sizes {
        self.regroup()
    }

    #[inline(always)]
    fn at(self, index: usize) -> isize {
        (index as isize).wrapping_mul(self.1.value())
    }

    #[inline(always)]
    fn locate<A: Node>(self, layout: A) -> isize {
        layout.at(self.0.get())
    }

    #[inline(always)]
    fn matches<M: Match, Other: Node>(self, other: Other) -> Result<(), Fault> {
        M::leaf(self.0.get(), other)
    }

    #[inline(always)]
    fn deal<R: Deal, Other: Node>(self, other: Other, out: &mut [FlatLeaf]) -> Result<(), Fault> {
        out[0].extent = R::leaf(self.0.get(), other.size())?;
        Ok(())
    }

    #[inline(always)]
    fn zip<Other: Node>(self, other: Other) -> Self::Zip<Other> {
        HCons { head: pair(self, other.head()), tail: HNil }
    }

    #[inline(always)]
    fn reversed<Rest: Node>(self, rest: Rest) -> HCons<Self, Rest> {
        HCons { head: self, tail: rest }
    }

    #[inline(always)]
    fn fold_offsets<A>(self, base: isize, start: A, f: &mut impl FnMut(A, isize) -> A) -> A {
        let mut state = start;
        for index in 0..self.0.get() {
            state = f(state, base.wrapping_add(self.at(index)));
        }
        state
    }

    #[inline(always)]
    fn write(self, out: &mut [FlatLeaf]) {
        out[0] =
            FlatLeaf { extent: self.0.get(), stride: self.1.value(), static_extent: S::Known::BOOL, kind: D::KIND };
    }

    #[inline(always)]
    fn read(source: &mut impl Source) -> Self {
        let leaf = source.next_leaf();
        Self(S::from_value(leaf.extent), D::from_signed(leaf.stride))
    }

    fn print(self, half: Half, _: bool, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mark = |is_static: bool| if is_static { "_" } else { "" };
        match half {
            Half::Shape => write!(f, "{}{}", mark(S::Known::BOOL), self.0.get()),
            Half::Stride => write!(f, "{}{}", mark(Known::<D::Abs>::BOOL), self.1.value()),
        }
    }

    #[inline(always)]
    fn widths<M: Map>(out: &mut [usize]) {
        out[0] = count::<M::Out<S, D>>();
    }
}
