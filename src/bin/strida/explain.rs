//! `strida explain`: the steps of an operation, and what its result is or why it has none.

use crate::evaluator::{Stop, evaluate, evaluate_text};
use crate::facts::{describe, fact};
use crate::failure::Failure;
use std::io::Write;
use std::process::ExitCode;
use strida::__cli::{Form, Term};
use strida::{DynLayout, DynTiler};

/// How many offsets of a refused composition are listed.
const LISTED: usize = 24;

pub fn run(expression: &str, out: &mut impl Write, status: &mut ExitCode) -> Result<(), Failure> {
    match evaluate_text(expression) {
        Ok(value) => {
            if let Some(call) = &value.call {
                show_steps(call, out)?;
            }
            if let Some(offset) = value.offset {
                fact(out, "starts at", offset)?;
            }
            // A written shape stands for its layout, but a computed integer is just that.
            match (&value.term.form, &value.call) {
                (Form::Chain(links), _) => {
                    fact(out, "swizzled", &value)?;
                    writeln!(out, "\nUnder the swizzle:")?;
                    describe(&links[links.len() - 1].layout()?, out)?;
                }
                (Form::Layout(_), _) | (_, None) => describe(&value.term.layout()?, out)?,
                _ => fact(out, "value", &value)?,
            }
            Ok(())
        }
        Err(Stop { failure: Failure::Refused(error), call: Some(call) }) => {
            *status = ExitCode::FAILURE;
            show_steps(&call, out)?;
            writeln!(out, "error: {error}")?;
            suggest_overhang(&call, out)
        }
        Err(stop) => Err(stop.failure),
    }
}

#[derive(Clone, Copy)]
enum Operation {
    Compose,
    Divide,
    Multiply,
}

fn show_steps(call: &Term, out: &mut impl Write) -> Result<(), Failure> {
    writeln!(out, "{call}\n")?;
    let Form::Call(name, arguments) = &call.form else { return Ok(()) };
    if arguments.iter().any(Term::is_swizzled) || matches!(arguments[0].form, Form::Call(..)) {
        return Ok(());
    }
    let operation = match name.as_str() {
        "composition" => Operation::Compose,
        "logical_divide" | "zipped_divide" | "tiled_divide" | "flat_divide" => Operation::Divide,
        "logical_product" | "zipped_product" | "tiled_product" | "flat_product" => Operation::Multiply,
        // These refuse over their first argument, so its facts are the reason.
        "complement" | "left_inverse" | "blocked_product" | "raked_product" | "tile_to_shape" | "upcast"
        | "downcast"
            if evaluate(call).is_err() =>
        {
            describe(&arguments[0].layout()?, out)?;
            return Ok(writeln!(out)?);
        }
        _ => return Ok(()),
    };
    Walk { operation, out }.by_mode(&arguments[0].layout()?, &arguments[1], false, "")
}

/// Follows a tiler through the modes of a layout.
struct Walk<'a, W> {
    operation: Operation,
    out: &'a mut W,
}

