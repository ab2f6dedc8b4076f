//! Loops over views, as multiples of the time that the same loop takes without them.

mod arrays;
#[path = "../harness/mod.rs"]
mod harness;
mod indexing;
mod parallel;
mod products;
mod whole;

fn main() {
    indexing::run();
    whole::run();
    products::run();
    arrays::run();
    parallel::run();
}
