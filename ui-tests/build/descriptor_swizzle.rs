use strida::atoms::Descriptor;
use strida::prelude::*;

fn main() {
    Descriptor::of::<u16, _>(layout!((8, 16):(64, 1)).swizzled(swizzle!(3, 4, 3)));
}
