use strida::prelude::*;

fn main() {
    let (w, h): (u32, u32) = (4, 8);
    row_major((h, w));
}
