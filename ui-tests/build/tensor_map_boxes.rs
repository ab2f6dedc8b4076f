use strida::atoms::{TensorMap, k_major};
use strida::prelude::*;

fn main() {
    TensorMap::new::<u16, _, _>(row_major((64, 256)), k_major::<16, 128>().tile_to_shape(shape!(64, 128))).unwrap();
}
