//! Calling a closure on each element of a batch.

use super::cursor::Cursor;
use crate::kernel::arch::{assume_wide, in_wide, stream_line, try_in_wide, try_in_widest};
use crate::kernel::buffer::buffer;
use crate::kernel::simd::cache::LINE;
use crate::kernel::simd::caller::Caller;
use crate::kernel::simd::dim::Pointers;
use crate::kernel::simd::hints::opaque_number;
use crate::kernel::simd::prefetch::delayed;
use crate::kernel::simd::transpose::BLOCK_WIDTH;
use crate::kernel::strategy::apply::batch::{
    Ahead, Batch, MOVING, OPERANDS, Stepping, Visit, block_height, fills_lines,
};
use crate::walk::Panel;

/// In AVX2, LLVM's loop over bytes takes this many in a turn, and what is left of a row only 8 at a time. A second loop
/// takes that rest instead. It is known to be short, so each of its turns is a single register.
const BYTES_IN_TURN: usize = 128;

/// Folds `f` over each element of the batches that `plan` hands to its argument. `PINNED` compiles extra loops for a broadcast
/// column, a mirror image, or a row of 2 to 4 elements, which pays where operands must stay in place. `IS_LINE` leaves out the loops for matrices,
/// and the vector loop for a processor without wide registers.
///
/// # Safety
///
/// The batches are the planner's, for operands whose elements are aligned and of the types in `C`. `f` may be called on those.
/// With `PINNED`, the first has that access. With `IS_LINE`, each has one leaf.
#[inline(always)]
pub unsafe fn fold_batches<C: Cursor, State, const PINNED: bool, const IS_LINE: bool>(
    state: State,
    f: impl FnMut(State, C) -> State,
    plan: impl FnOnce(Visit),
) -> State {
    let mut folding = Folding { state: Some(state), f };
    // SAFETY: the caller vouches for the batches. Only a panic leaves the state absent.
    unsafe {
        plan(&mut |batch| folding.visit::<C, PINNED, IS_LINE>(batch));
        folding.state.unwrap_unchecked()
    }
}

/// A closure that folds over cursors, and its state. The state moves into a local while a batch
/// runs, so that it can stay in registers.
pub(super) struct Folding<State, F> {
    pub state: Option<State>,
    pub f: F,
}

// SAFETY: each is a local of the function that folds, and a panic unwinds that too.
unsafe impl<State, F> Caller for Folding<State, F> {
    type Closure = F;

    #[inline(always)]
    fn closure(&mut self) -> &mut F {
        &mut self.f
    }
}

impl<State, F> Folding<State, F> {
    /// Visits each element of the batch.
    ///
    /// # Safety
    ///
    /// The batch's operands have the element types of `C`, and its strides are as its `stepping` says. For `Lines`,
    /// `Blocks` and `Edge`, the processor is one for [`assume_wide`], and what they point to may be read. The constants are as
    /// for [`fold_batches`].
    #[inline(always)]
    unsafe fn visit<C: Cursor, const PINNED: bool, const IS_LINE: bool>(&mut self, batch: &Batch)
    where
        F: FnMut(State, C) -> State,
    {
        // SAFETY: each loop is taken only for the stepping that it assumes.
        unsafe {
            if const { C::CHANGES_SIZE }
                && batch.stepping == Stepping::Unit
                && try_in_widest(
                    self,
                    #[inline(always)]
                    |this| this.along_rows::<C, OPERANDS, 0>(batch),
                )
            {
                return;
            }
            match (batch.stepping, batch.row.extent) {
                (Stepping::Unit, _) if const { IS_LINE } && self.try_runs::<C>(batch) => {}
                (Stepping::Unit, _) if const { !IS_LINE } => in_wide(
                    self,
                    #[inline(always)]
                    |this| this.along_rows::<C, OPERANDS, 0>(batch),
                ),
                // A second copy of this loop, for old processors, would lengthen every build.
                (Stepping::Held, _)
                    if const { C::OPERANDS > MOVING }
                        && try_in_wide(
                            self,
                            #[inline(always)]
                            |this| this.along_rows::<C, MOVING, 0>(batch),
                        ) => {}
                (Stepping::SourcesHeld, _)
                    if const { PINNED && C::OPERANDS > 1 }
                        && try_in_wide(
                            self,
                            #[inline(always)]
                            |this| this.along_rows::<C, 1, 0>(batch),
                        ) => {}
                (Stepping::Mirrored, _)
                    if const { PINNED && C::OPERANDS == 2 }
                        && try_in_wide(
                            self,
                            #[inline(always)]
                            |this| this.along_rows::<C, 1, -1>(batch),
                        ) => {}
                (Stepping::Repeating, 2) if const { PINNED && !IS_LINE && C::OPERANDS > 1 } => {
                    self.repeating::<C, 2>(batch)
                }
                (Stepping::Repeating, 3) if const { PINNED && !IS_LINE && C::OPERANDS > 1 } => in_wide(
                    self,
                    #[inline(always)]
                    |this| this.repeating::<C, 3>(batch),
                ),
                (Stepping::Repeating, 4) if const { PINNED && !IS_LINE && C::OPERANDS > 1 } => {
                    self.repeating::<C, 4>(batch)
                }
                (Stepping::Lines(ahead), _) if const { !PINNED && C::OPERANDS > 1 && fills_lines(C::SIZES[0]) } => {
                    assume_wide(
                        self,
                        #[inline(always)]
                        |this| this.in_lines::<C>(batch, &*ahead),
                    )
                }
                (Stepping::Blocks(matrix), _) if const { !PINNED && !IS_LINE && block_height(C::SIZES) != 0 } => {
                    assume_wide(
                        self,
                        #[inline(always)]
                        move |this| {
                            if const { block_height(C::SIZES) == 4 } {
                                this.in_blocks::<C, 4>(batch, *matrix)
                            } else {
                                this.in_blocks::<C, 2>(batch, *matrix)
                            }
                        },
                    )
                }
                (Stepping::Edge, _) if const { !PINNED && !IS_LINE && block_height(C::SIZES) != 0 } => assume_wide(
                    self,
                    #[inline(always)]
                    |this| this.strided(batch),
                ),
                (stepping, _) => {
                    debug_assert!(
                        !matches!(stepping, Stepping::Lines(_) | Stepping::Blocks(_)),
                        "the loop was left out"
                    );
                    self.strided(batch);
                }
            }
        }
    }

