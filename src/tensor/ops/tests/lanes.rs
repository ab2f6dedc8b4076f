//! Lanes and small tiles of run-time sizes, which have loops of their own.

use crate::layout::Layout;
use crate::tensor::api::{View, ViewMut};
use std::vec::Vec;

fn numbers(len: usize) -> Vec<u64> {
    (0..len as u64).map(|k| k * k + 1).collect()
}

#[test]
fn a_lane_is_visited_once_in_memory_order() {
    for (len, stride) in (0..70).chain(255..258).flat_map(|len| [1_isize, -1, 3, -2].map(|stride| (len, stride))) {
        let (mut data, layout, step) = (numbers(3 * len + 1), Layout::new(len, stride), stride.unsigned_abs());
        let mut expected = data.clone();
        let mut seen = Vec::new();
        View::new(&data, layout).unwrap().fold((), |(), &x| seen.push(x));
        assert!(seen.iter().eq(data.iter().step_by(step).take(len)), "{layout}");
        ViewMut::new(&mut data, layout).unwrap().map_in_place(|x| *x *= 3);
        expected.iter_mut().step_by(step).take(len).for_each(|x| *x *= 3);
        assert_eq!(data, expected, "{layout}");
    }
}

#[test]
fn sums_of_lanes() {
    let data = numbers(3 * 2100);
    for len in (0..135).chain(2015..2052) {
        for stride in [1_isize, -1, 3, -2, 0] {
            let lane = View::new(&data, Layout::new(len, stride)).unwrap();
            assert_eq!(lane.sum(), (0..len).map(|k| data[k * stride.unsigned_abs()]).sum(), "{}", lane.layout());
        }
    }
}

#[test]
fn sums_of_tiles() {
    let data = numbers(1000);
    for (rows, columns) in (0..20).flat_map(|rows| (0..6).map(move |columns| (rows, columns))) {
        for strides in [(1, rows as isize), (1, -30), (-7, 1), (2, 50), (0, 1)] {
            let tile = View::new(&data, Layout::new((rows, columns), strides)).unwrap();
            let expected: u64 = (0..rows * columns).map(|index| tile[index]).sum();
            assert_eq!([tile.sum(), tile.iter().sum()], [expected; 2], "{}", tile.layout());
        }
    }
}
