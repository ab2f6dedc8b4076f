use strida::prelude::*;

fn main() {
    ceil_div([10, 7], (4, 4));
}
