use strida::prelude::*;

fn main() {
    View::from_array(&[0; 3], layout!(3:1).swizzled(swizzle!(1, 0, 1)));
}
