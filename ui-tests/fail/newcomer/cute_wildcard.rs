use strida::prelude::*;

fn main() {
    layout!((4, 8):(1, 4)).slice((1, _));
}
