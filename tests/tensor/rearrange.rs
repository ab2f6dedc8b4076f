//! Patterns, against the answers of einops itself.

use crate::support::*;
use strida::layouts::HasRank;
use strida::prelude::*;
use strida::{rearrange, try_rearrange};

fn integers(text: &str) -> Vec<usize> {
    text.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

/// Each line: the shape, the patterns, the result's shape and its elements.
fn answers() -> impl Iterator<Item = (Vec<usize>, &'static str, Vec<usize>, Vec<usize>)> {
    include_str!("einops.txt").lines().filter(|line| !line.starts_with('#')).map(|line| {
        let [shape, patterns, result, elements] = line.split('|').collect::<Vec<_>>()[..] else { panic!("{line}") };
        (integers(shape), patterns.trim(), integers(result), integers(elements))
    })
}

fn apply<'a>(view: View<'a, usize, DynLayout>, step: &str) -> Result<View<'a, usize, DynLayout>, Error> {
    let (pattern, sizes) = step.split_once(',').unwrap_or((step, ""));
    let sizes = sizes.split_whitespace().map(|size| size.split_once('=').unwrap());
    view.try_rearrange(pattern, &sizes.map(|(name, size)| (name, size.parse().unwrap())).collect::<Vec<_>>())
}

/// Whether some layout lists these offsets.
fn is_a_layout(offsets: &[isize]) -> bool {
    let Some(stride) = offsets.get(1).map(|second| second - offsets[0]) else { return true };
    (2..=offsets.len()).filter(|&run| offsets.len().is_multiple_of(run)).any(|run| {
        offsets.chunks(run).all(|chunk| chunk.windows(2).all(|pair| pair[1] - pair[0] == stride))
            && is_a_layout(&offsets.iter().copied().step_by(run).collect::<Vec<_>>())
    })
}

/// Whether a layout can hold this array: it is a sum of one layout along each axis.
fn is_a_view(shape: &[usize], elements: &[usize]) -> bool {
    let positions = DynLayout::row_major(shape);
    let along =
        |axis: usize| positions.mode(axis).offsets().map(|at| elements[at as usize] as isize).collect::<Vec<_>>();
    let sum = |at: usize| {
        (0..shape.len()).map(move |axis| along(axis)[at / shape[axis + 1..].iter().product::<usize>() % shape[axis]])
    };
    (0..shape.len()).all(|axis| is_a_layout(&along(axis)))
        && (0..elements.len()).all(|at| sum(at).sum::<isize>() == elements[at] as isize)
}

#[test]
fn run_time_patterns_agree_with_einops_or_have_no_view() {
    let (mut agreed, mut refused) = (0, 0);
    for (shape, patterns, sizes, elements) in answers() {
        let data = numbers(shape.iter().product());
        match patterns.split(';').try_fold(View::new(&data, DynLayout::row_major(shape)).unwrap(), apply) {
            Ok(view) => {
                let copy = view.to_c_order();
                assert_eq!((copy.layout().shape(), copy.into_vec()), (sizes.into(), elements), "{patterns}");
                agreed += 1;
            }
            Err(error) => {
                assert!(error.to_string().contains("split unevenly"), "{patterns}: {error}");
                refused += usize::from(is_a_view(&sizes, &elements));
            }
        }
    }
    assert!(agreed >= 110 && refused <= 2, "{agreed} agreed, and {refused} were refused though they have a view");
}

#[track_caller]
fn assert_answer<L: ViewLayout>(view: View<usize, L>, patterns: &str) {
    let (.., sizes, elements) = answers().find(|answer| answer.1 == patterns).unwrap();
    let expected = View::new(&elements, DynLayout::row_major(sizes)).unwrap();
    assert_eq!(view, expected, "{patterns}");
    assert_eq!(view.to_c_order().into_vec(), elements, "{patterns}");
}

/// Applies patterns to a static layout, to a run-time one, and to a `DynLayout`.
macro_rules! check {
    ($shape:tt, $text:literal: $([$($pattern:tt)*])+) => {
        check!(row_major(shape!$shape); $text $([$($pattern)*])+);
        check!(row_major($shape); $text $([$($pattern)*])+);
        check!(DynLayout::row_major($shape); $text $([$($pattern)*])+);
    };
    ($layout:expr; $text:literal $([$($pattern:tt)*])+) => {{
        let data = numbers($layout.size());
        let view = View::new(&data, $layout).unwrap();
        $(let view = rearrange!(view, $($pattern)*);)+
        assert_answer(view, $text);
    }};
}

