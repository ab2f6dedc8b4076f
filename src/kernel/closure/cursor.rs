//! Calling a closure on each element of a batch.

use crate::kernel::arch::{in_wide, try_in_widest};
use crate::kernel::simd::hints::opaque;
use crate::kernel::strategy::apply::batch::{Batch, MOVING, OPERANDS, Stepping};

/// In AVX2, LLVM's loop over bytes takes this many in a turn, and what is left of a row only 8 at a time. A second loop
/// takes that rest instead. It is known to be short, so each of its turns is a single register.
const BYTES_IN_TURN: usize = 128;

/// A pointer into each operand of a job: a tuple of `*mut T`.
pub trait Cursor: Copy {
    const OPERANDS: usize;

    /// Whether there is one source, with larger elements than the destination's.
    const NARROWS: bool;

    /// Whether there is at most one source, and all elements are single bytes.
    const HAS_ONLY_BYTES: bool;

    fn new(addresses: &[*mut u8; OPERANDS]) -> Self;

    /// Moves the first `LEADING` pointers by `leading` elements, and each other one by `others`.
    ///
    /// # Safety
    ///
    /// Each arrives at an element of its operand.
    unsafe fn add<const LEADING: usize>(self, leading: usize, others: usize) -> Self;

    /// Moves each pointer by its own number of bytes, so many times.
    fn step(self, strides: &[isize; OPERANDS], times: usize) -> Self;

    /// The same pointers, with the compiler unable to see how they were computed.
    fn hidden(self) -> Self;
}

macro_rules! cursor {
    ($($T:ident $k:tt),+) => {
        impl<$($T),+> Cursor for ($(*mut $T,)+) {
            const OPERANDS: usize = [$($k),+].len();
            const NARROWS: bool = matches!([$(size_of::<$T>()),+].as_slice(), [dst, src] if *dst < *src);
            const HAS_ONLY_BYTES: bool = matches!([$(size_of::<$T>()),+].as_slice(), [1] | [1, 1]);

            #[inline(always)]
            fn new(addresses: &[*mut u8; OPERANDS]) -> Self {
                ($(addresses[$k].cast(),)+)
            }

            #[inline(always)]
            unsafe fn add<const LEADING: usize>(self, leading: usize, others: usize) -> Self {
                // SAFETY: the caller promises that each pointer arrives at an element of its own operand.
                unsafe { ($(self.$k.add(if $k < LEADING { leading } else { others }),)+) }
            }

            #[inline(always)]
            fn step(self, strides: &[isize; OPERANDS], times: usize) -> Self {
                ($(self.$k.wrapping_byte_offset(strides[$k].wrapping_mul(times as isize)),)+)
            }

            #[inline(always)]
            fn hidden(self) -> Self {
                ($(opaque(self.$k.cast()).cast(),)+)
            }
        }
    };
}

cursor!(A 0);
cursor!(A 0, B 1);
cursor!(A 0, B 1, C 2);
cursor!(A 0, B 1, C 2, D 3);
cursor!(A 0, B 1, C 2, D 3, E 4);
cursor!(A 0, B 1, C 2, D 3, E 4, F 5);

/// Folds over `len` neighbouring elements of each operand, in the same registers as a batch would get.
///
/// # Safety
///
/// Each operand has that many elements, from `start` on.
#[inline(always)]
pub unsafe fn fold_run<C: Cursor, State>(
    start: C,
    len: usize,
    state: State,
    f: impl FnMut(State, C) -> State,
) -> State {
    let mut folding = Folding { state: Some(state), f };
    in_wide(
        &mut folding,
        #[inline(always)]
        move |Folding { state, f }| {
            let Some(mut folded) = state.take() else { return };
            for step in 0..len {
                // SAFETY: this is one of the `len` elements.
                folded = f(folded, unsafe { start.add::<OPERANDS>(step, 0) });
            }
            *state = Some(folded);
        },
    );
    // SAFETY: only a panic leaves the state absent.
    unsafe { folding.state.unwrap_unchecked() }
}

/// A closure that folds over cursors, and its state. The state moves into a local while a batch
/// runs, so that it can stay in registers.
pub struct Folding<State, F> {
    pub state: Option<State>,
    pub f: F,
}

impl<State, F> Folding<State, F> {
    /// Visits each element of the batch. With `REPEATS`, repeating rows get loops of their own.
    ///
    /// # Safety
    ///
    /// The batch's operands have the element types of `C`, and its strides are as its `stepping` says.
    #[inline(always)]
    pub unsafe fn visit<C: Cursor, const REPEATS: bool>(&mut self, batch: &Batch)
    where
        F: FnMut(State, C) -> State,
    {
        // SAFETY: each loop is taken only for the stepping that it assumes.
        unsafe {
            if const { C::NARROWS }
                && batch.stepping == Stepping::Unit
                && try_in_widest(
                    self,
                    #[inline(always)]
                    |this| this.along_rows::<C, OPERANDS>(batch),
                )
            {
                return;
            }
            match (batch.stepping, batch.row.extent) {
                (Stepping::Unit, _) => in_wide(
                    self,
                    #[inline(always)]
                    |this| this.along_rows::<C, OPERANDS>(batch),
                ),
                (Stepping::Held, _) if const { C::OPERANDS > MOVING } => in_wide(
                    self,
                    #[inline(always)]
                    |this| this.along_rows::<C, MOVING>(batch),
                ),
                (Stepping::Repeating, 1) if const { REPEATS && C::OPERANDS > 1 } => self.repeating::<C, 1>(batch),
                (Stepping::Repeating, 2) if const { REPEATS && C::OPERANDS > 1 } => self.repeating::<C, 2>(batch),
                (Stepping::Repeating, 3) if const { REPEATS && C::OPERANDS > 1 } => in_wide(
                    self,
                    #[inline(always)]
                    |this| this.repeating::<C, 3>(batch),
                ),
                (Stepping::Repeating, 4) if const { REPEATS && C::OPERANDS > 1 } => self.repeating::<C, 4>(batch),
                _ => self.strided(batch),
            }
        }
    }

    /// # Safety
    ///
    /// The first `LEADING` operands have no gaps in their rows, and the others have a stride of 0 there.
    #[inline(always)]
    unsafe fn along_rows<C: Cursor, const LEADING: usize>(&mut self, batch: &Batch)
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
                state = (self.f)(state, unsafe { row.add::<LEADING>(step, 0) });
                step += 1;
            }
            if const { C::HAS_ONLY_BYTES } {
                for step in 0..rest {
                    // SAFETY: these are the last elements of the same row.
                    state = (self.f)(state, unsafe { row.add::<LEADING>(len - rest + step, 0) });
                }
            }
            // The compiler vectorises only operands that do not overlap. Could it see the rows, it would test the span of
            // them all at once, and give up on rows that run backwards or lie between another operand's.
            (row, rows) = (row.step(&batch.rows.strides, 1).hidden(), rows - 1);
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
                state = (self.f)(state, unsafe { start.add::<1>(row * LEN + step, step) });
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
        while rows != 0 {
            // Stepping each pointer on from the last would make every element wait for the one before.
            let mut step = 0;
            while step < batch.row.extent {
                state = (self.f)(state, row.step(&batch.row.strides, step));
                step += 1;
            }
            (row, rows) = (row.step(&batch.rows.strides, 1).hidden(), rows - 1);
        }
        self.state = Some(state);
    }
}
