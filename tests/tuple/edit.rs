use crate::mixed;
use frunk::{HList, hlist::HNil};
use static_assertions::assert_not_impl_any;
use strida::shape;
use strida::tuple::bounds::{IntoTuple, NonEmpty, Pad, Rebuild, Span, Split};
use strida::tuple::*;
use strida::typenum::{B0, U1, U2, U3};

const INNER: (char, (usize, &str)) = ('a', (7, "b"));

#[test]
fn take_gives_a_tuple() {
    assert_eq!(take(mixed(), shape!(1, 3)), (INNER, true));
    assert_eq!(take(mixed(), shape!(0, 1)), (shape!(4),));
    assert_eq!(take(mixed(), shape!(2, -1)), (true,));
    assert_eq!(take('x', shape!(0, 1)), ('x',));
    assert_eq!(take('x', shape!(0, -1)), ('x',));
    assert_eq!([take(mixed(), shape!(2, 2)), take((), shape!(0, 0)), take((), shape!(0, -1))], [(); 3]);
    assert_not_impl_any!(HList![u8, u8]: Span<(U1, U3)>, Span<(U2, U1)>);
}

#[test]
fn group_nests_a_range() {
    assert_eq!(group(mixed(), shape!(0, 2)), ((shape!(4), INNER), true));
    assert_eq!(group(mixed(), shape!(2, -1)), (shape!(4), INNER, (true,)));
    assert_eq!(group(mixed(), shape!(1, 1)), mixed());
    assert_eq!(group('x', shape!(0, 1)), (('x',),));
    assert_eq!(group('x', shape!(0, 0)), ('x',));
    assert_eq!([group((), shape!(0, 0))], [()]);
}

#[test]
fn insert_and_remove_need_a_tuple() {
    assert_eq!(insert(mixed(), shape!(1), ('x',)), (shape!(4), ('x',), INNER, true));
    assert_eq!(insert(mixed(), shape!(3), 'x'), (shape!(4), INNER, true, 'x'));
    assert_eq!(insert((), shape!(0), 'x'), ('x',));
    assert_eq!(remove(mixed(), shape!(1)), (shape!(4), true));
    assert_eq!([remove(('x',), shape!(0)), remove((), shape!(0))], [(); 2]);
    assert_not_impl_any!(char: Tuple);
    assert_not_impl_any!(HList![u8, u8]: Split<U3>);
}

#[test]
fn remove_takes_what_find_gives() {
    let modes = shape!(4, 1, 8);
    assert_eq!(remove(modes, find(modes, shape!(1))), shape!(4, 8));
    assert_eq!(remove(modes, find(modes, shape!(5))), modes);
}

#[test]
fn replace_swaps_a_top_level_element() {
    assert_eq!(replace(mixed(), shape!(1), 'x'), (shape!(4), 'x', true));
    assert_eq!(replace_front(mixed(), 'x'), ('x', INNER, true));
    assert_eq!(replace_back((true, INNER), 'x'), (true, 'x'));
    assert_eq!([replace(true, shape!(0), 'x'), replace_front(true, 'x'), replace_back(true, 'x')], ['x'; 3]);
    assert_eq!([replace((), shape!(0), 'x'), replace_front((), 'x')], [('x',); 2]);
    assert_not_impl_any!(HNil: NonEmpty);
    assert_not_impl_any!(HList![bool, char]: Rebuild<B0>);
}

#[test]
fn repeat_leaves_one_copy_bare() {
    assert_eq!(repeat(shape!(2), mixed()), (mixed(), mixed()));
    assert_eq!(repeat(shape!(1), 'x'), 'x');
    assert_eq!(repeat(shape!(2), ()), ((), ()));
    assert_eq!([repeat(shape!(0), 'x')], [()]);
    assert_eq!(to_array(repeat(shape!(12), 'x')), ['x'; 12]);
}

#[test]
fn append_and_prepend_add_one_element() {
    assert_eq!(append(mixed(), ('x',)), (shape!(4), INNER, true, ('x',)));
    assert_eq!(prepend(mixed(), ('x',)), (('x',), shape!(4), INNER, true));
    assert_eq!(append(true, 'x'), (true, 'x'));
    assert_eq!(prepend(true, 'x'), ('x', true));
    assert_eq!([append((), 'x'), prepend((), 'x')], [('x',); 2]);
    assert_not_impl_any!(HList![u8, u8, u8, u8, u8, u8, u8, u8, u8, u8, u8, u8, u8]: IntoTuple);
}

#[test]
fn append_and_prepend_pad_to_a_rank() {
    assert_eq!(append_to_rank(mixed(), shape!(5), 'x'), (shape!(4), INNER, true, 'x', 'x'));
    assert_eq!(prepend_to_rank(mixed(), shape!(5), 'x'), ('x', 'x', shape!(4), INNER, true));
    assert_eq!([append_to_rank(mixed(), shape!(3), 'x'), prepend_to_rank(mixed(), shape!(3), 'x')], [mixed(); 2]);
    assert_eq!(append_to_rank(true, shape!(3), 'x'), (true, 'x', 'x'));
    assert_eq!(prepend_to_rank(true, shape!(2), 'x'), ('x', true));
    assert_eq!([append_to_rank(7_u8, shape!(1), 'x'), prepend_to_rank(7_u8, shape!(1), 'x')], [7; 2]);
    assert_eq!([append_to_rank((), shape!(1), 'x'), prepend_to_rank((), shape!(1), 'x')], [('x',); 2]);
    assert_not_impl_any!(U3: Pad<U2, char>);
}
