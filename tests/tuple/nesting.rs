use crate::mixed;
use static_assertions::assert_not_impl_any;
use strida::shape;
use strida::tuple::bounds::{Back, Front};
use strida::tuple::*;
use strida::typenum::B1;

#[test]
fn front_and_back_reach_a_leaf() {
    assert_eq!(front((mixed(), 'x')), shape!(4));
    assert_eq!(back(('x', mixed().1)), "b");
    assert_eq!([front('x'), back('x')], ['x'; 2]);
    assert_not_impl_any!((): Front<B1>, Back<B1>);
    assert_not_impl_any!(((), char): Front<B1>);
}

#[test]
fn unwrap_stops_at_any_other_length() {
    assert_eq!(unwrap(((mixed(),),)), mixed());
    assert_eq!(unwrap((('x',), ('y',))), (('x',), ('y',)));
    assert_eq!([unwrap('x'), unwrap((('x',),))], ['x'; 2]);
    assert_eq!([unwrap(()), unwrap(((),))], [(); 2]);
}

#[test]
fn only_flatten_to_tuple_wraps_a_leaf() {
    let flat = (shape!(4), 'a', 7_usize, "b", true);
    assert_eq!([flatten(mixed()), flatten_to_tuple(((), mixed()))], [flat; 2]);
    assert_eq!(flatten('x'), 'x');
    assert_eq!([flatten((('x',),)), flatten_to_tuple('x')], [('x',); 2]);
    assert_eq!([flatten(()), flatten(((), ((),))), flatten_to_tuple(())], [(); 3]);
}

#[test]
fn flatten_nests_the_tail_past_twelve() {
    let twelve = shape!(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12);
    assert_eq!(flatten((twelve,)), twelve);
    assert_eq!(flatten((twelve, shape!(13))), shape!(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, (12, 13)));
    assert_eq!(flatten((twelve, twelve)), strida::flatten((twelve, twelve)));
}

#[test]
fn rank_twelve_at_depth_four_needs_no_recursion_limit() {
    fn last_of_twelve<T>(x: T) -> (u8, u8, u8, u8, u8, u8, u8, u8, u8, u8, u8, T) {
        (1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, x)
    }
    let deep = last_of_twelve(last_of_twelve(last_of_twelve(last_of_twelve(2_u8))));
    let mut sum = 0;
    for_each_leaf(transform_leaf2(deep, flatten(deep), |a: u8, b: u8| a + b), |n: u8| sum += n);
    assert_eq!((sum, back(deep)), (92, 2));
}
