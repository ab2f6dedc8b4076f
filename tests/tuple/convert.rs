use crate::mixed;
use frunk::{hlist, hlist::HNil};
use generic_array::{GenericArray, arr};
use static_assertions::assert_not_impl_any;
use strida::shape;
use strida::tuple::bounds::Uniform;
use strida::tuple::*;
use strida::typenum::{U0, U13};

#[test]
fn hlists_hold_the_top_level() {
    let list = hlist![shape!(4), ('a', (7_usize, "b")), true];
    assert_eq!(to_hlist(mixed()), list);
    assert_eq!(from_hlist(list), mixed());
    assert_eq!(to_hlist(()), HNil);
    assert_eq!((from_hlist(HNil),), ((),));
    assert_not_impl_any!(char: Tuple);
}

#[test]
fn uniform_tuples_are_arrays() {
    assert_eq!(to_array(((1, 'a'), (2, 'b'))), [(1, 'a'), (2, 'b')]);
    assert_eq!(from_array([(1, 'a'), (2, 'b')]), ((1, 'a'), (2, 'b')));
    assert_eq!(to_array(from_array([7_u8; 12])), [7; 12]);
    assert_eq!(from_array([String::from("owned")]), (String::from("owned"),));
    let empty: [u8; 0] = to_array(());
    assert_eq!((from_array(empty),), ((),));
    assert_not_impl_any!(U13: Uniform<u8>);
}

#[test]
fn uniform_tuples_are_generic_arrays() {
    assert_eq!(to_generic_array(('a', 'b', 'c')), arr!['a', 'b', 'c']);
    assert_eq!(from_generic_array(arr!['a', 'b', 'c']), ('a', 'b', 'c'));
    let empty: GenericArray<u8, U0> = to_generic_array(());
    assert_eq!((from_generic_array(empty),), ((),));
}
