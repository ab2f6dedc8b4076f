//! Run-time refusals.

use arrayvec::ArrayString;
use core::fmt;

macro_rules! catalog {
    (
        verbs { $($verb:ident $words:literal,)* }
        causes { $($cause:ident $text:literal [$($user:ident),*] $fix:literal,)* }
        bounds { $($bound:ident: $bound_verb:ident $($reason:literal)?,)* }
    ) => {
        /// The operation that a refusal names.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[allow(dead_code, reason = "some operations refuse only at compile time")]
        pub enum Verb { $($verb,)* }

        impl Verb {
            #[inline]
            const fn words(self) -> &'static str {
                match self { $(Self::$verb => $words,)* }
            }
        }

        /// Why an operation refused.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[allow(dead_code, reason = "some causes arise only at compile time")]
        pub enum Cause { $($cause,)* }

        impl Cause {
            #[inline]
            pub(crate) const fn text(self) -> &'static str {
                match self { $(Self::$cause => $text,)* }
            }
        }

        /// The verb of each public bound, under the bound's name.
        #[allow(non_upper_case_globals, dead_code)]
        pub mod verb_of {
            $(pub const $bound: super::Verb = super::Verb::$bound_verb;)*
        }
    };
}

include!("catalog.rs");

/// A cause with its numbers. Operations share their steps, so the verb is added last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fault {
    cause: Cause,
    a: usize,
    b: usize,
}

impl Cause {
    /// This cause, with the numbers that its text names.
    #[inline]
    pub(crate) const fn of(self, a: usize, b: usize) -> Fault {
        Fault { cause: self, a, b }
    }

    /// This cause, where its text names no number.
    #[inline]
    pub(crate) const fn fault(self) -> Fault {
        self.of(0, 0)
    }
}

impl Fault {
    #[inline]
    pub(crate) const fn during(self, verb: Verb) -> Error {
        Error(Refusal::Numbers(verb, self.cause, self.a, self.b))
    }
}

/// Returns `fault` unless `condition` holds.
#[inline]
pub(crate) const fn require(condition: bool, fault: Fault) -> Result<(), Fault> {
    if condition { Ok(()) } else { Err(fault) }
}

/// An operation's refusal at run time.
///
/// It prints as `cannot <operation>: <cause>`, in the words of the compile error that the same
/// values would give if they were static.
///
/// ```
/// use strida::prelude::*;
///
/// let n = 10;
/// let error = layout!(n:1).try_logical_divide(shape!(4)).unwrap_err();
/// assert_eq!(error.to_string(), "cannot divide: 10 is not a multiple of 4");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Error(Refusal);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Refusal {
    Numbers(Verb, Cause, usize, usize),
    /// A fault in a pattern, with the word that it is about.
    #[cfg_attr(not(feature = "alloc"), expect(dead_code, reason = "only a `DynLayout` reads patterns at run time"))]
    Word(Cause, ArrayString<24>),
}

#[cfg(feature = "alloc")]
impl Cause {
    /// This fault in a pattern. A long `word` is cut short, so that an error stays small and `Copy`.
    pub(crate) fn in_pattern(self, word: &str) -> Error {
        let mut kept = ArrayString::new();
        if word.chars().any(|letter| kept.try_push(letter).is_err()) {
            while kept.try_push('…').is_err() {
                kept.pop();
            }
        }
        Error(Refusal::Word(self, kept))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (verb, cause) = match self.0 {
            Refusal::Numbers(verb, cause, ..) => (verb, cause),
            Refusal::Word(cause, _) => (Verb::Rearrange, cause),
        };
        write!(f, "cannot {}: ", verb.words())?;
        for part in cause.text().split(['{', '}']) {
            match (part, &self.0) {
                ("A" | "a", Refusal::Numbers(_, _, a, _)) => write!(f, "{a}")?,
                ("B" | "b", Refusal::Numbers(.., b)) => write!(f, "{b}")?,
                ("", Refusal::Word(_, word)) => f.write_str(word)?,
                (words, _) => f.write_str(words)?,
            }
        }
        Ok(())
    }
}

/// Prints the message, so that `unwrap` and `fn main() -> Result` read well.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl core::error::Error for Error {}

/// The value of a `try_` twin, or a panic at the caller's line.
#[inline(always)]
#[track_caller]
pub fn or_panic<T>(result: Result<T, Error>) -> T {
    match result {
        Ok(value) => value,
        Err(error) => refuse(error),
    }
}

/// Every panic of a refusal starts here.
#[cfg(not(target_arch = "nvptx64"))]
#[cold]
#[inline(never)]
#[track_caller]
pub(crate) fn refuse(error: Error) -> ! {
    panic!("{error}")
}

/// A GPU kernel has nowhere to print, so it formats nothing. This is inline because PTX is not
/// linked: under `-Cpanic=immediate-abort`, all that is left of it is a `trap`.
#[cfg(target_arch = "nvptx64")]
#[inline(always)]
pub(crate) fn refuse(_: Error) -> ! {
    panic!("cannot go on: a layout operation refused")
}
