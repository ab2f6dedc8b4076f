//! Shared memory, and wide stores.

use core::arch::asm;
use core::hint::assert_unchecked;
use strida::{IsSwizzle, Layout, StaticLayout, Swizzled, ViewMut, Writable};

/// A static layout, swizzled or not.
///
/// # Safety
///
/// Each offset is from 0 to below `LEN`.
pub unsafe trait SharedLayout: Writable {
    /// How many elements it takes.
    const LEN: usize;
}

// SAFETY: offsets start at 0 unless a stride is negative, which the constant refuses.
unsafe impl<S, D> SharedLayout for Layout<S, D>
where
    Self: StaticLayout + Writable,
{
    const LEN: usize = {
        let mut leaves = Self::LEAVES;
        while let [(_, stride), rest @ ..] = leaves {
            assert!(*stride >= 0, "cannot lay out shared memory: a stride is negative");
            leaves = rest;
        }
        Self::COSIZE
    };
}

// SAFETY: a swizzled layout's `COSIZE` is above each of its offsets, and does not compile if one is negative.
unsafe impl<W: IsSwizzle, L: StaticLayout> SharedLayout for Swizzled<W, L>
where
    Self: Writable,
{
    const LEN: usize = Self::COSIZE;
}

/// Declares `$bytes` of shared memory, aligned for any swizzle, and gives their address.
macro_rules! declare {
    ($bytes:expr) => {{
        let address: *mut T;
        // SAFETY: the assembly only declares the array, with this alignment, and takes its address.
        unsafe {
            asm!(
                "{{ .shared .align {alignment} .b8 array[{bytes}]; cvta.shared.u64 {address}, array; }}",
                alignment = const ALIGNMENT,
                bytes = const $bytes,
                address = out(reg64) address,
                options(nostack),
            );
            assert_unchecked(address.addr().is_multiple_of(ALIGNMENT));
        }
        address
    }};
}

/// The length of the pattern of Hopper's widest swizzle.
const ALIGNMENT: usize = 1024;

/// Declares `LEN` elements of shared memory, and gives their address. The contents are arbitrary.
/// Each call in a kernel's source is an array of its own.
#[inline(always)]
pub fn shared<T, const LEN: usize>() -> *mut T {
    declare!(LEN * size_of::<T>())
}

/// Declares shared memory for a static layout, and gives this thread's view of it. Each call in a
/// kernel's source is memory of its own.
///
/// # Safety
///
/// Any bits are a `T`, and the layout gives no two coordinates the same offset. No thread reads,
/// writes or borrows an element while another writes it or borrows it mutably.
#[inline(always)]
pub unsafe fn shared_view<T, L: SharedLayout>(layout: L) -> ViewMut<'static, T, L> {
    let origin = declare!(L::LEN * size_of::<T>());
    // SAFETY: the array holds each offset. The caller promises distinct offsets, any bits as a `T`, and no races.
    unsafe { ViewMut::from_raw_parts(origin, layout) }
}

/// Declares the shared memory whose size a launch gives. A crate that uses it says so once, outside any function.
#[macro_export]
macro_rules! declare_dynamic_shared {
    () => {
        ::core::arch::global_asm!(".extern .shared .align 1024 .b8 dynamic_shared[];");
    };
}

/// The address of the memory that [`declare_dynamic_shared!`] declares, aligned to 1,024 bytes.
#[inline(always)]
pub fn dynamic_shared<T>() -> *mut T {
    let address: *mut T;
    // SAFETY: it only takes an address, which has this alignment.
    unsafe {
        asm!("cvta.shared.u64 {}, dynamic_shared;", out(reg64) address, options(pure, nomem, nostack));
        assert_unchecked(address.addr().is_multiple_of(ALIGNMENT));
    }
    address
}

/// The 32-bit address that shared memory's own instructions take. Unlike `cvta`, a subtraction
/// lets the compiler fold each static offset into the instruction, which saves a register.
#[inline(always)]
pub fn shared_address<T>(pointer: *const T) -> u32 {
    let window: u64;
    // SAFETY: it only converts an address.
    unsafe { asm!("cvta.shared.u64 {}, 0;", out(reg64) window, options(pure, nomem, nostack)) };
    (pointer.expose_provenance() as u32).wrapping_sub(window as u32)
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
    // SAFETY: the two types differ only in alignment, and the caller promises 8 bytes of that.
    unsafe { (&raw mut *to).cast::<Pair>().write(Pair(pair)) }
}

/// Reads 1, 2, 4, 8 or 16 bytes at an `offset` in [`dynamic_shared`]. Through a pointer, the
/// compiler does not know that the memory is shared, and computes each address in 64 bits.
///
/// # Safety
///
/// A `W` is there, aligned to its size, and no other thread writes it meanwhile.
#[inline(always)]
pub unsafe fn read_shared<W: Copy>(offset: u32) -> W {
    let mut words = [0_u32; 4];
    macro_rules! read {
        ($form:literal $($k:literal)+) => {
            asm!(
                "{{ .reg .u32 at; mov.u32 at, dynamic_shared; add.u32 at, at, {offset};",
                concat!("ld.shared", $form, ", [at]; }}"),
                $(out(reg32) words[$k],)+
                offset = in(reg32) offset,
                options(pure, readonly, nostack),
            )
        };
    }
    // SAFETY: the caller promises an aligned `W` at `offset` that no thread writes. `words` starts with its bytes.
    unsafe {
        match const { checked_size::<W>() } {
            1 => read!(".u8 {}" 0),
            2 => read!(".u16 {}" 0),
            4 => read!(".u32 {}" 0),
            8 => read!(".v2.u32 {{{}, {}}}" 0 1),
            _ => read!(".v4.u32 {{{}, {}, {}, {}}}" 0 1 2 3),
        }
        core::mem::transmute_copy(&words)
    }
}

/// The writing twin of [`read_shared`].
///
/// # Safety
///
/// There is room for a `W` there, aligned to its size, and no other thread touches it meanwhile. It has no padding.
#[inline(always)]
pub unsafe fn write_shared<W: Copy>(offset: u32, value: W) {
    let mut words = [0_u32; 4];
    macro_rules! write {
        ($form:literal $($k:literal)+) => {
            asm!(
                "{{ .reg .u32 at; mov.u32 at, dynamic_shared; add.u32 at, at, {offset};",
                concat!("st.shared", $form, "; }}"),
                $(in(reg32) words[$k],)+
                offset = in(reg32) offset,
                options(nostack),
            )
        };
    }
    // SAFETY: the caller promises aligned, unshared room at `offset`, and a `W` without padding, which fits `words`.
    unsafe {
        words.as_mut_ptr().cast::<W>().write_unaligned(value);
        match const { checked_size::<W>() } {
            1 => write!(".u8 [at], {}" 0),
            2 => write!(".u16 [at], {}" 0),
            4 => write!(".u32 [at], {}" 0),
            8 => write!(".v2.u32 [at], {{{}, {}}}" 0 1),
            _ => write!(".v4.u32 [at], {{{}, {}, {}, {}}}" 0 1 2 3),
        }
    }
}

const fn checked_size<W>() -> usize {
    assert!(
        matches!(size_of::<W>(), 1 | 2 | 4 | 8 | 16),
        "cannot access shared memory: a word has 1, 2, 4, 8 or 16 bytes"
    );
    size_of::<W>()
}
