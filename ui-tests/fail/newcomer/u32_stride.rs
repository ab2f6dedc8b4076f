use strida::prelude::*;

fn main() {
    let pitch: u32 = 8;
    layout!((4, 8):(pitch, 1));
}
