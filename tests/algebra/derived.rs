//! The operations that are defined by others, against those definitions, for every small layout.

use crate::oracle::{Plain, plain};
use crate::sweep::every;
use strida::prelude::*;

fn pairs(m: usize, n: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..m).flat_map(move |i| (0..n).map(move |j| (i, j)))
}

#[test]
fn a_slice_keeps_the_offsets_under_its_wildcards() {
    for a in every(&[0, 1, 2, 3], &[-2, 0, 1, 3]) {
        let ((m, n), (p, q)) = (a.shape(), a.stride());
        let a = layout!((m, (2, n)):(p, (7, q)));
        for (i, j) in pairs(4, 4) {
            let Ok((kept, offset)) = a.try_slice((i, (.., j))) else {
                assert!(i >= m || j >= n, "{a} at {i}, {j}");
                continue;
            };
            let expected = (0..2).map(|k| plain(a).at((i + m * (k + 2 * j)) as i128));
            assert!(kept.offsets().map(|x| (offset + x) as i128).eq(expected), "{a} at {i}, {j}");
        }
    }
}

#[test]
fn a_tuple_of_tilers_works_mode_by_mode_in_every_grouping() {
    let (mut divides, mut products) = (0, 0);
    for a in every(&[0, 1, 2, 4], &[-1, 0, 1, 4]) {
        let (a0, a1) = (a.mode::<0>(), a.mode::<1>());
        assert_eq!(plain(join((a, a1)).coalesce_by((1, ..))).offsets(), plain(join((a, a1))).offsets());
        for b in every(&[1, 2, 3], &[0, 1, 2]) {
            let tiler = (b.mode::<0>(), b.mode::<1>());
            let composed = a0.try_compose(tiler.0).and_then(|r0| Ok(join((r0, a1.try_compose(tiler.1)?))));
            assert_eq!(a.try_compose(tiler), composed);

            macro_rules! family {
                ($count:ident, $logical:ident, $zipped:ident, $tiled:ident, $flat:ident) => {
                    let by_mode = a0.$logical(tiler.0).and_then(|r0| Ok((r0, a1.$logical(tiler.1)?)));
                    assert_eq!(a.$logical(tiler), by_mode.map(join));
                    let halves =
                        by_mode.map(|(r0, r1)| (r0.mode::<0>(), r1.mode::<0>(), r0.mode::<1>(), r1.mode::<1>()));
                    assert_eq!(a.$flat(tiler), halves.map(join));
                    assert_eq!(a.$tiled(tiler), halves.map(|(t0, t1, r0, r1)| join((join((t0, t1)), r0, r1))));
                    assert_eq!(a.$zipped(tiler), halves.map(|(t0, t1, r0, r1)| join((join((t0, t1)), join((r0, r1))))));
                    $count += usize::from(by_mode.is_ok());
                };
            }
            family!(divides, try_logical_divide, try_zipped_divide, try_tiled_divide, try_flat_divide);
            family!(products, try_logical_product, try_zipped_product, try_tiled_product, try_flat_product);
        }
    }
    assert!(divides > 1000 && products > 1000, "only {divides} and {products} answers");
}

#[test]
fn blocked_and_raked_products_regroup_the_logical_one() {
    let mut answers = 0;
    for a in every(&[1, 2, 3], &[0, 1, 2, 6]) {
        for b in every(&[1, 2], &[1, 2]) {
            let Ok(logical) = a.try_logical_product(b) else {
                assert!(a.try_blocked_product(b).is_err() && a.try_raked_product(b).is_err());
                continue;
            };
            let (blocked, raked) = (a.blocked_product(b), a.raked_product(b));
            for (i, j) in pairs(a.shape().0, a.shape().1) {
                for (k, l) in pairs(b.shape().0, b.shape().1) {
                    let expected = logical.offset(((i, j), (k, l)));
                    assert_eq!(blocked.offset(((i, k), (j, l))), expected, "{a} by {b}");
                    assert_eq!(raked.offset(((k, i), (l, j))), expected, "{a} by {b}");
                }
            }
            answers += 1;
        }
    }
    assert!(answers > 500, "only {answers} answers");
}

