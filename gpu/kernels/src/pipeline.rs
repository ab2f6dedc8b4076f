//! The Hopper product. One thread fetches tiles of the factors into a ring of stages by TMA, and two
//! warpgroups multiply them by `wgmma`. A block stays on its multiprocessor for job after job.

use crate::product::*;
use strida::atoms::Descriptor;
use strida::prelude::*;
use strida_device::hopper::{self, Barrier, EncodedMap, Map};
use strida_device::{self as device, Bf16, F16, Half};

/// What all the threads of a block know. Each thread has `SUMS` sums, so a tile has twice as many columns.
struct Block<const SUMS: usize> {
    problem: Problem,
    shared: *mut Shared,
    rank: usize,
}

impl<const SUMS: usize> Block<SUMS> {
    const WIDTH: usize = 2 * SUMS;

    /// The barriers `(filled, emptied)` of the stage that the block's `turn`-th step uses.
    #[inline(always)]
    fn barriers(&self, turn: usize) -> (Barrier, Barrier) {
        // SAFETY: these words are only barriers, and `run` starts them before any other use.
        unsafe {
            let (shared, stage) = (self.shared, turn % STAGES);
            (Barrier::at(&raw mut (*shared).filled[stage]), Barrier::at(&raw mut (*shared).emptied[stage]))
        }
    }

    /// Where `(row, k)` of the `turn`-th step is in the ring of `A`, and of `B`, before the swizzle.
    #[inline(always)]
    fn in_rings(&self, rows: (usize, usize), k: usize, turn: usize) -> (*mut u16, *mut u16) {
        let (a, b) = (
            RingA::CONSTANT.plain().coalesce_by(shape!(1, 1, 1)),
            RingB::CONSTANT.plain().coalesce_by(shape!(1, 1, 1)),
        );
        // SAFETY: each offset is inside its ring.
        unsafe {
            (
                (&raw mut (*self.shared).a).cast::<u16>().offset(a.offset((rows.0, k, turn % STAGES))),
                (&raw mut (*self.shared).b).cast::<u16>().offset(b.offset((rows.1, k, turn % STAGES))),
            )
        }
    }

    /// Calls `visit` with the corner of each of this block's tiles.
    #[inline(always)]
    fn each_tile(&self, mut visit: impl FnMut((usize, usize))) {
        let (down, across) = self.problem.jobs(Self::WIDTH);
        let mut job = (device::block().0 / CLUSTER) as u32;
        while job < down * across {
            visit(self.problem.corner(Self::WIDTH, job, self.rank));
            job += (device::blocks().0 / CLUSTER) as u32;
        }
    }

    #[inline(always)]
    fn steps(&self) -> u32 {
        self.problem.sizes[2].div_ceil(DEPTH as u32)
    }

    /// # Safety
    ///
    /// One thread of each block makes this call, with the maps of `A` and `B`.
    #[inline(always)]
    unsafe fn fetch(&self, a: Map<2>, b: Map<2>) {
        let (mut turn, own_rows) = (0_u32, self.rank * Self::WIDTH / CLUSTER);
        self.each_tile(
            #[inline(always)]
            |(row, column)| {
                for k in (0..self.steps()).map(|step| step as usize * DEPTH) {
                    let (filled, emptied) = self.barriers(turn as usize);
                    emptied.wait(turn as usize / STAGES + 1);
                    filled.arrive_expecting((ROWS + Self::WIDTH) * DEPTH * size_of::<u16>());
                    let (to_a, to_b) = self.in_rings((0, own_rows), 0, turn as usize);
                    // SAFETY: both blocks are done with the stage, and next read it once it is filled.
                    unsafe {
                        a.load(to_a, [k, row], filled);
                        b.multicast(to_b, [k, column + own_rows], filled, (1 << CLUSTER) - 1);
                    }
                    turn = turn.wrapping_add(1);
                }
            },
        );
    }

    /// Multiplies the stages of one tile, from the block's `turn`-th on.
    ///
    /// # Safety
    ///
    /// Every thread of the warpgroup `group` makes this call.
    #[inline(always)]
    unsafe fn multiply<T: Half>(&self, sums: &mut [f32; SUMS], turn: &mut u32, group: usize, lane: usize) {
        let of_a = Descriptor::of::<u16, _>(RingA::CONSTANT.compose(shape!(64, 16)));
        let of_b = Descriptor::of::<u16, _>(RingB::CONSTANT.compose(shape!(256, 16)));
        let release = |turn: u32| {
            if lane < CLUSTER {
                // SAFETY: neither block ends before the other has come to the last barrier.
                unsafe { self.barriers(turn as usize).1.arrive_in(lane) };
            }
        };
        // SAFETY: the caller promises the whole warpgroup. A stage is read between its filling and its release,
        // which follows the wait for its products, and the sums are left alone until all have been waited for.
        unsafe {
            for step in 0..self.steps() {
                self.barriers(*turn as usize).0.wait(*turn as usize / STAGES);
                hopper::begin_products();
                for k in 0..DEPTH / 16 {
                    let (a, b) = self.in_rings((64 * group, 0), 16 * k, *turn as usize);
                    let (a, b) = (of_a.at(device::shared_address(a)), of_b.at(device::shared_address(b)));
                    hopper::wgmma::<T, 0, SUMS>(sums, a, b, step != 0 || k != 0);
                }
                hopper::commit_products();
                hopper::wait_for_products::<1>(sums);
                if step != 0 {
                    release(turn.wrapping_sub(1));
                }
                *turn = turn.wrapping_add(1);
            }
            hopper::wait_for_products::<0>(sums);
        }
        release(turn.wrapping_sub(1));
    }

