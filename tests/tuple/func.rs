use core::fmt::Debug;
use strida::tuple::bounds::OverLeaves;
use strida::tuple::*;
use strida::{Extent, shape};

#[test]
fn cases_share_several_captures() {
    let (mut total, mut names) = (0, Vec::new());
    let tally = func!(
        use(total: usize, names: Vec<&'static str>);
        |n: usize| -> usize { *total += n; *total },
        |name: &'static str| { names.push(name) },
    );
    assert_eq!(transform_leaf((2_usize, ("a", 3_usize), "b"), tally), (2, ((), 5), ()));
    assert_eq!((total, names), (5, vec!["a", "b"]));
}

#[test]
fn leaves_move_and_borrow() {
    #[derive(Debug, PartialEq)]
    struct Unique(u8);
    impl Leaf for Unique {}

    assert_eq!(flatten(((Unique(1),), Unique(2))), (Unique(1), Unique(2)));
    let (mut a, mut b) = (1_u8, 'x');
    for_each_leaf((&mut a, (&mut b,)), func!(for[T: Default] |x: &mut T| { *x = T::default() }));
    assert_eq!((a, b), (0, '\0'));
}

#[test]
fn it_works_inside_generic_code() {
    fn values<T: Tree, O: Debug>(tuple: T) -> String
    where
        Value: OverLeaves<(T,), T::IsTuple, Output = O>,
    {
        format!("{:?}", transform_leaf(tuple, Value))
    }

    struct Value;
    impl<E: Extent> Func<(E,)> for Value {
        type Output = usize;

        fn call(&mut self, (extent,): (E,)) -> usize {
            extent.get()
        }
    }

    assert_eq!(values(shape!(2, (3, 4))), "(2, (3, 4))");
}

#[test]
fn unsuffixed_literals_need_no_annotation() {
    assert_eq!(flatten((1, (2.5, (3,)))), (1, 2.5, 3));
    assert_eq!(transform_leaf((1, (2, 3)), |n: i32| n + 1), (2, (3, 4)));
    assert_eq!(find((5, 6), 6), 1_usize);
}
