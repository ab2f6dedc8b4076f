//! Kernels that are generic over a const parameter, with `ConstExtent` as their only bound.

use crate::support::*;
use strida::prelude::*;
use strida::typenum::{Const, U};

type Rows = Layout![(usize, usize):(usize, 1)];

/// rustc would take the bound on `N` for one on the methods' own const arguments.
fn with_one_bound<const N: usize>(view: View<usize, Rows>) -> [usize; 6]
where
    Const<N>: ConstExtent,
{
    [
        view.narrow::<0>(1..)[0],
        view.flip::<1>()[0],
        view.step_by::<1>(2)[(0, 1)],
        view.split_at::<1>(1).1[0],
        view.mode::<1>()[3],
        view.upcast::<2>()[(0, 1)][1],
    ]
}

#[test]
fn a_bound_does_not_capture_const_arguments() {
    let data = numbers(8);
    assert_eq!(with_one_bound::<7>(View::new(&data, row_major((2, 4))).unwrap()), [4, 3, 2, 1, 3, 3]);
}

fn transpose_blocks<const M: usize, const N: usize>(from: View<usize, Rows>, mut to: ViewMut<usize, Rows>)
where
    Const<M>: ConstExtent,
    Const<N>: ConstExtent,
{
    let (m, n) = (U::<M>::NEW, U::<N>::NEW);
    for (i, j) in identity(from.tiles((m, n)).grid()).iter() {
        let mut staged = [[0; N]; M];
        matrix_mut(&mut staged).copy_from(from.tile((m, n), (i, j)));
        matrix_mut(&mut staged).zip_with(from.tile((m, n), (i, j)), |twice, once| *twice += once);
        to.tile_mut((n, m), (j, i)).copy_from(matrix(&staged).select(shape!(1, 0)));
    }
}

#[test]
fn tiles_copy_and_zip_with_no_further_bound() {
    let (data, mut out) = (numbers(24), [0; 24]);
    let from = View::new(&data, row_major((4, 6))).unwrap();
    transpose_blocks::<2, 3>(from, ViewMut::new(&mut out, row_major((6, 4))).unwrap());
    assert_eq!(out[..], from.iter().map(|x| 2 * x).collect::<Vec<_>>());
}

#[test]
fn a_matrix_may_be_empty() {
    assert_eq!(matrix::<u8, 2, 0>(&[[], []]).size(), 0);
}

fn scratch<const N: usize>() -> Vec<u8>
where
    Const<N>: ConstExtent,
    RowMajorOf<(U<N>, U<N>)>: InlineLayout,
{
    let mut tile = Tensor::<u8, _>::new(row_major((U::<N>::NEW, U::<N>::NEW)));
    tile.fill(7);
    tile.to_vec()
}

#[test]
fn a_tensor_costs_one_more_bound() {
    assert_eq!(scratch::<3>(), [7; 9]);
}
