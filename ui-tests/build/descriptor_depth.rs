use strida::atoms::{Descriptor, k_major};

fn main() {
    Descriptor::of::<u16, _>(k_major::<16, 128>());
}
