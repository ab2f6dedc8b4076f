//! Reductions of the second and fourth modes of a row-major array of rank 5, as pooling and batch statistics need.

use crate::harness::{Outcome, selected};
use crate::maps::against_memcpy;
use crate::operand::{Element, form};
use ndarray::{Axis, indices, s};

pub fn run(report: &mut dyn FnMut(Option<Outcome>)) {
    let larger = |a: f32, b: f32| if a > b { a } else { b };
    report(pool::<f32, f32>("2×2 maxima of planes, f32", [3584, 2, 56, 2, 1], larger));
    report(pool::<f32, f32>("2×2 maxima of 64 channels, f32", [56, 2, 56, 2, 64], larger));
    report(pool::<f32, f32>("8×8 sums of a plane, f32", [128, 8, 128, 8, 1], |a, b| a + b));
    report(pool::<f32, f32>("a batch of 7×7 planes to channel sums, f32", [1, 32, 512, 49, 1], |a, b| a + b));
    report(pool::<u8, u32>("2×2 sums of RGB, u8 to u32", [270, 2, 480, 2, 3], |a, b| a + b));
    report(pool::<u8, u32>("4×4 sums of RGB, u8 to u32", [135, 4, 240, 4, 3], |a, b| a + b));
}

fn pool<A: Element, T: Element + From<A>>(
    name: &str,
    extents @ [rows, height, columns, width, channels]: [usize; 5],
    combine: impl Fn(T, T) -> T + Copy,
) -> Option<Outcome> {
    if !selected(name) {
        return None;
    }
    let (src, dst) = (form(extents, &[0, 1, 2, 3, 4]), form([rows, 1, columns, 1, channels], &[0, 1, 2, 3, 4]));
    let data = &src.data::<A>();
    let by_axes = |out: &mut [T]| {
        let tall = src.array(data).fold_axis(Axis(1), T::default(), |&total, &x| combine(total, x.into()));
        let both = tall.fold_axis(Axis(2), T::default(), |&total, &x| combine(total, x));
        out.copy_from_slice(both.as_slice().unwrap());
    };
    // ndarray's inner loop runs along the last mode, so the channels go first if they are few.
    let by_places = |out: &mut [T]| {
        let order = if channels < 8 { [2, 0, 1] } else { [0, 1, 2] };
        let mut out = dst.array_mut(out).slice_move(s![.., 0, .., 0, ..]).permuted_axes(order);
        out.fill(T::default());
        for (y, x) in indices((height, width)) {
            let place = src.array(data).slice_move(s![.., y, .., x, ..]).permuted_axes(order);
            out.zip_mut_with(&place, |total, &x| *total = combine(*total, x.into()));
        }
    };
    let job = against_memcpy(name, dst.span(), src.bytes::<A>() + dst.bytes::<T>(), by_axes)
        .contender("strida", |out| dst.view_mut(out).reduce_from(src.view(data), T::default(), T::from, combine))
        .contender("ndarray", by_axes)
        .contender("ndarray", by_places);
    Some(job.run())
}
