use crate::mixed;
use core::ops::Mul;
use frunk::hlist::HNil;
use static_assertions::assert_not_impl_any;
use strida::shape;
use strida::tuple::bounds::NonEmpty;
use strida::tuple::*;

#[test]
fn fold_runs_from_the_left() {
    let nest = func!(for[V, T] |v: V, x: T| -> (V, T) { (v, x) });
    let (a, b, c) = mixed();
    assert_eq!(fold(mixed(), 'v', nest), ((('v', a), b), c));
    assert_eq!(fold(true, 'v', nest), ('v', true));
    assert_eq!(fold((), 'v', nest), 'v');

    assert_eq!(fold_first(mixed(), nest), ((a, b), c));
    assert_eq!([fold_first('x', nest), fold_first(('x',), nest)], ['x'; 2]);
    assert_not_impl_any!(HNil: NonEmpty);
}

#[test]
fn scans_keep_each_value() {
    let nest = func!(for[V, T] |v: V, x: T| -> (V, T) { (v, x) });
    let (a, b, c) = mixed();
    assert_eq!(iscan(mixed(), 'v', nest), (('v', a), (('v', a), b), ((('v', a), b), c)));
    assert_eq!(escan(mixed(), 'v', nest), ('v', ('v', a), (('v', a), b)));
    assert_eq!([iscan((), 'v', nest), escan((), 'v', nest)], [(); 2]);
    assert_not_impl_any!(char: Tuple);
}

#[test]
fn static_values_stay_static() {
    let times = func!(for[A: Mul<B>, B] |a: A, b: B| -> A::Output { a * b });
    assert_eq!(fold(shape!(2, 3, 4), shape!(1), times), shape!(24));
    assert_eq!(iscan(shape!(2, 3, 4), shape!(1), times), shape!(2, 6, 24));
    assert_eq!(escan(shape!(2, 3, 4), shape!(1), times), shape!(1, 2, 6));
}

#[test]
fn escan_never_calls_on_the_last_element() {
    assert_eq!(escan((2, "no number"), 3, |a: u8, b: u8| a * b), (3, 6));
}
