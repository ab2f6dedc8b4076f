use crate::mixed;
use static_assertions::assert_not_impl_any;
use strida::tuple::bounds::{Zip, Zip2By};
use strida::tuple::*;
use strida::typenum::{B0, B1};

#[test]
fn zip_transposes() {
    let (a, b, c) = mixed();
    assert_eq!(zip((mixed(), ('x', (), 1_u8))), ((a, 'x'), (b, ()), (c, 1)));
    assert_eq!(zip(zip((mixed(), mixed()))), (mixed(), mixed()));
    assert_eq!(zip(mixed()), (mixed(),));
    assert_eq!(zip('x'), 'x');
    assert_eq!([zip(((), ()))], [()]);
    assert_not_impl_any!((): Zip<B1>);
    assert_not_impl_any!(((u8, u8), (u8,)): Zip<B1>);
}

#[test]
fn zip2_by_splits_the_pairs_under_the_guide() {
    let (a, b, c) = mixed();
    let pairs = ((a, 'a'), ((b, "b"), (c, 1_u8)), 'd');
    assert_eq!(zip2_by(pairs, (.., (.., ..))), ((a, (b, c)), ('a', ("b", 1), 'd')));
    assert_eq!(zip2_by(pairs, (.., ..)), ((a, (b, "b")), ('a', (c, 1), 'd')));
    assert_eq!(zip2_by(b, ..), b);
    assert_eq!(zip2_by(mixed(), ()), ((), mixed()));
    assert_eq!(zip2_by((), ()), ((), ()));
    assert_not_impl_any!(char: Zip2By<u8, B0>, Zip2By<(u8,), B1>);
    assert_not_impl_any!((u8, u8, u8): Zip2By<u8, B0>);
    assert_not_impl_any!(((u8, u8),): Zip2By<(u8, u8), B1>);
}
