use strida::prelude::*;

fn main() {
    layout!(4:2).downcast(shape!(2));
}
