use strida::prelude::*;

fn main() {
    strida::atoms::wgmma_ss::<100, 16>().c.tile().size();
}
