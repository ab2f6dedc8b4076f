//! Seeded random numbers and strides.

use std::{vec, vec::Vec};

/// Runs `property` on `quick` seeded cases, or on as many as `STRIDA_CASES` says.
pub fn for_each_case(quick: u64, mut property: impl FnMut(&mut Random)) {
    let cases = std::env::var("STRIDA_CASES").map_or(quick, |n| n.parse().expect("STRIDA_CASES is not a count"));
    (0..cases).for_each(|case| property(&mut Random(case)));
}

/// SplitMix64.
pub struct Random(pub u64);

impl Random {
    pub fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ (mixed >> 31)
    }

    pub fn below(&mut self, end: usize) -> usize {
        (self.next() % end as u64) as usize
    }

    /// Strides that never overlap: in any order, and now and then padded or negative.
    pub fn strides(&mut self, extents: &[usize]) -> Vec<isize> {
        let mut order: Vec<usize> = (0..extents.len()).collect();
        order.sort_by_cached_key(|_| self.next());
        let (mut strides, mut span) = (vec![0; extents.len()], 1);
        for index in order {
            span += isize::from(self.below(8) == 0);
            strides[index] = if self.below(6) == 0 { -span } else { span };
            span *= extents[index] as isize;
        }
        strides
    }
}
