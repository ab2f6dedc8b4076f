use strida::prelude::*;

fn main() {
    coalesce(View::new(&[0; 12], layout!((2, 6):(1, 2))));
}
