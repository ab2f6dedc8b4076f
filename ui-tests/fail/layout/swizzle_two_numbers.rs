use strida::prelude::*;

fn main() {
    swizzle!(3, 3);
}
