//! Iteration, and the algorithms that work element by element.

use crate::support::*;
use strida::prelude::*;

#[test]
fn each_visits_its_own_elements_once() {
    let (mut random, data) = (Random(9), numbers(512));
    for _ in 0..150 {
        let extents = random.extents(4);
        let [ours, a, b] = [(); 3].map(|()| random.strides(extents));
        let [at, in_a, in_b] = [ours, a, b].map(|strides| positions(&extents, &strides));
        let [a, b] = [a, b].map(|strides| View::new(&data, cube_of(extents, strides)).unwrap());
        let mut owner = HeapTensor::<usize, _>::new(cube_of(extents, ours));
        owner.fill(1);
        owner.map_in_place(|x| *x += 1);
        owner.zip_with(a, |x, a| *x += a);
        owner.zip2_with(a, b, |x, a, b| *x += a * b);
        owner.axpby(3, b, 2);
        let mut expected = vec![0; owner.layout().cosize()];
        (0..at.len()).for_each(|k| expected[at[k]] = 3 * in_b[k] + 2 * (2 + in_a[k] + in_a[k] * in_b[k]));
        assert_eq!(owner.as_slice(), (at.len() == expected.len()).then_some(&expected[..]));
        assert_eq!(owner.into_vec(), expected);
        assert_eq!(a.map(|x| x + 1).to_vec(), in_a.iter().map(|x| x + 1).collect::<Vec<_>>());
        assert_eq!(a == b, in_a == in_b);
    }
}

#[test]
fn a_fold_walks_memory_in_order() {
    let (mut random, data) = (Random(10), numbers(512));
    for _ in 0..50 {
        let extents = random.extents(4);
        let view = View::new(&data, cube_of(extents, random.strides(extents))).unwrap();
        assert_eq!(view.fold(vec![], |seen, &x| [seen, vec![x]].concat()), sorted(view.to_vec()));
    }
}

#[test]
fn a_zip_needs_no_common_refinement() {
    let data = numbers(64);
    let src = View::new(&data, cube_of([3, 2, 5], [2, -7, 12])).unwrap().group(shape!(0, 2));
    let mut dst = HeapTensor::new(row_major(((2, 3), 5)));
    dst.zip_with(src, |to, &from| *to = from);
    assert_eq!(dst.to_vec(), src.to_vec());
    assert_eq!(dst, src);
}

#[test]
fn fill_and_clear_work_on_temporaries_and_skip_gaps() {
    let mut data = [9; 9];
    ViewMut::new(&mut data, layout!((2, 2):(-2, 1))).unwrap().fill(1);
    ViewMut::new(&mut data[4..], layout!(3:2)).unwrap().clear();
    assert_eq!(data, [1, 1, 1, 1, 0, 9, 0, 9, 0]);
}

#[test]
fn a_beta_of_0_ignores_a_nan() {
    let mut y = [[f32::NAN; 2]];
    matrix_mut(&mut y).axpby(2.0, matrix(&[[1.0, 2.0]]), 0.0);
    assert_eq!(y, [[2.0, 4.0]]);
}

#[test]
fn equality_needs_equal_sizes_mode_by_mode() {
    let view = |extents| View::new(&[0], matrix_of(extents, [0, 0])).unwrap();
    assert_eq!(view([2, 3]), matrix(&[[0; 3]; 2]));
    assert_ne!(view([2, 3]), view([3, 2]));
    assert_ne!(view([2, 3]), view([2, 3]).coalesce().reshape(6, ColMajor));
}

#[test]
fn iterators_are_exact_and_fold_from_where_they_are() {
    let data = numbers(12);
    let view = View::new(&data, cube_of([2, 3, 2], [-1, 4, 2])).unwrap();
    let (all, mut elements) = (positions(&[2, 3, 2], &[-1, 4, 2]), view.iter());
    for k in 0..=12 {
        assert_eq!(elements.len(), 12 - k);
        assert_eq!(elements.clone().fold(vec![], |seen, &x| [seen, vec![x]].concat()), all[k..]);
        assert_eq!(elements.next(), all.get(k));
    }
}
