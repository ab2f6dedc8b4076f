//! All the operands of a tiled job that go through a buffer.

use arrayvec::ArrayVec;
use core::mem::replace;

use super::batch::{MOVING, OPERANDS};
use super::rows::LARGEST_STAGED;
use super::stage::{Sides, Stage};
use super::tiling::Tiling;
use crate::kernel::buffer::with_buffer;
use crate::kernel::machine::Machine;
use crate::walk::{Access, Panel};

/// The most bytes that the stages of cached tiles take.
pub const BUFFER_BYTES: usize = 60 << 10;
/// Each page of a buffer on the stack is touched before it is used, which a small job would notice.
const SMALL_BUFFER_BYTES: usize = 7 << 10;

/// Calls `run` with room for up to [`BUFFER_BYTES`], which starts on a cache line.
#[inline(always)]
pub fn with_room(bytes: usize, run: &mut dyn FnMut(*mut u8)) {
    if bytes <= SMALL_BUFFER_BYTES { with_buffer::<SMALL_BUFFER_BYTES>(run) } else { with_buffer::<BUFFER_BYTES>(run) }
}

/// Each operand's first element in a tile.
type Corners = [*mut u8; OPERANDS];

pub struct Stages<'a> {
    /// Each stage, with its operand's number.
    list: ArrayVec<(usize, Stage), OPERANDS>,
    origins: &'a Corners,
    access: &'a [Access],
    /// The tile that each operand's stage holds. A broadcast often has the same one again.
    held: [(*mut u8, Sides); OPERANDS],
}

impl<'a> Stages<'a> {
    #[inline(always)]
    pub fn new(origins: &'a Corners, access: &'a [Access]) -> Self {
        Self { list: ArrayVec::new(), origins, access, held: [(core::ptr::null_mut(), [0; 2]); OPERANDS] }
    }

    /// Adds a stage for each operand that needs one, and returns the bytes that they take. `None` if an operand
    /// cannot be staged in such tiles.
    #[inline(always)]
    pub fn plan(&mut self, panel: &Panel<OPERANDS>, tiling: &Tiling, sizes: [usize; OPERANDS]) -> Option<usize> {
        let (Panel { row, rows, .. }, kind, mut bytes) = (panel, tiling.kind, 0);
        let (least, largest) = (tiling.pieces.map(|pieces| pieces.least), tiling.largest_staged());
        for k in kind.staged(panel, sizes, !tiling.is_streamed()) {
            let (strides, access) = ([row.strides[k], rows.strides[k]], self.access[k]);
            let may_stage = access == Access::Read || (!tiling.is_streamed() && access != Access::Pinned);
            if !may_stage || !(1..=LARGEST_STAGED).contains(&sizes[k]) {
                return None;
            }
            let repeated = tiling.repeated_width().filter(|_| k >= MOVING && strides[0] == 0);
            let [least, largest] = [least, largest].map(|[width, height]| [repeated.unwrap_or(width), height]);
            self.list.push((k, Stage::new(sizes[k], strides, largest, tiling.pieces[0].is_one(), repeated.is_some())));
            let (_, stage) = self.list.last_mut()?;
            let has_kernels = stage.find_kernels(least, kind.long_side(), access, Machine::detect());
            // Along a narrow matrix, only an operand whose tile stays the same can do without kernels.
            if !has_kernels && kind.long_side().is_some_and(|long| strides[long] != 0) {
                return None;
            }
            bytes += stage.bytes();
        }
        Some(bytes)
    }

    /// Makes each copy of a transposed tile prefetch the tile below.
    pub fn prefetch(&mut self) {
        self.list.iter_mut().for_each(|(_, stage)| stage.prefetches = true);
    }

    /// The panel's loops as the closure finds them, with the strides of the stages. Its offsets are 0.
    #[inline(always)]
    pub fn workplace(&self, &Panel { mut row, mut rows, .. }: &Panel<OPERANDS>) -> Panel<OPERANDS> {
        for (k, stage) in &self.list {
            (row.strides[*k], rows.strides[*k]) =
                (if stage.is_repeated { 0 } else { stage.size as isize }, stage.pitch);
        }
        Panel { start: [0; OPERANDS], row, rows }
    }

    /// # Safety
    ///
    /// `room` is on a cache line, and the stages may use the planned bytes there.
    #[inline(always)]
    pub unsafe fn place(&mut self, mut room: *mut u8) {
        for (_, stage) in &mut self.list {
            // SAFETY: the stages take whole lines of the room in turn.
            unsafe { stage.place(room) };
            room = room.wrapping_add(stage.bytes());
        }
    }

    /// Copies the tile at `offsets` of each staged operand that is read. Notes in `starts` where the closure finds each
    /// operand's tile.
    ///
    /// Those are not returned, since a wide move of words that were just stored waits for all earlier stores to finish.
    ///
    /// # Safety
    ///
    /// The stages may still use their place, and this is a band of a tile of the planned tiling, with or without its margin.
    /// It may be used as `access` says.
    #[inline(always)]
    pub unsafe fn fill(&mut self, offsets: [isize; OPERANDS], sides: Sides, starts: &mut Corners) {
        (0..OPERANDS).for_each(|k| starts[k] = self.origins[k].wrapping_offset(offsets[k]));
        for &(k, ref stage) in &self.list {
            let corner = replace(&mut starts[k], stage.start);
            let (last, [width, height]) = replace(&mut self.held[k], (corner, sides));
            if self.access[k] != Access::Write && (last, width, height) != (corner, sides[0], sides[1]) {
                // SAFETY: the tile may be read, and the stage was made for its tiling.
                unsafe { stage.transfer(corner, sides, false) };
            }
        }
    }

    /// Copies back the last tile of each staged operand that is written.
    ///
    /// # Safety
    ///
    /// That of [`fill`](Self::fill), which came last. The closure has written each element of those stages' tiles.
    #[inline(always)]
    pub unsafe fn drain(&self) {
        for (k, stage) in self.list.iter().filter(|(k, _)| self.access[*k] != Access::Read) {
            let (corner, sides) = self.held[*k];
            // SAFETY: the operand may be written, and the stage holds all of its tile.
            unsafe { stage.transfer(corner, sides, true) };
        }
    }
}
