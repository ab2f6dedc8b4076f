//! The strategy for a swizzle on either side.
//!
//! A swizzle is not affine, but it leaves the lowest bits of an offset alone. So aligned runs of
//! elements stay whole, and each moves as one wider element.

use crate::kernel::operand::{Memory, Swizzle};
use crate::kernel::simd::dim::Pointers;
use crate::kernel::simd::element::{Class, Exactly, for_size};
use crate::walk::{Loop, Panel};

/// # Safety
///
/// The panel, whose offsets count bytes, is a valid copy from `sides[1]` to `sides[0]`. Their
/// elements have equally many bytes, at least one.
pub unsafe fn copy(sides: [&Memory; 2], Panel { start, row, rows }: &Panel<2>) {
    let size = sides[0].size as isize;
    let swizzles = sides.map(|side| side.swizzle.unwrap_or_default());
    // Only a swizzled side's offsets are whole elements: the other may be a buffer with padded rows.
    let first = [0, 1].map(|k| swizzles[k].base.wrapping_add_signed(start[k] / size) as isize);
    // A run has 2^bits elements, and every offset below is a whole number of runs.
    let mut bits = if row.strides == [size; 2] { row.extent.trailing_zeros() } else { 0 };
    for k in (0..2).filter(|&k| swizzles[k].mask != 0) {
        bits = bits.min(swizzles[k].untouched_bits()).min((first[k] | (rows.strides[k] / size)).trailing_zeros());
    }
    let run = sides[0].size << bits;
    let places = [0, 1].map(|k| match swizzles[k].mask {
        0 => Place::Plain(sides[k].address(start[k])),
        mask => Place::Swizzled(
            sides[k].origin,
            Swizzle { base: (first[k] >> bits) as usize, mask: mask >> bits, ..swizzles[k] },
        ),
    });
    let steps = |extent: usize, strides: [isize; 2]| {
        let step = |k: usize| if swizzles[k].mask == 0 { strides[k] } else { strides[k] / run as isize };
        Loop { extent, strides: [step(0), step(1)] }
    };
    let (row, rows) =
        (steps(row.extent >> bits, row.strides.map(|stride| stride << bits)), steps(rows.extent, rows.strides));
    // SAFETY: the runs make up the panel, and the kernel is the one for their size.
    unsafe {
        match places {
            // The usual runs, of 16 bytes, get loops that know which side is which.
            [Place::Plain(_), Place::Swizzled(..)] if run == 16 => copy_runs::<Exactly<16>>(places, 16, row, rows),
            [Place::Swizzled(..), Place::Plain(_)] if run == 16 => copy_runs::<Exactly<16>>(places, 16, row, rows),
            _ => for_size!(copy_runs, run)(places, run, row, rows),
        }
    }
}

#[derive(Clone, Copy)]
enum Place {
    /// Offsets count bytes.
    Plain(*mut u8),
    /// Offsets count runs.
    Swizzled(*mut u8, Swizzle),
}

impl Place {
    #[inline(always)]
    fn at(self, offset: isize, run: usize) -> *mut u8 {
        match self {
            Self::Plain(start) => start.wrapping_offset(offset),
            Self::Swizzled(origin, swizzle) => {
                origin.wrapping_add(swizzle.flip(swizzle.base.wrapping_add_signed(offset)) * run)
            }
        }
    }
}

/// # Safety
///
/// `run` is in class `C`, and the copy of that many bytes at each step is valid.
#[inline(always)]
unsafe fn copy_runs<C: Class>([dst, src]: [Place; 2], run: usize, row: Loop<2>, rows: Loop<2>) {
    Panel { start: [0; 2], row, rows }.fold((), &mut |(), [to, from]| {
        // SAFETY: this is one of the steps.
        unsafe { C::copy(Pointers { dst: dst.at(to, run), src: src.at(from, run) }, run) }
    });
}
