//! Pictures: what they show, and that those in the docs are current.
#![cfg(feature = "alloc")]

mod docs;
mod tex;

use strida::picture::{Picture, PictureError};
use strida::prelude::*;

/// The rows of a picture's text table, each with its cells between `|`.
fn rows(picture: Result<Picture, PictureError>) -> Vec<String> {
    let cells = |line: &str| {
        line.split('|').map(|cell| cell.split_whitespace().collect::<Vec<_>>().join(" ")).collect::<Vec<_>>()
    };
    let table = picture.unwrap().to_string();
    table
        .lines()
        .filter(|line| line.ends_with('|'))
        .map(cells)
        .map(|cells| cells[1..cells.len() - 1].join("|"))
        .collect()
}

#[test]
fn the_first_mode_runs_down_and_the_others_across() {
    assert_eq!(rows(Picture::offsets(layout!((2, 2, 2):(-1, 10, 100)))), ["0|10|100|110", "-1|9|99|109"]);
    assert_eq!(rows(Picture::offsets(layout!(3:2))), ["0|2|4"]);
    assert_eq!(rows(Picture::offsets(DynLayout::new((), ()))), ["0"]);
}

#[test]
fn tiles_are_numbered_as_the_zipped_divide_numbers_them() {
    // Each offset of this layout is its index, so a cell names the element that it shows.
    let a = DynLayout::col_major((4, (2, 3), 2));
    for tiler in ["(2,3)", "<2:2,_>", "<_,<2,3>,1>", "(4,)", "(2,3):(1,8)", "6:2"] {
        let tiler: DynTiler = tiler.parse().unwrap();
        let (zipped, table) = (a.zipped_divide(&tiler), rows(Picture::tiles(&a, &tiler)).join("|"));
        for (index, offset) in zipped.offsets().enumerate() {
            let expected = format!("{offset} #{}", index / zipped.mode(0).size());
            assert!(table.split('|').any(|cell| cell == expected), "{tiler}: no {expected} in {table}");
        }
    }
}

#[test]
fn an_overhanging_tile_is_clipped() {
    let a = layout!((3, 3):(1, 3));
    assert_eq!(
        rows(Picture::tiles(a, DynTiler::overhang((2, 2)))),
        ["0 #0|3 #0|6 #2", "1 #0|4 #0|7 #2", "2 #1|5 #1|8 #3"]
    );
    assert_eq!(rows(Picture::tiles(layout!(2:1), DynTiler::overhang(1_usize << 30))), ["0 #0|1 #0"]);
}

#[test]
fn an_element_may_have_several_owners_or_none() {
    assert_eq!(rows(Picture::threads(layout!((2, 2):(0, 2)), 4)), ["T0+ V0||T0+ V1|"]);
}

#[test]
fn a_swizzle_spreads_a_column_over_the_banks() {
    let column = layout!(3:64);
    assert_eq!(rows(Picture::banks(column, swizzle!(0, 0, 0), 2)), ["0 b0|64 b0|128 b0"]);
    assert_eq!(rows(Picture::banks(column, swizzle!(3, 3, 3), 2)), ["0 b0|72 b4|144 b8"]);
}

#[test]
fn refusals() {
    let cases = [
        (Picture::offsets(DynLayout::new((0, 1_usize << 30), (1, 1))), "cannot draw: the layout is empty"),
        (Picture::offsets(DynLayout::col_major((129, 128))), "cannot draw: 129 by 128 cells are too many"),
        (Picture::offsets(DynLayout::col_major(1025)), "cannot draw: 1 by 1025 cells are too many"),
        (Picture::tiles(layout!(10:1), 4), "cannot divide: 10 is not a multiple of 4"),
        (Picture::threads(layout!(4:1), 4), "cannot draw: a (thread, value) layout has 2 modes, but this has 1"),
        (Picture::threads(layout!((2, 2):(1, 2)), 3), "cannot draw: position 3 is outside a tile of size 3"),
        (Picture::threads(layout!((1024, 1024):(0, 0)), 1), "cannot draw: 1048576 values are too many"),
        (Picture::banks(layout!(2:-1), swizzle!(0, 0, 0), 4), "cannot draw: offset -1 is negative"),
        (Picture::banks(layout!(2:1), swizzle!(0, 0, 0), 0), "cannot draw: an element of 0 bytes"),
    ];
    for (result, start) in cases {
        let message = result.unwrap_err().to_string();
        assert!(message.starts_with(start), "{message}");
    }
    assert_eq!(rows(Picture::offsets(DynLayout::col_major((128, 128)))).len(), 128);
}

#[test]
fn a_title_stays_text() {
    let picture = Picture::offsets(layout!(1:1)).unwrap().title("</text>&\"\u{1B}\n\\input{x}%é");
    assert!(picture.svg().contains(r"<title>&lt;/text&gt;&amp;&quot;  \input{x}%é</title>"));
    assert!(picture.latex().contains(r#"{</text>{\char38}"  {\char92}input{\char123}x{\char125}{\char37}é}"#));
    assert_eq!(picture.to_string().lines().next(), Some(r#"</text>&"  \input{x}%é"#));
}

#[test]
fn an_empty_tuple_is_a_mode_of_size_one() {
    let drawn = |text: &str| rows(Picture::offsets(text.parse::<DynLayout>().unwrap()));
    assert_eq!(drawn("(2,()):(1,())"), ["0", "1"]);
    assert_eq!(drawn("((),2):((),1)"), ["0|1"]);
    assert_eq!(drawn("(((),2),(),()):(((),1),(),())"), ["0", "1"]);
    assert_eq!(drawn("(()):(())"), ["0"]);
}

#[test]
fn latex_declares_each_character_beyond_ascii() {
    let document = Picture::offsets(layout!(1:1)).unwrap().title("é → 中").latex();
    for declaration in [r"{00E9}{\'{e}}", r"{2192}{$\rightarrow$}", "{4E2D}{[U+4E2D]}"] {
        assert!(document.contains(&format!("\\DeclareUnicodeCharacter{declaration}")), "{document}");
    }
}
