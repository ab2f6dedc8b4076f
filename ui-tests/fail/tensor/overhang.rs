use strida::prelude::*;

fn main() {
    View::new(&[0; 10], layout!(10:1)).unwrap().logical_divide(overhang(shape!(4)));
}
