//! Inputs on which other layout libraries have failed. `Layout::new` makes the run-time ones.

use crate::oracle::plain;
use static_assertions::{assert_not_impl_any, assert_type_eq_all};
use strida::prelude::*;

#[test]
fn a_static_divide_is_a_type() {
    type A = Layout![(9, (4, 8)):(59, (13, 1))];
    type Tile = (Layout![3:3], Layout![(2, 4):(1, 8)]);
    assert_type_eq_all!(LogicalDivided<A, Tile>, Layout![((3, 3), ((2, 4), (2, 2))):((177, 59), ((13, 2), (26, 1)))]);
    assert_type_eq_all!(ModeOf<ZippedDivided<A, Tile>, 0>, Composed<A, Tile>, Layout![(3, (2, 4)):(177, (13, 2))]);
}

#[test]
fn a_carry_or_an_uneven_stride_is_refused() {
    assert_not_impl_any!(Layout![(6, 2):(1, 7)]: Compose<Layout![(3, 2):(2, 3)]>);
    assert!(Layout::new((6, 2), (1, 7)).try_compose(Layout::new((3, 2), (2, 3))).is_err());
    assert!(layout!((6, 2):(1, 7)).try_compose(Layout::new((3, 2), (2, 3))).is_err());
    assert_not_impl_any!(Layout![(3, 3):(3, 1)]: Compose<Layout![4:2]>);
    assert!(Layout::new((3, 3), (3, 1)).try_compose(Layout::new(4, 2)).is_err());
    assert!(Layout::new((3, 3), (3, 1)).try_compose(layout!(4:2)).is_err());
    assert!(layout!((3, 4):(5, 1)).try_logical_divide(4).is_err());
    assert!(Layout::new((3, 4), (5, 1)).try_logical_divide(4).is_err());
}

#[test]
fn valid_compositions_are_answered() {
    let expected = layout!((3, (2, 2)):(16, (80, 4)));
    let (a, b) = (Layout::new((10, 2), (16, 4)), Layout::new((3, 4), (1, 5)));
    assert_eq!(layout!((10, 2):(16, 4)).compose(layout!((3, 4):(1, 5))), expected);
    assert!(a.compose(b).offsets().eq(expected.offsets()));
    assert!(a.compose(layout!((3, 4):(1, 5))).offsets().eq(expected.offsets()));
    assert_eq!(plain(Layout::new((2, 3), (1, 2)).compose(Layout::new((2, 3), (3, 1)))).offsets(), [0, 3, 1, 4, 2, 5]);
    assert_eq!(plain(Layout::new((2, 2), (2, 1)).compose(Layout::new(2, 0))).offsets(), [0, 0]);
    assert_eq!(plain(layout!((2, 2):(2, 1)).compose(Layout::new(2, 0))).offsets(), [0, 0]);
    assert_eq!(layout!((2, 2):(2, 1)).compose(layout!(2:0)), layout!(2:0));
}

#[test]
fn a_shape_tiles_by_mode_and_a_layout_as_a_whole() {
    let (a, b) = (layout!((4, 4):(1, 4)), Layout::new((4, 4), (1, 4)));
    assert_eq!(plain(a.zipped_divide(shape!(2, 2))).offsets()[..4], [0, 1, 4, 5]);
    assert_eq!(plain(b.zipped_divide((2, 2))).offsets()[..4], [0, 1, 4, 5]);
    assert_eq!(plain(a.zipped_divide(layout!((2, 2):(1, 2)))).offsets()[..4], [0, 1, 2, 3]);
    assert_eq!(plain(b.zipped_divide(layout!((2, 2):(1, 2)))).offsets()[..4], [0, 1, 2, 3]);
}

#[test]
fn merges_complements_and_ties() {
    let n = 5;
    assert_eq!(layout!((3, n):(1, 3)).coalesce().to_string(), "15:_1");
    assert_eq!(layout!(4:2).complement_in(shape!(24)), layout!((2, 3):(1, 8)));
    assert_eq!(layout!(4:2).complement_in(24).to_string(), "(_2,3):(_1,_8)");
    assert_eq!(plain(Layout::new(4, 2).complement_in(24)).0, [(2, 1), (3, 8)]);
    assert_eq!(plain(ordered(shape!(2, 2), shape!(0, 0))).image(), [0, 1, 2, 3]);
    assert_eq!(plain(ordered((2, 2), (0, 0))).image(), [0, 1, 2, 3]);
    let reversed = layout!((2, 3, 2):(-1, 4, 2));
    assert_eq!((reversed.cosize(), reversed.index((0, 0, 0))), (12, 1));
}

#[test]
fn the_right_inverse_of_an_empty_layout_obeys_its_law() {
    assert_eq!(layout!((0, 3):(2, 1)).right_inverse(), layout!(0:0));
    let n = 0;
    let a = layout!((n, 3):(2, 1));
    assert!(a.right_inverse().offsets().map(|position| a.offset(position as usize)).eq(0..3));
}

#[test]
fn a_single_step_passes_over_an_empty_mode() {
    assert_eq!(layout!((0, 2):(12, -4)).compose(overhang(layout!(1:12))).size(), 1);
}

#[test]
fn a_run_time_order_is_obeyed_or_refused() {
    let error = strida::try_ordered((2, 3, 4), (2, 0, 1)).unwrap_err().to_string();
    assert!(error.starts_with("cannot order") && error.contains("`shape!(1, 0)`"), "{error}");
    assert_eq!(ordered((2, 3, 4), (0, 2, 1)).to_string(), "(2,3,4):(_1,8,2)");
    assert_eq!(ordered((2, 3, 4, 5), (shape!(2), 67, 42, shape!(50))).to_string(), "(2,3,4,5):(_1,40,2,8)");

    let mut answered = 0;
    for (i, j, k) in (0..27).map(|n| (n % 3, n / 3 % 3, n / 9)) {
        let expected = |keys: [usize; 3]| {
            let stride = |m: usize| (0..3).filter(|&n| (keys[n], n) < (keys[m], m)).map(|n| n + 2).product::<usize>();
            plain(Layout::new((2, 3, 4), (stride(0), stride(1), stride(2)))).offsets()
        };
        let answers = [
            (strida::try_ordered((2, 3, 4), (i, j, k)).map(plain), [i, j, k]),
            (strida::try_ordered(shape!(2, 3, 4), (i, j, k)).map(plain), [i, j, k]),
            (strida::try_ordered((shape!(2), (shape!(3), 4)), (i, j)).map(plain), [i, j, j]),
            (strida::try_ordered((2, 3, 4), (i, shape!(1), k)).map(plain), [i, 1, k]),
        ];
        for (answer, keys) in answers.into_iter().filter_map(|(answer, keys)| Some((answer.ok()?, keys))) {
            assert_eq!(answer.offsets(), expected(keys), "{keys:?}");
            answered += 1;
        }
    }
    // 14 orders start with mode 0, 10 never fall, 18 have `i <= j`, and 6 put the static entry first.
    assert_eq!(answered, 14 + 10 + 18 + 6);
}
