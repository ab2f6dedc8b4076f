//! Sums, maxima and their like, over some modes or all.

use super::together::UNROLLED;
use crate::error::{Cause, Error, Verb, or_panic};
use crate::tensor::TensorBase;
use crate::tensor::storage::access::AsView;
use crate::tensor::storage::lent::Lent;
use crate::tensor::storage::mapping::{Listed, ViewLayout};
use crate::tensor::storage::sizes::{ReduceFrom, check_modes};
use crate::tensor::storage::{Storage, StorageMut};
use core::ops::{Add, Range};
#[cfg(has_kernels)]
use {
    super::together::is_inline,
    crate::flat::FlatLeaf,
    crate::kernel,
    crate::meta::{Bare, is_static},
    crate::tensor::storage::mapping::Scratch,
    crate::tensor::storage::primitive::is_integer,
    crate::walk::{MOST_LOOPS, Panel, Share},
    arrayvec::ArrayVec,
};

/// A row of no more elements does not repay adding up a vector's lanes, unless there are many such rows.
#[cfg(has_kernels)]
const SHORT_ROW: usize = 16;

/// A sum of fewer elements takes a plain loop. The compiler may regroup one of integers by itself, so that stays fast for more.
#[cfg(has_kernels)]
const FEW: usize = kernel::WIDE_ROW;
#[cfg(has_kernels)]
const FEW_INTEGER_BYTES: usize = 2 << 10;

/// # Reducing
impl<T: Copy, S: Storage<Elem = T>, L: ViewLayout> TensorBase<S, L> {
    /// Overwrites each element with a total of elements of `src`: `map` of each, joined by
    /// `combine`. The two need the same rank. Each mode here either has the source's size, or has
    /// size 1 and is reduced. A total of no elements is `identity`.
    ///
    /// `combine` is regrouped and reordered, and may meet `identity` any number of times. Floats
    /// are added in a tree, so the error grows only with the logarithm of their number. The tree
    /// depends on the layouts and the processor, and so may the last bits.
    ///
    /// # Panics
    ///
    /// If the sizes do not fit, before anything is written.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let src = matrix(&[[1, 2, 3], [4, 5, 6]]);
    /// let mut squares = HeapTensor::new(row_major((2, 1)));
    /// squares.reduce_from(src, 0, |x| x * x, |a, b| a + b);
    /// assert_eq!(squares.into_vec(), [14, 77]);
    ///
    /// let mut maxima = HeapTensor::new(row_major((1, 3)));
    /// maxima.reduce_from(src, i32::MIN, |x| x, i32::max);
    /// assert_eq!(maxima.into_vec(), [4, 5, 6]);
    /// ```
    #[doc(alias = "sum_axis", alias = "fold_axis")]
    #[inline(always)]
    #[track_caller]
    pub fn reduce_from<V: AsView<Elem: Copy, Layout = M>, M: ViewLayout>(
        &mut self,
        src: V,
        identity: T,
        map: impl FnMut(V::Elem) -> T,
        combine: impl FnMut(T, T) -> T,
    ) where
        S: StorageMut,
        L: ReduceFrom<M>,
    {
        or_panic(self.try_reduce_from(src, identity, map, combine));
    }

    /// [`reduce_from`](Self::reduce_from), with an error if the sizes do not fit.
    #[inline(always)]
    pub fn try_reduce_from<V: AsView<Elem: Copy, Layout = M>, M: ViewLayout>(
        &mut self,
        src: V,
        identity: T,
        map: impl FnMut(V::Elem) -> T,
        combine: impl FnMut(T, T) -> T,
    ) -> Result<(), Error>
    where
        S: StorageMut,
        L: ReduceFrom<M>,
    {
        let (dst, src) = (self.lend_mut(), src.lent());
        check_reduction(dst.layout, src.layout)?;
        let mut reduction = Reduction { src, identity, map, combine };
        // SAFETY: the sizes fit, and the exclusive borrow keeps `self` apart from `src`.
        unsafe {
            // Inline loops divide for each element, unless the extents are static. A clipped tile's are not.
            #[cfg(has_kernels)]
            if const { !is_inline::<M>() || !(is_static::<Bare<M::Len>>() || cfg!(built_for_size)) }
                && src.layout.count() != 0
            {
                let mut leaves = ArrayVec::new();
                spread(dst.layout.listed_leaves().list(), dst.layout, src.layout, &mut leaves);
                let Err(refused) = reduction.by_kernels(dst.operand(&leaves), Share::WHOLE, false) else {
                    return Ok(());
                };
                reduction = refused;
            }
            reduction.by_index(dst);
        }
        Ok(())
    }

