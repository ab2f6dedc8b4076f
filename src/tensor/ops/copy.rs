//! Copies between layouts.

#[cfg(not(target_arch = "nvptx64"))]
use super::nest;
use super::together::{UNROLLED, fold_two};
use crate::algebra::TensorLike;
use crate::error::{Error, Verb, or_panic};
use crate::layout::IsLayout;
use crate::meta::*;
use crate::tensor::TensorBase;
use crate::tensor::storage::access::AsView;
use crate::tensor::storage::inline::{Inline, InlineLayout};
use crate::tensor::storage::mapping::{PlainShape, TypedLayout, ViewLayout};
use crate::tensor::storage::raw::Raw;
use crate::tensor::storage::sizes::{CopyFrom, check_same_sizes};
use crate::tensor::storage::{Owned, Storage, StorageMut};
use core::mem::MaybeUninit;
use generic_array::ArrayLength;

/// A short static copy is staged in registers, if its elements have no more bytes than this.
const STAGED_BYTES: usize = 16;

/// Copies each element of `src` to the same index of `dst`.
///
/// # Safety
///
/// The two have the same size. `src` may be read and `dst` may be written; its elements are
/// distinct, need not be initialised, and are none of `src`'s.
#[inline(always)]
pub(crate) unsafe fn copy<T: Copy, L: ViewLayout, M: ViewLayout>(dst: Raw<T, L>, src: Raw<T, M>) {
    if const { is_staged::<T, L>() || is_staged::<T, M>() } {
        // All loads come before all stores, so the compiler may use vectors without knowing that
        // the two do not overlap.
        let mut staged = [MaybeUninit::<T>::uninit(); UNROLLED];
        src.layout.walk().fold(0, |index, offset| {
            // SAFETY: it is an element of `src`.
            staged[index].write(unsafe { *src.element(offset) });
            index + 1
        });
        dst.layout.walk().fold(0, |index, offset| {
            // SAFETY: it is an element of `dst`, and the equal size has filled `staged[index]`.
            unsafe { dst.element(offset).write(staged[index].assume_init()) };
            index + 1
        });
        return;
    }
    #[cfg(not(target_arch = "nvptx64"))]
    if const { L::STRIDED && M::STRIDED } && dst.layout.count() > UNROLLED {
        let mut axes = nest::List::new();
        if list_axes(&dst.layout, &src.layout, &mut axes) {
            // SAFETY: the axes visit the same pairs of elements, so the caller's conditions hold.
            return unsafe { crate::kernel::copy(dst.origin, src.origin, axes.items()) };
        }
    }
    fold_two(&dst.layout, &src.layout, (), |(), [to, from]| {
        // SAFETY: they are elements of the two.
        unsafe { dst.element(to).write(*src.element(from)) }
    });
}

#[inline(always)]
const fn is_staged<T, L: ViewLayout>() -> bool {
    let size = <NatOf<L::Len> as Nat>::VALUE;
    is_static::<Bare<L::Len>>() && size <= UNROLLED && size_of::<T>() <= STAGED_BYTES
}

/// Lists the loops of a copy for the kernels. Returns false if it is empty, or has none.
#[cfg(not(target_arch = "nvptx64"))]
#[inline]
pub(crate) fn list_axes(
    dst: &impl ViewLayout,
    src: &impl ViewLayout,
    axes: &mut nest::List<crate::kernel::Axis>,
) -> bool {
    let (mut to, mut from) = (dst.scratch(), src.scratch());
    let push = |each: nest::Loop<2>| {
        axes.push(crate::kernel::Axis { extent: each.extent, dst: each.strides[0], src: each.strides[1] });
    };
    dst.count() != 0 && nest::refine([nest::merged(&mut to), nest::merged(&mut from)], push)
}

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
    #[inline(always)]
    #[track_caller]
    pub fn copy_from<V: AsView<Elem = T, Layout = M>, M: ViewLayout>(&mut self, src: V)
    where
        S: StorageMut,
        L: CopyFrom<M>,
    {
        or_panic(self.copy_checked(src));
    }

    /// [`copy_from`](Self::copy_from), with an error if the sizes differ.
    #[inline(always)]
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
    #[inline(always)]
    #[track_caller]
    pub fn copy_from_alike<V>(&mut self, src: V)
    where
        S: StorageMut,
        L: TypedLayout,
        V: AsView<Elem = T, Layout: TypedLayout<Plain: IsLayout<Shape = PlainShape<L>>>>,
    {
        or_panic(self.copy_checked(src));
    }

    #[inline(always)]
    fn copy_checked(&mut self, src: impl AsView<Elem = T>) -> Result<(), Error>
    where
        S: StorageMut,
    {
        let src = src.as_view().into_raw();
        check_same_sizes(&self.layout, &src.layout).map_err(|fault| fault.during(Verb::Copy))?;
        // SAFETY: the sizes are equal, and the exclusive borrow keeps `self` apart from `src`.
        unsafe { copy(self.raw_mut(), src) };
        Ok(())
    }
}

impl<T, S: Storage<Elem = T>, L: TypedLayout> TensorBase<S, L> {
    /// [`tensor_like`](Self::tensor_like), with a copy of the elements.
    #[inline(always)]
    pub fn to_tensor<N: ArrayLength>(&self) -> TensorBase<Owned<Inline<T, N>>, TensorLike<L::Plain>>
    where
        T: Copy + Default,
        TensorLike<L::Plain>: InlineLayout<Len = N>,
    {
        let mut tensor = self.tensor_like();
        // SAFETY: the new tensor has the same shape, and elements of its own.
        unsafe { copy(tensor.raw_mut(), self.raw()) };
        tensor
    }
}
