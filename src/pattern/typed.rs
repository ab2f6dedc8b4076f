//! A pattern as the types that `rearrange!` writes, and what it makes of a typed layout.
//!
//! For `b (h d) -> h b d, h = 12`, the left side is the list of groups `((?), (12, ?))`, where `?`
//! is [`Inferred`]. The right side is the places of its names on the left: `1, 0, 2`.

use crate::algebra::{Composing, RowsFirst, Rule, packed};
use crate::error::{Cause, Fault, require};
use crate::flat::{self, FlatLeaf};
use crate::layout::{Layout, LayoutOf};
use crate::meta::{
    And, Array, AtMost, Bool, Call, CallStatus, Chain, Differ, Difference, Equal, Extent, False, Fine, First, Function,
    HCons, HNil, IfBool, IfExtent, IfFunction, IfNat, IfNode, IfStatus, Int, IsLeaf, IsOne, IsZero, Known, Leaf, Less,
    Map, Mapped, Match, Matched, Moves, Nat, Next, Node, Not, NotMultiple, Nth, One, Or, Over, Plus, Rank, RefuseIf,
    Require, Reversed, Same, Scale, Size, Skip, Status, Then, True, U0, U1, Unwrap, all, cause, count, is_fine, pair,
};
use core::cmp::Reverse;
use core::marker::PhantomData;
use typenum::Bit;

/// A name that has no size. In a group, a stride of 1 marks it, and a name with a size is `size:0`.
pub type Inferred = Leaf<U1, U1>;

/// A name with no size.
#[inline(always)]
pub fn inferred() -> Inferred {
    Node::blank()
}

/// A name with this size.
#[inline(always)]
pub fn given<E: Extent>(size: E) -> Leaf<E, U0> {
    Leaf(size, U0::NEW)
}

/// Gives an inferred name the size `N`.
pub struct Inferring<N>(N);

impl<N: Extent> Map for Inferring<N> {
    type Out<S: Extent, D: Int> = Leaf<IfExtent<IsOne<D::Abs>, N, S>, U0>;
    type Status<S: Extent, D: Int> = Fine;
}

/// Gives an inferred name the extent 2 and each other name 1, so that the size tells whether there is one.
pub struct Marks;

impl Map for Marks {
    type Out<S: Extent, D: Int> = Leaf<Plus<D::Abs, U1>, U0>;
    type Status<S: Extent, D: Int> = Fine;
}

/// Whether the group has a name with no size.
type Infers<Group> = Moves<Size<Mapped<Group, Marks>>>;
/// The position in the mode `M` of each coordinate of the group. The last name runs fastest.
type Positions<M, Group> = RowsFirst<Mapped<Group, Inferring<Over<Size<M>, Size<Group>>>>>;

type SizeStatus<M, Group> = IfStatus<
    Infers<Group>,
    all![
        RefuseIf<IsZero<Size<Group>>, cause::ZeroExtent>,
        RefuseIf<NotMultiple<Size<M>, Size<Group>>, cause::NotMultiple, Size<M>, Size<Group>>,
    ],
    RefuseIf<Differ<Size<M>, Size<Group>>, cause::PatternSize, Size<M>, Size<Group>>,
>;

/// Works out the size of the inferred name in `group`, which splits a mode of `size`. That name is the leaf
/// whose stride is not 0. If there is none, it checks that the sizes multiply to `size`.
#[inline(always)]
pub fn infer(group: &mut [FlatLeaf], size: usize) -> Result<(), Fault> {
    flat::validate(group)?;
    let given = flat::size(group);
    match group.iter_mut().find(|name| name.stride != 0) {
        Some(name) => {
            require(given != 0, Cause::ZeroExtent.fault())?;
            require(size.is_multiple_of(given), Cause::NotMultiple.of(size, given))?;
            *name = FlatLeaf { extent: size / given, static_extent: false, ..FlatLeaf::UNIT };
            Ok(())
        }
        None => require(size == given, Cause::PatternSize.of(size, given)),
    }
}

