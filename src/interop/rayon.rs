//! Tiles and loops on rayon's threads.

use crate::error::{Error, Verb, or_panic};
use crate::kernel::{self, Memory, Operand};
use crate::tensor::api::{AsView, CopyFrom, TensorBase, Tiles};
use crate::tensor::loops::{Parts, ReduceFrom, Sources, SubViews, Zip};
use crate::tensor::{
    Borrowed, ClippedTile, Lent, Listed, Movable, Reduction, Reference, Storage, StorageMut, Together, TypedLayout,
    ViewLayout, ViewTiler, check_reduction, check_same_sizes, copy, spread, writer,
};
use crate::walk::Share;
use arrayvec::ArrayVec;
use core::ops::Add;
use rayon::prelude::*;
use std::vec::Vec;

/// Needs the feature `rayon`.
impl<R: Reference + Send, L: TypedLayout, X: ViewTiler> Tiles<R, L, X> {
    /// The tiles that are left, as a parallel iterator.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// use rayon::prelude::*;
    ///
    /// let mut image = HeapTensor::<usize, _>::new(row_major((100, 100)));
    /// image.tiles_mut(shape!(64, 64)).par().enumerate().for_each(|(k, mut tile)| tile.fill(k));
    /// assert_eq!(image[(99, 99)], 3);
    /// ```
    pub fn par(self) -> impl IndexedParallelIterator<Item = ClippedTile<R, L, X>> {
        let indices = self.indices_left();
        let tiles = Shared(self);
        // SAFETY: the range gives each index once, and only those not yet handed out.
        indices
            .into_par_iter()
            .map(move |index| unsafe { tiles.get().at_index(index) }.expect("the index is in the grid"))
    }
}

/// Needs the feature `rayon`.
impl<R: Reference + Send, Part: Movable, Starts: ViewLayout> SubViews<R, Part, Starts> {
    /// The views that are left, as a parallel iterator.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// use rayon::prelude::*;
    ///
    /// let mut rows = [[0; 2]; 3];
    /// matrix_mut(&mut rows).lanes_mut(shape!(1)).par().enumerate().for_each(|(k, mut row)| row.fill(k));
    /// assert_eq!(rows, [[0, 0], [1, 1], [2, 2]]);
    /// ```
    pub fn par(self) -> impl IndexedParallelIterator<Item = TensorBase<Borrowed<R>, Part>> {
        let (indices, views) = (self.indices_left(), Shared(self));
        // SAFETY: the range gives each index once, and only those not yet handed out.
        indices.into_par_iter().map(move |index| unsafe { views.get().at_index(index) })
    }
}

/// Lets several threads use a value with raw pointers in it. Each use must keep their writes apart.
struct Shared<T>(T);

// SAFETY: it is private, and each use gives a thread only elements that may be sent to it.
unsafe impl<T> Send for Shared<T> {}
// SAFETY: in each use, threads write disjoint elements, and read the same ones only if those are `Sync`.
unsafe impl<T> Sync for Shared<T> {}

impl<T> Shared<T> {
    /// A method makes a closure capture the whole wrapper, and not just its field.
    fn get(&self) -> &T {
        &self.0
    }
}

/// A thread's share of a job is at least this many bytes, or waking it costs more than it saves.
const LEAST_SHARE: usize = 1 << 18;

/// Each thread keeps a partial copy of all the totals if it adds at least this many elements to each.
/// Below that, the threads divide the totals among them.
const LEAST_ADDENDS: usize = 64;

fn count_shares(bytes: usize) -> usize {
    rayon::current_num_threads().min(bytes / LEAST_SHARE).max(1)
}

/// Runs each share of a job of so many bytes. This thread takes the first, while the others wake: to go to sleep
/// until they have finished would take as long as copying a few megabytes.
fn in_shares<R: Send>(bytes: usize, run: impl Fn(Share) -> R + Sync) -> Vec<R> {
    let count = count_shares(bytes);
    let (mut later, run) = (Vec::new(), |index| run(Share { index, count }));
    if count == 1 {
        return std::vec![run(0)];
    }
    let first = rayon::in_place_scope(|scope| {
        scope.spawn(|_| later = (1..count).into_par_iter().map(run).collect());
        run(0)
    });
    later.insert(0, first);
    later
}

