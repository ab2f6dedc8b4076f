//! The worked examples of CuTe's two layout tutorials, `01_layout.md` and `02_layout_algebra.md` in NVIDIA/cutlass,
//! give the answers that are printed there. In `layout!` a literal is static, so run-time leaves are variables here.

use strida::prelude::*;

/// Asserts how a layout prints, which shows its static leaves too.
#[track_caller]
fn prints(layout: impl IsLayout, text: &str) {
    assert_eq!(layout.to_string(), text);
}

fn offsets(layout: impl IsLayout) -> Vec<isize> {
    layout.offsets().collect()
}

/// The offsets of a layout of rank 2, row by row.
fn table<L: ModeAt<0> + ModeAt<1>>(layout: L) -> Vec<Vec<isize>>
where
    (usize, usize): CoordOf<L::Shape>,
{
    let (rows, columns) = (layout.mode::<0>().size(), layout.mode::<1>().size());
    (0..rows).map(|m| (0..columns).map(|n| layout.offset((m, n))).collect()).collect()
}

#[test]
fn construction_keeps_static_leaves_static() {
    let (two, four, eight) = (2, 4, 8);
    prints(col_major(shape!(8)), "_8:_1");
    prints(col_major(eight), "8:_1");
    prints(col_major(shape!(2, 4)), "(_2,_4):(_1,_2)");
    prints(col_major(shape!(2, four)), "(_2,4):(_1,_2)");
    prints(layout!((2, four):(12, 1)), "(_2,4):(_12,_1)");
    prints(row_major(shape!(2, four)), "(_2,4):(4,_1)");

    let nested = Layout::new((two, (two, two)), (4, (2, 1)));
    prints(nested, "(2,(2,2)):(4,(2,1))");
    prints(col_major(nested.shape()), "(2,(2,2)):(_1,(2,4))");
    assert!(row_major(nested.shape()).same_function(&nested));
    assert_eq!((nested.rank(), nested.depth(), nested.size(), nested.cosize()), (2, 2, 8, 8));
}

#[test]
fn a_matrix_takes_pairs_and_single_indices() {
    let (plain, padded) = (col_major(shape!(2, 4)), layout!((2, 4):(12, 1)));
    let nested = Layout::new((2, (2, 2)), (4, (2, 1)));
    let nested_columns = col_major(nested.shape());

    assert_eq!(table(plain), [[0, 2, 4, 6], [1, 3, 5, 7]]);
    assert_eq!(table(padded), [[0, 1, 2, 3], [12, 13, 14, 15]]);
    assert_eq!(table(nested_columns), [[0, 2, 4, 6], [1, 3, 5, 7]]);
    assert_eq!(table(nested), [[0, 2, 1, 3], [4, 6, 5, 7]]);
    assert_eq!(table(layout!((4, 2):(1, 4))), [[0, 4], [1, 5], [2, 6], [3, 7]]);
    assert_eq!(table(layout!((4, 2):(2, 1))), [[0, 1], [2, 3], [4, 5], [6, 7]]);
    assert_eq!(table(layout!(((2, 2), 2):((4, 1), 2))), [[0, 2], [4, 6], [1, 3], [5, 7]]);

    assert_eq!(offsets(plain), [0, 1, 2, 3, 4, 5, 6, 7]);
    assert_eq!(offsets(padded), [0, 12, 1, 13, 2, 14, 3, 15]);
    assert_eq!(offsets(nested_columns), [0, 1, 2, 3, 4, 5, 6, 7]);
    assert_eq!(offsets(nested), [0, 4, 2, 6, 1, 5, 3, 7]);
}

#[test]
fn a_vector_may_nest() {
    assert_eq!(offsets(layout!(8:1)), [0, 1, 2, 3, 4, 5, 6, 7]);
    assert_eq!(offsets(layout!(8:2)), [0, 2, 4, 6, 8, 10, 12, 14]);
    assert_eq!(layout!(((4, 2)):((2, 1))).rank(), 1);
    assert_eq!(offsets(layout!(((4, 2)):((2, 1)))), [0, 2, 4, 6, 1, 3, 5, 7]);
    assert!(layout!(((4, 2)):((1, 4))).same_function(&layout!(8:1)));
}

