//! Runs one job of each kind that the benchmarks time, between two calls to [`mark`], and prints
//! its name and the bytes that it reads and writes.

use std::hint::black_box;
use strida::prelude::*;

/// An emulator's log shows this name.
#[unsafe(no_mangle)]
#[inline(never)]
fn mark() {
    black_box(());
}

type Source<'a, T> = View<'a, T, DynLayout>;

/// `dst` and `src` list the modes from slowest to fastest, as extents and strides.
fn job<A: Copy + Default, T: Copy + Default>(
    name: &str,
    [dst, src]: [DynLayout; 2],
    run: impl Fn(&mut HeapTensor<T, DynLayout>, &Source<A>),
) {
    let data = vec![A::default(); src.cosize()];
    let (mut dst, src) = (HeapTensor::new(dst), View::new(&data, src).unwrap());
    run(&mut dst, &src);
    mark();
    run(black_box(&mut dst), black_box(&src));
    mark();
    println!("{name}\t{}", dst.size() * size_of::<T>() + size_of_val(&data[..]));
}

/// From these strides to a row-major array.
fn from<const RANK: usize>(extents: [usize; RANK], strides: [isize; RANK]) -> [DynLayout; 2] {
    [DynLayout::row_major(extents), DynLayout::new(extents, strides)]
}

fn transposed(rows: usize, columns: usize) -> [DynLayout; 2] {
    from([rows, columns], [1, rows as isize])
}

fn copy<T: Copy + Default>(name: &str, layouts: [DynLayout; 2]) {
    job::<T, T>(name, layouts, |dst, src| dst.copy_from(src));
}

fn reduce(name: &str, kept: [usize; 2], extents: [usize; 2], combine: impl Fn(f32, f32) -> f32 + Copy) {
    job(name, [kept, extents].map(DynLayout::row_major), |dst, src| dst.reduce_from(src, 0.0, |x| x, combine));
}

fn main() {
    copy::<u8>("transpose, 1 byte", transposed(416, 352));
    copy::<u16>("transpose, 2 bytes", transposed(304, 240));
    copy::<[u8; 3]>("transpose, 3 bytes", transposed(200, 216));
    copy::<u32>("transpose, 4 bytes", transposed(200, 168));
    copy::<u64>("transpose, 8 bytes", transposed(150, 110));
    copy::<[u32; 3]>("transpose, 12 bytes", transposed(110, 90));
    copy::<u128>("transpose, 16 bytes", transposed(110, 90));
    copy::<u32>("transpose, colliding rows", transposed(64, 4096));
    copy::<u32>("permutation of runs", from([30, 40, 32], [32, 960, 1]));
    copy::<u32>("permutation of five modes", from([7, 9, 8, 6, 11], [1, 7, 504, 4032, 63]));
    copy::<u8>("RGB to planes", transposed(3, 40_000));
    copy::<u8>("planes to RGB", transposed(40_000, 3));
    copy::<u8>("RGBA to three planes", from([3, 40_000], [1, 4]));
    copy::<u16>("stereo to planes", transposed(2, 40_000));
    copy::<u32>("planes to records of four", transposed(10_000, 4));
    copy::<u8>("nine fields to planes", transposed(9, 15_000));
    copy::<u8>("planes to twelve fields", transposed(12_000, 12));
    copy::<u32>("packing by 6 rows", from([20, 256, 6], [1536, 1, 256]));
    copy::<u32>("packing by 16 rows", from([8, 256, 16], [4096, 1, 256]));
    copy::<u8>("RGB to BGR", from([40_000, 3], [3, -1]));
    copy::<u8>("BGRX to RGB", from([40_000, 3], [4, -1]));
    copy::<u8>("mirrored RGB rows", from([40, 1000, 3], [3000, -3, 1]));
    copy::<u8>("upsampling by 2", from([40, 2, 1000, 2], [1000, 0, 1, 0]));
    copy::<u32>("3×3 transposes", from([4000, 3, 3], [9, 1, 3]));
    copy::<u32>("8×8 transposes", from([500, 8, 8], [64, 1, 8]));
    job("transposed u8 to f32", transposed(208, 192), |dst, src| dst.map_from(src, |x: u8| f32::from(x) * 0.5));
    job("transposed f64 to f32", transposed(150, 110), |dst, src| dst.map_from(src, |x: f64| x as f32));
    job("pixels to f32 planes", transposed(3, 15_000), |dst, src| dst.map_from(src, |x: u8| f32::from(x) * 0.5));
    job("axpby, transposed", transposed(200, 168), |dst, src| dst.axpby(2.0_f32, src, 3.0));
    reduce("sum of each row", [64, 1], [64, 1000], |a, b| a + b);
    reduce("maximum of each column", [1, 1000], [64, 1000], f32::max);
    reduce("sum of each channel", [1, 3], [20_000, 3], |a, b| a + b);
}
