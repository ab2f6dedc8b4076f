use strida::prelude::*;

fn main() {
    swizzle!(30, 30, 30);
}
