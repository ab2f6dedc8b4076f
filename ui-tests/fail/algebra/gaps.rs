use strida::prelude::*;

fn main() {
    layout!(24:1).logical_divide(layout!((2, 2):(1, 3)));
}
