//! Computing an expression.
//!
//! A value is a term with no call left in it, at the place of the call that made it. So a
//! function reads a computed argument just as it reads a written one, with the same errors.

use crate::answer::{Answer, integer, term_of};
use crate::failure::{Failure, too_many_parts};
use crate::{functions, swizzled};
use std::fmt;
use strida::__cli::{Form, MAX_LENGTH, MAX_PARTS, Term, check_limits, read_expression};
use strida::DynSwizzled;

pub struct Value {
    pub term: Term,
    /// The offset that goes with a slice.
    pub offset: Option<isize>,
    /// The outermost call, with the values of its arguments.
    pub call: Option<Term>,
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.term)?;
        self.offset.map_or(Ok(()), |offset| write!(f, " + {offset}"))
    }
}

/// Where and why an evaluation ended without a value.
pub struct Stop {
    pub failure: Failure,
    /// The call that failed, with the values of its arguments.
    pub call: Option<Box<Term>>,
}

impl<F: Into<Failure>> From<F> for Stop {
    fn from(failure: F) -> Self {
        Self { failure: failure.into(), call: None }
    }
}

/// The value of an argument of the command.
pub fn evaluate_text(text: &str) -> Result<Value, Stop> {
    evaluate_whole(&read_expression(text)?.ok_or(Failure::Other("cannot parse: the expression is blank".into()))?)
}

/// The value of a whole expression, in which no bare name or pointer may be left.
pub fn evaluate_whole(term: &Term) -> Result<Value, Stop> {
    fn check(term: &Term) -> Result<(), Failure> {
        match &term.form {
            Form::Name(name) if functions::is_order(name) => Ok(()),
            Form::Name(_) | Form::Pointer(_) => Err(term.expected("an integer or `(`").into()),
            Form::Tuple(terms) | Form::Tiler(terms) => terms.iter().try_for_each(check),
            _ => Ok(()),
        }
    }
    let value = evaluate(term)?;
    check(&value.term)?;
    Ok(value)
}

pub fn evaluate(term: &Term) -> Result<Value, Stop> {
    let form = match &term.form {
        Form::Integer(_) | Form::Wildcard | Form::Name(_) | Form::Pointer(_) => term.form.clone(),
        Form::Call(name, _) if ["Sw", "S", "Swizzle"].contains(&name.as_str()) => {
            term.swizzle().map(|_| term.form.clone())?
        }
        // The arguments of an atom's template, such as its major modes, do not change its layouts.
        Form::Call(name, _) if name.starts_with("SM") => Form::Name(name.clone()),
        Form::Chain(links) => {
            let chain = term.with(Form::Chain(evaluate_each(links)?));
            let answer =
                if chain.is_swizzled() { Answer::Swizzled(chain.swizzled()?) } else { Answer::Layout(chain.layout()?) };
            return Ok(value_of(answer, term)?);
        }
        Form::Tuple(terms) => Form::Tuple(evaluate_each(terms)?),
        Form::Tiler(terms) => Form::Tiler(evaluate_each(terms)?),
        Form::Layout(halves) => {
            let layout = term.with(Form::Layout(Box::new([evaluate(&halves[0])?.term, evaluate(&halves[1])?.term])));
            layout.layout()?;
            layout.form
        }
        Form::Call(name, arguments) => {
            let function = functions::find(name, term)?;
            let arguments = function.arrange(evaluate_each(arguments)?, term)?;
            let plain = |arguments: &[Term]| (function.compute)(term, arguments);
            let answer = swizzled::compute(function.name(), &arguments, plain).unwrap_or_else(|| plain(&arguments));
            let answer = answer.and_then(|answer| value_of(answer, term));
            let call = term.with(Form::Call(function.name().into(), arguments));
            return match answer {
                Ok(value) => Ok(Value { call: Some(call), ..value }),
                Err(failure) => Err(Stop { failure, call: Some(Box::new(call)) }),
            };
        }
    };
    Ok(Value { term: term.with(form), offset: None, call: None })
}

/// The values of a list. As in CuTe, a slice inside an expression is just its layout.
fn evaluate_each(terms: &[Term]) -> Result<Vec<Term>, Stop> {
    let (mut values, mut parts) = (Vec::new(), 0);
    for term in terms {
        let value = evaluate(term)?.term;
        // Short calls can have long values. Together they may be as long as a text could spell.
        parts += value.parts();
        if parts > MAX_LENGTH {
            return Err(too_many_parts().into());
        }
        values.push(value);
    }
    Ok(values)
}

fn value_of(answer: Answer, call: &Term) -> Result<Value, Failure> {
    let (layout, offset) = match answer {
        Answer::Layout(layout) | Answer::Tile(layout, _) => (layout, None),
        Answer::Swizzled(swizzled) => return Ok(Value { term: chain_of(&swizzled, call)?, offset: None, call: None }),
        Answer::Slice(layout, offset) => (layout, Some(offset)),
        Answer::Shape(shape) => {
            let term = term_of(&shape, call);
            return if term.parts() > MAX_PARTS {
                Err(too_many_parts())
            } else {
                Ok(Value { term, offset: None, call: None })
            };
        }
        Answer::Form(form) => return Ok(Value { term: call.with(form), offset: None, call: None }),
    };
    // Each call can multiply the size of its argument, so the limits hold at every step.
    check_limits(&layout).map_err(|cause| Failure::Other(format!("cannot evaluate: {cause}")))?;
    let halves = [term_of(&layout.shape(), call), term_of(&layout.stride(), call)];
    Ok(Value { term: call.with(Form::Layout(Box::new(halves))), offset, call: None })
}

/// `Sw<3,0,3> o 0 o LAYOUT`, as a term at the place of `call`.
fn chain_of(swizzled: &DynSwizzled, call: &Term) -> Result<Term, Failure> {
    let (bits, base, shift) = swizzled.swizzle().numbers();
    let numbers = [integer(bits), integer(base), integer(shift)].map(|number| call.with(number));
    let swizzle = call.with(Form::Call("Sw".into(), vec![call.with(Form::Tiler(numbers.into()))]));
    let layout = value_of(Answer::Layout(swizzled.plain().clone()), call)?.term;
    Ok(call.with(Form::Chain(vec![swizzle, call.with(integer(swizzled.base())), layout])))
}
