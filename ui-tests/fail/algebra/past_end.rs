use strida::prelude::*;

fn main() {
    layout!(8:1).compose(layout!(4:4));
}