// A mode is split into the list of a group's axes in one of four ways.

/// A lone name is the mode as it is.
pub struct Kept;

impl Function for Kept {
    type Out<M: Node> = One<M>;
    type Status<M: Node> = Fine;
}

/// A mode that was merged from the same sizes is taken apart again, so what was static stays so.
pub struct Unmerged;

impl Function for Unmerged {
    type Out<M: Node> = Reversed<M>;
    type Status<M: Node> = Fine;
}

/// A mode with one stride gives each axis a multiple of it.
pub struct Divided<Group>(Group);

impl<Group: Node> Function for Divided<Group> {
    type Out<M: Node> = Mapped<Positions<M, Group>, ScaledBy<M::Step>>;
    type Status<M: Node> = Fine;
}

pub struct ScaledBy<D>(D);

impl<Step: Int> Map for ScaledBy<Step> {
    type Out<S: Extent, D: Int> = Leaf<S, Scale<Step, D::Abs>>;
    type Status<S: Extent, D: Int> = Fine;
}

/// Any other mode is composed with the group's positions.
pub struct LookedUp<Group>(Group);

impl<Group: Node> Function for LookedUp<Group> {
    type Out<M: Node> = <Composing as Rule>::Out<M, Positions<M, Group>, False>;
    type Status<M: Node> =
        Require<<<Composing as Rule>::Status<M, Positions<M, Group>, False> as Status>::IsFine, cause::UnevenGroup>;
}

/// Whether each name of a group is inferred, or has the static size of the mode that it meets.
pub struct SameSizes;

impl Match for SameSizes {
    type Leaf<S: Extent, D: Int, M: Node> = Require<Or<IsOne<D::Abs>, Same<S, M::Size>>, cause::PatternSize>;
    type List<R: Nat, M: Node> = Require<Equal<R, M::Rank>, cause::PatternRank>;

    fn leaf<M: Node>(_: usize, _: M) -> Result<(), Fault> {
        Ok(())
    }
}

/// Whether the group is a lone name that leaves its mode as it is. The exception is a static size, as in
/// `c = 3`, on a leaf with a run-time extent, which becomes static.
type IsKept<M, Group> =
    And<Equal<Rank<Group>, U1>, Or<Infers<Group>, Or<Not<Known<Size<Group>>>, Or<Not<IsLeaf<M>>, Known<Size<M>>>>>>;
type IsUnmerged<M, Group> = <Matched<Group, SameSizes, Reversed<M>> as Status>::IsFine;
/// Chooses among the four ways to split the mode `M`.
type Way<M, Group> = IfFunction<
    IsKept<M, Group>,
    Kept,
    IfFunction<IsLeaf<M>, Divided<Group>, IfFunction<IsUnmerged<M, Group>, Unmerged, LookedUp<Group>>>,
>;

/// The axes that a group makes of a mode.
pub struct Split<Group>(Group);

impl<Group: Node> Function for Split<Group> {
    type Out<M: Node> = Call<Way<M, Group>, M>;
    type Status<M: Node> = Then<SizeStatus<M, Group>, CallStatus<Way<M, Group>, M>>;
}

#[inline(always)]
fn split<M: Node, Group: Node>(mode: M, group: Group) -> Result<Call<Split<Group>, M>, Fault> {
    let mut sizes = group.leaves();
    infer(sizes.slice_mut(), mode.size())?;
    if const { IsKept::<M, Group>::BOOL } {
        return Ok(mode.regroup());
    }
    if const { !M::IsLeaf::BOOL && IsUnmerged::<M, Group>::BOOL } {
        return Ok(mode.reversed(HNil).regroup());
    }
    let positions: Positions<M, Group> =
        packed(Positions::<M, Group>::from_leaves(sizes.slice()), |k, _| Some(Reverse(k)));
    if const { M::IsLeaf::BOOL } {
        let mut axes = positions.leaves();
        for axis in axes.slice_mut() {
            axis.stride = flat::scale(mode.at(1), axis.step(), axis.extent)?;
        }
        return Ok(Node::from_leaves(axes.slice()));
    }
    let axes = Composing::apply::<M, _, False>(mode, positions);
    axes.map(Node::regroup).map_err(|_| Cause::UnevenGroup.fault())
}

