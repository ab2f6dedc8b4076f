use strida::prelude::*;

fn main() {
    swizzle!(3, 0, 2);
}
