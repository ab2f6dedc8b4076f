use strida::prelude::*;

fn main() {
    layout!((4, 16):(16, 1)).swizzled(swizzle!(2, 0, -3)).right_inverse();
}
