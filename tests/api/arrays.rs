//! Loops over several tensors, patterns, axes and run-time rank.
#![allow(dead_code, reason = "the compiler checks these functions, and nothing calls them")]

use strida::arrays::ArrayLayout;
use strida::layouts::{
    Along, BroadcastTo, ClippedOf, Columns, Diagonal, Extents, Forward, General, HasRank, Rows, Storable, Tileable,
    Windows,
};
use strida::ops::{Parts, ReduceFrom, Sources, SubViews, Zip, try_zip, zip};
use strida::prelude::*;

type Any<'a> = View<'a, u8, DynLayout>;
type Matrix<'a> = View<'a, u8, Rows<2>>;
type Line = Layout![(usize,):(1,)];
type Starts = Layout![(usize,):(usize,)];

#[test]
fn loops() {
    fn _generic<L: Writable + ReduceFrom<M>, M: ViewLayout, V: Sources<L, Item = u8>, P: Parts>(
        mut dst: ViewMut<f32, L>,
        src: View<u8, M>,
        [a, b]: [V; 2],
        [p, q]: [P; 2],
    ) -> Result<u8, Error> {
        dst.map_from(a, f32::from);
        dst.try_map_from(b, f32::from)?;
        dst.reduce_from(&src, 0.0, f32::from, f32::max);
        dst.try_reduce_from(&src, 0.0, f32::from, f32::max)?;
        let zipped: Zip<P> = zip(p);
        zipped.for_each(|_: P::Item| ());
        Ok(try_zip(q)?.fold(src.sum(), |total, _| total))
    }
    fn _swaps<L: ZipWith<M>, M: ViewLayout>(mut a: ViewMut<String, L>, mut b: ViewMut<String, M>) -> Result<(), Error> {
        a.swap_with(b.view_mut());
        a.try_swap_with(b)
    }
}

#[test]
#[cfg(feature = "rayon")]
fn parallel_loops() {
    use rayon::iter::IndexedParallelIterator;
    fn _each(mut dst: ViewMut<u8, Rows<2>>, src: Matrix) -> Result<usize, Error> {
        dst.par_map_from(src, |x| x);
        dst.try_par_map_from(src, |x| x)?;
        dst.par_reduce_from(src, 0, |x| x, u8::max);
        dst.try_par_reduce_from(src, src.par_sum(), |x| x, u8::max)?;
        zip((&mut dst, src)).par_for_each(|(to, from)| *to = *from);
        Ok(dst.lanes_mut(shape!(0)).par().len())
    }
}

#[test]
fn layouts_by_name() {
    fn _names(_: Columns<2>, _: Forward<3>, _: General<1>, _: Extents<2>, _: ClippedOf<Rows<2>, Shape![4, 4]>) {}
    fn _bounds<L: HasRank<2> + Tileable<Shape![4, 4]>, M: Storable>(_: L, _: M) {}
    fn _rows<const H: usize, const W: usize>(rows: &[[u8; W]; H]) -> View<'_, u8, ArrayLayout<H, W>> {
        ArrayLayout::view(rows)
    }
    fn _owner(owner: HeapTensor<u8, Forward<2>>) -> Result<HeapTensor<u8, Rows<2>>, Error> {
        owner.into_retyped()
    }
}

#[test]
fn patterns() {
    fn _typed(view: Matrix<'_>) -> Result<View<'_, u8, Layout![(2, usize, usize):(usize, usize, 1)]>, Error> {
        strida::try_rearrange!(strida::rearrange!(view, ... -> ...), t (h d) -> h t d, h = 2)
    }
    pin_twins! { DynLayout, &DynLayout;
        rearrange / try_rearrange(&str, &[(&str, usize)]) -> DynLayout;
        reshape / try_reshape(&[usize]) -> DynLayout;
        narrow / try_narrow(usize, std::ops::Range<usize>, isize) -> (DynLayout, isize);
    }
    fn _derived(view: Any<'_>) -> Result<Any<'_>, Error> {
        view.try_rearrange("", &[])?.relayout(DynLayout::flatten)?.relayout(|a| a.slice(0))?.relayout(|a| a.try_mode(0))
    }
}

#[test]
fn axes() {
    fn _typed(view: Matrix<'_>) -> (SubViews<&u8, Line, Starts>, SubViews<&u8, Starts, Line>) {
        let _: HeapTensor<u8, Rows<2>> = view.to_c_order();
        let _: HeapTensor<f32, Rows<2>> = view.map_to_c_order(f32::from);
        let _: HeapTensor<u8, Line> = view.reduce_along(shape!(1), 0, |x| x, u8::max);
        let _: View<u8, Diagonal<Rows<2>>> = view.diagonal();
        let _: [View<u8, Windows<Rows<2>, 1>>; 2] =
            [view.windows::<1>(3, 1, 1), view.try_windows::<1>(3, 1, 1).unwrap()];
        let _: View<u8, Layout![(usize, usize, 3):(0, usize, usize)]> = view.broadcast_to(shape!(2 * 2, 2 * 2, 3));
        (view.along(shape!(0)), view.lanes(shape!(0)))
    }
    fn _generic<I: Extent, L: Along<I> + BroadcastTo<X>, X>(
        mut view: ViewMut<u8, L>,
        mode: I,
        shape: X,
    ) -> Result<usize, Error> {
        let _: HeapTensor<u8, L::COrder> = view.to_c_order();
        let shared = view.try_along(mode)?.len() + view.try_lanes(mode)?.len() + view.try_broadcast_to(shape)?.size();
        let exclusive = view.along_mut(mode).len() + view.lanes_mut(mode).len();
        let checked = view.try_along_mut(mode)?.len() + view.try_lanes_mut(mode)?.len();
        Ok(shared + exclusive + checked + view.try_reduce_along(mode, 0, |x| x, u8::max)?.size())
    }
}