    /// The sum of all the elements, in any grouping. Each partial sum overflows as `+` does, and
    /// starts from `T::default()`, which must be the type's zero. Floats are added in a tree, and
    /// so far more accurately than by a [`fold`](Self::fold).
    ///
    /// ```
    /// # use strida::prelude::*;
    /// assert_eq!(matrix(&[[1.0, 2.0], [3.0, 4.5]]).sum(), 10.5);
    /// ```
    #[inline(always)]
    pub fn sum(&self) -> T
    where
        T: Default + Add<Output = T>,
    {
        let mut reduction = Reduction { src: self.lend(), identity: T::default(), map: |x| x, combine: T::add };
        // SAFETY: the source is `self`, which stays borrowed and so may be read.
        #[cfg(has_kernels)]
        unsafe {
            if const { !is_static::<Bare<L::Len>>() }
                && let Some(total) = reduction.total_of_few()
            {
                return total;
            }
            if const { !is_inline::<L>() } {
                match reduction.total_by_kernels(Share::WHOLE) {
                    Ok(total) => return total,
                    Err(refused) => reduction = refused,
                }
            }
        }
        // SAFETY: each number below the size is an index of `self`.
        unsafe { reduction.total(0..self.size(), &|index| index) }
    }
}

#[inline(always)]
pub fn check_reduction(dst: &impl ViewLayout, src: &impl ViewLayout) -> Result<(), Error> {
    check_modes(dst, src, Cause::NeitherKeptNorReduced, |theirs, ours| ours == theirs || ours == 1)
        .map_err(|fault| fault.during(Verb::Reduce))
}

/// Writes `leaves`, which have the extents of `dst`, to `out`, with each reduced mode broadcast to its
/// size in `src`: `(4, 1):(1, 0)` under a `(4, 3)` source gives `4:1, 3:0`. `src` must not be empty,
/// and must pass [`check_reduction`].
#[cfg(has_kernels)]
#[inline(always)]
pub fn spread(
    leaves: &[FlatLeaf],
    dst: &impl ViewLayout,
    src: &impl ViewLayout,
    out: &mut ArrayVec<FlatLeaf, MOST_LOOPS>,
) {
    let (ours, theirs) = (dst.mode_sizes(), src.mode_sizes());
    let (ours, theirs) = (ours.list(), theirs.list());
    let is_flat = leaves.len() == ours.len() && leaves.iter().zip(ours).all(|(leaf, size)| leaf.extent == size.extent);
    if is_flat && leaves.len() <= MOST_LOOPS {
        // The compiler can see that these leaves pair up with a flat source's, and so plans a small job in a few steps.
        for (leaf, size) in leaves.iter().zip(theirs) {
            out.push(FlatLeaf::known(size.extent, if leaf.extent == 1 { 0 } else { leaf.stride }));
        }
        return;
    }
    let mut leaves = leaves.iter().filter(|leaf| leaf.extent != 1);
    for (ours, theirs) in ours.iter().zip(theirs) {
        let mut left = ours.extent;
        while left > 1
            && let Some(leaf) = leaves.next()
        {
            out.push(*leaf);
            left /= leaf.extent;
        }
        if ours.extent != theirs.extent {
            out.push(FlatLeaf::known(theirs.extent, 0));
        }
    }
}

/// A source, whose elements may be read, and what to do with them.
pub struct Reduction<'a, Source, M, T, Map, Combine> {
    pub src: Lent<'a, Source, M>,
    pub identity: T,
    pub map: Map,
    pub combine: Combine,
}

