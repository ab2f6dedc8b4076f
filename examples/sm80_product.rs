//! A pipelined product for SM80's tensor cores, in which each step of CuTe's method is one call.
//!
//! It runs on the CPU: a loop over the threads stands for each of a block's steps, and `ldmatrix`
//! and `mma` are modelled from the PTX manual. `C = A·Bᵀ` may have any size.

use std::array::from_fn;
use strida::atoms::{Arranged, KMajor, MmaSync, Stacked, TiledCopy, coordinates, ldmatrix, mma_sync};
use strida::layouts::Rows;
use strida::prelude::*;

const THREADS: usize = 128;
const STAGES: usize = 3;
/// A block's part of `C`, and of each factor in one step along `K`.
const TILE: Shape![64, 64] = shape!(64, 64);

/// A factor's stages in shared memory, as `(row, k, stage)`.
type Ring = Stacked<KMajor<16, 128>, Shape![64, 64, { STAGES }]>;

type Fetchers = Layout![(16, 8):(8, 1)];
type Fetched = Layout![(1, 8):(0, 1)];
/// Each thread fetches 16 bytes of a row at a time.
const FETCH: TiledCopy<Fetchers, Fetched> = tiled_copy(Fetchers::CONSTANT, Fetched::CONSTANT);

type Warps = Layout![(2, 2):(1, 2)];
const MMA: Arranged<MmaSync<16, 8, 16, 16>, Warps, Shape![32, 32, 16]> =
    mma_sync::<16, 8, 16, 16>().arranged(Warps::CONSTANT, shape!(32, 32, 16));

/// Copies tile `step` of a block's rows into its stage, with zeros past the edges.
fn fetch(ring: &mut Tensor<i16, Ring>, factor: View<i16, Rows<2>>, block: usize, step: usize) {
    let tiles = coordinates(factor.shape()).tile(TILE, (block, ..));
    for thread in 0..THREADS {
        let from = tiles.share(FETCH, thread).slice((.., .., .., step));
        let to = ring.share_mut(FETCH, thread).slice((.., .., .., step % STAGES));
        to.into_iter().zip(from.iter()).for_each(|(to, coord)| *to = factor.get(coord).copied().unwrap_or(0));
    }
}

/// The fragments of one warp's lanes, as `(value, instruction, k)`, filled from a stage.
macro_rules! load {
    ($ring:expr, $operand:expr, $stage:expr, $warp:expr) => {{
        let (stage, copy) = ($ring.slice((.., .., $stage)), ldmatrix::<4>().tiled($operand, shape!(16)));
        let rows: [_; 32] = from_fn(|lane| stage.share(copy.memory, 32 * $warp + lane));
        let fragments: [_; 32] = from_fn(|lane| {
            let mut fragment = stage.share($operand, 32 * $warp + lane).fragment_like::<i16>();
            let mut registers = fragment.retile_mut($operand);
            for (value, m, k) in coordinates(registers.shape().product_each()).iter() {
                // `ldmatrix`: four lanes get each row that a lane points at, two elements each.
                registers[(value, m, k)] = rows[value / 2 * 8 + lane / 4][(lane % 4 * 2 + value % 2, m, k)];
            }
            fragment
        });
        fragments
    }};
}

/// What `mma.sync.m16n8k16` adds to value `i` of a lane. `a` and `b` give the values of any lane.
fn mma(lane: usize, i: usize, a: impl Fn(usize, usize) -> i16, b: impl Fn(usize, usize) -> i16) -> i32 {
    let (row, column) = (lane / 4, lane % 4 * 2 + i % 2);
    let a = |k: usize| a(4 * row + k % 8 / 2, k % 2 + i / 2 * 2 + k / 8 * 4);
    let b = |k: usize| b(4 * column + k % 8 / 2, k % 2 + k / 8 * 2);
    (0..16).map(|k| i32::from(a(k)) * i32::from(b(k))).sum()
}

fn block(c: &mut ViewMut<i32, Rows<2>>, a: View<i16, Rows<2>>, b: View<i16, Rows<2>>, (x, y): (usize, usize)) {
    let (mut ring_a, mut ring_b) = (Tensor::filled(Ring::CONSTANT, 0), Tensor::filled(Ring::CONSTANT, 0));
    let mut sums: [_; THREADS] =
        from_fn(|thread| ring_a.slice((.., .., 0)).share(MMA.c, thread).fragment_like::<i32>());
    let steps = a.shape().1.div_ceil(TILE.1.get());

    // The fetches run `STAGES - 1` steps ahead of the arithmetic.
    for ahead in 0..steps + STAGES - 1 {
        if ahead < steps {
            fetch(&mut ring_a, a, x, ahead);
            fetch(&mut ring_b, b, y, ahead);
        }
        let Some(step) = ahead.checked_sub(STAGES - 1) else { continue };
        for (warp, lanes) in sums.chunks_mut(32).enumerate() {
            let (a, b) = (load!(ring_a, MMA.a, step % STAGES, warp), load!(ring_b, MMA.b, step % STAGES, warp));
            for (lane, sums) in lanes.iter_mut().enumerate() {
                let (values, down, across) = sums.shape().product_each();
                for (i, m, n, k) in coordinates((values, down, across, a[0].shape().2.size())).iter() {
                    sums[(i, m, n)] += mma(lane, i, |lane, i| a[lane][(i, m, k)], |lane, i| b[lane][(i, n, k)]);
                }
            }
        }
    }

    let tile = coordinates(c.shape()).tile(TILE, (x, y));
    for (thread, sums) in sums.iter().enumerate() {
        for (coord, sum) in tile.share(MMA.c, thread).iter().zip(sums) {
            if let Some(to) = c.get_mut(coord) {
                *to = *sum;
            }
        }
    }
}

fn main() -> Result<(), Error> {
    let (m, n, k): (usize, usize, usize) = (70, 60, 200);
    let made_up = |len: usize| (0..len).map(|i| (i * i % 199) as i16 - 99).collect::<Vec<_>>();
    let (a, b, mut c) = (made_up(m * k), made_up(n * k), vec![0; m * n]);
    let (a, b) = (View::new(&a, row_major((m, k)))?, View::new(&b, row_major((n, k)))?);
    let mut c = ViewMut::new(&mut c, row_major((m, n)))?;
    for coord in coordinates(ceil_div((m, n), TILE)).iter() {
        block(&mut c, a, b, coord);
    }
    for (i, j) in coordinates((m, n)).iter() {
        assert_eq!(c[(i, j)], (0..k).map(|k| i32::from(a[(i, k)]) * i32::from(b[(j, k)])).sum());
    }
    println!("the {m}×{n}×{k} product equals the plain one");
    Ok(())
}

#[test]
fn equals_the_plain_product() {
    main().unwrap();
}