    /// Stores a warpgroup's sums, slab by slab, with their first at `corner` of `c`.
    ///
    /// # Safety
    ///
    /// Every thread of the warpgroup `group` makes this call. `c` is the result, and `map` its map if it has one.
    #[inline(always)]
    unsafe fn store(
        &self,
        sums: &[f32; SUMS],
        (c, map): (*mut f32, Map<2>),
        corner: (usize, usize),
        group: usize,
        thread: usize,
    ) {
        for (number, sums) in sums.as_chunks::<{ SLAB / 2 }>().0.iter().enumerate() {
            let corner = (corner.0, corner.1 + number * SLAB);
            // SAFETY: the two buffers take turns within a tile. Whoever last
            // read this one is done by the first barrier, and it is read only after the second.
            unsafe {
                let buffer = (&raw mut (*self.shared).slabs[group][number % 2]).cast::<f32>();
                let mut slab = ViewMut::from_raw_parts(buffer, Slab::CONSTANT);
                // The tile before may have ended with either buffer.
                if number == 0 {
                    hopper::wait_for_stores::<0>()
                } else {
                    hopper::wait_for_stores::<1>()
                }
                device::sync_threads(1 + group, GROUP);
                let mut pairs = slab.share_mut(SLAB_SUMS.c, thread).upcast::<2>();
                for (index, &pair) in sums.as_chunks().0.iter().enumerate() {
                    device::store_pair(&mut pairs[index], pair);
                }
                hopper::publish_shared();
                device::sync_threads(1 + group, GROUP);
                if self.problem.has_map == 0 {
                    self.store_by_threads(c, slab.view(), corner, thread);
                } else if thread == 0 {
                    map.store([corner.1, corner.0], buffer);
                }
            }
        }
    }

    /// # Safety
    ///
    /// `c` is the result, and no other warpgroup has the slab at `corner`.
    #[inline(always)]
    unsafe fn store_by_threads(&self, c: *mut f32, slab: View<f32, Slab>, corner: (usize, usize), thread: usize) {
        let Problem { sizes: [m, n, _], strides, .. } = self.problem;
        let (rows, column) = ((m as usize).saturating_sub(corner.0).min(slab.shape().0.size()), thread % SLAB);
        let mut row = thread / SLAB;
        while row < rows && corner.1 + column < n as usize {
            let offset = (corner.0 + row) as i64 * strides[0] + (corner.1 + column) as i64 * strides[1];
            // SAFETY: it is an element of `c`, and this thread's alone.
            unsafe { c.offset(offset as isize).write(slab[(row, column)]) };
            row += GROUP / SLAB;
        }
    }
}

/// # Safety
///
/// That of the kernels: whole clusters of blocks of `THREADS` run, with a `Shared` each, and the
/// maps and `c` are the problem's.
#[inline(always)]
unsafe fn run<T: Half, const SUMS: usize>([a, b, c_map]: [Map<2>; 3], c: *mut f32, problem: Problem) {
    let block = Block::<SUMS> { problem, shared: device::dynamic_shared(), rank: hopper::cluster_rank() };
    // SAFETY: the caller promises `THREADS` threads and a `Shared`. Each branch is taken by whole warpgroups
    // or by one thread, as its calls ask, and every thread comes to both barriers of the cluster.
    unsafe {
        let thread = device::thread(THREADS);
        if thread == 0 {
            for stage in 0..STAGES {
                let (filled, emptied) = block.barriers(stage);
                filled.init(1);
                emptied.init(CLUSTER * GROUPS * GROUP / 32);
            }
        }
        hopper::sync_cluster();
        let group = device::uniform(thread / GROUP).min(GROUPS);
        if group < GROUPS {
            let (mut sums, mut turn) = ([0.0; SUMS], 0);
            block.each_tile(
                #[inline(always)]
                |(row, column)| {
                    block.multiply::<T>(&mut sums, &mut turn, group, thread % 32);
                    block.store(&sums, (c, c_map), (row + 64 * group, column), group, thread % GROUP);
                },
            );
            hopper::wait_for_stores::<0>();
        } else if thread == GROUPS * GROUP {
            block.fetch(a, b);
        }
        hopper::sync_cluster();
    }
}

macro_rules! kernels {
    ($($name:ident: $T:ident $width:literal,)*) => {$(
        /// # Safety
        ///
        /// Whole clusters of blocks of `THREADS` run, with a `Shared` each. The maps are those of
        /// `A`, `B` and, if the problem says so, `C`, for this kernel's tiles. `c` is the origin of `C`.
        #[unsafe(no_mangle)]
        pub unsafe extern "ptx-kernel" fn $name(_: EncodedMap, _: EncodedMap, _: EncodedMap, c: *mut f32, problem: Problem) {
            device::launch_bounds!(threads = THREADS, blocks = 1, cluster = CLUSTER);
            // SAFETY: the first three parameters are maps of rank 2, and the launch is the one that `run` needs.
            unsafe {
                let maps = [device::tensor_map!($name, 0), device::tensor_map!($name, 1), device::tensor_map!($name, 2)];
                run::<$T, { $width / 2 }>(maps, c, problem);
            }
        }
    )*};
}

kernels! {
    product_f16_256: F16 256,
    product_f16_224: F16 224,
    product_f16_192: F16 192,
    product_f16_160: F16 160,
    product_f16_128: F16 128,
    product_f16_64: F16 64,
    product_bf16_256: Bf16 256,
    product_bf16_224: Bf16 224,
    product_bf16_192: Bf16 192,
    product_bf16_160: Bf16 160,
    product_bf16_128: Bf16 128,
    product_bf16_64: Bf16 64,
}