fn bytes_of<T>(layout: &impl ViewLayout) -> usize {
    layout.count().saturating_mul(size_of::<T>())
}

/// Needs the feature `rayon`.
impl<P: Parts<Item: Send>> Zip<P> {
    /// [`for_each`](Self::for_each), split over rayon's threads.
    pub fn par_for_each(mut self, f: impl Fn(P::Item) + Sync) {
        let (bytes, tensors) = (self.0.bytes(), Shared(self.0.lend()));
        // SAFETY: `try_zip` checked the sizes, the shares are disjoint, and this consumes `self`.
        in_shares(bytes, |share| unsafe { P::for_share(*tensors.get(), share, &f) });
    }
}

/// # On every core
///
/// Needs the feature `rayon`. The calling thread does a part of each job, and all of one that is under 512 KB.
impl<T: Copy + Send + Sync, S: Storage<Elem = T>, L: ViewLayout> TensorBase<S, L> {
    /// [`copy_from`](Self::copy_from), split over rayon's threads.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let matrix = View::new(&[1, 2, 3, 4, 5, 6], row_major(shape!(2, 3)))?;
    /// let mut columns = HeapTensor::new(col_major((2, 3)));
    /// columns.par_copy_from(matrix);
    /// assert_eq!(columns.into_vec(), [1, 4, 2, 5, 3, 6]);
    /// # Ok::<(), Error>(())
    /// ```
    #[track_caller]
    pub fn par_copy_from<V: AsView<Elem = T, Layout = M>, M: ViewLayout>(&mut self, src: V)
    where
        S: StorageMut,
        L: CopyFrom<M>,
    {
        or_panic(self.try_par_copy_from(src));
    }

    /// [`par_copy_from`](Self::par_copy_from), with an error if the sizes differ.
    pub fn try_par_copy_from<V: AsView<Elem = T, Layout = M>, M: ViewLayout>(&mut self, src: V) -> Result<(), Error>
    where
        S: StorageMut,
        L: CopyFrom<M>,
    {
        let both = Shared((self.lend_mut(), src.lent()));
        let (dst, src) = *both.get();
        check_same_sizes(dst.layout, src.layout).map_err(|fault| fault.during(Verb::Copy))?;
        in_shares(bytes_of::<T>(dst.layout), |share| {
            // SAFETY: the sizes are equal, the shares are disjoint, and the exclusive borrow keeps `self`
            // apart from `src`.
            both.get().with_operands(|operands| unsafe { kernel::copy(operands, share) })
        });
        Ok(())
    }

    /// [`map_from`](Self::map_from), split over rayon's threads.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let mut halves = HeapTensor::new(col_major((2, 2)));
    /// halves.par_map_from(matrix(&[[1_u8, 2], [3, 4]]), |x| f32::from(x) / 2.0);
    /// assert_eq!(halves.into_vec(), [0.5, 1.5, 1.0, 2.0]);
    /// ```
    #[track_caller]
    pub fn par_map_from<V: Sources<L, Item = X> + Sync, X>(&mut self, sources: V, f: impl Fn(X) -> T + Sync)
    where
        S: StorageMut,
    {
        or_panic(self.try_par_map_from(sources, f));
    }

    /// [`par_map_from`](Self::par_map_from), with an error if the sizes differ.
    pub fn try_par_map_from<V: Sources<L, Item = X> + Sync, X>(
        &mut self,
        sources: V,
        f: impl Fn(X) -> T + Sync,
    ) -> Result<(), Error>
    where
        S: StorageMut,
    {
        let dst = Shared(self.lend_mut());
        let layout = dst.get().layout;
        sources.check_sizes(layout).map_err(|fault| fault.during(Verb::Zip))?;
        let bytes = bytes_of::<T>(layout).max(bytes_of::<X>(layout));
        // SAFETY: the sizes are equal, the shares are disjoint, and `self` stays borrowed.
        in_shares(bytes, |share| unsafe { sources.map_share_into(*dst.get(), share, writer(&f)) });
        Ok(())
    }