#[test]
fn compatibility_orders_shapes() {
    assert!(!shape!(24).compatible(shape!(32)));
    assert!(shape!(24).compatible(shape!(4, 6)));
    assert!(shape!(4, 6).compatible(shape!((2, 2), 6)));
    assert!(shape!((2, 2), 6).compatible(shape!((2, 2), (3, 2))));
    assert!(shape!(24).compatible(shape!((2, 2), (3, 2))));
    assert!(shape!(24).compatible(shape!((2, 3), 4)));
    assert!(!shape!((2, 3), 4).compatible(shape!((2, 2), (3, 2))));
    assert!(!shape!((2, 2), (3, 2)).compatible(shape!((2, 3), 4)));
    assert!(shape!(24).compatible(shape!(24,)));
    assert!(!shape!(24,).compatible(shape!(24)));
    assert!(!shape!(24,).compatible(shape!(4, 6)));
}

#[test]
fn coarse_coordinates_become_fine_ones() {
    let shape = shape!(3, (2, 3));
    let columns = [(0, 0), (1, 0), (0, 1), (1, 1), (0, 2), (1, 2)];
    for index in 0..18 {
        let (m, n) = (index % 3, index / 3);
        assert_eq!(shape.coord_of(index), (m, columns[n]));
        assert_eq!(shape.coord_of((m, n)), (m, columns[n]));
    }

    let (one, five) = (1, 5);
    assert_eq!(shape.coord_of(16).display().to_string(), "(1,(1,2))");
    assert_eq!(shape.coord_of(shape!(16)).display().to_string(), "(_1,(_1,_2))");
    assert_eq!(shape.coord_of((1, 5)).display().to_string(), "(1,(1,2))");
    assert_eq!(shape.coord_of(shape!(1, five)).display().to_string(), "(_1,(1,2))");
    assert_eq!(shape.coord_of((1, (1, 2))).display().to_string(), "(1,(1,2))");
    assert_eq!(shape.coord_of(shape!(1, (one, 2))).display().to_string(), "(_1,(1,_2))");
}

/// CuTe's offset of a static coordinate is static. Here it is an `isize`, and `const_offset` gives a constant.
#[test]
fn equivalent_coordinates_have_one_offset() {
    const A: Layout![(3, (2, 3)):(3, (12, 1))] = Layout::constant();
    assert_eq!(table(A), [[0, 12, 1, 13, 2, 14], [3, 15, 4, 16, 5, 17], [6, 18, 7, 19, 8, 20]]);
    assert_eq!([A.offset(16), A.offset(shape!(16)), const { A.const_offset(16) }], [17; 3]);
    assert_eq!([A.offset((1, 5)), A.offset((shape!(1), 5)), A.offset(shape!(1, 5))], [17; 3]);
    assert_eq!([A.offset((1, (1, 2))), A.offset(shape!(1, (1, 2)))], [17; 2]);
}

#[test]
fn modes_can_be_picked() {
    let a = col_major(shape!(4, (3, 6)));
    assert_eq!(a, layout!((4, (3, 6)):(1, (4, 12))));
    assert_eq!(a.mode::<0>(), layout!(4:1));
    assert_eq!(a.mode::<1>(), layout!((3, 6):(4, 12)));
    assert_eq!(a.mode::<1>().mode::<0>(), layout!(3:4));
    assert_eq!(a.mode::<1>().mode::<1>(), layout!(6:12));

    let a = col_major(shape!(2, 3, 5, 7));
    assert_eq!(a.select(shape!(1, 3)), layout!((3, 7):(2, 30)));
    assert_eq!(a.select(shape!(0, 1, 3)), layout!((2, 3, 7):(1, 2, 30)));
    assert_eq!(a.select(shape!(2,)), layout!((5):(6)));
    assert_eq!(a.take(shape!(1, 3)), layout!((3, 5):(2, 6)));
    assert_eq!(a.take(shape!(1, 4)), layout!((3, 5, 7):(2, 6, 30)));
}