    /// # Safety
    ///
    /// The first `LEADING` operands have no gaps in their rows, and the others have a stride of `OTHERS` elements there.
    #[inline(always)]
    unsafe fn along_rows<C: Cursor, const LEADING: usize, const OTHERS: isize>(&mut self, batch: &Batch)
    where
        F: FnMut(State, C) -> State,
    {
        let Some(mut state) = self.state.take() else { return };
        let (mut row, len, mut rows) = (C::new(&batch.start), batch.row.extent, batch.rows.extent);
        let rest = if const { C::HAS_ONLY_BYTES } { len % BYTES_IN_TURN } else { 0 };
        while rows != 0 {
            // A `for` loop would cost each user's build several more functions to inline.
            let mut step = 0;
            while step < len - rest {
                // SAFETY: the rows of the operands that move have no gaps.
                state = (self.f)(state, unsafe { row.add::<LEADING>(step, OTHERS * step as isize) });
                step += 1;
            }
            if const { C::HAS_ONLY_BYTES } {
                for step in 0..rest {
                    let step = len - rest + step;
                    // SAFETY: these are the last elements of the same row.
                    state = (self.f)(state, unsafe { row.add::<LEADING>(step, OTHERS * step as isize) });
                }
            }
            // The compiler vectorises only operands that do not overlap. Could it see the rows, it would test the span of
            // them all at once, and give up on rows that run backwards or lie between another operand's.
            (row, rows) = (row.step(&batch.rows.strides, 1).hidden(), rows - 1);
        }
        self.state = Some(state);
    }

    /// Takes each row by [`try_run`](Self::try_run). A line has that loop anyway, and a second would lengthen builds.
    ///
    /// # Safety
    ///
    /// No operand has gaps in its rows.
    #[inline(always)]
    unsafe fn try_runs<C: Cursor>(&mut self, batch: &Batch) -> bool
    where
        F: FnMut(State, C) -> State,
    {
        let (mut row, mut rows) = (C::new(&batch.start), batch.rows.extent);
        // SAFETY: this is one of the rows. Only the first can be refused.
        while rows != 0 && unsafe { self.try_run(row, batch.row.extent) } {
            (row, rows) = (row.step(&batch.rows.strides, 1), rows - 1);
        }
        rows == 0
    }

    /// Visits so many neighbouring elements in wide registers. Returns false, with nothing done, if the processor has none.
    ///
    /// # Safety
    ///
    /// Each operand has those elements, from `start` on.
    #[inline(always)]
    pub(super) unsafe fn try_run<C: Cursor>(&mut self, start: C, len: usize) -> bool
    where
        F: FnMut(State, C) -> State,
    {
        try_in_wide(
            self,
            #[inline(always)]
            move |Self { state, f }| {
                let Some(mut folded) = state.take() else { return };
                let mut step = 0;
                while step < len {
                    // SAFETY: this is one of the elements.
                    folded = f(folded, unsafe { start.add::<OPERANDS>(step, 0) });
                    step += 1;
                }
                *state = Some(folded);
            },
        )
    }

