use strida::prelude::*;

fn main() {
    let mut data = [0; 8];
    ViewMut::new(&mut data, layout!(8:1)).unwrap().compose(layout!(4:0));
}
