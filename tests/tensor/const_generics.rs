//! Kernels that are generic over a const parameter, with `ConstExtent` as their only bound, or with none.

use crate::support::*;
use std::array::from_fn;
use strida::arrays;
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

fn transposed<const H: usize, const W: usize>(from: &[[u16; W]; H]) -> [[u16; H]; W] {
    let mut to = [[0; H]; W];
    arrays::ArrayLayout::view_mut(&mut to).copy_from(arrays::ArrayLayout::view(from).select(shape!(1, 0)));
    to
}

#[test]
fn rows_of_any_length_need_no_bound() {
    let frame: [[u16; 1920]; 3] = from_fn(|i| from_fn(|j| (i * 1920 + j) as u16));
    assert_eq!(transposed(&frame), from_fn(|j| from_fn(|i| frame[i][j])));
    assert_eq!(transposed::<2, 0>(&[[], []]), [[0; 2]; 0]);

    let view = arrays::ArrayLayout::view(&frame);
    assert_eq!(size_of_val(&view), size_of::<&u16>());
    assert_eq!((view[(2, 1919)], view.get((3, 0)), view.get((0, 1920))), (5759, None, None));
    assert_eq!(view.tile(shape!(1, 2), (1, 959)).to_vec(), [3838, 3839]);
    assert_eq!(view.layout().to_string(), "(3,1920):(1920,_1)");
    assert!(View::new(&[0; 5], arrays::ArrayLayout::<2, 3>).is_err());
}
