use strida::prelude::*;

fn main() {
    layout!(8:1).compose("x");
}
