//! What the code that is compiled for a closure receives.

use crate::kernel::machine::Machine;
use crate::kernel::operand::{Memory, Operand};
use crate::kernel::simd::cache::{LINE, stays_cached};
use crate::kernel::simd::dim::{Dim, Pointers};
use crate::kernel::simd::pacing::pace;
use crate::kernel::simd::prefetch::CAN_PREFETCH;
use crate::kernel::simd::spacing::Even;
use crate::kernel::simd::vector::LANE;
use crate::kernel::strategy::copy::job::dim_of;
use crate::walk::{Access, Loop, Nest, Panel};

/// Every job is padded to this many operands, with ones whose element size and strides are 0.
pub const OPERANDS: usize = 6;

/// A shorter row would be spent mostly in the set-up of its loop.
pub const SHORT_ROW: usize = 8;

/// The operands before those that may be [`Stepping::Held`]: a destination and a source.
pub const MOVING: usize = 2;

/// A lone row this long is cut at its first cache line, so that no store of the rest straddles two.
pub const ALIGNED_ROW_BYTES: usize = 8 << 10;

/// Rows of elements, for the closure to visit once each. The strides count bytes.
pub struct Batch {
    pub start: [*mut u8; OPERANDS],
    pub row: Loop<OPERANDS>,
    pub rows: Loop<OPERANDS>,
    pub stepping: Stepping,
}

/// The code that is compiled for a closure.
pub type Visit<'a> = &'a mut dyn FnMut(&Batch);

impl Batch {
    /// Rows as they lie, whose stepping follows from their strides and the elements' `sizes`.
    #[inline(always)]
    pub fn new<const N: usize>(start: [*mut u8; N], row: Loop<N>, rows: Loop<N>, sizes: [usize; N]) -> Self {
        Self::padded(start, row, rows, Stepping::along(&row, sizes).unwrap_or(Stepping::Any))
    }

    #[inline(always)]
    fn padded<const N: usize>(start: [*mut u8; N], row: Loop<N>, rows: Loop<N>, stepping: Stepping) -> Self {
        Self { start: padded(start, core::ptr::null_mut()), row: widened(row), rows: widened(rows), stepping }
    }

    /// One row of `len` neighbouring elements, from each operand's origin on.
    #[inline(always)]
    pub fn of_run<const N: usize>(origins: [*mut u8; N], sizes: [usize; N], len: usize) -> Self {
        let row = Loop { extent: len, strides: sizes.map(|size| size as isize) };
        Self::padded(origins, row, Loop::ONCE, Stepping::Unit)
    }

    /// Its first two operands as a destination and a source: their starts, and the loops along a row and from row to row.
    #[inline(always)]
    pub fn first_two(&self) -> (Pointers, [Dim; 2]) {
        let at = Pointers { dst: self.start[0], src: self.start[1] };
        (at, [self.row, self.rows].map(|each| dim_of(&each.first_two())))
    }
}

/// One item for each of `OPERANDS`.
#[inline(always)]
pub fn padded<T: Copy, const N: usize>(items: [T; N], filler: T) -> [T; OPERANDS] {
    const { assert!(N <= OPERANDS) };
    core::array::from_fn(|k| if k < N { items[k] } else { filler })
}

/// The same loop, over `OPERANDS`.
#[inline(always)]
fn widened<const N: usize>(each: Loop<N>) -> Loop<OPERANDS> {
    Loop { extent: each.extent, strides: padded(each.strides, 0) }
}

#[inline(always)]
pub fn widened_panel<const N: usize>(&Panel { start, row, rows }: &Panel<N>) -> Panel<OPERANDS> {
    Panel { start: padded(start, 0), row: widened(row), rows: widened(rows) }
}

#[inline(always)]
pub fn origins_of<const N: usize>(operands: &[Operand; N]) -> [*mut u8; N] {
    operands.each_ref().map(|operand| operand.memory.origin)
}

/// What is known of a batch's strides. As constants, they let the compiler vectorise.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stepping {
    /// No operand has gaps within a row.
    Unit,
    /// The first [`MOVING`] operands have no gaps within a row. Each of the others, of which there is at
    /// least one, has one value for a row: such as a bias for each plane.
    Held,
    /// The first operand has no gaps within a row, and each other has one value for it. Only jobs with pinned operands, which cannot be staged, have these.
    SourcesHeld,
    /// Only two operands have bytes, and the first is pinned. Neither has gaps within a row, and the second runs backwards.
    Mirrored,
    /// No gaps, and rows of 2 to 4 elements. The first operand's rows adjoin, and each other
    /// operand repeats one row. These too are only for pinned operands.
    Repeating,
    /// No gaps, and the first operand is written past the caches, in whole cache lines. So both ends of each row are moved
    /// back to where a line of that operand starts. An operand after the first [`MOVING`] may have a stride of 0. Its value
    /// is then repeated from its start, as often as a line has elements.
    ///
    /// Only a back end that `has_wide_closures` gets these, and only for a
    /// first operand that is only written and [`fills_lines`], from an address that is a multiple of its size.
    Lines(*const Ahead),
    /// Each step of the batch's loops is a whole block of this matrix: [`block_height`] rows of `BLOCK_WIDTH` elements. The first
    /// operand has no gaps in its rows. Each source has none either, or has one value for a row, or is transposed, with columns
    /// that fill a lane. At least one is transposed.
    ///
    /// Only a back end that `has_wide_closures` gets these, and only in a job of two loops or more, whose first
    /// operand is not pinned and whose others are read.
    Blocks(*const Panel<OPERANDS>),
    /// Any strides, in what the `Blocks` of a matrix leave. It comes only on their terms, so its loop may use the same instructions.
    Edge,
    Any,
}

