use strida::prelude::*;
use strida::verify;

fn send<L: StaticLayout, const N: usize>(_: &[u8; N], _: L) {
    const { verify::fits::<L>(N).expect("the buffer is too short") };
}

fn main() {
    send(&[0; 48], layout!((4, 8):(16, 1)));
}
