use strida::prelude::*;

fn main() {
    flatten((shape!(4), (shape!(2), vec![8_usize])));
}
