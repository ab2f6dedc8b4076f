//! Every small layout, and seeded larger ones, against the laws.

use crate::laws::{self, lawful};
use crate::oracle::{plain, static_strides};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::cell::Cell;
use strida::prelude::*;

type RunTime = Layout<(usize, usize), (isize, isize)>;

pub fn every(extents: &[usize], strides: &[isize]) -> Vec<RunTime> {
    let leaves: Vec<_> = extents.iter().flat_map(|&s| strides.iter().map(move |&d| (s, d))).collect();
    leaves.iter().flat_map(|&(m, p)| leaves.iter().map(move |&(n, q)| layout!((m, n):(p, q)))).collect()
}

/// Checks the operations on one layout, and counts the answers.
macro_rules! unary {
    ($a:expr, $n:expr) => {{
        let (a, n) = ($a, $n);
        assert!(a.offsets().map(|x| x as i128).eq(plain(a).offsets()), "{a}");
        // These four act on static strides alone.
        let fixed = static_strides(a);
        assert!(laws::compact_like(&plain(a.compact_like()), &plain(a), &fixed), "{a}");
        assert!(laws::filter(&plain(a.filter()), &plain(a), &fixed), "{a}");
        assert!(laws::nullspace(&plain(a.nullspace()), &plain(a), &fixed), "{a}");
        assert!(laws::reaches_unit_stride(&plain(a.right_inverse()), &plain(a), &fixed), "{a}");
        lawful!(Ok(a.coalesce()), same(a));
        lawful!(Ok(a.right_inverse()), right_inverse(a));
        match a.try_downcast(n) {
            Ok(narrow) => _ = lawful!(Ok(a), recast(narrow; n)),
            Err(error) => assert!(n == 0 || plain(a).0.iter().all(|leaf| leaf.1 != 1), "{a}: {error}"),
        }
        usize::from(lawful!(a.try_left_inverse(), left_inverse(a)))
            + usize::from(lawful!(a.try_upcast(n), recast(a; n)))
            + usize::from(lawful!(a.try_complement_in(n * 5), complement(a; n * 5)))
    }};
}

/// Checks the operations on two layouts, and counts the answers.
macro_rules! binary {
    ($a:expr, $b:expr) => {{
        let (a, b) = ($a, $b);
        usize::from(lawful!(a.try_compose(b), compose(a, b)))
            + usize::from(lawful!(a.try_logical_divide(b), divide(a, b)))
            + usize::from(lawful!(a.try_logical_product(b), product(a, b)))
    }};
}

#[test]
fn operations_on_one_small_layout() {
    let mut answers = 0;
    for a in every(&[0, 1, 2, 3, 4], &[-2, -1, 0, 1, 2, 3, 4, 8]) {
        let ((m, n), (_, q)) = (a.shape(), a.stride());
        for factor in [0_usize, 1, 2, 4] {
            answers += unary!(a, factor) + unary!(layout!((m, 3, n):(1, q, 6)), factor);
            answers += unary!(layout!((m, (2, n), 3):(0, (q, 1), 0)), factor);
        }
    }
    assert!(answers > 5000, "only {answers} answers");
}

#[test]
fn operations_on_two_small_run_time_layouts() {
    let (tilers, mut answers) = (every(&[0, 1, 2, 3], &[-1, 0, 1, 2]), 0);
    for a in every(&[0, 1, 2, 4], &[-1, 0, 1, 4]) {
        answers += tilers.iter().map(|&b| binary!(a, b)).sum::<usize>();
    }
    assert!(answers > 20_000, "only {answers} answers");
}

#[test]
fn operations_on_two_small_mixed_layouts() {
    let mut answers = 0;
    for b in every(&[0, 1, 2, 3, 4, 6], &[-1, 0, 1, 2, 3, 4, 6]) {
        let ((m, n), (p, q)) = (b.shape(), b.stride());
        answers += binary!(layout!((4, 6):(12, 1)), b) + binary!(b, layout!((2, 2):(1, 4)));
        answers += binary!(layout!((m, 4):(1, p)), layout!((2, n):(q, 2)));
    }
    assert!(answers > 2000, "only {answers} answers");
}

#[test]
fn run_time_values_get_the_static_answers() {
    macro_rules! agree {
        ($($method:ident: ($m:tt, $n:tt):($p:tt, $q:tt) by ($s:tt, $t:tt):($d:tt, $e:tt);)*) => {$(
            let (a, b): (RunTime, RunTime) = (Layout::new(($m, $n), ($p, $q)), Layout::new(($s, $t), ($d, $e)));
            let fixed = layout!(($m, $n):($p, $q)).$method(layout!(($s, $t):($d, $e)));
            assert_eq!(plain(a.$method(b)).offsets(), plain(fixed).offsets());
        )*};
    }
    agree! {
        compose: (3, 4):(1, 3) by (2, 6):(6, 1);
        compose: (6, 2):(8, 2) by (4, 3):(3, 1);
        logical_divide: (3, 8):(1, 3) by (2, 2):(1, 4);
        logical_product: (2, 2):(4, 1) by (3, 2):(2, 1);
        blocked_product: (2, 5):(5, 1) by (3, 4):(1, 3);
        raked_product: (2, 5):(5, 1) by (3, 4):(1, 3);
    }
}

#[test]
fn operations_on_nested_layouts() {
    let shape = (0..7_usize, (1..7_usize, 1..5_usize));
    let stride = (-2..5_isize, (-2..13_isize, 0..49_isize));
    let (tile, step, factor) = ((0..5_usize, 1..5_usize), (-1..5_isize, 0..13_isize), 1..7_usize);
    let seeded = ProptestConfig {
        cases: 4000,
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        ..ProptestConfig::default()
    };
    let answers = Cell::new(0);
    proptest!(seeded, |((shape, stride, tile, step, factor) in (shape, stride, tile, step, factor))| {
        let a = Layout::new(shape, stride);
        lawful!(Ok(a.flatten()), same(a));
        answers.set(answers.get() + unary!(a, factor) + binary!(a, Layout::new(tile, step)));
    });
    assert!(answers.get() > 7000, "only {} answers", answers.get());
}
