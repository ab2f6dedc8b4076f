use strida::prelude::*;

fn main() {
    strida::atoms::mma_sync::<16, 8, 32, 16>().c.tile().size();
}
