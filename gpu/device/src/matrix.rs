//! A warp's tensor-core instructions. `strida::atoms` has their layouts.

use crate::memory::shared_address;
use core::arch::asm;
use strida::Vector;

/// Factors of the type `f16`, which a kernel holds as `u16`s.
pub struct F16;
/// Factors of the type `bf16`, which a kernel holds as `u16`s.
pub struct Bf16;

/// [`F16`] or [`Bf16`].
pub trait Half {
    #[doc(hidden)]
    const IS_BF16: bool;
}

impl Half for F16 {
    const IS_BF16: bool = false;
}

impl Half for Bf16 {
    const IS_BF16: bool = true;
}

macro_rules! ldmatrix {
    ($row:ident, $trans:literal) => {{
        const { assert!(matches!(COUNT, 1 | 2 | 4), "cannot use ldmatrix: it moves 1, 2 or 4 matrices") };
        let (row, mut all) = (shared_address($row), [0; 4]);
        // SAFETY: it reads only the lanes' rows. The caller promises that those are shared, and the whole warp is here.
        unsafe {
            match COUNT {
                1 => ldmatrix!(row, all, ".x1", $trans, 0),
                2 => ldmatrix!(row, all, ".x2", $trans, 0 1),
                _ => ldmatrix!(row, all, ".x4", $trans, 0 1 2 3),
            }
        }
        core::array::from_fn(|k| all[k])
    }};
    ($row:ident, $all:ident, $count:literal, $trans:literal, 0 $($k:literal)*) => {
        asm!(
            concat!("ldmatrix.sync.aligned.m8n8", $count, $trans, ".shared.b16 {{{0}", $(", {", $k, "}",)* "}}, [{row}];"),
            out(reg32) $all[0],
            $(out(reg32) $all[$k],)*
            row = in(reg32) $row,
            options(nostack, readonly),
        )
    };
}

/// Loads `COUNT` registers of two values each, from the rows that the lanes point at.
///
/// # Safety
///
/// `row` is in shared memory, and every lane of the warp makes this call.
#[inline(always)]
pub unsafe fn ldmatrix<const COUNT: usize>(row: &Vector<u16, 8>) -> [u32; COUNT] {
    ldmatrix!(row, "")
}

/// [`ldmatrix`], with each 8×8 matrix transposed.
///
/// # Safety
///
/// `row` is in shared memory, and every lane of the warp makes this call.
#[inline(always)]
pub unsafe fn ldmatrix_trans<const COUNT: usize>(row: &Vector<u16, 8>) -> [u32; COUNT] {
    ldmatrix!(row, ".trans")
}

/// `c += a·bᵀ`, on the fragments that [`strida::MMA_M16N8K16`] describes.
///
/// # Safety
///
/// Every lane of the warp makes this call.
#[inline(always)]
pub unsafe fn mma<T: Half>(c: &mut [f32; 4], a: [u32; 4], b: [u32; 2]) {
    macro_rules! mma {
        ($types:literal) => {
            asm!(
                concat!("mma.sync.aligned.m16n8k16.row.col.f32", $types, ".f32"),
                "{{{0}, {1}, {2}, {3}}}, {{{4}, {5}, {6}, {7}}}, {{{8}, {9}}}, {{{0}, {1}, {2}, {3}}};",
                inout(reg32) c[0], inout(reg32) c[1], inout(reg32) c[2], inout(reg32) c[3],
                in(reg32) a[0], in(reg32) a[1], in(reg32) a[2], in(reg32) a[3],
                in(reg32) b[0], in(reg32) b[1],
                options(nostack, nomem),
            )
        };
    }
    // SAFETY: it touches only registers, and the caller promises that the whole warp is here.
    unsafe { if T::IS_BF16 { mma!(".bf16.bf16") } else { mma!(".f16.f16") } }
}
