//! The sub-views along a mode, and the lanes of a mode.

use crate::algebra::ModeOfNode;
#[cfg(feature = "alloc")]
use crate::dynamic::DynLayout;
use crate::error::{Error, Fault, Verb, or_panic};
use crate::layout::{HasNode, LayoutOf, layout_of};
use crate::meta::{Chain, Extent, First, INTERNAL, Internal, Map, Next, Node, Nth, One, Skip, U0, holds, pair};
use crate::tensor::TensorBase;
use crate::tensor::storage::mapping::{Movable, PlainNode, TypedLayout, ViewLayout};
use crate::tensor::storage::raw::Raw;
use crate::tensor::storage::{Borrowed, Reference, Storage, StorageMut};
use core::iter::FusedIterator;
use core::ops::Range;

/// The bound of [`along`](TensorBase::along), [`lanes`](TensorBase::lanes) and `reduce_along`: the
/// layout has a mode with the number `I`. That is static, except for a `DynLayout`.
#[diagnostic::on_unimplemented(
    message = "cannot select: generic code needs the bound `Along`",
    label = "not known to hold",
    note = "in generic code, add a `where` clause with `strida::layouts::Along`, so that each caller is checked"
)]
pub trait Along<I>: ViewLayout {
    /// The layout of a lane: that mode alone.
    type Lane: Movable;
    /// The layout of a sub-view: the other modes.
    type Others: Movable;

    /// The first lane and the first sub-view. No other crate can name the last argument, which seals the trait.
    #[doc(hidden)]
    fn apart(&self, mode: I, _: Internal) -> Result<(Self::Lane, Self::Others), Fault>;
}

type Without<A, I> = Chain<First<A, I>, Skip<A, Next<I>>>;

#[cfg_attr(short_errors, diagnostic::do_not_recommend)]
impl<L: TypedLayout, I: Extent> Along<I> for L
where
    <ModeOfNode<PlainNode<L>> as Map>::Status<I, U0>: holds::Along,
{
    type Lane = L::Part<LayoutOf<One<Nth<PlainNode<L>, I::Nat>>>>;
    type Others = L::Part<LayoutOf<Without<PlainNode<L>, I::Nat>>>;

    #[inline(always)]
    fn apart(&self, _: I, _: Internal) -> Result<(Self::Lane, Self::Others), Fault> {
        let node = self.unswizzled().node();
        let lane: One<Nth<PlainNode<L>, I::Nat>> = node.modes_from::<I::Nat, _>();
        let before: First<PlainNode<L>, I::Nat> = node.regroup();
        let after: Skip<PlainNode<L>, Next<I::Nat>> = node.modes_from::<Next<I::Nat>, _>();
        let others: Without<PlainNode<L>, I::Nat> = pair(before, after).regroup();
        Ok((self.part(layout_of(lane), 0).0, self.part(layout_of(others), 0).0))
    }
}

#[cfg(feature = "alloc")]
#[diagnostic::do_not_recommend]
impl<I: Extent> Along<I> for DynLayout {
    type Lane = Self;
    type Others = Self;

    fn apart(&self, mode: I, _: Internal) -> Result<(Self, Self), Fault> {
        self.apart(mode.get())
    }
}

/// Views of the layout `Part`, one for each coordinate of `Starts`, in index order: see
/// [`along`](TensorBase::along) and [`lanes`](TensorBase::lanes).
pub struct SubViews<R, Part, Starts: ViewLayout> {
    // Invariant: each mode of a view at `origin` is either in `part` or in `starts`. The parts
    // at the indices `left` have not been handed out, and `walk` is at the first of those.
    origin: Borrowed<R>,
    part: Part,
    starts: Starts,
    walk: Starts::Walk,
    left: Range<usize>,
}

impl<R: Reference, Part: Movable, Starts: ViewLayout> SubViews<R, Part, Starts> {
    #[inline(always)]
    fn new<L>(whole: TensorBase<Borrowed<R>, L>, part: Part, starts: Starts) -> Self {
        Self { origin: whole.storage, part, walk: starts.walk(), left: 0..starts.count(), starts }
    }

    /// # Safety
    ///
    /// `start` is a plain offset of `starts`, whose part is handed out only once.
    #[inline(always)]
    unsafe fn at(&self, start: isize) -> TensorBase<Borrowed<R>, Part> {
        let (layout, shift) = self.part.moved(if self.part.count() == 0 { 0 } else { start });
        // SAFETY: with `start`, each coordinate of the part makes a different coordinate of the whole view,
        // and the caller hands this part out only once.
        unsafe { Raw { origin: self.origin.ptr().wrapping_offset(shift), layout }.view() }
    }

    /// # Safety
    ///
    /// `index` is that of a part which is handed out only once.
    #[inline(always)]
    pub(crate) unsafe fn at_index(&self, index: usize) -> TensorBase<Borrowed<R>, Part> {
        // SAFETY: the caller promises that `index` is that of a part, which it hands out only once.
        unsafe { self.at(self.starts.plain_offset(index)) }
    }

