use crate::mixed;
use core::fmt::Debug;
use static_assertions::assert_not_impl_any;
use strida::shape;
use strida::tuple::bounds::Rows;
use strida::tuple::*;

/// Gives back its arguments as a tuple, which shows what it was called with.
#[derive(Clone, Copy)]
struct Echo;

impl<Args> Func<Args> for Echo {
    type Output = Args;

    fn call(&mut self, args: Args) -> Args {
        args
    }
}

#[test]
fn apply_spreads_a_tuple() {
    assert_eq!(apply(mixed(), func!(for[A, B, C] |a: A, _: B, c: C| -> (C, A) { (c, a) })), (true, shape!(4)));
    assert_eq!(apply((), || 'x'), 'x');
    assert_not_impl_any!(char: Tuple);
}

#[test]
fn transform_stays_at_the_top_level() {
    let (a, b, c) = mixed();
    assert_eq!(transform(mixed(), Echo), ((a,), (b,), (c,)));
    assert_eq!(transform2(mixed(), ('x', (), 1_u8), Echo), ((a, 'x'), (b, ()), (c, 1)));
    assert_eq!(transform3(mixed(), ('x', 'y', 'z'), mixed(), Echo), ((a, 'x', a), (b, 'y', b), (c, 'z', c)));
    assert_eq!([transform((), Echo), transform2((), (), Echo), transform3((), (), (), Echo)], [(); 3]);
}

#[test]
fn a_leading_leaf_gets_the_other_arguments_whole() {
    assert_eq!(transform('x', u32::from), 120);
    assert_eq!(transform2('x', mixed(), Echo), ('x', mixed()));
    assert_eq!(transform3('x', (), true, Echo), ('x', (), true));
}

#[test]
fn tuples_of_different_lengths_do_not_pair_up() {
    assert_not_impl_any!(((u8, u8), (u8,)): Rows);
    assert_not_impl_any!(((u8,), (u8,), (u8, u8)): Rows);
    assert_not_impl_any!(((), (u8,)): Rows);
    assert_not_impl_any!(((u8,), u8): Rows);
}

#[test]
fn transform_apply_passes_the_results_on() {
    let (a, b, c) = mixed();
    let middle = func!(for[A, B, C] |_: A, b: B, _: C| -> B { b });
    assert_eq!(transform_apply(mixed(), Echo, middle), (b,));
    assert_eq!(transform_apply2(mixed(), (c, a, b), Echo, middle), (b, a));
    assert_eq!(transform_apply3(mixed(), (c, a, b), (b, c, a), Echo, middle), (b, a, c));

    assert_eq!(transform_apply('x', Echo, Echo), (('x',),));
    assert_eq!(transform_apply2('x', b, Echo, Echo), (('x', b),));
    assert_eq!(transform_apply3('x', b, c, Echo, Echo), (('x', b, c),));

    assert_eq!(transform_apply((), Echo, || 'x'), 'x');
    assert_eq!(transform_apply2((), (), Echo, || 'x'), 'x');
    assert_eq!(transform_apply3((), (), (), Echo, || 'x'), 'x');
}

#[test]
fn transform_leaf_keeps_the_nesting() {
    assert_eq!(transform_leaf(mixed(), Echo), ((shape!(4),), (('a',), ((7,), ("b",))), (true,)));
    assert_eq!(transform_leaf('x', Echo), ('x',));
    assert_eq!(transform_leaf(((), ((),)), Echo), ((), ((),)));

    let (a, (b, finer), c) = mixed();
    assert_eq!(transform_leaf2((c, ('x', 'y'), a), mixed(), Echo), ((c, a), (('x', b), ('y', finer)), (a, c)));
    assert_eq!(transform_leaf2('x', mixed(), Echo), ('x', mixed()));
    assert_eq!([transform_leaf((), Echo), transform_leaf2((), (), Echo)], [(); 2]);
}

#[test]
fn for_each_visits_from_the_left() {
    let mut seen = Vec::new();
    macro_rules! record {
        () => { func!(use(seen: Vec<String>); for[T: Debug] |x: T| { seen.push(format!("{x:?}")) }) };
    }
    for_each((true, mixed().1), record!());
    for_each('x', record!());
    for_each((), record!());
    assert_eq!(seen, ["true", r#"('a', (7, "b"))"#, "'x'"]);

    seen.clear();
    for_each_leaf((true, mixed().1), record!());
    for_each_leaf('x', record!());
    for_each_leaf((), record!());
    assert_eq!(seen, ["true", "'a'", "7", r#""b""#, "'x'"]);
}

#[test]
fn filter_tuple_joins_the_results() {
    let spread = func!(
        |n: strida::typenum::U4| -> (strida::typenum::U4,) { (n,) },
        for[A, B] |pair: (A, B)| -> (A, B) { pair },
        |_: bool| {},
    );
    assert_eq!(filter_tuple(mixed(), spread), (shape!(4), 'a', (7, "b")));
    assert_eq!(filter_tuple('x', Echo), ('x',));
    assert_eq!(filter_tuple2((true, mixed()), ('x', ()), Echo), (true, 'x', mixed(), ()));
    assert_eq!(filter_tuple2('x', mixed(), Echo), ('x', mixed()));
    assert_eq!([filter_tuple((), Echo), filter_tuple(true, spread), filter_tuple2((), (), Echo)], [(); 3]);
}

#[test]
fn repeat_like_copies_the_nesting() {
    assert_eq!(repeat_like(mixed(), shape!(1)), shape!(1, (1, (1, 1)), 1));
    assert_eq!(repeat_like('x', mixed()), mixed());
    assert_eq!([repeat_like((), 'x')], [()]);
}
