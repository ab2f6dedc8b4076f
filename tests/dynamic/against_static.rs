//! `DynLayout` spells its answers as the trait solver does.

use strida::prelude::*;

/// Applies a method to a static layout and to its heap twin. After `=>` come the twin's
/// arguments, where they differ.
macro_rules! same {
    ($a:expr, $($method:ident($($argument:expr)? $(=> $dynamic:expr)?)),+) => {$(
        assert_eq!(
            same!(@call DynLayout::from($a), $method, $($dynamic,)? $($argument,)?),
            DynLayout::from($a.$method($($argument)?)),
            "{} of {}", stringify!($method), $a,
        );
    )+};
    (@call $a:expr, $method:ident, $($first:expr, $($unused:expr,)?)?) => { $a.$method($($first)?) };
}

#[test]
fn operations_that_cannot_refuse() {
    macro_rules! on_each {
        ($($a:expr),+) => {$(
            same!($a, coalesce(), flatten(), filter(), filter_zeros(), nullspace(), compact_like(), right_inverse());
            same!($a, max_common_layout(layout!((2, 4):(1, 2))));
        )+};
    }
    on_each!(layout!(1:5), layout!((4):(1)), layout!((2, (1, 6)):(1, (6, 2))), layout!((4, 3, 2):(-1, 0, 4)));
    on_each!(layout!((0, 8):(1, 0)), layout!((8, 4):(4, 1)));
}

#[test]
fn compositions() {
    let a = layout!((10, 2):(16, 4));
    same!(a, compose(layout!((3, 4):(1, 5))), compose(layout!((1, 2):(7, 0))), compose(shape!(5,)), compose(shape!(0)));
    same!(layout!((2, 3, 1):(3, 1, 9)), compose(overhang(shape!(12)) => DynTiler::overhang(12)));
}

#[test]
fn divides() {
    let (a, tiler) = (layout!((9, (4, 8), 2):(59, (13, 1), 1000)), (layout!(3:3), layout!((2, 4):(1, 8))));
    same!(a, logical_divide(tiler), zipped_divide(tiler), tiled_divide(tiler), flat_divide(tiler));
    same!(a, zipped_divide((.., ..)), flat_divide(shape!(3,)), tiled_divide(shape!(1)));
    same!(layout!((4, 0):(1, 9)), logical_divide(shape!(2)), zipped_divide(shape!(2, 2)));
    same!(layout!(10:3), logical_divide(overhang(shape!(4)) => DynTiler::overhang(4)));
}

#[test]
fn complements_and_products() {
    let (a, b) = (layout!((2, 2):(6, 1)), layout!((3, 2, 2):(1, 3, 6)));
    same!(a, complement(), complement_in(shape!(24)), complement_in(shape!(5, 5)), left_inverse());
    same!(a, logical_product(b), zipped_product(shape!(6, 3)), tiled_product(b), flat_product(b));
    same!(a, blocked_product(b), raked_product(b), tile_to_shape(shape!(6, 4, 2)));
}

#[test]
fn modes() {
    let a = layout!((2, (3, 4), 8):(96, (32, 8), 1));
    same!(a, select(shape!(2, 0, 2) => &[2, 0, 2]), take(shape!(1, 3) => 1..3), take(shape!(1, 1) => 1..1));
    same!(a, group(shape!(0, 2) => 0..2), group(shape!(1, 1) => 1..1), coalesce_by(shape!(1, 1)));
    same!(a, append(a), prepend(a), concat(a), upcast(shape!(4) => 4), downcast(shape!(2) => 2));
    assert_eq!(DynLayout::from(a).mode(1), a.mode::<1>().into());
    assert_eq!(DynLayout::join([a, a]), join((a, a)).into());
    let (kept, offset) = a.slice((1, (.., 2), ..));
    assert_eq!(DynLayout::from(a).slice((1, (.., 2), ..)), (kept.into(), offset));
}

#[test]
fn shapes() {
    let shape = shape!(2, (1, 3), 4);
    assert_eq!(DynLayout::col_major(shape), col_major(shape).into());
    assert_eq!(DynLayout::row_major(shape), row_major(shape).into());
    assert_eq!(DynLayout::ordered(shape, (2, 0, 0)), ordered(shape, shape!(2, 0, 0)).into());
    let dynamic = DynTuple::from(shape);
    assert_eq!(dynamic.coord_of(29), shape.coord_of(29).into());
    assert_eq!(dynamic.ceil_div(4), ceil_div(shape, shape!(4)).into());
    assert_eq!(dynamic.shape_div((2, 3)), shape_div(shape, shape!(2, 3)).into());
}
