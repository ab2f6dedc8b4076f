use strida::prelude::*;

fn main() {
    matrix(&[[0; 4]; 4]).partition(shape!(2, 2), 0);
}
