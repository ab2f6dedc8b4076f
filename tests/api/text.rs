//! A layout's printed text, which users may have stored. Each line must always print and parse.

use std::fmt::Display;
use strida::prelude::*;

#[track_caller]
fn pin_text(layout: impl Into<DynLayout> + Display, text: &str) {
    assert_eq!(layout.to_string(), text);
    assert_eq!(text.parse(), Ok(layout.into()));
}

#[test]
fn plain_layouts() {
    let (n, back) = (1920_usize, -3_isize);
    pin_text(layout!(8:1), "_8:_1");
    pin_text(layout!((8):(1)), "(_8):(_1)");
    pin_text(Layout::new((), ()), "():()");
    pin_text(layout!((0, (n, 2)):(-1, (back, 0))), "(_0,(1920,_2)):(_-1,(-3,_0))");
    pin_text(layout!((2, 50257):(1099511627776, n)), "(_2,_50257):(_1099511627776,1920)");
    pin_text(DynLayout::new((4, (2, 3)), (-1, (4, 8))), "(4,(2,3)):(-1,(4,8))");
    assert_eq!("(1920,_3):(_3,_1)".parse(), Ok(layout!((n, 3):(3, 1))));
}

#[test]
fn swizzled_layouts() {
    let (typed, heap) = (layout!((8, 8):(8, 1)).swizzled(swizzle!(3, 0, 3)), DynLayout::row_major((8, 8)));
    let heap = heap.swizzled(swizzle!(3, 0, 3));
    for (printed, text, value) in [
        (typed.to_string(), "Sw<3,0,3> o _0 o (_8,_8):(_8,_1)", heap.clone()),
        (typed.slice((1, ..)).to_string(), "Sw<3,0,3> o 8 o (_8):(_1)", heap.slice((1, ..))),
        (heap.to_string(), "Sw<3,0,3> o 0 o (8,8):(8,1)", heap.clone()),
    ] {
        assert_eq!(printed, text);
        assert_eq!(text.parse(), Ok(value));
    }
}
