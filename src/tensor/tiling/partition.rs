//! The share of a view that one thread owns.

use crate::algebra::{Select, Selected, ZippedDivide, ZippedDivided};
use crate::error::{Cause, Error, Verb, or_panic, require};
use crate::layout::{HasNode, IsLayout, Layout, LayoutOf, NodeOf, layout_of};
use crate::meta::{Array, INTERNAL, Internal, Node, OfKind, Second, Shape, Stride, given};
use crate::shape::{ModeSizes, ShapeOps};
use crate::tensor::TensorBase;
use crate::tensor::storage::mapping::TypedLayout;
use crate::tensor::storage::view::ViewMut;
use crate::tensor::storage::{Borrowed, Storage, StorageMut};

/// The bound of [`partition`](TensorBase::partition).
#[diagnostic::on_unimplemented(
    message = "cannot partition: the threads are not a layout, or generic code needs the bound `PartitionBy`",
    label = "not known to hold",
    note = "a layout gives each coordinate its thread's number: for a shape, write `col_major(shape)`"
)]
pub trait PartitionBy<Threads>: IsLayout {
    /// The layout of one thread's share.
    type Output: IsLayout;

    /// The share of thread `id`, and its offset. No other crate can name the last argument,
    /// which seals the trait.
    #[doc(hidden)]
    fn part_of(self, threads: Threads, id: usize, _: Internal) -> Result<(Self::Output, isize), Error>;
}

pub struct AnyLayout;

impl<X: IsLayout> OfKind<X> for AnyLayout {}

#[cfg_attr(short_errors, diagnostic::do_not_recommend)]
impl<S: Shape, D: Stride, Threads: given::PartitionBy<AnyLayout> + IsLayout> PartitionBy<Threads> for Layout<S, D>
where
    Self: ZippedDivide<ModeSizes<Threads::Shape>>,
{
    type Output = LayoutOf<Second<NodeOf<ZippedDivided<Self, ModeSizes<Threads::Shape>>>>>;

    #[inline(always)]
    fn part_of(self, threads: Threads, id: usize, _: Internal) -> Result<(Self::Output, isize), Error> {
        let divided = ZippedDivide::try_zipped_divide(self, threads.shape().product_each())?.node();
        let position = checked_position(threads, id)?;
        Ok((layout_of(divided.tail().head()), divided.head().at(position)))
    }
}

/// Threads that are told apart by only some modes of their layout: from [`Layout::project`].
#[derive(Clone, Copy, Debug)]
pub struct Projected<Threads, Modes> {
    threads: Threads,
    modes: Modes,
}

impl<S: Shape, D: Stride> Layout<S, D> {
    /// These threads, for a [`partition`](TensorBase::partition) by only some of their `modes`.
    /// Threads that differ in the others get the same elements, as those in a row of a product do.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let (threads, rows) = (col_major(shape!(2, 3)), View::new(&[0, 1, 2, 3], layout!(4:1))?);
    /// assert_eq!(rows.partition(threads.project(shape!((0))), 5).to_vec(), [1, 3]);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias = "dice")]
    #[inline(always)]
    pub const fn project<Modes: Copy>(self, modes: Modes) -> Projected<Self, Modes>
    where
        Self: Select<Modes>,
    {
        Projected { threads: self, modes }
    }
}

#[diagnostic::do_not_recommend]
impl<S: Shape, D: Stride, Threads: Select<Modes>, Modes> PartitionBy<Projected<Threads, Modes>> for Layout<S, D>
where
    Self: ZippedDivide<GridOf<Selected<Threads, Modes>>>,
{
    type Output = LayoutOf<Second<NodeOf<ZippedDivided<Self, GridOf<Selected<Threads, Modes>>>>>>;

    #[inline(always)]
    fn part_of(self, by: Projected<Threads, Modes>, id: usize, _: Internal) -> Result<(Self::Output, isize), Error> {
        checked_position(by.threads, id)?;
        let kept = by.threads.try_select(by.modes)?;
        let divided = ZippedDivide::try_zipped_divide(self, kept.shape().product_each())?.node();
        Ok((layout_of(divided.tail().head()), divided.head().at(position_and_id(kept, id).0)))
    }
}

type GridOf<Threads> = ModeSizes<<Threads as IsLayout>::Shape>;

