use strida::prelude::*;

fn main() {
    let b = 3_usize;
    swizzle!(b, 0, 3);
}
