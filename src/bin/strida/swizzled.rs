//! What each function does with a swizzled argument. Most act on the layout under the swizzle.

use crate::answer::{Answer, Computed, integer};
use crate::failure::Failure;
use strida::__cli::{Form, Term};
use strida::DynSwizzled;

/// The answer of the function `name`, if an argument is swizzled. `plain` gives its answer for other arguments.
pub fn compute(name: &str, x: &[Term], plain: impl Fn(&[Term]) -> Computed) -> Option<Computed> {
    let at = x.iter().position(Term::is_swizzled)?;
    Some(x[at].swizzled().map_err(Failure::from).and_then(|a| {
        let underneath: Vec<Term> = x.iter().map(without_swizzle).collect();
        let under = || plain(&underneath);
        let alone = !x[at + 1..].iter().any(Term::is_swizzled);
        match name {
            "max_common_vector" | "max_common_layout" => common(name, x, &underneath),
            _ if !alone || (at != 0 && !["slice", "crd2idx"].contains(&name)) => Err(only_first(name)),
            "upcast" => Ok(Answer::Swizzled(a.try_upcast(x[1].integer("a factor")?)?)),
            "downcast" => Ok(Answer::Swizzled(a.try_downcast(x[1].integer("a factor")?)?)),
            "right_inverse" => Ok(Answer::Swizzled(a.try_right_inverse()?)),
            "left_inverse" => Ok(Answer::Swizzled(a.try_left_inverse()?)),
            "size" | "cosize" | "rank" | "depth" | "shape" | "complement" | "nullspace" | "make_layout_like" => under(),
            _ => match (name, under()?) {
                ("index" | "crd2idx", Answer::Form(Form::Integer(offset))) => {
                    Ok(Answer::Form(integer(a.swizzle().apply(moved(&a, offset as isize)? as usize) as isize)))
                }
                ("make_layout", _) => Err(only_first(name)),
                (_, Answer::Layout(layout)) => Ok(Answer::Swizzled(DynSwizzled::new(a.swizzle(), a.base(), layout))),
                (_, Answer::Slice(layout, offset) | Answer::Tile(layout, offset)) => {
                    Ok(Answer::Swizzled(DynSwizzled::new(a.swizzle(), moved(&a, offset)?, layout)))
                }
                _ => Err(Failure::Other(format!("cannot evaluate: a swizzled layout has no `{name}`"))),
            },
        }
    }))
}

fn without_swizzle(term: &Term) -> Term {
    match &term.form {
        Form::Chain(links) => links[links.len() - 1].clone(),
        _ => term.clone(),
    }
}

fn only_first(name: &str) -> Failure {
    Failure::Other(format!("cannot evaluate: `{name}` takes no swizzled layout there, since its result would be none"))
}

fn moved(a: &DynSwizzled, offset: isize) -> Result<isize, Failure> {
    a.base().checked_add(offset).ok_or(Failure::Other("cannot index: the offset does not fit `isize`".into()))
}

/// The run of neighbours that both have ends where either's swizzle breaks it.
fn common(name: &str, x: &[Term], underneath: &[Term]) -> Computed {
    let plain = [underneath[0].layout()?, underneath[1].layout()?];
    let common = plain[0].max_common_layout(&plain[1]);
    let swizzled = x.iter().filter(|term| term.is_swizzled()).map(Term::swizzled).collect::<Result<Vec<_>, _>>()?;
    let length = match &swizzled[..] {
        [a, b] if (a.swizzle(), a.base()) == (b.swizzle(), b.base()) => common.size(),
        each => each.iter().map(|a| a.max_common_vector(a.plain())).fold(common.size(), usize::min),
    };
    Ok(if name == "max_common_vector" {
        Answer::Form(integer(length))
    } else {
        Answer::Layout(common.try_compose(length)?)
    })
}
