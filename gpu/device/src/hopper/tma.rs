//! TMA: copies of whole tiles, as a tensor map describes them. `strida::atoms::TensorMap` has its fields.

use super::barrier::Barrier;
use crate::memory::shared_address;
use core::arch::asm;

/// What `cuTensorMapEncodeTiled` writes, as a kernel's parameter. [`tensor_map!`](crate::tensor_map!) refers to it.
// rustc cannot pass a parameter that is aligned to 64 bytes, so `gpu/ptx.sh` raises this.
#[repr(C, align(16))]
pub struct EncodedMap([u64; 16]);

/// A tensor map of `RANK` modes. Coordinates count elements, in the map's order.
#[derive(Clone, Copy)]
pub struct Map<const RANK: usize>(*const EncodedMap);

/// The [`Map`](crate::hopper::Map) in parameter `$index` of the function `$kernel`, which stays where the launch put it.
///
/// It needs `unsafe`: it must be used in that kernel, and the parameter must be a tensor map of that rank.
#[macro_export]
macro_rules! tensor_map {
    ($kernel:ident, $index:literal) => {{
        let address: *const $crate::hopper::EncodedMap;
        ::core::arch::asm!(
            concat!("mov.b64 {0}, ", stringify!($kernel), "_param_", $index, "; cvta.param.u64 {0}, {0};"),
            out(reg64) address,
            options(pure, nomem, nostack),
        );
        $crate::hopper::Map::at(address)
    }};
}

/// One instruction, with the map's rank and its coordinates spelled out.
macro_rules! by_rank {
    ($coord:ident, $before:literal, $after:literal, $($operands:tt)*) => {
        match RANK {
            1 => by_rank!(@ 1 $coord [] $before, $after, $($operands)*),
            2 => by_rank!(@ 2 $coord [1] $before, $after, $($operands)*),
            3 => by_rank!(@ 3 $coord [1 2] $before, $after, $($operands)*),
            4 => by_rank!(@ 4 $coord [1 2 3] $before, $after, $($operands)*),
            _ => by_rank!(@ 5 $coord [1 2 3 4] $before, $after, $($operands)*),
        }
    };
    (@ $rank:literal $coord:ident [$($k:literal)*] $before:literal, $after:literal, $($operands:tt)*) => {
        asm!(
            concat!("cp.async.bulk.tensor.", $rank, "d", $before, "[{map}, {{{0}", $(", {", $k, "}",)* "}}]", $after),
            in(reg32) $coord[0],
            $(in(reg32) $coord[$k],)*
            $($operands)*,
            options(nostack),
        )
    };
}

impl<const RANK: usize> Map<RANK> {
    /// The map at an address in global memory, or among a kernel's parameters.
    ///
    /// # Safety
    ///
    /// A tensor map of `RANK` modes stays there while the kernel runs.
    #[inline(always)]
    pub unsafe fn at(map: *const EncodedMap) -> Self {
        const { assert!(matches!(RANK, 1..=5), "cannot use TMA: a tensor map has 1 to 5 modes") };
        Self(map)
    }

    #[inline(always)]
    fn padded(coord: [usize; RANK]) -> [u32; 5] {
        core::array::from_fn(|k| coord.get(k).map_or(0, |&digit| digit as u32))
    }

    /// Starts the copy of the tile whose first element is at `coord`. What lies outside the tensor
    /// arrives as zeros. The whole tile's bytes count towards `arrived`.
    ///
    /// # Safety
    ///
    /// `to` is shared memory for a tile, aligned to 128 bytes and to its swizzle's pattern. Nothing
    /// touches it until the barrier's phase has ended.
    #[inline(always)]
    pub unsafe fn load<T>(self, to: *mut T, coord: [usize; RANK], arrived: Barrier) {
        let coord = Self::padded(coord);
        // SAFETY: `at` promises the map, and the caller an aligned tile at `to` that nothing touches until it arrives.
        unsafe {
            by_rank!(
                coord,
                ".shared::cluster.global.mbarrier::complete_tx::bytes [{to}], ",
                ", [{arrived}];",
                map = in(reg64) self.0,
                to = in(reg32) shared_address(to),
                arrived = in(reg32) arrived.0
            );
        }
    }

    /// [`load`](Self::load), into each block of the cluster whose rank's bit is set in `blocks`.
    ///
    /// # Safety
    ///
    /// That of `load`, in each of those blocks: `to` is an aligned tile, untouched until that
    /// block's `arrived` ends its phase.
    #[inline(always)]
    pub unsafe fn multicast<T>(self, to: *mut T, coord: [usize; RANK], arrived: Barrier, blocks: u16) {
        let coord = Self::padded(coord);
        // SAFETY: `at` promises the map, and the caller an aligned, untouched tile at `to` in each of the `blocks`.
        unsafe {
            by_rank!(
                coord,
                ".shared::cluster.global.mbarrier::complete_tx::bytes.multicast::cluster [{to}], ",
                ", [{arrived}], {blocks};",
                map = in(reg64) self.0,
                to = in(reg32) shared_address(to),
                arrived = in(reg32) arrived.0,
                blocks = in(reg16) blocks
            );
        }
    }

    /// Starts the copy of a tile to `coord`, as one group for [`wait_for_stores`]. What lies outside
    /// the tensor is left out.
    ///
    /// # Safety
    ///
    /// `from` is a tile in shared memory, aligned as for `load`. Its writers have called
    /// [`publish_shared`] and then synchronised with this thread, and none writes it until this store is waited for.
    #[inline(always)]
    pub unsafe fn store<T>(self, coord: [usize; RANK], from: *const T) {
        let coord = Self::padded(coord);
        // SAFETY: `at` promises the map, and the caller an aligned, published tile at `from` that stays unchanged.
        unsafe {
            by_rank!(
                coord,
                ".global.shared::cta.bulk_group ",
                ", [{from}]; cp.async.bulk.commit_group;",
                map = in(reg64) self.0,
                from = in(reg32) shared_address(from)
            );
        }
    }
}

/// Lets TMA and `wgmma` see what this thread has written to shared memory.
#[inline(always)]
pub fn publish_shared() {
    // SAFETY: a fence only orders accesses, and makes none.
    unsafe { asm!("fence.proxy.async.shared::cta;", options(nostack)) }
}

/// Waits until all but the latest `PENDING` of this thread's stores have read their tiles.
#[inline(always)]
pub fn wait_for_stores<const PENDING: usize>() {
    // SAFETY: it only waits.
    unsafe { asm!("cp.async.bulk.wait_group.read {};", const PENDING, options(nostack)) }
}
