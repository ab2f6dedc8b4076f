//! The layouts of the Hopper product `C = A·Bᵀ`, and which block computes which tile.
//!
//! Two blocks form a cluster. They compute two tiles of `C`, one below the other, and each fetches
//! half of their common rows of `B` for both.

use strida::atoms::{KMajor, Stacked, WgmmaSs, wgmma_ss};
use strida::prelude::*;

/// The blocks of a cluster.
pub const CLUSTER: usize = 2;
/// The threads of a warpgroup.
pub const GROUP: usize = 128;
/// The warpgroups that multiply, 64 rows each.
pub const GROUPS: usize = 2;
/// After the warpgroups comes a warp that fetches.
pub const THREADS: usize = GROUPS * GROUP + 32;
/// The rows of a block's tile.
pub const ROWS: usize = 64 * GROUPS;
/// The kernels have tiles of these numbers of columns.
pub const WIDTHS: [usize; 6] = [256, 224, 192, 160, 128, 64];
/// How much of `K` a stage holds: one line of the swizzle.
pub const DEPTH: usize = 64;
/// The stages of the ring, and so how far the fetches can run ahead of the products.
pub const STAGES: usize = 4;
/// The sums leave in slabs of this many columns: one line of the swizzle.
pub const SLAB: usize = 32;

/// `ROWS` rows of a factor in one stage.
pub type Factor<Rows> = Stacked<KMajor<16, 128>, (Rows, Shape![{ DEPTH }])>;
/// The stages of a factor, as `(row, k, stage)`.
pub type Ring<Rows> = Stacked<KMajor<16, 128>, (Rows, Shape![{ DEPTH }], Shape![{ STAGES }])>;
/// The stages of `A`.
pub type RingA = Ring<Shape![{ ROWS }]>;
/// The stages of `B`, with room for the widest tile.
pub type RingB = Ring<Shape![256]>;
/// A slab of one warpgroup's sums.
pub type Slab = Stacked<KMajor<32, 128>, Shape![64, { SLAB }]>;
/// Which thread holds which sum of a slab. The sums of a wider `wgmma` are those of its slabs, one after another.
pub const SLAB_SUMS: WgmmaSs<SLAB, 16> = wgmma_ss::<SLAB, 16>();

/// A block's shared memory.
#[repr(C, align(1024))]
pub struct Shared {
    /// Under [`RingA`].
    pub a: [u16; RingA::COSIZE],
    /// Under [`RingB`].
    pub b: [u16; RingB::COSIZE],
    /// Each warpgroup fills one slab while TMA stores the other.
    pub slabs: [[[f32; Slab::COSIZE]; 2]; GROUPS],
    /// For each stage, the barrier that says that it has arrived.
    pub filled: [u64; STAGES],
    /// For each stage, the barrier that says that both blocks are done with it.
    pub emptied: [u64; STAGES],
}

/// The sizes of a product, and how its result is stored.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Problem {
    /// `M`, `N` and `K`, none of which is 0.
    pub sizes: [u32; 3],
    /// Whether TMA can address `C`. If not, the threads store it.
    pub has_map: u32,
    /// The strides of `C`.
    pub strides: [i64; 2],
}

/// Clusters that run at the same time work on a band of this many rows of tiles, so that
/// together they read few rows of `A` and of `B`, and find most of them in the cache.
const BAND: u32 = 8;

impl Problem {
    /// How many jobs there are down and across `C`. A job is the tiles of one cluster.
    #[inline(always)]
    pub fn jobs(&self, width: usize) -> (u32, u32) {
        (self.sizes[0].div_ceil((CLUSTER * ROWS) as u32), self.sizes[1].div_ceil(width as u32))
    }

    /// The first row and column of the tile of the block `rank` in a `job`. It may lie below `C`.
    #[inline(always)]
    pub fn corner(&self, width: usize, job: u32, rank: usize) -> (usize, usize) {
        let (down, across) = self.jobs(width);
        let in_band = (BAND * across).max(1);
        let (top, job) = (job / in_band * BAND, job % in_band);
        let height = (down - top).clamp(1, BAND);
        (((top + job % height) as usize * CLUSTER + rank) * ROWS, (job / height) as usize * width)
    }
}
