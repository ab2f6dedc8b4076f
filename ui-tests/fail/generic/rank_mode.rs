use strida::layouts::HasRank;
use strida::prelude::*;

fn mirror<L: HasRank<2>>(view: View<f32, L>) {
    view.flip::<2>();
}

fn main() {}
