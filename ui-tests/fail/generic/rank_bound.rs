use strida::layouts::HasRank;
use strida::prelude::*;

fn matrix_only<L: HasRank<2>>(_: View<f32, L>) {}

fn main() {
    matrix_only(View::new(&[0.0; 8], row_major((2, 2, 2))).unwrap());
}
