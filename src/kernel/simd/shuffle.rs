//! The kernel that reorders the bytes of each lane in a line.

use super::dim::{Dim, Pointers};
use super::vector::{LANE, TwoLanes, Vector, with_registers};

/// How to make a lane of the destination from one or two lanes of the source.
#[derive(Clone, Copy)]
pub struct Recipe {
    pub first: Ingredient,
    pub second: Option<Ingredient>,
}

#[derive(Clone, Copy)]
pub struct Ingredient {
    /// Where this lane of the source starts.
    pub offset: isize,
    /// For each byte of the result, which of this lane's it is, or else `BLANK`.
    pub order: [u8; LANE],
}

/// Follows the recipe at each step of the loop, in order.
///
/// # Safety
///
/// At each step, a lane of the destination may be written. The recipe's lanes lie within the span of the
/// source's elements, and its orders take only elements' bytes. The processor has the kernel's instructions.
pub type ShuffleKernel = unsafe fn(Pointers, Dim, &Recipe);

pub fn kernel<V: TwoLanes>() -> ShuffleKernel {
    // SAFETY: a `ShuffleKernel`'s caller promises the lanes of each step, on a processor that has `V`.
    |at, steps, &Recipe { first, second }| unsafe {
        match second {
            None => with_registers!(V, shuffle::<V, 1>(at, steps, [first])),
            Some(second) => with_registers!(V, shuffle::<V, 2>(at, steps, [first, second])),
        }
    }
}

/// # Safety
///
/// That of a [`ShuffleKernel`]: each step's lanes may be loaded and stored, and the processor has `V`.
#[cfg_attr(optimised, inline(always))]
unsafe fn shuffle<V: TwoLanes, const N: usize>(mut at: Pointers, steps: Dim, recipe: [Ingredient; N]) {
    // SAFETY: each call takes two steps of the loop, or with `Dim::ONCE` the odd last step twice.
    unsafe {
        for _ in 0..steps.extent / 2 {
            shuffle_two::<V, N>(at, steps, &recipe);
            at = at.along(&steps, 2);
        }
        if steps.extent % 2 == 1 {
            shuffle_two::<V, N>(at, Dim::ONCE, &recipe);
        }
    }
}

/// # Safety
///
/// The recipe's lanes may be loaded and a lane stored, at `at` and one `step` further. The processor has `V`.
#[cfg_attr(optimised, inline(always))]
unsafe fn shuffle_two<V: TwoLanes, const N: usize>(at: Pointers, step: Dim, recipe: &[Ingredient; N]) {
    // SAFETY: the caller promises the lanes of both steps. They are stored in order, since they may overlap.
    unsafe {
        let mut result = V::UNINIT;
        for (index, &Ingredient { offset, order }) in recipe.iter().enumerate() {
            let part = V::load_lanes(at.src, offset, offset + step.src).shuffle(order);
            result = if index == 0 { part } else { result.overlay(part) };
        }
        let [low, high] = result.lanes();
        low.store(at.dst);
        high.store(at.dst.offset(step.dst));
    }
}