#[test]
fn layouts_can_be_joined() {
    let (a, b) = (layout!(3:1), layout!(4:3));
    let (ab, ba) = (join((a, b)), join((b, a)));
    assert_eq!(ab, layout!((3, 4):(1, 3)));
    assert_eq!(ba, layout!((4, 3):(3, 1)));
    assert_eq!(join((ab, ba)), layout!(((3, 4), (4, 3)):((1, 3), (3, 1))));
    assert_eq!(join((a,)), layout!((3):(1)));
    assert_eq!(join((join((a,)),)), layout!(((3)):((1))));
    assert_eq!(join((a, join((a,)), a)), layout!((3, (3), 3):(1, (1), 1)));

    assert_eq!((a.append(b), a.prepend(b)), (ab, ba));
    let c = ab.append(ab);
    assert_eq!(c, layout!((3, 4, (3, 4)):(1, 3, (1, 3))));
    // CuTe replaces mode 2 here.
    assert_eq!(c.take(shape!(0, 2)).append(b), layout!((3, 4, 4):(1, 3, 3)));
}

#[test]
fn flatten_undoes_group() {
    let a = col_major(shape!(2, 3, 5, 7));
    let once = a.group(shape!(0, 2));
    let twice = once.group(shape!(1, 3));
    prints(a, "(_2,_3,_5,_7):(_1,_2,_6,_30)");
    prints(once, "((_2,_3),_5,_7):((_1,_2),_6,_30)");
    prints(twice, "((_2,_3),(_5,_7)):((_1,_2),(_6,_30))");
    assert_eq!((once.flatten(), twice.flatten()), (a, a));
}

#[test]
fn coalesce_works_whole_and_by_mode() {
    let a = layout!((2, (1, 6)):(1, (6, 2)));
    prints(a.coalesce(), "_12:_1");
    prints(a.coalesce_by(shape!(1, 1)), "(_2,_6):(_1,_2)");
    assert_eq!(a.coalesce_by(shape!(1, 1)), join((a.mode::<0>().coalesce(), a.mode::<1>().coalesce())));
}

#[test]
fn composition_looks_up_offsets() {
    let (a, b) = (layout!((6, 2):(8, 2)), layout!((4, 3):(3, 1)));
    assert_eq!(a.compose(b), layout!(((2, 2), 3):((24, 2), 8)));
    assert_eq!(offsets(a.compose(b)), [0, 24, 2, 26, 8, 32, 10, 34, 16, 40, 18, 42]);
    assert!(b.shape().compatible(a.compose(b).shape()));
    assert!((0..12).all(|i| a.compose(b).offset(i) == a.offset(b.index(i))));

    assert_eq!(layout!(20:2).compose(layout!((5, 4):(4, 1))), layout!((5, 4):(8, 2)));
    prints(layout!((10, 2):(16, 4)).compose(layout!((5, 4):(1, 5))), "(_5,(_2,_2)):(_16,(_80,_4))");
    prints(Layout::new((10, 2), (16, 4)).compose(Layout::new((5, 4), (1, 5))), "((5,1),(2,2)):((16,4),(80,4))");
}

#[test]
fn composition_divides_a_stride_out_of_the_shape() {
    assert_eq!(shape_div(shape!(6, 2), shape!(2)), shape!(3, 2));
    assert_eq!(shape_div(shape!(6, 2), shape!(3)), shape!(2, 2));
    assert_eq!(shape_div(shape!(6, 2), shape!(6)), shape!(1, 2));
    assert_eq!(shape_div(shape!(6, 2), shape!(12)), shape!(1, 1));
    assert_eq!(shape_div(shape!(3, 6, 2, 8), shape!(3)), shape!(1, 6, 2, 8));
    assert_eq!(shape_div(shape!(3, 6, 2, 8), shape!(6)), shape!(1, 3, 2, 8));
    assert_eq!(shape_div(shape!(3, 6, 2, 8), shape!(9)), shape!(1, 2, 2, 8));
    assert_eq!(shape_div(shape!(3, 6, 2, 8), shape!(72)), shape!(1, 1, 1, 4));

    let (w, x, y, z) = (1, 10, 100, 1000);
    let picked = layout!((3, 6, 2, 8):(w, x, y, z)).compose(layout!(16:9));
    assert!(picked.same_function(&layout!((1, 2, 2, 4):(9 * w, 3 * x, y, z))));
}

