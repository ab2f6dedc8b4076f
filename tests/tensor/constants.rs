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

#[test]
fn a_tensor_can_be_static_even_at_1080p() {
    type Frame = Layout![(1080, 1920, 3):(5760, 3, 1)];
    static GREY: Tensor<u8, Frame> = Tensor::filled(Frame::CONSTANT, 0x80);
    assert_eq!(GREY.as_slice(), Some(&vec![0x80; 1080 * 1920 * 3][..]));
    assert_eq!(const { Tensor::filled(layout!((3, 683):(-1, 3)), 7_u64) }.to_vec(), [7; 2049]);
    assert_eq!(const { Tensor::filled(layout!(0:1), 7) }.size(), 0);
}

#[test]
fn a_tensor_holds_a_swizzled_layout() {
    macro_rules! holds {
        ($($layout:expr => $room:literal,)*) => {$(
            let mut tensor = Tensor::<usize, _>::new($layout);
            tensor.iter_mut().zip(0..).for_each(|(x, k)| *x = k);
            assert_eq!((tensor.to_vec(), size_of_val(&tensor)), (numbers($layout.size()), $room * size_of::<usize>()));
            assert_eq!(Tensor::filled($layout, 1).sum(), $layout.size());
        )*};
    }
    holds! {
        layout!((8, 8):(8, 1)).swizzled(swizzle!(3, 0, 3)) => 64,
        layout!(3:1).swizzled(swizzle!(1, 0, 1)) => 4,
        layout!(3:1).swizzled(swizzle!(1, 0, -2)) => 8,
    }
}

#[test]
fn a_bound_implies_what_its_name_says() {
    fn contiguous<L: Contiguous>(data: &mut [u8], layout: L) -> usize {
        ViewMut::new(data, layout).unwrap().layout().size() + L::SIZE
    }
    fn inline<L: InlineLayout>(data: &mut [u8]) -> usize {
        ViewMut::new(data, L::CONSTANT).unwrap().layout().size() + Tensor::<u8, L>::new(L::CONSTANT).size()
    }
    assert_eq!((contiguous(&mut [0; 6], Columns::CONSTANT), inline::<Mirrored>(&mut [0; 6])), (12, 12));
}

#[test]
fn a_stride_of_const_generics_is_a_bound_that_holds() {
    use strida::typenum::{Const, U};
    fn square<const N: usize>() -> Layout<(U<N>, U<N>), (U<N>, U1)>
    where
        Const<N>: ConstExtent,
        (U<N>, U1): StrideFor<(U<N>, U<N>), Output = (U<N>, U1)>,
    {
        Layout::new(Default::default(), <(U<N>, U1)>::default())
    }
    fn size<const N: usize>() -> usize
    where
        Const<N>: ConstExtent,
        (U<N>, U<1>): StrideFor<(U<N>, U<N>)>,
    {
        Layout::new(<(U<N>, U<N>)>::default(), <(U<N>, U<1>)>::default()).size()
    }
    assert_eq!((square::<3>(), size::<4>()), (layout!((3, 3):(3, 1)), 16));
}

#[test]
fn a_macro_of_the_users_keeps_leaves_static() {
    const W: usize = 1920;
    macro_rules! forms {
        (tt $shape:tt $w:tt) => { layout!($shape:($w, 1)) };
        (braced $h:expr, $w:expr) => { layout!(({$h}, {$w}):({$w}, 1)) };
        (expr $h:expr, $w:expr) => { layout!(($h, $w):($w, 1)) };
    }
    let expected = layout!((2, 1920):(1920, 1));
    assert_eq!(
        [forms!(tt (2, {W}) {W}), forms!(braced 1 + 1, W), forms!(braced 2, {W}), forms!(expr 2, 1920)],
        [expected; 4]
    );
    assert_eq!(forms!(expr 2, { W }).to_string(), "(_2,1920):(1920,_1)");
}
