use strida::prelude::*;

fn send(_: impl Send) {}

fn main() {
    let mut data = [std::rc::Rc::new(0)];
    send(ViewMut::new(&mut data, layout!(1:1)).unwrap());
}
