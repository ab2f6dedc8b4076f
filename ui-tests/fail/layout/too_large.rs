use strida::prelude::*;

fn main() {
    layout!(({ 1 << 40 }, { 1 << 40 }):(1, 1));
}
