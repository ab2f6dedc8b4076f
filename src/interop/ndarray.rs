//! Views to and from ndarray's without copying, and into its owned arrays. Each leaf is an axis.

use crate::dynamic::DynLayout;
use crate::flat::{self, FlatLeaf};
use crate::layout::{IsLayout, Layout};
use crate::meta::{Extent, Int};
use crate::tensor::api::{RowMajor, View, ViewMut};
use crate::tensor::{Raw, Scratch, ViewLayout};
use alloc::vec::Vec;
use ndarray::{Array, ArrayView, ArrayViewMut, Axis, Dim, Dimension, IxDyn, ShapeBuilder, StrideShape};

/// The extents and the magnitudes of the strides. `D` has an axis for each leaf.
fn unsigned_shape<D: Dimension>(leaves: &[FlatLeaf]) -> StrideShape<D> {
    let (mut extents, mut steps) = (D::zeros(leaves.len()), D::zeros(leaves.len()));
    for (k, leaf) in leaves.iter().enumerate() {
        (extents[k], steps[k]) = (leaf.extent, leaf.step());
    }
    // ndarray moves the pointer along the axes of an empty array too. Its own strides for one are 0.
    if flat::size(leaves) == 0 { extents.into() } else { extents.strides(steps) }
}

fn backward_axes(leaves: &[FlatLeaf]) -> impl Iterator<Item = Axis> {
    (0..leaves.len()).filter(|&k| leaves[k].stride < 0).map(Axis)
}

fn shared_array<T, L: ViewLayout, D: Dimension>(view: View<'_, T, L>) -> ArrayView<'_, T, D> {
    let Raw { origin, layout } = view.into_raw();
    let (lowest, mut scratch) = (origin.wrapping_sub(layout.origin_index()), layout.scratch());
    const { assert!(L::STRIDED) };
    // SAFETY: from the lowest offset, the strides' magnitudes reach the elements that the view has
    // borrowed, which lie in one allocation. The size fits `isize`.
    let mut array = unsafe { ArrayView::from_shape_ptr(unsigned_shape(scratch.list_mut()), lowest) };
    backward_axes(scratch.list_mut()).for_each(|axis| array.invert_axis(axis));
    array
}

#[track_caller]
fn mutable_array<T, L: ViewLayout, D: Dimension>(view: ViewMut<'_, T, L>) -> ArrayViewMut<'_, T, D> {
    let Raw { origin, layout } = view.into_raw();
    let (lowest, mut scratch) = (origin.wrapping_sub(layout.origin_index()), layout.scratch());
    const { assert!(L::STRIDED) };
    assert!(
        !interleave(scratch.list_mut()),
        "cannot convert to a mutable array: the modes of {} interleave",
        layout.shown()
    );
    // SAFETY: from the lowest offset, the strides' magnitudes reach the view's elements, which lie in one
    // allocation, are distinct and are borrowed exclusively. The size fits `isize`.
    let mut array = unsafe { ArrayViewMut::from_shape_ptr(unsigned_shape(scratch.list_mut()), lowest) };
    backward_axes(scratch.list_mut()).for_each(|axis| array.invert_axis(axis));
    array
}

/// Whether a leaf of an injective layout steps into the span of those with shorter strides.
fn interleave(leaves: &[FlatLeaf]) -> bool {
    let reach_below =
        |step| leaves.iter().filter(move |leaf| leaf.step() < step).map(|leaf| (leaf.extent - 1) * leaf.step());
    flat::size(leaves) != 0
        && leaves.iter().any(|leaf| leaf.extent > 1 && leaf.step() <= reach_below(leaf.step()).sum())
}

/// Converts views of a strided `$Layout` into arrays of the dimension `$Dim`.
macro_rules! into_array {
    ([$($generics:tt)*] $Layout:ty => $Dim:ty) => {
        /// Needs the feature `ndarray-0_17`.
        impl<'a, T, $($generics)*> From<View<'a, T, $Layout>> for ArrayView<'a, T, $Dim> {
            fn from(view: View<'a, T, $Layout>) -> Self {
                shared_array(view)
            }
        }

        /// A copy in standard layout. Needs the feature `ndarray-0_17`.
        impl<T: Copy, $($generics)*> From<View<'_, T, $Layout>> for Array<T, $Dim> {
            fn from(view: View<'_, T, $Layout>) -> Self {
                let extents = ArrayView::<_, $Dim>::from(view.view()).raw_dim();
                Self::from_shape_vec(extents, view.to_vec_in(RowMajor)).expect("there is an element for each coordinate")
            }
        }

        /// Needs the feature `ndarray-0_17`.
        impl<'a, T, $($generics)*> From<ViewMut<'a, T, $Layout>> for ArrayViewMut<'a, T, $Dim> {
            /// # Panics
            ///
            /// If the modes interleave, as in `(3,2):(2,3)`. ndarray allows that only in a shared view.
            #[track_caller]
            fn from(view: ViewMut<'a, T, $Layout>) -> Self {
                mutable_array(view)
            }
        }
    };
}