impl<Source: Copy, M: ViewLayout, T: Copy, Map, Combine> Reduction<'_, Source, M, T, Map, Combine>
where
    Map: FnMut(Source) -> T,
    Combine: FnMut(T, T) -> T,
{
    /// Gives the job back, with nothing done, if the kernels do not take it. They own the closures meanwhile, so that the compiler
    /// knows that no total overwrites those.
    ///
    /// # Safety
    ///
    /// `dst` has the source's size, which is not 0, and aligned elements of `T` that may be written. None
    /// is the source's, and only a stride of 0 repeats one.
    #[cfg(has_kernels)]
    #[inline(always)]
    pub unsafe fn by_kernels(self, dst: kernel::Operand, share: Share, partial: bool) -> Result<(), Self> {
        if const { !kernel::can_reduce::<Source>() || !kernel::can_reduce::<T>() } {
            return Err(self);
        }
        let Self { src, identity, map, combine } = self;
        let mut closures = kernel::Closures::new(identity, map, combine);
        // SAFETY: both element types pass `can_reduce`. The caller promises a writable `dst` of the source's
        // size, which is not 0, apart from the source and repeating only by a stride of 0.
        let is_done = unsafe {
            kernel::reduce(&[dst, src.operand(src.layout.listed_leaves().list())], share, partial, &mut closures)
        };
        if is_done { Ok(()) } else { Err(Self { src, identity, map: closures.map, combine: closures.combine }) }
    }

    /// The total of one share of all the elements, if the kernels take the job.
    ///
    /// # Safety
    ///
    /// The source may be read.
    #[cfg(has_kernels)]
    #[inline(always)]
    pub unsafe fn total_by_kernels(self, share: Share) -> Result<T, Self> {
        let (mut total, mut leaves) = (self.identity, self.src.layout.scratch());
        leaves.list_mut().iter_mut().for_each(|leaf| leaf.stride = 0);
        let memory = kernel::Memory::plain((&raw mut total).cast(), size_of::<T>());
        let dst = kernel::Operand { memory, leaves: leaves.list_mut() };
        if self.src.layout.count() != 0 {
            // SAFETY: `dst` has the source's extents, none of them 0, and its strides of 0 reach only the local `total`.
            unsafe { self.by_kernels(dst, share, true)? };
        }
        Ok(total)
    }

    /// Reduces one mode into `totals`, which have the other modes in NumPy's order.
    ///
    /// # Safety
    ///
    /// The source may be read, and has that mode. There is a total for each coordinate of the others.
    #[cfg(feature = "alloc")]
    #[inline(always)]
    pub unsafe fn along(mut self, mode: usize, totals: &mut [T]) {
        let sizes = self.src.layout.mode_sizes();
        let extents = sizes.list().iter().enumerate().map(|(k, size)| if k == mode { 1 } else { size.extent });
        // To make the totals' layout would take longer than a small reduction, and the kernels need only its leaves.
        #[cfg(has_kernels)]
        if self.src.layout.count() != 0 {
            let (mut leaves, mut stride) = (ArrayVec::<FlatLeaf, MOST_LOOPS>::new(), totals.len());
            for (size, kept) in sizes.list().iter().zip(extents.clone()).filter(|(size, _)| size.extent != 1) {
                stride /= kept;
                leaves.push(FlatLeaf::known(size.extent, if kept == 1 { 0 } else { stride as isize }));
            }
            let memory = kernel::Memory::plain(totals.as_mut_ptr().cast(), size_of::<T>());
            // SAFETY: the leaves have the sizes of the source's modes, and reach each total at one coordinate of those kept.
            let outcome = unsafe { self.by_kernels(kernel::Operand { memory, leaves: &leaves }, Share::WHOLE, false) };
            let Err(refused) = outcome else { return };
            self = refused;
        }
        let layout = crate::dynamic::DynLayout::compact(extents, true);
        // SAFETY: the layout has the source's sizes but for that mode's, and is compact over the totals.
        unsafe { self.by_index(Lent { origin: totals.as_mut_ptr(), layout: &layout }) }
    }

    /// The total of a short lane or a small tile. The kernels would take longer to choose a loop for it.
    ///
    /// # Safety
    ///
    /// The source may be read.
    #[cfg(has_kernels)]
    #[inline(always)]
    unsafe fn total_of_few(&mut self) -> Option<T> {
        let (src, count) = (self.src, self.src.layout.count());
        let is_integer = is_integer::<T>();
        if !(1..if is_integer { FEW.max(FEW_INTEGER_BYTES / size_of::<T>()) } else { FEW }).contains(&count) {
            return None;
        }
        let Panel { row, rows, .. } = Panel::of([src.layout.listed_leaves().list()])?;
        let starts = (0..rows.extent).map(|step| rows.advance([0], step));
        let mut closures = kernel::Closures::new(self.identity, &mut self.map, &mut self.combine);
        // Each row has a total of its own, so that it need not wait for the one before.
        let mut total = self.identity;
        let is_long = row.extent > if count > UNROLLED { SHORT_ROW / 4 } else { SHORT_ROW };
        // A dozen totals side by side would take much of the stack if they were large.
        if const { M::STRIDED && kernel::can_reduce::<T>() } && row.strides == [1] && is_long {
            for [start] in starts {
                // SAFETY: this is a row of the source, and has no gaps.
                let row = unsafe { core::slice::from_raw_parts(src.element(start), row.extent) };
                let part = if is_integer {
                    row.iter().fold(closures.identity, |part, &x| (closures.combine)(part, (closures.map)(x)))
                } else {
                    closures.total_of(row)
                };
                total = (closures.combine)(total, part);
            }
        } else if count <= UNROLLED {
            for start in starts {
                let mut part = self.identity;
                for [offset] in (0..row.extent).map(|step| row.advance(start, step)) {
                    // SAFETY: the panel gives the offsets of the source's elements.
                    part = (closures.combine)(part, (closures.map)(unsafe { *src.element(offset) }));
                }
                total = (closures.combine)(total, part);
            }
        } else {
            return None;
        }
        Some(total)
    }

    /// Makes one total after another, without the kernels.
    ///
    /// # Safety
    ///
    /// The sizes fit. `dst` may be written, and has none of the source's elements.
    #[inline(always)]
    pub unsafe fn by_index(&mut self, dst: Lent<'_, T, impl ViewLayout>) {
        let (ours, theirs) = (dst.layout.mode_sizes(), self.src.layout.mode_sizes());
        let (ours, theirs) = (ours.list(), theirs.list());
        for total in 0..dst.layout.count() {
            // The source index whose kept modes are at `total`, and whose reduced modes are at `addend`.
            let index_of = |addend: usize| {
                let (mut digits, mut index, mut scale) = ([total, addend], 0, 1);
                for (ours, theirs) in ours.iter().zip(theirs) {
                    let rest = &mut digits[usize::from(ours.extent == 1)];
                    index += *rest % theirs.extent * scale;
                    (*rest, scale) = (*rest / theirs.extent, scale * theirs.extent);
                }
                index
            };
            // SAFETY: `index_of` keeps each mode's coordinate below its size, and `total` is an index of `dst`.
            unsafe {
                let value = self.total(0..self.src.layout.count() / dst.layout.count(), &index_of);
                dst.element(dst.layout.plain_offset(total)).write(value);
            }
        }
    }

    /// The total of some elements: a few one after another, and more in halves, for accuracy.
    ///
    /// # Safety
    ///
    /// `index_of` gives an index of the source for each of `addends`.
    #[inline(always)]
    unsafe fn total(&mut self, addends: Range<usize>, index_of: &impl Fn(usize) -> usize) -> T {
        if addends.len() > UNROLLED {
            // SAFETY: the caller promises that `index_of` gives an index of the source for each addend.
            return unsafe { self.total_of_halves(addends, index_of) };
        }
        let mut total = self.identity;
        for addend in addends {
            // SAFETY: the caller promises that `index_of(addend)` is an index of the source.
            let element = unsafe { *self.src.element(self.src.layout.plain_offset(index_of(addend))) };
            total = (self.combine)(total, (self.map)(element));
        }
        total
    }

    /// # Safety
    ///
    /// `index_of` gives an index of the source for each of `addends`.
    unsafe fn total_of_halves(&mut self, addends: Range<usize>, index_of: &impl Fn(usize) -> usize) -> T {
        let middle = addends.start + addends.len() / 2;
        // SAFETY: both halves lie in `addends`, for which `index_of` gives indices of the source.
        let (first, second) =
            unsafe { (self.total(addends.start..middle, index_of), self.total(middle..addends.end, index_of)) };
        (self.combine)(first, second)
    }
}