#[test]
fn the_macro_agrees_with_einops() {
    let (two, three) = (2, 3);
    check!((2, 3, 8), "b t (h d) -> b h t d, h=4": [b t (h d) -> b h t d, h = 4]);
    check!((2, 3, 8), "b t (h d) -> b h t d, h=4; b h t d -> b t (h d)":
        [b t (h d) -> b h t d, h = two * two] [b h t d -> b t (h d)]);
    check!((4, 6, 3), "(h p) (w q) c -> (h w) (p q c), p=2 q=3": [(h p) (w q) c -> (h w) (p q c), q = three, p = 2,]);
    check!((2, 3, 4, 2), "... c -> c ...": [... c -> c ...]);
    check!((2, 3, 4, 2), "b ... c -> c (...) b": [b ... c -> c (...) b]);
    check!((2, 3), "a b ... -> (... b) () a 1": [a b ... -> (... b) () a 1]);
    check!((2, 1, 3, 1), "a () b 1 -> b (1 a)": [a () b 1 -> b (1 a)]);
    check!((2, 0, 4), "a b (c d) -> (d a) b c, d=2": [a b (c d) -> (d a) b c, d = 2]);
    check!((3, 0), "a (b c) -> c (a b), c=2": [a (b c) -> c (a b), c = (1 + 1)]);
    check!((1,), "() ->": [() -> ]);
    check!((6,), "in -> in (), in=6": [in -> in (), in = 6]);
}

#[test]
fn the_macro_splits_merged_modes() {
    check!((2, 3, 4), "a b c -> (c a) b; (c a) b -> a (b c), a=2": [a b c -> (c a) b] [(c a) b -> a (b c), a = 2]);
    check!((2, 3, 4), "a b c -> (c a b); (x y) -> y x, x=2": [a b c -> (c a b)] [(x y) -> y x, x = 2]);
    check!((2, 3, 4), "a b c -> b (a c); b (x y z) -> z (x b) y, y=2 z=2":
        [a b c -> b (a c)] [b (x y z) -> z (x b) y, y = 2, z = 2]);
}

#[test]
fn static_numbers_stay_static() {
    const HEADS: usize = 12;
    let fixed = rearrange!(row_major(shape!(2, 197, 768)), b t (h d) -> b h t d, h = {HEADS});
    assert_eq!(fixed, layout!((2, 12, 197, 64):(151296, 64, 768, 1)));

    let heads = rearrange!(row_major((5, 24)), t (h d) -> h t d, h = 12);
    assert_eq!(heads.to_string(), "(_12,5,2):(2,24,_1)");
    let merged = rearrange!(heads, h t d -> (t h) d);
    assert_eq!(rearrange!(merged, (t h) d -> h t d, h = 12), heads);
    assert_eq!(rearrange!(row_major((5, 3)), n c -> c n, c = 3).to_string(), "(_3,5):(_1,3)");
    assert_eq!(rearrange!(row_major(shape!(5, 3)), n c -> c n, c = 1 + 2), layout!((3, 5):(1, 3)));
}

#[test]
fn owners_mutable_and_swizzled_views() {
    let mut owner = HeapTensor::<usize, _>::new(row_major((2, 6)));
    rearrange!(owner.view_mut(), a (b c) -> (c a b), c = 2).copy_from(View::new(&numbers(12), layout!(12:1)).unwrap());
    assert_eq!(rearrange!(owner, a b -> (a b)).to_vec(), [0, 6, 1, 7, 2, 8, 3, 9, 4, 10, 5, 11]);
    assert_eq!(rearrange!(owner.to_heap(), a b -> b a).size(), owner.size());

    let data = numbers(64);
    let tile = View::new(&data, row_major(shape!(8, 8))).unwrap().swizzled(swizzle!(3, 0, 3)).unwrap();
    assert_eq!(rearrange!(tile, (a b) c -> c b a, a = 2)[(5, 3, 1)], tile[(7, 5)]);
}

