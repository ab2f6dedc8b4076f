//! Generic code, and large layouts under the default recursion limit.

use static_assertions::{assert_impl_all, assert_not_impl_any};
use strida::prelude::*;
use strida::typenum::{Const, ToUInt, U};

#[test]
fn generic_code_needs_one_bound_an_operation() {
    fn tiled<L: ZippedDivide<T>, T>(layout: L, tiler: T) -> usize {
        layout.zipped_divide(tiler).coalesce().size()
    }
    fn square<const N: usize>() -> usize
    where
        Const<N>: ToUInt<Output: StaticExtent>,
    {
        col_major((U::<N>::default(), U::<N>::default())).cosize()
    }
    assert_eq!((tiled(layout!((4, 6):(6, 1)), shape!(2, 3)), square::<7>()), (24, 49));
}

#[test]
fn rank_twelve_and_thirteen_leaves() {
    let a = row_major(shape!(2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2));
    assert!(a.logical_divide(shape!(8)).offsets().eq(a.offsets()));
    let b = row_major(shape!((2, 2), 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2));
    assert_eq!(b.flatten().shape(), shape!(2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, (2, 2)));
    assert!(b.flatten().offsets().eq(b.offsets()) && b.coalesce().offsets().eq(b.offsets()));
}

#[test]
#[cfg(target_pointer_width = "64")]
fn extents_of_two_to_the_forty() {
    let tiles = layout!({1 << 40}:1).logical_divide(shape!(1024));
    assert_eq!(tiles, layout!((1024, {1 << 30}):(1, 1024)));
}

#[test]
fn five_operations_in_a_chain_at_depth_four() {
    let a = col_major(shape!(2, (2, (2, (2, 4)))));
    let r = a.logical_divide(shape!(4)).logical_product(layout!(2:1)).compose(shape!(32)).right_inverse().coalesce();
    assert_eq!((a.depth(), r), (4, layout!(32:1)));
}

#[test]
#[cfg(target_pointer_width = "64")]
fn static_results_must_fit_isize() {
    assert_impl_all!(Layout![{1 << 31}:1]: LogicalProduct<Shape![{ 1 << 31 }]>);
    assert_not_impl_any!(Layout![{1 << 32}:1]: LogicalProduct<Shape![{ 1 << 31 }]>);
    assert_not_impl_any!(Layout![2:{1 << 62}]: Append<Layout![2:{1 << 62}]>);
}
