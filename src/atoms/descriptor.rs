//! How `wgmma` is told the layout of a factor in shared memory.

use super::shared::SharedTile;
use crate::check::Described;
use crate::check::Word::Count;
use crate::meta::Outline;

/// The fields of a `wgmma` matrix descriptor that follow from the layout of one instruction's factor.
///
/// ```
/// # use strida::{atoms::{Descriptor, k_major}, prelude::*};
/// let stage = k_major::<16, 128>().tile_to_shape(shape!(64, 64));
/// let first = stage.compose(shape!(64, 16));
/// let descriptor = Descriptor::of::<u16, _>(first);
/// assert_eq!((descriptor.stride_bytes, descriptor.swizzle_bytes), (1024, 128));
/// // The next 16 along K start 32 bytes on.
/// assert_eq!(descriptor.at(0x400 + 32), 0x4000_0040_0001_0042);
/// ```
#[doc(alias = "make_gmma_desc", alias = "GmmaDescriptor")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Descriptor {
    /// The PTX manual's leading dimension byte offset.
    pub leading_bytes: u32,
    /// Its stride dimension byte offset.
    pub stride_bytes: u32,
    /// The width of the swizzle: 32, 64 or 128, or 16 for none.
    pub swizzle_bytes: u32,
    /// Whether `M` or `N` runs fastest, which the instruction's `trans` operand must say too.
    pub transposed: bool,
}

impl Descriptor {
    /// The descriptor of a static layout over `(M, K)` or `(N, K)`, with elements of the type `T`.
    ///
    /// The build fails, with the rule that is broken, unless the layout has 32 bytes along `K` and
    /// is made of [`k_major`](super::k_major) atoms, or for 16-bit elements [`mn_major`](super::mn_major) ones.
    #[inline(always)]
    pub const fn of<T, L: Described + Copy>(_layout: L) -> Self {
        const { describe(SharedTile::of::<T, L>("make a wgmma descriptor")) }
    }

    /// The descriptor's 64 bits, for a factor whose first element would be at this `address` in
    /// shared memory if there were no swizzle. The whole tile is aligned to eight times `swizzle_bytes`.
    #[inline(always)]
    pub const fn at(self, address: u32) -> u64 {
        const fn field(bytes: u32) -> u64 {
            (bytes % MOST_BYTES as u32 / UNIT as u32) as u64
        }
        let mode = match self.swizzle_bytes {
            128 => 1,
            64 => 2,
            32 => 3,
            _ => 0,
        };
        field(address) | field(self.leading_bytes) << 16 | field(self.stride_bytes) << 32 | mode << 62
    }
}

/// The hardware counts in units of this many bytes.
const UNIT: usize = 16;
/// A field has 14 bits.
const MOST_BYTES: usize = UNIT << 14;

#[track_caller]
const fn describe(tile: SharedTile) -> Descriptor {
    let (width, bytes) = (UNIT << tile.swizzle_bits(), tile.element_bytes);
    let Outline::List(rows, Outline::List(depth, Outline::End)) = tile.layout.tree else {
        tile.require(false, "it must have two modes, (M, K) or (N, K)", &[]);
        unreachable!()
    };
    tile.require(
        depth.size() * bytes == 32,
        "an instruction takes 32 bytes along K, not {}",
        &[Count(depth.size() * bytes)],
    );
    tile.require(rows.size() % 8 == 0 && rows.size() <= 256, "M or N must be a multiple of 8, up to 256", &[]);
    let transposed = depth.at(1) != 1;
    tile.require(!transposed || rows.at(1) == 1, "one of its modes must have stride 1", &[]);
    tile.require(!transposed || bytes == 2, "only 16-bit elements may have M or N fastest", &[]);

    // In both forms, eight lines of `width` bytes follow each other.
    let (along, across) = if transposed { (*rows, *depth) } else { (*depth, *rows) };
    let next_line =
        between_groups(tile, along, width / bytes, bytes, "each line must be {} neighbours, {} bytes apart");
    let next_eight = between_groups(tile, across, 8, width, "each {} lines must be {} bytes apart");
    let (leading, stride) = match (transposed, width == UNIT) {
        (false, true) | (true, false) => (next_line, next_eight),
        (true, true) => (next_eight, next_line),
        // One line holds all of K, so the hardware ignores this field. The manual sets it to one unit.
        (false, false) => (UNIT, next_eight),
    };
    Descriptor { leading_bytes: leading as u32, stride_bytes: stride as u32, swizzle_bytes: width as u32, transposed }
}

/// Requires `mode` to be `(group, n):(step, between)`, with strides in bytes. Returns `between`, or 0 if `n` is 1.
#[track_caller]
const fn between_groups(tile: SharedTile, mode: &Outline, group: usize, step: usize, rule: &str) -> usize {
    let bytes = tile.element_bytes as isize;
    let between = if mode.size() > group { mode.at(group) * bytes } else { 0 };
    let fits = between >= 0 && between < MOST_BYTES as isize && between % UNIT as isize == 0;
    tile.require(fits, "a stride between atoms must be a multiple of 16 bytes, from 0 to 256 KB", &[]);
    let pattern = 8 * (UNIT << tile.swizzle_bits());
    let aligned = tile.swizzle_bits() == 0 || between % pattern as isize == 0;
    let mut index = 0;
    while index < mode.size() {
        let wanted = (index % group * step) as isize + (index / group) as isize * between;
        tile.require(index >= group || mode.at(index) * bytes == wanted, rule, &[Count(group), Count(step)]);
        tile.require(mode.at(index) * bytes == wanted, "its atoms must be evenly spaced", &[]);
        index += 1;
    }
    tile.require(aligned, "its atoms must start where the swizzle's pattern of {} bytes does", &[Count(pattern)]);
    between as usize
}
