//! The guess at colliding rows, against a count of the lines in each set.

use crate::kernel::simd::cache::{LINE, SETS, SWEEP, WAYS, is_spread};

/// The most rows of a sweep that start in one set.
fn fullest_set(pitch: usize) -> usize {
    let mut rows = [0; SETS];
    (0..SWEEP).for_each(|row| rows[row * pitch / LINE % SETS] += 1);
    rows.into_iter().max().unwrap()
}

#[test]
fn rows_that_overfill_a_set_are_never_taken_for_spread() {
    for pitch in (LINE + 1..3 * SETS * LINE).filter(|&pitch| fullest_set(pitch) > usize::from(WAYS)) {
        assert!(!is_spread(pitch as isize, WAYS) && !is_spread(-(pitch as isize), WAYS), "{pitch}");
    }
}

#[test]
fn rows_that_drift_through_a_set_are_spread() {
    for pitch in [SETS * LINE + LINE - 8, SETS * LINE / 2 - LINE / 2 + 4] {
        assert!(fullest_set(pitch) <= 2 && is_spread(pitch as isize, WAYS), "{pitch}");
    }
}
