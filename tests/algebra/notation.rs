//! The macros, printing, and shape arithmetic.

use strida::prelude::*;

#[test]
fn constants_of_any_size_are_static_and_free() {
    const WIDTH: usize = 1920;
    const FRAME: Layout![(1080, 1920):(1920, 1)] = layout!((1080, {WIDTH}):({WIDTH}, 1));
    assert_eq!((FRAME.size(), size_of_val(&FRAME)), (2_073_600, 0));
    assert_eq!(layout!((50257, 2):(-3, -{WIDTH * 2})).to_string(), "(_50257,_2):(_-3,_-3840)");
}

#[test]
fn a_printed_layout_can_be_pasted() {
    const PASTED: Layout![(_4, (_1024, _4096)):(_-1, (_0, _10000))] = layout!((_4, (_1024, _4096)):(_-1, (_0, _10000)));
    assert_eq!(PASTED, layout!((4, (1024, 4096)):(-1, (0, 10000))));
    assert_eq!(PASTED.to_string(), "(_4,(_1024,_4096)):(_-1,(_0,_10000))");
    let _n = 3;
    assert_eq!(layout!((_2, _n):(_3, _-1)).to_string(), "(_2,3):(_3,_-1)");
    assert_eq!((layout!(_8:_-2), shape!(_8)), (layout!(8:-2), shape!(8)));
}

#[test]
fn expressions_keep_their_types() {
    const N: usize = 3;
    let w = 4_usize;
    assert_eq!(layout!((N, w + 1, 2):(-w, -w * 3, -(w + 1))).to_string(), "(3,5,_2):(-4,-12,-5)");
    let single: Layout![(usize):(2)] = layout!((w,):(2));
    assert_eq!(single.to_string(), "(4):(_2)");
    let (bare, one): (Shape![4], Shape![4,]) = (shape!(4), shape!(4,));
    assert_eq!(format!("{} {}", bare.display(), one.display()), "_4 (_4)");
}

#[test]
fn shape_arithmetic() {
    let shape = (3, (shape!(2), 4));
    assert_eq!(shape.product_each(), (3, 8));
    assert!((0..24).all(|i| shape.index_of(shape.coord_of(i)) == i));
    assert!(shape.congruent((1, (1, 1))) && (3, 8).compatible(shape) && !(4, 6).compatible(shape));
    assert_eq!(shape.inner_product((1, (-10, 100))), 383);
    assert_eq!(ceil_div((10, 7), shape!(4, 7)), (3, 1));
    assert_eq!(shape_div(shape!(4, 6), shape!(8)), shape!(1, 3));
    assert_eq!(try_shape_div(6, 4).unwrap_err().to_string(), "cannot divide: 6 is not a multiple of 4");
    assert!(try_ceil_div(6, 0).is_err());
}
