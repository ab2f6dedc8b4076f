//! Copies between layouts.

use super::together::{SMALL, Together, UNROLLED, is_inline};
use crate::algebra::TensorLike;
use crate::error::{Error, Verb, or_panic};
use crate::layout::{IsLayout, Layout};
use crate::meta::{Bare, is_static};
use crate::tensor::TensorBase;
use crate::tensor::storage::access::AsView;
use crate::tensor::storage::inline::{InlineLayout, Tensor};
use crate::tensor::storage::lent::Lent;
use crate::tensor::storage::mapping::{Listed, PlainShape, TypedLayout, ViewLayout};
use crate::tensor::storage::primitive::is_primitive;
use crate::tensor::storage::sizes::{CopyFrom, check_same_sizes};
use crate::tensor::storage::{Storage, StorageMut};
use core::mem::MaybeUninit;

/// A short static copy is staged in registers, if its elements have no more bytes than this.
const STAGED_BYTES: usize = 16;

/// A line of no more bytes is copied in less time than it takes to call a kernel.
#[cfg(has_kernels)]
const SHORT_LINE_BYTES: usize = 384;

/// Copies each element of `src` to the same index of `dst`.
///
/// # Safety
///
/// `T` is `Copy`, and the two have the same size. `src` may be read and `dst` may be written; its elements are
/// distinct, need not be initialised, and are none of `src`'s.
#[cfg_attr(optimised, inline(always))]
pub(crate) unsafe fn copy<T, L: ViewLayout, M: ViewLayout>(dst: Lent<'_, T, L>, src: Lent<'_, T, M>) {
    // A matrix of run-time extents, such as a clipped tile, is slow to walk in index order. Only a GPU needs that
    // order, which keeps the other side in registers.
    if const { cfg!(has_kernels) && is_staged::<T, L>() != is_staged::<T, M>() } && (dst, src).matrices().is_some() {
        // SAFETY: the caller vouches for both sides.
        return unsafe { copy_inline(dst, src) };
    }
    if const { is_staged::<T, L>() || is_staged::<T, M>() } {
        // All loads come before all stores, so the compiler may use vectors without knowing that
        // the two do not overlap.
        let mut staged = [const { MaybeUninit::<T>::uninit() }; UNROLLED];
        src.layout.walk().fold(0, |index, offset| {
            // SAFETY: `walk` gives the offsets of the elements of `src`, which may be read.
            staged[index].write(unsafe { src.element(offset).read() });
            index + 1
        });
        dst.layout.walk().fold(0, |index, offset| {
            // SAFETY: `walk` gives the offsets of `dst`. The sizes are equal, so `staged[index]` is written.
            unsafe { dst.element(offset).write(staged[index].assume_init_read()) };
            index + 1
        });
        return;
    }
    #[cfg(has_kernels)]
    if const { !is_inline::<L>() && !is_inline::<M>() } {
        // SAFETY: the caller vouches for both sides.
        if unsafe { (dst, src).try_short_line::<T>(SHORT_LINE_BYTES, |(to, from)| to.write(from.read())) } {
            return;
        }
        // A tile that an edge may have clipped keeps its static strides in an inline loop.
        let is_small_tile =
            const { L::SIZE_BOUND <= SMALL || M::SIZE_BOUND <= SMALL } && dst.layout.count() <= UNROLLED;
        if !is_small_tile {
            // SAFETY: the caller promises equal sizes, and distinct writable elements in `dst`, apart from `src`.
            return (dst, src)
                .with_operands(|operands| unsafe { crate::kernel::copy(operands, crate::walk::Share::WHOLE) });
        }
    }
    // SAFETY: the caller vouches for both sides.
    unsafe { copy_inline(dst, src) }
}

/// # Safety
///
/// That of [`copy`].
#[cfg_attr(optimised, inline(always))]
unsafe fn copy_inline<T>(dst: Lent<'_, T, impl ViewLayout>, src: Lent<'_, T, impl ViewLayout>) {
    // SAFETY: the caller promises equal sizes, and distinct writable elements in `dst`, apart from `src`.
    unsafe { (dst, src).fold_inline((), |(), (to, from)| to.copy_from_nonoverlapping(from, 1)) }
}

