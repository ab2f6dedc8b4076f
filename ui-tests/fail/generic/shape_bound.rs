use strida::prelude::*;

fn block(_: impl HasShape<Shape![64, 48]>) {}

fn main() {
    block(row_major(shape!(64, 56)));
}