/// What to prefetch during a batch: for each of its rows, a run of each source with as many elements.
#[derive(Debug)]
pub struct Ahead {
    pub start: [*mut u8; OPERANDS],
    /// Bytes from one run to the next.
    pub pitches: [isize; OPERANDS],
    /// The steps of delay before the prefetches for each line of the first operand.
    pub pause: usize,
}

/// Whether a closure's results of this size can be collected into whole cache lines.
pub const fn fills_lines(size: usize) -> bool {
    CAN_PREFETCH && size.is_power_of_two() && size <= LANE
}

/// The rows in a closure's [`Stepping::Blocks`]: as many as a lane has of the narrowest source's elements. It is 0 if there are no
/// blocks for elements of these sizes. A block of narrower sources would be too large, and the compiler keeps no row of single bytes in a vector.
pub const fn block_height(sizes: &[usize]) -> usize {
    let (mut k, mut height) = (0, 0);
    // For NEON, the compiler fills only half of each register from a block.
    while cfg!(all(has_vectors, target_arch = "x86_64")) && k < sizes.len() {
        match sizes[k] {
            size @ (4 | 8) if k != 0 && LANE / size > height => height = LANE / size,
            0 | 4 | 8 => {}
            2 if k == 0 => {}
            _ => return 0,
        }
        k += 1;
    }
    height
}

impl Stepping {
    /// `Unit` or `Held`, if a row with these strides is that, for elements of these sizes.
    #[inline(always)]
    pub fn along<const N: usize>(row: &Loop<N>, sizes: [usize; N]) -> Option<Self> {
        let unit = sizes.map(|size| size as isize);
        if row.steps_by(unit) {
            Some(Self::Unit)
        } else {
            row.steps_by(core::array::from_fn(|k| if k < MOVING { unit[k] } else { 0 })).then_some(Self::Held)
        }
    }
}

/// The closure's loop, and what is needed to call it. A small job keeps to its own `N` operands, since moving the
/// numbers of absent ones about would take longer than its elements do.
pub struct Body<'a, const N: usize = OPERANDS> {
    /// Bytes in each operand's elements.
    pub sizes: [usize; N],
    /// How the closure uses the first operand.
    pub first: Access,
    /// A lone operand is walked strictly in memory order.
    pub is_alone: bool,
    pub visit: Visit<'a>,
}

impl<'a, const N: usize> Body<'a, N> {
    #[inline(always)]
    pub fn new(sizes: [usize; N], access: [Access; N], visit: Visit<'a>) -> Self {
        Self { sizes, first: access[0], is_alone: N == 1, visit }
    }