impl<W: Write> Walk<'_, W> {
    /// `path` has the numbers of the modes that lead to `a`.
    fn by_mode(&mut self, a: &DynLayout, tiler: &Term, overhang: bool, path: &str) -> Result<(), Failure> {
        match &tiler.form {
            Form::Call(_, inner) => self.by_mode(a, &inner[0], true, path),
            Form::Tuple(tilers) | Form::Tiler(tilers) => (0..a.rank()).zip(tilers).try_for_each(|(k, tiler)| {
                let separator = if path.is_empty() { "" } else { "." };
                self.by_mode(&a.mode(k), tiler, overhang, &format!("{path}{separator}{k}"))
            }),
            Form::Wildcard | Form::Name(_) | Form::Pointer(_) | Form::Chain(_) => Ok(()),
            Form::Integer(_) | Form::Layout(_) => {
                if !path.is_empty() {
                    writeln!(self.out, "mode {path}")?;
                }
                let b = match tiler.form {
                    Form::Integer(_) => DynLayout::try_new(tiler.shape()?, 1)?,
                    _ => tiler.layout()?,
                };
                self.step("A", a, format_args!("of size {}", a.size()))?;
                self.step("B", &b, "the tiler")?;
                match self.operation {
                    Operation::Compose => self.compose(a, &b, overhang, "A o B")?,
                    Operation::Divide => self.divide(a, &b, overhang)?,
                    Operation::Multiply => self.multiply(a, &b)?,
                }
                Ok(writeln!(self.out)?)
            }
        }
    }

    fn step(&mut self, name: &str, layout: &DynLayout, meaning: impl std::fmt::Display) -> Result<(), Failure> {
        Ok(writeln!(self.out, "  {name:<11} {:<24}  {meaning}", layout.to_string())?)
    }

    fn refusal(&mut self, name: &str, error: strida::Error) -> Result<(), Failure> {
        Ok(writeln!(self.out, "  {name:<11} {error}")?)
    }

    fn divide(&mut self, a: &DynLayout, b: &DynLayout, overhang: bool) -> Result<(), Failure> {
        let positions = match b.try_complement_in(a.size()).and_then(|starts| DynLayout::try_join([b, &starts])) {
            Ok(positions) => positions,
            Err(error) => return self.refusal("B*", error),
        };
        self.step("B*", &positions.mode(1), format_args!("where tiles start: complement(B, {})", a.size()))?;
        let (reached, span) = (positions.filter_zeros().size(), positions.cosize());
        let coverage = if reached < span {
            format!("the tiles have only {reached} of the first {span} positions")
        } else if span > a.size() {
            format!("the tiles have {span} positions, {} more than A", span - a.size())
        } else {
            "the positions of each tile".into()
        };
        self.step("(B,B*)", &positions, coverage)?;
        self.compose(a, &positions, overhang, "A o (B,B*)")
    }

    fn multiply(&mut self, a: &DynLayout, b: &DynLayout) -> Result<(), Failure> {
        if b.stride().leaves().any(|&stride| stride < 0) {
            return match a.try_logical_product(b) {
                Ok(product) => self.step("A* o B", &product.mode(1), "where the copies of A start"),
                Err(error) => self.refusal("A* o B", error),
            };
        }
        match a.try_complement_in(a.size().saturating_mul(b.cosize())) {
            Ok(starts) => {
                self.step("A*", &starts, "where copies of A can start: its complement")?;
                self.compose(&starts, b, true, "A* o B")
            }
            Err(error) => self.refusal("A*", error),
        }
    }

    fn compose(&mut self, a: &DynLayout, b: &DynLayout, overhang: bool, name: &str) -> Result<(), Failure> {
        let error = match a.try_compose(if overhang { DynTiler::overhang(b) } else { b.into() }) {
            Ok(result) => return self.step(name, &result, "their offsets"),
            Err(error) => error,
        };
        self.refusal(name, error)?;
        // The numbers that a result would need to have show what the message means.
        let offset = |position: isize| match usize::try_from(position) {
            Ok(index) if index < a.size() => a.offset(index).to_string(),
            _ => "?".into(),
        };
        let columns: Vec<_> =
            b.offsets().take(LISTED).map(|position| [position.to_string(), offset(position)]).collect();
        for (row, name) in ["positions", "offsets"].into_iter().enumerate() {
            write!(self.out, "  {name:<11}")?;
            for column in &columns {
                write!(self.out, " {:>1$}", column[row], column[0].len().max(column[1].len()))?;
            }
            writeln!(self.out, "{}", if b.size() > LISTED { " ..." } else { "" })?;
        }
        Ok(())
    }
}

/// Shows what the refused `call` gives with `overhang`, if that is all it lacks.
fn suggest_overhang(call: &Term, out: &mut impl Write) -> Result<(), Failure> {
    let Form::Call(name, arguments) = &call.form else { return Ok(()) };
    let [a, tiler] = arguments.as_slice() else { return Ok(()) };
    let tiler = tiler.with(Form::Call("overhang".into(), vec![tiler.clone()]));
    let retry = call.with(Form::Call(name.clone(), vec![a.clone(), tiler]));
    if let Ok(value) = evaluate(&retry) {
        writeln!(out, "To reach past the end, {retry} gives {value}")?;
    }
    Ok(())
}