/// Copies `value` to every element, if that beats a closure. Otherwise it returns false. A closure is slow on short rows,
/// and stores a pixel of three numbers one at a time.
///
/// # Safety
///
/// `dst` may be written. Its elements are distinct, and `value` is none of them.
#[cfg_attr(optimised, inline(always))]
pub(super) unsafe fn try_repeat<T, L: ViewLayout>(dst: Lent<'_, T, L>, value: &T) -> bool {
    if const { is_inline::<L>() || L::SIZE_BOUND <= SMALL } || !is_primitive::<T>() || dst.layout.count() == 0 {
        return false;
    }
    #[cfg(has_kernels)]
    if const { matches!(size_of::<T>(), 1 | 2 | 4 | 8) } {
        // SAFETY: `dst` is not empty and may be written, and such a primitive is `Copy` and has bytes.
        return !L::IS_LINE && (dst,).with_operands(|operands| unsafe { crate::kernel::try_fill(operands, value) });
    }
    let has_runs = || dst.layout.listed_leaves().list().iter().any(|leaf| leaf.step() == 1 && leaf.extent > 1);
    let gains = dst.layout.count() > SMALL && has_runs();
    if gains {
        let everywhere = Layout::new(dst.layout.count(), 0_usize);
        // SAFETY: a primitive is `Copy`, and the source has the size of `dst`. The caller vouches for the rest.
        unsafe { copy(dst, Lent { origin: core::ptr::from_ref(value).cast_mut(), layout: &everywhere }) };
    }
    gains
}

#[cfg_attr(optimised, inline(always))]
const fn is_staged<T, L: ViewLayout>() -> bool {
    is_static::<Bare<L::Len>>() && L::SIZE_BOUND <= UNROLLED && size_of::<T>() <= STAGED_BYTES
}

/// # Copying
impl<T: Copy, S: Storage<Elem = T>, L: ViewLayout> TensorBase<S, L> {
    /// Copies each element of `src` to the same coordinate here, by the fastest kernel that the
    /// two layouts allow. They need the same rank, and equal sizes mode by mode; within a mode,
    /// their nesting may differ.
    ///
    /// # Panics
    ///
    /// If the sizes differ, before anything is written.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let (rows, mut columns) = ([1, 2, 3, 4, 5, 6], [0; 6]);
    /// ViewMut::new(&mut columns, col_major((2, 3)))?.copy_from(View::new(&rows, row_major((2, 3)))?);
    /// assert_eq!(columns, [1, 4, 2, 5, 3, 6]);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias = "copy")]
    #[cfg_attr(optimised, inline(always))]
    #[track_caller]
    pub fn copy_from<V: AsView<Elem = T, Layout = M>, M: ViewLayout>(&mut self, src: V)
    where
        S: StorageMut,
        L: CopyFrom<M>,
    {
        or_panic(self.copy_checked(src));
    }

    /// [`copy_from`](Self::copy_from), with an error if the sizes differ.
    #[cfg_attr(optimised, inline(always))]
    pub fn try_copy_from<V: AsView<Elem = T, Layout = M>, M: ViewLayout>(&mut self, src: V) -> Result<(), Error>
    where
        S: StorageMut,
        L: CopyFrom<M>,
    {
        self.copy_checked(src)
    }

    /// [`copy_from`](Self::copy_from) a source whose shape has the same type. Generic code needs
    /// no bound for it.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// fn duplicate<L: IsLayout>(tile: View<u8, L>) -> HeapTensor<u8, Strided<L::Shape>> {
    ///     let mut copy = tile.map(|_| 0);
    ///     copy.copy_from_alike(tile);
    ///     copy
    /// }
    /// assert_eq!(duplicate(View::new(&[1, 2, 3, 4], row_major((2, 2)))?).into_vec(), [1, 2, 3, 4]);
    /// # Ok::<(), Error>(())
    /// ```
    #[cfg_attr(optimised, inline(always))]
    #[track_caller]
    pub fn copy_from_alike<V>(&mut self, src: V)
    where
        S: StorageMut,
        L: TypedLayout,
        V: AsView<Elem = T, Layout: TypedLayout<Plain: IsLayout<Shape = PlainShape<L>>>>,
    {
        or_panic(self.copy_checked(src));
    }

    #[cfg_attr(optimised, inline(always))]
    fn copy_checked(&mut self, src: impl AsView<Elem = T>) -> Result<(), Error>
    where
        S: StorageMut,
    {
        let src = src.lent();
        check_same_sizes(&self.layout, src.layout).map_err(|fault| fault.during(Verb::Copy))?;
        // SAFETY: the sizes are equal, and the exclusive borrow keeps `self` apart from `src`.
        unsafe { copy(self.lend_mut(), src) };
        Ok(())
    }
}

impl<T, S: Storage<Elem = T>, L: TypedLayout> TensorBase<S, L> {
    /// [`tensor_like`](Self::tensor_like), with a copy of the elements.
    #[cfg_attr(optimised, inline(always))]
    pub fn to_tensor<N>(&self) -> Tensor<T, TensorLike<L::Plain>>
    where
        T: Copy + Default,
        TensorLike<L::Plain>: InlineLayout<Len = N>,
    {
        let mut tensor = self.tensor_like();
        // SAFETY: the new tensor has the same shape, and elements of its own.
        unsafe { copy(tensor.lend_mut(), self.lend()) };
        tensor
    }
}