/// The left side: a list of groups, one of which may be [`Dots`].
pub trait Left: Copy {
    /// The count of groups.
    type Rank: Nat;
    type HasDots: Bool;
    /// The list of the axes that it makes of the modes `A`.
    type Axes<A: Node>: Node;
    type Status<A: Node>: Status;

    fn axes<A: Node>(self, modes: A) -> Result<Self::Axes<A>, Fault>;
    /// Writes the size of each name that has one, at the name's place.
    fn sizes(self, out: &mut [Option<usize>]);
}

impl Left for HNil {
    type Rank = U0;
    type HasDots = False;
    type Axes<A: Node> = HNil;
    type Status<A: Node> = Fine;

    #[inline(always)]
    fn axes<A: Node>(self, _: A) -> Result<HNil, Fault> {
        Ok(HNil)
    }

    fn sizes(self, _: &mut [Option<usize>]) {}
}

impl<Group: Node, Rest: Left> Left for HCons<Group, Rest> {
    type Rank = Next<Rest::Rank>;
    type HasDots = Rest::HasDots;
    type Axes<A: Node> = Chain<Call<Split<Group>, A::Head>, Rest::Axes<A::Tail>>;
    type Status<A: Node> = Then<CallStatus<Split<Group>, A::Head>, Rest::Status<A::Tail>>;

    #[inline(always)]
    fn axes<A: Node>(self, modes: A) -> Result<Self::Axes<A>, Fault> {
        Ok(pair(split(modes.head(), self.head)?, self.tail.axes(modes.tail())?).regroup())
    }

    fn sizes(self, out: &mut [Option<usize>]) {
        for (size, name) in out.iter_mut().zip(self.head.leaves().slice()) {
            *size = (name.stride == 0).then_some(name.extent);
        }
        self.tail.sizes(&mut out[count::<Group>()..]);
    }
}

/// `...` and the groups after it. The modes that those leave over are one axis.
#[derive(Clone, Copy)]
pub struct Dots<Rest>(pub Rest);

/// How many modes of `A` the `...` stands for, given the groups `Rest` after it.
type LeftOver<A, Rest> = IfNat<Less<Rank<A>, <Rest as Left>::Rank>, U0, Difference<Rank<A>, <Rest as Left>::Rank>>;

impl<Rest: Left> Left for Dots<Rest> {
    type Rank = Rest::Rank;
    type HasDots = True;
    type Axes<A: Node> = HCons<First<A, LeftOver<A, Rest>>, Rest::Axes<Skip<A, LeftOver<A, Rest>>>>;
    type Status<A: Node> = Rest::Status<Skip<A, LeftOver<A, Rest>>>;

    #[inline(always)]
    fn axes<A: Node>(self, modes: A) -> Result<Self::Axes<A>, Fault> {
        Ok(HCons { head: modes.regroup(), tail: self.0.axes(modes.modes_from::<LeftOver<A, Rest>, _>())? })
    }

    fn sizes(self, out: &mut [Option<usize>]) {
        self.0.sizes(&mut out[1..]);
    }
}

/// The right side, or a group in it: a list that ends in `HNil`.
pub trait Right {
    /// A bit for the place of each axis that it takes. Taking one twice fails the build, since the
    /// result would reach outside its view.
    const TAKEN: u64;
    /// The list of the modes that it makes of the axes `A`.
    type Modes<A: Node>: Node;

    fn modes<A: Node>(axes: A) -> Self::Modes<A>;
}

const fn disjoint(a: u64, b: u64) -> u64 {
    assert!(a & b == 0, "cannot rearrange: an axis is repeated");
    a | b
}

