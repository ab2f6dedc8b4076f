//! Views whose rank is known only at run time.

use crate::support::*;
use strida::prelude::*;

#[test]
fn they_agree_with_typed_views() {
    let (mut random, data) = (Random(12), numbers(512));
    for _ in 0..60 {
        let extents @ [a, b, c] = random.extents(4);
        let typed = View::new(&data, cube_of(extents, random.strides(extents))).unwrap().group(shape!(0, 2));
        let view = View::new(&data, DynLayout::from(typed.layout())).unwrap();
        let (i, j) = (random.below(a * b), random.below(c));
        assert_eq!([view[[i, j]], view[&[i, j][..]], view[i + j * a * b]], [typed[(i, j)]; 3]);
        assert_eq!(view.to_vec(), typed.to_vec());
        assert_eq!(view.as_slice(), typed.as_slice());

        let mut owner = HeapTensor::new(DynLayout::from_slices(&[a * b, c], &random.strides([a * b, c])));
        owner.copy_from(&view);
        assert_eq!(owner, typed);
        owner.zip_with(typed, |x, y| *x -= y);
        assert_eq!(owner.fold(0, |sum, x| sum + x), 0);
    }
}

#[test]
fn bad_input_is_refused() {
    let mut data = numbers(6);
    assert!(View::new(&data, DynLayout::from_slices(&[2, 3], &[4, 1])).is_err());
    assert!(ViewMut::new(&mut data, DynLayout::from_slices(&[2, 3], &[2, 1])).is_err());
    let mut view = ViewMut::new(&mut data, DynLayout::from_slices(&[2, 3], &[3, 1])).unwrap();
    assert_eq!([view.get([2, 0]), view.get([0, 0, 0]), view.get(6)], [None; 3]);
    assert_eq!(
        error_of(view.try_copy_from(View::new(&[0; 6], layout!(6:1)).unwrap())),
        "cannot copy: a source of rank 1 does not match a destination of rank 2"
    );
    assert_eq!(data, numbers(6));
}

#[test]
fn rank_0_has_one_element() {
    let mut scalar = HeapTensor::<u8, _>::new(DynLayout::from_slices(&[], &[]));
    scalar.fill(3);
    assert_eq!((scalar[[]], scalar.to_vec()), (3, vec![3]));
}