    #[cfg(feature = "rayon")]
    pub(crate) fn indices_left(&self) -> Range<usize> {
        self.left.clone()
    }
}

impl<R: Reference, Part: Movable, Starts: ViewLayout> Iterator for SubViews<R, Part, Starts> {
    type Item = TensorBase<Borrowed<R>, Part>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let start = self.left.next().and_then(|_| self.walk.next())?;
        // SAFETY: `start` belongs to the index that was just taken from `left`, so it comes only once.
        Some(unsafe { self.at(start) })
    }

    #[inline]
    fn nth(&mut self, skipped: usize) -> Option<Self::Item> {
        let start = self.left.nth(skipped).and_then(|_| self.walk.nth(skipped))?;
        // SAFETY: `start` belongs to the index that was just taken from `left`, so it comes only once.
        Some(unsafe { self.at(start) })
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.left.size_hint()
    }
}

impl<R: Reference, Part: Movable, Starts: ViewLayout> DoubleEndedIterator for SubViews<R, Part, Starts> {
    #[inline]
    fn next_back(&mut self) -> Option<Self::Item> {
        // SAFETY: the index was just taken from `left`, so it comes only once.
        self.left.next_back().map(|index| unsafe { self.at_index(index) })
    }
}

impl<R: Reference, Part: Movable, Starts: ViewLayout> ExactSizeIterator for SubViews<R, Part, Starts> {}
impl<R: Reference, Part: Movable, Starts: ViewLayout> FusedIterator for SubViews<R, Part, Starts> {}

impl<R, Part, Starts: ViewLayout> core::fmt::Debug for SubViews<R, Part, Starts> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("SubViews").field("left", &self.left.len()).finish_non_exhaustive()
    }
}

/// A method and its `try_` twin. `$borrow` lends the whole, and `$part` is the half of
/// [`Along::apart`] that lays out each item.
macro_rules! sub_views {
    ($($(#[$meta:meta])* fn $method:ident / $try_method:ident(&$($mut:ident)?) -> $Reference:ty,
        $borrow:ident $(where $Bound:ident)?, $part:tt: $Part:ident at $starts:tt: $Starts:ident;)*) => {
        /// # Sub-views along a mode
        impl<S: Storage, L: ViewLayout> TensorBase<S, L> {$(
            $(#[$meta])*
            #[inline(always)]
            #[track_caller]
            pub fn $method<I: Extent, $Part: Movable, $Starts: Movable>(&$($mut)? self, mode: I) -> SubViews<$Reference, $Part, $Starts>
            where
                L: Along<I, Lane = Lane, Others = Others>,
                $(S: $Bound,)?
            {
                or_panic(self.$try_method(mode))
            }

            #[doc = concat!("[`", stringify!($method), "`](Self::", stringify!($method), "), with an error in place of a panic.")]
            #[inline(always)]
            pub fn $try_method<I: Extent, $Part: Movable, $Starts: Movable>(&$($mut)? self, mode: I) -> Result<SubViews<$Reference, $Part, $Starts>, Error>
            where
                L: Along<I, Lane = Lane, Others = Others>,
                $(S: $Bound,)?
            {
                let apart = self.layout.apart(mode, INTERNAL).map_err(|fault| fault.during(Verb::Select))?;
                Ok(SubViews::new(self.$borrow(), apart.$part, apart.$starts))
            }
        )*}
    };
}

sub_views! {
    /// The view of the other modes at each coordinate of one mode. Its number comes from `shape!`,
    /// or for a `DynLayout`, is any `usize`.
    ///
    /// # Panics
    ///
    /// If a `DynLayout` has no such mode. For any other layout, that is a compile error.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let columns = matrix(&[[1, 2, 3], [4, 5, 6]]).along(shape!(1));
    /// assert!(columns.map(|column| column.sum()).eq([5, 7, 9]));
    /// ```
    #[doc(alias = "axis_iter", alias = "outer_iter", alias = "index_axis")]
    fn along / try_along(&) -> S::Shared<'_>, view, 1: Others at 0: Lane;

    /// [`along`](Self::along), for writing. The views are disjoint, so all can be held at once.
    #[doc(alias = "axis_iter_mut")]
    fn along_mut / try_along_mut(&mut) -> &mut S::Elem, view_mut where StorageMut, 1: Others at 0: Lane;

    /// The view of one mode at each coordinate of the others, of which the first runs fastest. The
    /// mode is given as to [`along`](Self::along).
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let rows = matrix(&[[1, 2, 3], [4, 5, 6]]).lanes(shape!(1));
    /// assert!(rows.map(|row| row.sum()).eq([6, 15]));
    /// ```
    #[doc(alias = "rows", alias = "columns")]
    fn lanes / try_lanes(&) -> S::Shared<'_>, view, 0: Lane at 1: Others;

    /// [`lanes`](Self::lanes), for writing. The views are disjoint, so all can be held at once.
    fn lanes_mut / try_lanes_mut(&mut) -> &mut S::Elem, view_mut where StorageMut, 0: Lane at 1: Others;
}