    /// Collects each cache line of results in registers, and streams it. Each turn prefetches as much as it reads, so that
    /// main memory is read and written at once.
    ///
    /// # Safety
    ///
    /// The stepping is `Lines`, and the processor is one for [`assume_wide`].
    #[inline(always)]
    unsafe fn in_lines<C: Cursor>(&mut self, batch: &Batch, ahead: &Ahead)
    where
        F: FnMut(State, C) -> State,
    {
        let Some(mut state) = self.state.take() else { return };
        let (mut row, mut run, mut rows) = (C::new(&batch.start), C::new(&ahead.start), batch.rows.extent);
        let size = const { C::SIZES[0] };
        let (in_line, pause, mut zero) = (LINE / size, ahead.pause, 0);
        let mut steps = batch.row.strides;
        // As constants, these save a multiplication in each row.
        (steps[0], steps[1]) = (size as isize, const { C::SIZES[1] } as isize);
        while rows != 0 {
            let early = row.first().addr() % LINE / size;
            let (start, end, mut done) = (row.step(&steps, early.wrapping_neg()), early + batch.row.extent, 0);
            while done + in_line <= end {
                zero = delayed(zero, pause);
                run.step(&steps, done).prefetch_sources(zero);
                buffer!(line: LINE);
                // SAFETY: these are the elements of one whole line of the row, whose results the closure only writes.
                // It puts them in the buffer, which is aligned for them.
                unsafe {
                    let (at, mut step) = (start.step(&steps, done), 0);
                    while step < in_line {
                        state = (self.f)(state, at.with_first(line).add::<OPERANDS>(step, 0));
                        step += 1;
                    }
                    stream_line(Pointers { dst: at.first(), src: line });
                }
                done += in_line;
            }
            (row, run, rows) = (row.step(&batch.rows.strides, 1).hidden(), run.step(&ahead.pitches, 1), rows - 1);
        }
        self.state = Some(state);
    }

    /// Loads a block of each operand into registers, runs the closure on those, and stores the first.
    ///
    /// # Safety
    ///
    /// The stepping is `Blocks` of this matrix and this height, and the processor is one for [`assume_wide`].
    #[inline(always)]
    unsafe fn in_blocks<C: Cursor, const HEIGHT: usize>(&mut self, batch: &Batch, matrix: Panel<OPERANDS>)
    where
        F: FnMut(State, C) -> State,
    {
        let Some(mut state) = self.state.take() else { return };
        let (mut row, mut rows, steps) = (C::new(&batch.start), batch.rows.extent, batch.row.strides);
        while rows != 0 {
            let (mut at, mut left) = (row, batch.row.extent);
            while left != 0 {
                let (mut blocks, mut step) = (C::BLANK_BLOCKS, 0);
                // SAFETY: this is a step of the batch. No operand is pinned, so copies may stand in for its elements.
                unsafe {
                    let first = at.load_blocks::<HEIGHT>(&mut blocks, &matrix);
                    while step < HEIGHT * BLOCK_WIDTH {
                        state = (self.f)(state, first.add::<OPERANDS>(step, 0));
                        step += 1;
                    }
                    at.store_block::<HEIGHT>(&blocks, &matrix);
                }
                (at, left) = (at.step(&steps, 1).hidden(), left - 1);
            }
            (row, rows) = (row.step(&batch.rows.strides, 1), rows - 1);
        }
        self.state = Some(state);
    }

    /// # Safety
    ///
    /// The stepping is `Repeating`, with rows of `LEN`.
    #[inline(always)]
    unsafe fn repeating<C: Cursor, const LEN: usize>(&mut self, batch: &Batch)
    where
        F: FnMut(State, C) -> State,
    {
        let Some(mut state) = self.state.take() else { return };
        let start = C::new(&batch.start);
        for row in 0..batch.rows.extent {
            for step in 0..LEN {
                // SAFETY: the first operand's rows adjoin, and the others have just one.
                state = (self.f)(state, unsafe { start.add::<1>(row * LEN + step, step as isize) });
            }
        }
        self.state = Some(state);
    }

    #[inline(always)]
    fn strided<C: Cursor>(&mut self, batch: &Batch)
    where
        F: FnMut(State, C) -> State,
    {
        let Some(mut state) = self.state.take() else { return };
        let (mut row, mut rows) = (C::new(&batch.start), batch.rows.extent);
        let mut steps = batch.row.strides;
        // Given plain strides, the compiler vectorises only the case that each is one byte, and no costly closure at any other.
        // It makes no such case of a sum, so each stride is turned into one that it cannot simplify.
        for step in &mut steps[..C::OPERANDS] {
            *step = opaque_number(step.wrapping_sub(2)).wrapping_add(2);
        }
        while rows != 0 {
            // Stepping each pointer on from the last would make every element wait for the one before.
            let mut step = 0;
            while step < batch.row.extent {
                state = (self.f)(state, row.step(&steps, step));
                step += 1;
            }
            (row, rows) = (row.step(&batch.rows.strides, 1).hidden(), rows - 1);
        }
        self.state = Some(state);
    }
}
