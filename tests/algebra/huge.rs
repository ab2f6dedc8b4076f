//! Run-time values near the ends of the integer types: an error, or an answer that obeys its law.

use crate::laws::lawful;
use crate::oracle::plain;
use strida::prelude::*;

const HALF: usize = 1 << (usize::BITS - 2);
const EXTENTS: [usize; 8] = [0, 1, 2, 3, HALF, isize::MAX as usize, 2 * HALF, usize::MAX];
const STRIDES: [isize; 8] = [isize::MIN, -isize::MAX, -1, 0, 1, 2, HALF as isize, isize::MAX];

#[test]
fn huge_values_neither_wrap_nor_panic() {
    let leaves: Vec<_> = EXTENTS.iter().flat_map(|&s| STRIDES.map(|d| (s, d))).collect();
    let pairs = leaves.iter().flat_map(|x| leaves.iter().map(move |y| ((x.0, y.0), (x.1, y.1))));
    for a in pairs.flat_map(|(shape, stride)| Layout::try_new(shape, stride)) {
        assert_eq!(a.size() as i128, plain(a).size());
        lawful!(a.try_left_inverse(), left_inverse(a));
        for b in leaves.iter().flat_map(|&(s, d)| Layout::try_new(s, d)) {
            lawful!(a.try_compose(b), compose(a, b));
            if let Ok(r) = a.try_logical_product(b) {
                assert_eq!(plain(r).size(), plain(a).size() * plain(b).size(), "{a} by {b}");
            }
            if let Ok(r) = a.try_logical_divide(overhang(b)) {
                assert!(r.size() >= a.size(), "{a} by {b}");
            }
        }
        for n in EXTENTS {
            lawful!(a.try_logical_divide(n), same(a));
            if let Ok(r) = a.try_complement_in(n) {
                assert!(plain(r).samples().iter().map(|&i| plain(r).at(i)).is_sorted_by(|x, y| x < y), "{a} in {n}");
            }
            if let Ok(r) = a.try_downcast(n) {
                assert_eq!(plain(r).size(), plain(a).size() * n as i128, "{a} in {n} parts");
            }
            assert!(a.try_upcast(n).ok().is_none_or(|r| r.size() <= a.size()), "{a} in groups of {n}");
            assert!(a.try_tile_to_shape((n, n)).ok().is_none_or(|r| Some(r.size()) == n.checked_mul(n)), "{a} to {n}");
        }
    }
}

#[test]
fn a_size_that_wraps_is_refused() {
    let error = try_row_major((3, 7, 29, 36_760_123, 823_996_703)).unwrap_err();
    assert_eq!(error.to_string(), "cannot build a layout: the size or the span does not fit `isize`");
}
