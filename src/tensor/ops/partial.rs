//! Copies that take only some of the elements from their source.

use super::copy::copy;
#[cfg(has_kernels)]
use super::together::{SMALL, is_inline};
use crate::error::{Cause, Error, Verb, or_panic};
use crate::layout::HasNode;
use crate::meta::{Array, Nat, Node};
use crate::tensor::TensorBase;
use crate::tensor::storage::access::AsView;
use crate::tensor::storage::lent::Lent;
use crate::tensor::storage::mapping::{Listed, PlainNode, TypedLayout, ViewLayout};
use crate::tensor::storage::sizes::{CopyFrom, check_modes, check_same_sizes};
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
        let (dst, src) = (self.lend_mut(), src.lent());
        check_same_sizes(dst.layout, src.layout).map_err(|fault| fault.during(Verb::Copy))?;
        for (index, (to, from)) in dst.layout.walk().zip(src.layout.walk()).enumerate() {
            if keep(index) {
                // SAFETY: `walk` gives offsets of elements, and the exclusive borrow keeps `self` apart from `src`.
                unsafe { *dst.element(to) = *src.element(from) };
            }
        }
        Ok(())
    }

    /// Copies `src`, which may be smaller in each mode, to the same coordinates here, and fills
    /// the rest with `padding`. This is how a clipped tile becomes a full one. Where the two have
    /// as many leaves, and none of `src` is the larger, each leaf keeps its own coordinate.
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
        let src = src.lent();
        check_modes(&self.layout, src.layout, Cause::ExtentMismatch, |theirs, ours| theirs <= ours)
            .map_err(|fault| fault.during(Verb::Copy))?;
        if src.layout.count() == self.size() {
            // SAFETY: the sizes are equal, and the exclusive borrow keeps `self` apart from `src`.
            unsafe { copy(self.lend_mut(), src) };
            return Ok(());
        }
        let corner = corner(&self.layout, src.layout);
        #[cfg(has_kernels)]
        if const { !is_inline::<L>() } && self.size() > SMALL && src.layout.count() != 0 {
            let by_leaves = const { !is_flat::<L>() } && corner.is_some();
            // SAFETY: the exclusive borrow keeps `self` apart from `src`, which is not empty. The ranks are
            // equal and no mode of `src` is the larger; nor any leaf, if there is a corner.
            unsafe { copy_by_pieces(self.lend_mut(), src, by_leaves, &padding) };
            return Ok(());
        }
        self.fill(padding);
        let dst = self.lend_mut();
        match corner {
            // SAFETY: the corner is a part of `self` with the sizes of `src`.
            Some(corner) => unsafe { copy(Lent { origin: dst.origin, layout: &dst.layout.with(corner) }, src) },
            // SAFETY: `self` stays borrowed, and no mode of `src` is the larger.
            None => unsafe { copy_by_index(dst, src) },
        }
        Ok(())
    }
}

const fn is_flat<L: TypedLayout>() -> bool {
    <<PlainNode<L> as Node>::Depth as Nat>::VALUE <= 1
}

/// The part of `whole` that has the sizes of `part`. Where the two nest alike, each leaf keeps its
/// own coordinate.
#[inline]
fn corner<L: TypedLayout>(whole: &L, part: &impl ViewLayout) -> Option<Loosened<L::Plain>> {
    let (sizes, leaves) = (part.mode_sizes(), part.listed_leaves());
    let theirs = if const { is_flat::<L>() } { sizes.list() } else { leaves.list() };
    let mut ours = whole.unswizzled().node().leaves();
    for (ours, theirs) in ours.slice_mut().iter_mut().zip(theirs) {
        ours.extent = ours.extent.min(theirs.extent);
    }
    let corner = Loosened::<L::Plain>::from_leaves(ours.slice());
    (theirs.len() == ours.slice().len() && check_same_sizes(&corner, part).is_ok()).then_some(corner)
}

/// Writes each element once: a few rectangular pieces are copied, and a few are filled.
///
/// # Safety
///
/// `dst` may be written, has none of the elements of `src`, and has its rank and no smaller mode.
/// `src` is not empty. With `by_leaves`, each leaf counts as a mode.
#[cfg(has_kernels)]
unsafe fn copy_by_pieces<T: Copy>(
    dst: Lent<'_, T, impl ViewLayout>,
    src: Lent<'_, T, impl ViewLayout>,
    by_leaves: bool,
    padding: &T,
) {
    use crate::flat::{self, FlatLeaf};
    use crate::kernel::{self, Memory, Operand};
    use crate::tensor::storage::mapping::Scratch;
    use crate::walk::{Share, piece};
    let (mut ours, mut theirs) = (dst.layout.scratch(), src.layout.scratch());
    let (our_sizes, their_sizes) = (dst.layout.mode_sizes(), src.layout.mode_sizes());
    let (our_leaves, their_leaves) = (dst.layout.listed_leaves(), src.layout.listed_leaves());
    let uncut = |leaves, piece, sizes| piece::Uncut { leaves, piece, sizes: if by_leaves { leaves } else { sizes } };
    let mut layouts = [
        uncut(our_leaves.list(), ours.list_mut(), our_sizes.list()),
        uncut(their_leaves.list(), theirs.list_mut(), their_sizes.list()),
    ];
    piece::pad(&mut layouts, &mut |(start, leaves), inside| {
        let to = dst.operand(leaves).moved(start);
        let everywhere = [FlatLeaf::known(flat::size(leaves), 0)];
        let from = match inside {
            Some((start, leaves)) => src.operand(leaves).moved(start),
            None => Operand {
                memory: Memory::plain((&raw const *padding).cast_mut().cast(), size_of::<T>()),
                leaves: &everywhere,
            },
        };
        // SAFETY: the piece is a part of `dst`, and `from` has as many elements.
        unsafe { kernel::copy(&[to, from], Share::WHOLE) };
    });
}

/// Copies each element to the same index of each top-level mode.
///
/// # Safety
///
/// `dst` may be written, has none of the elements of `src`, and has its rank and no smaller mode.
unsafe fn copy_by_index<T: Copy, L: TypedLayout>(dst: Lent<'_, T, L>, src: Lent<'_, T, impl ViewLayout>) {
    let (ours, theirs) = (dst.layout.mode_sizes(), src.layout.mode_sizes());
    let (ours, theirs) = (ours.list(), theirs.list());
    for (mut rest, from) in src.layout.walk().enumerate() {
        let (mut index, mut scale) = (0, 1);
        for (ours, theirs) in ours.iter().zip(theirs) {
            index += rest % theirs.extent * scale;
            (rest, scale) = (rest / theirs.extent, scale * ours.extent);
        }
        // SAFETY: each digit is below the size of its mode, so the index is in range.
        unsafe { dst.element(dst.layout.plain_offset(index)).write(*src.element(from)) };
    }
}
