//! A matrix product on the tensor cores.
//!
//! A block computes 128 by 128 of `C`, in steps of 32 along `K`. The factors pass through a ring
//! of three stages in shared memory, and then through two sets of registers, so that both kinds of
//! load run ahead of the arithmetic.

use strida::prelude::*;
use strida_device::{self as device, F16};

/// The bits of an `f16`. Only the tensor cores compute with them.
type Half = u16;

const THREADS: usize = 128;
const STAGES: usize = 3;
const SLABS: usize = 4;
const PRODUCT_TILE: Shape![128, 128] = shape!(128, 128);
const WARPS: Shape![2, 2] = shape!(2, 2);
/// Two instructions side by side have as much of `B` as one `ldmatrix` loads.
const INSTRUCTIONS: Shape![1, 2] = shape!(1, 2);

type Matrix = Layout![(usize, usize):(usize, 1)];
/// A factor's stages in shared memory, as `(row, k, slab, stage)`. A slab of 32 rows is whole patterns
/// of the swizzle, so a thread's addresses in all of them differ only by constants.
type Ring = Swizzled<Spread, Layout![(32, 32, { SLABS }, { STAGES }):(32, 1, 1024, 4096)]>;
/// Spreads the eight rows that `ldmatrix` reads at once over all the banks, in whole vectors.
type Spread = Swizzle<Shape![2], Shape![3], Shape![3]>;

/// Checks the reads of one factor's `ldmatrix`.
macro_rules! assert_rows_spread {
    ($factor:ident) => {
        assert_no_bank_conflict!(
            Swizzled::<Spread, Layout![(32, 32):(32, 1)]>::CONSTANT,
            thread_values = MMA_M16N8K16.tiled(WARPS, INSTRUCTIONS).$factor.ldmatrix_rows().layout(),
            element_bytes = size_of::<Half>(),
            vector = 8,
        );
    };
}
assert_rows_spread!(a);
assert_rows_spread!(b);

/// A thread's fragments of one factor for 16 along `K`: one from each slab.
type Fragments = Tensor<[u32; 4], Layout![{ SLABS }:1]>;
/// A thread's part of `C`, as `(value, row of fragments, column of fragments)`.
type Accumulators = Tensor<f32, Layout![(8, 4, 4):(1, 8, 32)]>;

/// Each thread fetches one vector of each slab.
const FETCHERS: Layout![(32, 4):(4, 1)] = layout!((32, 4):(4, 1));
/// The vectors that one thread fetches, as `(slab, step along K)`.
type Fetches = Layout![({ SLABS }, usize):(usize, 4)];

/// The block's 128 rows of one factor, on their way to the tensor cores.
struct Factor<'a> {
    source: View<'a, Vector<Half, 8>, Fetches>,
    ring: ViewMut<'a, Half, Ring>,
    thread: usize,
}

impl<'a> Factor<'a> {
    #[inline(always)]
    fn new(matrix: View<'a, Half, Matrix>, block: usize, ring: ViewMut<'a, Half, Ring>, thread: usize) -> Self {
        let rows = matrix.tile((shape!(128), ..), (block, 0));
        // The vectors are made before the partition, so their check does not depend on the thread.
        Self { source: rows.vectors::<8>().partition(FETCHERS, thread), ring, thread }
    }

    /// How many tiles there are along `K`.
    #[inline(always)]
    fn steps(&self) -> usize {
        self.source.shape().1
    }

    /// Starts this thread's part of the copy of tile `step` into `stage`.
    ///
    /// # Safety
    ///
    /// No thread reads that stage until the copy has been waited for.
    #[inline(always)]
    unsafe fn fetch(&mut self, step: usize, stage: usize) {
        let source = self.source.slice((.., step));
        let mut rows = self.ring.view_mut().vectors::<8>();
        let mut to = rows.partition_mut(FETCHERS, self.thread);
        for slab in 0..SLABS {
            // SAFETY: the ring is shared and the source global, and the caller keeps readers off
            // the stage until the wait.
            unsafe { device::copy_async(&mut to[(0, 0, slab, stage)], &source[slab]) };
        }
    }
}

/// Fetches from both factors, as one group of copies. Past the end it fetches the last tile again,
/// which nothing multiplies: that is cheaper than a branch in the loop.
///
/// # Safety
///
/// No thread reads that stage of either factor until the copies have been waited for.
#[inline(always)]
unsafe fn fetch_both(a: &mut Factor, b: &mut Factor, step: usize, stage: usize) {
    let step = step.min(a.steps() - 1);
    // SAFETY: the caller keeps readers off this stage of both rings until the wait.
    unsafe {
        a.fetch(step, stage);
        b.fetch(step, stage);
    }
    device::commit_copies();
}

/// Waits until the whole block has filled all but the latest `PENDING` stages.
///
/// # Safety
///
/// Every thread of the block makes this call.
#[inline(always)]
unsafe fn await_stages<const PENDING: usize>() {
    device::wait_for_copies::<PENDING>();
    // SAFETY: the caller promises that every thread of the block is here.
    unsafe { device::sync_block() };
}

