//! `DynLayout`'s divide, beside that of the `weaverbird` crate.

#[path = "../harness/mod.rs"]
mod harness;

use harness::{Job, Table, selected};
use std::hint::black_box;
use strida::{DynLayout, DynTiler};
use weaverbird::{Tiler, layout};

fn main() {
    let by_mode = Tiler::ByMode;
    let cases = [
        ("divide 1-D", layout!(24:1), "4:2", layout!(4:2).into()),
        ("divide a matrix", layout!((1024, 768):(768, 1)), "(64,32)", by_mode(vec![64.into(), 32.into()])),
        (
            "divide a nested layout",
            layout!((9, (4, 8)):(59, (13, 1))),
            "<3:3,(2,4):(1,8)>",
            by_mode(vec![layout!(3:3).into(), layout!((2, 4):(1, 8)).into()]),
        ),
    ];

    let mut table = Table::new("A logical divide on heap values", "DynLayout", &["weaverbird"]);
    for (name, their_layout, tiler, their_tiler) in cases.into_iter().filter(|case| selected(case.0)) {
        let layout: DynLayout = their_layout.to_string().parse().unwrap();
        let tiler: DynTiler = tiler.parse().unwrap();
        let ours = || black_box(&layout).logical_divide(black_box(&tiler));
        let theirs = || black_box(&their_layout).logical_divide(black_box(&their_tiler)).unwrap();
        assert_eq!(theirs().to_string().parse(), Ok(ours()), "{name}");

        let job = Job::new(name, vec![ours().rank()])
            .baseline(|out| out[0] = black_box(ours()).rank())
            .contender("weaverbird", |out| out[0] = black_box(theirs()).rank());
        table.row(&job.run());
    }
}
