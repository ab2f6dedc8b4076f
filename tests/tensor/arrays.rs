//! Arrays, and kernels generic over const parameters.

use crate::support::*;
use strida::prelude::*;
use strida::typenum::{Const, U};

#[test]
fn views_to_and_from_arrays() {
    let mut rows = [[1, 2, 3], [4, 5, 6]];
    assert_eq!(matrix(&rows).as_arrays(), &rows);
    assert_eq!(matrix(&rows).slice((1, ..)).as_array(), &[4, 5, 6]);
    matrix_mut(&mut rows).slice((0, ..)).as_mut_array::<3>().reverse();
    matrix_mut(&mut rows).as_mut_arrays::<2, 3>().swap(0, 1);
    assert_eq!(rows, [[4, 5, 6], [3, 2, 1]]);
    ViewMut::from_array(&mut rows[0], layout!(2:2)).copy_from(View::from_array(&[7, 8], layout!(2:-1)));
    assert_eq!(rows[0], [8, 5, 7]);
}

type Rows = RowMajorOf<(usize, usize)>;
type Tile<const M: usize, const N: usize> = (U<M>, U<N>);

/// One bound for each const, and one for the operation that can refuse.
fn packed<const M: usize, const N: usize>(src: View<'_, usize, Rows>, at: (usize, usize)) -> [[usize; N]; M]
where
    Const<M>: ConstExtent,
    Const<N>: ConstExtent,
    Rows: TileBy<Tile<M, N>>,
{
    let tile = src.tile(Tile::<M, N>::default(), at);
    let mut out = [[0; N]; M];
    matrix_mut(&mut out).copy_from_alike(tile);
    assert_eq!(tile[(M - 1, N - 1)], out[M - 1][N - 1]);
    out
}

/// The same, through registers, and with ragged edges.
fn tile_sums<const M: usize, const N: usize>(src: View<'_, usize, Rows>) -> Vec<usize>
where
    Const<M>: ConstExtent,
    Const<N>: ConstExtent,
    Rows: TileBy<Tile<M, N>>,
    ColMajorOf<Tile<M, N>>: InlineLayout,
{
    let mut registers = Tensor::<usize, ColMajorOf<Tile<M, N>>>::new(col_major(Tile::<M, N>::default()));
    let sum = |tile| {
        registers.copy_padded(tile, 0);
        registers.iter().sum()
    };
    src.tiles(Tile::<M, N>::default()).map(sum).collect()
}

#[test]
fn kernels_generic_over_the_tile() {
    let data = numbers(20);
    let src = View::new(&data, row_major((4, 5))).unwrap();
    assert_eq!(packed::<2, 3>(src, (1, 0)), [[10, 11, 12], [15, 16, 17]]);
    assert_eq!(tile_sums::<2, 3>(src), [21, 81, 24, 64]);
}