/// Loads a thread's fragments from one `half` of a `stage`. It is a macro because the two factors'
/// thread-value layouts differ in type, and a function would need a bound for each operation.
macro_rules! load {
    ($factor:expr, $fragment:expr, $stage:expr, $half:expr) => {{
        let mut fragments = Fragments::new(Default::default());
        let row = $factor.ring.view().share($fragment.ldmatrix_rows(), $factor.thread).vectors::<8>();
        for slab in 0..SLABS {
            // SAFETY: the ring is in shared memory, and no branch of the kernel depends on the thread.
            fragments[slab] = unsafe { device::ldmatrix(&row[(0, 0, $half, slab, $stage)]) };
        }
        fragments
    }};
}

/// Adds the product of each fragment of `a` with each of `b`.
///
/// # Safety
///
/// Every lane of the warp makes this call.
#[inline(always)]
unsafe fn multiply(sums: &mut Accumulators, a: &Fragments, b: &Fragments) {
    for n in 0..b.size() {
        let [b0, b1, b2, b3] = b[n];
        // Down one column of instructions and up the next, so that each shares an operand with
        // the one before, which the tensor core then keeps.
        for m in 0..a.size() {
            // SAFETY: the caller promises that the whole warp is here.
            unsafe { device::mma::<F16>(&mut sums.slice_mut((.., m, n)).as_mut_arrays::<2, 4>()[0], a[m], [b0, b1]) };
        }
        for m in (0..a.size()).rev() {
            // SAFETY: the caller promises that the whole warp is here.
            unsafe { device::mma::<F16>(&mut sums.slice_mut((.., m, n)).as_mut_arrays::<2, 4>()[1], a[m], [b2, b3]) };
        }
    }
}

/// `C = A·Bᵀ`, from `f16` into `f32`. It traps unless `m` and `n` are multiples of 128, and `k` is
/// a positive multiple of 32.
///
/// # Safety
///
/// A block of 128 threads runs for each 128 by 128 tile of `c`, with `x` down a column and `y`
/// along a row. `a` is `m` by `k`, `b` is `n` by `k`, and `c` is a separate `m` by `n`. All are
/// row-major, and aligned to 16 bytes.
#[unsafe(no_mangle)]
pub unsafe extern "ptx-kernel" fn gemm_f16(c: *mut f32, a: *const Half, b: *const Half, m: u32, n: u32, k: u32) {
    let (m, n, k) = (m as usize, n as usize, k as usize);
    // SAFETY: the caller promises 128 threads and matrices of these shapes. Each thread writes only its
    // shares of `c` and of the rings, and a barrier lies between the writing and the reading of a stage.
    let (thread, mut c, a, b, ring_a, ring_b) = unsafe {
        (
            device::thread(THREADS),
            ViewMut::from_raw_parts(c, row_major((m, n))),
            View::from_raw_parts(a, row_major((m, k))),
            View::from_raw_parts(b, row_major((n, k))),
            device::shared_view(Ring::CONSTANT),
            device::shared_view(Ring::CONSTANT),
        )
    };
    let (x, y) = device::block();
    let (mut a, mut b) = (Factor::new(a, x, ring_a, thread), Factor::new(b, y, ring_b, thread));
    let steps = a.steps();
    assert!(steps != 0 && steps == b.steps());
    let mma = MMA_M16N8K16.tiled(WARPS, INSTRUCTIONS);

    for stage in 0..STAGES {
        // SAFETY: nothing has been read yet.
        unsafe { fetch_both(&mut a, &mut b, stage, stage) };
    }
    // SAFETY: no branch of the kernel depends on the thread.
    unsafe { await_stages::<{ STAGES - 1 }>() };
    let (mut reading, mut next, mut last) = (0, 1, 2);
    let mut sums = Accumulators::new(Default::default());
    let mut first = (load!(a, mma.a, reading, 0), load!(b, mma.b, reading, 0));
    for step in 0..steps {
        let second = (load!(a, mma.a, reading, 1), load!(b, mma.b, reading, 1));
        // SAFETY: no branch of the kernel depends on the thread.
        unsafe {
            multiply(&mut sums, &first.0, &first.1);
            await_stages::<{ STAGES - 2 }>();
        }
        // SAFETY: every thread was done with `reading` before that barrier, and next reads it after
        // the wait that covers this group.
        unsafe { fetch_both(&mut a, &mut b, step + STAGES, reading) };
        first = (load!(a, mma.a, next, 0), load!(b, mma.b, next, 0));
        // SAFETY: no branch of the kernel depends on the thread.
        unsafe { multiply(&mut sums, &second.0, &second.1) };
        (reading, next, last) = (next, last, reading);
    }
    device::wait_for_copies::<0>();

    let mut tile = c.tile_mut(PRODUCT_TILE, (x, y));
    // The first leaf of a fragment is two neighbours in a row. The others pick such a pair.
    let mut pairs = tile.share_mut(mma.c, thread).flatten().group(shape!(1, 6));
    let sums = sums.view().upcast::<2>();
    for pair in 0..sums.size() {
        // SAFETY: `c` is aligned, and each pair starts at an even offset.
        unsafe { device::store_pair(pairs.slice_mut((.., pair)).as_mut_array(), sums[pair]) };
    }
}