#[test]
fn a_tuple_composes_by_mode() {
    let a = Layout::new((12, (4, 8)), (59, (13, 1)));
    let tiler = (layout!(3:4), layout!(8:2));
    prints(a.compose(tiler), "(_3,(2,4)):(236,(26,1))");
    assert_eq!(a.compose(tiler), join((a.mode::<0>().compose(tiler.0), a.mode::<1>().compose(tiler.1))));
    prints(a.compose(shape!(3, 8)), "(_3,(4,2)):(59,(13,1))");
}

#[test]
fn a_complement_fills_the_rest() {
    let all = shape!(24);
    assert_eq!(layout!(4:1).complement_in(all), layout!(6:4));
    assert_eq!(layout!(6:4).complement_in(all), layout!(4:1));
    assert_eq!(layout!((4, 6):(1, 4)).complement_in(all), layout!(1:0));
    assert_eq!(layout!(4:2).complement_in(all), layout!((2, 3):(1, 8)));
    assert_eq!(layout!((2, 4):(1, 6)).complement_in(all), layout!(3:2));
    assert_eq!(layout!((2, 2):(1, 6)).complement_in(all), layout!((3, 2):(2, 12)));
}

#[test]
fn a_divide_composes_with_a_tile_and_its_complement() {
    let (a, b) = (layout!((4, 2, 3):(2, 1, 8)), layout!(4:2));
    let both = join((b, b.complement_in(a.size_leaf())));
    assert_eq!(both, layout!((4, (2, 3)):(2, (1, 8))));
    assert_eq!(a.compose(both), layout!(((2, 2), (2, 3)):((4, 1), (2, 8))));
    assert_eq!(a.logical_divide(b), a.compose(both));
}

#[test]
fn the_divides_differ_only_in_grouping() {
    let a = layout!((9, (4, 8)):(59, (13, 1)));
    let tiler = (layout!(3:3), layout!((2, 4):(1, 8)));
    let (logical, zipped) = (a.logical_divide(tiler), a.zipped_divide(tiler));
    assert!(shape!((3, 3), (8, 4)).compatible(logical.shape()));
    assert!(shape!((3, 8), (3, 4)).compatible(zipped.shape()));
    assert_eq!(zipped.mode::<0>(), layout!((3, (2, 4)):(177, (13, 2))));
    assert_eq!(zipped.mode::<0>(), a.compose(tiler));
    assert_eq!(zipped.offset((0, 7)), zipped.offset((0, (1, 2))));
    assert_eq!(a.tiled_divide(tiler).group(shape!(1, 3)), zipped);
    assert_eq!(a.flat_divide(tiler).group(shape!(0, 2)), a.tiled_divide(tiler));
}

#[test]
fn a_product_repeats_a_tile() {
    let a = layout!((2, 2):(4, 1));
    assert_eq!(a.complement_in(shape!(24)), layout!((2, 3):(2, 8)));
    assert_eq!(a.logical_product(layout!(6:1)), layout!(((2, 2), (2, 3)):((4, 1), (2, 8))));
    assert_eq!(a.logical_product(layout!((4, 2):(2, 1))).mode::<1>().size(), 8);
}

#[test]
fn blocked_and_raked_products_pair_up_modes() {
    let (block, grid) = (row_major(shape!(2, 5)), col_major(shape!(3, 4)));
    let (blocked, raked) = (block.blocked_product(grid), block.raked_product(grid));
    assert_eq!(table(blocked), table(block.logical_product((layout!(3:5), layout!(4:6)))));
    assert_eq!(blocked.mode::<0>().coalesce(), layout!(6:5));
    assert_eq!(raked.mode::<0>(), blocked.mode::<0>().select(shape!(1, 0)));
    assert_eq!(raked.mode::<1>(), blocked.mode::<1>().select(shape!(1, 0)));
}
