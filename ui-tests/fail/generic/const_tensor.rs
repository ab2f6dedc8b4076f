use strida::prelude::*;
use strida::typenum::{Const, U};

fn scratch<const N: usize>()
where
    Const<N>: ConstExtent,
{
    let mut tile = Tensor::<f32, _>::new(row_major((U::<N>::NEW, U::<N>::NEW)));
    tile.fill(1.0);
}

fn main() {}
