//! The signatures and result types of views and tensors.

use static_assertions::assert_impl_all;
use std::fmt::{Debug, Display};
use std::ops::{Range, RangeFull};
use strida::prelude::*;
use strida::typenum::{U2, U4};

type Rows = Layout![(usize, usize):(usize, 1)];
type Small = Layout![(2, 4):(4, 1)];
type Tile = Layout![(2, 4):(usize, 1)];
type Edge = Clipped<Tile, (usize, usize)>;
type Compact = Layout![(usize, usize):(usize, usize)];
type Signed = Layout![(usize, usize):(isize, isize)];
type V<L, T = f32> = View<'static, T, L>;
type M<L> = ViewMut<'static, f32, L>;
type Heap = HeapTensor<f32, Rows>;

assert_impl_all!(V<Rows>: Copy, Send, Sync, Debug, Display, PartialEq, IntoIterator);
assert_impl_all!(M<Rows>: Send, Sync, Debug, Display, PartialEq, IntoIterator);
assert_impl_all!(Heap: Clone, Send, Sync, Debug, Display, PartialEq);
assert_impl_all!(Tensor<u8, Small>: Clone, Send, Sync, Debug, Display, Eq);
assert_impl_all!(Elements<&'static f32, Rows>: Clone, Debug, ExactSizeIterator, Send, Sync);
assert_impl_all!(Tiles<&'static mut f32, Rows, U2>: Debug, ExactSizeIterator, Send, Sync);
assert_impl_all!(Error: Copy, Eq, std::hash::Hash, std::error::Error, Send, Sync, From<FromVecError<f32>>);

#[test]
fn construction() {
    pin! {
        View::new: fn(&'static [f32], Rows) -> Result<V<Rows>, Error>;
        ViewMut::new: fn(&'static mut [f32], Rows) -> Result<M<Rows>, Error>;
        View::from_array: fn(&'static [f32; 8], Small) -> V<Small>;
        ViewMut::from_array: fn(&'static mut [f32; 8], Small) -> M<Small>;
        View::from_raw_parts: unsafe fn(*const f32, Rows) -> V<Rows>;
        ViewMut::from_raw_parts: unsafe fn(*mut f32, Rows) -> M<Rows>;
        matrix: fn(&'static [[f32; 4]; 2]) -> V<Small>;
        matrix_mut: fn(&'static mut [[f32; 4]; 2]) -> M<Small>;
        Tensor::<f32, Small>::new: fn(Small) -> Tensor<f32, Small>;
        Heap::new: fn(Rows) -> Heap;
        Heap::try_new: fn(Rows) -> Result<Heap, Error>;
        Heap::from_vec: fn(Vec<f32>, Rows) -> Result<Heap, FromVecError<f32>>;
        Heap::into_vec: fn(Heap) -> Vec<f32>;
        FromVecError::into_vec: fn(FromVecError<f32>) -> Vec<f32>;
    }
}

/// What a shared view lends outlives the view itself.
#[test]
fn reading() {
    pin! {
        V::layout: fn(&V<Rows>) -> Rows;
        V::shape: fn(&V<Rows>) -> (usize, usize);
        V::size: fn(&V<Rows>) -> usize;
        V::as_ptr: fn(&V<Rows>) -> *const f32;
        V::view: fn(&'static V<Rows>) -> V<Rows>;
        V::as_slice: fn(&V<Rows>) -> Option<&[f32]>;
        V::as_array: fn(&V<Small>) -> &[f32; 8];
        V::as_arrays: fn(&V<Small>) -> &[[f32; 4]; 2];
        V::to_vec: fn(&V<Rows>) -> Vec<f32>;
        V::to_vec_in: fn(&V<Rows>, RowMajor) -> Vec<f32>;
        V::to_heap: fn(&V<Rows>) -> HeapTensor<f32, Compact>;
        V::map: fn(&V<Rows>, fn(&f32) -> u8) -> HeapTensor<u8, Compact>;
        V::fold: fn(&V<Rows>, u8, fn(u8, &f32) -> u8) -> u8;
        V::tensor_like: fn(&V<Tile>) -> Tensor<f32, Small>;
        V::to_tensor: fn(&V<Tile>) -> Tensor<f32, Small>;
        CowTensor::is_view: fn(&CowTensor<'static, f32, Signed>) -> bool;
    }
    let _: fn(V<Rows>) -> Option<&'static f32> = |view| view.get((0, 0));
    let _: fn(V<Rows>) -> Elements<&'static f32, Rows> = |view| view.iter();
    let _: fn(V<Rows>) -> V<Tile> = |view| view.tile(shape!(2, 4), 0);
    let _: fn(V<Rows>) -> Option<V<Edge>> = |view| view.tiles(shape!(2, 4)).next();
    let _: fn(V<Rows>) -> (usize, usize) = |view| view.tiles(shape!(2, 4)).grid();
    let _: fn(V<Rows>) -> V<Layout![(usize, usize, 2):(usize, 1, 0)]> = |view| view.broadcast(shape!(2));
    let _: fn(V<Small>) -> V<Layout![(1, 2):(0, 2)]> = |view| view.partition(layout!((2, 2):(1, 2)), 0);
    let _: fn(&V<Rows>) -> Result<CowTensor<f32, Signed>, Error> = |view| view.reshape_or_copy((1, 1), ColMajor);
}

#[test]
fn writing() {
    pin! {
        M::as_mut_ptr: fn(&mut M<Rows>) -> *mut f32;
        M::view_mut: for<'a> fn(&'a mut M<Rows>) -> ViewMut<'a, f32, Rows>;
        M::get_mut: fn(&mut M<Rows>, usize) -> Option<&mut f32>;
        M::get_unchecked_mut: unsafe fn(&mut M<Rows>, usize) -> &mut f32;
        M::as_mut_slice: fn(&mut M<Rows>) -> Option<&mut [f32]>;
        M::as_mut_array: fn(&mut M<Small>) -> &mut [f32; 8];
        M::as_mut_arrays: fn(&mut M<Small>) -> &mut [[f32; 4]; 2];
        M::iter_mut: fn(&mut M<Rows>) -> Elements<&mut f32, Rows>;
        M::fill: fn(&mut M<Rows>, f32);
        M::clear: fn(&mut M<Rows>);
        M::map_in_place: fn(&mut M<Rows>, fn(&mut f32));
        M::copy_from_alike: fn(&mut M<Small>, V<Tile>);
        M::slice_mut: for<'a> fn(&'a mut M<Rows>, (RangeFull, Range<usize>)) -> ViewMut<'a, f32, Rows>;
        M::into_tiles: fn(M<Rows>, U2) -> Tiles<&'static mut f32, Rows, U2>;
    }
    pin_twins! { M<Small>, &mut M<Small>;
        copy_from / try_copy_from(V<Rows>) -> ();
        copy_if / try_copy_if(V<Rows>, fn(usize) -> bool) -> ();
        copy_padded / try_copy_padded(V<Edge>, f32) -> ();
        zip_with / try_zip_with(&'static Heap, fn(&mut f32, &f32)) -> ();
        zip2_with / try_zip2_with(V<Rows>, V<Tile>, fn(&mut f32, &f32, &f32)) -> ();
        axpby / try_axpby(f32, V<Rows>, f32) -> ();
        gemm / try_gemm(V<Rows>, V<Rows>) -> ();
    }
    pin_twins! { Heap, &'static mut Heap;
        tile_mut / try_tile_mut(Shape![2, 4], usize) -> M<Tile>;
        tiles_mut / try_tiles_mut(U2) -> Tiles<&'static mut f32, Rows, U2>;
        partition_mut / try_partition_mut(Layout![(1, 2):(0, 1)], usize) -> M<Layout![(usize, usize):(usize, 2)]>;
    }
    #[cfg(feature = "rayon")]
    pin_twins!(M<Rows>, &mut M<Rows>; par_copy_from / try_par_copy_from(V<Rows>) -> (););
}

/// `$Kind` takes `$Self`, and gives a view `$View`.
macro_rules! pin_operations {
    ($Kind:ty, $Self:ty => $View:ident) => {
        let _: fn($Self) -> $View<Layout![(usize, usize):(isize, 1)]> = <$Kind>::flip::<0>;
        let _: fn($Self) -> $View<Layout![usize:1]> = <$Kind>::mode::<1>;
        let _: fn($Self) -> $View<Rows> = <$Kind>::flatten;
        let _: fn($Self) -> $View<Rows> = <$Kind>::coalesce;
        let _: fn($Self) -> $View<Rows> = <$Kind>::filter_zeros;
        let _: fn($Self) -> $View<Rows> = <$Kind>::filter;
        let _: fn($Self) -> $View<Rows> = |view| view.narrow::<0>(1..);
        let _: fn($Self) -> Result<$View<Rows>, Error> = |view| view.try_narrow::<0>(1..);
        pin_twins! { $Kind, $Self;
            slice / try_slice((usize, RangeFull)) -> $View<Layout![(usize):(1)]>;
            step_by / try_step_by::<1>(usize) -> $View<Compact>;
            split_at / try_split_at::<0>(usize) -> ($View<Rows>, $View<Rows>);
            compose / try_compose(Shape![2, 4]) -> $View<Tile>;
            logical_divide / try_logical_divide((U2, U4)) -> $View<LogicalDivided<Rows, (U2, U4)>>;
            zipped_divide / try_zipped_divide((U2, U4)) -> $View<ZippedDivided<Rows, (U2, U4)>>;
            tiled_divide / try_tiled_divide((U2, U4)) -> $View<TiledDivided<Rows, (U2, U4)>>;
            flat_divide / try_flat_divide((U2, U4)) -> $View<FlatDivided<Rows, (U2, U4)>>;
            coalesce_by / try_coalesce_by(Shape![1, 1]) -> $View<Rows>;
            select / try_select(Shape![0, 1]) -> $View<Rows>;
            take / try_take(Shape![0, 2]) -> $View<Rows>;
            group / try_group(Shape![0, 2]) -> $View<Layout![((usize, usize)):((usize, 1))]>;
            reshape / try_reshape((usize, usize), RowMajor) -> $View<Signed>;
            collapse / try_collapse(RowMajor) -> $View<Rows>;
        }
    };
}

#[test]
fn layout_operations() {
    pin_operations!(V<Rows>, V<Rows> => V);
    pin_operations!(M<Rows>, M<Rows> => M);
    pin_operations!(Heap, &'static Heap => V);
    pin_twins!(V<Small>, V<Small>; upcast / try_upcast::<2>() -> V<Layout![(2, 2):(2, 1)], [f32; 2]>;);
    pin_twins!(V<Small>, V<Small>; vectors / try_vectors::<4>() -> V<Layout![(2, 1):(1, 1)], Vector<f32, 4>>;);
    pin_twins!(V<Layout![2:1], [f32; 2]>, V<Layout![2:1], [f32; 2]>; downcast / try_downcast() -> V<Layout![4:1]>;);
    pin! {
        V::retype: fn(V<Rows>) -> Result<V<Signed>, Error>;
        V::<Small>::swizzled: fn(V<Small>, Swizzle<U2, U2, U2>) -> Result<V<Swizzled<Swizzle<U2, U2, U2>, Small>>, Error>;
        V::<Edge>::full: fn(&V<Edge>) -> Option<V<Tile>>;
        M::<Edge>::full: for<'a> fn(&'a mut M<Edge>) -> Option<ViewMut<'a, f32, Tile>>;
        V::start: fn(&V<Edge>) -> (usize, usize);
        V::clipped: fn(V<Edge>) -> V<Rows>;
    }
    #[cfg(feature = "bytemuck")]
    pin!(V::<Rows>::cast: fn(V<Rows>) -> Result<V<Rows, u32>, Error>;);
}

#[test]
fn threads() {
    type Deal = ThreadValue<Shape![2, 4], Layout![(2, 4):(1, 2)]>;
    type Coordinates = Identity<(usize, usize), Compact>;
    pin! {
        ThreadValue::new: fn(Shape![2, 4], Layout![(2, 4):(1, 2)]) -> Deal;
        Deal::tile: fn(Deal) -> Shape![2, 4];
        Deal::layout: fn(Deal) -> Layout![(2, 4):(1, 2)];
        Deal::threads: fn(Deal) -> usize;
        Deal::values: fn(Deal) -> usize;
        identity: fn((usize, usize)) -> Coordinates;
        Identity::size: fn(Coordinates) -> usize;
        Identity::get: fn(Coordinates, usize) -> (usize, usize);
        Identity::contains: fn(Coordinates, usize) -> bool;
    }
    let _: fn(V<Small>, Deal) -> V<Layout![(4, 1, 1):(1, 0, 0)]> = |view, deal| view.share(deal, 0);
    let _: Shape![16, 8] = MMA_M16N8K16.c.tile();
}

#[cfg(feature = "ndarray-0_17")]
#[test]
fn ndarray() {
    use ndarray::{Array2, ArrayD, ArrayView2, ArrayViewD, ArrayViewMut2};
    pin! {
        From::from: fn(ArrayView2<'static, f32>) -> V<Signed>;
        From::from: fn(ArrayViewMut2<'static, f32>) -> M<Signed>;
        From::from: fn(ArrayViewD<'static, f32>) -> V<DynLayout>;
        From::from: fn(V<Rows>) -> ArrayView2<'static, f32>;
        From::from: fn(M<Rows>) -> ArrayViewMut2<'static, f32>;
        From::from: fn(V<Rows>) -> Array2<f32>;
        From::from: fn(V<DynLayout>) -> ArrayD<f32>;
    }
}
