//! Reaching single elements, and borrowing one tensor from another.

use super::lent::Lent;
use super::mapping::{PlainShape, TypedLayout, ViewLayout};
use super::view::{View, ViewMut};
use super::{Borrowed, Reference, Storage, StorageMut};
use crate::error::{Fault, Verb, or_panic};
use crate::layout::HasNode;
use crate::meta::{INTERNAL, Internal, Node, Sealed, bare, given};
use crate::shape::{AnyShape, CoordOf, InRange};
use crate::tensor::TensorBase;
use core::ops::{Index, IndexMut};

/// A coordinate of a view laid out by `L`. For a typed layout, that is any [`CoordOf`] its shape.
#[diagnostic::on_unimplemented(
    message = "cannot index: this is not a coordinate, or generic code needs the bound `CoordIn`",
    label = "not a coordinate",
    note = "a coordinate is a `usize`, a static integer from `shape!`, or a tuple of coordinates",
    note = "for wildcards and ranges, use `slice`"
)]
pub trait CoordIn<L> {
    /// The plain offset, if the coordinate is in range. No other crate can name the last
    /// argument, which seals the trait.
    #[doc(hidden)]
    fn checked_offset(self, layout: &L, _: Internal) -> Result<isize, Fault>;
    #[doc(hidden)]
    fn unchecked_offset(self, layout: &L) -> isize;
}

impl<L: TypedLayout, X: given::CoordIn<AnyShape, Itself = C>, C: CoordOf<PlainShape<L>>> CoordIn<L> for X {
    #[inline(always)]
    fn checked_offset(self, layout: &L, _: Internal) -> Result<isize, Fault> {
        let (coord, node) = (bare(self.itself()), layout.unswizzled().node());
        coord.matches::<InRange, _>(node)?;
        Ok(coord.locate(node))
    }

    #[inline(always)]
    fn unchecked_offset(self, layout: &L) -> isize {
        bare(self.itself()).locate(layout.unswizzled().node())
    }
}

/// # Shape and single elements
///
/// `tensor[coord]` reads and writes too.
impl<S: Storage, L: ViewLayout> TensorBase<S, L> {
    /// The layout.
    #[inline(always)]
    pub fn layout(&self) -> L::Shown {
        self.layout.shown()
    }

    /// The extents.
    #[inline(always)]
    pub fn shape(&self) -> PlainShape<L>
    where
        L: TypedLayout,
    {
        crate::IsLayout::shape(self.layout.unswizzled())
    }

    /// The count of coordinates.
    #[inline(always)]
    pub fn size(&self) -> usize {
        self.layout.count()
    }

    /// The address of offset 0, which with the layout's strides is what a BLAS-style call needs.
    /// With negative strides it is not the lowest address.
    #[doc(alias = "data")]
    #[inline(always)]
    pub fn as_ptr(&self) -> *const S::Elem {
        self.storage.origin(|| self.layout.origin_index())
    }

    /// A shared view of all the elements.
    #[inline(always)]
    pub fn view(&self) -> TensorBase<Borrowed<S::Shared<'_>>, L> {
        // SAFETY: each element of a tensor may be borrowed as its storage's `Shared` reference.
        unsafe { self.raw().view() }
    }

    /// The element at `coord`, or `None` if that is out of range.
    #[inline(always)]
    pub fn get<C: CoordIn<L>>(&self, coord: C) -> Option<S::Shared<'_>> {
        let offset = coord.checked_offset(&self.layout, INTERNAL).ok()?;
        // SAFETY: the coordinate is in range, and each element may be borrowed as `S::Shared`.
        Some(unsafe { Reference::from_ptr(self.lend().element(offset)) })
    }

    /// The element at `coord`, with no check.
    ///
    /// # Safety
    ///
    /// `coord` is in range.
    #[inline(always)]
    pub unsafe fn get_unchecked<C: CoordIn<L>>(&self, coord: C) -> S::Shared<'_> {
        // SAFETY: the caller promises that `coord` is in range, and each element may be borrowed as `S::Shared`.
        unsafe { Reference::from_ptr(self.lend().element(coord.unchecked_offset(&self.layout))) }
    }
}

impl<S: Storage, L: ViewLayout> TensorBase<S, L> {
    /// [`as_ptr`](Self::as_ptr), for writing.
    #[inline(always)]
    pub fn as_mut_ptr(&mut self) -> *mut S::Elem
    where
        S: StorageMut,
    {
        self.storage.origin_mut(|| self.layout.origin_index())
    }

