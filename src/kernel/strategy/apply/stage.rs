//! One operand's place in a buffer, and a copy to it that is planned once for all the tiles of a matrix.

use core::slice;

use crate::kernel::machine::Machine;
use crate::kernel::simd::cache::{LINE, WAYS, is_spread};
use crate::kernel::simd::dim::{Pointers, Side};
use crate::kernel::simd::records::Direction;
use crate::kernel::simd::spacing::multiples;
use crate::kernel::simd::tile::Tile;
use crate::kernel::strategy::copy::copy_within_caches;
use crate::kernel::strategy::copy::job::dim_of;
use crate::kernel::strategy::copy::narrow::Interleaving;
use crate::walk::{Access, Loop};

/// The sides of a tile: the elements in a row, and the number of rows.
pub type Sides = [usize; 2];

/// Room for one tile of an operand, with no gaps in its rows.
pub struct Stage {
    pub start: *mut u8,
    /// Bytes from one row to the next. It is 0 if both of the operand's strides are, and one row serves for all.
    pub pitch: isize,
    pub size: usize,
    /// The operand's own strides in bytes, along a row and from row to row.
    strides: [isize; 2],
    largest: Sides,
    kernels: Kernels,
    /// Whether a copy to the stage prefetches the tile below.
    pub prefetches: bool,
    /// Whether each row has one value, and is repeated to the largest width whatever the tile's is.
    pub is_repeated: bool,
}

/// What transposes into the stage, and back.
#[derive(Clone, Copy)]
enum Kernels {
    /// Each copy is planned anew.
    None,
    Tiles([unsafe fn(&Tile); 2]),
    /// For a narrow matrix, whose other side is `long`.
    Records {
        long: usize,
        ways: [Option<Interleaving>; 2],
    },
}

impl Stage {
    /// A stage for tiles of up to these sides, which has no [`place`](Self::place) yet.
    #[inline]
    pub fn new(size: usize, strides: [isize; 2], largest: Sides, rows_adjoin: bool, is_repeated: bool) -> Self {
        let pitch = match size * largest[0] {
            _ if strides == [0, 0] => 0,
            row_bytes if rows_adjoin => row_bytes,
            // Rows that do not adjoin each start on a line, so that no store of a kernel straddles two.
            row_bytes => row_bytes.next_multiple_of(LINE),
        };
        Self {
            start: core::ptr::null_mut(),
            pitch: pitch as isize,
            size,
            strides,
            largest,
            kernels: Kernels::None,
            prefetches: false,
            is_repeated,
        }
    }

    /// The bytes of its rows, in whole cache lines.
    fn rows_bytes(&self) -> usize {
        (self.pitch as usize * self.largest[1]).max(self.size * self.largest[0]).next_multiple_of(LINE)
    }

    /// All the bytes that it takes, in whole cache lines: its rows, and then any tables of offsets for its kernels.
    pub fn bytes(&self) -> usize {
        let offsets = if let Kernels::Tiles(_) = self.kernels { self.largest[0] + self.largest[1] } else { 0 };
        self.rows_bytes() + (offsets * size_of::<isize>()).next_multiple_of(LINE)
    }

    /// The offset of each column of a tile in the operand, and that of each row in the stage.
    fn tables(&self) -> [*mut isize; 2] {
        let first = self.start.wrapping_add(self.rows_bytes()).cast::<isize>();
        [first, first.wrapping_add(self.largest[0])]
    }

    /// Looks for kernels, if the operand is stored transposed, and says whether it has found them. No tile will have
    /// shorter sides than `least`. Where one side is `long`, each tile has all of the other.
    pub fn find_kernels(&mut self, least: Sides, long: Option<usize>, access: Access, machine: Machine) -> bool {
        if self.strides[1] == self.size as isize {
            let for_records = long.and_then(|long| self.record_kernels(least, long, access, machine));
            self.kernels = for_records.or_else(|| self.tile_kernels(least, access, machine)).unwrap_or(Kernels::None);
        }
        !matches!(self.kernels, Kernels::None)
    }

    fn record_kernels(&self, least: Sides, long: usize, access: Access, machine: Machine) -> Option<Kernels> {
        let ways @ [to, back] = [false, true].map(|back| {
            let dims = self.loops(least, back).map(|each| dim_of(&each));
            // Where the stage's rows are long, the operand has the records. Otherwise the stage has them.
            let direction = if (long == 0) == back { Direction::Interleave } else { Direction::Deinterleave };
            Interleaving::find(direction, self.size, dims[1 - long], dims[long], machine)
        });
        let has_all = (to.is_some() || access == Access::Write) && (back.is_some() || access == Access::Read);
        has_all.then_some(Kernels::Records { long, ways })
    }

