//! New tensors on the heap, made from the elements of another.

use super::copy::copy;
use super::fields;
use super::reduce::Reduction;
use super::together::Together;
use crate::error::{Error, Fault, Verb, or_panic};
use crate::layout::IsLayout;
use crate::meta::{Extent, INTERNAL, Sealed, Shape};
use crate::tensor::TensorBase;
use crate::tensor::storage::aligned::Allocation;
use crate::tensor::storage::heap::HeapTensor;
use crate::tensor::storage::lent::Lent;
use crate::tensor::storage::mapping::{PlainShape, Strided, TypedLayout, ViewLayout, compacted};
use crate::tensor::storage::primitive::is_primitive;
use crate::tensor::storage::{Borrowed, Buffer, Owned, Storage};
use crate::tensor::tiling::along::Along;
use crate::tensor::views::reshape::{Order, Reshaped, check_size, reshaped};
use crate::walk::Access;
use alloc::vec::Vec;
use core::mem::{MaybeUninit, needs_drop};
use typenum::Bit;

/// Fills `room` by calling `make` with each element of `source`, and the place at the same index of `target`.
/// That is a reference for the reason given at [`writer`](super::map::writer).
///
/// # Safety
///
/// `target` has the size of `source`, and gives each of `0..size` once. `room` is empty, and has
/// room for that many. `make` writes a value to its place.
#[cfg_attr(optimised, inline(always))]
unsafe fn gather<T, U>(
    room: Allocation<U>,
    target: &impl ViewLayout,
    source: Lent<'_, T, impl ViewLayout>,
    mut make: impl FnMut(&T, &mut MaybeUninit<U>),
) -> Allocation<U> {
    // SAFETY: the caller promises that `target` covers `0..size` of the empty `room`, and either fold
    // writes each of those elements once. `done` counts only a written prefix.
    unsafe {
        room.filled(target.count(), |origin, done| {
            let target = Lent { origin, layout: target };
            if const { needs_drop::<U>() } {
                // In memory order, what is written can be counted, and so dropped if `make` panics.
                // A layout with too many loops for that order may leak some instead.
                (target, source).fold_in_memory_order((), |(), [to, from]| {
                    make(&*source.element(from), &mut *target.element(to).cast());
                    *done += usize::from(to as usize == *done);
                });
            } else {
                // Results of other sizes are seldom stored in vectors, so a buffer would only add a pass.
                let writing = if size_of::<U>().is_power_of_two() { Access::Write } else { Access::Pinned };
                (source, target).fold::<(), true>([Access::Pinned, writing], (), move |(), (from, to)| {
                    make(&*from, &mut *to.cast())
                });
            }
        })
    }
}

/// [`gather`], with a clone of each element. Numbers go by the faster loops of a copy.
///
/// # Safety
///
/// `target` has the size of `source`, and gives each of `0..size` once. `room` is empty, and has
/// room for that many.
#[cfg_attr(optimised, inline(always))]
unsafe fn gather_clones<T: Clone>(
    room: Allocation<T>,
    target: &impl ViewLayout,
    source: Lent<'_, T, impl ViewLayout>,
) -> Allocation<T> {
    // SAFETY: the caller promises that `target` has the size of `source`, and covers `0..size` of the
    // empty `room`. A primitive is `Copy`.
    unsafe {
        if is_primitive::<T>() {
            room.filled(target.count(), |origin, _| copy(Lent { origin, layout: target }, source))
        } else {
            gather(room, target, source, |element, to| _ = to.write(element.clone()))
        }
    }
}

/// # Into a new tensor or `Vec`
///
/// These need the feature `alloc`.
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
    pub fn map<U>(&self, mut f: impl FnMut(&T) -> U) -> HeapTensor<U, Strided<PlainShape<L>>> {
        let (room, layout) = self.room_alike();
        // SAFETY: the layout is compact and has the shape of `self`, and `room` is empty and that large.
        let made = unsafe {
            gather(room, &layout, self.lend(), move |element, to| fields::write(to.as_mut_ptr(), f(element)))
        };
        TensorBase { storage: Owned(made), layout }
    }

    /// Room for as many elements as here, and a compact layout in the same memory order.
    #[track_caller]
    fn room_alike<U>(&self) -> (Allocation<U>, Strided<PlainShape<L>>) {
        let room = or_panic(Allocation::with_capacity(self.size()).map_err(|fault| fault.during(Verb::Store)));
        // Leaves are ordered by stride. Subtracting 1 wraps a stride of 0 around, so that it comes last.
        (room, compacted(&self.layout.unswizzled(), |_, leaf| leaf.step().wrapping_sub(1)))
    }

    /// A compact copy that keeps **this tensor's memory order**, which is the quickest to make. For
    /// NumPy's order, use [`to_c_order`](Self::to_c_order).
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let merged = strida::rearrange!(View::new(b"abcdABCD", row_major((2, 2, 2))).unwrap(), a b c -> b (a c));
    /// assert_eq!(merged.to_heap().into_vec(), b"abcdABCD");
    /// ```
    #[track_caller]
    pub fn to_heap(&self) -> HeapTensor<T, Strided<PlainShape<L>>>
    where
        T: Clone,
    {
        let (room, layout) = self.room_alike();
        // SAFETY: the layout is compact and has the shape of `self`, and `room` is empty and that large.
        TensorBase { storage: Owned(unsafe { gather_clones(room, &layout, self.lend()) }), layout }
    }
}