impl Right for HNil {
    const TAKEN: u64 = 0;
    type Modes<A: Node> = HNil;

    #[inline(always)]
    fn modes<A: Node>(_: A) -> HNil {
        HNil
    }
}

/// The axis at the place `N`. With `IsDots`, each of its modes.
pub struct Take<N, IsDots, Rest>(N, IsDots, Rest);

impl<N: Nat, IsDots: Bool, Rest: Right> Right for Take<N, IsDots, Rest> {
    const TAKEN: u64 = disjoint(1 << N::VALUE, Rest::TAKEN);
    type Modes<A: Node> = IfNode<IsDots, Chain<Nth<A, N>, Rest::Modes<A>>, HCons<Nth<A, N>, Rest::Modes<A>>>;

    #[inline(always)]
    fn modes<A: Node>(axes: A) -> Self::Modes<A> {
        pair(axes.modes_from::<N, Nth<A, N>>(), Rest::modes(axes)).regroup()
    }
}

/// A group, as one nested mode. It is reversed: a pattern's last name runs fastest, but a mode's first leaf does.
pub struct Merge<Group, Rest>(Group, Rest);

impl<Group: Right, Rest: Right> Right for Merge<Group, Rest> {
    const TAKEN: u64 = disjoint(Group::TAKEN, Rest::TAKEN);
    type Modes<A: Node> = HCons<Unwrap<Reversed<Group::Modes<A>>>, Rest::Modes<A>>;

    #[inline(always)]
    fn modes<A: Node>(axes: A) -> Self::Modes<A> {
        HCons { head: Group::modes(axes).reversed(HNil).regroup(), tail: Rest::modes(axes) }
    }
}

/// Both sides, and their text.
pub struct Sides<L, R> {
    pub(crate) left: L,
    right: PhantomData<R>,
    #[cfg_attr(not(feature = "alloc"), expect(dead_code, reason = "only a `DynLayout` needs it"))]
    pub(crate) text: &'static str,
}

impl<L: Left, R: Right> Function for Sides<L, R> {
    type Out<A: Node> = R::Modes<L::Axes<A>>;
    type Status<A: Node> = Then<
        Require<
            IfBool<L::HasDots, AtMost<L::Rank, A::Rank>, Equal<L::Rank, A::Rank>>,
            cause::PatternRank,
            L::Rank,
            A::Rank,
        >,
        L::Status<A>,
    >;
}

impl<L: Left, R: Right> Sides<L, R> {
    /// The layout `a`, rearranged. Each of its offsets is that of another coordinate of `a`, unless
    /// `a` is empty.
    #[inline(always)]
    pub(crate) fn apply<A: Node>(self, a: A) -> Result<LayoutOf<Call<Self, A>>, Fault> {
        const {
            assert!(is_fine::<CallStatus<Self, A>>(), "cannot rearrange: the pattern does not fit the static layout");
            _ = R::TAKEN;
        };
        let leaves = R::modes(self.left.axes(a)?).leaves();
        let layout: LayoutOf<Call<Self, A>> = Layout::from_leaves(leaves.slice());
        // Only an empty mode can split into sizes whose product is too large.
        if a.size() == 0 { layout.validated() } else { Ok(layout) }
    }
}

/// Holds the constant whose evaluation checks the names. If that fails, rustc gives [`sides`] no
/// type, and so reports nothing that follows from the bad pattern.
pub struct Checked<const NAMES: bool>;

pub trait Gives<X> {
    type Out;

    fn give(x: X) -> Self::Out;
}

impl<const NAMES: bool, X> Gives<X> for Checked<NAMES> {
    type Out = X;

    #[inline(always)]
    fn give(x: X) -> X {
        x
    }
}

/// The pattern that a macro has read.
#[inline(always)]
pub fn sides<C: Gives<Sides<L, R>>, L, R>(left: L, text: &'static str) -> C::Out {
    C::give(Sides { left, right: PhantomData, text })
}
