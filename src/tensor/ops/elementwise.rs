//! Loops that hand out references in no promised order, and so can walk memory in order.

use super::copy::try_repeat;
use super::together::Together;
#[cfg(has_kernels)]
use super::together::is_inline;
use crate::error::{Error, Verb, or_panic};
use crate::tensor::TensorBase;
use crate::tensor::storage::access::AsView;
use crate::tensor::storage::mapping::ViewLayout;
use crate::tensor::storage::sizes::{ZipWith, check_same_sizes};
use crate::tensor::storage::view::ViewMut;
use crate::tensor::storage::{Storage, StorageMut};
use crate::walk::Access::Pinned;

#[inline(always)]
fn check_zip(destination: &impl ViewLayout, source: &impl ViewLayout) -> Result<(), Error> {
    check_same_sizes(destination, source).map_err(|fault| fault.during(Verb::Zip))
}

impl<T, S: Storage<Elem = T>, L: ViewLayout> TensorBase<S, L> {
    /// Folds over the elements, in an unspecified order.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// assert_eq!(View::new(&[1, 2, 3, 4], layout!(2:2))?.fold(0, |sum, x| sum + x), 4);
    /// # Ok::<(), Error>(())
    /// ```
    #[inline(always)]
    pub fn fold<A>(&self, start: A, mut f: impl FnMut(A, &T) -> A) -> A {
        // SAFETY: each pointer is to an element of `self`, which stays borrowed.
        unsafe { (self.lend(),).fold::<A, true>([Pinned], start, move |state, (at,)| f(state, &*at)) }
    }

    /// Calls `f` on each element, in an unspecified order.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let mut data = [1, 2, 3, 4];
    /// ViewMut::new(&mut data, layout!(2:2))?.map_in_place(|x| *x *= 10);
    /// assert_eq!(data, [10, 2, 30, 4]);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias = "transform")]
    #[inline(always)]
    pub fn map_in_place(&mut self, mut f: impl FnMut(&mut T))
    where
        S: StorageMut,
    {
        // SAFETY: each pointer is to a different element of `self`, which stays borrowed exclusively.
        unsafe { (self.lend_mut(),).fold::<(), true>([Pinned], (), move |(), (at,)| f(&mut *at)) }
    }

    /// Sets every element to `value`, in bulk where memory is contiguous.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let mut data = [1, 2, 3, 4];
    /// ViewMut::new(&mut data, layout!(2:2))?.fill(9);
    /// assert_eq!(data, [9, 2, 9, 4]);
    /// # Ok::<(), Error>(())
    /// ```
    #[inline(always)]
    pub fn fill(&mut self, value: T)
    where
        S: StorageMut,
        T: Clone,
    {
        // SAFETY: the exclusive borrow lets every element be written.
        if !unsafe { try_repeat(self.lend_mut(), &value) } {
            self.map_in_place(move |element| element.clone_from(&value));
        }
    }

    /// Sets every element to its default, which for numbers is 0.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let mut data = [1, 2, 3, 4];
    /// ViewMut::new(&mut data, layout!(2:2))?.clear();
    /// assert_eq!(data, [0, 2, 0, 4]);
    /// # Ok::<(), Error>(())
    /// ```
    #[inline(always)]
    pub fn clear(&mut self)
    where
        S: StorageMut,
        T: Default,
    {
        self.map_in_place(|element| *element = T::default());
    }

    /// Calls `f` on each element and the one at the same coordinate of `other`, in an
    /// unspecified order.
    ///
    /// # Panics
    ///
    /// If the sizes differ in a mode, before anything is written.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let mut sums = [10, 20];
    /// ViewMut::new(&mut sums, layout!(2:1))?.zip_with(View::new(&[1, 2], layout!(2:-1))?, |sum, x| *sum += x);
    /// assert_eq!(sums, [12, 21]);
    /// # Ok::<(), Error>(())
    /// ```
    #[inline(always)]
    #[track_caller]
    pub fn zip_with<V: AsView<Layout = M>, M: ViewLayout>(&mut self, other: V, f: impl FnMut(&mut T, &V::Elem))
    where
        S: StorageMut,
        L: ZipWith<M>,
    {
        or_panic(self.try_zip_with(other, f));
    }

