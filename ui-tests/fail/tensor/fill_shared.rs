use strida::prelude::*;

fn main() {
    let mut view = View::new(&[0; 8], layout!(8:1)).unwrap();
    view.fill(1);
}
