//! Finding out how wide the processor's registers are, and compiling a piece of code for them.

use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

use crate::kernel::arch::portable;
use crate::kernel::simd::caller::{Caller, call_apart};

/// Whether the build leaves it to run time to find AVX2.
const ASKS_FOR_WIDE: bool = cfg!(all(feature = "std", not(target_feature = "avx2")));

/// A kind of processor. Each has the instructions of those before it.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum X86 {
    Sse2 = 1,
    /// With FMA. No processor has the one without the other.
    Avx2,
    /// Skylake-class Xeons, whose clock the widest registers slow. They use those only to swap bytes.
    FirstAvx512,
    Avx512,
}

impl X86 {
    /// Whether this processor is of that kind, or a later one.
    ///
    /// The answer is kept in one byte. To ask for each feature would put a call in each of a closure's loops, and lengthen builds.
    #[inline(always)]
    pub fn is_present(self) -> bool {
        static FOUND: AtomicU8 = AtomicU8::new(0);
        #[cold]
        fn find() -> u8 {
            let found = X86::ask() as u8;
            FOUND.store(found, Relaxed);
            found
        }
        match if cfg!(feature = "std") { FOUND.load(Relaxed) } else { Self::ask() as u8 } {
            found if found >= self as u8 => true,
            0 => find() >= self as u8,
            _ => false,
        }
    }

    /// Without `std` to ask the processor, the features that the build assumes count.
    #[inline]
    fn ask() -> Self {
        #[cfg(feature = "std")]
        macro_rules! has(($($feature:tt),+) => { $(std::is_x86_feature_detected!($feature))&&+ });
        #[cfg(not(feature = "std"))]
        macro_rules! has(($($feature:tt),+) => { cfg!(all($(target_feature = $feature),+)) });
        // VBMI came with the first processors that run at full speed in AVX-512.
        match (has!("avx2", "fma"), has!("avx512bw", "avx512vl"), has!("avx512vbmi", "avx512dq")) {
            (false, ..) => Self::Sse2,
            (true, false, _) => Self::Avx2,
            (true, true, false) => Self::FirstAvx512,
            (true, true, true) => Self::Avx512,
        }
    }
}

/// Runs `code`: compiled for AVX2 if the processor has that, and otherwise as the rest of the build is.
///
/// As an argument, `state` is known to alias nothing else, so what it holds can stay in registers.
#[inline(always)]
pub fn in_wide<State: Caller>(state: &mut State, code: impl FnOnce(&mut State)) {
    if const { !ASKS_FOR_WIDE } {
        portable::in_wide(state, code);
    } else if X86::Avx2.is_present() {
        // SAFETY: the processor has these features.
        unsafe { assume_wide(state, code) }
    } else {
        code(state);
    }
}

/// [`in_wide`], without the second copy of `code` for a processor that lacks AVX2. There it returns false instead.
#[inline(always)]
pub fn try_in_wide<State: Caller>(state: &mut State, code: impl FnOnce(&mut State)) -> bool {
    if const { !ASKS_FOR_WIDE } {
        portable::in_wide(state, code);
    } else if X86::Avx2.is_present() {
        // SAFETY: the processor has these features.
        unsafe { assume_wide(state, code) }
    } else {
        return false;
    }
    true
}

/// Runs `code` compiled for AVX2.
///
/// # Safety
///
/// The processor has AVX2 and FMA.
#[inline(always)]
pub unsafe fn assume_wide<State: Caller>(state: &mut State, code: impl FnOnce(&mut State)) {
    // SAFETY: the caller promises these features.
    unsafe { call_apart!(#[target_feature(enable = "avx2,fma")] code(state: &mut State)) }
}

/// Runs `code` compiled for AVX-512. Returns false instead if the processor is not known to be fast in that, or the
/// whole build uses it already.
#[inline(always)]
pub fn try_in_widest<State: Caller>(state: &mut State, code: impl FnOnce(&mut State)) -> bool {
    if const { cfg!(all(feature = "std", not(target_feature = "avx512f"))) } && X86::Avx512.is_present() {
        // SAFETY: the processor has these features.
        unsafe { call_apart!(#[target_feature(enable = "avx512vbmi,avx512dq,avx512vl")] code(state: &mut State)) };
        return true;
    }
    false
}
