//! The caches: what the target settles, and what a processor reports.

const IS_ARM: bool = cfg!(target_arch = "aarch64");
const IS_APPLE_SILICON: bool = IS_ARM && cfg!(target_vendor = "apple");

/// Bytes in a cache line.
pub const LINE: usize = if IS_APPLE_SILICON { 128 } else { 64 };

/// How many sets the first level has, and how many lines each holds. Larger first levels on x86
/// have more ways, and so collide at the same strides, only later.
pub const SETS: usize = if IS_ARM { 16 << 10 } else { 4 << 10 } / LINE;
pub const WAYS: u8 = if IS_ARM && !IS_APPLE_SILICON { 4 } else { 8 };

/// The sizes of a processor's caches, in bytes.
#[derive(Clone, Copy, Debug)]
pub struct Caches {
    pub first: usize,
    pub second: usize,
    pub last: usize,
    /// Whether one core reaches the last level hardly faster than main memory.
    pub last_is_slow: bool,
}

impl Caches {
    /// For a processor that reports nothing, as those of ARM do not to a program.
    pub const TYPICAL: Self = Self {
        first: SETS * WAYS as usize * LINE,
        second: if IS_APPLE_SILICON { 4 << 20 } else { 512 << 10 },
        last: if IS_APPLE_SILICON { 16 << 20 } else { 32 << 20 },
        last_is_slow: false,
    };
}
