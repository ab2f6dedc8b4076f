//! The identity tensor, and predicated copies.

use crate::support::*;
use strida::prelude::*;

/// Checks the 4 by 2 tiles of the identity of a `$shape` whose modes have these sizes.
macro_rules! assert_overhanging_tiles {
    ($shape:expr, $rows:expr, $columns:expr) => {{
        let tiles = identity($shape).derive(|layout| layout.zipped_divide(overhang(shape!(4, 2))));
        let down = usize::div_ceil($rows, 4);
        assert_eq!(tiles.size(), 8 * down * usize::div_ceil($columns, 2));
        for (tile, k) in (0..tiles.size()).map(|index| (index / 8, index % 8)) {
            let (i, j) = (tile % down * 4 + k % 4, tile / down * 2 + k / 4);
            let part = tiles.slice((.., tile));
            assert_eq!((part.get(k), part.contains(k)), ((i, j), i < $rows && j < $columns), "{:?}", $shape);
        }
    }};
}

#[test]
fn each_element_is_its_coordinate() {
    assert_eq!(identity(shape!(2, 2)).iter().collect::<Vec<_>>(), [(0, 0), (1, 0), (0, 1), (1, 1)]);
    assert_eq!(identity(((2, 3), 4)).get(((1, 2), 3)), (5, 3));
    assert_eq!(identity(3).iter().collect::<Vec<_>>(), [0, 1, 2]);
    assert_eq!(identity((0, 3)).iter().len(), 0);
    assert_eq!(panic_of(|| identity((2, 3)).get((2, 0))), "cannot index: coordinate 2 is out of range for extent 2");
}

#[test]
fn tiles_know_what_hangs_over() {
    for (rows, columns) in (1..10).flat_map(|rows| (1..5).map(move |columns| (rows, columns))) {
        assert_overhanging_tiles!((rows, columns), rows, columns);
    }
}

#[test]
fn a_static_extent_of_1_hangs_over_too() {
    assert_overhanging_tiles!(shape!(1, 3), 1, 3);
}

#[test]
fn nested_modes_hang_over_too() {
    for (inner, outer) in [(2, 3), (2, 1), (1, 3), (1, 1)] {
        assert_overhanging_tiles!(((inner, outer), 3), inner * outer, 3);
    }
}

#[test]
fn a_partition_names_the_elements_of_the_view() {
    let (data, threads) = (numbers(24), row_major(shape!(2, 3)));
    let view = View::new(&data, row_major((4, 6))).unwrap();
    for id in 0..6 {
        let named: Vec<_> = identity((4, 6)).partition(threads, id).iter().map(|coord| view[coord]).collect();
        assert_eq!(named, view.partition(threads, id).to_vec());
    }
}

#[test]
fn copy_if_leaves_the_overhang_alone() {
    let corner = identity((5, 3)).derive(|layout| layout.zipped_divide(overhang(shape!(4, 2)))).slice((.., (0, 1)));
    let mut out = [[0; 2]; 4];
    matrix_mut(&mut out).copy_if(matrix(&[[1, 2], [3, 4], [5, 6], [7, 8]]), |k| corner.contains(k));
    assert_eq!(out, [[1, 0], [3, 0], [5, 0], [7, 0]]);
}
