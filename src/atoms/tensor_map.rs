//! How TMA is told the layouts of a tensor in global memory and of its tile in shared memory.

use super::shared::SharedTile;
use crate::check::Described;
use crate::check::Word::Count;
use crate::error::{Cause, Error, Fault, Verb, require};
use crate::layout::IsLayout;
use crate::meta::{Array, Nat, Node, Outline, count};

const MOST_MODES: usize = 5;

/// The arguments of CUDA's `cuTensorMapEncodeTiled` that follow from two layouts. Each array is in
/// TMA's order, with the contiguous mode first, and has [`rank`](Self::rank) entries that count.
///
/// ```
/// # use strida::{atoms::{TensorMap, k_major}, prelude::*};
/// let tile = k_major::<16, 128>().tile_to_shape(shape!(128, 64));
/// let map = TensorMap::new::<u16, _, _>(row_major((1000, 520)), tile)?;
/// assert_eq!((&map.modes[..2], &map.extents[..2]), (&[1, 0][..], &[520, 1000][..]));
/// assert_eq!((map.stride_bytes[1], &map.tile[..2], map.swizzle_bytes), (1040, &[64, 128][..], 128));
/// assert!(TensorMap::new::<u16, _, _>(row_major((1000, 500)), tile).is_err()); // rows of 1,000 bytes
/// # Ok::<(), Error>(())
/// ```
#[doc(alias = "make_tma_copy", alias = "CUtensorMap")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct TensorMap {
    /// `tensorRank`.
    pub rank: usize,
    /// Which mode of the layouts each entry stands for. A copy gives its coordinates in this order.
    pub modes: [usize; MOST_MODES],
    /// `globalDim`.
    pub extents: [u64; MOST_MODES],
    /// The size of an element, and then `globalStrides`.
    pub stride_bytes: [u64; MOST_MODES],
    /// `boxDim`.
    pub tile: [u32; MOST_MODES],
    /// The width of the swizzle: 32, 64 or 128, or 16 for none.
    pub swizzle_bytes: u32,
}

impl TensorMap {
    /// The map for copies between a flat `global` layout and a static `tile` of its leading modes,
    /// with elements of the type `T`.
    ///
    /// The build fails, with the rule that is broken, unless the tile is one compact box of up to
    /// 256 a side, whose lines are multiples of 16 bytes and as wide as any swizzle.
    ///
    /// # Errors
    ///
    /// Unless the tile's fastest mode has stride 1 in `global`, the other strides are multiples of
    /// 16 bytes below 2⁴⁰, and each extent is from 1 to 2³².
    #[inline]
    pub fn new<T, G: IsLayout, L: Described>(global: G, _tile: L) -> Result<Self, Error> {
        let of_tile = const { of_tile::<G::Node>(SharedTile::of::<T, L>("make a tensor map")) };
        of_tile.over::<T>(global).map_err(|fault| fault.during(Verb::Map))
    }

    #[inline]
    fn over<T>(self, global: impl IsLayout) -> Result<Self, Fault> {
        let mut map = self;
        let leaves = global.node().leaves();
        for k in 0..map.rank {
            let leaf = leaves.slice()[map.modes[k]];
            // A mode of extent 1 never steps, so any stride that TMA accepts will do for it.
            let bytes = if leaf.extent == 1 {
                [size_of::<T>(), 16][k.min(1)]
            } else {
                leaf.step().saturating_mul(size_of::<T>())
            };
            require(leaf.extent != 0, Cause::ZeroExtent.fault())?;
            require(leaf.stride >= 0 || leaf.extent == 1, Cause::NegativeStride.of(leaf.step(), 0))?;
            require(leaf.extent as u64 <= 1 << 32 && (bytes as u64) < 1 << 40, Cause::BeyondTma.fault())?;
            require(k != 0 || bytes == size_of::<T>(), Cause::ScatteredLine.of(map.modes[0], leaf.step()))?;
            require(k == 0 || bytes % 16 == 0, Cause::ByteStride.of(bytes, 16))?;
            (map.extents[k], map.stride_bytes[k]) = (leaf.extent as u64, bytes as u64);
        }
        Ok(map)
    }
}

/// Mode `k` of `outline`. Past its last mode, this gives one of size 1.
const fn mode(outline: &'static Outline, k: usize) -> &'static Outline {
    match (outline.split(), k) {
        (Some((first, _)), 0) => first,
        (Some((_, rest)), _) => mode(rest, k - 1),
        (None, _) => &Outline::End,
    }
}

/// The fields that the tile decides, for a tensor with the modes of `Global`.
#[track_caller]
const fn of_tile<Global: Node>(tile: SharedTile) -> TensorMap {
    let rank = <Global::Rank as Nat>::VALUE;
    tile.require(
        count::<Global>() == rank && rank <= MOST_MODES,
        "the tensor must have up to 5 modes, none nested",
        &[],
    );
    let (outline, swizzle_bytes) = (tile.layout.tree, 16 << tile.swizzle_bits());
    let mut map = TensorMap {
        rank,
        modes: [0; MOST_MODES],
        extents: [1; MOST_MODES],
        stride_bytes: [0; MOST_MODES],
        tile: [1; MOST_MODES],
        swizzle_bytes,
    };
    // The modes that step come first, each starting where those before it end. Those of extent 1 follow.
    let (mut placed, mut covered, mut k) = (0, 1, 0);
    while k < rank {
        let next = mode(outline, k);
        if next.size() > 1 && next.at(1) == covered as isize {
            let mut index = 0;
            while index < next.size() {
                tile.require(index < 256, "a box has at most 256 elements a side", &[]);
                tile.require(
                    next.at(index) == (index * covered) as isize,
                    "mode {} has several strides, so it takes several boxes",
                    &[Count(k)],
                );
                index += 1;
            }
            (map.modes[placed], map.tile[placed]) = (k, next.size() as u32);
            (placed, covered, k) = (placed + 1, covered * next.size(), 0);
        } else {
            k += 1;
        }
    }
    tile.require(covered == outline.size(), "a box has no gaps, and no more modes than the tensor", &[]);
    k = 0;
    while k < rank {
        if mode(outline, k).size() == 1 {
            map.modes[placed] = k;
            placed += 1;
        }
        k += 1;
    }
    let line = map.tile[0] as usize * tile.element_bytes;
    tile.require(line.is_multiple_of(16), "a line of {} bytes is not a multiple of 16", &[Count(line)]);
    let as_wide = swizzle_bytes == 16 || line == swizzle_bytes as usize;
    tile.require(as_wide, "a line has {} bytes, and its swizzle {}", &[Count(line), Count(swizzle_bytes as usize)]);
    map
}
