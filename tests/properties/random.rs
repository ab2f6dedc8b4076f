//! Seeded cases. Case `k` is the same in every run, whatever the count of cases.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

/// Runs `property` on `quick` cases, or on as many as `STRIDA_CASES` says.
pub fn for_each_case(quick: u64, mut property: impl FnMut(&mut Random)) {
    let cases = std::env::var("STRIDA_CASES").map_or(quick, |n| n.parse().expect("STRIDA_CASES is not a count"));
    for case in 0..cases {
        if let Err(panic) = catch_unwind(AssertUnwindSafe(|| property(&mut Random(case)))) {
            eprintln!("case {case} failed");
            resume_unwind(panic);
        }
    }
}

/// SplitMix64, which gives the same numbers on every target.
pub struct Random(u64);

impl Random {
    pub fn below(&mut self, end: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ mixed >> 31) % end as u64) as usize
    }

    pub fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub fn divisor(&mut self, n: usize) -> usize {
        self.pick(&(1..=n.max(1)).filter(|&divisor| n.is_multiple_of(divisor)).collect::<Vec<_>>())
    }

    /// The numbers below `len`, in any order.
    pub fn permutation(&mut self, len: usize) -> Vec<usize> {
        let mut order: Vec<_> = (0..len).collect();
        (1..len).for_each(|k| order.swap(k, self.below(k + 1)));
        order
    }
}
