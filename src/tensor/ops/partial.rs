//! Copies that take only some of the elements from their source.

use super::copy::copy;
use crate::error::{Error, Verb, or_panic};
use crate::layout::HasNode;
use crate::meta::*;
use crate::tensor::TensorBase;
use crate::tensor::storage::access::AsView;
use crate::tensor::storage::mapping::{PlainNode, Scratch, TypedLayout, ViewLayout};
use crate::tensor::storage::raw::Raw;
use crate::tensor::storage::sizes::{CopyFrom, check_modes, check_same_sizes};
use crate::tensor::storage::view::View;
use crate::tensor::storage::{Storage, StorageMut};
use crate::tensor::tiling::clipped::Loosened;

impl<T: Copy, S: Storage<Elem = T>, L: ViewLayout> TensorBase<S, L> {
    /// [`copy_from`](Self::copy_from), for the indices that `keep` accepts. It is asked in index
    /// order, and goes well with [`Identity::contains`](crate::Identity::contains).
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let mut out = [0; 4];
    /// ViewMut::new(&mut out, layout!(4:1))?.copy_if(View::new(&[1, 2, 3, 4], layout!(4:1))?, |i| i < 3);
    /// assert_eq!(out, [1, 2, 3, 0]);
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    #[track_caller]
    pub fn copy_if<V: AsView<Elem = T, Layout = M>, M: ViewLayout>(&mut self, src: V, keep: impl FnMut(usize) -> bool)
    where
        S: StorageMut,
        L: CopyFrom<M>,
    {
        or_panic(self.try_copy_if(src, keep));
    }

    /// [`copy_if`](Self::copy_if), with an error if the sizes differ.
    #[inline]
    pub fn try_copy_if<V: AsView<Elem = T, Layout = M>, M: ViewLayout>(
        &mut self,
        src: V,
        mut keep: impl FnMut(usize) -> bool,
    ) -> Result<(), Error>
    where
        S: StorageMut,
        L: CopyFrom<M>,
    {
        let src = src.as_view();
        check_same_sizes(&self.layout, &src.layout).map_err(|fault| fault.during(Verb::Copy))?;
        for (index, (to, from)) in self.iter_mut().zip(src).enumerate() {
            if keep(index) {
                *to = *from;
            }
        }
        Ok(())
    }

    /// Copies `src`, which may be smaller in each mode, to the same coordinates here, and fills
    /// the rest with `padding`. This is how a clipped tile becomes a full one.
    ///
    /// # Panics
    ///
    /// If the ranks differ, or a mode of `src` is the larger.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let mut tile = Tensor::<i32, _>::new(layout!((2, 2):(2, 1)));
    /// tile.copy_padded(View::new(&[1, 2], layout!((2, 1):(1, 0)))?, -1);
    /// assert_eq!(tile.as_array(), &[1, -1, 2, -1]);
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    #[track_caller]
    pub fn copy_padded<V: AsView<Elem = T>>(&mut self, src: V, padding: T)
    where
        S: StorageMut,
        L: TypedLayout,
    {
        or_panic(self.try_copy_padded(src, padding));
    }

    /// [`copy_padded`](Self::copy_padded), with an error in place of a panic.
    #[inline]
    pub fn try_copy_padded<V: AsView<Elem = T>>(&mut self, src: V, padding: T) -> Result<(), Error>
    where
        S: StorageMut,
        L: TypedLayout,
    {
        let src = src.as_view();
        check_modes(&self.layout, &src.layout, |theirs, ours| theirs <= ours)
            .map_err(|fault| fault.during(Verb::Copy))?;
        if src.size() == self.size() {
            // SAFETY: the sizes are equal, and the exclusive borrow keeps `self` apart from `src`.
            unsafe { copy(self.raw_mut(), src.into_raw()) };
            return Ok(());
        }
        self.fill(padding);
        match corner(&self.layout, &src.layout) {
            // SAFETY: the corner is a part of `self` with the sizes of `src`.
            Some(corner) => unsafe { copy(self.raw_mut().part(corner, 0), src.into_raw()) },
            // SAFETY: `self` stays borrowed, and no mode of `src` is the larger.
            None => unsafe { copy_by_index(self.raw_mut(), src) },
        }
        Ok(())
    }
}

/// The part of `whole` that has the sizes of `part`. Where the two nest alike, each leaf keeps its
/// own coordinate.
#[inline]
fn corner<L: TypedLayout>(whole: &L, part: &impl ViewLayout) -> Option<Loosened<L::Plain>> {
    let (mut sizes, mut leaves) = (part.mode_sizes(), part.scratch());
    let is_flat = const { <<PlainNode<L> as Node>::Depth as Nat>::VALUE <= 1 };
    let theirs = if is_flat { sizes.modes() } else { leaves.modes() };
    let mut ours = whole.unswizzled().node().leaves();
    for (ours, theirs) in ours.slice_mut().iter_mut().zip(&*theirs) {
        ours.extent = ours.extent.min(theirs.extent);
    }
    let corner = Loosened::<L::Plain>::from_leaves(ours.slice());
    (theirs.len() == ours.slice().len() && check_same_sizes(&corner, part).is_ok()).then_some(corner)
}

/// Copies each element to the same index of each top-level mode.
///
/// # Safety
///
/// `dst` may be written, and has the rank of `src` and no smaller mode.
unsafe fn copy_by_index<T: Copy, L: TypedLayout>(dst: Raw<T, L>, src: View<'_, T, impl ViewLayout>) {
    let (mut ours, mut theirs) = (dst.layout.mode_sizes(), src.layout.mode_sizes());
    for (mut rest, element) in src.iter().enumerate() {
        let (mut index, mut scale) = (0, 1);
        for (ours, theirs) in ours.modes().iter().zip(theirs.modes()) {
            index += rest % theirs.extent * scale;
            (rest, scale) = (rest / theirs.extent, scale * ours.extent);
        }
        // SAFETY: each digit is below the size of its mode, so the index is in range.
        unsafe { dst.element(dst.layout.plain_offset(index)).write(*element) };
    }
}