#[test]
fn generic_code_needs_only_the_rank() {
    fn heads<L: HasRank<2>>(tokens: View<usize, L>) -> Vec<usize> {
        rearrange!(tokens, t (h d) -> h t d, h = 2).to_c_order().into_vec()
    }
    assert_eq!(heads(matrix(&[[0, 1, 2, 3], [4, 5, 6, 7]])), [0, 1, 4, 5, 2, 3, 6, 7]);
}

#[test]
fn sizes_that_do_not_fit_are_refused_alike() {
    macro_rules! refused {
        ($layout:expr, [$($pattern:tt)*], $cause:literal) => {
            let expected = concat!("cannot rearrange: ", $cause);
            assert_eq!(error_of(try_rearrange!($layout, $($pattern)*)), expected);
            assert_eq!(error_of(try_rearrange!(DynLayout::from($layout), $($pattern)*)), expected);
        };
    }
    let (zero, huge) = (0, usize::MAX / 4);
    refused!(row_major((4, 6)), [a (b c) -> a b c, b = 4], "6 is not a multiple of 4");
    refused!(row_major((4, 6)), [a (b c) -> a b c, b = 4, c = 2], "a mode of size 6 is given the size 8");
    refused!(row_major((4, 6)), [a() -> a], "a mode of size 6 is given the size 1");
    refused!(row_major((4, 0)), [a (b c) -> a b c, b = zero], "an extent or a factor is 0");
    refused!(row_major((4, 0)), [a (b c) -> a b c, b = huge], "the size or the span does not fit `isize`");
    refused!(
        row_major(((3, 2),)),
        [(a b) -> b a, b = 2],
        "no view has these elements, since a nested mode is split unevenly"
    );
    assert!(panic_of(|| rearrange!(row_major((6,)), (a b) -> b a, a = 4)).contains("6 is not a multiple of 4"));
}

#[test]
fn a_flaw_in_a_pattern_is_named() {
    let long = (0..33).map(|k| format!("a{k} ")).collect::<String>() + "->";
    type Sizes = &'static [(&'static str, usize)];
    let flaws: &[(&str, Sizes, &str)] = &[
        ("a b -> a", &[], "`b` is missing on the right"),
        ("a b -> a c", &[], "`c` is unknown: it is not on the left"),
        ("a a -> a", &[], "`a` is repeated"),
        ("a b -> b a b", &[], "`b` is repeated"),
        ("a b -> b a", &[("a", 4), ("a", 4)], "`a` is repeated"),
        ("a ... -> a", &[], "`...` is missing on the right"),
        ("a b -> b a", &[("h", 2)], "`h` has a size, but is not in the pattern"),
        ("a (b c) -> a b c", &[], "`b` needs a size: only one in a group can be inferred"),
        ("a (...) -> ... a", &[], "`...` cannot stand there in a pattern"),
        ("a ((b)) -> a b", &[], "`(` cannot stand there in a pattern"),
        ("a, b -> b a", &[], "`,` cannot stand there in a pattern"),
        ("a (b 2) -> a b", &[], "`2` cannot stand there in a pattern"),
        ("a b -> b a -> a b", &[], "`->` cannot stand there in a pattern"),
        ("a (b -> a b", &[], "the pattern lacks a `)`"),
        ("", &[], "the pattern lacks a `->`"),
        ("a b c -> c b a", &[], "the pattern names 3 modes, but the layout has 2"),
        ("a the_number_of_attention_heads -> a", &[], "`the_number_of_attenti…` is missing on the right"),
        (&long, &[], "a side of the pattern has more than 32 names or modes"),
    ];
    for (pattern, sizes, cause) in flaws {
        assert_eq!(
            error_of(DynLayout::row_major([4, 6]).try_rearrange(pattern, sizes)),
            format!("cannot rearrange: {cause}")
        );
    }
}

#[test]
fn a_pasted_pattern_means_the_same() {
    let read = |pattern| DynLayout::row_major([4, 6, 2]).rearrange(pattern, &[]);
    for pasted in ["\u{feff} a\u{a0}b\t…\r\n→ （b\u{200b} a）…\n", "α β ...–>(β α)...", "高 宽 ... -> (宽 高) ..."]
    {
        assert_eq!(read(pasted), read("a b ... -> (b a) ..."));
    }
}
