//! Strides as users write them, converted into those that a layout stores.

use crate::error::{Cause, Verb, refuse};
use crate::meta::{Int, Opposite, Sealed, Stride, for_each_tuple};

/// A stride whose leaves may also be `i32`.
#[diagnostic::on_unimplemented(
    message = "cannot build a layout: a stride is not a `usize` or an `isize`, or generic code needs the bound `StrideFor`",
    label = "not an integer, nor a tuple of up to 12 of them",
    note = "a run-time stride is a `usize` or an `isize`"
)]
pub trait IntoStride: Copy + Sealed {
    type Converted: Stride;

    /// `None` if a leaf is beyond `isize`.
    fn convert(self) -> Option<Self::Converted>;
}

#[diagnostic::do_not_recommend]
impl<I: Int> IntoStride for I {
    type Converted = I;

    #[inline(always)]
    fn convert(self) -> Option<I> {
        (self.checked() != isize::MIN).then_some(self)
    }
}

impl Sealed for i32 {}

#[diagnostic::do_not_recommend]
impl IntoStride for i32 {
    type Converted = isize;

    #[inline(always)]
    fn convert(self) -> Option<isize> {
        isize::try_from(self).ok()
    }
}

#[diagnostic::do_not_recommend]
impl IntoStride for () {
    type Converted = ();

    #[inline(always)]
    fn convert(self) -> Option<()> {
        Some(())
    }
}

macro_rules! into_stride {
    ($($T:ident $t:ident),+) => {
        #[diagnostic::do_not_recommend]
        impl<$($T: IntoStride),+> IntoStride for ($($T,)+) {
            type Converted = ($($T::Converted,)+);

            #[inline(always)]
            fn convert(self) -> Option<Self::Converted> {
                let ($($t,)+) = self;
                Some(($($t.convert()?,)+))
            }
        }
    };
}

for_each_tuple!(into_stride);

/// `-stride`, for the macros.
#[inline]
#[track_caller]
pub fn negate<D: IntoStride<Converted: Int>>(stride: D) -> Opposite<D::Converted> {
    match stride.convert() {
        Some(stride) => Int::from_signed(-stride.value()),
        None => refuse(Cause::TooLarge.fault().during(Verb::Build)),
    }
}
