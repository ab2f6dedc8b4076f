//! A copy between any two layouts that share their loops, one tile to a block.
//!
//! A tile is a box in those loops. In each side's memory it is *rows* of one *run* of bytes. The
//! block loads the source's runs into shared memory, moves each word to its place in the
//! destination's runs there, and stores those. So global memory is touched only in aligned vectors
//! of 16 bytes, whatever the words and the strides.
//!
//! A row's address modulo 16 is the same in shared memory as in global memory. The last tile along a loop
//! is moved back to end where the loop does, so every tile is whole, and some words are copied twice.

use crate::loops::{Divisor, Loops};

/// The threads of a block.
pub const THREADS: u32 = 256;
/// The threads of a warp.
pub const LANES: u32 = 32;
/// The bytes of a vector.
pub const VECTOR: u32 = 16;
/// The most loops that a tile may have.
pub const TILE_LOOPS: usize = 8;

/// The bytes from one tile to the next along a loop. Each pair has the destination's first.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct GridStep {
    /// From a tile to the next.
    pub next: [i64; 2],
    /// From the first tile to the last.
    pub last: [i64; 2],
}

/// The bytes from one row to the next along a loop. The two are equal modulo [`VECTOR`].
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct RowStep {
    /// In global memory.
    pub global: i64,
    /// In shared memory.
    pub shared: u32,
}

/// A tile of the source or of the destination.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Side {
    /// Where each row starts.
    pub rows: Loops<RowStep, TILE_LOOPS>,
    /// The bytes of a run. The source's may have gaps.
    pub run: u32,
    /// The most vectors that a run touches.
    pub vectors: Divisor,
    /// `vectors` times the number of rows.
    pub all_vectors: u32,
    /// Where the first row's first vector is in shared memory.
    pub start: u32,
}

/// One of two groups into which a tile's loops are split, so that a word has two coordinates.
///
/// A word's *places* pack two offsets in shared memory: the source's in the low 16 bits, and the
/// destination's in the high 16. They are the sum of two table entries, one from each direction.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Direction {
    /// The steps are differences of places.
    pub loops: Loops<u32, TILE_LOOPS>,
    /// The product of their extents.
    pub size: u32,
    /// A warp has `1 << lane_bits` lanes along this direction.
    pub lane_bits: u32,
    /// How many entries the table has: `size`, rounded up to whole patches.
    pub entries: u32,
    /// Where the table is in shared memory.
    pub table: u32,
}

/// All that the kernel needs, apart from the addresses of the two sides' first runs.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Plan {
    /// Where each block's tile starts.
    pub grid: Loops<GridStep, 12>,
    /// The destination and the source.
    pub sides: [Side; 2],
    /// The first starts with the source's fastest loop, and the second has the remaining loops.
    pub directions: [Direction; 2],
    /// How many patches there are along the first direction. A *patch* is what one warp moves at a
    /// time: a square of words for each lane.
    pub patches_across: Divisor,
    /// How many there are in all.
    pub patches: u32,
    /// How far into its run the source's first word is, if strides are negative.
    pub first_word: u32,
    /// The address just past the source. A vector that reaches beyond it may leave the allocation.
    pub source_end: u64,
}

/// The side of a lane's square, for words of this many bytes.
pub const fn square(word: usize) -> usize {
    if word <= 2 { 4 } else { 2 }
}

/// A block's shared memory, by offsets in bytes. A test has a stand-in for the GPU's.
pub trait Shared {
    /// # Safety
    ///
    /// A `W` is there, aligned to its size, and no other thread writes it in this step.
    unsafe fn read<W: Copy>(&self, offset: u32) -> W;

    /// # Safety
    ///
    /// There is room for the `W`, aligned to its size, and no other thread touches it in this step.
    unsafe fn write<W: Copy>(&self, offset: u32, value: W);

    /// Fills a vector from global memory, by the end of this step.
    ///
    /// # Safety
    ///
    /// A vector has aligned room at `offset`, which no other thread touches in this step. The
    /// vector at `from` is aligned, and may be read.
    unsafe fn fetch(&self, offset: u32, from: *const u8);
}

