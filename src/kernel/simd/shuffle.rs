//! The kernel that makes each lane of the destination from the bytes of a few lanes of the source.

use arrayvec::ArrayVec;

use super::dim::{Dim, Pointers};
use super::vector::{LANE, TwoLanes, Vector, with_registers};

/// How to make a lane of the destination. No two ingredients give the same byte.
pub type Recipe = ArrayVec<Ingredient, LANE>;

#[derive(Clone, Copy)]
pub struct Ingredient {
    /// Where this lane of the source starts.
    pub offset: isize,
    /// For each byte of the result, which of this lane's it is. From `BLANK` up, it is none.
    pub order: [u8; LANE],
}

impl Ingredient {
    /// Takes the same bytes from a lane that starts at this lower offset, and still has them all.
    #[inline]
    pub fn lower_to(&mut self, offset: isize) {
        // It moves by less than a lane in all, so a blank stays one.
        let shift = (self.offset - offset) as u8;
        *self = Self { offset, order: self.order.map(|byte| byte + shift) };
    }
}

/// Follows a recipe at each step of two loops, in order, with the first loop fastest.
///
/// # Safety
///
/// At each step, a lane of the destination may be written. The recipe's lanes lie within the span of the
/// source's elements, and its orders take only elements' bytes. The processor has the kernel's instructions.
pub type ShuffleKernel = unsafe fn(Pointers, &[Dim; 2], &Recipe);

/// The records of a destination that has gaps between them.
#[derive(Clone, Copy, PartialEq)]
pub struct Gaps {
    /// Bytes in a record, and from one to the next.
    pub bytes: usize,
    pub slot: usize,
    /// How many records the usual recipe makes, from the start of its lane. The kernel also gets the recipe for a line's last
    /// lane, which ends with a record, and makes every byte that records have in that lane.
    pub records: usize,
}

/// A kernel for certain [`Gaps`].
#[derive(Clone, Copy)]
pub struct MaskedKernel {
    /// It writes only the bytes that its recipe makes, and so needs no others to be writable.
    pub shuffle: ShuffleKernel,
    /// The plain stores that take as long as it does to write a lane.
    pub stores: usize,
}

pub fn kernel<V: TwoLanes>() -> ShuffleKernel {
    // SAFETY: a `ShuffleKernel`'s caller promises the lanes of each step, on a processor that has `V`.
    |at, loops, recipe| unsafe {
        with_registers!(
            V,
            follow::<V>(
                at,
                loops,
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
pub unsafe fn follow<V: TwoLanes>(at: Pointers, loops: &[Dim; 2], recipe: &Recipe, store: impl Fn(V, *mut u8, isize)) {
    // SAFETY: these are the caller's steps and ingredients. A copy of a few can stay in registers.
    unsafe {
        match recipe[..] {
            [a] => shuffle::<V>(at, *loops, a, &[], store),
            [a, b] => shuffle::<V>(at, *loops, a, &[b], store),
            [a, b, c] => shuffle::<V>(at, *loops, a, &[b, c], store),
            [a, b, c, d] => shuffle::<V>(at, *loops, a, &[b, c, d], store),
            [a, b, c, d, e] => shuffle::<V>(at, *loops, a, &[b, c, d, e], store),
            [a, b, c, d, e, f] => shuffle::<V>(at, *loops, a, &[b, c, d, e, f], store),
            [a, ref rest @ ..] => shuffle::<V>(at, *loops, a, rest, store),
            [] => {}
        }
    }
}

/// # Safety
///
/// That of [`follow`]: each step's lanes may be loaded and given to `store`, and the processor has `V`.
#[cfg_attr(optimised, inline(always))]
unsafe fn shuffle<V: TwoLanes>(
    at: Pointers,
    [steps, rows]: [Dim; 2],
    first: Ingredient,
    rest: &[Ingredient],
    store: impl Fn(V, *mut u8, isize),
) {
    for row in 0..rows.extent {
        let mut at = at.along(&rows, row);
        // SAFETY: each call takes two steps of the loop, or with a step of 0 the odd last one twice.
        unsafe {
            for _ in 0..steps.extent / 2 {
                store(shuffle_two(at.src, steps.src, first, rest), at.dst, steps.dst);
                at = at.along(&steps, 2);
            }
            if steps.extent % 2 == 1 {
                store(shuffle_two(at.src, 0, first, rest), at.dst, 0);
            }
        }
    }
}

/// # Safety
///
/// The ingredients' lanes may be loaded at `src`, and `step` bytes further. The processor has `V`.
#[cfg_attr(optimised, inline(always))]
unsafe fn shuffle_two<V: TwoLanes>(src: *const u8, step: isize, first: Ingredient, rest: &[Ingredient]) -> V {
    // SAFETY: the caller promises both lanes of each, and `V`.
    unsafe {
        let mut result = V::load_lanes(src, first.offset, first.offset + step).shuffle(first.order);
        for &Ingredient { offset, order } in rest {
            result = result.overlay(V::load_lanes(src, offset, offset + step).shuffle(order));
        }
        result
    }
}
