//! Where a thread is, and waiting for the others.

use core::arch::asm;
use core::hint::assert_unchecked;

/// This thread's number in its block.
///
/// # Safety
///
/// The block has at most `threads` threads. Knowing that, the compiler drops the range checks.
#[inline(always)]
pub unsafe fn thread(threads: usize) -> usize {
    // SAFETY: reading the register has no condition, and the caller promises at most `threads` threads.
    unsafe {
        let thread = core::arch::nvptx::_thread_idx_x() as usize;
        assert_unchecked(thread < threads);
        thread
    }
}

/// This block's `(x, y)` in the grid.
#[inline(always)]
pub fn block() -> (usize, usize) {
    // SAFETY: reading the registers has no condition.
    unsafe { (core::arch::nvptx::_block_idx_x() as usize, core::arch::nvptx::_block_idx_y() as usize) }
}

/// How many blocks the grid has along `(x, y)`.
#[inline(always)]
pub fn blocks() -> (usize, usize) {
    // SAFETY: reading the registers has no condition.
    unsafe { (core::arch::nvptx::_grid_dim_x() as usize, core::arch::nvptx::_grid_dim_y() as usize) }
}

/// The first lane's `value`. Since it is the same throughout the warp, the assembler can keep what
/// follows from it in the warp's uniform registers.
///
/// # Safety
///
/// Every lane of the warp makes this call.
#[inline(always)]
pub unsafe fn uniform(value: usize) -> usize {
    let mut value = value as u32;
    // SAFETY: the caller promises that all 32 lanes are here, as the mask of -1 says.
    unsafe { asm!("shfl.sync.idx.b32 {0}, {0}, 0, 31, -1;", inout(reg32) value, options(nostack, nomem)) };
    value as usize
}

/// Waits for the block's other threads, and sees what they wrote before they arrived.
///
/// # Safety
///
/// Every thread of the block makes this call, and the crate is built without jump threading, as by `gpu/ptx.sh`.
#[inline(always)]
pub unsafe fn sync_block() {
    // SAFETY: the caller promises that every thread of the block comes to this one barrier.
    unsafe { core::arch::nvptx::_syncthreads() }
}

/// [`sync_block`], among the `threads` that name the same `barrier`, from 1 to 15.
///
/// # Safety
///
/// That many threads, in whole warps, make this call, and the crate is built without jump threading.
#[inline(always)]
pub unsafe fn sync_threads(barrier: usize, threads: usize) {
    // SAFETY: the caller promises that `threads` threads, in whole warps, come to this barrier.
    unsafe { asm!("bar.sync {}, {};", in(reg32) barrier as u32, in(reg32) threads as u32, options(nostack)) }
}

/// Declares, at the start of a kernel, the most `threads` in a block, and how many `blocks` must fit
/// on a multiprocessor. That limits its registers. With `cluster`, that many blocks along `x` run together.
///
/// Rust has no syntax for these directives, so they travel in a comment, which `gpu/ptx.sh` moves into place.
#[macro_export]
macro_rules! launch_bounds {
    (threads = $threads:expr, blocks = $blocks:expr $(, cluster = $cluster:expr)? $(,)?) => {
        $crate::directive!(".maxntid", $threads);
        $crate::directive!(".minnctapersm", $blocks);
        $($crate::directive!(".reqnctapercluster", $cluster);)?
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! directive {
    ($name:literal, $number:expr) => {
        // SAFETY: it is a comment.
        unsafe { ::core::arch::asm!(concat!("// directive ", $name, " {}"), const $number, options(nostack, nomem)) }
    };
}
