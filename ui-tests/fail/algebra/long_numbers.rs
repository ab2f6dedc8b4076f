use strida::prelude::*;

fn main() {
    layout!(1000000000001:1).logical_divide(shape!(2000000000));
}
