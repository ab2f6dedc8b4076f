//! Views under a layout that is derived at run time.

use crate::dynamic::{DynLayout, PerLeaf};
use crate::error::{Cause, Error, Verb, require};
use crate::flat;
use crate::tensor::TensorBase;
use crate::tensor::storage::mapping::{ViewLayout, check_writable};
use crate::tensor::storage::raw::Raw;
use crate::tensor::storage::view::View;
use crate::tensor::storage::{Borrowed, Buffer, Owned, Reference};
use typenum::Bit;

/// What an operation on a [`DynLayout`] returns.
#[diagnostic::on_unimplemented(
    message = "cannot lay out a view with this value",
    label = "not a `DynLayout`, one with an offset, or a `Result` of either"
)]
pub trait Derived {
    fn with_offset(self) -> Result<(DynLayout, isize), Error>;
}

impl Derived for DynLayout {
    fn with_offset(self) -> Result<(DynLayout, isize), Error> {
        Ok((self, 0))
    }
}

impl Derived for (DynLayout, isize) {
    fn with_offset(self) -> Result<(DynLayout, isize), Error> {
        Ok(self)
    }
}

impl<D: Derived> Derived for Result<D, Error> {
    fn with_offset(self) -> Result<(DynLayout, isize), Error> {
        self?.with_offset()
    }
}

/// # Run-time rank
///
/// Needs the feature `alloc`.
impl<R: Reference, L: ViewLayout + Into<DynLayout>> TensorBase<Borrowed<R>, L> {
    /// The view under what `derive` makes of its layout: a [`DynLayout`], or one with the offset at
    /// which it starts, or a `Result` of either. This gives a view of run-time rank every layout
    /// operation.
    ///
    /// It refuses a layout that it cannot show to stay inside this view, and for a mutable view, one
    /// that reaches an element twice.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let weights = View::new(&[1, 2, 3, 4, 5, 6], DynLayout::row_major([2, 3]))?;
    /// let transposed = weights.relayout(|layout| layout.try_select(&[1, 0]))?;
    /// let last_rows = transposed.relayout(|layout| layout.try_narrow(0, 1.., 1))?;
    /// assert_eq!(last_rows.to_c_order().into_vec(), [2, 5, 3, 6]);
    /// assert!(last_rows.relayout(|_| DynLayout::new(4, 1)).is_err());
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias = "into_dyn", alias = "as_strided")]
    pub fn relayout<D: Derived>(
        self,
        derive: impl FnOnce(&DynLayout) -> D,
    ) -> Result<TensorBase<Borrowed<R>, DynLayout>, Error> {
        let Raw { origin, layout: whole } = self.into_raw();
        let whole = whole.into();
        let (layout, start) = derive(&whole).with_offset()?;
        let is_within = flat::is_within(layout.leaves(), start, &mut PerLeaf::from_slice(whole.leaves()));
        require(is_within, Cause::MayEscape.fault()).map_err(|fault| fault.during(Verb::View))?;
        if R::Exclusive::BOOL {
            check_writable(&layout).map_err(|fault| fault.during(Verb::Mutate))?;
        }
        let origin = origin.wrapping_offset(if layout.size() == 0 { 0 } else { start });
        // SAFETY: each offset is one of `self`, and if `R` is exclusive, none comes twice.
        Ok(unsafe { Raw { origin, layout }.view() })
    }

    /// The view under a pattern that is read at run time: see [`DynLayout::try_rearrange`].
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let pixels = View::new(b"RGBrgb", DynLayout::row_major([2, 3]))?;
    /// assert_eq!(pixels.try_rearrange("... c -> c ...", &[])?.to_c_order().into_vec(), b"RrGgBb");
    /// # Ok::<(), Error>(())
    /// ```
    pub fn try_rearrange(
        self,
        pattern: &str,
        sizes: &[(&str, usize)],
    ) -> Result<TensorBase<Borrowed<R>, DynLayout>, Error> {
        let Raw { origin, layout } = self.into_raw();
        // SAFETY: a pattern gives each element to one coordinate of the result.
        layout.into().try_rearrange(pattern, sizes).map(|layout| unsafe { Raw { origin, layout }.view() })
    }
}

/// The same on an owner, which lends a shared view.
impl<B: Buffer, L: ViewLayout + Into<DynLayout>> TensorBase<Owned<B>, L> {
    /// A shared view under what `derive` makes of the layout.
    pub fn relayout<D: Derived>(
        &self,
        derive: impl FnOnce(&DynLayout) -> D,
    ) -> Result<View<'_, B::Elem, DynLayout>, Error> {
        self.view().relayout(derive)
    }

    /// A shared view under a pattern that is read at run time.
    pub fn try_rearrange(&self, pattern: &str, sizes: &[(&str, usize)]) -> Result<View<'_, B::Elem, DynLayout>, Error> {
        self.view().try_rearrange(pattern, sizes)
    }
}
