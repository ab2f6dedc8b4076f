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
    |at, steps, recipe| unsafe {
        with_registers!(
            V,
            follow::<V>(
                at,
                steps,
                recipe,
                #[cfg_attr(optimised, inline(always))]
                |lanes, dst, step| {
                    let [low, high] = lanes.lanes();
                    low.store(dst);
                    high.store(dst.offset(step));
                }
            )
        )
    }
}

/// A [`ShuffleKernel`] that leaves the results to `store`. That gets two lanes at a time, the first one's destination,
/// and the step to the second's. It stores them in order, since they may overlap.
///
/// # Safety
///
/// Each step's lanes may be loaded, `store` may be given its destination, and the processor has `V`.
#[cfg_attr(optimised, inline(always))]
pub unsafe fn follow<V: TwoLanes>(at: Pointers, steps: Dim, recipe: &Recipe, store: impl Fn(V, *mut u8, isize)) {
    // SAFETY: these are the caller's steps and ingredients.
    unsafe {
        match *recipe {
            Recipe { first, second: None } => shuffle::<V, 1>(at, steps, [first], store),
            Recipe { first, second: Some(second) } => shuffle::<V, 2>(at, steps, [first, second], store),
        }
    }
}

/// # Safety
///
/// That of [`follow`]: each step's lanes may be loaded and given to `store`, and the processor has `V`.
#[cfg_attr(optimised, inline(always))]
unsafe fn shuffle<V: TwoLanes, const N: usize>(
    mut at: Pointers,
    steps: Dim,
    recipe: [Ingredient; N],
    store: impl Fn(V, *mut u8, isize),
) {
    // SAFETY: each call takes two steps of the loop, or with a step of 0 the odd last one twice.
    unsafe {
        for _ in 0..steps.extent / 2 {
            store(shuffle_two::<V, N>(at.src, steps.src, &recipe), at.dst, steps.dst);
            at = at.along(&steps, 2);
        }
        if steps.extent % 2 == 1 {
            store(shuffle_two::<V, N>(at.src, 0, &recipe), at.dst, 0);
        }
    }
}

/// # Safety
///
/// The recipe's lanes may be loaded at `src`, and `step` bytes further. The processor has `V`.
#[cfg_attr(optimised, inline(always))]
unsafe fn shuffle_two<V: TwoLanes, const N: usize>(src: *const u8, step: isize, recipe: &[Ingredient; N]) -> V {
    let mut result = V::UNINIT;
    for (index, &Ingredient { offset, order }) in recipe.iter().enumerate() {
        // SAFETY: the caller promises both lanes, and `V`.
        unsafe {
            let part = V::load_lanes(src, offset, offset + step).shuffle(order);
            result = if index == 0 { part } else { result.overlay(part) };
        }
    }
    result
}
