//! The same view under another type of layout.

use crate::error::{Cause, Error, Verb};
use crate::flat::{self, FlatLeaf};
use crate::layout::{HasNode, Layout};
use crate::meta::{Array, Node, Shape, Stride};
use crate::shape::StrideFor;
use crate::tensor::TensorBase;
#[cfg(feature = "alloc")]
use crate::tensor::storage::heap::HeapTensor;
use crate::tensor::storage::mapping::{Scratch, ViewLayout};
use crate::tensor::storage::raw::Raw;
use crate::tensor::storage::sizes::check_same_sizes;
use crate::tensor::storage::view::View;
use crate::tensor::storage::{Borrowed, Buffer, Owned, Reference};

/// `layout` as the type `Layout<S, D>`, if that can hold the same modes.
#[inline]
fn retyped<S: Shape, D: Stride + StrideFor<S>, L: ViewLayout>(layout: &L) -> Option<Layout<S, D>> {
    let mut scratch = layout.scratch();
    let old = scratch.list_mut();
    // A leaf that never takes a step can have any stride, and in an empty view none takes one.
    let steps = |leaf: &FlatLeaf| leaf.extent > 1 && layout.count() != 0;
    old.iter_mut().filter(|leaf| !steps(leaf)).for_each(|leaf| leaf.stride = leaf.stride.abs());
    let agree = |(old, new): (&FlatLeaf, &FlatLeaf)| {
        flat::holds(*new, old.extent, if steps(old) { old.stride } else { new.stride })
    };
    // Static leaves ignore the values that they are given, so they are compared afterwards.
    let typed = Layout::<S, D>::from_leaves(old).validated().ok()?;
    let new = typed.node().leaves();
    let same_leaves = old.len() == new.slice().len() && old.iter().zip(new.slice()).all(agree);
    (L::STRIDED && same_leaves && check_same_sizes(&typed, layout).is_ok()).then_some(typed)
}

/// # Changing the type of the layout or of the elements
impl<R: Reference, L: ViewLayout> TensorBase<Borrowed<R>, L> {
    /// The same view under the layout type `Layout<S, D>`. That may forget static leaves, make
    /// run-time ones static, or give a view under a `DynLayout` a rank.
    ///
    /// It refuses a swizzled view, and a type with other modes or other static leaves. The strides of
    /// an empty view do not count.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// fn corner(any: View<i32, Layout![(usize, usize):(isize, isize)]>) -> i32 {
    ///     any[(0, 0)]
    /// }
    /// assert_eq!(corner(matrix(&[[1, 2], [3, 4]]).flip::<0>().retype()?), 3);
    ///
    /// let view = View::new(&[1, 2, 3, 4], row_major((2, 2)))?;
    /// let fixed: View<_, Layout![(2, 2):(2, 1)]> = view.retype()?;
    /// assert_eq!(fixed.as_array(), &[1, 2, 3, 4]);
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    pub fn retype<S: Shape, D: Stride + StrideFor<S>>(self) -> Result<TensorBase<Borrowed<R>, Layout<S, D>>, Error> {
        let Raw { origin, layout } = self.into_raw();
        let layout = retyped(&layout).ok_or(Cause::OtherLeaves.fault().during(Verb::Convert))?;
        // SAFETY: each index has the offset that it had.
        Ok(unsafe { Raw { origin, layout }.view() })
    }
}

/// The same on an owner, which lends a shared view.
impl<B: Buffer, L: ViewLayout> TensorBase<Owned<B>, L> {
    /// A shared view under the layout type `Layout<S, D>`, if that can hold the same modes.
    #[inline]
    pub fn retype<S: Shape, D: Stride + StrideFor<S>>(&self) -> Result<View<'_, B::Elem, Layout<S, D>>, Error> {
        self.view().retype()
    }
}

/// Needs the feature `alloc`.
#[cfg(feature = "alloc")]
impl<T, L: ViewLayout> HeapTensor<T, L> {
    /// The same tensor under the layout type `Layout<S, D>`, with no copy. It refuses where
    /// [`retype`](crate::View::retype) does, and then drops the elements.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let doubled = matrix(&[[1, 2], [3, 4]]).map(|x| 2 * x);
    /// let rows: HeapTensor<i32, strida::layouts::Rows<2>> = doubled.into_retyped()?;
    /// assert_eq!(rows.into_vec(), [2, 4, 6, 8]);
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    pub fn into_retyped<S: Shape, D: Stride + StrideFor<S>>(self) -> Result<HeapTensor<T, Layout<S, D>>, Error> {
        // Each index has the offset that it had, so the lowest is still element 0 of the buffer.
        let layout = self.retype()?.layout;
        Ok(TensorBase { storage: self.storage, layout })
    }
}
