//! Bad input is refused, by its numbers, before anything is written.

use crate::support::*;
use strida::prelude::*;

#[test]
fn a_layout_is_writable_exactly_if_its_offsets_differ() {
    let (mut random, mut data, mut accepted) = (Random(13), [0_u8; 128], 0);
    for _ in 0..3000 {
        let (extents, strides) = ([(); 3].map(|()| random.below(5)), [(); 3].map(|()| random.below(25) as isize - 12));
        let distinct = sorted(positions(&extents, &strides)).windows(2).all(|pair| pair[0] != pair[1]);
        assert_eq!(ViewMut::new(&mut data, cube_of(extents, strides)).is_ok(), distinct, "{extents:?}:{strides:?}");
        accepted += usize::from(distinct);
    }
    assert!((1000..2800).contains(&accepted), "{accepted}");
}

#[test]
fn coordinates_out_of_range() {
    let mut owner = HeapTensor::<u8, _>::new(row_major((2, (2, 3))));
    assert_eq!([owner.get((2, 0)), owner.get((0, 6)), owner.get((0, (2, 0))), owner.get(12)], [None; 4]);
    assert_eq!(owner.get_mut((0, usize::MAX)), None);
    assert_eq!(panic_of(|| owner[(1, 6)] = 1), "cannot index: coordinate 6 is out of range for extent 6");
    assert_eq!(error_of(owner.try_slice((2, ..))), "cannot slice: coordinate 2 is out of range for extent 2");
    assert_eq!(error_of(owner.try_tile((1, 2), (0, 3))), "cannot tile: coordinate 3 is out of range for extent 3");
    assert_eq!(owner.into_vec(), [0; 12]);
}

#[test]
fn mismatched_shapes() {
    let mut owner = HeapTensor::<u8, _>::new(row_major((2, 3)));
    let ones = |extents| View::new(&[1], matrix_of(extents, [0, 0])).unwrap();
    let (right, wrong) = (ones([2, 3]), ones([3, 2]));
    let why = "a source extent of 3 does not match a destination extent of 2";
    assert_eq!(panic_of(|| owner.copy_from(wrong)), format!("cannot copy: {why}"));
    assert_eq!(panic_of(|| owner.copy_from_alike(wrong)), format!("cannot copy: {why}"));
    assert_eq!(panic_of(|| owner.copy_if(wrong, |_| true)), format!("cannot copy: {why}"));
    assert_eq!(panic_of(|| owner.copy_padded(wrong, 1)), format!("cannot copy: {why}"));
    assert_eq!(panic_of(|| owner.zip_with(wrong, |x, _| *x = 1)), format!("cannot zip: {why}"));
    assert_eq!(panic_of(|| owner.zip2_with(right, wrong, |x, _, _| *x = 1)), format!("cannot zip: {why}"));
    assert_eq!(panic_of(|| owner.axpby(1, wrong, 1)), format!("cannot zip: {why}"));
    assert_eq!(owner.into_vec(), [0; 6]);
}

#[test]
fn tilers_and_threads_that_do_not_fit() {
    let mut owner = HeapTensor::<u8, _>::new(row_major((4, 6)));
    assert_eq!(error_of(owner.try_tiles_mut((0, 2))), "cannot tile: an extent or a factor is 0");
    assert_eq!(error_of(owner.try_partition_mut(row_major((3, 2)), 0)), "cannot divide: 4 is not a multiple of 3");
    assert_eq!(error_of(owner.try_partition(row_major((2, 2)), 4)), "cannot partition: no thread has the number 4");
    assert!(owner.try_partition(row_major((0, 2)), 0).is_err());
    assert!(owner.try_compose((5, 2)).is_err());
}

#[test]
fn owners_that_alias_or_overflow() {
    assert!(error_of(HeapTensor::<u8, _>::try_new(matrix_of([2, 2], [1, 1]))).contains("the same offset"));
    assert!(HeapTensor::from_vec(vec![0; 4], matrix_of([2, 2], [1, 1])).is_err());
    assert!(error_of(HeapTensor::<u64, _>::try_new(col_major(usize::MAX / 4))).contains("does not fit `isize`"));
    let endless = View::new(&[0_u64], Layout::new(usize::MAX / 4, shape!(0))).unwrap();
    assert!(panic_of(|| endless.to_heap()).contains("does not fit `isize`"));
}
