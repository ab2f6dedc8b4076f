use strida::prelude::*;

fn halves<L: LogicalDivide<Shape![2]>>(layout: L) -> usize {
    layout.logical_divide(shape!(2)).rank()
}

fn corner<L: IsLayout>(layout: L) -> isize
where
    (usize, usize): CoordOf<L::Shape>,
{
    layout.offset((1, 1))
}

fn copy<A: IsLayout + CopyFrom<B>, B: IsLayout>(mut to: ViewMut<f32, A>, from: View<f32, B>) {
    to.copy_from(from);
}

fn build<S: Shape, D: StrideFor<S>>(shape: S, stride: D) -> usize {
    Layout::new(shape, stride).size()
}

fn flat_rank<L: IsLayout>(layout: L) -> usize {
    flatten(&layout).rank()
}

fn compact<S: Shape>(shape: S) -> (RowMajorOf<S>, ColMajorOf<S>) {
    (row_major(shape), col_major(shape))
}

fn last_tile<L: TileBy<Shape![2, 2]>>(view: View<i32, L>) -> Vec<i32> {
    view.tile(shape!(2, 2), (1, 0)).to_vec()
}

fn block(_: impl StaticLayout + Contiguous + HasShape<Shape![64, 48]>) {}

fn main() {
    assert_eq!(halves(layout!(8:1)), 2);
    assert_eq!(corner(layout!((4, 8):(1, 4))), 5);
    assert_eq!(build((4, 8), (1, 4)), 32);
    assert_eq!(flat_rank(layout!((2, (2, 2)):(1, (2, 4)))), 3);
    assert_eq!(compact(shape!(4, 8)), (layout!((4, 8):(8, 1)), layout!((4, 8):(1, 4))));
    assert_eq!(last_tile(View::from_array(&[0, 1, 2, 3, 4, 5, 6, 7], layout!((4, 2):(2, 1)))), [4, 6, 5, 7]);
    block(row_major(shape!(64, (6, 8))));

    let mut data = [0.0; 4];
    copy(ViewMut::new(&mut data, layout!(4:1)).unwrap(), View::from_array(&[1.0; 4], layout!(4:1)));
    assert_eq!(data, [1.0; 4]);

    let rounded_up = layout!(50257:1).logical_divide(overhang(shape!(64)));
    assert_eq!(rounded_up.size(), 50304);
    assert_eq!(coalesce(&(shape!(4), (2_usize, shape!(3)))), 24);
}
