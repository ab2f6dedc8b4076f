//! Layouts as people paste them.

use strida::prelude::*;

fn error(text: &str) -> String {
    text.parse::<DynLayout>().unwrap_err().to_string()
}

#[test]
fn every_spelling_gives_the_same_layout() {
    let spellings = [
        "(4,1024):(-1,4)",
        "(_4,1024):(_-1,_4)",
        "(_4{}, 1'024) : (-_1, +4)",
        "[4, 1_024,]:[- 1, 0x4,]",
        "\u{FEFF}(4,\u{A0}1\u{202F}024):(\u{2212}1,\u{200B}4)\r\n",
        "（４，１０２４）：（－１，４）",
        "(\n\t4usize, // rows\n\t1024UL # columns\n):(\u{2013}1,4);",
        "\u{201C}(4,1024):(-1,4)\u{201D},",
        "`(4,1024):(-1,4)`.",
    ];
    for text in spellings {
        assert_eq!(text.parse(), Ok(DynLayout::new((4, 1024), (-1, 4))), "{text:?}");
    }
}

#[test]
fn a_tuple_of_one_is_not_its_mode() {
    assert_eq!("(4,):(1,)".parse(), Ok(DynLayout::new((4,), (1,))));
    assert_eq!("(4):(1)".parse(), Ok(DynLayout::new((4,), (1,))));
    assert_ne!("(4):(1)".parse(), Ok(DynLayout::new(4, 1)));
}

#[test]
fn a_bare_shape_is_a_column_major_layout_or_a_tiler_by_mode() {
    assert_eq!("(4,(2,3))".parse(), Ok(DynLayout::new((4, (2, 3)), (1, (4, 8)))));
    assert_eq!("(4,None,2:2)".parse(), Ok(DynTiler::from((4, .., layout!(2:2)))));
    assert_eq!("(2,(_,..))".parse(), Ok(DynTuple::<Option<usize>>::from((2, (.., ..)))));
}

#[test]
fn an_error_names_the_cause_and_the_place() {
    let cases = [
        (" ", "the text is blank (column 1)"),
        ("(4,8", "expected `,` or `)`, found the end of the text (column 5)"),
        ("(4,,8)", "expected an integer or `(`, found `,` (column 4)"),
        ("(4,\n n)", "expected an integer or `(`, found `n` (line 2, column 2)"),
        ("(4,8):(1,4):2", "expected the end of the text, found `:` (column 12)"),
        ("(4,-8)", "`-8` is negative (column 4)"),
        ("(4,_):(1,4)", "found `_` (column 4)"),
        ("(4,?):(1,4)", "put its value in the place of a run-time leaf (column 4)"),
        ("(4,8):(1@0,1@1)", "not a basis vector (column 9)"),
        ("Sw<3,0,3> o _0 o 64:1", "give a swizzle and its layout separately (column 11)"),
        ("(1,024):(1,1)", "to group digits write `1_024` (column 4)"),
        ("1,920:1", "digits are grouped as `1_024` (column 2)"),
        ("(4 8)", "a comma separates modes, and digits are grouped as `1_024` (column 4)"),
        ("1.024:1", "expected a whole number: to group digits, write `1_024` (column 1)"),
        ("4k:1", "its digits run into `k` (column 1)"),
        ("4×8", "found `×` (U+00D7) (column 2)"),
        ("4:9223372036854775808", "is out of range (column 3)"),
        ("99999999999999999999", "the integer does not fit 64 bits (column 1)"),
        ("(4,(2,2)):(1,(4,8,16))", "a shape of rank 2 has a stride of rank 3 (column 14)"),
        ("(3,7,29,36760123,823996703)", "the size or the span does not fit `isize` (column 1)"),
    ];
    for (text, ending) in cases {
        assert!(error(text).ends_with(ending), "{text}: {}", error(text));
    }
}

#[test]
fn limits_are_exact() {
    let nested = |depth| format!("{}1{}", "(".repeat(depth), ")".repeat(depth));
    assert_eq!(nested(64).parse::<DynLayout>().unwrap().depth(), 64);
    assert_eq!(error(&nested(65)), "cannot parse: brackets nest more than 64 deep (column 65)");
    assert_eq!(error(&"f(".repeat(30_000)), "cannot parse: brackets nest more than 64 deep (column 130)");

    let wide = |rank| format!("({})", "1,".repeat(rank));
    assert_eq!(wide(511).parse::<DynLayout>().unwrap().rank(), 511);
    assert!(error(&wide(512)).contains("more than 512 integers and tuples"));

    let long = |length: usize| format!("{}4", " ".repeat(length - 1));
    assert_eq!(long(65_536).parse(), Ok(DynLayout::new(4, 1)));
    assert!(error(&long(65_537)).contains("longer than 65536 bytes"));
}

#[test]
fn nesting_needs_little_stack() {
    let nested = |depth: usize, [open, close]: [&str; 2]| format!("{}1{}", open.repeat(depth), close.repeat(depth));
    let on_stack = |kilobytes: usize, work: Box<dyn FnOnce() + Send>| {
        std::thread::Builder::new().stack_size(kilobytes << 10).spawn(work).unwrap().join().unwrap();
    };
    for brackets in [["(", ")"], ["[", "]"], ["<", ">"], ["overhang(", ")"], ["f<", ">"], ["(", ""], ["(1:", ")"]] {
        let text = nested(100, brackets);
        let errors = move || [text.parse::<DynLayout>().unwrap_err(), text.parse::<DynTiler>().unwrap_err()];
        on_stack(32, Box::new(move || assert!(errors().iter().all(|error| error.to_string().contains("64 deep")))));
    }
    // The deepest text that is allowed fits the 128 KB of a thread under musl, in a debug build too.
    let (half, tiler) = (nested(64, ["(", ")"]), nested(64, ["overhang(", ")"]));
    on_stack(
        128,
        Box::new(move || {
            let text = format!("{half}:{half}");
            assert_eq!(text.parse::<DynLayout>().unwrap().to_string(), text);
            assert!(half.parse::<DynTiler>().is_ok() && tiler.parse::<DynTiler>().is_ok());
        }),
    );
}
