//! Tensors that hold their elements inline.

use super::mapping::TypedLayout;
use super::{Buffer, BufferMut, Owned, Storage};
use crate::algebra::{TensorLike, dense};
use crate::check::{
    Aliasing, Distinct, StaticLayout, origin_in_array,
    verify::{self, Described},
};
use crate::layout::{IsLayout, Layout, NodeOf};
use crate::meta::{
    CeilOver, Cosize, Int, IsStatic, Nat, NatOf, Require, Sealed, Shape, Stride, Then, Times, U0, cause,
    for_each_tuple, holds,
};
use crate::swizzle::{Block, IsSwizzle, Swizzle, Swizzled};
use crate::tensor::TensorBase;
use core::mem::{self, MaybeUninit};
use core::{ptr, slice};

/// Elements under a static layout, held inline with no overhead: on the stack, or in registers.
///
/// Its methods are on [`TensorBase`].
///
/// ```
/// use strida::prelude::*;
///
/// let mut tile = Tensor::<f32, _>::new(layout!((4, 8):(8, 1)));
/// tile[(1, 2)] = 1.0;
/// assert_eq!(size_of_val(&tile), 32 * 4);
/// ```
#[doc(alias = "make_tensor", alias = "make_fragment")]
pub type Tensor<T, L> = TensorBase<Owned<Inline<T, <L as InlineLen>::Room>>, L>;

/// A layout that a [`Tensor`] can have: static, and [`Writable`](crate::Writable).
#[diagnostic::on_unimplemented(
    message = "cannot store a tensor: this is not a plain layout, or generic code needs the bound `InlineLayout`",
    label = "not known to hold",
    note = "in generic code, add a `where` clause with `strida::InlineLayout`, so that each caller is checked"
)]
pub trait InlineLayout: Storable {
    /// The cosize, as the length of a `GenericArray`.
    type Len: Length;
}

// Some compilers' next trait solver overflows on every `ArrayLength`: see `codegen/probe.rs`.
#[cfg(deep_array_lengths)]
use crate::meta::Nat as Length;
#[cfg(not(deep_array_lengths))]
use generic_array::ArrayLength as Length;

#[cfg_attr(short_errors, diagnostic::do_not_recommend)]
impl<S: Shape, D: Stride> InlineLayout for Layout<S, D>
where
    Self: Storable,
    Slots<Self>: Length,
{
    type Len = Slots<Self>;
}

/// A layout that a [`Tensor`] can have. It is [`InlineLayout`] without the length of a `GenericArray`,
/// which is too deep a proof for rust-analyzer, and for the next trait solver at its default limit.
#[diagnostic::on_unimplemented(
    message = "cannot store a tensor: this is not a plain layout, or generic code needs the bound `InlineLayout`",
    label = "not known to hold",
    note = "in generic code, add a `where` clause with `strida::InlineLayout`, so that each caller is checked"
)]
pub trait Storable: Holdable + StaticLayout + Distinct {}

#[cfg_attr(short_errors, diagnostic::do_not_recommend)]
impl<S: Shape, D: Stride> Storable for Layout<S, D> where Self: Holdable + StaticLayout + Distinct {}

/// What the constructors ask for: a [`Storable`] layout, swizzled or not. It is a single proof, so
/// that a misuse is one error.
#[diagnostic::on_unimplemented(
    message = "cannot store a tensor: this is not a plain layout, or generic code needs the bound `InlineLayout`",
    label = "not known to hold",
    note = "in generic code, add a `where` clause with `strida::InlineLayout`, so that each caller is checked"
)]
pub trait Holdable: Described + Copy {}

#[cfg_attr(short_errors, diagnostic::do_not_recommend)]
impl<S: Shape, D: Stride> Holdable for Layout<S, D> where
    Then<Require<IsStatic<NodeOf<Self>>, cause::NotStatic>, Aliasing<NodeOf<Self>>>: holds::InlineLayout
{
}

#[cfg_attr(short_errors, diagnostic::do_not_recommend)]
impl<W: IsSwizzle, L: Holdable + IsLayout> Holdable for Swizzled<W, L> {}

type Slots<L> = NatOf<Cosize<NodeOf<L>>>;

/// How many elements the type [`Tensor`] has room for. It is defined for every layout, and for a
/// shape that is mistaken for one, so that a misuse is an error in the call and not in the type too.
pub trait InlineLen {
    type Room: Nat;
}

#[diagnostic::do_not_recommend]
impl<L: IsLayout> InlineLen for L {
    type Room = Slots<L>;
}

/// A swizzle keeps each offset within its block, so whole blocks are enough.
#[diagnostic::do_not_recommend]
impl<B: Nat, M: Nat, S: Int, L: IsLayout> InlineLen for Swizzled<Swizzle<B, M, S>, L> {
    type Room = NatOf<Times<CeilOver<Slots<L>, Block<B, M, S>>, Block<B, M, S>>>;
}

macro_rules! no_room {
    ($($T:ident $t:ident),+) => {
        #[diagnostic::do_not_recommend]
        impl<$($T),+> InlineLen for ($($T,)+) {
            type Room = U0;
        }
    };
}

for_each_tuple!(no_room);

/// Laid out as `[T; N]`.
pub struct Inline<T, N: Nat>(N::Elements<T>);

