//! No input panics, and whatever is printed parses back.

use crate::strategies::{extent, seeded, wild_layout, wild_tiler};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use strida::picture::Picture;
use strida::prelude::*;

#[rustfmt::skip]
const FRAGMENTS: &[&str] = &[
    "(", "(", ")", ")", ",", ",", ":", "<", ">", "[", "]", "4", "8", "1", "0", "_", "-", "+", " ", "'", "\"", ".", "..",
    "0x", "{}", "#", "\n", "−", "\u{FEFF}", "４", "é", "\0", "overhang", "Sw", "cute", "::", "u64", "(4,8)", "(1,4)",
    "9223372036854775807", "18446744073709551616",
];

fn reads_back<T: std::str::FromStr<Err = ParseError> + std::fmt::Display + std::fmt::Debug + PartialEq>(text: &str) {
    match text.parse::<T>() {
        Ok(value) => assert_eq!(value.to_string().parse(), Ok(value)),
        Err(error) => {
            let line = text.split('\n').nth(error.line() - 1).expect("the error is on a line of the text");
            assert!((1..=line.chars().count() + 1).contains(&error.column()), "{error}");
            assert!(
                error.to_string().starts_with("cannot ") && !error.to_string().contains(char::is_control),
                "{error}"
            );
        }
    }
}

/// Up to 40 indices from each end of `layout`.
fn samples(layout: &DynLayout) -> impl Iterator<Item = usize> {
    (0..layout.size()).take(40).chain((0..layout.size()).rev().take(40))
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn any_text(fragments in vec(select(FRAGMENTS), 0..10)) {
        let text = fragments.concat();
        reads_back::<DynLayout>(&text);
        reads_back::<DynTiler>(&text);
        reads_back::<DynSwizzle>(&text);
    }

    #[test]
    fn damaged_text(tiler in wild_tiler(), place: proptest::sample::Index, fragment in select(FRAGMENTS)) {
        let mut text = tiler.to_string();
        prop_assert_eq!(text.parse(), Ok(tiler));
        text.insert_str(place.index(text.len() + 1), fragment);
        reads_back::<DynLayout>(&text);
        reads_back::<DynTiler>(&text);
    }

    #[test]
    fn any_operands(a in wild_layout(), b in wild_layout(), tiler in wild_tiler(), n in extent()) {
        let total = [a.coalesce(), a.filter(), a.nullspace(), a.compact_like(), a.right_inverse(), a.max_common_layout(&b)];
        let partial = [
            a.try_compose(&tiler), a.try_tiled_divide(&tiler), a.try_flat_product(&tiler), a.try_coalesce_by(&tiler),
            a.try_raked_product(&b), a.try_tile_to_shape(b.shape()), a.try_complement_in(b.shape()), a.try_complement(),
            a.try_left_inverse(), a.try_upcast(n), a.try_downcast(n), a.try_concat(&b),
            DynLayout::try_ordered(a.shape(), b.shape()),
        ];
        // The parser validates a layout afresh.
        for result in total.into_iter().chain(partial.into_iter().flatten()) {
            prop_assert_eq!(result.to_string().parse(), Ok(result));
        }
    }

    #[test]
    fn a_picture_gives_every_element_a_tile(a in wild_layout(), tiler in wild_tiler()) {
        if let Ok(picture) = Picture::tiles(&a, DynTiler::overhang(tiler)) {
            prop_assert_eq!(picture.to_string().matches('#').count(), a.size());
        }
    }

    #[test]
    fn laws_hold_for_any_operands(a in wild_layout(), b in wild_layout()) {
        if let Ok(r) = a.try_compose(&b) {
            prop_assert_eq!(r.size(), b.size());
            prop_assert!(samples(&b).all(|i| r.offset(i) == a.offset(b.offset(i) as usize)));
        }
        if let Ok(r) = a.try_left_inverse() {
            prop_assert!(samples(&a).all(|i| a.offset(r.offset(a.offset(i) as usize) as usize) == a.offset(i)));
        }
        if a.size() != 0 {
            let r = a.right_inverse();
            prop_assert!(samples(&r).all(|i| a.offset(r.offset(i) as usize) == i as isize));
        }
    }
}
