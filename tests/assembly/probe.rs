//! Pairs of functions that must compile to the same instructions, and loops that must be vectorised.

use strida::prelude::*;

#[unsafe(no_mangle)]
pub fn nested_by_strida(i: usize, j: usize) -> isize {
    layout!((8, (4, 16)):(4, (1, 32))).offset((i, j))
}

#[unsafe(no_mangle)]
pub fn nested_by_hand(i: usize, j: usize) -> isize {
    (i * 4 + (j % 4 + j / 4 * 32)) as isize
}

#[unsafe(no_mangle)]
pub fn divided_by_strida(i: usize, j: usize, tile: usize) -> isize {
    layout!((64, 64):(64, 1)).zipped_divide(shape!(8, 8)).offset(((i, j), (0, tile)))
}

#[unsafe(no_mangle)]
pub fn divided_by_hand(i: usize, j: usize, tile: usize) -> isize {
    (i * 64 + j + tile * 8) as isize
}

#[unsafe(no_mangle)]
pub fn mixed_by_strida(layout: Layout![(16, 16):(usize, 1)], i: usize, j: usize) -> isize {
    layout.offset((i, j))
}

#[unsafe(no_mangle)]
pub fn mixed_by_hand(stride: usize, i: usize, j: usize) -> isize {
    (i * stride + j) as isize
}

#[unsafe(no_mangle)]
pub fn view_by_strida(data: &[f32; 64], i: usize, j: usize) -> f32 {
    View::from_array(data, layout!((8, 8):(8, 1)))[(i % 8, j % 8)]
}

#[unsafe(no_mangle)]
pub fn view_by_hand(data: &[f32; 64], i: usize, j: usize) -> f32 {
    data[i % 8 * 8 + j % 8]
}

#[unsafe(no_mangle)]
pub fn rows_by_strida(data: &[[u16; 1920]; 1080], i: usize, j: usize) -> u16 {
    strida::arrays::ArrayLayout::view(data)[(i % 1024, j % 1024)]
}

#[unsafe(no_mangle)]
pub fn rows_by_hand(data: &[[u16; 1920]; 1080], i: usize, j: usize) -> u16 {
    data[i % 1024][j % 1024]
}

// The layouts are static, since a view that might have no gaps gets a vectorised loop for that case anyway.
#[unsafe(no_mangle)]
pub fn total_of_columns(view: View<u32, Layout![(300, 200):(1, 308)]>) -> u32 {
    total(view.iter())
}

#[unsafe(no_mangle)]
pub fn total_of_planes(view: View<u32, Layout![(300, 20, 10):(1, 308, 7000)]>) -> u32 {
    total(view.iter())
}

#[inline(always)]
fn total<'a>(elements: impl Iterator<Item = &'a u32>) -> u32 {
    let mut total = 0;
    for element in elements {
        total += element;
    }
    total
}

#[unsafe(no_mangle)]
pub fn least_of_each_row(mut least: ViewMut<i16, Layout![(1, 200):(0, 1)]>, rows: View<i16, Layout![(300, 200):(1, 308)]>) {
    least.reduce_from(rows, i16::MAX, |x| x, i16::min);
}

type Padded = Layout![(300, 200):(1, 308)];

#[unsafe(no_mangle)]
pub fn damp_negatives(mut out: ViewMut<f32, Padded>, values: View<f32, Padded>, damping: f32) {
    out.map_from(values, |x| if x > 0.0 { x } else { x / damping });
}

#[unsafe(no_mangle)]
pub fn total_between(mut totals: ViewMut<u8, Layout![(300, 1):(1, 0)]>, values: View<u8, Padded>, low: u8, high: u8) {
    totals.reduce_from(values, 0, |x| if x >= low && x <= high { x } else { 0 }, u8::saturating_add);
}
