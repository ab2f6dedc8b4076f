use strida::prelude::*;

fn main() {
    take(Some(4_usize), shape!(0, 1));
}
