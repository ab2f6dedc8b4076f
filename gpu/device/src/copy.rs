//! `cp.async`: copies from global to shared memory that pass through no register.

use crate::memory::shared_address;
use core::arch::asm;
use strida::Vector;

/// Starts the copy of a vector.
///
/// # Safety
///
/// `to` is in shared memory and `from` in global memory. Nothing touches `to` until
/// [`wait_for_copies`] has covered this copy.
#[inline(always)]
pub unsafe fn copy_async<T: Copy, const N: usize>(to: &mut Vector<T, N>, from: &Vector<T, N>) {
    // SAFETY: a `Vector` is 16 aligned bytes. The caller promises the two address spaces, and leaves `to` alone.
    unsafe {
        asm!(
            "{{ .reg .u64 from; cvta.to.global.u64 from, {from};",
            "cp.async.cg.shared.global [{to}], [from], 16; }}",
            to = in(reg32) shared_address(&raw mut *to),
            from = in(reg64) from,
            options(nostack),
        );
    }
}

/// Closes the group of the copies that this thread has started since the last one.
#[inline(always)]
pub fn commit_copies() {
    // SAFETY: it only closes a group, and touches no memory.
    unsafe { asm!("cp.async.commit_group;", options(nostack)) }
}

/// Waits until no more than the latest `PENDING` groups of this thread's copies are unfinished.
#[inline(always)]
pub fn wait_for_copies<const PENDING: usize>() {
    // SAFETY: it only waits.
    unsafe { asm!("cp.async.wait_group {};", const PENDING, options(nostack)) }
}
