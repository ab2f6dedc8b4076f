use strida::prelude::*;

fn main() {
    swizzle!(3, 4, 3).upcast(shape!(3));
}
