//! Algorithms on whole views, beside the same on slices.

use crate::harness::{Job, Table, buffer, selected};
use ndarray::{ArrayView2, ArrayViewMut2, Zip};
use std::hint::black_box;
use strida::prelude::*;

pub fn run() {
    let mut table = Table::new("Fills and zips", "slice version", &["strida", "ndarray"]);
    let shape = black_box((200, 150));
    let layout = row_major(shape);
    let (a, b) = (&buffer(layout.size(), |k| k as f32), &buffer(layout.size(), |k| (k % 9) as f32));

    if selected("fill 200×150") {
        let job = Job::new("fill 200×150", vec![1.5_f32; layout.size()])
            .target(1.05)
            .baseline(|out| out.fill(black_box(1.5)))
            .contender("strida", |out| ViewMut::new(out, layout).unwrap().fill(black_box(1.5)))
            .contender("ndarray", |out| ArrayViewMut2::from_shape(shape, out).unwrap().fill(black_box(1.5)));
        table.row(&job.run());
    }
    if selected("zip of three 200×150") {
        let job = Job::new("zip of three 200×150", a.iter().zip(b).map(|(a, b)| a + b).collect())
            .target(1.05)
            .baseline(|out| out.iter_mut().zip(a).zip(b).for_each(|((out, a), b)| *out = a + b))
            .contender("strida", |out| {
                let (a, b) = (View::new(a, layout).unwrap(), View::new(b, layout).unwrap());
                ViewMut::new(out, layout).unwrap().zip2_with(a, b, |out, a, b| *out = a + b);
            })
            .contender("ndarray", |out| {
                let (a, b) = (ArrayView2::from_shape(shape, a).unwrap(), ArrayView2::from_shape(shape, b).unwrap());
                let out = ArrayViewMut2::from_shape(shape, out).unwrap();
                Zip::from(out).and(a).and(b).for_each(|out, a, b| *out = a + b);
            });
        table.row(&job.run());
    }
    // Rows that run backwards can keep the compiler from vectorising along them.
    if selected("map of a flipped 200×150") {
        let flipped = || a.chunks(shape.1).rev();
        let job = Job::new("map of a flipped 200×150", flipped().flatten().map(|a| a * 0.5).collect())
            .target(1.05)
            .baseline(|out| {
                for (out, a) in out.chunks_mut(shape.1).zip(flipped()) {
                    out.iter_mut().zip(a).for_each(|(out, a)| *out = a * 0.5);
                }
            })
            .contender("strida", |out| {
                ViewMut::new(out, layout).unwrap().map_from(View::new(a, layout).unwrap().flip::<0>(), |a| a * 0.5);
            })
            .contender("ndarray", |out| {
                let (out, a) =
                    (ArrayViewMut2::from_shape(shape, out).unwrap(), ArrayView2::from_shape(shape, a).unwrap());
                Zip::from(out).and(a.slice(ndarray::s![..;-1, ..])).for_each(|out, a| *out = a * 0.5);
            });
        table.row(&job.run());
    }
}
