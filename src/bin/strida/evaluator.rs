//! Computing an expression.
//!
//! A value is a term with no call left in it, at the place of the call that made it. So a
//! function reads a computed argument just as it reads a written one, with the same errors.

use crate::failure::{Failure, too_many_parts};
use crate::functions::{self, Answer};
use std::fmt;
use strida::__cli::{Form, MAX_LENGTH, MAX_PARTS, Term, check_limits, read_expression};
use strida::DynTuple;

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
    evaluate(&read_expression(text)?.ok_or(Failure::Other("cannot parse: the expression is blank".into()))?)
}

pub fn evaluate(term: &Term) -> Result<Value, Stop> {
    let form = match &term.form {
        Form::Integer(_) | Form::Wildcard => term.form.clone(),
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
            let answer = (function.compute)(term, &arguments).and_then(|answer| value_of(answer, term));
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
        Answer::Layout(layout) => (layout, None),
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

/// `tuple` as a term at the place of `call`.
pub fn term_of<N: Copy + TryInto<i128>>(tuple: &DynTuple<N>, call: &Term) -> Term {
    call.with(match tuple {
        DynTuple::Leaf(n) => integer(*n),
        DynTuple::Tuple(modes) => Form::Tuple(modes.iter().map(|mode| term_of(mode, call)).collect()),
    })
}

/// A `usize` or an `isize` as a term's form.
pub fn integer(n: impl TryInto<i128>) -> Form {
    Form::Integer(n.try_into().ok().expect("a machine word fits 128 bits"))
}