    /// [`reduce_from`](Self::reduce_from), split over rayon's threads. How the elements are
    /// grouped, and so how floats are rounded, depends on the number of threads.
    #[track_caller]
    pub fn par_reduce_from<V: AsView<Elem: Copy + Sync, Layout = M>, M: ViewLayout>(
        &mut self,
        src: V,
        identity: T,
        map: impl Fn(V::Elem) -> T + Sync,
        combine: impl Fn(T, T) -> T + Sync,
    ) where
        S: StorageMut,
        L: ReduceFrom<M>,
    {
        or_panic(self.try_par_reduce_from(src, identity, map, combine));
    }

    /// [`par_reduce_from`](Self::par_reduce_from), with an error if the sizes do not fit.
    pub fn try_par_reduce_from<V: AsView<Elem: Copy + Sync, Layout = M>, M: ViewLayout>(
        &mut self,
        src: V,
        identity: T,
        map: impl Fn(V::Elem) -> T + Sync,
        combine: impl Fn(T, T) -> T + Sync,
    ) -> Result<(), Error>
    where
        S: StorageMut,
        L: ReduceFrom<M>,
    {
        let both = Shared((self.lend_mut(), src.lent()));
        let (ours, theirs) = (both.get().0.layout, both.get().1.layout);
        check_reduction(ours, theirs)?;
        let (bytes, totals) = (bytes_of::<V::Elem>(theirs), ours.count());
        let reduction = || Reduction { src: both.get().1, identity, map: &map, combine: &combine };
        let mut leaves = ArrayVec::new();
        let is_done = if count_shares(bytes) == 1 {
            false
        } else if theirs.count() / totals < LEAST_ADDENDS * count_shares(bytes) {
            spread(ours.listed_leaves().list(), ours, theirs, &mut leaves);
            // SAFETY: the sizes fit, each share has its own elements of `self`, and that stays borrowed.
            in_shares(bytes, |share| unsafe {
                reduction().by_kernels(both.get().0.operand(&leaves), share, false).is_ok()
            })[0]
        } else {
            let compact = ours.compacted_leaves(false);
            spread(compact.listed_leaves().list(), ours, theirs, &mut leaves);
            let partials = in_shares(bytes, |share| {
                let mut partial = std::vec![identity; totals];
                let dst =
                    Operand { memory: Memory::plain(partial.as_mut_ptr().cast(), size_of::<T>()), leaves: &leaves };
                // SAFETY: the sizes fit, and the leaves are compact over `partial`.
                unsafe { reduction().by_kernels(dst, share, true) }.is_ok().then_some(partial)
            });
            let merge = |sums: Option<Vec<T>>, others: Option<Vec<T>>| {
                let mut sums = sums?;
                sums.iter_mut().zip(others?).for_each(|(sum, other)| *sum = combine(*sum, other));
                Some(sums)
            };
            let mut sums = partials.into_iter().reduce(merge).flatten();
            if let Some(sums) = &mut sums {
                // SAFETY: the compact layout has the size of `self`, and so have the sums. `self` stays borrowed.
                unsafe { copy(both.get().0, Lent { origin: sums.as_mut_ptr(), layout: &compact }) };
            }
            sums.is_some()
        };
        if is_done { Ok(()) } else { self.try_reduce_from(src, identity, &map, &combine) }
    }

    /// [`sum`](Self::sum), split over rayon's threads.
    pub fn par_sum(&self) -> T
    where
        T: Default + Add<Output = T>,
    {
        let src = Shared(self.lend());
        let totals = in_shares(bytes_of::<T>(src.get().layout), |share| {
            let reduction = Reduction { src: *src.get(), identity: T::default(), map: |x| x, combine: T::add };
            // SAFETY: the source is `self`, which stays borrowed and is only read.
            unsafe { reduction.total_by_kernels(share) }.ok()
        });
        totals.into_iter().try_fold(T::default(), |sum, total| Some(sum + total?)).unwrap_or_else(|| self.sum())
    }
}