/// The index at which `threads` gives `id`.
#[inline(always)]
fn checked_position(threads: impl IsLayout, id: usize) -> Result<usize, Error> {
    let (position, found) = position_and_id(threads, id);
    require(threads.size() != 0 && usize::try_from(found) == Ok(id), Cause::NoSuchThread.of(id, 0))
        .map_err(|fault| fault.during(Verb::Partition))?;
    Ok(position)
}

/// As in CuTe, the coordinate of `id` at each leaf is `id / stride % extent`. This returns that
/// coordinate as an index, and the thread that is really there, which need not be `id`.
#[inline(always)]
fn position_and_id(threads: impl IsLayout, id: usize) -> (usize, isize) {
    let (mut position, mut before, mut found) = (0, 1, 0);
    for leaf in threads.node().leaves().slice() {
        let digit = id.checked_div(leaf.step()).and_then(|digit| digit.checked_rem(leaf.extent)).unwrap_or(0);
        position += digit * before;
        found += digit as isize * leaf.stride;
        before *= leaf.extent;
    }
    (position, found)
}

/// # A part for each thread
impl<S: Storage, L: TypedLayout> TensorBase<S, L> {
    /// The elements of thread `id`. The view is cut into tiles of the shape of `threads`, which
    /// gives a thread's number at each place in a tile, and the thread gets its place in each.
    ///
    /// # Panics
    ///
    /// If that shape does not divide the view, or no thread has the number `id`.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let data: Vec<_> = (0..16).collect();
    /// let matrix = View::new(&data, row_major(shape!(4, 4)))?;
    /// assert_eq!(matrix.partition(row_major(shape!(2, 2)), 1).to_vec(), [1, 9, 3, 11]);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias = "local_partition")]
    #[inline(always)]
    #[track_caller]
    pub fn partition<Threads, O: IsLayout>(
        &self,
        threads: Threads,
        id: usize,
    ) -> TensorBase<Borrowed<S::Shared<'_>>, L::Part<O>>
    where
        L::Plain: PartitionBy<Threads, Output = O>,
    {
        or_panic(self.try_partition(threads, id))
    }

    /// [`partition`](Self::partition), with an error in place of a panic.
    #[inline(always)]
    pub fn try_partition<Threads, O: IsLayout>(
        &self,
        threads: Threads,
        id: usize,
    ) -> Result<TensorBase<Borrowed<S::Shared<'_>>, L::Part<O>>, Error>
    where
        L::Plain: PartitionBy<Threads, Output = O>,
    {
        let (share, offset) = self.layout.unswizzled().part_of(threads, id, INTERNAL)?;
        // SAFETY: a slice of an exact divide has only elements of `self`, which may be borrowed as `S::Shared`.
        Ok(unsafe { self.raw().part(share, offset).view() })
    }

    /// [`partition`](Self::partition), for writing.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let mut data = [0; 6];
    /// ViewMut::new(&mut data, layout!(6:1))?.partition_mut(layout!(2:1), 1).fill(7);
    /// assert_eq!(data, [0, 7, 0, 7, 0, 7]);
    /// # Ok::<(), Error>(())
    /// ```
    #[inline(always)]
    #[track_caller]
    pub fn partition_mut<Threads, O: IsLayout>(
        &mut self,
        threads: Threads,
        id: usize,
    ) -> ViewMut<'_, S::Elem, L::Part<O>>
    where
        S: StorageMut,
        L::Plain: PartitionBy<Threads, Output = O>,
    {
        or_panic(self.try_partition_mut(threads, id))
    }

    /// [`partition_mut`](Self::partition_mut), with an error in place of a panic.
    #[inline(always)]
    pub fn try_partition_mut<Threads, O: IsLayout>(
        &mut self,
        threads: Threads,
        id: usize,
    ) -> Result<ViewMut<'_, S::Elem, L::Part<O>>, Error>
    where
        S: StorageMut,
        L::Plain: PartitionBy<Threads, Output = O>,
    {
        let (share, offset) = self.layout.unswizzled().part_of(threads, id, INTERNAL)?;
        // SAFETY: a slice of an exact divide by a shape has only elements of `self`, each once, and `self`
        // stays borrowed exclusively.
        Ok(unsafe { self.raw_mut().part(share, offset).view() })
    }
}
