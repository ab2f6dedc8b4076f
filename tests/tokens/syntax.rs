//! Shapes, tilers and swizzled layouts with leaves that a macro cannot know.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use strida::tokens::{LeafKind, ShapeSyntax, SwizzledSyntax, TilerForm, TilerSyntax};
use strida::{DynTuple, LayoutSyntax};
use syn::parse::Parse;

fn text(tokens: TokenStream) -> String {
    tokens.to_string().replace(' ', "")
}

fn refusal<T: Parse>(source: &str) -> String {
    syn::parse_str::<T>(source).err().expect(source).to_string()
}

#[test]
fn a_leaf_tells_its_kind() {
    use LeafKind::{Constant, Literal, RunTime};

    let layout: LayoutSyntax = syn::parse_str("(4, {N}, n, {2}, N, {N} * 2):(-1, -{N * 2}, -n, _-3, 0, f())").unwrap();
    let kinds = |tree: &DynTuple<strida::LeafSyntax>| tree.leaves().map(|leaf| leaf.kind()).collect::<Vec<_>>();
    assert_eq!(kinds(layout.shape()), [Literal(4), Constant, RunTime, Literal(2), RunTime, RunTime]);
    assert_eq!(kinds(layout.stride()), [Literal(-1), Constant, RunTime, Literal(-3), Literal(0), RunTime]);
    assert_eq!(
        text(layout.type_tokens(&quote!(s))),
        "s::Layout![(4,{N},usize,{2},usize,usize,):(-1,-{N*2},isize,-3,0,usize,)]"
    );
}

#[test]
fn a_tiler_of_literals_is_the_one_of_the_text() {
    for source in ["4", "_", "4:-2", "(4, ..)", "<(4)>", "<(2,2):(1,4), <3, 2:1>>", "overhang((4, 2:3,))", "(_4:_1, _)"]
    {
        let tiler: TilerSyntax = syn::parse_str(source).unwrap();
        assert_eq!(tiler.to_tiler().unwrap(), source.parse().unwrap());
        let again: TilerSyntax = syn::parse2(tiler.to_token_stream()).unwrap();
        assert_eq!(again.to_tiler().unwrap(), source.parse().unwrap());
    }
}

#[test]
fn a_tiler_takes_any_expression() {
    let cases = [
        ("n * 2:m::K", "s::layout!(n*2:m::K)"),
        ("m::K", "s::shape!(m::K)"),
        ("((a + b) * 2, ..)", "(s::shape!((a+b)*2),..,)"),
        ("<m::K, <(a + b) * 2:{K}>>", "(s::shape!(m::K),(s::layout!((a+b)*2:{K}),),)"),
        ("<(n >> 1, 2):(1, n)>", "(s::layout!((n>>1,2,):(1,n,)),)"),
        ("overhang({K})", "s::overhang(s::shape!({K}))"),
    ];
    for (source, value) in cases {
        let tiler: TilerSyntax = syn::parse_str(source).unwrap();
        assert_eq!(text(tiler.value_tokens(&quote!(s))), value);
        assert!(tiler.to_tiler().unwrap_err().to_string().contains("expected an integer literal"));
    }
    let pair: TilerSyntax = syn::parse_str("(n, _)").unwrap();
    assert!(matches!(pair.form(), TilerForm::ByMode(modes) if matches!(modes[1].form(), TilerForm::Wildcard)));
    assert!(refusal::<TilerSyntax>("<-n>").contains("an extent is negative"));
    assert!(refusal::<TilerSyntax>("<n:>").contains("expected an expression"));
    assert!(refusal::<TilerSyntax>(&"<".repeat(100)).contains("64 deep"));
}

#[test]
fn a_shape_is_read_as_in_a_layout() {
    let shape: ShapeSyntax = syn::parse_str("(4, (_2, {3}))").unwrap();
    assert_eq!(shape.to_shape().unwrap(), DynTuple::from((4_usize, (2_usize, 3_usize))));
    assert!(syn::parse_str::<ShapeSyntax>("(4, n)").unwrap().to_shape().is_err());
    assert!(refusal::<ShapeSyntax>("(4, -1)").contains("an extent is negative"));
}

#[test]
fn a_swizzled_layout_is_read_as_it_prints() {
    for source in ["Sw<3,0,3> o _0 o (_8,_8):(_8,_1)", "Sw<1,0,-2> o 0 o 8:1"] {
        let swizzled: SwizzledSyntax = syn::parse_str(source).unwrap();
        assert_eq!(swizzled.to_swizzled().unwrap(), source.parse().unwrap());
        let again: SwizzledSyntax = syn::parse2(swizzled.to_token_stream()).unwrap();
        assert_eq!(again.to_swizzled().unwrap(), source.parse().unwrap());
    }
    for source in ["Sw<3,0> o 8:1", "Sw<3,0,n> o 8:1", "Sw<3,-1,3> o 8:1"] {
        assert!(refusal::<SwizzledSyntax>(source).contains("three static integers"));
    }
    assert!(refusal::<SwizzledSyntax>("Sw<3,0,3> o 8 o 8:1").contains("must be 0"));
    for source in ["Sw<3,0,2> o 8:1", "Sw<1,4294967296,1> o 8:1", "Sw<{B},0,3> o 8:1"] {
        assert!(syn::parse_str::<SwizzledSyntax>(source).unwrap().to_swizzled().is_err(), "{source}");
    }
}

#[test]
fn an_error_underlines_what_was_written() {
    fn underlined(part: impl ToTokens) -> String {
        syn::Error::new_spanned(part, "").span().source_text().unwrap_or_default()
    }
    let source = "(4, ((n + 1, 2), {K})):(_1, ((8, -n), 4))";
    let layout: LayoutSyntax = syn::parse_str(source).unwrap();
    let (shape, stride) = (&layout.shape().modes()[1], &layout.stride().modes()[1]);
    assert_eq!(underlined(&layout), source);
    assert_eq!([shape, stride].map(underlined), ["((n + 1, 2), {K})", "((8, -n), 4)"]);
    assert_eq!([&shape.modes()[0], &shape.modes()[0].modes()[0]].map(underlined), ["(n + 1, 2)", "n + 1"]);

    let source = "<overhang((2, 2):(1, 4)), (.., n)>";
    let tiler: TilerSyntax = syn::parse_str(source).unwrap();
    assert_eq!(underlined(&tiler), source);
    let TilerForm::ByMode(modes) = tiler.form() else { panic!("{tiler:?}") };
    assert!(modes.iter().map(underlined).eq(["overhang((2, 2):(1, 4))", "(.., n)"]));

    let source = "Sw<3,0,3> o (8, 8):(8, 1)";
    assert_eq!(underlined(syn::parse_str::<SwizzledSyntax>(source).unwrap()), source);
}
