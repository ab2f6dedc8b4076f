use strida::prelude::*;
use strida::typenum::Const;

fn kernel<const N: usize>()
where
    Const<N>: ConstExtent,
{
}

fn main() {
    kernel::<0>();
}
