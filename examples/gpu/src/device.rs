//! The GPU's registers and instructions. All the inline assembly is here.

use core::arch::{asm, nvptx};
use core::hint::assert_unchecked;
use strida::Vector;

/// The bits of an `f16`. Only the tensor cores compute with them.
pub type Half = u16;

/// This thread's number in its block.
///
/// # Safety
///
/// The block has at most `threads` threads. Knowing that, the compiler drops the range checks.
#[inline(always)]
pub unsafe fn thread(threads: usize) -> usize {
    // SAFETY: reading the register has no condition, and the bound is the caller's.
    unsafe {
        let thread = nvptx::_thread_idx_x() as usize;
        assert_unchecked(thread < threads);
        thread
    }
}

/// This block's `(x, y)` in the grid.
#[inline(always)]
pub fn block() -> (usize, usize) {
    // SAFETY: reading the registers has no condition.
    unsafe { (nvptx::_block_idx_x() as usize, nvptx::_block_idx_y() as usize) }
}

/// Waits for the block's other threads, and sees what they wrote before they arrived.
///
/// # Safety
///
/// Every thread of the block makes this call, and the crate is built without jump threading, as by `ptx.sh`.
#[inline(always)]
pub unsafe fn sync_block() {
    // SAFETY: the caller's condition.
    unsafe { nvptx::_syncthreads() }
}

/// Declares `LEN` elements of shared memory, and gives their address. The contents are arbitrary.
/// Each call in a kernel's source is an array of its own.
#[inline(always)]
pub fn shared<T, const LEN: usize>() -> *mut T {
    let address: *mut T;
    // SAFETY: the assembly only declares the array, with this alignment, and takes its address.
    unsafe {
        asm!(
            "{{ .shared .align 128 .b8 array[{bytes}]; cvta.shared.u64 {address}, array; }}",
            bytes = const LEN * size_of::<T>(),
            address = out(reg64) address,
            options(nostack),
        );
        assert_unchecked(address.addr().is_multiple_of(128));
    }
    address
}

/// The 32-bit address that shared memory's own instructions take. Unlike `cvta`, a subtraction
/// lets the compiler fold each static offset into the instruction, which saves a register.
#[inline(always)]
fn in_shared_window<T>(pointer: *const T) -> u32 {
    let window: u64;
    // SAFETY: it only converts an address.
    unsafe { asm!("cvta.shared.u64 {}, 0;", out(reg64) window, options(pure, nomem, nostack)) };
    (pointer.expose_provenance() as u32).wrapping_sub(window as u32)
}

/// Starts a copy that passes through no register.
///
/// # Safety
///
/// `to` is in shared memory and `from` in global memory. Nothing touches `to` until
/// [`wait_for_copies`] has covered this copy.
#[inline(always)]
pub unsafe fn copy_async(to: &mut Vector<Half, 8>, from: &Vector<Half, 8>) {
    // SAFETY: both are 16 aligned bytes, and the rest is the caller's condition.
    unsafe {
        asm!(
            "{{ .reg .u64 from; cvta.to.global.u64 from, {from};",
            "cp.async.cg.shared.global [{to}], [from], 16; }}",
            to = in(reg32) in_shared_window(&raw mut *to),
            from = in(reg64) from,
            options(nostack),
        );
    }
}

/// Closes the group of the copies that this thread has started since the last one.
#[inline(always)]
pub fn commit_copies() {
    // SAFETY: it only counts.
    unsafe { asm!("cp.async.commit_group;", options(nostack)) }
}

/// Waits until no more than the latest `PENDING` groups of this thread's copies are unfinished.
#[inline(always)]
pub fn wait_for_copies<const PENDING: usize>() {
    // SAFETY: it only waits.
    unsafe { asm!("cp.async.wait_group {};", const PENDING, options(nostack)) }
}

/// Loads a fragment of eight values, two in each register, from the rows that the lanes point at.
///
/// # Safety
///
/// `row` is in shared memory, and every lane of the warp makes this call.
#[inline(always)]
pub unsafe fn ldmatrix(row: &Vector<Half, 8>) -> [u32; 4] {
    let mut fragment = [0; 4];
    // SAFETY: it reads only the lanes' rows, and the rest is the caller's condition.
    unsafe {
        asm!(
            "ldmatrix.sync.aligned.m8n8.x4.shared.b16 {{{0}, {1}, {2}, {3}}}, [{row}];",
            out(reg32) fragment[0], out(reg32) fragment[1], out(reg32) fragment[2], out(reg32) fragment[3],
            row = in(reg32) in_shared_window(row),
            options(nostack, readonly),
        );
    }
    fragment
}

/// `c += a·bᵀ`, on the fragments that [`strida::MMA_M16N8K16`] describes.
///
/// # Safety
///
/// Every lane of the warp makes this call.
#[inline(always)]
pub unsafe fn mma(c: &mut [f32; 4], a: [u32; 4], b: [u32; 2]) {
    // SAFETY: it touches only registers, and the rest is the caller's condition.
    unsafe {
        asm!(
            "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32",
            "{{{0}, {1}, {2}, {3}}}, {{{4}, {5}, {6}, {7}}}, {{{8}, {9}}}, {{{0}, {1}, {2}, {3}}};",
            inout(reg32) c[0], inout(reg32) c[1], inout(reg32) c[2], inout(reg32) c[3],
            in(reg32) a[0], in(reg32) a[1], in(reg32) a[2], in(reg32) a[3],
            in(reg32) b[0], in(reg32) b[1],
            options(nostack, nomem),
        );
    }
}

/// Stores two neighbours with one instruction.
///
/// # Safety
///
/// `to` is aligned to 8 bytes.
#[inline(always)]
pub unsafe fn store_pair(to: &mut [f32; 2], pair: [f32; 2]) {
    #[repr(C, align(8))]
    struct Pair([f32; 2]);
    // SAFETY: the two types differ only in alignment, which is the caller's condition.
    unsafe { (&raw mut *to).cast::<Pair>().write(Pair(pair)) }
}
