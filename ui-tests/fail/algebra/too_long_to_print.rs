use strida::prelude::*;

fn main() {
    layout!(1000000000000000001:1).logical_divide(shape!(64));
}