// SAFETY: it holds elements of `T`, and nothing else.
unsafe impl<T: Send, N: Nat> Send for Inline<T, N> {}
// SAFETY: a shared borrow of it gives only `&T`.
unsafe impl<T: Sync, N: Nat> Sync for Inline<T, N> {}

/// The first `len` elements at `start`, which are dropped if making the next one panics.
struct Made<T> {
    start: *mut T,
    len: usize,
}

impl<T> Drop for Made<T> {
    #[inline(always)]
    fn drop(&mut self) {
        // SAFETY: the first `len` elements have been written, and nothing else owns them.
        unsafe { ptr::slice_from_raw_parts_mut(self.start, self.len).drop_in_place() }
    }
}

impl<T, N: Nat> Inline<T, N> {
    #[inline(always)]
    fn from_fn(mut element: impl FnMut(usize) -> T) -> Self {
        let mut elements = MaybeUninit::<N::Elements<T>>::uninit();
        let mut made = Made { start: elements.as_mut_ptr().cast::<T>(), len: 0 };
        while made.len < N::VALUE {
            // SAFETY: `Elements` has `N` slots.
            unsafe { made.start.add(made.len).write(element(made.len)) };
            made.len += 1;
        }
        mem::forget(made);
        // SAFETY: every slot has been written.
        Self(unsafe { elements.assume_init() })
    }
}

impl<T: Copy, N: Nat> Inline<T, N> {
    #[inline(always)]
    const fn filled(value: T) -> Self {
        // rustc stops a `const` after two million steps, so a large one is filled by doubling.
        const ONE_BY_ONE: usize = 1024;
        let mut elements = MaybeUninit::<N::Elements<T>>::uninit();
        let (start, mut done) = (elements.as_mut_ptr().cast::<T>(), 0);
        // SAFETY: `Elements` has `N` slots. The first `done` are written, and no more than those are copied.
        unsafe {
            while done < N::VALUE && done < ONE_BY_ONE {
                start.add(done).write(value);
                done += 1;
            }
            while done < N::VALUE {
                let count = if done < N::VALUE - done { done } else { N::VALUE - done };
                start.add(done).copy_from_nonoverlapping(start, count);
                done += count;
            }
            Self(elements.assume_init())
        }
    }
}

impl<T: Clone, N: Nat> Clone for Inline<T, N> {
    #[inline]
    fn clone(&self) -> Self {
        // SAFETY: `from_fn` counts up to `N`, and `self` has that many elements.
        Self::from_fn(|index| unsafe { &*self.start().add(index) }.clone())
    }
}

impl<T, N: Nat> Sealed for Inline<T, N> {}

impl<T, N: Nat> Buffer for Inline<T, N> {
    type Elem = T;

    #[inline(always)]
    fn start(&self) -> *const T {
        (&raw const self.0).cast()
    }
}

impl<T, N: Nat> BufferMut for Inline<T, N> {
    #[inline(always)]
    fn elements_mut(&mut self) -> &mut [T] {
        // SAFETY: `Elements` is laid out as `[T; N]`, and the borrow is exclusive.
        unsafe { slice::from_raw_parts_mut((&raw mut self.0).cast(), N::VALUE) }
    }
}

/// # Inline tensors
impl<T, N: Nat, L> TensorBase<Owned<Inline<T, N>>, L> {
    /// A tensor of default elements, which for numbers are 0. A layout that gives two coordinates
    /// the same offset fails the build.
    #[inline(always)]
    pub fn new(layout: L) -> Self
    where
        T: Default,
        L: Holdable + InlineLen<Room = N>,
    {
        const { check_storable::<L>(N::VALUE) };
        Self { storage: Owned(Inline::from_fn(|_| T::default())), layout }
    }

    /// [`new`](Self::new), with every element set to `value`. It works in a `const`.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// const FRAME: Layout![(240, 320):(320, 1)] = layout!((240, 320):(320, 1));
    /// static BLANK: Tensor<u16, Layout![(240, 320):(320, 1)]> = Tensor::filled(FRAME, 0xffff);
    /// assert_eq!(BLANK[(239, 319)], 0xffff);
    /// ```
    #[inline(always)]
    pub const fn filled(layout: L, value: T) -> Self
    where
        T: Copy,
        L: Holdable + InlineLen<Room = N>,
    {
        const { check_storable::<L>(N::VALUE) };
        Self { storage: Owned(Inline::filled(value)), layout }
    }
}

/// Panics if two coordinates share an offset, or `len` elements are too few for the layout.
#[track_caller]
const fn check_storable<L: Described>(len: usize) {
    verify::injective::<L>().expect("cannot store a tensor");
    origin_in_array::<L>(len);
}

impl<T, S: Storage<Elem = T>, L: TypedLayout> TensorBase<S, L> {
    /// A [`Tensor`] of default elements with this static shape. It is compact, and its modes run
    /// in the order of these strides; those that are run-time or 0 come last.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let data = [0.0; 128];
    /// assert_eq!(View::new(&data, layout!((4, 8):(32, 2)))?.tensor_like().layout(), layout!((4, 8):(8, 1)));
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias = "make_tensor_like")]
    #[inline(always)]
    pub fn tensor_like<N>(&self) -> Tensor<T, TensorLike<L::Plain>>
    where
        T: Default,
        TensorLike<L::Plain>: InlineLayout<Len = N>,
    {
        Tensor::<T, TensorLike<L::Plain>>::new(dense(self.layout.unswizzled()))
    }
}
