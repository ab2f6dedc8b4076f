use strida::prelude::*;

fn main() {
    layout!(1000001:1).logical_divide(shape!(1000000000000000001));
}
