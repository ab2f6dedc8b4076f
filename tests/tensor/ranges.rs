//! Ranges in slices, against brute force.

use crate::support::*;
use strida::prelude::*;

#[test]
fn ranges_keep_their_coordinates_or_are_refused() {
    let (mut random, data) = (Random(11), numbers(512));
    for _ in 0..2000 {
        let extents @ [rows, columns, _] = random.extents(4);
        let view = View::new(&data, cube_of(extents, random.strides(extents))).unwrap();
        let [top, bottom, left] = [(); 3].map(|()| random.below(6));
        let expected = (top <= bottom && bottom <= rows && left <= columns)
            .then(|| (left..columns).flat_map(|j| (top..bottom).map(move |i| view[(i, j, 0)])).collect::<Vec<_>>());
        let part = view.try_slice((top..bottom, left.., 0));
        assert_eq!(part.ok().map(|part| part.to_vec()), expected, "{} at {top}..{bottom}, {left}..", view.layout());
    }
}

#[test]
fn every_form_of_range() {
    let row = matrix(&[[0, 1, 2, 3]]).slice((0, ..));
    assert_eq!(row.slice(1..=2).to_vec(), [1, 2]);
    assert_eq!(row.slice(..=2).to_vec(), [0, 1, 2]);
    assert_eq!(row.slice(..2).layout().to_string(), "2:_1");
    assert_eq!(error_of(row.try_slice(..=usize::MAX)).split(' ').next(), Some("cannot"));
    assert_eq!(error_of(row.try_slice(1..5)), "cannot slice: coordinate 5 is out of range for extent 4");
}

#[test]
fn a_range_within_a_nested_mode_and_under_a_swizzle() {
    let data = numbers(64);
    let nested = View::new(&data, layout!(((2, 4), 8):((1, 2), 8))).unwrap();
    assert_eq!(nested.slice(((1, 1..3), 7..)).to_vec(), [59, 61]);
    let swizzled = View::new(&data, row_major(shape!(8, 8))).unwrap().swizzled(swizzle!(3, 0, 3)).unwrap();
    assert_eq!(swizzled.slice((5, 2..4)).to_vec(), [swizzled[(5, 2)], swizzled[(5, 3)]]);
}

#[test]
fn an_empty_range_at_the_end_of_a_huge_mode_has_no_offset() {
    let stride = isize::MAX - 1;
    assert_eq!(layout!(2:stride).slice(2..).1, 0);
}
