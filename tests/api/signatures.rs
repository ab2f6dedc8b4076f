//! The names in `strida::layouts`, and what each bound implies.
#![allow(dead_code, reason = "a generic function is checked without a call")]

use strida::layouts::{ClippedOf, Columns, Extents, Forward, General, HasRank, Rows, Storable, Tileable};
use strida::prelude::*;

const _: fn(Extents<2>) -> (usize, usize) = |same| same;
const _: fn(Rows<2>) -> Layout![(usize, usize):(usize, 1)] = |same| same;
const _: fn(Columns<2>) -> Layout![(usize, usize):(1, usize)] = |same| same;
const _: fn(Forward<2>) -> Layout![(usize, usize):(usize, usize)] = |same| same;
const _: fn(General<2>) -> Layout![(usize, usize):(isize, isize)] = |same| same;

fn ranked<L: HasRank<2> + IsLayout + Writable>(data: &mut [u8], layout: L) -> Result<u8, Error> {
    Ok(ViewMut::new(data, layout)?.flip::<1>().select(shape!(1, 0))[(0, 1)])
}

fn tiled<'a, L: Tileable<X>, X>(view: View<'a, u8, L>, tiler: X) -> Option<View<'a, u8, ClippedOf<L, X>>> {
    view.into_tiles(tiler).next()
}

fn stored<L: Storable>(layout: L) -> Tensor<u8, L> {
    Tensor::<u8, L>::new(layout)
}

fn alike<L: IsLayout, N: strida::generic_array::ArrayLength>(view: View<u8, L>) -> Tensor<u8, TensorLike<L>>
where
    TensorLike<L>: InlineLayout<Len = N>,
{
    view.to_tensor::<N>()
}

fn retyped(tensor: HeapTensor<u8, Forward<2>>) -> Result<HeapTensor<u8, Rows<2>>, Error> {
    let _: View<u8, General<2>> = tensor.retype()?;
    tensor.into_retyped()
}
