//! Folding over several tensors of one size, by the cheapest loops that their layouts allow.

use super::nest::{Loop, Runs, advance, merged};
use crate::flat::Mode;
use crate::meta::{Extent, Nat};
use crate::tensor::storage::mapping::{Scratch, ViewLayout};
use typenum::Bit;

/// A static size up to this is walked in straight-line code.
pub const UNROLLED: usize = 64;

/// A tile up to this size costs less to walk than to plan.
const SMALL: usize = 256;

#[inline(always)]
pub const fn is_unrolled<L: ViewLayout>() -> bool {
    // A GPU thread has no room for a plan, and no cache that would reward one.
    cfg!(target_arch = "nvptx64") || (<L::Len as Extent>::Known::BOOL && <L::Len as Extent>::Nat::VALUE <= UNROLLED)
}

/// The two loops of matrices with the same extents, and whether the second should be the inner
/// one. No sorting is involved, so what is static folds away.
#[inline(always)]
fn matrix_loops<const K: usize>(layouts: [&[Mode]; K]) -> Option<(Loop<K>, Loop<K>, bool)> {
    let &[rows, columns] = layouts[0] else { return None };
    let mut loops = [rows, columns].map(|mode| Loop { extent: mode.extent, strides: [0; K] });
    for (k, layout) in layouts.into_iter().enumerate() {
        let &[down, across] = layout else { return None };
        if (down.extent, across.extent) != (rows.extent, columns.extent) {
            return None;
        }
        (loops[0].strides[k], loops[1].strides[k]) = (down.stride, across.stride);
    }
    let by_rows = rows.step() != 1 && columns.step() <= rows.step().max(1);
    Some((loops[0], loops[1], by_rows || (columns.static_stride() && columns.step() == 1)))
}

#[inline(always)]
fn fold_run<const K: usize, State>(
    start: [isize; K],
    run: Loop<K>,
    mut state: State,
    f: &mut impl FnMut(State, [isize; K]) -> State,
) -> State {
    for step in 0..run.extent as isize {
        state = f(state, advance(start, run.strides, step));
    }
    state
}

#[inline(always)]
fn fold_matrix<const K: usize, State>(
    inner: Loop<K>,
    outer: Loop<K>,
    mut state: State,
    f: &mut impl FnMut(State, [isize; K]) -> State,
) -> State {
    for step in 0..outer.extent as isize {
        state = fold_run(advance([0; K], outer.strides, step), inner, state, f);
    }
    state
}

/// Defines a function that folds over the plain offsets of each index in layouts of one size.
macro_rules! fold_together {
    ($name:ident: $first:ident $First:ident $(, $other:ident $Other:ident)*; $K:literal) => {
        #[inline(always)]
        pub fn $name<$First: ViewLayout, $($Other: ViewLayout,)* State>(
            $first: &$First,
            $($other: &$Other,)*
            mut state: State,
            mut f: impl FnMut(State, [isize; $K]) -> State,
        ) -> State {
            let size = $first.count();
            if (1..=SMALL).contains(&size) {
                match matrix_loops([&*$first.scratch().modes() $(, &*$other.scratch().modes())*]) {
                    Some((rows, columns, true)) => return fold_matrix(columns, rows, state, &mut f),
                    Some((rows, columns, false)) => return fold_matrix(rows, columns, state, &mut f),
                    None => {}
                }
            }
            if const { is_unrolled::<$First>() } {
                let step = |(state, index), offset| (f(state, [offset $(, $other.plain_offset(index))*]), index + 1);
                return $first.walk().fold((state, 0_usize), step).0;
            }
            let (mut $first, $(mut $other,)*) = ($first.scratch(), $($other.scratch(),)*);
            let mut runs = Runs::new([merged(&mut $first) $(, merged(&mut $other))*], size);
            while let Some((start, run)) = runs.next() {
                // The same loop twice: with constant strides, the first one vectorises.
                state = if run.strides == [1; $K] {
                    fold_run(start, Loop { strides: [1; $K], ..run }, state, &mut f)
                } else {
                    fold_run(start, run, state, &mut f)
                };
            }
            state
        }
    };
}

fold_together!(fold_one: a A; 1);
fold_together!(fold_two: a A, b B; 2);
fold_together!(fold_three: a A, b B, c C; 3);
