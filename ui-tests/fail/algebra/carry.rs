use strida::prelude::*;

fn main() {
    layout!((6, 2):(1, 7)).compose(layout!((3, 2):(2, 3)));
}
