use strida::prelude::*;

fn main() {
    let view = {
        let data = vec![0; 8];
        View::new(&data, layout!(8:1)).unwrap()
    };
    let _ = view[0];
}
