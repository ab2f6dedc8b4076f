//! What the code that is compiled for a closure receives.

use crate::kernel::operand::{Memory, Operand};
use crate::kernel::simd::cache::LINE;
use crate::walk::{Loop, Panel};

/// Every job is padded to this many operands, with ones whose element size and strides are 0.
pub const OPERANDS: usize = 6;

/// A shorter row would be spent mostly in the set-up of its loop.
pub const SHORT_ROW: usize = 8;

/// The operands before those that may be [`Stepping::Held`]: a destination and a source.
pub const MOVING: usize = 2;

/// A lone row this long is cut at its first cache line, so that no store of the rest straddles two.
const ALIGNED_ROW_BYTES: usize = 8 << 10;

/// Rows of elements, for the closure to visit once each. The strides count bytes.
pub struct Batch {
    pub start: [*mut u8; OPERANDS],
    pub row: Loop<OPERANDS>,
    pub rows: Loop<OPERANDS>,
    pub stepping: Stepping,
}

impl Batch {
    /// Rows as they lie, whose stepping follows from their strides and the elements' `sizes`.
    #[inline]
    pub fn new(
        start: [*mut u8; OPERANDS],
        row: Loop<OPERANDS>,
        rows: Loop<OPERANDS>,
        sizes: [usize; OPERANDS],
    ) -> Self {
        Self { start, row, rows, stepping: Stepping::along(&row, sizes).unwrap_or(Stepping::Any) }
    }

    /// One row of `len` neighbouring elements, from each operand's origin on.
    #[inline(always)]
    pub fn of_run<const N: usize>(operands: &[Operand; N], len: usize) -> Self {
        let start = padded(operands.each_ref().map(|operand| operand.memory.origin), core::ptr::null_mut());
        let row =
            Loop { extent: len, strides: padded(operands.each_ref().map(|operand| operand.memory.size as isize), 0) };
        Self { start, row, rows: Loop::ONCE, stepping: Stepping::Unit }
    }
}

/// One item for each of `OPERANDS`.
#[inline(always)]
pub fn padded<T: Copy, const N: usize>(items: [T; N], filler: T) -> [T; OPERANDS] {
    const { assert!(N <= OPERANDS) };
    core::array::from_fn(|k| if k < N { items[k] } else { filler })
}

/// What is known of a batch's strides. As constants, they let the compiler vectorise.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stepping {
    /// No operand has gaps within a row.
    Unit,
    /// The first [`MOVING`] operands have no gaps within a row. Each of the others, of which there is at
    /// least one, has one value for a row: such as a bias for each plane.
    Held,
    /// No gaps, and rows of 1 to 4 elements. The first operand's rows adjoin, and each other
    /// operand repeats one row. Only jobs with pinned operands, which cannot be staged, have these.
    Repeating,
    Any,
}

impl Stepping {
    /// `Unit` or `Held`, if a row with these strides is that, for elements of these sizes.
    #[inline]
    fn along(row: &Loop<OPERANDS>, sizes: [usize; OPERANDS]) -> Option<Self> {
        let unit = sizes.map(|size| size as isize);
        if row.steps_by(unit) {
            Some(Self::Unit)
        } else {
            row.steps_by(core::array::from_fn(|k| if k < MOVING { unit[k] } else { 0 })).then_some(Self::Held)
        }
    }
}

/// The closure's loop, and what is needed to call it.
pub struct Body<'a> {
    /// Bytes in each operand's elements.
    pub sizes: [usize; OPERANDS],
    pub is_pinned: bool,
    /// A lone operand is walked strictly in memory order.
    pub is_alone: bool,
    pub visit: &'a mut dyn FnMut(&Batch),
}

impl Body<'_> {
    /// Hands over a panel, whose offsets count from `origins`, in the form that runs fastest.
    #[inline]
    pub fn run(&mut self, origins: &[*mut u8; OPERANDS], panel: &Panel<OPERANDS>) {
        let Panel { start, row, rows } = *panel;
        let unit = self.sizes.map(|size| size as isize);
        let at = |offsets: [isize; OPERANDS]| core::array::from_fn(|k| origins[k].wrapping_offset(offsets[k]));
        let moves_only_first = |each: &Loop<OPERANDS>, stride: isize| {
            self.is_pinned && each.strides[0] == stride && each.strides[1..] == [0; OPERANDS - 1]
        };
        let (row, rows, stepping) = if row.extent < SHORT_ROW && rows.extent > 2 * row.extent && !self.is_alone {
            let repeats =
                row.extent <= 4 && row.steps_by(unit) && moves_only_first(&rows, unit[0] * row.extent as isize);
            if repeats { (row, rows, Stepping::Repeating) } else { (rows, row, Stepping::Any) }
        } else if let Some(stepping) = Stepping::along(&row, self.sizes) {
            if rows.extent == 1 && row.extent.saturating_mul(self.sizes[0]) >= ALIGNED_ROW_BYTES {
                let head = at(start)[0].addr().wrapping_neg() % LINE / self.sizes[0];
                let (start, row) = (at(start), Loop { extent: head, ..row });
                (self.visit)(&Batch { start, row, rows, stepping });
                let (start, row) =
                    (at(row.advance(panel.start, head)), Loop { extent: panel.row.extent - head, ..row });
                return (self.visit)(&Batch { start, row, rows, stepping });
            }
            (row, rows, stepping)
        } else if row.extent >= 4 * SHORT_ROW && moves_only_first(&row, unit[0]) {
            for step in 0..rows.extent {
                let start = at(rows.advance(start, step));
                (self.visit)(&Batch { start, row: Loop::ONCE, rows: row, stepping: Stepping::Repeating });
            }
            return;
        } else {
            (row, rows, Stepping::Any)
        };
        (self.visit)(&Batch { start: at(start), row, rows, stepping });
    }

    /// Hands over a panel as it lies in memory: one element at a time, if an operand is swizzled.
    pub fn run_in_place(&mut self, memories: &[Memory; OPERANDS], panel: &Panel<OPERANDS>) {
        if memories.iter().all(|memory| memory.swizzle.is_none()) {
            return self.run(&memories.map(|memory| memory.origin), panel);
        }
        panel.fold((), &mut |(), offsets| {
            let start = core::array::from_fn(|k| memories[k].address(offsets[k]));
            (self.visit)(&Batch { start, row: Loop::ONCE, rows: Loop::ONCE, stepping: Stepping::Any });
        });
    }
}
