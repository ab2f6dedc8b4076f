//! Layouts, views and tensors in a `const` or a `static`.

use crate::support::*;
use std::array::from_fn;
use strida::prelude::*;
use strida::typenum::{U0, U1, U3};

type Columns = Layout![(2, 3):(1, 2)];
type Mirrored = Layout![(2, 3):(3, -1)];
type Banked<L> = Swizzled<Swizzle<U1, U0, U3>, L>;

static FONT: [u8; 6] = [1, 2, 3, 4, 5, 6];
static GLYPH: View<u8, Columns> = View::from_array(&FONT, Layout::const_col_major(shape!(2, 3)));
static MIRRORED: View<u8, Mirrored> = View::from_array(&FONT, layout!((2, 3):(3, -1)));

#[test]
fn a_view_can_be_static() {
    assert_eq!(GLYPH.to_vec(), FONT);
    assert_eq!(MIRRORED.to_vec(), [3, 6, 2, 5, 1, 4]);
}

#[test]
fn an_array_is_viewed_as_a_slice_is() {
    macro_rules! agree {
        ($($layout:expr => $len:literal,)*) => {$(
            let mut array: [usize; $len] = from_fn(|k| k);
            let expected = View::new(&numbers($len), $layout).unwrap().to_vec();
            assert_eq!(View::from_array(&array, $layout).to_vec(), expected);
            assert_eq!(ViewMut::from_array(&mut array, $layout).to_vec(), expected);
        )*};
    }
    agree! {
        layout!((3, 2):(-2, 3)) => 8,
        layout!((0, 2):(1, -3)) => 0,
        layout!((4, 4):(4, 1)).swizzled(swizzle!(2, 0, 2)) => 16,
        layout!(3:1).swizzled(swizzle!(1, 0, 1)) => 4,
        layout!(3:1).swizzled(swizzle!(1, 0, -2)) => 6,
    }
}

#[test]
fn a_swizzled_layout_has_the_constants() {
    fn check<L: StaticLayout>(plain: L) {
        let layout = Banked::<L>::CONSTANT;
        assert_eq!((layout.plain(), L::CONSTANT), (plain, plain));
        assert_eq!((Banked::<L>::SIZE, Banked::<L>::COSIZE), (layout.size(), layout.cosize()));
        assert_eq!((Banked::<L>::RANK, Banked::<L>::LEAVES), (plain.rank(), L::LEAVES));
    }
    check(layout!((4, 4):(4, 1)));
    check(layout!(9:1));
    check(layout!(7:1));
    check(layout!((2, 2):(9, 1)));
    check(layout!(0:1));
}

#[test]
fn a_coordinate_has_its_offset_in_a_const() {
    let layout = layout!(((2, 2), 3):((1, 14), 4));
    let swizzled = layout.swizzled(swizzle!(1, 0, 3));
    for (i, j) in identity((4, 3)).iter() {
        assert_eq!(layout.const_offset_at([i, j]), layout.offset((i, j)));
        assert_eq!(swizzled.const_offset_at([i, j]), swizzled.offset((i, j)));
    }
    assert_eq!(const { layout!(5:-2).const_offset_at([3]) }, -6);
    assert_eq!(const { Layout::const_row_major(shape!(2, (3, 4))) }, row_major(shape!(2, (3, 4))));
}
