use strida::prelude::*;

const N: usize = 8;
const TILE: Layout![(8, 8):(8, 1)] = layout!((N, N):(N, 1));

fn main() {}
