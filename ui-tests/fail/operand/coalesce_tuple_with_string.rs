use strida::prelude::*;

fn main() {
    coalesce((shape!(4), "eight"));
}
