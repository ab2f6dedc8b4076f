use strida::prelude::*;

fn main() {
    coalesce((layout!((2, 6):(1, 2)), layout!((2, 6):(1, 2))));
}