impl<T: Copy, S: Storage<Elem = T>, L: ViewLayout> TensorBase<S, L> {
    /// The elements with **the last leaf fastest** for [`RowMajor`](crate::RowMajor), or the first
    /// for [`ColMajor`](crate::ColMajor). If a mode is nested, neither is NumPy's order: for that, use
    /// [`to_c_order`](Self::to_c_order).
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let transposed = matrix(&[[1, 2, 3], [4, 5, 6]]).select(shape!(1, 0));
    /// assert_eq!(transposed.to_vec_in(RowMajor), [1, 4, 2, 5, 3, 6]);
    ///
    /// let merged = strida::rearrange!(View::new(b"abcdABCD", row_major((2, 2, 2))).unwrap(), a b c -> b (a c));
    /// assert_eq!(merged.to_vec_in(RowMajor), b"aAbBcCdD");
    /// ```
    pub fn to_vec_in<O: Order>(&self, _order: O) -> Vec<T> {
        let (room, layout) =
            (Allocation::from(Vec::with_capacity(self.size())), self.layout.compacted_leaves(O::LastFastest::BOOL));
        // SAFETY: the layout is compact and has the same size, so the copy fills that much of the room.
        unsafe { room.filled(self.size(), |origin, _| copy(Lent { origin, layout: &layout }, self.lend())) }.into_vec()
    }
}

impl<T, S: Storage<Elem = T>, L: ViewLayout> TensorBase<S, L> {
    /// A compact copy in **NumPy's order**: row-major, with the last mode fastest. Each element keeps
    /// its coordinate, and each top-level mode gets one stride. `into_vec` then copies nothing.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let merged = strida::rearrange!(View::new(b"abcdABCD", row_major((2, 2, 2))).unwrap(), a b c -> b (a c));
    /// let copy = merged.to_c_order();
    /// assert_eq!(copy.layout().to_string(), "(2,4):(4,_1)");
    /// assert_eq!(copy.into_vec(), b"abABcdCD");
    /// ```
    #[doc(alias = "row-major", alias = "row_major", alias = "contiguous", alias = "ascontiguousarray")]
    #[doc(alias = "as_standard_layout", alias = "to_owned")]
    pub fn to_c_order(&self) -> HeapTensor<T, L::COrder>
    where
        T: Clone,
    {
        let (room, layout) = (Allocation::from(Vec::with_capacity(self.size())), self.layout.c_order());
        // SAFETY: the layout is compact, and its modes have the sizes of those of `self`.
        TensorBase { storage: Owned(unsafe { gather_clones(room, &layout, self.lend()) }), layout }
    }

    /// [`to_c_order`](Self::to_c_order), with `f` of each element, at the speed of
    /// [`map_from`](Self::map_from). Unlike `map`, it takes a view of a `DynLayout` too.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let pixels = View::new(&[0_u8, 51, 255, 102], DynLayout::col_major([2, 2]))?;
    /// assert_eq!(pixels.map_to_c_order(|x| f32::from(x) / 255.0).into_vec(), [0.0, 1.0, 0.2, 0.4]);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias = "mapv", alias = "astype")]
    #[inline]
    pub fn map_to_c_order<U: Copy>(&self, mut f: impl FnMut(T) -> U) -> HeapTensor<U, L::COrder>
    where
        T: Copy,
    {
        let (room, layout) = (Allocation::from(Vec::with_capacity(self.size())), self.layout.c_order());
        // SAFETY: the layout is compact and has the same size, so the loop fills that much of the room.
        let filled = unsafe {
            room.filled(self.size(), |origin: *mut U, _| {
                let both = (Lent { origin, layout: &layout }, self.lend());
                both.fold::<(), false>([Access::Write, Access::Read], (), move |(), (to, from)| {
                    fields::write(to, f(fields::read(from)))
                });
            })
        };
        TensorBase { storage: Owned(filled), layout }
    }

