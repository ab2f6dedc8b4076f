//! Swizzles as values.

use crate::error::{Cause, Error, Verb, or_panic, require};
use crate::swizzle::{IsSwizzle, apply};
use core::fmt;

/// A [`Swizzle`](crate::Swizzle) whose numbers are known only at run time.
///
/// ```
/// use strida::prelude::*;
///
/// assert_eq!(DynSwizzle::new(3, 0, 3).apply(0b101_000), 0b101_101);
/// assert_eq!(DynSwizzle::from(swizzle!(3, 0, 3)).to_string(), "Sw<3,0,3>");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct DynSwizzle {
    numbers: (u32, u32, i32),
}

impl DynSwizzle {
    /// The swizzle with CuTe's three numbers.
    ///
    /// # Panics
    ///
    /// If its two runs of bits overlap, or reach past those of an offset.
    #[track_caller]
    pub fn new(bits: u32, base: u32, shift: i32) -> Self {
        or_panic(Self::try_new(bits, base, shift))
    }

    /// [`new`](Self::new), with an error in place of a panic.
    pub fn try_new(bits: u32, base: u32, shift: i32) -> Result<Self, Error> {
        let distance = shift.unsigned_abs();
        require(bits.saturating_add(base).saturating_add(distance) < usize::BITS, Cause::SwizzleWidth.fault())
            .and(require(bits <= distance, Cause::SwizzleOverlap.of(distance as usize, bits as usize)))
            .map(|()| Self { numbers: (bits, base, shift) })
            .map_err(|fault| fault.during(Verb::Swizzle))
    }

    /// The swizzled offset.
    pub const fn apply(self, offset: usize) -> usize {
        apply(self.numbers, offset)
    }

    /// The count of bits that move, the lowest bit that takes part, and the shift.
    pub const fn numbers(self) -> (u32, u32, i32) {
        self.numbers
    }

    /// [`Swizzle::upcast`](crate::Swizzle::upcast). It refuses a factor that is no power of two, and
    /// groups that the swizzle splits.
    pub fn try_upcast(self, n: usize) -> Result<Self, Error> {
        let ((bits, base, shift), dropped) = (self.numbers, exponent(n, Verb::Upcast)?);
        require(shift >= 0 || bits == 0 || dropped <= base, Cause::SplitsGroups.of(n, 0))
            .map_err(|fault| fault.during(Verb::Upcast))?;
        Self::try_new(bits.saturating_sub(dropped.saturating_sub(base)), base.saturating_sub(dropped), shift)
    }

    /// [`Swizzle::downcast`](crate::Swizzle::downcast). It refuses a factor that is no power of two.
    pub fn try_downcast(self, n: usize) -> Result<Self, Error> {
        let (bits, base, shift) = self.numbers;
        Self::try_new(bits, base + exponent(n, Verb::Downcast)?, shift)
    }
}

fn exponent(n: usize, verb: Verb) -> Result<u32, Error> {
    if n.is_power_of_two() { Ok(n.ilog2()) } else { Err(Cause::NotPowerOfTwo.of(n, 0).during(verb)) }
}

impl<W: IsSwizzle> From<W> for DynSwizzle {
    fn from(_: W) -> Self {
        Self { numbers: W::NUMBERS }
    }
}

/// CuTe's form: `Sw<3,0,3>`. It parses back.
impl fmt::Display for DynSwizzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (bits, base, shift) = self.numbers;
        write!(f, "Sw<{bits},{base},{shift}>")
    }
}

impl fmt::Debug for DynSwizzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
