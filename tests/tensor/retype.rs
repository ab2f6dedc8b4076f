//! The same view under another type of layout, and its elements in either order.

use crate::support::*;
use strida::prelude::*;

type Pairs = Layout![(usize, 2):(usize, 1)];

#[test]
fn a_type_is_accepted_only_if_it_has_the_same_offsets() {
    let (mut random, data, mut accepted) = (Random(12), numbers(64), 0);
    for _ in 0..3000 {
        let extents @ [rows, columns] = random.extents(3);
        let strides = random.strides(extents);
        let view = View::new(&data, matrix_of(extents, strides)).unwrap();
        let fits = columns == 2 && strides[1] == 1 && (strides[0] > 0 || rows == 1);
        let typed: Option<View<_, Pairs>> = view.retype().ok();
        assert_eq!(typed.map(|typed| typed.to_vec()), fits.then(|| view.to_vec()), "{}", view.layout());
        accepted += usize::from(fits);
    }
    assert!(accepted > 100);
}

#[test]
fn other_modes_and_swizzles_are_refused() {
    let data = numbers(64);
    let as_matrix = |layout| View::new(&data, layout).unwrap().retype().map(|view: View<_, Matrix>| view[(1, 2)]);
    assert_eq!(as_matrix(DynLayout::row_major((2, 3))), Ok(5));
    for other in [DynLayout::row_major(6), DynLayout::row_major((2, 3, 4)), DynLayout::row_major([(2, 3)])] {
        let message = "cannot convert: the type has other modes, or other static leaves, than the layout";
        assert_eq!(error_of(as_matrix(other)), message);
    }
    let swizzled = View::new(&data, row_major(shape!(8, 8))).unwrap().swizzled(swizzle!(3, 0, 3)).unwrap();
    assert!(swizzled.retype::<(usize, usize), (isize, isize)>().is_err());
}

#[test]
fn elements_come_in_either_order() {
    let (mut random, data) = (Random(13), numbers(4096));
    for _ in 0..300 {
        let extents = [random.below(12), random.below(12), random.below(12)];
        let view = View::new(&data, cube_of(extents, random.strides(extents))).unwrap();
        assert_eq!(view.to_vec_in(ColMajor), view.to_vec());
        assert_eq!(view.to_vec_in(RowMajor), view.select(shape!(2, 1, 0)).to_vec());
    }
    assert_eq!(View::new(&[7], Layout::new((), ())).unwrap().to_vec_in(RowMajor), [7]);
}

#[test]
fn an_empty_view_takes_any_strides() {
    type Rows = Layout![(usize, usize):(usize, 1)];
    type Fixed = Layout![(0, 3):(3, 1)];
    type Spread = Layout![(usize, usize):(1, 2)];

    let empty = |extents, strides| View::<u8, _>::new(&[], matrix_of(extents, strides)).unwrap();
    for (extents, strides) in [([0, 3], [0, 0]), ([3, 0], [-5, -2]), ([0, 3], [1, -7])] {
        let rows: View<_, Rows> = empty(extents, strides).retype().unwrap();
        assert_eq!((rows.shape(), rows.iter().count()), (extents.into(), 0));
    }
    assert!(empty([0, 3], [0, 0]).retype().is_ok_and(|_: View<_, Fixed>| true));
    assert!(empty([0, 3], [0, 0]).retype().map(|_: View<_, Pairs>| ()).is_err());
    // The new strides must still give a valid layout.
    let long = empty([0, isize::MAX as usize], [0, 0]);
    assert!(long.retype().map(|_: View<_, Spread>| ()).is_err());
}