    /// [`zip_with`](Self::zip_with), with an error if the sizes differ.
    #[inline(always)]
    pub fn try_zip_with<V: AsView<Layout = M>, M: ViewLayout>(
        &mut self,
        other: V,
        mut f: impl FnMut(&mut T, &V::Elem),
    ) -> Result<(), Error>
    where
        S: StorageMut,
        L: ZipWith<M>,
    {
        let (ours, theirs) = (self.lend_mut(), other.lent());
        check_zip(ours.layout, theirs.layout)?;
        // SAFETY: the sizes are equal, and the exclusive borrow keeps the two apart.
        unsafe { (ours, theirs).fold::<(), true>([Pinned; 2], (), move |(), (at, from)| f(&mut *at, &*from)) };
        Ok(())
    }

    /// Exchanges each element with the one at the same coordinate of `other`.
    ///
    /// # Panics
    ///
    /// If the sizes differ in a mode, before anything is written.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let mut rows = [[1, 2], [3, 4]];
    /// let (mut top, bottom) = matrix_mut(&mut rows).split_at::<0>(1);
    /// top.swap_with(bottom.flip::<1>());
    /// assert_eq!(rows, [[4, 3], [2, 1]]);
    /// ```
    #[inline(always)]
    #[track_caller]
    pub fn swap_with<M: ViewLayout>(&mut self, other: ViewMut<'_, T, M>)
    where
        S: StorageMut,
        L: ZipWith<M>,
    {
        or_panic(self.try_swap_with(other));
    }

    /// [`swap_with`](Self::swap_with), with an error if the sizes differ.
    #[inline(always)]
    pub fn try_swap_with<M: ViewLayout>(&mut self, mut other: ViewMut<'_, T, M>) -> Result<(), Error>
    where
        S: StorageMut,
        L: ZipWith<M>,
    {
        let (ours, theirs) = (self.lend_mut(), other.lend_mut());
        check_zip(ours.layout, theirs.layout)?;
        #[cfg(has_kernels)]
        if const { !is_inline::<L>() && !is_inline::<M>() } {
            /// A line of no more bytes is swapped in less time than a kernel would take.
            const SHORT_LINE_BYTES: usize = 2 << 10;
            // SAFETY: the sizes are equal, and both are borrowed exclusively. The kernels get no empty job.
            unsafe {
                let is_done = (ours, theirs).try_short_line::<T>(SHORT_LINE_BYTES, |(a, b)| a.swap(b));
                if !is_done && ours.layout.count() != 0 {
                    (ours, theirs).with_operands(|operands| crate::kernel::swap(operands));
                }
            }
            return Ok(());
        }
        // SAFETY: the sizes are equal, and both are borrowed exclusively.
        unsafe { (ours, theirs).fold_inline((), |(), (a, b)| core::ptr::swap_nonoverlapping(a, b, 1)) };
        Ok(())
    }

    /// [`zip_with`](Self::zip_with), over two others.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let (a, b) = (View::new(&[1, 2], layout!(2:1))?, View::new(&[10, 20], layout!(2:-1))?);
    /// let mut sum = a.tensor_like();
    /// sum.zip2_with(a, b, |sum, a, b| *sum = a + b);
    /// assert_eq!(sum.to_vec(), [21, 12]);
    /// # Ok::<(), Error>(())
    /// ```
    #[inline(always)]
    #[track_caller]
    pub fn zip2_with<A, B>(&mut self, a: A, b: B, f: impl FnMut(&mut T, &A::Elem, &B::Elem))
    where
        S: StorageMut,
        A: AsView,
        B: AsView,
        L: ZipWith<A::Layout> + ZipWith<B::Layout>,
    {
        or_panic(self.try_zip2_with(a, b, f));
    }

    /// [`zip2_with`](Self::zip2_with), with an error if the sizes differ.
    #[inline(always)]
    pub fn try_zip2_with<A, B>(
        &mut self,
        a: A,
        b: B,
        mut f: impl FnMut(&mut T, &A::Elem, &B::Elem),
    ) -> Result<(), Error>
    where
        S: StorageMut,
        A: AsView,
        B: AsView,
        L: ZipWith<A::Layout> + ZipWith<B::Layout>,
    {
        let (ours, a, b) = (self.lend_mut(), a.lent(), b.lent());
        check_zip(ours.layout, a.layout)?;
        check_zip(ours.layout, b.layout)?;
        // SAFETY: the sizes are equal, and the exclusive borrow keeps `self` apart from `a` and `b`.
        unsafe { (ours, a, b).fold::<(), true>([Pinned; 3], (), move |(), (at, a, b)| f(&mut *at, &*a, &*b)) };
        Ok(())
    }
}
