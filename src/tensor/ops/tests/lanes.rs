//! Lanes and small tiles of run-time sizes, which have loops of their own.

use crate::layout::Layout;
use crate::tensor::api::{View, ViewMut};
use std::vec::Vec;

fn numbers(len: usize) -> Vec<u64> {
    (0..len as u64).map(|k| k * k + 1).collect()
}

/// Those on both sides of each limit at which a lane of `u64` takes another loop, and some well past the last.
fn lengths() -> impl Iterator<Item = usize> {
    (0..70).chain(255..258).chain(511..514)
}

/// Where each element of a lane lies in its buffer.
fn places(len: usize, stride: isize) -> impl Iterator<Item = usize> {
    (0..len).map(move |k| if stride < 0 { len - 1 - k } else { k } * stride.unsigned_abs())
}

#[test]
fn lanes_pair_their_elements_by_index() {
    let strides = [1_isize, -1, 3, -2];
    for (len, to, from) in lengths().flat_map(|len| (0..16).map(move |k| (len, strides[k / 4], strides[k % 4]))) {
        let (ours, theirs) = (Layout::new(len, to), Layout::new(len, from));
        let before = [numbers(3 * len + 1), numbers(3 * len + 1).iter().map(|x| x << 24).collect()];
        let check = |run: &dyn Fn(ViewMut<u64, _>, ViewMut<u64, _>), each: fn(u64, u64) -> [u64; 2]| {
            let ([mut a, mut b], mut expected) = (before.clone(), before.clone());
            run(ViewMut::new(&mut a, ours).unwrap(), ViewMut::new(&mut b, theirs).unwrap());
            for (i, j) in places(len, to).zip(places(len, from)) {
                [expected[0][i], expected[1][j]] = each(before[0][i], before[1][j]);
            }
            assert_eq!([a, b], expected, "{ours} and {theirs}");
        };
        check(&|mut a, b| a.copy_from(b.view()), |_, y| [y, y]);
        check(&|mut a, b| a.swap_with(b), |x, y| [y, x]);
        check(&|mut a, b| a.zip_with(b.view(), |x, y| *x += y), |x, y| [x + y, y]);
        let seven = View::new(&[7], Layout::new(len, 0_usize)).unwrap();
        check(&|mut a, b| a.map_from((b.view(), seven), |(y, factor)| y * factor), |_, y| [7 * y, y]);
        check(&|mut a, b| a.map_from(b.view(), |y| !y), |_, y| [!y, y]);
    }
}

#[test]
fn a_lane_is_visited_once_in_memory_order() {
    for (len, stride) in lengths().flat_map(|len| [1_isize, -1, 3, -2].map(|stride| (len, stride))) {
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
    for len in (0..135).chain(380..420).chain(2015..2052) {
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
