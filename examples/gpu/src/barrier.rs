//! A barrier between two branches on the thread, which a compiler is tempted to copy into each arm.
//! `ptx.sh` checks that it stays one.

use strida_device as device;

/// Gives every thread the value that thread 0 has read, and doubles it for that thread alone.
///
/// # Safety
///
/// One block of at most 256 threads runs. `dst` has an element for each, and `src` points at another.
#[unsafe(no_mangle)]
pub unsafe extern "ptx-kernel" fn one_barrier(dst: *mut u32, src: *const u32) {
    // SAFETY: the caller promises at most 256 threads, each with an element of `dst`. Every thread
    // comes to the barrier, and reads `value` after it.
    unsafe {
        let (thread, value) = (device::thread(256), device::shared::<u32, 1>());
        let read = if thread == 0 {
            *value = *src;
            true
        } else {
            false
        };
        device::sync_block();
        if read {
            *dst = value.read().wrapping_mul(2);
        } else {
            *dst.add(thread) = *value;
        }
    }
}