/// ndarray allows `isize::MIN` on an axis that takes no step. No layout has that stride.
fn usable(stride: isize) -> isize {
    if stride == isize::MIN { 0 } else { stride }
}

/// Converts arrays of the dimension `$Dim` into views, with the layout that `$layout` builds.
macro_rules! from_array {
    ($Dim:ty => $Layout:ty, |$extents:ident, $strides:ident| $layout:expr) => {
        /// Needs the feature `ndarray-0_17`.
        impl<'a, T> From<ArrayView<'a, T, $Dim>> for View<'a, T, $Layout> {
            fn from(array: ArrayView<'a, T, $Dim>) -> Self {
                let ($extents, $strides) = (array.shape(), array.strides());
                // SAFETY: the layout has the array's offsets, whose elements are borrowed for `'a`.
                unsafe { Self::from_raw_parts(array.as_ptr(), $layout) }
            }
        }

        /// Needs the feature `ndarray-0_17`.
        impl<'a, T> From<ArrayViewMut<'a, T, $Dim>> for ViewMut<'a, T, $Layout> {
            fn from(mut array: ArrayViewMut<'a, T, $Dim>) -> Self {
                let origin = array.as_mut_ptr();
                let ($extents, $strides) = (array.shape(), array.strides());
                // SAFETY: the layout has the array's offsets, whose elements are distinct and borrowed
                // exclusively for `'a`.
                unsafe { Self::from_raw_parts(origin, $layout) }
            }
        }
    };
}

macro_rules! same {
    ($ignored:tt $Type:ty) => {
        $Type
    };
}

macro_rules! ranks {
    ($($rank:literal: $($k:literal $S:ident $D:ident),+;)*) => {$(
        into_array!([$($S: Extent, $D: Int),+] Layout<($($S,)+), ($($D,)+)> => Dim<[usize; $rank]>);
        from_array!(
            Dim<[usize; $rank]> => Layout<($(same!($k usize),)+), ($(same!($k isize),)+)>,
            |extents, strides| Layout::new(($(extents[$k],)+), ($(usable(strides[$k]),)+))
        );
    )*};
}

ranks! {
    1: 0 S0 D0;
    2: 0 S0 D0, 1 S1 D1;
    3: 0 S0 D0, 1 S1 D1, 2 S2 D2;
    4: 0 S0 D0, 1 S1 D1, 2 S2 D2, 3 S3 D3;
    5: 0 S0 D0, 1 S1 D1, 2 S2 D2, 3 S3 D3, 4 S4 D4;
    6: 0 S0 D0, 1 S1 D1, 2 S2 D2, 3 S3 D3, 4 S4 D4, 5 S5 D5;
}

into_array!([S: Extent, D: Int] Layout<S, D> => Dim<[usize; 1]>);
into_array!([L: IsLayout] L => IxDyn);
into_array!([] DynLayout => IxDyn);
from_array!(IxDyn => DynLayout, |extents, strides| {
    DynLayout::from_slices(extents, &strides.iter().copied().map(usable).collect::<Vec<_>>())
});
