//! Finding out how wide the processor's registers are, and compiling a piece of code for them.

/// Whether the processor has all these features. Without `std` to ask it, those that the build assumes count.
macro_rules! has {
    ($($feature:tt),+) => {{
        #[cfg(feature = "std")]
        let has_all = $(std::is_x86_feature_detected!($feature))&&+;
        #[cfg(not(feature = "std"))]
        let has_all = cfg!(all($(target_feature = $feature),+));
        has_all
    }};
}

/// Whether the build leaves it to run time to find AVX2.
const ASKS_FOR_WIDE: bool = cfg!(all(feature = "std", not(target_feature = "avx2")));

/// Whether the processor has AVX2 and FMA. No processor has the first without the second.
#[inline]
pub fn has_wide_registers() -> bool {
    has!("avx2", "fma")
}

/// Whether the processor has AVX-512's instructions for bytes, in registers of each width.
#[inline]
pub fn has_avx512() -> bool {
    has!("avx512bw", "avx512vl")
}

/// Whether it also runs at full speed in the widest. Asking for VBMI leaves out the first processors with AVX-512, whose
/// clock those registers slow.
#[inline(always)]
pub fn has_fast_avx512() -> bool {
    has!("avx512vbmi", "avx512bw", "avx512dq", "avx512vl")
}

/// Runs `code`: compiled for AVX2 if the processor has that, and otherwise as the rest of the build is.
///
/// As an argument, `state` is known to alias nothing else, so what it holds can stay in registers.
#[inline(always)]
pub fn in_wide<State>(state: &mut State, code: impl FnOnce(&mut State)) {
    if const { ASKS_FOR_WIDE } && has_wide_registers() {
        // SAFETY: the processor has these features.
        unsafe { assume_wide(state, code) }
    } else {
        code(state);
    }
}

/// [`in_wide`], without the second copy of `code` for a processor that lacks AVX2. There it returns false instead.
#[inline(always)]
pub fn try_in_wide<State>(state: &mut State, code: impl FnOnce(&mut State)) -> bool {
    if const { !ASKS_FOR_WIDE } {
        code(state);
    } else if has_wide_registers() {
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
/// The processor [`has_wide_registers`].
#[target_feature(enable = "avx2,fma")]
pub unsafe fn assume_wide<State>(state: &mut State, code: impl FnOnce(&mut State)) {
    code(state);
}

/// Runs `code` compiled for AVX-512. Returns false instead if the processor is not known to be fast in that, or the
/// whole build uses it already.
#[inline(always)]
pub fn try_in_widest<State>(state: &mut State, code: impl FnOnce(&mut State)) -> bool {
    #[target_feature(enable = "avx512vbmi,avx512dq,avx512vl")]
    fn widest<State>(state: &mut State, code: impl FnOnce(&mut State)) {
        code(state);
    }
    if const { cfg!(all(feature = "std", not(target_feature = "avx512f"))) } && has_fast_avx512() {
        // SAFETY: the processor has these features.
        unsafe { widest(state, code) };
        return true;
    }
    false
}