    fn tile_kernels(&self, [width, height]: Sides, access: Access, machine: Machine) -> Option<Kernels> {
        // Only bytes have so many rows in a block that its collisions outweigh a second pass. Results need none if they are
        // stored in runs of whole lines.
        let is_turned = access == Access::Write && self.largest[1] >= 2 * LINE && machine.backend.stores_whole_lines();
        let collides = !is_turned && self.size == 1 && !is_spread(self.strides[0], 2 * WAYS);
        let shortest_side = self.largest[0].min(self.largest[1]);
        let read_pitch = if access == Access::Write { 0 } else { self.strides[0] };
        let careful =
            collides.then(|| machine.backend.collision_kernel(self.size, shortest_side, read_pitch)).flatten();
        let kernel = |src_rows, dst_rows| {
            let careful = careful.filter(|kernel| kernel.fits(src_rows, dst_rows));
            Some(careful.or_else(|| machine.backend.tile_kernel(self.size, src_rows, dst_rows))?.copy)
        };
        Some(Kernels::Tiles([kernel(width, height)?, kernel(height, width)?]))
    }

    /// Gives it the memory from `start` on, and fills any tables there.
    ///
    /// # Safety
    ///
    /// `start` is on a cache line, and the stage may write its [`bytes`](Self::bytes) there.
    pub unsafe fn place(&mut self, start: *mut u8) {
        self.start = start;
        if let Kernels::Tiles(_) = self.kernels {
            for ((table, len), pitch) in self.tables().into_iter().zip(self.largest).zip([self.strides[0], self.pitch])
            {
                // SAFETY: `bytes` counts each table, and they follow whole cache lines.
                multiples(unsafe { slice::from_raw_parts_mut(table.cast(), len) }, pitch);
            }
        }
    }

    /// The loops of a copy to the stage, or `back`: along a row, and from row to row.
    fn loops(&self, sides: Sides, back: bool) -> [Loop<2>; 2] {
        let own = [self.size as isize, self.pitch];
        [0, 1].map(|side| Loop { extent: sides[side], strides: dst_first(own[side], self.strides[side], back) })
    }

    /// Copies the operand's tile at `corner` to the stage, or `back`.
    ///
    /// # Safety
    ///
    /// The stage may still use its place. The sides are no longer than its largest, but for a repeated row, and are as promised to
    /// [`find_kernels`](Self::find_kernels). The tile may be read, or to go `back`, it may be written and the stage
    /// holds all of it.
    #[inline]
    pub unsafe fn transfer(&self, corner: *mut u8, [width, height]: Sides, back: bool) {
        let ([dst, src], size, unit) = (dst_first(self.start, corner, back), self.size, self.size as isize);
        let (at, width) = (Pointers { dst, src }, if self.is_repeated { self.largest[0] } else { width });
        if let Kernels::Records { long, ways } = &self.kernels
            && let Some(interleaving) = &ways[usize::from(back)]
        {
            // SAFETY: the caller permits this direction, and the kernel was found for it and for the fewest records.
            return unsafe { interleaving.copy(at, [width, height][*long], &[]) };
        }
        if let Kernels::Tiles(kernels) = self.kernels {
            let [there, here] = self.tables();
            // SAFETY: `place` has filled the tables for the largest sides.
            let (there, here) = unsafe { (slice::from_raw_parts(there, width), slice::from_raw_parts(here, height)) };
            let [dst_rows, src_rows] = dst_first(here, there, back);
            let [dst_pitch, src_pitch] = dst_first(self.pitch, self.strides[0], back).map(Some);
            // Running along the operand's rows finishes each of its lines at once, unless they are shorter than one.
            let own = if back { Side::Dst } else { Side::Src };
            let (sweep, sweep_length) = if height * size < LINE { (own.other(), width) } else { (own, height) };
            let (src_step, dst_step) = (unit, unit);
            let tile = Tile {
                at,
                size,
                src_rows,
                dst_rows,
                src_pitch,
                dst_pitch,
                src_step,
                dst_step,
                sweep,
                sweep_length,
                prefetches: self.prefetches && !back,
            };
            // SAFETY: the caller permits this direction, and the kernel was chosen for it and for the smallest sides.
            return unsafe { kernels[usize::from(back)](&tile) };
        }
        let [row, rows] = self.loops([width, if self.pitch == 0 { 1 } else { height }], back);
        // SAFETY: the loops pair the tile's elements with distinct places in the stage, since a pitch of 0 gets
        // only one row. The caller permits this direction.
        unsafe { copy_within_caches(at, size, &dim_of(&row), &dim_of(&rows)) }
    }
}

/// Orders the two sides of a copy to a buffer `here`, or `back`.
pub fn dst_first<T>(here: T, there: T, back: bool) -> [T; 2] {
    if back { [there, here] } else { [here, there] }
}
