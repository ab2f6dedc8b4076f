use strida::prelude::*;

fn main() {
    layout!(50257:1).logical_divide(shape!(64));
}
