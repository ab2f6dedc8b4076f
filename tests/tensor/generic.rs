//! Functions that know little about their views.

use strida::layouts::{ClippedOf, Columns, Forward, General, HasRank, Rows, Tileable};
use strida::prelude::*;

fn numbers(count: i32) -> Vec<i32> {
    (0..count).collect()
}

/// Every operation along a mode, on a view whose mode 0 has at least 2 coordinates and mode 1 at least 3.
macro_rules! chain {
    ($view:expr) => {{
        let turned = $view.flip::<0>().select(shape!(2, 0, 1)).narrow::<2>(1..).step_by::<0>(2).flip::<0>();
        let (before, after) = turned.split_at::<1>(1);
        (before.slice((.., 0, ..)), after.slice((0, .., 1..)).flip::<1>())
    }};
}

fn chained<L: HasRank<3>>(view: View<i32, L>) -> [Vec<i32>; 2] {
    let (before, after) = chain!(view);
    [by_rows(before), by_rows(after)]
}

fn by_rows<L: HasRank<2>>(view: View<i32, L>) -> Vec<i32> {
    view.select(shape!(1, 0)).to_vec()
}

#[test]
fn a_chain_needs_only_the_rank() {
    let data = numbers(64);
    let view = View::new(&data, row_major((2, 3, 4))).unwrap();
    assert_eq!(chained(view), [vec![18, 22, 16, 20], vec![10]]);

    macro_rules! agrees {
        ($($view:expr),*) => {$(
            let (before, after) = chain!($view);
            assert_eq!(chained($view), [before.to_vec_in(RowMajor), after.to_vec_in(RowMajor)]);
        )*};
    }
    let fixed = View::new(&data, col_major(shape!(4, 4, 4))).unwrap();
    let backwards = View::new(&data, layout!((2, 3, 4):(-1, 0, -2_isize * 3))).unwrap();
    agrees!(fixed, backwards, fixed.swizzled(swizzle!(2, 0, 2)).unwrap(), view.tiles(shape!(2, 4, 3)).next().unwrap());
}

#[test]
fn a_long_chain_compiles() {
    fn turn<L: HasRank<1>>(view: View<i32, L>) -> Vec<i32> {
        macro_rules! turns {
            ($($step:literal)*) => { view$(.flip::<0>().step_by::<0>($step))* };
        }
        turns!(1 1 1 1 1 1 1 1 1 1 1 1 1 1 2).to_vec()
    }
    assert_eq!(turn(View::new(&[1, 2, 3], row_major((3,))).unwrap()), [3, 1]);
}

#[test]
fn the_rank_keeps_static_leaves_and_lends_mutably() {
    fn mirror<L: HasRank<2>>(view: ViewMut<i32, L>) -> String {
        let (left, right) = view.split_at::<1>(1);
        let (mut left, right) = (left.flip::<0>(), right.select(shape!(1, 0)));
        left[(0, 0)] = right[(0, 0)];
        left.layout().to_string()
    }
    let mut rows = [[1, 2], [3, 4]];
    assert_eq!(mirror(matrix_mut(&mut rows)), "(_2,1):(_-2,_1)");
    assert_eq!(rows, [[1, 2], [2, 4]]);
}

#[test]
fn known_tiles_need_only_the_rank() {
    fn kernel<A: HasRank<2>, B: HasRank<2>>(mut to: ViewMut<i32, A>, from: View<i32, B>) {
        for (mut to, from) in to.tiles_mut(shape!(2, 2)).zip(from.tiles(shape!(2, 2))) {
            to.copy_from(from);
        }
        let corner = from.tile(shape!(2, 2), (0, 0));
        to.tile_mut(shape!(2, 2), (0, 0)).gemm(corner, corner);
    }
    let mut rows = [[0; 3]; 2];
    kernel(matrix_mut(&mut rows), View::new(&numbers(6), col_major((2, 3))).unwrap());
    assert_eq!(rows, [[4, 8, 4], [7, 13, 5]]);
}

#[test]
fn any_tiler_needs_one_bound_for_each_operation() {
    fn kernel<A: Tileable<X>, B: Tileable<X>, X>(mut to: ViewMut<i32, A>, from: View<i32, B>, tiler: X)
    where
        ClippedOf<A, X>: CopyFrom<ClippedOf<B, X>>,
    {
        for (mut to, from) in to.tiles_mut(tiler).zip(from.tiles(tiler)).step_by(2) {
            to.copy_from(from);
        }
    }
    let (data, mut rows) = (numbers(6), [[9; 3]; 2]);
    kernel(matrix_mut(&mut rows), View::new(&data, row_major((2, 3))).unwrap(), (1, shape!(2)));
    assert_eq!(rows, [[0, 1, 2], [9, 9, 9]]);
    kernel(matrix_mut(&mut rows), View::new(&data, col_major((2, 3))).unwrap(), (layout!(2:1), 1));
    assert_eq!(rows, [[0, 1, 4], [1, 9, 5]]);
}

#[test]
fn results_have_the_short_names_or_turn_into_them() {
    let data = numbers(6);
    let rows: View<_, Rows<2>> = View::new(&data, row_major((2, 3))).unwrap();
    let _: Layout![(usize, usize):(usize, 1)] = rows.layout();
    let _: Columns<3> = col_major((2, 3, 4));
    let reshaped: View<_, General<2>> = rows.reshape((3, 2), RowMajor);
    let mapped: HeapTensor<_, Forward<2>> = rows.map(|x| 2 * x);

    let corner = |view: View<i32, Rows<2>>| view[(1, 1)];
    assert_eq!(corner(reshaped.retype().unwrap()), 3);
    assert_eq!(corner(mapped.retype().unwrap()), 8);
    assert!(mapped.retype::<(usize, usize), Shape![1, usize]>().is_err());
    let owned: HeapTensor<_, Rows<2>> = mapped.into_retyped().unwrap();
    assert_eq!(corner(owned.view()), 8);
}

#[test]
fn an_owner_keeps_its_origin_under_another_type() {
    let backwards = HeapTensor::from_vec(numbers(6), layout!((2, 3):(-3, 1))).unwrap();
    let refused: Result<HeapTensor<_, Rows<2>>, _> = backwards.clone().into_retyped();
    assert!(refused.is_err());
    let general: HeapTensor<_, General<2>> = backwards.into_retyped().unwrap();
    assert_eq!(general.to_vec_in(RowMajor), [3, 4, 5, 0, 1, 2]);
}
