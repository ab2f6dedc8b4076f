//! Tiles and copies on rayon's threads.

use crate::error::{Error, Verb, or_panic};
use crate::kernel::{self, Axis};
use crate::tensor::api::{AsView, CopyFrom, TensorBase, Tiles};
use crate::tensor::{
    ClippedTile, List, Reference, Storage, StorageMut, TypedLayout, ViewLayout, ViewTiler, check_same_sizes, list_axes,
};
use rayon::prelude::*;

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

/// Lets several threads use a value through which they reach disjoint elements.
struct Shared<T>(T);

// SAFETY: it is private, and each use gives a thread only elements that may be sent to it.
unsafe impl<T> Send for Shared<T> {}
// SAFETY: as for `Send`.
unsafe impl<T> Sync for Shared<T> {}

impl<T> Shared<T> {
    /// A method makes a closure capture the whole wrapper, and not just its field.
    fn get(&self) -> &T {
        &self.0
    }
}

/// A thread's share of a copy is at least this many bytes, or waking it costs more than it saves.
const LEAST_SHARE: usize = 1 << 18;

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
        let (to, from) = (self.raw_mut(), src.as_view().into_raw());
        check_same_sizes(&to.layout, &from.layout).map_err(|fault| fault.during(Verb::Copy))?;
        let shares = rayon::current_num_threads().min(self.size().saturating_mul(size_of::<T>()) / LEAST_SHARE);
        let mut axes = List::new();
        if shares < 2 || !(L::STRIDED && M::STRIDED && list_axes(&to.layout, &from.layout, &mut axes)) {
            return self.try_copy_from(src);
        }
        let axes = &*axes.items();
        // The destination's outermost axis keeps the shares apart, if it can be cut evenly enough.
        let widest = |k: &usize| (axes[*k].extent.min(8 * shares), axes[*k].dst.unsigned_abs());
        let cut = (0..axes.len()).max_by_key(widest).unwrap_or(0);
        let origins = Shared((to.origin, from.origin));
        (0..shares).into_par_iter().for_each(|share| {
            let ((dst, src), Axis { extent, dst: dst_stride, src: src_stride }) = (*origins.get(), axes[cut]);
            let per_share = extent.div_ceil(shares);
            let first = (share * per_share).min(extent);
            let mut own = axes.to_vec();
            own[cut].extent = per_share.min(extent - first);
            let (dst, src) =
                (dst.wrapping_offset(first as isize * dst_stride), src.wrapping_offset(first as isize * src_stride));
            // SAFETY: the shares are disjoint parts of a valid copy, and `self` stays borrowed.
            unsafe { kernel::copy(dst, src, &mut own) };
        });
        Ok(())
    }
}
