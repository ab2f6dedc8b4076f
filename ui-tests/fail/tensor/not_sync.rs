use strida::prelude::*;

fn share(_: impl Sync) {}

fn main() {
    let data = [std::cell::Cell::new(0)];
    share(View::new(&data, layout!(1:1)).unwrap());
}
