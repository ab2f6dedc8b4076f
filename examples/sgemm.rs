//! A blocked and packed `f32` matrix product, with no index arithmetic.
//!
//! `cargo run --release --example sgemm`

use std::time::Instant;
use strida::prelude::*;

/// The tile of the product that stays in registers: twelve vectors of eight.
const MR: usize = 6;
const NR: usize = 16;
/// The depth of a slab, so that a panel of B stays in the first cache.
const KC: usize = 256;
/// The height of a block of A, which stays in the second.
const MC: usize = 16 * MR;

/// A row-major matrix.
pub type Rows = Layout![(usize, usize):(usize, 1)];

/// `c += a · b`.
pub fn sgemm(mut c: ViewMut<f32, Rows>, a: View<f32, Rows>, b: View<f32, Rows>) {
    assert_eq!((c.shape(), a.shape().1), ((a.shape().0, b.shape().1), b.shape().0), "the shapes do not agree");
    let b = b.select(shape!(1, 0));
    let mut a_panels = HeapTensor::new(col_major(shape!({ MR }, { KC }, { MC / MR })));
    let mut b_panels = HeapTensor::new(col_major(shape!({ NR }, { KC }, ceil_div(b.shape().0, NR))));
    let (slab, block) = ((.., shape!({ KC })), (shape!({ MC }), ..));

    for (a_slab, b_slab) in a.tiles(slab).zip(b.tiles(slab)) {
        for (j, panel) in b_slab.tiles((shape!({ NR }), ..)).enumerate() {
            b_panels.slice_mut((.., .., j)).copy_padded(panel, 0.0);
        }
        for (a_block, mut c_block) in a_slab.tiles(block).zip(c.tiles_mut(block)) {
            for (i, panel) in a_block.tiles((shape!({ MR }), ..)).enumerate() {
                a_panels.slice_mut((.., .., i)).copy_padded(panel, 0.0);
            }
            let tiles = c_block.tiles_mut(shape!({ MR }, { NR }));
            for ((i, j), mut tile) in identity(tiles.grid()).iter().zip(tiles) {
                let sums = multiply(a_panels.slice((.., .., i)).as_arrays(), b_panels.slice((.., .., j)).as_arrays());
                let (sums, inside) = (matrix(&sums), tile.shape());
                match tile.full() {
                    Some(mut tile) => tile.zip_with(sums, |c, sum| *c += sum),
                    None => tile.zip_with(sums.compose(inside), |c, sum| *c += sum),
                }
            }
        }
    }
}

/// The product of two packed panels, with fused multiply-adds where the processor has them.
fn multiply(a: &[[f32; MR]; KC], b: &[[f32; NR]; KC]) -> [[f32; NR]; MR] {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("fma") {
        #[target_feature(enable = "avx2,fma")]
        fn fused(a: &[[f32; MR]; KC], b: &[[f32; NR]; KC]) -> [[f32; NR]; MR] {
            accumulate(a, b, f32::mul_add)
        }
        // SAFETY: the processor has both features.
        return unsafe { fused(a, b) };
    }
    accumulate(a, b, |a, b, sum| a * b + sum)
}

#[inline(always)]
fn accumulate(a: &[[f32; MR]; KC], b: &[[f32; NR]; KC], add: impl Fn(f32, f32, f32) -> f32) -> [[f32; NR]; MR] {
    let mut sums = [[0.0; NR]; MR];
    for (a, b) in a.iter().zip(b) {
        for i in 0..MR {
            for j in 0..NR {
                sums[i][j] = add(a[i], b[j], sums[i][j]);
            }
        }
    }
    sums
}

fn main() -> Result<(), Error> {
    let (m, n, k) = (1000, 1003, 1010);
    let a: Vec<f32> = (0..m * k).map(|i| (i % 7) as f32).collect();
    let b: Vec<f32> = (0..k * n).map(|i| (i % 5) as f32).collect();
    let (a, b) = (View::new(&a, row_major((m, k)))?, View::new(&b, row_major((k, n)))?);

    let mut blocked = HeapTensor::new(row_major((m, n)));
    let start = Instant::now();
    sgemm(blocked.view_mut(), a, b);
    let seconds = start.elapsed().as_secs_f64();

    // The sums are small whole numbers, so the order of the additions does not matter.
    let mut plain = HeapTensor::<f32, _>::new(row_major((m, n)));
    plain.gemm(a, b.select(shape!(1, 0)));
    assert!(blocked == plain, "the blocked product differs from the plain one");
    println!("{m}×{k} times {k}×{n}: correct, {:.1} GFLOP/s", 2e-9 * (m * n * k) as f64 / seconds);
    Ok(())
}
