//! Generic code with several bounds, or one that implies others.
//!
//! Such code breaks when a trait gains a method or an associated type whose name another bound has,
//! loses a supertrait or a blanket implementation, or when a method comes to need one more bound.
#![allow(dead_code, reason = "a generic function is checked without a call")]

use std::fmt::{Debug, Display};
use std::hash::Hash;
use strida::prelude::*;

/// `implies!([A + B] => C + D;)` holds if `A + B` is enough for a type to be `C + D`.
macro_rules! implies {
    ($([$($given:tt)+] => [$($implied:tt)+];)*) => {$(
        const _: () = {
            fn needs<L: $($implied)+>() {}
            fn has<L: $($given)+>() {
                needs::<L>();
            }
        };
    )*};
}

implies! {
    [IsLayout] => [Copy + Display + Debug + Eq + Hash + Send + Sync + Unpin + 'static];
    [IsLayout] => [ViewLayout + TypedLayout<Plain = L> + Coalesce + Flatten + Filter + RightInverse + CompactLike];
    [ViewLayout] => [Clone + Send + Sync];
    [TypedLayout] => [ViewLayout + Copy + 'static];
    [Writable] => [ViewLayout];
    [StaticLayout] => [IsLayout];
    [InlineLayout] => [IsLayout];
    [Contiguous] => [IsLayout];
    [HasShape<Shape![4, 8]>] => [IsLayout];
    [HasAxis<0>] => [IsLayout];
    [Compose<usize>] => [IsLayout];
    [PartitionBy<Layout![4:1]>] => [IsLayout];
    [Collapse<RowMajor>] => [IsLayout];
    [TileBy<Shape![4]>] => [TypedLayout];
    [Vectorize<4>] => [TypedLayout];
    [Gemm<L, L>] => [TypedLayout];
    [CopyFrom<DynLayout>] => [ViewLayout];
    [ZipWith<DynLayout>] => [ViewLayout];
    [IsSwizzle] => [Copy + Display + Send + Sync + 'static];
}

fn write<L: IsLayout + Writable>(data: &mut [u8], layout: L) -> Result<(L::Shape, L::Stride, usize), Error> {
    let mut view = ViewMut::new(data, layout)?;
    view.fill(1);
    view.iter_mut().for_each(|x| *x += 1);
    view[0_usize] = 3;
    Ok((layout.shape(), layout.stride(), layout.size() + layout.cosize() + layout.rank() + layout.offsets().count()))
}

fn own<L: IsLayout + Writable>(layout: L) -> Result<[HeapTensor<u8, L>; 2], Error> {
    Ok([HeapTensor::new(layout), HeapTensor::try_new(layout)?])
}

fn own_any_element<T: Clone + Default, L: Writable>(layout: L) -> HeapTensor<T, L> {
    HeapTensor::new(layout)
}

fn read<T: Clone + Debug + PartialEq, L: ViewLayout>(view: View<'_, T, L>) -> (Vec<T>, Option<&T>, String, bool) {
    (view.to_vec(), view.iter().nth(1), format!("{view:?}"), view.iter().eq(view.iter()))
}

fn fill<T: Clone, L: ViewLayout>(mut view: ViewMut<T, L>, value: T) {
    view.fill(value);
}

fn copy<T: Copy, L: IsLayout + Writable + CopyFrom<M>, M: IsLayout>(to: &mut [T], l: L, from: &[T], m: M) {
    ViewMut::new(to, l).unwrap().copy_from(View::new(from, m).unwrap());
}

fn copy_any<T: Copy, L: CopyFrom<V::Layout>, V: AsView<Elem = T>>(mut to: ViewMut<T, L>, from: V) -> Result<(), Error> {
    to.try_copy_from(from)
}

/// The elements need no bound, and the closure may change what it captures.
fn zip<A, B, L: ZipWith<M>, M: ViewLayout>(mut to: ViewMut<A, L>, from: View<B, M>, f: impl FnMut(&mut A, &B)) {
    to.zip_with(from, f);
}

fn fixed<L: StaticLayout + InlineLayout + Contiguous + Writable>(layout: L) -> (Tensor<u8, L>, usize) {
    (Tensor::<u8, L>::new(layout), L::SIZE + L::COSIZE + L::RANK + L::LEAVES.len())
}

fn length<L: InlineLayout>() -> usize {
    <L::Len as strida::typenum::Unsigned>::USIZE
}

fn chained<L: ZippedDivide<X>, X, Y>(layout: L, x: X, y: Y) -> Coalesced<Composed<L::Output, Y>>
where
    L::Output: Compose<Y>,
{
    layout.zipped_divide(x).compose(y).coalesce()
}

fn by_tiles<L: IsLayout + Writable + TileBy<Shape![2, 2]>>(mut view: ViewMut<u8, L>) {
    view.tile_mut(shape!(2, 2), 0).fill(1);
    view.tiles_mut(shape!(2, 2)).for_each(|mut tile| tile.fill(2));
}

fn by_threads<L: PartitionBy<Threads>, Threads: IsLayout>(view: View<u8, L>, threads: Threads) -> Vec<u8> {
    view.partition(threads, 0).to_vec()
}

fn swizzled<W: IsSwizzle, L: IsLayout>(data: &[u8], layout: Swizzled<W, L>) -> Result<Vec<u8>, Error> {
    Ok(View::new(data, layout)?.to_vec())
}

fn across_threads<'a, T: Send + Sync, L: ViewLayout + 'a>(a: View<'a, T, L>, b: ViewMut<'a, T, L>) -> impl Send + Sync {
    (a, b)
}

fn walker<'a, T: Sync, L: IsLayout>(view: View<'a, T, L>) -> impl ExactSizeIterator<Item = &'a T> {
    view.iter()
}

/// The old solver reads such clauses only while no supertrait is bound to an associated type.
fn computed<L: IsLayout>(layout: L) -> (usize, Tensor<u8, Flattened<L>>)
where
    Coalesced<L>: ModeAt<0>,
    Flattened<L>: InlineLayout,
{
    (layout.coalesce().mode::<0>().size(), Tensor::<u8, Flattened<L>>::new(layout.flatten()))
}

fn listed<T, N, const LEN: usize>(tuple: T) -> [u8; LEN]
where
    T: tuple::Tuple<Length = typenum::Const<LEN>>,
    N: tuple::bounds::Uniform<u8, Tuple = T>,
    typenum::Const<LEN>: strida::generic_array::IntoArrayLength<ArrayLength = N>,
{
    tuple::to_array(tuple)
}
