use strida::prelude::*;

fn unrolled(_: impl StaticLayout) {}

fn main() {
    let n = 8;
    unrolled(layout!(n:1));
}
