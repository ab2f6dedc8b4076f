//! Vector registers that may hold any bytes.
//!
//! An `__m256i` must be initialised and carries no provenance, so intrinsics cannot move padding
//! or pointers. A back end keeps the bytes in `MaybeUninit`, and shuffles them with one line of
//! assembly each time, which leaves register allocation and scheduling to the compiler.

/// Bytes in a lane. Shuffles work within lanes.
pub const LANE: usize = 16;

/// Bytes in the registers that plans assume: those of AVX2, or a pair of NEON's.
pub const REGISTER: usize = 2 * LANE;

/// In the `order` of a byte shuffle, this index gives a zero byte, and so does any higher one.
pub const BLANK: u8 = 0x80;

/// A register of one, two or four lanes.
///
/// # Safety
///
/// Every method needs a processor with the register's instruction set, and pointers that are
/// valid for the bytes it moves.
pub trait Vector: Copy {
    const LANES: usize;
    const BYTES: usize = Self::LANES * LANE;
    const UNINIT: Self;

    /// Calls `code` from a function that may use these registers. See [`with_registers!`].
    #[cfg_attr(optimised, inline(always))]
    unsafe fn enter(code: impl FnOnce()) {
        code();
    }

    /// Loads the first half of the register from `base + low`, and the second from `base + high`. A lone lane takes the first.
    ///
    /// In a [`TwoLanes`] register, and in any of NEON's, this is assembly, so the lanes may span the gaps between elements.
    /// Another thread may be writing those bytes. That is no data race in Rust's sense, since only
    /// the processor reads them, and they are discarded before they reach a Rust value or memory.
    unsafe fn load_lanes(base: *const u8, low: isize, high: isize) -> Self;

    /// Alternates pieces of `unit` bytes from `self` and `other`: those of each lane's low half
    /// in the first result, and those of its high half in the second.
    unsafe fn zip(self, other: Self, unit: usize) -> (Self, Self);

    #[cfg_attr(optimised, inline(always))]
    unsafe fn load(src: *const u8) -> Self {
        // SAFETY: the caller promises a readable register's worth at `src`, and a register takes any bytes.
        unsafe { src.cast::<Self>().read_unaligned() }
    }

    #[cfg_attr(optimised, inline(always))]
    unsafe fn store(self, dst: *mut u8) {
        // SAFETY: the caller promises a writable register's worth of bytes at `dst`.
        unsafe { dst.cast::<Self>().write_unaligned(self) }
    }
}

/// A register of one lane. The conditions of [`Vector`] apply.
pub trait OneLane: Vector {
    /// Loads 4, 8, 12 or 16 bytes into the start of a register.
    unsafe fn load_start(src: *const u8, bytes: usize) -> Self;
}

/// A register of two lanes, or a pair of registers, with a byte shuffle. The conditions of
/// [`Vector`] apply.
pub trait TwoLanes: Vector {
    type Lane: OneLane;

    /// Byte `i` of each lane becomes that lane's byte `order[i]`, or 0 from [`BLANK`] up.
    unsafe fn shuffle(self, order: [u8; LANE]) -> Self;

    /// The bytes of two shuffled registers, each of which is blank where the other is not.
    unsafe fn overlay(self, other: Self) -> Self;

    /// The low lanes of `self` and `other`, and their high lanes.
    unsafe fn zip_lanes(self, other: Self) -> (Self, Self);

    unsafe fn lanes(self) -> [Self::Lane; 2];

    /// Loads four pixels of 3 bytes into each lane, from `base + low` and `base + high`, and
    /// spreads them to 4 bytes each.
    unsafe fn load_pixels(base: *const u8, low: isize, high: isize) -> Self;

    /// Stores eight spread pixels as 24 bytes.
    unsafe fn store_pixels(self, dst: *mut u8);
}

/// Evaluates an expression inside [`Vector::enter`], where the methods of `$V` become single instructions.
macro_rules! with_registers {
    ($V:ty, $code:expr) => {
        <$V>::enter(
            #[cfg_attr(optimised, inline(always))]
            move || $code,
        )
    };
}
pub(crate) use with_registers;

/// Interleaves, within each lane, the registers' pieces of `unit` bytes. Where a lane has `N`
/// pieces, this transposes the matrix whose rows are the registers.
///
/// One round of zips rotates the bits of a piece's index (row, then column) by one place, so
/// log₂ `N` rounds move the row behind the column.
///
/// # Safety
///
/// The processor has `V`'s instruction set.
#[cfg_attr(optimised, inline(always))]
pub unsafe fn interleave_lanes<V: Vector, const N: usize>(rows: [V; N], unit: usize) -> [V; N] {
    // SAFETY: the caller promises `V`'s instruction set, which is all that `riffle` needs.
    unsafe { riffle(rows, unit, N.ilog2()) }
}

/// Zips the first half of the registers with the second, `rounds` times over.
///
/// # Safety
///
/// The processor has `V`'s instruction set.
#[cfg_attr(optimised, inline(always))]
pub unsafe fn riffle<V: Vector, const N: usize>(registers: [V; N], unit: usize, rounds: u32) -> [V; N] {
    riffle_by(
        registers,
        rounds,
        #[cfg_attr(optimised, inline(always))]
        // SAFETY: the caller vouches for the instruction set.
        |a, b| unsafe { a.zip(b, unit) },
    )
}

/// [`riffle`], for any kind of register and its `zip`.
#[cfg_attr(optimised, inline(always))]
pub fn riffle_by<V: Copy, const N: usize>(mut registers: [V; N], rounds: u32, zip: impl Fn(V, V) -> (V, V)) -> [V; N] {
    for _ in 0..rounds {
        let before = registers;
        for i in 0..N / 2 {
            (registers[2 * i], registers[2 * i + 1]) = zip(before[i], before[i + N / 2]);
        }
    }
    registers
}