    /// The same closure, for the planners. They are compiled once, for the most operands.
    #[inline(always)]
    pub fn padded(&mut self) -> Body<'_> {
        Body { sizes: padded(self.sizes, 0), first: self.first, is_alone: self.is_alone, visit: self.visit }
    }

    /// Hands over a panel, whose offsets count from `origins`, in the form that runs fastest.
    #[cfg_attr(optimised, inline(always))]
    pub fn run(&mut self, origins: &[*mut u8; N], &Panel { start, row, rows }: &Panel<N>) {
        let mut batch = self.fastest_form(addresses(origins, start), row, rows);
        let is_dense = matches!(batch.stepping, Stepping::Unit | Stepping::Held | Stepping::SourcesHeld);
        if is_dense && rows.extent == 1 && row.extent.saturating_mul(self.sizes[0]) >= ALIGNED_ROW_BYTES {
            let head = batch.start[0].addr().wrapping_neg() % LINE / self.sizes[0];
            batch.row.extent = head;
            (self.visit)(&batch);
            batch.start[..N].copy_from_slice(&addresses(origins, row.advance(start, head)));
            batch.row.extent = row.extent - head;
        }
        if self.needs_pacing(&batch.row, &batch.rows) { visit_paced(&batch, self.visit) } else { (self.visit)(&batch) }
    }

    /// Hands over each panel of a nest. They share one batch, since a small panel would notice the making of its own.
    #[cfg_attr(optimised, inline(always))]
    pub fn run_nest<const ROOM: usize>(&mut self, origins: &[*mut u8; N], nest: &Nest<N, ROOM>) {
        match nest.loops[..] {
            [row, rows, _, ..] => {
                let mut batch = self.fastest_form(*origins, row, rows);
                let needs_pacing = self.needs_pacing(&batch.row, &batch.rows);
                nest.for_each_panel(nest.start, |panel| {
                    (0..N).for_each(|k| batch.start[k] = origins[k].wrapping_offset(panel.start[k]));
                    if needs_pacing { visit_paced(&batch, self.visit) } else { (self.visit)(&batch) }
                });
            }
            _ => nest.for_each_panel(nest.start, |panel| self.run(origins, panel)),
        }
    }

    /// The same elements as one batch, which runs down the columns if the rows are many and short, and stay cached.
    #[inline(always)]
    fn fastest_form(&self, start: [*mut u8; N], row: Loop<N>, rows: Loop<N>) -> Batch {
        let unit = self.sizes.map(|size| size as isize);
        if self.is_alone && row.extent * self.sizes[0] < LANE {
            // Along rows without gaps, a fill of bytes would call `memset` for each.
            Batch::padded(start, row, rows, Stepping::Any)
        } else if self.holds_all_sources(&row) {
            Batch::padded(start, row, rows, Stepping::SourcesHeld)
        } else if self.mirrors(&row) {
            Batch::padded(start, row, rows, Stepping::Mirrored)
        } else if row.extent >= SHORT_ROW || rows.extent <= 2 * row.extent || self.is_alone {
            Batch::new(start, row, rows, self.sizes)
        } else if (2..=4).contains(&row.extent) && row.steps_by(unit) && self.moves_only_first(&rows, row.extent) {
            Batch::padded(start, row, rows, Stepping::Repeating)
        } else if stays_cached(rows.extent, &rows.strides) {
            Batch::padded(start, rows, row, Stepping::Any)
        } else {
            Batch::new(start, row, rows, self.sizes)
        }
    }

    /// Whether the first operand's rows are best written at a slower [`pace`]. A pinned one may well be only read.
    #[inline(always)]
    pub fn needs_pacing<const M: usize>(&self, row: &Loop<M>, rows: &Loop<M>) -> bool {
        matches!(self.first, Access::Write | Access::Update)
            && Machine::paces(rows.extent, rows.strides[0], first_span(row))
    }

    /// Whether a row is not short, and suits [`Stepping::SourcesHeld`].
    #[inline(always)]
    pub fn holds_all_sources(&self, row: &Loop<N>) -> bool {
        row.extent >= SHORT_ROW && !self.is_alone && self.moves_only_first(row, 1)
    }

    /// Whether a row is not short, and suits [`Stepping::Mirrored`].
    #[inline(always)]
    pub fn mirrors(&self, row: &Loop<N>) -> bool {
        let &[first, second, ref others @ ..] = &self.sizes[..] else { return false };
        // A lone operand that is padded has such strides too.
        (self.first == Access::Pinned && second != 0)
            && row.strides[..2] == [first as isize, -(second as isize)]
            && row.extent >= SHORT_ROW
            && others.iter().all(|&size| size == 0)
    }

    /// Whether the loop moves a pinned first operand by so many elements, and no other operand at all.
    #[inline(always)]
    fn moves_only_first(&self, each: &Loop<N>, elements: usize) -> bool {
        let first = (self.sizes[0] * elements) as isize;
        self.first == Access::Pinned && each.steps_by(core::array::from_fn(|k| if k == 0 { first } else { 0 }))
    }
}

impl Body<'_> {
    /// Hands over a panel with a swizzled operand as it lies in memory, one element at a time.
    pub fn run_swizzled(&mut self, memories: &[Memory; OPERANDS], panel: &Panel<OPERANDS>) {
        panel.fold((), &mut |(), offsets| {
            let start = core::array::from_fn(|k| memories[k].address(offsets[k]));
            (self.visit)(&Batch { start, row: Loop::ONCE, rows: Loop::ONCE, stepping: Stepping::Any });
        });
    }
}

/// The bytes of the first operand that a row passes.
#[inline(always)]
fn first_span<const N: usize>(row: &Loop<N>) -> usize {
    row.extent.saturating_mul(row.strides[0].unsigned_abs())
}

#[cold]
fn visit_paced(batch @ Batch { start, row, rows, .. }: &Batch, visit: Visit) {
    let mut few = Batch { ..*batch };
    pace(Even { first: start[0], pitch: rows.strides[0], count: rows.extent }, first_span(row), |first, count| {
        (few.start, few.rows.extent) = (addresses(start, rows.advance([0; OPERANDS], first)), count);
        visit(&few);
    });
}

/// The addresses at these offsets in bytes.
#[inline(always)]
pub fn addresses<const N: usize>(origins: &[*mut u8; N], offsets: [isize; N]) -> [*mut u8; N] {
    core::array::from_fn(|k| origins[k].wrapping_offset(offsets[k]))
}
