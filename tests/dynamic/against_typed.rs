//! Typed layouts with run-time leaves compute the same functions as `DynLayout`. Their types
//! are chosen before the values are known, so only the spelling may differ.

use crate::strategies::{extent, seeded, stride};
use proptest::prelude::*;
use strida::prelude::*;

/// The offsets, and the sizes of the top-level modes if the operation fixes them.
fn meaning(layout: &DynLayout, by_mode: bool) -> (DynLayout, Vec<usize>) {
    let modes = if by_mode { 0..layout.rank() } else { 0..0 };
    (layout.coalesce(), modes.map(|k| layout.mode(k).size()).collect())
}

#[track_caller]
fn agree(typed: Result<DynLayout, Error>, dynamic: Result<DynLayout, Error>, by_mode: bool) {
    match (&typed, &dynamic) {
        (Ok(typed), Ok(dynamic)) => assert_eq!(meaning(typed, by_mode), meaning(dynamic, by_mode)),
        // Of a gap and an overlap in one tiler, the trait solver and run-time code name different ones.
        (Err(a), Err(b)) if a.to_string().contains("overlap") && b.to_string().contains("gaps") => {}
        _ => assert_eq!(typed, dynamic),
    }
}

macro_rules! same {
    ($by_mode:literal: $a:ident, $($method:ident($($argument:expr)?)),+) => {$(
        agree($a.$method($($argument)?).map(Into::into), DynLayout::from($a).$method($($argument)?), $by_mode);
    )+};
}

/// Everything that takes a layout and a second one.
macro_rules! same_algebra {
    ($a:ident, $b:ident, $n:ident) => {
        same!(true: $a, try_compose($b), try_logical_divide($b), try_zipped_divide(($n, $b)));
        match $a.try_logical_product($b) {
            // The type of a product has no sign where the tiler's stride is run-time.
            Err(error) if error.to_string().contains("static part") => assert!($b.offsets().any(|offset| offset < 0)),
            _ => { same!(true: $a, try_logical_product($b), try_blocked_product($b)); }
        }
        same!(false: $a, try_complement(), try_complement_in($n * 6));
        let rounded_up = DynLayout::from($a).try_logical_divide(DynTiler::overhang($n));
        agree($a.try_logical_divide(overhang($n)).map(Into::into), rounded_up, true);
    };
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn all_run_time([p, q, r, s, t, n] in [(); 6].map(|()| extent()), [u, v, w, x, y] in [(); 5].map(|()| stride())) {
        let (a, b) = (layout!((p, (q, r)):(u, (v, w))), layout!((s, t):(x, y)));
        same_algebra!(a, b, n);
        same!(false: a, try_upcast(n));
    }

    #[test]
    fn mixed([p, q, s, n] in [(); 4].map(|()| extent()), [u, v, x] in [(); 3].map(|()| stride())) {
        let (a, b) = (layout!((4, (p, q)):(u, (1, v))), layout!((2, s):(1, x)));
        same_algebra!(a, b, n);
        match (a.try_upcast(n), DynLayout::from(a).try_upcast(n)) {
            // Under a run-time stride the 4 stays static in the result's type, so it cannot shrink.
            (Err(error), Ok(wide)) if wide.mode(0).size() < 4 => {
                prop_assert!(error.to_string().contains("does not fit the static part of its type"), "{error}");
            }
            (typed, dynamic) => agree(typed.map(Into::into), dynamic, false),
        }
    }

    #[test]
    fn static_with_a_run_time_tiler([s, t, n] in [(); 3].map(|()| extent()), [x, y] in [(); 2].map(|()| stride())) {
        let (a, b) = (layout!((4, (2, 6)):(12, (6, 1))), layout!((s, t):(x, y)));
        same_algebra!(a, b, n);
        same!(false: a, try_upcast(n));
    }

    #[test]
    fn indexing([p, q, r] in [(); 3].map(|()| extent()), [u, v, w] in [(); 3].map(|()| stride()), i in 0..9_usize, j in 0..40_usize) {
        let typed = layout!((p, (q, r)):(u, (v, w)));
        let dynamic = DynLayout::from(typed);
        prop_assert_eq!((dynamic.size(), dynamic.cosize(), dynamic.depth()), (typed.size(), typed.cosize(), typed.depth()));
        prop_assert!(dynamic.offsets().eq(typed.offsets()));
        prop_assert_eq!((dynamic.offset(j), dynamic.offset((i, j))), (typed.offset(j), typed.offset((i, j))));
        prop_assert_eq!(dynamic.try_index((i, j)), typed.try_index((i, j)));
        prop_assert_eq!(dynamic.try_slice((i, ..)), typed.try_slice((i, ..)).map(|(kept, offset)| (kept.into(), offset)));
        prop_assert_eq!(Layout::try_from(dynamic), Ok(typed));
    }
}
