//! Tensors that hold their elements inline.

use super::mapping::{TypedLayout, check_writable};
use super::{Buffer, BufferMut, Owned, Storage};
use crate::algebra::{TensorLike, dense};
use crate::check::Aliasing;
use crate::error::{Verb, or_panic};
use crate::layout::{IsLayout, Layout, NodeOf};
use crate::meta::*;
use crate::tensor::TensorBase;
use generic_array::sequence::GenericSequence;
use generic_array::{ArrayLength, GenericArray};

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
pub type Tensor<T, L> = TensorBase<Owned<Inline<T, <L as InlineLen>::Len>>, L>;

/// A layout that a [`Tensor`] can have: static, and [`Writable`](crate::Writable).
#[diagnostic::on_unimplemented(
    message = "cannot store a tensor: this is not a plain layout, or generic code needs the bound `InlineLayout`",
    label = "not known to hold",
    note = "in generic code, add a `where` clause with `strida::InlineLayout`, so that each caller is checked"
)]
pub trait InlineLayout: IsLayout {
    /// The cosize, as the length of a `GenericArray`.
    type Len: ArrayLength;
}

#[diagnostic::do_not_recommend]
impl<S: Shape, D: Stride, N: ArrayLength> InlineLayout for Layout<S, D>
where
    Then<Require<IsStatic<NodeOf<Self>>, cause::NotStatic>, Aliasing<NodeOf<Self>>>: holds::InlineLayout,
    NatOf<Cosize<NodeOf<Self>>>: KnownLength<Length = N>,
{
    type Len = N;
}

/// Passes on a length that generic code can see. Any other leaves the tensor's type unknown, so the
/// missing bound is the only error.
pub trait KnownLength {
    type Length;
}

impl KnownLength for U0 {
    type Length = Self;
}

impl<High, Low> KnownLength for typenum::UInt<High, Low> {
    type Length = Self;
}

/// [`InlineLayout::Len`], without the supertrait, which would be a second error for a bad layout.
pub trait InlineLen {
    type Len: ArrayLength;
}

impl<L: InlineLayout<Len = N>, N: ArrayLength> InlineLen for L {
    type Len = N;
}

#[derive(Clone)]
pub struct Inline<T, N: ArrayLength>(GenericArray<T, N>);

impl<T, N: ArrayLength> Sealed for Inline<T, N> {}

impl<T, N: ArrayLength> Buffer for Inline<T, N> {
    type Elem = T;

    #[inline(always)]
    fn start(&self) -> *const T {
        self.0.as_ptr()
    }
}

impl<T, N: ArrayLength> BufferMut for Inline<T, N> {
    #[inline(always)]
    fn elements_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}

impl<T, N: ArrayLength, L> TensorBase<Owned<Inline<T, N>>, L> {
    /// A tensor of default elements, which for numbers are 0.
    ///
    /// # Panics
    ///
    /// If the modes interleave so that two coordinates share an offset, in a way that the
    /// compiler could not prove.
    #[inline(always)]
    #[track_caller]
    pub fn new(layout: L) -> Self
    where
        T: Default,
        L: InlineLayout<Len = N>,
    {
        or_panic(check_writable(&layout).map_err(|fault| fault.during(Verb::Store)));
        Self { storage: Owned(Inline(GenericArray::generate(|_| T::default()))), layout }
    }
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
    #[doc(alias = "make_tensor_like", alias = "make_fragment_like")]
    #[inline(always)]
    pub fn tensor_like<N: ArrayLength>(&self) -> TensorBase<Owned<Inline<T, N>>, TensorLike<L::Plain>>
    where
        T: Default,
        TensorLike<L::Plain>: InlineLayout<Len = N>,
    {
        TensorBase::<Owned<Inline<T, N>>, _>::new(dense(self.layout.unswizzled()))
    }
}
