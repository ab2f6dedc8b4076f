use strida::prelude::*;

fn main() {
    coalesce(Some(layout!((2, 6):(1, 2))));
}
