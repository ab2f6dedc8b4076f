use strida::prelude::*;

fn main() {
    layout!(8:1).logical_divide(shape!(0));
}