/// One thread's part in copying a tile. A barrier comes between each of its three steps and the next.
pub struct Thread<'a, S> {
    plan: &'a Plan,
    number: u32,
    shared: &'a S,
    /// The first run of the destination and of the source.
    runs: [*mut u8; 2],
}

impl<'a, S: Shared> Thread<'a, S> {
    /// # Safety
    ///
    /// The plan is for the copy between the runs that start at `dst` and `src`, and has this `block`.
    /// The source may be read from the multiple of 16 before its first byte. `shared` is
    /// as long as the plan needs. All [`THREADS`] take each step before any takes the next.
    #[inline(always)]
    pub unsafe fn new(plan: &'a Plan, dst: *mut u8, src: *const u8, shared: &'a S, block: u32, number: u32) -> Self {
        let mut runs = [dst, src.cast_mut()];
        plan.grid.digits(block, |digit, count, GridStep { next, last }| {
            for k in 0..2 {
                let offset = if digit + 1 == count { last[k] } else { next[k] * i64::from(digit) };
                runs[k] = runs[k].wrapping_offset(offset as isize);
            }
        });
        Self { plan, number, shared, runs }
    }

    /// Where the first run of a side starts in shared memory.
    #[inline(always)]
    fn start(&self, side: usize) -> u32 {
        self.plan.sides[side].start + self.runs[side].addr() as u32 % VECTOR
    }

    /// Calls `visit` with each of this thread's vectors of a side: its address in global and in
    /// shared memory, and the range of its bytes that are in the run.
    #[inline(always)]
    fn each_vector(&self, side: usize, mut visit: impl FnMut(*mut u8, u32, u32, u32)) {
        let Side { rows, run, vectors, all_vectors, .. } = &self.plan.sides[side];
        let mut index = self.number;
        while index < *all_vectors {
            let (row, vector) = vectors.split(index);
            let (mut global, mut shared) = (self.runs[side], self.start(side));
            rows.digits(row, |digit, _, step| {
                global = global.wrapping_offset((step.global * i64::from(digit)) as isize);
                shared += step.shared * digit;
            });
            // Where the vector starts, counted from the start of the run.
            let offset = (vector * VECTOR) as i32 - (shared % VECTOR) as i32;
            if offset < *run as i32 {
                let (first, end) = ((-offset).max(0) as u32, VECTOR.min((*run as i32 - offset) as u32));
                visit(global.wrapping_offset(offset as isize), shared.wrapping_add_signed(offset), first, end);
            }
            index += THREADS;
        }
    }

    /// The first step: fetches the source's runs, and fills the tables.
    #[inline(always)]
    pub fn load<const SQUARE: usize>(&self) {
        self.each_vector(1, |global, shared, first, end| {
            // SAFETY: the vector is aligned and this thread's alone, and is read only as far as the source goes.
            unsafe {
                if global.addr() as u64 + u64::from(VECTOR) <= self.plan.source_end {
                    self.shared.fetch(shared, global);
                } else {
                    (first..end).for_each(|k| self.shared.write(shared + k, global.add(k as usize).read_volatile()));
                }
            }
        });
        self.fill_table::<SQUARE>(
            &self.plan.directions[0],
            self.start(1) + self.plan.first_word + (self.start(0) << 16),
            0,
        );
        // The last threads take the other table, so that both are filled at once.
        self.fill_table::<SQUARE>(&self.plan.directions[1], 0, THREADS / 2);
    }

    /// Fills a direction's table. A lane's entries for one patch lie side by side, so that one load
    /// reads them, though the words that they stand for are `1 << lane_bits` apart.
    #[inline(always)]
    fn fill_table<const SQUARE: usize>(&self, direction: &Direction, origin: u32, first_thread: u32) {
        let (square, mut entry) = (SQUARE as u32, (self.number + first_thread) % THREADS);
        while entry < direction.entries {
            let index =
                Self::first_index::<SQUARE>(direction, entry / square) + ((entry % square) << direction.lane_bits);
            let mut places = origin;
            // An entry past the end repeats the first, so that it is safe to load from.
            direction.loops.digits(if index < direction.size { index } else { 0 }, |digit, _, step| {
                places = places.wrapping_add(step.wrapping_mul(digit));
            });
            // SAFETY: the table has this entry, which no other thread writes.
            unsafe { self.shared.write(direction.table + 4 * entry, places) };
            entry += THREADS;
        }
    }

