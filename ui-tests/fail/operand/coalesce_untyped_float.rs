use strida::prelude::*;

fn main() {
    coalesce(1.5);
}
