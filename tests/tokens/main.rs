//! Reading and writing tokens. `examples/tile-macro` compiles what is written, and checks spans.
#![cfg(feature = "tokens")]

mod syntax;

use proc_macro2::{Delimiter, Group, TokenStream};
use quote::{ToTokens, quote};
use strida::{DynLayout, DynTiler, LayoutSyntax};
use syn::parse::{ParseStream, Parser};
use syn::{BinOp, Expr, Lit, Stmt, Token};

#[test]
fn tokens_read_as_text_does() {
    for text in ["4:1", "(4):(1)", "(4,):(-1,)", "():()", "(1_024, (0x10, 2usize)):(0, (-7, 3))"] {
        assert_eq!(DynLayout::from_tokens(text.parse().unwrap()).unwrap(), text.parse().unwrap());
    }
    for text in ["4", "_", "4:2", "(4, ..)", "<(2,2):(1,4), <3, 2:1>>", "overhang((4, 2:3,))"] {
        assert_eq!(syn::parse_str::<DynTiler>(text).unwrap(), text.parse().unwrap());
    }
}

#[test]
fn errors_name_the_cause() {
    let cases = [
        (quote!(), "expected an integer literal"),
        (quote!((4, 8)), "expected `shape:stride`"),
        (quote!((4, {N}):(1, 4)), "expected an integer literal"),
        (quote!((4, 1.5):(1, 4)), "expected an integer literal"),
        (quote!((4, 2f32):(1, 4)), "expected an integer literal"),
        (quote!((4, 2 * 4):(1, 4)), "expected `,`"),
        (quote!((4, -8):(1, 4)), "an extent is negative"),
        (quote!((4, 8):1), "one has a tuple where the other has an integer"),
        (quote!(4:1 5), "unexpected token"),
        (quote!((4294967296, 4294967296):(0, 0)), "does not fit `isize`"),
    ];
    for (tokens, cause) in cases {
        let message = DynLayout::from_tokens(tokens).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn limits_are_those_of_text() {
    let nested =
        |depth| (0..depth).fold(quote!(1), |inner, _| Group::new(Delimiter::Parenthesis, inner).into_token_stream());
    let wide = |rank| format!("({})", "1,".repeat(rank)).parse().unwrap();
    let read = |half: TokenStream| DynLayout::from_tokens(quote!(#half : #half)).map_err(|error| error.to_string());
    assert_eq!((read(nested(64)).unwrap().depth(), read(wide(511)).unwrap().rank()), (64, 511));
    assert!(read(nested(65)).unwrap_err().contains("more than 64 deep"));
    assert!(read(nested(20_000)).unwrap_err().contains("more than 64 deep"));
    assert!(read(wide(512)).unwrap_err().contains("more than 512"));
}

#[test]
fn a_layout_leaves_the_rest_of_a_grammar() {
    let grammar = |input: ParseStream<'_>| {
        let (layout, _, tiler): (DynLayout, Token![/], DynTiler) = (input.parse()?, input.parse()?, input.parse()?);
        let (_, syntax, rest): (Token![=>], LayoutSyntax, TokenStream) =
            (input.parse()?, input.parse()?, input.parse()?);
        Ok((layout.logical_divide(tiler).to_string(), syntax.into_token_stream().to_string(), rest.to_string()))
    };
    let expected = ("(4,2):(1,4)".into(), quote!(n: 2 * w).to_string(), "{ body }".into());
    assert_eq!(grammar.parse2(quote!(8:1 / 4 => n:2 * w { body })).unwrap(), expected);
}

#[test]
fn run_time_leaves_are_whole_expressions() {
    let syntax: LayoutSyntax =
        syn::parse2(quote!(((a + b) * 2, (f::<A, B>(x, y)), {3}):(-w * 3, (2 * 4), -1))).unwrap();
    assert!(syntax.shape().leaves().map(|leaf| leaf.value()).eq([None, None, Some(3)]));
    assert!(syntax.stride().leaves().map(|leaf| leaf.value()).eq([None, None, Some(-1)]));
    assert_eq!(syntax.shape().modes()[0].to_token_stream().to_string(), "(a + b) * 2");
}

/// The value of emitted arithmetic in which every name is `index`.
fn compute(expression: &Expr, index: isize) -> isize {
    match expression {
        Expr::Path(_) => index,
        Expr::Lit(syn::ExprLit { lit: Lit::Int(n), .. }) => n.base10_parse().unwrap(),
        Expr::Paren(inner) => compute(&inner.expr, index),
        Expr::Cast(inner) => compute(&inner.expr, index),
        Expr::Call(call) => compute(&call.args[0], index),
        Expr::Block(inner) => match inner.block.stmts.last() {
            Some(Stmt::Expr(last, None)) => compute(last, index),
            _ => panic!("the block has no value"),
        },
        Expr::Binary(binary) => {
            let (left, right) = (compute(&binary.left, index), compute(&binary.right, index));
            match binary.op {
                BinOp::Add(_) => left + right,
                BinOp::Sub(_) => left - right,
                BinOp::Mul(_) => left * right,
                BinOp::Div(_) => left / right,
                BinOp::Rem(_) => left % right,
                _ => panic!("an unexpected operator"),
            }
        }
        _ => panic!("unexpected: {}", expression.to_token_stream()),
    }
}

#[test]
fn an_offset_expression_computes_the_offset() {
    for text in
        ["4:-1", "():()", "(2,(1,3),4):(1,(9,2),-6)", "(3,2,1):(0,-5,7)", "(2,0,3):(3,1,100)", "(2,3,1):(1,2,6)"]
    {
        let layout: DynLayout = text.parse().unwrap();
        let whole = syn::parse2(layout.offset_tokens(&[quote!(i)])).unwrap();
        let by_mode = syn::parse2(layout.offset_tokens(&vec![quote!(i); layout.rank()])).unwrap();
        for index in 0..40 {
            assert_eq!(compute(&whole, index as isize), layout.offset(index), "{text} at {index}");
            assert_eq!(
                compute(&by_mode, index as isize),
                layout.offset(vec![index; layout.rank()]),
                "{text} at {index}"
            );
        }
    }
}

#[test]
fn an_offset_expression_has_each_coordinate_once_or_is_an_error() {
    let layout = DynLayout::new(((2, 2), 3), ((1, 8), 0));
    assert_eq!(layout.offset_tokens(&[quote!(next()), quote!(next())]).to_string().matches("next").count(), 2);
    let error = layout.offset_tokens(&[quote!(i), quote!(j), quote!(k)]).to_string();
    assert!(
        error.contains("compile_error") && error.contains("a coordinate of rank 3 does not match a shape of rank 2")
    );
}

/// `tokens`, as `macro_rules!` passes them on.
fn fragment(tokens: TokenStream) -> Group {
    Group::new(Delimiter::None, tokens)
}

#[test]
fn a_fragment_stays_whole() {
    let [sum, scaled, bracketed, kind, two] =
        [quote!(a + b), quote!((a + b) * 2), quote!((a + b)), quote!(u8), quote!(2)].map(fragment);
    let nested = fragment(quote!(#sum * 2 - c));
    let cases = [
        (quote!(#sum * 2), quote!((a + b) * 2)),
        (quote!(c - #sum), quote!(c - (a + b))),
        (quote!(#sum.min(#sum * #two)), quote!((a + b).min((a + b) * 2))),
        (quote!(#nested / 2), quote!(((a + b) * 2 - c) / 2)),
        (quote!(#sum), quote!(a + b)),
        (quote!(#scaled), quote!((a + b) * 2)),
        (quote!(#bracketed), quote!(a + b)),
        (quote!(#bracketed * 2), quote!((a + b) * 2)),
        (quote!(#kind::BITS as usize), quote!(u8::BITS as usize)),
        (quote!((f::<A, B>(x)) * 2), quote!((f::<A, B>(x)) * 2)),
        (quote!((v)[0]), quote!((v)[0])),
        (quote!((a, b).0), quote!((a, b).0)),
    ];
    // Text has no invisible groups, just as rustc sees none.
    let text = |tokens: TokenStream| tokens.to_string().replace(' ', "");
    for (leaf, expected) in cases {
        let bare: LayoutSyntax = syn::parse2(quote!(#leaf : #leaf)).unwrap();
        assert_eq!(text(bare.into_token_stream()), text(quote!(#expected : #expected)));
        let inside: LayoutSyntax = syn::parse2(quote!((#leaf, 2):(1, #leaf))).unwrap();
        assert_eq!(text(inside.into_token_stream()), text(quote!((#expected, 2,):(1, #expected,))));
    }
    assert!(text(DynLayout::new(4, 1).offset_tokens(&[quote!(#sum * 2)])).contains("[(a+b)*2]"));

    let (shape, stride) = (fragment(quote!((4, #two))), fragment(quote!((1, -4))));
    let tuples: LayoutSyntax = syn::parse2(quote!(#shape : #stride)).unwrap();
    assert_eq!(tuples.to_layout().unwrap(), DynLayout::new((4, 2), (1, -4)));
}

#[test]
fn a_printed_layout_can_be_pasted() {
    for text in ["(_4,_8):(_1,_4)", "_4:_-1", "(_1920,(2,_3)):(_-6,(-_3,_0))"] {
        let (tokens, expected): (TokenStream, DynLayout) = (text.parse().unwrap(), text.parse().unwrap());
        assert_eq!(DynLayout::from_tokens(tokens.clone()).unwrap(), expected);
        assert_eq!(syn::parse2::<LayoutSyntax>(tokens).unwrap().to_layout().unwrap(), expected);
    }
    assert_eq!(syn::parse_str::<DynTiler>("<_4:_2,_,_8>").unwrap(), "<4:2,_,8>".parse().unwrap());
    for text in ["_-4:_1", "_n:_1", "_04:_1", "_4:_+1", "_4:_99999999999999999999"] {
        assert!(DynLayout::from_tokens(text.parse().unwrap()).is_err(), "{text}");
    }
}
