//! Loops that change a layout and compute, beside a `memcpy` that moves as many bytes as they read and write.

mod broadcasts;
mod calls;
#[path = "../harness/mod.rs"]
mod harness;
mod jobs;
mod maps;
mod operand;
mod pooling;
mod reductions;
mod repacking;
mod small;

use harness::{Outcome, Table};

const CONTENDERS: &[&str] = &["strida", "ndarray", "strided-kernel"];

/// Prints one table, with its geometric mean and its worst row.
fn report(title: &str, targets: [Option<f64>; 2], jobs: fn(&mut dyn FnMut(Option<Outcome>))) {
    let (mut table, mut outcomes) = (Table::new(title, "memcpy", CONTENDERS), Vec::new());
    jobs(&mut |outcome| outcomes.extend(outcome.inspect(|outcome| table.row(outcome))));
    if outcomes.len() > 1 {
        table.row(&Outcome::summary("**geometric mean**", targets[0], &outcomes, harness::geometric_mean));
        table.row(&Outcome::summary("**worst**", targets[1], &outcomes, harness::worst));
    }
}

fn main() {
    report("Maps and reductions", [Some(1.3), Some(2.5)], jobs::everyday);
    report("The same jobs at other sizes", [Some(1.3), Some(2.5)], jobs::everyday_resized);
    report("Shapes drawn at random", [Some(1.3), Some(2.5)], jobs::drawn);
    report("Powers of two drawn at random", [Some(1.3), Some(2.5)], jobs::drawn_powers_of_two);
    report("Broadcasts", [None; 2], broadcasts::run);
    report("Pooling", [None; 2], pooling::run);
    report("Repacking", [None, Some(2.0)], repacking::run);
    repacking::print_gapped_floor();
    report("Large batches", [None; 2], jobs::batches);
    report("Growing sizes", [None; 2], jobs::growing);
    small::run();
    calls::run();
}
