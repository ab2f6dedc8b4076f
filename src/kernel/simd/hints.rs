//! Ways to keep the compiler from an optimisation that would slow a loop. None of them is an instruction.
#![allow(unused_mut, reason = "the assembly may be absent")]

use core::mem::MaybeUninit;

/// The same pointer, with the compiler unable to see how it was computed.
#[cfg_attr(optimised, inline(always))]
#[allow(clippy::pointers_in_nomem_asm_block, reason = "the assembly is empty")]
pub fn opaque(mut pointer: *mut u8) -> *mut u8 {
    // SAFETY: there is no instruction.
    #[cfg(has_vectors)]
    unsafe {
        core::arch::asm!("/* {} */", inout(reg) pointer, options(pure, nomem, nostack, preserves_flags));
    }
    pointer
}

/// The same for a number.
#[inline(always)]
pub fn opaque_number(number: isize) -> isize {
    opaque(core::ptr::without_provenance_mut(number as usize)).addr() as isize
}

/// The same bytes. The compiler can no longer load each part of them on its own.
#[inline(always)]
pub fn in_register(mut word: MaybeUninit<u64>) -> MaybeUninit<u64> {
    // SAFETY: there is no instruction.
    #[cfg(has_vectors)]
    unsafe {
        core::arch::asm!("/* {} */", inout(reg) word, options(pure, nomem, nostack, preserves_flags));
    }
    word
}

/// Marks a loop whose totals are already side by side. Where the compiler may regroup a sum, as for integers,
/// it would otherwise vectorise each total on its own, and gather the elements one by one.
#[inline(always)]
pub fn keep_lanes() {
    core::hint::black_box(());
}