    /// A new tensor without one mode, in NumPy's order, with the total of each of that mode's
    /// [`lanes`](Self::lanes). The other arguments are those of [`reduce_from`](Self::reduce_from).
    ///
    /// # Panics
    ///
    /// If a `DynLayout` has no such mode. For any other layout, that is a compile error.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let rows = matrix(&[[1, 2, 3], [4, 5, 6]]);
    /// assert_eq!(rows.reduce_along(shape!(0), 0, |x| x, |a, b| a + b).into_vec(), [5, 7, 9]);
    /// assert_eq!(rows.reduce_along(shape!(1), i32::MIN, |x| x, i32::max).into_vec(), [3, 6]);
    /// ```
    #[doc(alias = "sum_axis", alias = "fold_axis", alias = "map_axis")]
    #[inline]
    #[track_caller]
    pub fn reduce_along<I: Extent, Others: ViewLayout, U: Copy>(
        &self,
        mode: I,
        identity: U,
        map: impl FnMut(T) -> U,
        combine: impl FnMut(U, U) -> U,
    ) -> HeapTensor<U, Others::COrder>
    where
        T: Copy,
        L: Along<I, Others = Others>,
    {
        or_panic(self.try_reduce_along(mode, identity, map, combine))
    }

    /// [`reduce_along`](Self::reduce_along), with an error in place of a panic.
    #[inline]
    pub fn try_reduce_along<I: Extent, Others: ViewLayout, U: Copy>(
        &self,
        mode: I,
        identity: U,
        map: impl FnMut(T) -> U,
        combine: impl FnMut(U, U) -> U,
    ) -> Result<HeapTensor<U, Others::COrder>, Error>
    where
        T: Copy,
        L: Along<I, Others = Others>,
    {
        let (_, others) = self.layout.apart(mode, INTERNAL).map_err(|fault| fault.during(Verb::Reduce))?;
        let layout = others.c_order();
        let mut totals = alloc::vec![identity; layout.count()];
        // SAFETY: there is a total for each coordinate of the other modes, in a buffer of their own.
        unsafe { Reduction { src: self.lend(), identity, map, combine }.along(mode.get(), &mut totals) };
        Ok(TensorBase { storage: Owned(Allocation::from(totals)), layout })
    }

    /// The elements in index order, with **the first mode fastest**. For NumPy's order, use
    /// [`to_c_order`](Self::to_c_order).
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let merged = strida::rearrange!(View::new(b"abcdABCD", row_major((2, 2, 2))).unwrap(), a b c -> b (a c));
    /// assert_eq!(merged.to_vec(), b"acbdACBD");
    /// ```
    pub fn to_vec(&self) -> Vec<T>
    where
        T: Clone,
    {
        let room = Allocation::from(Vec::with_capacity(self.size()));
        // SAFETY: the layout is compact, and has the same size.
        unsafe { gather_clones(room, &self.layout.compacted_leaves(false), self.lend()) }.into_vec()
    }
}

/// A read-only tensor that either borrows its elements or owns a copy of them.
/// Needs the feature `alloc`.
pub type CowTensor<'a, T, L> = TensorBase<Owned<Cow<'a, T>>, L>;

/// The buffer of a [`CowTensor`]: another tensor's elements, by the address of the lowest one, or a copy.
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
                // SAFETY: this is the address of an element, or the origin of an empty view, so it is not null.
                let lowest = unsafe { Borrowed::new(self.as_ptr().wrapping_sub(layout.origin_index()).cast_mut()) };
                return Ok(TensorBase { storage: Owned(Cow::Borrowed(lowest)), layout });
            }
            let compact = compacted(&self.layout, |k, _| if O::LastFastest::BOOL { !k } else { k });
            let layout = reshaped::<New, O>(compact, shape)?;
            // SAFETY: `compact` has the shape of `self` and no gaps, and the new allocation is that large.
            let copied = unsafe { gather_clones(Allocation::with_capacity(self.size())?, &compact, self.lend()) };
            Ok(TensorBase { storage: Owned(Cow::Copied(copied)), layout })
        };
        view_or_copy().map_err(|fault: Fault| fault.during(Verb::Reshape))
    }
}
