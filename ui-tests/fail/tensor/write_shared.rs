use strida::prelude::*;

fn main() {
    let n: usize = 8;
    let view = View::new(&[0; 8], layout!(n:n / 8)).unwrap();
    view[0] = 1;
}
