//! The search for two indices with the same offset.
//!
//! It is the search of `flat::check_injective`, in a form that runs in a `const` and keeps the
//! indices that it finds. A swizzle is a permutation, so it plays no part.

use super::function::{Axis, MOST_AXES, OffsetFunction};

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
    axes: [Axis; MOST_AXES],
    /// How far the axes before each one reach together.
    slack: [i128; MOST_AXES],
    budget: u32,
}

#[inline]
pub const fn overlap(function: &OffsetFunction) -> Overlap {
    let mut search = Search { axes: function.axes, slack: [0; MOST_AXES], budget: SEARCH_LIMIT };
    let mut end = 0;
    while end < function.count {
        let (axis, mut k) = (search.axes[end], end);
        if axis.stride == 0 {
            return Overlap::At(0, axis.position);
        }
        while k > 0 && search.axes[k - 1].stride.abs() > axis.stride.abs() {
            search.axes[k] = search.axes[k - 1];
            k -= 1;
        }
        search.axes[k] = axis;
        end += 1;
    }
    let mut k = 0;
    while k < function.count {
        let axis = search.axes[k];
        search.slack[k + 1] = search.slack[k] + (axis.extent as i128 - 1) * axis.stride.abs() as i128;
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
    /// Two indices on the first `count` axes whose offsets differ by `target`. They differ on the
    /// last of those axes if it is the `outermost`.
    #[inline]
    const fn reach(&mut self, count: usize, target: i128, outermost: bool) -> Overlap {
        if count == 0 {
            return Overlap::At(0, 0);
        }
        let (axis, slack) = (self.axes[count - 1], self.slack[count - 1]);
        let (last, step) = (axis.extent as i128 - 1, axis.stride.abs() as i128);
        let (least, needed) = (if outermost { 1 } else { -last }, -(slack - target).div_euclid(step));
        let mut steps = if needed > least { needed } else { least };
        while steps <= last && steps * step <= target + slack {
            if self.budget == 0 {
                return Overlap::Unknown;
            }
            self.budget -= 1;
            let moved = steps.unsigned_abs() as usize * axis.position;
            match self.reach(count - 1, target - steps * step, false) {
                Overlap::At(a, b) if (steps > 0) == (axis.stride > 0) => return Overlap::At(a + moved, b),
                Overlap::At(a, b) => return Overlap::At(a, b + moved),
                Overlap::Unknown => return Overlap::Unknown,
                Overlap::None => steps += 1,
            }
        }
        Overlap::None
    }
}
