//! The algebra on plain lists of leaves.
//!
//! The trait solver decides the *type* of a result. These functions compute its run-time
//! values, and apply the checks that had to wait for them. They allocate nothing, and are
//! inlined so that what is static folds away.

mod coalesce;
mod compact;
mod complement;
mod compose;
mod counter;
mod fit;
mod injective;
mod inverse;
mod measure;
mod recast;
#[cfg(feature = "alloc")]
mod within;

pub use coalesce::*;
pub use compact::*;
pub use complement::*;
pub use compose::*;
pub use counter::Counter;
pub use fit::*;
pub use injective::*;
pub use inverse::*;
pub use measure::*;
pub use recast::*;
#[cfg(feature = "alloc")]
pub use within::is_within;

/// What a stride's type can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Static,
    Unsigned,
    Signed,
}

/// One leaf, with what its type knows about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mode {
    pub extent: usize,
    pub stride: isize,
    pub static_extent: bool,
    pub kind: Kind,
}

impl Mode {
    pub const UNIT: Self = Self::known(1, 0);

    /// A leaf that the algebra treats as static, whatever its type.
    #[inline(always)]
    pub const fn known(extent: usize, stride: isize) -> Self {
        Self { extent, stride, static_extent: true, kind: Kind::Static }
    }

    #[inline(always)]
    pub const fn static_stride(self) -> bool {
        matches!(self.kind, Kind::Static)
    }

    /// Whether the stride is a static 0.
    #[inline(always)]
    pub const fn broadcasts(self) -> bool {
        self.static_stride() && self.stride == 0
    }

    /// The magnitude of the stride.
    #[inline(always)]
    pub const fn step(self) -> usize {
        self.stride.unsigned_abs()
    }

    /// Whether the extent is a static 1.
    #[inline(always)]
    pub const fn is_unit(self) -> bool {
        self.static_extent && self.extent == 1
    }
}

/// Makes the algebra look at the values of `modes`, and not at their types.
#[inline]
pub fn know_all(modes: &mut [Mode]) -> &mut [Mode] {
    for mode in modes.iter_mut() {
        *mode = Mode::known(mode.extent, mode.stride);
    }
    modes
}

/// Keeps the leaves that pass `keep`, at the start of `modes`.
#[inline]
pub fn retain(modes: &mut [Mode], keep: impl Fn(Mode) -> bool) -> &mut [Mode] {
    let mut kept = 0;
    for k in 0..modes.len() {
        if keep(modes[k]) {
            modes[kept] = modes[k];
            kept += 1;
        }
    }
    &mut modes[..kept]
}

/// A stable sort by the magnitude of the stride. Lists are short, and `core` has no stable sort.
#[inline]
pub fn sort_by_step(modes: &mut [Mode]) {
    for end in 1..modes.len() {
        for k in (0..end).rev() {
            if modes[k].step() > modes[k + 1].step() {
                modes.swap(k, k + 1);
            }
        }
    }
}

/// Hands out leaves in order, and [`Mode::UNIT`] once it has none left.
pub trait Source {
    fn next_mode(&mut self) -> Mode;
}

impl Source for &[Mode] {
    #[inline(always)]
    fn next_mode(&mut self) -> Mode {
        let [first, rest @ ..] = *self else { return Mode::UNIT };
        *self = rest;
        *first
    }
}

impl Source for () {
    #[inline(always)]
    fn next_mode(&mut self) -> Mode {
        Mode::UNIT
    }
}
