//! The generated code, against the typed algebra. Any warning in it fails the build.
#![deny(warnings, unused_results, unused_qualifications, trivial_numeric_casts)]

use cute::prelude::*;
use std::array::from_fn;
use tile_macro::{tiled, transposed, typed};

mod facade {
    pub use ::cute as inner;
}

#[tiled(layout = (8, 6):(6, 1), tile = (4, 2), crate = ::cute)]
struct Matrix;

#[tiled(layout = (4, (2, 3)):(-1, (-12, 4)), tile = <2:2, _>, crate = facade::inner,)]
struct Flipped;

#[tiled(layout = (1080, 1_920):(1920, 1), tile = (8, 8), crate = ::cute)]
struct Frame;

#[tiled(layout = (2,2,2,2,2,2,2,2,2,2,2,2,2):(1,2,4,8,16,32,64,128,256,512,1024,2048,4096), tile = (2,), crate = ::cute)]
struct Cube;

#[tiled(layout = (4, 2):(0, 0), tile = (4, 1))]
struct Broadcast;

#[test]
fn the_typed_layout_is_that_of_the_typed_divide() {
    assert_eq!(Matrix::TILES, layout!((8, 6):(6, 1)).zipped_divide(shape!(4, 2)));
    assert_eq!(Flipped::TILES, layout!((4, (2, 3)):(-1, (-12, 4))).zipped_divide((layout!(2:2), ..)));
    assert_eq!(Frame::TILES.to_string(), "((_8,_8),(_135,_240)):((_1920,_1),(_15360,_8))");
}

#[test]
fn modes_past_twelve_nest_and_keep_their_offsets() {
    assert_eq!(Cube::TILES.mode::<1>().rank(), 12);
    assert!(Cube::TILES.offsets().eq(0..8192));
}

#[test]
fn read_gives_each_tile() {
    let buffer = from_fn(|k| k);
    for tile in 0..Matrix::TILE_COUNT {
        assert_eq!(Matrix::read(&buffer, tile), from_fn(|element| Matrix::TILES.index((element, tile))));
    }
    let buffer = from_fn(|k| k);
    for tile in 0..Flipped::TILE_COUNT {
        assert_eq!(Flipped::read(&buffer, tile), from_fn(|element| Flipped::TILES.index((element, tile))));
    }
    assert_eq!(Broadcast::read(&[7], 1), [7; 4]);
}

#[test]
fn write_changes_only_its_tile() {
    let mut buffer = [0; Matrix::LEN];
    Matrix::write(&mut buffer, 3, [1, 2, 3, 4, 5, 6, 7, 8]);
    assert_eq!(Matrix::read(&buffer, 3), [1, 2, 3, 4, 5, 6, 7, 8]);
    assert_eq!(buffer.iter().sum::<i32>(), 36);
}

#[test]
#[should_panic(expected = "there is no such tile")]
fn a_tile_out_of_range_panics() {
    let _ = Matrix::read(&[0; Matrix::LEN], Matrix::TILE_COUNT);
}

#[test]
fn the_offset_expression_is_constant_and_continues_past_the_end() {
    const CORNER: isize = Frame::offset(63, Frame::TILE_COUNT - 1);
    assert_eq!(CORNER, 1080 * 1920 - 1);
    for (element, tile) in (0..12).flat_map(|element| (0..12).map(move |tile| (element, tile))) {
        assert_eq!(Flipped::offset(element, tile), Flipped::TILES.offset((element, tile)));
        assert_eq!(Broadcast::offset(element, tile), 0);
    }
}

#[test]
fn leaves_pass_through_macro_rules() {
    macro_rules! square {
        ($name:ident, $side:expr, $step:literal) => {
            #[tiled(layout = ($side, $side):($step, $side), tile = ($side, 1))]
            struct $name;
        };
    }
    square!(Square, 3, -1);
    assert_eq!(Square::read(&from_fn(|k| k), 1), [5, 4, 3]);
}

#[test]
fn run_time_leaves_pass_through() {
    const DEPTH: usize = 3;
    let (h, w) = (4_usize, 6_usize);
    let reversed = transposed!(facade::inner, ((h + 1) * 2, (w, 2), {DEPTH}):(-w * 6, (6, 3), 1));
    assert_eq!(reversed.to_string(), "(_3,(6,_2),10):(_1,(_6,_3),-36)");
}

#[test]
fn a_fragment_means_what_it_means_in_layout() {
    macro_rules! both {
        ($n:expr) => {
            (
                transposed!(facade::inner, ($n * 2, $n):(1, 24 / $n)).to_string(),
                facade::inner::layout!(($n, $n * 2):(24 / $n, 1)).to_string(),
            )
        };
    }
    let (a, b) = (3_usize, 1_usize);
    assert_eq!(both!(a + b), ("(4,8):(6,_1)".into(), "(4,8):(6,_1)".into()));
    assert_eq!(both!((a + b) * 2), ("(8,16):(3,_1)".into(), "(8,16):(3,_1)".into()));
}

const ROWS: usize = 4;

#[tiled(layout = (8, 6):(-6, 1), tile = ({ROWS}, 2), crate = ::cute)]
struct Named;

#[tiled(layout = (8, 6):(-6, 1), tile = (4, 2), crate = ::cute)]
struct Unrolled;

#[test]
fn a_named_constant_gives_what_its_literal_gives() {
    assert_eq!((Named::TILES, Named::TILE_COUNT), (Unrolled::TILES, Unrolled::TILE_COUNT));
    let (mut named, mut unrolled) = (from_fn(|k| k), from_fn(|k| k));
    for tile in 0..Named::TILE_COUNT {
        assert_eq!(Named::offset(5, tile), Unrolled::offset(5, tile));
        assert_eq!(Named::read(&named, tile), Unrolled::read(&unrolled, tile));
        Named::write(&mut named, tile, from_fn(|k| 100 + k));
        Unrolled::write(&mut unrolled, tile, from_fn(|k| 100 + k));
        assert_eq!(named, unrolled);
    }
}

#[test]
fn each_value_has_the_type_that_is_written_for_it() {
    let n = 3_usize;
    assert_eq!(typed!(cute, shape({ ROWS }, (n + 1, 2))), shape!(4, (n + 1, 2)));
    assert_eq!(typed!(cute, layout (n, {ROWS}, 2):(-{ROWS}, -n, n)).to_string(), "(3,_4,_2):(_-4,-3,3)");
    assert_eq!(typed!(cute, tiler <{ROWS}:n, _, (n, 2)>), (layout!(4:n), .., shape!(n, 2)));
    assert_eq!(layout!(10:1).logical_divide(typed!(cute, tiler overhang({ ROWS }))), layout!((4, 3):(1, 4)));
    assert_eq!(typed!(cute, swizzled Sw<1, 0, -{ROWS}> o n:1), layout!(n:1).swizzled(swizzle!(1, 0, -4)));
}
