//! New tensors on the heap, made from the elements of another.

use super::copy::copy;
use super::together::fold_two;
use crate::algebra::{packed, with_strides};
use crate::dynamic::DynLayout;
use crate::error::{Error, Fault, Verb, or_panic};
use crate::flat::Mode;
use crate::layout::{HasNode, IsLayout};
use crate::meta::*;
use crate::tensor::TensorBase;
use crate::tensor::storage::access::AsView;
use crate::tensor::storage::aligned::Allocation;
use crate::tensor::storage::heap::HeapTensor;
use crate::tensor::storage::mapping::{PlainShape, Scratch, Strided, TypedLayout, ViewLayout};
use crate::tensor::storage::raw::Raw;
use crate::tensor::storage::{Borrowed, Buffer, Owned, Storage};
use crate::tensor::tiling::clipped::Loosened;
use crate::tensor::views::reshape::{Order, Reshaped, check_size, reshaped};
use alloc::vec::Vec;
use core::mem::needs_drop;
use typenum::Bit;

/// The shape of `layout`, compact, with its leaves in the order of `key`.
fn compacted<L: TypedLayout, K: Ord>(layout: &L, key: impl Fn(usize, Mode) -> K) -> Strided<PlainShape<L>> {
    let node: <PlainShape<L> as Shape>::Zip<usize> = packed(layout.unswizzled().node(), |k, mode| Some(key(k, mode)));
    with_strides(node)
}

/// `f` of each element of `source`, at the same coordinate of the compact layout `target`.
fn gather<V: AsView, U, L: IsLayout>(
    source: V,
    target: L,
    mut f: impl FnMut(&V::Elem) -> U,
) -> Result<Allocation<U>, Fault> {
    let source = source.as_view().into_raw();
    // SAFETY: the walk gives each offset of `target` once, and those are `0..size`.
    unsafe {
        Allocation::scattered(target.size(), |filler| {
            let write = |(), [to, from]: [isize; 2]| filler.write(to as usize, f(&*source.element(from)));
            if const { needs_drop::<U>() } {
                // Run-time extents are walked in memory order, so a panic in `f` leaks nothing.
                fold_two(&Loosened::<L>::from_leaves(target.node().leaves().slice()), &source.layout, (), write);
            } else {
                fold_two(&target, &source.layout, (), write);
            }
        })
    }
}

impl<T, S: Storage<Elem = T>, L: TypedLayout> TensorBase<S, L> {
    /// A compact tensor of `f` of each element, with its modes in the memory order of this one.
    /// `f` is called in an unspecified order.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// assert_eq!(View::new(&[1, 2, 3], layout!(2:2))?.map(|x| x * 10).to_vec(), [10, 30]);
    /// # Ok::<(), Error>(())
    /// ```
    #[track_caller]
    pub fn map<U>(&self, f: impl FnMut(&T) -> U) -> HeapTensor<U, Strided<PlainShape<L>>> {
        // Stride 0 wraps around, and comes last.
        let layout = compacted(&self.layout, |_, mode| mode.step().wrapping_sub(1));
        let buffer = or_panic(gather(self, layout, f).map_err(|fault| fault.during(Verb::Store)));
        TensorBase { storage: Owned(buffer), layout }
    }

    /// [`map`](Self::map) with a clone of each element.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// assert_eq!(View::new(&[1, 2, 3], layout!(2:2))?.to_heap().into_vec(), [1, 3]);
    /// # Ok::<(), Error>(())
    /// ```
    #[track_caller]
    pub fn to_heap(&self) -> HeapTensor<T, Strided<PlainShape<L>>>
    where
        T: Clone,
    {
        self.map(T::clone)
    }
}

impl<T: Copy, S: Storage<Elem = T>, L: ViewLayout> TensorBase<S, L> {
    /// The elements in `order`, [`RowMajor`](crate::RowMajor) or [`ColMajor`](crate::ColMajor), by
    /// the kernels of [`copy_from`](Self::copy_from).
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let transposed = matrix(&[[1, 2, 3], [4, 5, 6]]).select(shape!(1, 0));
    /// assert_eq!(transposed.to_vec_in(RowMajor), [1, 4, 2, 5, 3, 6]);
    /// ```
    pub fn to_vec_in<O: Order>(&self, _order: O) -> Vec<T> {
        let extents: Vec<_> = self.layout.scratch().modes().iter().map(|mode| mode.extent).collect();
        let compact = if O::LastFastest::BOOL { DynLayout::row_major } else { DynLayout::col_major };
        let mut out = Vec::with_capacity(self.size());
        // SAFETY: the compact layout has the same size, and gives each of `0..size` once, so the
        // copy fills that much of the new buffer.
        unsafe {
            copy(Raw { origin: out.as_mut_ptr(), layout: compact(&extents[..]) }, self.raw());
            out.set_len(self.size());
        }
        out
    }
}

/// A read-only tensor that either borrows its elements or owns a copy of them.
pub type CowTensor<'a, T, L> = TensorBase<Owned<Cow<'a, T>>, L>;

/// Where the lowest offset is.
pub enum Cow<'a, T> {
    Borrowed(Borrowed<&'a T>),
    Copied(Allocation<T>),
}

impl<T> Sealed for Cow<'_, T> {}

impl<T> Buffer for Cow<'_, T> {
    type Elem = T;

    fn start(&self) -> *const T {
        match self {
            Self::Borrowed(lowest) => lowest.ptr(),
            Self::Copied(buffer) => buffer.start(),
        }
    }
}

impl<T, L> CowTensor<'_, T, L> {
    /// Whether no copy was needed.
    pub fn is_view(&self) -> bool {
        matches!(self.storage.0, Cow::Borrowed(_))
    }
}

impl<T: Clone, S: Storage<Elem = T>, L: IsLayout> TensorBase<S, L> {
    /// `try_reshape`, but where no strides exist, it copies. It refuses only another size.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let padded = View::new(&[1, 2, 0, 0, 3, 4], layout!((2, 2):(4, 1)))?;
    /// let flat = padded.reshape_or_copy(4, RowMajor)?;
    /// assert_eq!((flat.is_view(), flat.to_vec()), (false, vec![1, 2, 3, 4]));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn reshape_or_copy<New: Shape, O: Order>(
        &self,
        shape: New,
        _order: O,
    ) -> Result<CowTensor<'_, T, Reshaped<New>>, Error> {
        let view_or_copy = || {
            check_size(self.layout, shape)?;
            if let Ok(layout) = reshaped::<New, O>(self.layout, shape) {
                // SAFETY: the lowest offset is an element, or 0 in an empty view, so it is not null.
                let lowest = unsafe { Borrowed::new(self.as_ptr().wrapping_sub(layout.origin_index()).cast_mut()) };
                return Ok(TensorBase { storage: Owned(Cow::Borrowed(lowest)), layout });
            }
            let compact = compacted(&self.layout, |k, _| if O::LastFastest::BOOL { !k } else { k });
            let layout = reshaped::<New, O>(compact, shape)?;
            Ok(TensorBase { storage: Owned(Cow::Copied(gather(self, compact, T::clone)?)), layout })
        };
        view_or_copy().map_err(|fault: Fault| fault.during(Verb::Reshape))
    }
}
