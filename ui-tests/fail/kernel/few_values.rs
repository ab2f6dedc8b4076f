use strida::prelude::*;

fn main() {
    strida::atoms::ldmatrix::<4>().tiled(MMA_M16N8K16.b, shape!(16));
}
