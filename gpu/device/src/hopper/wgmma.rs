//! `wgmma`: products by a warpgroup of 128 threads, which run on while the threads do.

use crate::matrix::Half;
use core::arch::asm;

/// Starts `sums = A·Bᵀ`, or with `adds`, `sums += A·Bᵀ`, as `strida::atoms::wgmma_ss` describes it.
/// `A` is 64 by 16, and `B` has `2 * LEN` rows. `a` and `b` are their descriptors, and `TRANSPOSED`
/// has bit 0 set if that of `A` is transposed, and bit 1 for `B`.
///
/// # Safety
///
/// Every thread of the warpgroup makes this call, after [`begin_products`], and `a` and `b`
/// describe factors in shared memory. Until [`wait_for_products`] has covered it, nothing writes
/// the factors, and only this function touches `sums`.
#[inline(always)]
pub unsafe fn wgmma<T: Half, const TRANSPOSED: u32, const LEN: usize>(
    sums: &mut [f32; LEN],
    a: u64,
    b: u64,
    adds: bool,
) {
    const { assert!(LEN.is_multiple_of(4) && matches!(LEN, 4..=128), "cannot use wgmma: N is a multiple of 8, up to 256") };
    let sums = &mut sums[..];
    macro_rules! issue {
        ($types:literal, 0 $($k:literal)*) => {
            asm!(
                "{{ .reg .pred adds; setp.ne.u32 adds, {adds}, 0;",
                concat!("wgmma.mma_async.sync.aligned.m64n{n}k16.f32", $types, " {{{0}", $(", {", $k, "}",)* "}},"),
                "{a}, {b}, adds, 1, 1, {trans_a}, {trans_b}; }}",
                inout(reg32) sums[0],
                $(inout(reg32) sums[$k],)*
                a = in(reg64) a,
                b = in(reg64) b,
                adds = in(reg32) u32::from(adds),
                n = const 2 * LEN,
                trans_a = const TRANSPOSED & 1,
                trans_b = const TRANSPOSED >> 1 & 1,
                options(nostack),
            )
        };
    }
    // Each N has an instruction of its own, with four more registers than the one before.
    macro_rules! by_len {
        ([$($done:tt)*]) => {};
        ([$($done:tt)*] [$w:tt $x:tt $y:tt $z:tt] $($later:tt)*) => {
            if const { LEN == $z + 1 } {
                return if T::IS_BF16 { issue!(".bf16.bf16", $($done)* $w $x $y $z) } else { issue!(".f16.f16", $($done)* $w $x $y $z) };
            }
            by_len!([$($done)* $w $x $y $z] $($later)*);
        };
    }
    // SAFETY: the caller promises the whole warpgroup, and leaves the factors and `sums` alone until the wait.
    unsafe {
        by_len! {
            []
            [0 1 2 3] [4 5 6 7] [8 9 10 11] [12 13 14 15] [16 17 18 19] [20 21 22 23] [24 25 26 27] [28 29 30 31]
            [32 33 34 35] [36 37 38 39] [40 41 42 43] [44 45 46 47] [48 49 50 51] [52 53 54 55] [56 57 58 59]
            [60 61 62 63] [64 65 66 67] [68 69 70 71] [72 73 74 75] [76 77 78 79] [80 81 82 83] [84 85 86 87]
            [88 89 90 91] [92 93 94 95] [96 97 98 99] [100 101 102 103] [104 105 106 107] [108 109 110 111]
            [112 113 114 115] [116 117 118 119] [120 121 122 123] [124 125 126 127]
        }
    }
}

/// Comes before the first [`wgmma`] on registers that other instructions have touched.
///
/// # Safety
///
/// Every thread of the warpgroup makes this call.
#[inline(always)]
pub unsafe fn begin_products() {
    // SAFETY: the caller promises that the whole warpgroup is here, as `.sync.aligned` needs.
    unsafe { asm!("wgmma.fence.sync.aligned;", options(nostack)) }
}

/// Closes the group of the products that were started since the last one.
///
/// # Safety
///
/// Every thread of the warpgroup makes this call.
#[inline(always)]
pub unsafe fn commit_products() {
    // SAFETY: the caller promises that the whole warpgroup is here, as `.sync.aligned` needs.
    unsafe { asm!("wgmma.commit_group.sync.aligned;", options(nostack)) }
}

/// Waits until no more than the latest `PENDING` groups of this warp's products are unfinished.
/// Once none is, `sums` may be read.
///
/// # Safety
///
/// Every thread of the warpgroup makes this call.
#[inline(always)]
pub unsafe fn wait_for_products<const PENDING: usize>(sums: &mut [f32]) {
    // SAFETY: the caller promises that the whole warpgroup is here, as `.sync.aligned` needs.
    unsafe { asm!("wgmma.wait_group.sync.aligned {};", const PENDING, options(nostack)) };
    for sum in sums.iter_mut().filter(|_| PENDING == 0) {
        // SAFETY: it is a comment, which keeps the compiler from reading the sum before the wait.
        unsafe { asm!("// {}", inout(reg32) * sum, options(nostack)) };
    }
}
