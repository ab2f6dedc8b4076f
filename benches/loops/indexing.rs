//! Indexing, beside hand-written loops with no bounds checks.

use crate::harness::{Job, Table, buffer, selected};
use ndarray::{ArrayView2, ArrayViewMut2};
use std::hint::black_box;
use strida::prelude::*;

type Loop = fn(&mut [f32], &[f32], usize);

pub fn run() {
    let mut table = Table::new("Indexing", "unchecked loop", &["strida", "ndarray"]);
    let jobs: [(&str, usize, [Loop; 3]); 3] = [
        ("static indexing, 64×64 out of 8×8 blocks", 64, [blocks_by_hand, blocks_by_strida, blocks_by_ndarray]),
        ("stencil by `v[(i, j)]`, 500×500", 500, [stencil_by_hand, stencil_by_strida, stencil_by_ndarray]),
        ("static 8×8 tiles of a run-time 200×200", 200, [tiles_by_hand, tiles_by_strida, tiles_by_ndarray]),
    ];
    for (name, n, [by_hand, by_strida, by_ndarray]) in jobs.into_iter().filter(|job| selected(job.0)) {
        let src = &buffer(n * n, |k| (k % 251) as f32);
        let mut expected = vec![0.0; n * n];
        by_hand(&mut expected, src, n);
        let job = Job::new(name, expected)
            .target(1.05)
            .baseline(|out| by_hand(out, src, black_box(n)))
            .contender("strida", |out| by_strida(out, src, black_box(n)))
            .contender("ndarray", |out| by_ndarray(out, src, black_box(n)));
        table.row(&job.run());
    }
}

#[inline(never)]
fn blocks_by_hand(out: &mut [f32], src: &[f32], _: usize) {
    assert!(out.len() >= 4096 && src.len() >= 4096);
    for i in 0..64 {
        for j in 0..64 {
            let from = i / 8 * 512 + j / 8 * 64 + i % 8 * 8 + j % 8;
            // SAFETY: both indices are below 4096.
            unsafe { *out.get_unchecked_mut(i * 64 + j) = 2.0 * src.get_unchecked(from) };
        }
    }
}

#[inline(never)]
fn blocks_by_strida(out: &mut [f32], src: &[f32], _: usize) {
    let src = View::new(src, layout!(((8, 8), (8, 8)):((8, 512), (1, 64)))).unwrap();
    let mut out = ViewMut::new(out, layout!((64, 64):(64, 1))).unwrap();
    for i in 0..64 {
        for j in 0..64 {
            out[(i, j)] = 2.0 * src[(i, j)];
        }
    }
}

#[inline(never)]
fn blocks_by_ndarray(out: &mut [f32], src: &[f32], _: usize) {
    let src = ndarray::ArrayView4::from_shape((8, 8, 8, 8), src).unwrap();
    let mut out = ArrayViewMut2::from_shape((64, 64), out).unwrap();
    for i in 0..64 {
        for j in 0..64 {
            out[(i, j)] = 2.0 * src[(i / 8, j / 8, i % 8, j % 8)];
        }
    }
}

#[inline(never)]
fn stencil_by_hand(out: &mut [f32], src: &[f32], n: usize) {
    assert!(out.len() >= n * n && src.len() >= n * n);
    for i in 1..n - 1 {
        for j in 1..n - 1 {
            // SAFETY: each row and column is below `n`.
            unsafe {
                let at = |i: usize, j: usize| *src.get_unchecked(i * n + j);
                *out.get_unchecked_mut(i * n + j) = at(i - 1, j) + at(i + 1, j) + at(i, j - 1) + at(i, j + 1);
            }
        }
    }
}

macro_rules! stencil {
    ($out:ident, $src:ident, $n:ident) => {
        for i in 1..$n - 1 {
            for j in 1..$n - 1 {
                $out[(i, j)] = $src[(i - 1, j)] + $src[(i + 1, j)] + $src[(i, j - 1)] + $src[(i, j + 1)];
            }
        }
    };
}

#[inline(never)]
fn stencil_by_strida(out: &mut [f32], src: &[f32], n: usize) {
    let (mut out, src) = (ViewMut::new(out, row_major((n, n))).unwrap(), View::new(src, row_major((n, n))).unwrap());
    stencil!(out, src, n);
}

#[inline(never)]
fn stencil_by_ndarray(out: &mut [f32], src: &[f32], n: usize) {
    let mut out = ArrayViewMut2::from_shape((n, n), out).unwrap();
    let src = ArrayView2::from_shape((n, n), src).unwrap();
    stencil!(out, src, n);
}

// Each tile is turned upside down.

#[inline(never)]
fn tiles_by_hand(out: &mut [f32], src: &[f32], n: usize) {
    assert!(out.len() >= n * n && src.len() >= n * n);
    for row in 0..n / 8 {
        for column in 0..n / 8 {
            let start = row * 8 * n + column * 8;
            for i in 0..8 {
                for j in 0..8 {
                    // SAFETY: the tile is inside the matrix.
                    unsafe {
                        *out.get_unchecked_mut(start + i * n + j) = 2.0 * src.get_unchecked(start + (7 - i) * n + j);
                    }
                }
            }
        }
    }
}

#[inline(never)]
fn tiles_by_strida(out: &mut [f32], src: &[f32], n: usize) {
    let (mut out, src) = (ViewMut::new(out, row_major((n, n))).unwrap(), View::new(src, row_major((n, n))).unwrap());
    for row in 0..n / 8 {
        for column in 0..n / 8 {
            let (mut to, from) = (out.tile_mut(shape!(8, 8), (row, column)), src.tile(shape!(8, 8), (row, column)));
            for i in 0..8 {
                for j in 0..8 {
                    to[(i, j)] = 2.0 * from[(7 - i, j)];
                }
            }
        }
    }
}

#[inline(never)]
fn tiles_by_ndarray(out: &mut [f32], src: &[f32], n: usize) {
    let mut out = ArrayViewMut2::from_shape((n, n), out).unwrap();
    let src = ArrayView2::from_shape((n, n), src).unwrap();
    for (mut to, from) in out.exact_chunks_mut((8, 8)).into_iter().zip(src.exact_chunks((8, 8))) {
        for i in 0..8 {
            for j in 0..8 {
                to[(i, j)] = 2.0 * from[(7 - i, j)];
            }
        }
    }
}
