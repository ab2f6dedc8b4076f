//! `C = A·Bᵀ` for matrices of any size, by a kernel that is generic over the size of its tiles.
//!
//! `cargo run --example generic_kernel`

use strida::prelude::*;
use strida::typenum::{Const, U};

type Matrix = Layout![(usize, usize):(usize, 1)];

/// Tiles at a ragged edge are padded with zeros, so every product has a static shape.
fn multiply<const M: usize, const N: usize, const K: usize>(
    a: View<f32, Matrix>,
    b: View<f32, Matrix>,
    mut c: ViewMut<f32, Matrix>,
) where
    Const<M>: ConstExtent,
    Const<N>: ConstExtent,
    Const<K>: ConstExtent,
{
    let (m, n, k) = (U::<M>::NEW, U::<N>::NEW, U::<K>::NEW);
    for mut out in c.tiles_mut((m, n)) {
        let ((row, column), (height, width)) = (out.start(), out.shape());
        let (a_rows, b_rows) = (a.slice((row..row + height, ..)), b.slice((column..column + width, ..)));

        let (mut left, mut right, mut sum) = ([[0.0; K]; M], [[0.0; K]; N], [[0.0; N]; M]);
        for (a_tile, b_tile) in a_rows.tiles((m, k)).zip(b_rows.tiles((n, k))) {
            matrix_mut(&mut left).copy_padded(a_tile, 0.0);
            matrix_mut(&mut right).copy_padded(b_tile, 0.0);
            matrix_mut(&mut sum).gemm(matrix(&left), matrix(&right));
        }
        out.copy_from(matrix(&sum).slice((..height, ..width)));
    }
}

fn main() -> Result<(), Error> {
    let (m, n, k) = (37, 29, 51);
    // Small whole numbers keep the sums exact in any order.
    let a = HeapTensor::from_vec((0..m * k).map(|x| (x % 7) as f32).collect(), row_major((m, k)))?;
    let b = HeapTensor::from_vec((0..n * k).map(|x| (x % 5) as f32).collect(), row_major((n, k)))?;

    let kernels = [("3×3×3", multiply::<3, 3, 3> as fn(_, _, ViewMut<_, _>)), ("4×16×8", multiply::<4, 16, 8>)];
    for (size, kernel) in kernels {
        let mut c = HeapTensor::new(row_major((m, n)));
        kernel(a.view(), b.view(), c.view_mut());
        for (i, j) in identity((m, n)).iter() {
            assert_eq!(c[(i, j)], (0..k).map(|p| a[(i, p)] * b[(j, p)]).sum());
        }
        println!("{size} tiles agree with a plain loop");
    }
    Ok(())
}

#[test]
fn every_tile_size_agrees_with_a_plain_loop() -> Result<(), Error> {
    main()
}
