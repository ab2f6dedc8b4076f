//! `map_from`, `reduce_from`, `sum` and `ops::zip` as a user meets them. The library's own tests
//! compare them with index arithmetic on random layouts.

use crate::support::*;
use std::panic::{AssertUnwindSafe, catch_unwind};
use strida::ops::{try_zip, zip};
use strida::prelude::*;

#[test]
fn a_sum_of_a_hundred_million_ones_is_right_along_any_mode() {
    // A debug build takes fewer, though still more than the 2²⁴ at which a fold stops.
    let count = if cfg!(debug_assertions) { 18_000_000 } else { 100_000_000 };
    let is_right = |sum: f32| (f64::from(sum) / count as f64 - 1.0).abs() < 1e-6;
    let ones = [1.0_f32; 4000];
    assert!(is_right(View::new(&ones, Layout::new((1000, count / 1000), (1, 0))).unwrap().sum()));
    let mut sums = HeapTensor::new(row_major((1, 1, 2)));
    for strides in [(1, 0, 1000), (2, 0, 1)] {
        sums.reduce_from(
            View::new(&ones, Layout::new((1000, count / 1000, 2), strides)).unwrap(),
            0.0,
            |x| x,
            |a, b| a + b,
        );
        assert!(sums.iter().copied().all(is_right), "{strides:?}: {sums}");
    }
}

#[test]
fn other_sizes_are_refused_before_anything_is_written() {
    let mut dst = HeapTensor::<i32, _>::new(row_major((2, 3)));
    let (fits, long) = (View::new(&[1; 8], row_major((2, 3))).unwrap(), View::new(&[1; 8], row_major((2, 4))).unwrap());
    let mismatch = "a source extent of 4 does not match a destination extent of 3";
    assert!(dst.try_map_from((fits, long), |(a, b)| a + b).unwrap_err().to_string().contains(mismatch));
    assert!(try_zip((&mut dst, fits, long)).unwrap_err().to_string().contains(mismatch));
    let refusal = dst.try_reduce_from(long, 7, |x| x, i32::max).unwrap_err().to_string();
    assert!(refusal.starts_with("cannot reduce") && refusal.contains(mismatch), "{refusal}");
    let vector = View::new(&[1; 8], DynLayout::new(6, 1)).unwrap();
    assert!(dst.try_reduce_from(vector, 7, |x| x, i32::max).unwrap_err().to_string().contains("rank"));
    assert_eq!(dst.into_vec(), [0; 6]);
}

#[test]
fn an_empty_reduction_gives_the_identity() {
    let none = View::new(&[0; 0], row_major((0, 3))).unwrap();
    let mut maxima = HeapTensor::new(row_major((1, 3)));
    maxima.reduce_from(none, i32::MIN, |x| x, i32::max);
    assert_eq!((maxima.into_vec(), none.sum()), (vec![i32::MIN; 3], 0));
}

#[test]
fn static_tiles_take_the_same_calls() {
    let src = matrix(&[[1_u8, 2, 3], [4, 5, 6]]);
    let mut wide = Tensor::<u32, _>::new(col_major(shape!(2, 3)));
    wide.map_from((src, src.flip::<1>()), |(a, b)| u32::from(a) * 10 + u32::from(b));
    assert_eq!(wide.as_array(), &[13, 46, 22, 55, 31, 64]);
    let mut rows = Tensor::new(col_major(shape!(2, 1)));
    rows.reduce_from(&wide, 0, |x| x, |a, b| a + b);
    assert_eq!((rows.as_array(), wide.sum()), (&[66, 165], 231));
    assert_eq!(zip((&wide, src)).fold(0, |sum, (&a, &b)| sum + a % u32::from(b)), 4 + 2 + 1);
}

#[test]
fn a_panic_leaves_each_element_old_or_new() {
    // The larger one is streamed.
    for side in [100, 1800] {
        let src = HeapTensor::from_vec(vec![5_u32; side * side], col_major((side, side))).unwrap();
        let (mut dst, mut left) = (HeapTensor::<u32, _>::new(row_major((side, side))), 9000);
        let countdown = |x| {
            left -= 1;
            assert!(left > 0);
            x
        };
        assert!(catch_unwind(AssertUnwindSafe(|| dst.map_from(&src, countdown))).is_err());
        let dst = dst.into_vec();
        assert!(dst.contains(&5) && dst.iter().all(|&x| x == 0 || x == 5));
    }
}

