//! The search for two indices with the same offset.
//!
//! It is the search of `flat::check_injective`, in a form that runs in a `const` and keeps the
//! indices that it finds. A swizzle is a permutation, so it plays no part.

use super::function::{MOST_MOVING, MovingLeaf, OffsetFunction};

/// How many steps the search may take. It is a subset-sum problem, so it needs a bound.
const SEARCH_LIMIT: u32 = 1 << 20;

pub enum Overlap {
    None,
    At(usize, usize),
    /// The search gave up.
    Unknown,
}

struct Search {
    /// Sorted by the magnitude of the stride.
    moving: [MovingLeaf; MOST_MOVING],
    /// How far the leaves before each one reach together.
    slack: [i128; MOST_MOVING],
    budget: u32,
}

#[inline]
pub const fn overlap(function: &OffsetFunction) -> Overlap {
    let mut search = Search { moving: function.moving, slack: [0; MOST_MOVING], budget: SEARCH_LIMIT };
    let mut end = 0;
    while end < function.count {
        let (leaf, mut k) = (search.moving[end], end);
        if leaf.stride == 0 {
            return Overlap::At(0, leaf.position);
        }
        while k > 0 && search.moving[k - 1].stride.abs() > leaf.stride.abs() {
            search.moving[k] = search.moving[k - 1];
            k -= 1;
        }
        search.moving[k] = leaf;
        end += 1;
    }
    let mut k = 0;
    while k < function.count {
        let leaf = search.moving[k];
        search.slack[k + 1] = search.slack[k] + (leaf.extent as i128 - 1) * leaf.stride.abs() as i128;
        k += 1;
    }
    // The shortest strides go first, which finds the counterexample that is easiest to follow.
    let mut count = 2;
    while count <= function.count {
        match search.reach(count, 0, true) {
            Overlap::None => count += 1,
            Overlap::At(a, b) if a > b => return Overlap::At(b, a),
            found => return found,
        }
    }
    Overlap::None
}

impl Search {
    /// Two indices on the first `count` leaves whose offsets differ by `target`. They differ on the
    /// last of those leaves if it is the `outermost`.
    #[inline]
    const fn reach(&mut self, count: usize, target: i128, outermost: bool) -> Overlap {
        if count == 0 {
            return Overlap::At(0, 0);
        }
        let (leaf, slack) = (self.moving[count - 1], self.slack[count - 1]);
        let (last, step) = (leaf.extent as i128 - 1, leaf.stride.abs() as i128);
        let (least, needed) = (if outermost { 1 } else { -last }, -(slack - target).div_euclid(step));
        let mut steps = if needed > least { needed } else { least };
        while steps <= last && steps * step <= target + slack {
            if self.budget == 0 {
                return Overlap::Unknown;
            }
            self.budget -= 1;
            let moved = steps.unsigned_abs() as usize * leaf.position;
            match self.reach(count - 1, target - steps * step, false) {
                Overlap::At(a, b) if (steps > 0) == (leaf.stride > 0) => return Overlap::At(a + moved, b),
                Overlap::At(a, b) => return Overlap::At(a, b + moved),
                Overlap::Unknown => return Overlap::Unknown,
                Overlap::None => steps += 1,
            }
        }
        Overlap::None
    }
}
