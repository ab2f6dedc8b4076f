//! What only a heap layout has: any rank, conversions, and at run time the refusals that are
//! compile errors for a typed one.

use std::collections::HashSet;
use strida::prelude::*;

fn layout(text: &str) -> DynLayout {
    text.parse().unwrap()
}

#[test]
fn refusals_have_the_words_of_the_compile_errors() {
    let a = layout("(4,(2,2,2)):(1,(4,8,16))");
    let cases = [
        (a.try_mode(2), "cannot select: mode 2 is out of range for rank 2"),
        (a.try_take(1..3), "cannot take: modes 1..3 are not a range of the layout's modes"),
        (a.try_compose((2, 2, 2)), "cannot compose: the tiler has 3 modes, but the layout has 2"),
        (a.try_compose(33), "cannot compose: position 32 is past the end of a layout of size 32"),
        (a.try_tile_to_shape(8), "cannot tile: the block has 2 modes, but the target shape has 1"),
        (a.try_zipped_divide((2, ..)), "cannot divide: a wildcard stands for a nested mode of rank 3"),
        (a.try_logical_divide(layout("(2,2,2):(1,3,4)")), "cannot divide: the tiler leaves gaps: stride 3"),
        (layout("(6,2):(1,7)").try_compose(layout("(3,2):(2,3)")), "cannot compose: the tiler's modes carry"),
        (DynLayout::try_ordered((2, 2), (0, 1, 2)), "cannot order: an order of rank 3"),
        (DynLayout::try_from_slices(&[2, 2], &[1]), "cannot build a layout: shape and stride are not congruent"),
    ];
    for (result, start) in cases {
        let message = result.unwrap_err().to_string();
        assert!(message.starts_with(start), "{message}");
    }
    assert_eq!(a.try_offset((1, 2, 3)).unwrap_err(), a.try_index([0, 0, 0]).unwrap_err());
    assert!(DynSwizzle::try_new(3, 0, -2).is_err() && DynSwizzle::try_new(u32::MAX, 1, i32::MIN).is_err());
}

#[test]
#[should_panic(expected = "cannot divide: 10 is not a multiple of 4")]
fn the_plain_twin_panics() {
    layout("10:1").logical_divide(4);
}

#[test]
fn rank_has_no_limit() {
    let a = DynLayout::row_major(vec![2; 20]);
    assert_eq!(a.group(0..5).flatten(), a);
    assert_eq!(a.flat_divide(vec![2; 20]).rank(), 40);
}

#[test]
fn equality_is_by_spelling() {
    let texts = ["4:1", "_4:_1", "(4):(1)", "(2,2):(1,2)", "((2),2):((1),2)", "(2,(2)):(1,(2))"];
    assert_eq!(texts.map(layout).into_iter().collect::<HashSet<_>>().len(), 5);
}

#[test]
fn the_way_back_checks_nesting_values_and_signs() {
    type Rows = Layout![(usize, 8):(usize, 1)];
    assert_eq!(Rows::try_from(layout("(3,8):(10,1)")).unwrap().to_string(), "(3,_8):(10,_1)");
    for wrong in ["(3,4):(10,1)", "(3,8):(-10,1)", "(3,(8)):(10,(1))", "(3,8,1):(10,1,0)", "3:10"] {
        assert!(Rows::try_from(layout(wrong)).is_err(), "{wrong}");
    }
}

#[test]
fn a_period_beyond_isize_matters_only_if_it_is_reached() {
    let a = DynLayout::new(2, isize::MAX / 2 + 1);
    assert_eq!(a.logical_product(2).mode(1), DynLayout::new(2, 1));
    assert!(a.try_logical_product(&a).is_err());
}

#[test]
fn shapes_measure_and_compare_as_typed_ones_do() {
    let (typed, coarse) = (shape!(3, (2, 4)), shape!(3, 8));
    let (shape, flat): (DynTuple<usize>, DynTuple<usize>) = (typed.into(), coarse.into());
    assert_eq!((shape.size(), shape.rank(), shape.depth()), (typed.size(), typed.rank(), typed.depth()));
    assert_eq!(shape.product_each(), typed.product_each().into());
    assert_eq!([shape.congruent(&shape), shape.congruent(&flat), flat.congruent(&shape)], [true, false, false]);
    assert_eq!(
        [flat.compatible(&shape), shape.compatible(&flat)],
        [coarse.compatible(typed), typed.compatible(coarse)]
    );
    assert!((0..24).all(|index| shape.index_of(shape.coord_of(index)) == index));
    assert_eq!(shape.try_index_of((3, 0)), typed.try_index_of((3, 0)));
    assert_eq!(shape.inner_product(&(10, (-1, 100)).into()), typed.inner_product((10, (-1, 100))));
}

#[test]
fn a_swizzled_layout_matches_the_typed_one_and_parses_back() {
    let typed = layout!((8, 8):(8, 1)).swizzled(swizzle!(3, 0, 3));
    let by_value = DynLayout::from(typed.plain()).swizzled(swizzle!(3, 0, 3));
    let (typed, by_value) = (typed.zipped_divide(shape!(2, 4)), by_value.zipped_divide((2, 4)));
    assert_eq!(typed.to_string().parse(), Ok(by_value.clone()));
    for k in 0..8 {
        let (typed, by_value) = (typed.slice((.., k)), by_value.slice((.., k)));
        assert!(typed.offsets().eq(by_value.offsets()));
        assert_eq!(typed.to_string().parse(), Ok(by_value.clone()));
        assert_eq!(by_value.to_string().parse(), Ok(by_value));
    }
    let column = |text: &str| text.parse::<DynSwizzled>().unwrap_err().column();
    assert_eq!([column("Sw<3,0,3> o (1,2) o 8:1"), column("Sw<3,0,3> o 0 o 8:?")], [13, 19]);
    assert!("Sw<3,0,3> o 8:1".parse::<DynSwizzled>().is_err() && "".parse::<DynSwizzled>().is_err());
}
