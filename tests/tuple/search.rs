use crate::mixed;
use strida::shape;
use strida::tuple::*;
use strida::typenum::{B0, B1};

#[test]
fn static_answers_give_static_results() {
    let is_tuple = func!(for[T: Tree] |_: T| -> T::IsTuple { Default::default() });
    assert_eq!(find_if(mixed(), is_tuple), shape!(1));
    assert_eq!(find_if(('x', true), is_tuple), shape!(2));
    assert_eq!((any_of(mixed(), is_tuple), all_of(mixed(), is_tuple), none_of(mixed(), is_tuple)), (B1, B0, B0));
    assert_eq!(all_of((mixed(), ()), is_tuple), B1);
}

#[test]
fn a_bare_leaf_is_the_only_element() {
    let same = func!(for[T] |x: T| -> T { x });
    assert_eq!((find_if(B1, same), find_if(B0, same)), shape!(0, 1));
    assert_eq!((any_of(B1, same), all_of(B0, same), none_of(B0, same)), (B1, B0, B1));
    assert_eq!((find(shape!(3), shape!(3)), find(shape!(3), shape!(4))), shape!(0, 1));
}

#[test]
fn an_empty_tuple_has_no_witness() {
    let same = func!(for[T] |x: T| -> T { x });
    assert_eq!((find_if((), same), find((), shape!(3))), shape!(0, 0));
    assert_eq!((any_of((), same), all_of((), same), none_of((), same)), (B0, B1, B1));
}

#[test]
fn a_run_time_answer_matters_only_where_it_decides() {
    let same = func!(for[T] |x: T| -> T { x });
    assert_eq!(find_if((B0, B1, true), same), shape!(1));
    assert_eq!([find_if((B0, true, B1), same), find_if((B0, false, B1), same), find_if((B0, false), same)], [1, 2, 2]);
    assert_eq!((any_of((false, B1), same), all_of((true, B0), same), none_of((false, B1), same)), (B1, B0, B0));
    assert_eq!((any_of((B0, true), same), all_of((B1, false), same), none_of((B0, false), same)), (true, false, true));
}

#[test]
fn find_compares_nested_integers() {
    assert_eq!(find(shape!(2, (2,), (2, 3, 4), (2, 3)), shape!(2, 3)), shape!(3));
    assert_eq!(find(shape!(3, -3), shape!(-3)), shape!(1));
    assert_eq!(find(((1_usize, shape!(2)), shape!(1, 3)), shape!(1, 3)), shape!(1));
    assert_eq!(find((shape!(4), 8_usize, shape!(8)), shape!(8)), 1);
    assert_eq!(find((usize::MAX, -1_isize), shape!(-1)), 1);
}
