use strida::prelude::*;

fn block(_: impl HasShape<Shape![8, 8]>) {}

fn main() {
    block(layout!(64:1));
}
