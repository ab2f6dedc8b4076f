//! Layouts that count in runs of neighbouring elements.

use crate::algebra::{Upcast, Upcasted};
use crate::error::{Cause, Error, Verb, require};
use crate::flat;
use crate::layout::{IsLayout, Layout, LayoutOf, NodeOf};
use crate::meta::{Argument, Array, Extent, Int, Internal, Named, Nat, NatOfArgument, Node, Shape, Stride};
use crate::swizzle::{Swizzle, Swizzled};
use crate::tensor::storage::mapping::TypedLayout;
use core::ops::Sub;
use typenum::{Diff, Log2, Logarithm2};

/// The bound of a view's [`upcast`](crate::View::upcast) and [`vectors`](crate::View::vectors): a
/// layout that can count in runs of `N`, which is at most 256.
///
/// A swizzled one can if its swizzle leaves the lowest `log2(N)` bits alone.
pub trait Vectorize<const N: usize>: TypedLayout {
    /// The layout of the runs.
    type Output: TypedLayout;

    /// No other crate can name the last argument, which seals the trait.
    #[doc(hidden)]
    fn in_runs(self, _: Internal) -> Result<Self::Output, Error>;
}

type InRuns<L, const N: usize> = NodeOf<Upcasted<L, NatOfArgument<N>>>;

/// [`Layout::upcast`] of a layout that is made of whole runs: one leaf of stride 1 holds them, and
/// each other steps from run to run. Its one loop unrolls, so a GPU kernel needs no local memory for it.
#[inline(always)]
fn whole_runs<Out: Node, const N: usize>(layout: impl IsLayout) -> Result<LayoutOf<Out>, Error> {
    let (leaves, mut slots) = (layout.node().leaves(), Out::blank().leaves());
    let (mut whole, mut holders) = (true, 0);
    for (leaf, slot) in leaves.slice().iter().zip(slots.slice_mut()) {
        let (extent, stride) = if leaf.extent <= 1 || leaf.step().is_multiple_of(N) {
            (leaf.extent, leaf.stride / N as isize)
        } else {
            holders += 1;
            whole &= leaf.stride == 1 && leaf.extent.is_multiple_of(N);
            (leaf.extent / N, 1)
        };
        whole &= flat::holds(*slot, extent, stride);
        (slot.extent, slot.stride) = (extent, stride);
    }
    require(whole && (holders == 1 || N == 1 || layout.size() == 0), Cause::PartialGroups.of(N, 0))
        .map_err(|fault| fault.during(Verb::Upcast))?;
    Ok(Layout::from_leaves(slots.slice()))
}

impl<S: Shape, D: Stride, const N: usize> Vectorize<N> for Layout<S, D>
where
    Argument<N>: Named,
    Self: Upcast<NatOfArgument<N>>,
{
    type Output = LayoutOf<InRuns<Self, N>>;

    #[inline(always)]
    fn in_runs(self, _: Internal) -> Result<<Self as Vectorize<N>>::Output, Error> {
        whole_runs::<InRuns<Self, N>, N>(self)
    }
}

impl<B: Nat, M, S: Int, L: IsLayout, Base: Extent, const N: usize> Vectorize<N> for Swizzled<Swizzle<B, M, S>, L, Base>
where
    Argument<N>: Named,
    NatOfArgument<N>: Logarithm2,
    M: Nat + Sub<Log2<NatOfArgument<N>>, Output: Nat>,
    L: Upcast<NatOfArgument<N>>,
{
    type Output = Swizzled<Swizzle<B, Diff<M, Log2<NatOfArgument<N>>>, S>, LayoutOf<InRuns<L, N>>, usize>;

    #[inline(always)]
    fn in_runs(self, _: Internal) -> Result<Self::Output, Error> {
        let base = self.base().get();
        require(base.is_multiple_of(N), Cause::PartialGroups.of(N, 0)).map_err(|fault| fault.during(Verb::Upcast))?;
        Ok(Swizzled::new(base / N, whole_runs::<InRuns<L, N>, N>(self.plain())?))
    }
}
