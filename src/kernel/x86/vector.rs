//! Vector registers that may hold any bytes.
//!
//! An `__m256i` must be initialised and carries no provenance, so intrinsics cannot move padding
//! or pointers. `Xmm` and `Ymm` keep the bytes in `MaybeUninit`, and shuffle them with one line of
//! assembly each, which leaves register allocation and scheduling to the compiler.

/// Bytes in a lane. Shuffles work within lanes.
pub(super) const LANE: usize = 16;

/// A register of one or two lanes.
///
/// # Safety
///
/// Every method needs a processor with the register's instruction set, and pointers that are
/// valid for the bytes it moves.
pub(super) trait Vector: Copy {
    const LANES: usize;
    const BYTES: usize = Self::LANES * LANE;
    const UNINIT: Self;

    /// Loads the first lane from `base + low`, and any second one from `base + high`.
    unsafe fn load_lanes(base: *const u8, low: isize, high: isize) -> Self;

    /// Stores without reading or caching the line. `dst` is aligned to the register's size.
    unsafe fn stream(self, dst: *mut u8);

    /// Alternates pieces of `unit` bytes from `self` and `other`: those of each lane's low half
    /// in the first result, and those of its high half in the second.
    unsafe fn zip(self, other: Self, unit: usize) -> (Self, Self);

    #[inline(always)]
    unsafe fn load(src: *const u8) -> Self {
        // SAFETY: `src` is valid, and a register takes any bytes.
        unsafe { src.cast::<Self>().read_unaligned() }
    }

    #[inline(always)]
    unsafe fn store(self, dst: *mut u8) {
        // SAFETY: `dst` is valid.
        unsafe { dst.cast::<Self>().write_unaligned(self) }
    }
}

/// Interleaves, within each lane, the registers' pieces of `unit` bytes. Where a lane has `N`
/// pieces, this transposes the matrix whose rows are the registers.
///
/// One round of zips rotates the bits of a piece's index (row, then column) by one place, so
/// log₂ `N` rounds move the row behind the column.
///
/// # Safety
///
/// The processor has `V`'s instruction set.
#[inline(always)]
pub(super) unsafe fn interleave_lanes<V: Vector, const N: usize>(rows: [V; N], unit: usize) -> [V; N] {
    // SAFETY: the same condition.
    unsafe { riffle(rows, unit, N.ilog2()) }
}

/// Zips the first half of the registers with the second, `rounds` times over.
///
/// # Safety
///
/// The processor has `V`'s instruction set.
#[inline(always)]
pub(super) unsafe fn riffle<V: Vector, const N: usize>(mut registers: [V; N], unit: usize, rounds: u32) -> [V; N] {
    for _ in 0..rounds {
        let before = registers;
        for i in 0..N / 2 {
            // SAFETY: the caller vouches for the instruction set.
            (registers[2 * i], registers[2 * i + 1]) = unsafe { before[i].zip(before[i + N / 2], unit) };
        }
    }
    registers
}
