//! `C = A·Bᵀ` for matrices of any size, by a kernel that is generic over the size of its tiles.
//!
//! `cargo run --example generic_kernel`

use strida::prelude::*;
use strida::typenum::{Const, U};

type Matrix = Layout![(usize, usize):(usize, 1)];
type Square<const N: usize> = (U<N>, U<N>);
type Tile<const N: usize> = RowMajorOf<Square<N>>;

fn rows(matrix: View<f32, Matrix>, first: usize, count: usize) -> View<f32, Matrix> {
    matrix.narrow::<0>(first..first + count)
}

/// Tiles at a ragged edge are padded with zeros, so every product has a static shape.
fn multiply<const N: usize>(a: View<f32, Matrix>, b: View<f32, Matrix>, mut c: ViewMut<f32, Matrix>)
where
    Const<N>: ConstExtent,
    Matrix: TileBy<Square<N>>,
    Tile<N>: Gemm<Tile<N>, Tile<N>>,
{
    let square = Square::<N>::default();
    let tiles = c.tiles_mut(square);
    let grid = tiles.grid();
    for (index, mut out) in tiles.enumerate() {
        let ((i, j), (height, width)) = (grid.coord_of(index), out.shape());
        let (a_rows, b_rows) = (rows(a, i * N, height), rows(b, j * N, width));

        let [mut left, mut right, mut sum] = [[[0.0; N]; N]; 3];
        for (a_tile, b_tile) in a_rows.tiles(square).zip(b_rows.tiles(square)) {
            matrix_mut(&mut left).copy_padded(a_tile, 0.0);
            matrix_mut(&mut right).copy_padded(b_tile, 0.0);
            matrix_mut(&mut sum).gemm(matrix(&left), matrix(&right));
        }
        let inside = View::new(sum.as_flattened(), layout!((height, width):(N, 1)));
        out.copy_from_alike(inside.expect("a clipped tile is no larger than a full one"));
    }
}

fn main() -> Result<(), Error> {
    let (m, n, k) = (37, 29, 51);
    // Small whole numbers keep the sums exact in any order.
    let a = HeapTensor::from_vec((0..m * k).map(|x| (x % 7) as f32).collect(), row_major((m, k)))?;
    let b = HeapTensor::from_vec((0..n * k).map(|x| (x % 5) as f32).collect(), row_major((n, k)))?;

    for (size, kernel) in [(3, multiply::<3> as fn(_, _, ViewMut<_, _>)), (4, multiply::<4>), (16, multiply::<16>)] {
        let mut c = HeapTensor::new(row_major((m, n)));
        kernel(a.view(), b.view(), c.view_mut());
        for (i, j) in identity((m, n)).iter() {
            assert_eq!(c[(i, j)], (0..k).map(|p| a[(i, p)] * b[(j, p)]).sum());
        }
        println!("{size}×{size} tiles agree with a plain loop");
    }
    Ok(())
}

#[test]
fn every_tile_size_agrees_with_a_plain_loop() -> Result<(), Error> {
    main()
}
