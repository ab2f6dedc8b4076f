//! The assertions, for generic code.
//!
//! An `assert_…!` is an item, so it cannot name a generic parameter. Each function here asks the
//! same question of a layout's type, and gives the same counterexample. Call it in `const { }`,
//! and each caller is checked when the program is built. `cargo check` does not get that far.
//!
//! ```
//! use strida::prelude::*;
//! use strida::verify;
//!
//! fn send<T, L: StaticLayout, const N: usize>(_buffer: &[T; N], _layout: L) {
//!     const {
//!         verify::fits::<L>(N).expect("the buffer is too short");
//!         verify::vectorizable::<L>(16 / size_of::<T>()).assert();
//!     }
//! }
//! send(&[0_u32; 44], layout!((8, 4):(1, 12)));
//! ```
//!
//! To take swizzled layouts too, use the bound [`Described`]. Name a derived layout by its
//! alias, such as `Coalesced<L>`. Only [`same_type`] holds for a layout with a run-time leaf.

use super::banks::{self, Readers};
use super::{Message, verdicts};

pub use super::description::Described;

/// The answer to a question, with a counterexample if it is no.
#[must_use = "a verdict checks nothing until `assert` or `expect` is called"]
pub struct Verdict(Option<Message>);

impl Verdict {
    /// Whether the answer is yes.
    #[inline]
    pub const fn holds(&self) -> bool {
        self.0.is_none()
    }

    /// Why the answer is no.
    #[inline]
    pub const fn reason(&self) -> Option<&str> {
        match &self.0 {
            Some(message) => Some(message.as_str()),
            None => None,
        }
    }

    /// Panics with the reason unless the answer is yes. In a `const`, that fails the build.
    #[inline]
    #[track_caller]
    pub const fn assert(self) {
        if let Some(message) = self.0 {
            message.panic();
        }
    }

    /// [`assert`](Self::assert), with `note` before the reason.
    #[inline]
    #[track_caller]
    pub const fn expect(self, note: &str) {
        if let Some(message) = self.0 {
            message.after(note).panic();
        }
    }
}

impl core::fmt::Debug for Verdict {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.write_str(self.reason().unwrap_or("holds"))
    }
}

/// The question of [`assert_same_type!`](crate::assert_same_type).
#[inline]
pub const fn same_type<A: Described, B: Described>() -> Verdict {
    Verdict(verdicts::same_type(A::DESCRIPTION, B::DESCRIPTION))
}

/// The question of [`assert_same_function!`](crate::assert_same_function).
#[inline]
pub const fn same_function<A: Described, B: Described>() -> Verdict {
    Verdict(verdicts::same_function(A::DESCRIPTION, B::DESCRIPTION))
}

/// The question of [`assert_contiguous!`](crate::assert_contiguous).
#[inline]
pub const fn contiguous<L: Described>() -> Verdict {
    Verdict(verdicts::contiguous(L::DESCRIPTION))
}

/// The question of [`assert_injective!`](crate::assert_injective).
#[inline]
pub const fn injective<L: Described>() -> Verdict {
    Verdict(verdicts::injective(L::DESCRIPTION))
}

/// The question of [`assert_fits!`](crate::assert_fits).
#[inline]
pub const fn fits<L: Described>(len: usize) -> Verdict {
    Verdict(verdicts::fits(L::DESCRIPTION, len))
}

/// The question of [`assert_vectorizable!`](crate::assert_vectorizable).
#[inline]
pub const fn vectorizable<L: Described>(width: usize) -> Verdict {
    Verdict(verdicts::vectorizable(L::DESCRIPTION, width))
}

/// The question of [`assert_no_bank_conflict!`](crate::assert_no_bank_conflict), with `threads`.
#[inline]
pub const fn no_bank_conflict<Tile: Described, Threads: Described>(element_bytes: usize, vector: usize) -> Verdict {
    Verdict(banks::no_bank_conflict(Tile::DESCRIPTION, Readers::Threads(Threads::DESCRIPTION), element_bytes, vector))
}

/// The question of [`assert_no_bank_conflict!`](crate::assert_no_bank_conflict), with `thread_values`.
#[inline]
pub const fn no_bank_conflict_by_values<Tile: Described, ThreadValues: Described>(
    element_bytes: usize,
    vector: usize,
) -> Verdict {
    let readers = Readers::ThreadValues(ThreadValues::DESCRIPTION);
    Verdict(banks::no_bank_conflict(Tile::DESCRIPTION, readers, element_bytes, vector))
}
