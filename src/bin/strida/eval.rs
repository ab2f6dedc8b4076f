//! `strida eval`: one answer for each expression.

use crate::evaluator::evaluate_whole;
use crate::failure::Failure;
use std::io::{self, BufRead, Read, Write};
use std::process::ExitCode;
use strida::__cli::{MAX_LENGTH, read_expression};

pub fn run(expressions: &[String], out: &mut impl Write, status: &mut ExitCode) -> Result<(), Failure> {
    let mut printer = Printer { out, status };
    for expression in expressions {
        let blank = || Failure::Other("cannot parse: the expression is blank".into());
        printer.print(answer(expression).unwrap_or_else(|| Err(blank())))?;
    }
    if expressions.is_empty() {
        let input = &mut io::stdin().lock();
        let unreadable = |error| Failure::Other(format!("cannot read standard input: {error}"));
        while let Some(line) = read_line(input).map_err(unreadable)? {
            match line {
                // A carriage return ends a line too, alone or before a line feed.
                Ok(line) => line.split('\r').filter_map(answer).try_for_each(|answer| printer.print(answer))?,
                Err(failure) => printer.print(Err(failure))?,
            }
        }
    }
    Ok(())
}

/// The answer, or `None` for a text of only blanks and comments.
fn answer(text: &str) -> Option<Result<String, Failure>> {
    let term = read_expression(text).transpose()?;
    Some(
        term.map_err(Failure::from)
            .and_then(|term| Ok(evaluate_whole(&term).map_err(|stop| stop.failure)?.to_string())),
    )
}

struct Printer<'a, W> {
    out: &'a mut W,
    status: &'a mut ExitCode,
}

impl<W: Write> Printer<'_, W> {
    fn print(&mut self, answer: Result<String, Failure>) -> io::Result<()> {
        match answer {
            Ok(answer) => writeln!(self.out, "{answer}"),
            Err(failure) => {
                *self.status = ExitCode::FAILURE;
                writeln!(self.out, "error: {failure}")
            }
        }
    }
}

/// The next line, or why it is no text. It never holds more of a line than the parser would take.
fn read_line(input: &mut impl BufRead) -> io::Result<Option<Result<String, Failure>>> {
    let mut line = Vec::new();
    if input.take((MAX_LENGTH + "\r\n".len()) as u64).read_until(b'\n', &mut line)? == 0 {
        return Ok(None);
    }
    let ended = line.pop_if(|byte| *byte == b'\n').is_some();
    if !ended && line.len() > MAX_LENGTH + 1 {
        input.skip_until(b'\n')?;
        return Ok(Some(Err(Failure::Other(format!("cannot parse: the line is longer than {MAX_LENGTH} bytes")))));
    }
    Ok(Some(String::from_utf8(line).map_err(|_| Failure::Other("cannot parse: the line is not UTF-8".into()))))
}
