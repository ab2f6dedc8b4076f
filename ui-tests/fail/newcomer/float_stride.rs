use strida::prelude::*;

fn main() {
    layout!((4, 8):(1.0_f32 * 2.0, 4));
}