    /// The index along `direction` of a group's first word. A group is one lane's entries for one
    /// patch, and groups are numbered with the lane fastest.
    #[inline(always)]
    fn first_index<const SQUARE: usize>(direction: &Direction, group: u32) -> u32 {
        let lane = group & ((1 << direction.lane_bits) - 1);
        (group - lane) * SQUARE as u32 + lane
    }

    /// The second step: moves words of the type `W` from the source's part of shared memory to the destination's.
    #[inline(always)]
    pub fn permute<W: Copy, const SQUARE: usize>(&self) {
        let [x, y] = &self.plan.directions;
        let (lane, mut patch) = (self.number % LANES, self.number / LANES);
        while patch < self.plan.patches {
            let (down, across) = self.plan.patches_across.split(patch);
            let groups = [
                (across << x.lane_bits) + (lane & ((1 << x.lane_bits) - 1)),
                (down << y.lane_bits) + (lane >> x.lane_bits),
            ];
            // SAFETY: each table has its group, aligned to its size, and the first step has filled it.
            let entries = |direction: &Direction, group: u32| unsafe {
                self.shared.read::<[u32; SQUARE]>(direction.table + group * 4 * SQUARE as u32)
            };
            let (xs, ys) = (entries(x, groups[0]), entries(y, groups[1]));
            let inside = |direction: &Direction, group: u32, k: usize| {
                Self::first_index::<SQUARE>(direction, group) + ((k as u32) << direction.lane_bits) < direction.size
            };
            let is_whole = |direction: &Direction, patch: u32| {
                (((patch + 1) * SQUARE as u32) << direction.lane_bits) <= direction.size
            };
            let is_whole = is_whole(x, across) && is_whole(y, down);
            #[expect(clippy::needless_range_loop, reason = "an iterator moves the array to local memory")]
            for j in 0..SQUARE {
                if is_whole {
                    self.move_words::<W, SQUARE>(xs, ys[j], |_| true);
                } else {
                    self.move_words::<W, SQUARE>(xs, ys[j], |i| inside(y, groups[1], j) && inside(x, groups[0], i));
                }
            }
            patch += THREADS / LANES;
        }
    }

    /// Moves one line of a lane's square, where it is `inside` the tile.
    #[inline(always)]
    fn move_words<W: Copy, const SQUARE: usize>(&self, xs: [u32; SQUARE], y: u32, inside: impl Fn(usize) -> bool) {
        let places = xs.map(|x| x.wrapping_add(y));
        // SAFETY: the sum of two entries has the places of a word of the tile.
        let words = places.map(|places| unsafe { self.shared.read::<W>(places & 0xffff) });
        for k in 0..SQUARE {
            if inside(k) {
                // SAFETY: the high half of `places` is the word's place in the destination, and no other thread has it.
                unsafe { self.shared.write(places[k] >> 16, words[k]) };
            }
        }
    }

    /// The third step: stores the destination's runs, which are whole words of the type `W`.
    #[inline(always)]
    pub fn store<W>(&self) {
        self.each_vector(0, |global, shared, mut first, end| {
            macro_rules! copy {
                ($Piece:ty, if $wanted:expr) => {
                    let size = size_of::<$Piece>() as u32;
                    if size as usize >= size_of::<W>() && $wanted && first + size <= end {
                        // SAFETY: these bytes are in the run, and `first` is a multiple of their size.
                        unsafe { global.add(first as usize).cast::<$Piece>().write(self.shared.read(shared + first)) };
                        first += size;
                    }
                };
            }
            if end - first == VECTOR {
                // SAFETY: the whole vector is in the run.
                return unsafe { global.cast::<u128>().write(self.shared.read(shared)) };
            }
            // At an end of the run, pieces grow until they are aligned, and then shrink to fit.
            copy!(u8, if first & 1 != 0);
            copy!(u16, if first & 2 != 0);
            copy!(u32, if first & 4 != 0);
            copy!(u64, if true);
            copy!(u32, if true);
            copy!(u16, if true);
            copy!(u8, if true);
            debug_assert_eq!(first, end);
        });
    }
}
