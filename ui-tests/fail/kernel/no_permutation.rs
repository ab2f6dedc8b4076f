use strida::prelude::*;

fn main() {
    MMA_M16N8K16.arranged(col_major(shape!(2, 2)), (layout!(32:2), .., ..));
}
