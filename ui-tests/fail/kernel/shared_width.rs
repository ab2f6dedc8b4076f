use strida::prelude::*;

fn main() {
    strida::atoms::k_major::<16, 48>().shape().size();
}
