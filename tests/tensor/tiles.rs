//! Tiles, against brute force.

use crate::support::*;
use strida::prelude::*;

/// The tiles of a matrix whose elements are `all`, in index order.
pub fn brute_tiles(all: &[usize], [rows, columns]: [usize; 2], [height, width]: [usize; 2]) -> Vec<Vec<usize>> {
    let tile = |top: usize, left: usize| {
        let column = |j| (top..rows.min(top + height)).map(move |i| all[i + j * rows]);
        (left..columns.min(left + width)).flat_map(column).collect()
    };
    (0..columns).step_by(width).flat_map(|left| (0..rows).step_by(height).map(move |top| tile(top, left))).collect()
}

/// Checks `tiles`, `full` and `try_tile` against `expected`, where a full tile has `size` elements.
macro_rules! assert_tiles {
    ($view:expr, $tiler:expr, $size:expr, $expected:expr) => {{
        let (view, tiler, expected) = (&$view, $tiler, $expected);
        let context = format!("{} by {tiler:?}", view.layout());
        assert_eq!(view.tiles(tiler).len(), expected.len(), "{context}");
        assert_eq!(view.tiles(tiler).map(|tile| tile.to_vec()).collect::<Vec<_>>(), expected, "{context}");
        for (k, (tile, expected)) in view.tiles(tiler).zip(&expected).enumerate() {
            let full = (expected.len() == $size).then(|| expected.to_vec());
            assert_eq!(tile.full().map(|tile| tile.to_vec()), full, "{context}");
            assert_eq!(expected.first(), view.get(tile.start()), "{context}");
            assert_eq!(view.try_tile(tiler, k).ok().map(|tile| tile.to_vec()), full, "{context}");
        }
        assert!(view.try_tile(tiler, expected.len()).is_err(), "{context}");
    }};
}
pub(crate) use assert_tiles;

#[test]
fn ragged_matrices() {
    let (mut random, data) = (Random(5), numbers(256));
    for _ in 0..150 {
        let (extents, tile @ [height, width]) = ([random.below(9), random.below(9)], random.extents(5));
        let strides = random.strides(extents);
        let (view, all) = (View::new(&data, matrix_of(extents, strides)).unwrap(), positions(&extents, &strides));
        assert_tiles!(view, (height, width), height * width, brute_tiles(&all, extents, tile));
        assert_tiles!(view, shape!(2, 3), 6, brute_tiles(&all, extents, [2, 3]));
    }
}

#[test]
fn nested_modes_are_tiled_rightly_or_refused() {
    let (mut random, data, mut accepted) = (Random(6), numbers(512), 0);
    for _ in 0..500 {
        let (extents @ [a, b, c], tile @ [height, width]) = (random.extents(4), [1 + random.below(9), 2]);
        let strides = random.strides(extents);
        let view = View::new(&data, cube_of(extents, strides)).unwrap().group(shape!(0, 2));
        if view.try_tiles((height, width)).is_ok() {
            let expected = brute_tiles(&positions(&extents, &strides), [a * b, c], tile);
            assert_tiles!(view, (height, width), height * width, expected);
            accepted += 1;
        } else {
            assert!(!a.is_multiple_of(height) && !height.is_multiple_of(a), "{} by {height}", view.layout());
        }
    }
    assert!(accepted > 250);
}

#[test]
fn a_static_nested_mode_is_clipped() {
    let data = numbers(64);
    let view = View::new(&data, layout!(((4, 3), 2):((1, 10), 32))).unwrap();
    assert_tiles!(view, shape!(8, 2), 16, brute_tiles(&view.to_vec(), [12, 2], [8, 2]));
}

#[test]
fn wildcards_and_modes_past_the_tiler() {
    let data = numbers(15);
    let view = View::new(&data, row_major((5, 3))).unwrap();
    assert_tiles!(view, (shape!(2), ..), 6, brute_tiles(&view.to_vec(), [5, 3], [2, 3]));
    assert_tiles!(view, shape!(2,), 2, brute_tiles(&view.to_vec(), [5, 3], [2, 1]));
    assert_eq!(view.tiles(shape!(2,)).grid(), (3, 3));
}

#[test]
fn layouts_as_tilers() {
    let data = numbers(12);
    let view = View::new(&data, col_major((4, 3))).unwrap();
    assert_tiles!(view, (layout!(2:2), 2), 4, [vec![0, 2, 4, 6], vec![1, 3, 5, 7], vec![8, 10], vec![9, 11]]);
    assert_eq!(error_of(view.try_tiles((layout!(3:1), 2))), "cannot tile: 4 is not a multiple of 3");
}

