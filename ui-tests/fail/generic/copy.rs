use strida::prelude::*;

fn copy<A: IsLayout, B: IsLayout>(mut to: ViewMut<f32, A>, from: View<f32, B>) {
    to.copy_from(from);
}

fn main() {}
