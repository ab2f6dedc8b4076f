use strida::prelude::*;

fn main() {
    layout!((3, 3):(3, 1)).compose(layout!(4:2));
}
