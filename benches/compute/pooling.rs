//! Reductions of the second and fourth modes of a row-major array of rank 5, as pooling and batch statistics need.

use crate::harness::{Outcome, selected};
use crate::maps::against_memcpy;
use crate::operand::{Element, form};
use ndarray::{Axis, Zip, indices, s};
use std::array::from_fn;

pub fn run(report: &mut dyn FnMut(Option<Outcome>)) {
    let larger = |a: f32, b: f32| if a > b { a } else { b };
    report(pool::<f32, f32, 2, 2, 1>("2×2 maxima of planes, f32", [3584, 56], larger));
    report(pool::<f32, f32, 2, 2, 64>("2×2 maxima of 64 channels, f32", [56, 56], larger));
    report(pool::<f32, f32, 8, 8, 1>("8×8 sums of a plane, f32", [128, 128], |a, b| a + b));
    report(pool::<f32, f32, 32, 49, 1>("a batch of 7×7 planes to channel sums, f32", [1, 512], |a, b| a + b));
    report(pool::<u8, u32, 2, 2, 3>("2×2 sums of RGB, u8 to u32", [270, 480], |a, b| a + b));
    report(pool::<u8, u32, 4, 4, 3>("4×4 sums of RGB, u8 to u32", [135, 240], |a, b| a + b));
}

/// The window has `H` rows of `W` pixels, each of `C` channels. Only ndarray is told those at compile time.
fn pool<A: Element, T: Element + From<A>, const H: usize, const W: usize, const C: usize>(
    name: &str,
    [rows, columns]: [usize; 2],
    combine: impl Fn(T, T) -> T + Copy,
) -> Option<Outcome> {
    if !selected(name) {
        return None;
    }
    let (src, dst) =
        (form([rows, H, columns, W, C], &[0, 1, 2, 3, 4]), form([rows, 1, columns, 1, C], &[0, 1, 2, 3, 4]));
    let data = &src.data::<A>();
    let by_axes = |out: &mut [T]| {
        let tall = src.array(data).fold_axis(Axis(1), T::default(), |&total, &x| combine(total, x.into()));
        let both = tall.fold_axis(Axis(2), T::default(), |&total, &x| combine(total, x));
        out.copy_from_slice(both.as_slice().unwrap());
    };
    // ndarray's inner loop runs along the last mode, so the channels go first if they are few.
    let by_places = |out: &mut [T]| {
        let order = if C < 8 { [2, 0, 1] } else { [0, 1, 2] };
        let mut out = dst.array_mut(out).slice_move(s![.., 0, .., 0, ..]).permuted_axes(order);
        out.fill(T::default());
        for (y, x) in indices((H, W)) {
            let place = src.array(data).slice_move(s![.., y, .., x, ..]).permuted_axes(order);
            out.zip_mut_with(&place, |total, &x| *total = combine(*total, x.into()));
        }
    };
    // Each row of a window is one element.
    let by_windows = |out: &mut [T]| {
        let mut out = form([rows, columns], &[0, 1]).array_mut(out.as_chunks_mut::<C>().0);
        let src = form([rows, H, columns], &[0, 1, 2]).array(data.as_chunks::<C>().0.as_chunks::<W>().0);
        let add = |totals: [T; C], pixel: &[A; C]| from_fn(|k| combine(totals[k], pixel[k].into()));
        Zip::from(out.rows_mut()).and(src.outer_iter()).for_each(|mut out, band| {
            out.fill([T::default(); C]);
            for row in band.rows() {
                out.zip_mut_with(&row, |totals, pixels| *totals = pixels.iter().fold(*totals, add));
            }
        });
    };
    let job = against_memcpy(name, dst.span(), src.bytes::<A>() + dst.bytes::<T>(), by_axes)
        .contender("strida", |out| dst.view_mut(out).reduce_from(src.view(data), T::default(), T::from, combine))
        .contender("ndarray", by_axes)
        .contender("ndarray", by_places)
        .contender("ndarray", by_windows);
    Some(job.run())
}