#[test]
fn a_tile_larger_than_any_view() {
    let data = numbers(12);
    let view = View::new(&data, row_major((4, 3))).unwrap();
    let huge = (usize::MAX, usize::MAX / 2);
    assert_eq!(view.tiles(huge).map(|tile| tile.to_vec()).collect::<Vec<_>>(), [view.to_vec()]);
    assert!(view.try_tile(huge, 0).is_err());
}

#[test]
fn a_full_tile_of_a_run_time_matrix_is_static() {
    type Tile = Layout![(2, 4):(usize, 1)];

    let data = numbers(35);
    let view = View::new(&data, row_major((5, 7))).unwrap();
    let tile: View<'_, _, Tile> = view.tiles(shape!(2, 4)).nth(1).unwrap().full().unwrap();
    assert_eq!(tile, view.tile(shape!(2, 4), (1, 0)));
    assert_eq!(view.slice((2, ..)).tile(shape!(4,), 0).as_array(), &[14, 15, 16, 17]);
    assert_eq!(
        error_of(view.try_tile(shape!(2, 4), (0, 1))),
        "cannot tile: this tile is clipped to an extent of 3, not 4"
    );
}

#[test]
fn mutable_tiles_are_held_at_once_and_sent_to_threads() {
    let mut owner = HeapTensor::<usize, _>::new(matrix_of([5, 7], [-9, 1]));
    std::thread::scope(|scope| {
        for (k, mut tile) in owner.tiles_mut(shape!(4, 4)).enumerate() {
            scope.spawn(move || match tile.full() {
                Some(mut full) => full.fill(100),
                None => tile.map_in_place(|x| *x += k),
            });
        }
    });
    owner.tile_mut(shape!(1, 1), (0, 0)).fill(7);
    let expected = |k: usize| [[if k == 0 { 7 } else { 100 }, 2], [1, 3]][k % 5 / 4][k / 5 / 4];
    assert_eq!(owner.to_vec(), (0..35).map(expected).collect::<Vec<_>>());
    assert_eq!(owner.into_vec()[7..9], [0, 0]);
}

#[test]
fn skipping_tiles_hands_out_none_twice() {
    let mut data = numbers(10);
    let mut view = ViewMut::new(&mut data, layout!(10:1)).unwrap();
    let mut tiles = view.tiles_mut(2);
    assert_eq!([tiles.nth(1).unwrap()[0], tiles.next().unwrap()[0], tiles.len()], [2, 4, 2]);
    assert!(tiles.nth(usize::MAX).is_none() && tiles.next().is_none() && tiles.nth(1).is_none());
}

#[test]
fn a_wildcard_keeps_a_mode_of_the_grid() {
    let mut data = numbers(96);
    let row = View::new(&data, layout!((8, 6):(1, 8))).unwrap().tile(shape!(4, 2), (1, ..));
    assert_eq!((row.layout(), row[0]), (layout!((4, 2, 3):(1, 8, 16)), 4));

    let cube = View::new(&data, row_major((6, 8, 2))).unwrap();
    let tiles = cube.tile(shape!(3, 2), (.., 2, ..));
    for (i, k) in identity((2, 2)).iter() {
        assert_eq!(tiles.slice((.., .., i, k)).to_vec(), cube.tile(shape!(3, 2), (i, 2, k)).to_vec());
    }
    // A ragged edge is refused where the tiles reach it.
    assert_eq!(cube.tile(shape!(4, 2), (0, .., 1)).size(), 32);
    assert_eq!(
        error_of(cube.try_tile(shape!(4, 2), (.., 0, 1))),
        "cannot tile: this tile is clipped to an extent of 2, not 4"
    );
    assert!(cube.try_tile(shape!(3, 2), (2, .., 0)).is_err());
    assert_eq!(View::new(&data, row_major((4, 0))).unwrap().tile(shape!(2, 2), (1, ..)).size(), 0);

    ViewMut::new(&mut data, row_major((4, 4))).unwrap().tile_mut(shape!(2, 2), (.., 1)).fill(0);
    assert_eq!(data[..17], [0, 1, 0, 0, 4, 5, 0, 0, 8, 9, 0, 0, 12, 13, 0, 0, 16]);
}