#[test]
fn tile_to_shape_is_the_column_major_blocked_product() {
    for a in every(&[1, 2, 3], &[1, 2, 3]) {
        let (m, n) = a.shape();
        for target in pairs(7, 7) {
            let whole = target.0 % m == 0 && target.1 % n == 0;
            let expected = a.try_blocked_product(col_major((target.0 / m, target.1 / n))).ok().filter(|_| whole);
            let offsets = |layout| plain(layout).offsets();
            assert_eq!(a.try_tile_to_shape(target).ok().map(offsets), expected.map(offsets), "{a} to {target:?}");
        }
    }
}

#[test]
fn overhang_continues_the_last_mode() {
    let mut answers = 0;
    for a in every(&[1, 2, 3, 4], &[-1, 0, 1, 4]) {
        let ((m, _), (p, q)) = (a.shape(), a.stride());
        let endless = Plain(vec![(m as i128, p as i128), (1000, q as i128)]);
        for b in every(&[1, 2, 5], &[0, 1, 2, 4]) {
            if let Ok(r) = a.try_compose(overhang(b)) {
                assert!(plain(r).offsets().into_iter().eq(b.offsets().map(|i| endless.at(i as i128))), "{a} with {b}");
                answers += 1;
            }
        }
        for tile in 1..8_usize {
            if let Ok(r) = a.try_logical_divide(overhang(tile)) {
                let covered = a.size().next_multiple_of(tile) as i128;
                assert!(plain(r).offsets().into_iter().eq((0..covered).map(|i| endless.at(i))), "{a} by {tile}");
            }
        }
    }
    assert!(answers > 5000, "only {answers} answers");
}

#[test]
fn compact_layouts_give_each_offset_once_and_in_order() {
    for (m, n) in pairs(4, 4) {
        let (shape, size) = (shape!(m, (2, n)), (m * 2 * n) as i128);
        assert!(plain(col_major(shape)).offsets().into_iter().eq(0..size));
        assert!(plain(row_major(shape).flatten().select(shape!(2, 1, 0))).offsets().into_iter().eq(0..size));
        let by_order = ordered(shape, shape!(1, (2, 0))).flatten().select(shape!(2, 0, 1));
        assert!(plain(by_order).offsets().into_iter().eq(0..size));
    }
}

/// Only static leaves count towards what two layouts have in common, so these are static.
#[test]
fn the_common_layout_is_the_longest_shared_count() {
    macro_rules! each_pair {
        ($($a:expr),*; $all:tt) => {$( each_pair!(@ $a; $all); )*};
        (@ $a:expr; [$($b:expr),*]) => {$({
            let (a, b) = (plain($a), plain($b));
            let common = plain($a.max_common_layout($b)).offsets();
            assert!(common.iter().zip(0..).all(|(&i, k)| a.at(i) == k && b.at(i) == k), "{a:?} and {b:?}");
            let shared = |k: &i128| (0..a.size()).any(|i| a.at(i) == *k && b.at(i) == *k);
            assert_eq!($a.max_common_vector($b), (0..).take_while(shared).count(), "{a:?} and {b:?}");
        })*};
    }
    each_pair!(
        layout!((4, 6):(1, 4)), layout!((4, 6):(6, 1)), layout!((4, 6):(1, 8)), layout!((2, 2, 6):(1, 12, 2));
        [layout!(24:1), layout!((4, 6):(6, 1)), layout!((4, 3, 2):(8, 1, 4)), layout!((2, 2, 6):(1, 12, 2))]
    );
}

/// `DynLayout` answers as static layouts do, and its own tests hold it to that.
#[cfg(feature = "alloc")]
#[test]
fn run_time_values_get_the_static_answers() {
    let offsets = |text: Result<String, Error>| text.map(|text| plain(text).offsets());
    for a in every(&[1, 2, 3, 4], &[0, 1, 2, 4]) {
        let known = DynLayout::from(a);
        for b in every(&[1, 2, 3], &[1, 2, 3]) {
            macro_rules! agree {
                ($($operation:ident),*) => {$(
                    let (typed, by_value) = (a.$operation(b).map(|r| r.to_string()), known.$operation(b).map(|r| r.to_string()));
                    assert_eq!(offsets(typed).ok(), offsets(by_value).ok(), "{a} and {b}");
                )*};
            }
            agree!(try_compose, try_logical_divide, try_logical_product);
        }
    }
}