    /// A mutable view of all the elements. On a `ViewMut` it is a reborrow, which a layout
    /// operation can consume while the original stays.
    #[inline(always)]
    pub fn view_mut(&mut self) -> ViewMut<'_, S::Elem, L>
    where
        S: StorageMut,
    {
        // SAFETY: the elements of a writable tensor are distinct, and `self` stays borrowed exclusively.
        unsafe { self.raw_mut().view() }
    }

    /// The element at `coord`, or `None` if that is out of range.
    #[inline(always)]
    pub fn get_mut<C: CoordIn<L>>(&mut self, coord: C) -> Option<&mut S::Elem>
    where
        S: StorageMut,
    {
        let offset = coord.checked_offset(&self.layout, INTERNAL).ok()?;
        // SAFETY: the coordinate is in range.
        Some(unsafe { self.element_mut(offset) })
    }

    /// The element at `coord`, with no check.
    ///
    /// # Safety
    ///
    /// `coord` is in range.
    #[inline(always)]
    pub unsafe fn get_unchecked_mut<C: CoordIn<L>>(&mut self, coord: C) -> &mut S::Elem
    where
        S: StorageMut,
    {
        // SAFETY: the caller promises that `coord` is in range.
        unsafe { self.element_mut(coord.unchecked_offset(&self.layout)) }
    }

    /// # Safety
    ///
    /// `offset` is the plain offset of a coordinate.
    #[inline(always)]
    unsafe fn element_mut(&mut self, offset: isize) -> &mut S::Elem
    where
        S: StorageMut,
    {
        // SAFETY: `offset` is that of a coordinate, which has an initialised element, and `self` stays
        // borrowed exclusively.
        unsafe { &mut *self.lend_mut().element(offset) }
    }
}

impl<S: Storage, L: ViewLayout, C: CoordIn<L>> Index<C> for TensorBase<S, L> {
    type Output = S::Elem;

    #[inline(always)]
    #[track_caller]
    fn index(&self, coord: C) -> &S::Elem {
        let offset = or_panic(coord.checked_offset(&self.layout, INTERNAL).map_err(|fault| fault.during(Verb::Index)));
        // SAFETY: the coordinate is in range, and `self` stays borrowed.
        unsafe { &*self.lend().element(offset) }
    }
}

impl<S: StorageMut, L: ViewLayout, C: CoordIn<L>> IndexMut<C> for TensorBase<S, L> {
    #[inline(always)]
    #[track_caller]
    fn index_mut(&mut self, coord: C) -> &mut S::Elem {
        let offset = or_panic(coord.checked_offset(&self.layout, INTERNAL).map_err(|fault| fault.during(Verb::Index)));
        // SAFETY: the coordinate is in range.
        unsafe { self.element_mut(offset) }
    }
}

/// A source of elements: any view or tensor, by value or by reference.
#[diagnostic::on_unimplemented(
    message = "cannot read elements from this value: it is not a view or a tensor",
    note = "lay a layout over a slice with `View::new`"
)]
pub trait AsView: Sealed {
    /// The type of an element.
    type Elem;
    /// The type of the layout.
    type Layout: ViewLayout;

    /// A shared view of all the elements.
    fn as_view(&self) -> View<'_, Self::Elem, Self::Layout>;

    /// The elements, to be read for as long as `self` stays borrowed.
    #[doc(hidden)]
    fn lent(&self) -> Lent<'_, Self::Elem, Self::Layout>;
}

impl<S, L> Sealed for TensorBase<S, L> {}
impl<S, L> crate::tuple::Leaf for TensorBase<S, L> {}

#[diagnostic::do_not_recommend]
impl<S: Storage, L: ViewLayout> AsView for TensorBase<S, L> {
    type Elem = S::Elem;
    type Layout = L;

    #[inline(always)]
    fn as_view(&self) -> View<'_, S::Elem, L> {
        // SAFETY: the view borrows `self`, so nothing writes or frees the elements while it lives.
        unsafe { self.raw().view() }
    }

    #[inline(always)]
    fn lent(&self) -> Lent<'_, S::Elem, L> {
        self.lend()
    }
}

macro_rules! through_reference {
    ($($Reference:ty),*) => {$(
        impl<V: AsView> Sealed for $Reference {}

        #[diagnostic::do_not_recommend]
        impl<V: AsView> AsView for $Reference {
            type Elem = V::Elem;
            type Layout = V::Layout;

            #[inline(always)]
            fn as_view(&self) -> View<'_, V::Elem, V::Layout> {
                V::as_view(self)
            }

            #[inline(always)]
            fn lent(&self) -> Lent<'_, V::Elem, V::Layout> {
                V::lent(self)
            }
        }
    )*};
}

through_reference!(&V, &mut V);
