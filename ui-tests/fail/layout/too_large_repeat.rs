use strida::prelude::*;

fn main() {
    let deal = ThreadValue::new(shape!(2, 1), layout!((4294967296, 2):(0, 1)));
    deal.repeat(deal);
}
