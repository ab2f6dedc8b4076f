//! Views to and from ndarray's, without copying. Each leaf is an axis.

use crate::dynamic::DynLayout;
use crate::layout::{IsLayout, Layout};
use crate::meta::{Extent, Int};
use crate::tensor::api::{View, ViewMut};
use crate::tensor::{Raw, Scratch, ViewLayout};
use ndarray::{ArrayView, ArrayViewMut, Axis, Dim, Dimension, IxDyn, RawArrayViewMut, ShapeBuilder};

/// The same elements as a raw ndarray view. `D` has an axis for each leaf of a strided layout.
fn raw_array<T, D: Dimension>(raw: Raw<T, impl ViewLayout>) -> RawArrayViewMut<T, D> {
    let mut scratch = raw.layout.scratch();
    let modes = scratch.modes();
    let (mut extents, mut steps) = (D::zeros(modes.len()), D::zeros(modes.len()));
    for (k, mode) in modes.iter().enumerate() {
        extents[k] = mode.extent;
        // ndarray moves the pointer along the axes of an empty array too.
        steps[k] = if raw.layout.count() == 0 { 0 } else { mode.step() };
    }
    let lowest = raw.origin.wrapping_sub(raw.layout.origin_index());
    // SAFETY: from the lowest offset, the strides' magnitudes reach the same elements, which lie
    // in one allocation. The size fits `isize`, and no stride is negative.
    let mut array = unsafe { RawArrayViewMut::from_shape_ptr(extents.strides(steps), lowest) };
    for (k, _) in modes.iter().enumerate().filter(|(_, mode)| mode.stride < 0) {
        array.invert_axis(Axis(k));
    }
    array
}

/// Converts views of a strided `$Layout` into arrays of the dimension `$Dim`.
macro_rules! into_array {
    ([$($generics:tt)*] $Layout:ty => $Dim:ty) => {
        impl<'a, T, $($generics)*> From<View<'a, T, $Layout>> for ArrayView<'a, T, $Dim> {
            fn from(view: View<'a, T, $Layout>) -> Self {
                // SAFETY: the view has borrowed these elements for `'a`.
                unsafe { raw_array(view.into_raw()).deref_into_view() }
            }
        }

        impl<'a, T, $($generics)*> From<ViewMut<'a, T, $Layout>> for ArrayViewMut<'a, T, $Dim> {
            fn from(view: ViewMut<'a, T, $Layout>) -> Self {
                // SAFETY: the view has borrowed these distinct elements exclusively for `'a`.
                unsafe { raw_array(view.into_raw()).deref_into_view_mut() }
            }
        }
    };
}

/// Converts arrays of the dimension `$Dim` into views, with the layout that `$layout` builds.
macro_rules! from_array {
    ($Dim:ty => $Layout:ty, |$extents:ident, $strides:ident| $layout:expr) => {
        impl<'a, T> From<ArrayView<'a, T, $Dim>> for View<'a, T, $Layout> {
            fn from(array: ArrayView<'a, T, $Dim>) -> Self {
                let ($extents, $strides) = (array.shape(), array.strides());
                // SAFETY: the layout has the array's offsets, whose elements are borrowed for `'a`.
                unsafe { Self::from_raw_parts(array.as_ptr(), $layout) }
            }
        }

        impl<'a, T> From<ArrayViewMut<'a, T, $Dim>> for ViewMut<'a, T, $Layout> {
            fn from(mut array: ArrayViewMut<'a, T, $Dim>) -> Self {
                let origin = array.as_mut_ptr();
                let ($extents, $strides) = (array.shape(), array.strides());
                // SAFETY: as above, and a mutable array's elements are distinct and exclusive.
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
            |extents, strides| Layout::new(($(extents[$k],)+), ($(strides[$k],)+))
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
from_array!(IxDyn => DynLayout, |extents, strides| DynLayout::from_slices(extents, strides));