#[test]
fn elements_without_bytes_are_each_visited() {
    let (units, mut calls) = (View::new(&[(); 1200], row_major((30, 40))).unwrap(), 0);
    HeapTensor::new(col_major((30, 40))).map_from(units, |()| calls += 1);
    let mut counts = HeapTensor::new(row_major((1, 40)));
    counts.reduce_from(units, 0, |()| 1, |a, b| a + b);
    assert_eq!((calls, counts.into_vec()), (1200, vec![30; 40]));
}

#[test]
fn nth_and_fold_agree_with_next_and_nth_takes_no_time() {
    fn folded(offsets: impl Iterator<Item = isize>) -> Vec<isize> {
        offsets.fold(Vec::new(), |all, offset| [all, vec![offset]].concat())
    }
    let (mut random, data) = (Random(3), numbers(512));
    for _ in 0..200 {
        let extents = random.extents(4);
        let view = View::new(&data, cube_of(extents, random.strides(extents))).unwrap();
        let all: Vec<_> = (0..view.size()).map(|index| &view[index]).collect();
        for step in [1, 2, 3, 7, 100] {
            assert!(view.iter().skip(1).step_by(step).eq(all.iter().copied().skip(1).step_by(step)));
            let offsets = DynLayout::from(view.layout()).offsets();
            assert!(offsets.step_by(step).eq((0..view.size()).step_by(step).map(|index| view.layout().offset(index))));
            assert_eq!(view.iter().skip(step).count(), all.len().saturating_sub(step));
            let rest: Vec<_> = (step..view.size()).map(|index| view.layout().offset(index)).collect();
            assert_eq!(folded(view.layout().offsets().skip(step)), rest);
            assert_eq!(folded(DynLayout::from(view.layout()).offsets().skip(step)), rest);
        }
    }
    // Up to 8 leaves are held inline, and more on the heap.
    for rank in 0..12 {
        let extents: Vec<_> = (0..rank).map(|_| 1 + random.below(3)).collect();
        let strides: Vec<_> = (0..rank).map(|_| random.below(50) as isize - 20).collect();
        let layout = DynLayout::from_slices(&extents, &strides);
        let all: Vec<_> = (0..layout.size()).map(|index| layout.offset(index)).collect();
        assert!(layout.offsets().eq(all.iter().copied()), "{layout}");
        assert_eq!(folded(layout.offsets().skip(all.len() / 3)), all[all.len() / 3..], "{layout}");
    }
    let side = 1 << (usize::BITS / 2 - 2);
    let huge = View::new(&data, Layout::new((side, 3, side), (0, 1, 0))).unwrap();
    assert_eq!(huge.iter().nth(3 * side * side - 1), Some(&data[2]));
}

#[test]
fn elements_of_odd_sizes_are_mapped_whole() {
    fn check<T: Copy + PartialEq + std::fmt::Debug>(element: fn(u8) -> T) {
        let (data, layout): (Vec<T>, _) = ((0..=209).map(element).collect(), row_major((14, 15)));
        let (view, mut copy) = (View::new(&data, layout).unwrap(), vec![element(240); 210]);
        ViewMut::new(&mut copy, layout).unwrap().map_from(view, |x| x);
        assert_eq!(copy, data);
        assert_eq!(view.map(|&x| x).into_vec(), data);
        assert_eq!(view.map_to_c_order(|x| x).into_vec(), data);
    }
    check(|k| [k, k + 1, k + 2]);
    check(|k| [1, 2, 3, 4, 5].map(|step| k + step));
    check(|k| [1, 2, 3, 4, 5, 6].map(|step| k + step));
    check(|k| [1, 2, 3, 4, 5, 6, 7].map(|step| k + step));
    check(|k| [257, 259, 261].map(|factor| u16::from(k) * factor));
    // These have padding, and a tag.
    check(|k| (u16::from(k) * 257, k, u16::from(k) << 7));
    check(|k| (k % 3 != 0).then_some([k, !k]));
}

#[test]
#[should_panic = "the first element"]
fn a_reduction_starts_on_a_broadcast_of_more_bytes_than_fit_a_word() {
    let endless = View::new(&[1_u64], Layout::new(1_usize << (usize::BITS - 3), 0_usize)).unwrap();
    let mut total = [0_u64];
    let mut total = ViewMut::new(&mut total, Layout::new(1_usize, 1_usize)).unwrap();
    total.reduce_from(endless, 0, |_| panic!("the first element"), |a, b| a + b);
}
