use strida::prelude::*;

fn main() {
    Layout::new((4, 8), (1, 4, 32));
}
