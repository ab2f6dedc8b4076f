//! Proofs, in the trait solver, that two coordinates share an offset.
//!
//! They are sufficient and not necessary: `flat::check_injective` decides the rest at run time.

use crate::layout::{Layout, NodeOf};
use crate::meta::{
    And, Below, Cosize, DeepStatus, Extent, Fine, Fold, FoldLeft, Function, HCons, HNil, IfStatus, Int, IsZero, Leaf,
    Map, MapStatus, Moves, Multiple, Node, Or, Over, RefuseIf, Shape, Status, StatusOf, Stride, Then, Unit, all, cause,
    holds,
};

/// A plain layout whose static parts do not prove that it aliases.
///
/// It implies `Writable`, and other bounds have it as a supertrait in place of that. `Writable` would bring
/// its supertrait `ViewLayout`, which hides from generic code what that trait's types are for a plain layout.
#[diagnostic::on_unimplemented(
    message = "cannot view mutably: this is not a layout, or generic code needs the bound `Writable`",
    label = "not known to hold",
    note = "in generic code, add a `where` clause with `strida::Writable`, so that each caller is checked"
)]
pub trait Distinct {}

impl<S: Shape, D: Stride> Distinct for Layout<S, D> where Aliasing<NodeOf<Self>>: holds::Writable {}

/// Refuses a layout whose static parts are certain to alias.
pub type Aliasing<A> = DeepStatus<Aliases, A>;

pub struct Aliases;

impl Function for Aliases {
    type Out<A: Node> = A;
    type Status<A: Node> = IfStatus<
        IsZero<A::Size>,
        Fine,
        Then<RefuseIf<Below<Cosize<A>, A::Size>, cause::Aliases>, StatusOf<FoldLeft<A, Pairs<HNil, Fine>>>>,
    >;
}

/// Compares each leaf with the leaves `Seen` before it.
pub struct Pairs<Seen, St>(Seen, St);

impl<Seen: Node, St: Status> Fold for Pairs<Seen, St> {
    type Take<S: Extent, D: Int> = Pairs<
        HCons<Leaf<S, D>, Seen>,
        all![St, RefuseIf<And<IsZero<D::Abs>, Moves<S>>, cause::Aliases>, MapStatus<Seen, Against<S, D::Abs>>],
    >;
    type Out = HNil;
    type Status = St;
}

/// Refuses a leaf that is certain to share an offset other than 0 with the leaf `S:D`.
pub struct Against<S, D>(S, D);

/// Whether one step of the leaf `S:D` lands on a step of the leaf `T:E`.
type Lands<S, D, T, E> = And<Moves<S>, And<Multiple<D, E>, Below<Over<D, E>, T>>>;

impl<S: Extent, D: Extent> Map for Against<S, D> {
    type Out<T: Extent, E: Int> = Unit;
    type Status<T: Extent, E: Int> = RefuseIf<Or<Lands<S, D, T, E::Abs>, Lands<T, E::Abs, S, D>>, cause::Aliases>;
}
