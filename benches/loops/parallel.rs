//! The parallel copy, beside a memcpy that is split over the same threads.

use crate::harness::{Job, Table, buffer, selected};
use rayon::prelude::*;
use strida::prelude::*;

pub fn run() {
    let name = "parallel transpose f32 4096×4096, 64 MB";
    if !selected(name) {
        return;
    }
    let n = 4096;
    let src = &buffer(n * n, |k| k as f32);
    let share = src.len().div_ceil(rayon::current_num_threads());
    let job = Job::new(name, (0..n * n).map(|k| src[k % n * n + k / n]).collect())
        .target(1.5)
        .baseline(|out| {
            out.par_chunks_mut(share).zip(src.par_chunks(share)).for_each(|(to, from)| to.copy_from_slice(from));
        })
        .contender("strida", |out| {
            ViewMut::new(out, col_major((n, n))).unwrap().par_copy_from(View::new(src, row_major((n, n))).unwrap());
        });
    Table::new("On every core", "split memcpy", &["strida"]).row(&job.run());
}
