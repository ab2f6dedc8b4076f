//! A tensor, described in a form that every contender can take.

use crate::harness::buffer;
use ndarray::{ArrayView, ArrayViewMut, Dim, Dimension, IntoDimension, ShapeBuilder};
use strida::prelude::*;
use strided_view::{StridedView, StridedViewMut};

pub trait Element: Copy + Default + PartialEq + Send + Sync + From<u8> + 'static {}
impl<T: Copy + Default + PartialEq + Send + Sync + From<u8> + 'static> Element for T {}

/// An array of extents that ndarray takes with its rank fixed, which is its fastest form.
pub trait Rank: IntoDimension<Dim = Self::Fixed> + AsRef<[usize]> + AsMut<[usize]> + Copy + 'static {
    type Fixed: Dimension;
}

impl<const R: usize> Rank for [usize; R]
where
    Self: IntoDimension<Dim = Dim<Self>>,
    Dim<Self>: Dimension,
{
    type Fixed = Dim<Self>;
}

#[derive(Clone, Copy)]
pub struct Form<R> {
    pub extents: R,
    pub strides: R,
}

/// Compact, with the modes of `order` from slowest to fastest. A mode that it leaves out is broadcast.
pub fn form<R: Rank>(extents: R, order: &[usize]) -> Form<R> {
    let (mut strides, mut stride) = (extents, 1);
    strides.as_mut().fill(0);
    for &mode in order.iter().rev() {
        strides.as_mut()[mode] = stride;
        stride *= extents.as_ref()[mode];
    }
    Form { extents, strides }
}

impl<R: Rank> Form<R> {
    fn modes(&self) -> impl Iterator<Item = (usize, usize)> {
        self.extents.as_ref().iter().copied().zip(self.strides.as_ref().iter().copied())
    }

    /// The same tensor with this mode last. ndarray runs that one innermost, and leaves the choice to its user.
    pub fn with_last(mut self, mode: usize) -> Self {
        self.extents.as_mut()[mode..].rotate_left(1);
        self.strides.as_mut()[mode..].rotate_left(1);
        self
    }

    pub fn rank(&self) -> usize {
        self.extents.as_ref().len()
    }

    pub fn span(&self) -> usize {
        self.modes().map(|(extent, stride)| (extent - 1) * stride).sum::<usize>() + 1
    }

    /// The bytes of its distinct elements.
    pub fn bytes<T>(&self) -> usize {
        self.modes().filter(|&(_, stride)| stride != 0).map(|(extent, _)| extent).product::<usize>() * size_of::<T>()
    }

    /// Small whole numbers, which floats add exactly in any order.
    pub fn data<T: Element>(&self) -> Vec<T> {
        buffer(self.span(), |k| T::from((k.wrapping_mul(2_654_435_761) >> 13) as u8 % 3))
    }

    fn signed(&self) -> Vec<isize> {
        self.modes().map(|(_, stride)| stride as isize).collect()
    }

    pub fn layout(&self) -> DynLayout {
        DynLayout::new(self.extents.as_ref(), &self.signed()[..])
    }

    pub fn view<'a, T>(&self, data: &'a [T]) -> View<'a, T, DynLayout> {
        View::new(data, self.layout()).unwrap()
    }

    pub fn view_mut<'a, T>(&self, data: &'a mut [T]) -> ViewMut<'a, T, DynLayout> {
        ViewMut::new(data, self.layout()).unwrap()
    }

    pub fn array<'a, T>(&self, data: &'a [T]) -> ArrayView<'a, T, R::Fixed> {
        ArrayView::from_shape(self.extents.strides(self.strides), data).unwrap()
    }

    pub fn array_mut<'a, T>(&self, data: &'a mut [T]) -> ArrayViewMut<'a, T, R::Fixed> {
        ArrayViewMut::from_shape(self.extents.strides(self.strides), data).unwrap()
    }

    pub fn strided<'a, T>(&self, data: &'a [T]) -> StridedView<'a, T> {
        StridedView::new(data, self.extents.as_ref(), &self.signed(), 0).unwrap()
    }

    pub fn strided_mut<'a, T>(&self, data: &'a mut [T]) -> StridedViewMut<'a, T> {
        StridedViewMut::new(data, self.extents.as_ref(), &self.signed(), 0).unwrap()
    }
}
