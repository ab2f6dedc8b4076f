//! Matrix products. The inputs are small whole numbers, so every contender's result is exact.

#[allow(dead_code, reason = "the example's `main` is not called")]
#[path = "../../examples/sgemm.rs"]
mod sgemm;

use crate::harness::{Job, Table, buffer, selected};
#[cfg(target_arch = "x86_64")]
use nalgebra::{SMatrixView, SMatrixViewMut};
use strida::prelude::*;

pub fn run() {
    #[cfg(target_arch = "x86_64")]
    small();
    large();
}

/// `c += a · b` for each of a batch of column-major `N`×`N` matrices, by SSE, which is what a
/// default build may use.
#[cfg(target_arch = "x86_64")]
#[inline(never)]
fn by_intrinsics<const N: usize>(c: &mut [f32], a: &[f32], b: &[f32]) {
    use std::arch::x86_64::{_mm_add_ps, _mm_loadu_ps, _mm_mul_ps, _mm_set1_ps, _mm_storeu_ps};
    for ((c, a), b) in c.chunks_exact_mut(N * N).zip(a.chunks_exact(N * N)).zip(b.chunks_exact(N * N)) {
        for n in 0..N {
            for m in (0..N).step_by(4) {
                // SAFETY: `N` is a multiple of 4, so each vector is inside its matrix.
                unsafe {
                    let mut sum = _mm_loadu_ps(c.as_ptr().add(n * N + m));
                    for k in 0..N {
                        let term = _mm_mul_ps(_mm_loadu_ps(a.as_ptr().add(k * N + m)), _mm_set1_ps(b[n * N + k]));
                        sum = _mm_add_ps(sum, term);
                    }
                    _mm_storeu_ps(c.as_mut_ptr().add(n * N + m), sum);
                }
            }
        }
    }
}

#[cfg(target_arch = "x86_64")]
fn small() {
    let mut table = Table::new("Static products", "SSE intrinsics", &["strida", "nalgebra"]);
    macro_rules! row {
        ($name:literal, $n:tt) => {{
            const SIZE: usize = $n * $n;

            #[inline(never)]
            fn by_strida(c: &mut [f32], a: &[f32], b: &[f32]) {
                for ((c, a), b) in c.chunks_exact_mut(SIZE).zip(a.chunks_exact(SIZE)).zip(b.chunks_exact(SIZE)) {
                    let (columns, rows) = (layout!(($n, $n):(1, $n)), layout!(($n, $n):($n, 1)));
                    ViewMut::new(c, columns).unwrap().gemm(View::new(a, columns).unwrap(), View::new(b, rows).unwrap());
                }
            }

            #[inline(never)]
            fn by_nalgebra(c: &mut [f32], a: &[f32], b: &[f32]) {
                for ((c, a), b) in c.chunks_exact_mut(SIZE).zip(a.chunks_exact(SIZE)).zip(b.chunks_exact(SIZE)) {
                    let mut c = SMatrixViewMut::<f32, $n, $n>::from_slice(c);
                    c += SMatrixView::<f32, $n, $n>::from_slice(a) * SMatrixView::<f32, $n, $n>::from_slice(b);
                }
            }

            if selected($name) {
                let (a, b) = (&buffer(2048, |k| (k % 7) as f32), &buffer(2048, |k| (k % 5) as f32));
                let mut expected = vec![0.0; a.len()];
                by_intrinsics::<$n>(&mut expected, a, b);
                let job = Job::new($name, expected)
                    .target(1.2)
                    .baseline(|c| by_intrinsics::<$n>(c, a, b))
                    .contender("strida", |c| by_strida(c, a, b))
                    .contender("nalgebra", |c| by_nalgebra(c, a, b));
                table.row(&job.run());
            }
        }};
    }
    row!("gemm f32 4×4, a batch of 128", 4);
    row!("gemm f32 8×8, a batch of 32", 8);
}

fn large() {
    let name = "sgemm example, 1024³";
    if !selected(name) {
        return;
    }
    let n = 1024;
    let (a, b) = (&buffer(n * n, |k| (k % 7) as f32), &buffer(n * n, |k| (k % 5) as f32));
    let by_gemm = |c: &mut [f32]| {
        let (c, a, b, row) = (c.as_mut_ptr(), a.as_ptr(), b.as_ptr(), n as isize);
        // SAFETY: all three are row-major `n`×`n`, and `c` is apart from the others.
        unsafe {
            gemm::gemm(
                n,
                n,
                n,
                c,
                1,
                row,
                true,
                a,
                1,
                row,
                b,
                1,
                row,
                1.0,
                1.0,
                false,
                false,
                false,
                gemm::Parallelism::None,
            );
        }
    };
    let mut expected = vec![0.0; n * n];
    by_gemm(&mut expected);
    let layout = row_major((n, n));
    let job = Job::new(name, expected).target(1.1).baseline(by_gemm).contender("strida", |c| {
        sgemm::sgemm(ViewMut::new(c, layout).unwrap(), View::new(a, layout).unwrap(), View::new(b, layout).unwrap());
    });
    Table::new("Large product", "gemm crate", &["strida"]).row(&job.run());
}
