//! Flip, step, narrow, split, broadcast, and runs as arrays.

use crate::support::*;
use strida::prelude::*;

#[test]
fn static_leaves_stay_static() {
    let owner = HeapTensor::from_vec(numbers(12), layout!((3, 4):(4, 1))).unwrap();
    assert_eq!(owner.flip::<0>().layout(), layout!((3, 4):(-4, 1)));
    assert_eq!(owner.flip::<0>().flip::<0>().as_ptr(), owner.as_ptr());
    assert_eq!(owner.narrow::<1>(1..=2).layout().to_string(), "(_3,2):(_4,_1)");
    assert_eq!(owner.step_by::<1>(3).to_vec(), [0, 4, 8, 3, 7, 11]);
    assert_eq!(owner.step_by::<0>(usize::MAX).flip::<0>().to_vec(), [0, 1, 2, 3]);
}

#[test]
fn an_axis_may_follow_a_nested_mode() {
    let data = numbers(8);
    let view = View::new(&data, col_major(((2, 2), 2))).unwrap();
    assert_eq!(view.flip::<1>().to_vec(), [4, 5, 6, 7, 0, 1, 2, 3]);
    assert_eq!(view.narrow::<1>(1..).to_vec(), [4, 5, 6, 7]);
}

#[test]
fn both_halves_of_a_split_are_mutable_at_once() {
    let mut data = numbers(8);
    let (mut left, mut right) = ViewMut::new(&mut data, row_major((2, 4))).unwrap().split_at::<1>(2);
    left.iter_mut().zip(&mut right).for_each(|(a, b)| std::mem::swap(a, b));
    assert_eq!(data, [2, 3, 0, 1, 6, 7, 4, 5]);
}

#[test]
fn an_owner_lends_both_halves() {
    let owner = HeapTensor::from_vec(numbers(5), layout!(5:-1)).unwrap();
    for at in 0..=5 {
        let (before, after) = owner.split_at::<0>(at);
        assert_eq!((before.size(), [before.to_vec(), after.to_vec()].concat()), (at, vec![4, 3, 2, 1, 0]));
    }
}

#[test]
fn a_broadcast_row_adds_to_every_row() {
    let mut sums = [[10, 20], [30, 40], [50, 60]];
    let bias = View::new(&[1, 2], layout!(2:1)).unwrap();
    matrix_mut(&mut sums).zip_with(bias.broadcast(shape!(3)).select(shape!(1, 0)), |sum, x| *sum += x);
    assert_eq!(sums, [[11, 22], [31, 42], [51, 62]]);
}

#[test]
fn each_refusal_has_a_twin() {
    let owner = HeapTensor::from_vec(numbers(4), layout!(4:1)).unwrap();
    let (start, end) = (3, 2);
    assert_eq!(error_of(owner.try_narrow::<0>(start..end)), "cannot narrow: 3..2 is not a range within the mode");
    assert_eq!(error_of(owner.try_split_at::<0>(5)), "cannot narrow: coordinate 5 is out of range for extent 4");
    assert_eq!(error_of(owner.try_step_by::<0>(0)), "cannot narrow: an extent or a factor is 0");
    assert!(owner.try_narrow::<0>(..=usize::MAX).is_err());
    assert!(error_of(owner.try_broadcast(usize::MAX / 2)).contains("does not fit `isize`"));
    assert_eq!(panic_of(|| owner.narrow::<0>(..7)), "cannot narrow: coordinate 7 is out of range for extent 4");
}

#[test]
fn runs_become_arrays_and_back() {
    let mut owner = HeapTensor::from_vec(numbers(10), layout!((2, 4):(-6, 1))).unwrap();
    assert_eq!(owner.upcast::<2>().to_vec(), [[6, 7], [0, 1], [8, 9], [2, 3]]);
    assert_eq!(owner.upcast::<2>().downcast(), owner);
    owner.view_mut().upcast::<2>().map_in_place(|pair| pair.reverse());
    assert_eq!(owner.into_vec(), [1, 0, 3, 2, 4, 5, 7, 6, 9, 8]);
    let pixels = HeapTensor::from_vec(vec![[1, 2], [3, 4], [5, 6]], Layout::new(2, 1_usize)).unwrap();
    assert_eq!(pixels.downcast().to_vec(), [1, 2, 3, 4]);
    assert_eq!(error_of(pixels.step_by::<0>(2).try_downcast()), "cannot downcast: no mode has stride 1");
}

#[test]
fn an_upcast_has_exactly_the_elements_of_its_view() {
    let (data, mut random, mut accepted) = (numbers(64), Random(2), 0);
    for _ in 0..1500 {
        let layout = matrix_of(random.extents(4), [(); 2].map(|()| random.below(9) as isize - 4));
        let view = View::new(&data, layout).unwrap();
        if let Ok(pairs) = view.try_upcast::<2>() {
            assert_eq!(sorted(pairs.to_vec().concat()), sorted(view.to_vec()), "{layout}");
            accepted += 1;
        }
    }
    assert!(accepted > 50);
}
