//! Random expressions, over every function that `--help` lists, get one answer each and no panic.

use crate::{run, run_with_input};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

#[rustfmt::skip]
const LAYOUTS: &[&str] = &[
    "1:0", "8:1", "4:-2", "(2,4)", "(4,6):(6,1)", "(2,(2,3)):(0,(1,4))", "(3,2):(2,3)", "(0,8):(1,0)", "():()",
    "2:4611686018427387904", "(4294967296,2147483647):(1,4294967296)",
];

#[rustfmt::skip]
const OTHERS: &[&str] = &[
    "0", "1", "1", "2", "2", "3", "4", "-1", "_", "()", "(2,)", "(2,4)", "(4,(2,0))", "<2:2,_>", "<0,1>", "overhang(3)",
    "9223372036854775807", "18446744073709551615",
];

fn expressions(count: usize) -> Vec<String> {
    let help = run(&["eval", "--help"]).out;
    let signatures = help.split_once("Functions:\n").unwrap().1.lines().filter_map(|line| line.split_once(')'));
    let signatures: Vec<_> = signatures.map(|(signature, _)| signature.trim().to_string()).collect();
    let expression = select(LAYOUTS).prop_map(String::from).prop_recursive(3, 20, 2, move |nested| {
        (select(signatures.clone()), vec((nested, select(OTHERS), 0..8), 4)).prop_map(|(signature, choices)| {
            let (name, parameters) = signature.split_once('(').unwrap();
            // Most arguments are of the kind that the parameter asks for.
            let arguments = parameters.split(',').zip(choices).map(|(parameter, (nested, other, twist))| {
                if parameter.contains("layout") == (twist != 0) { nested } else { other.into() }
            });
            format!("{name}({})", arguments.collect::<Vec<_>>().join(","))
        })
    });
    let runner = &mut TestRunner::deterministic();
    (0..count).map(|_| expression.new_tree(runner).unwrap().current()).collect()
}

#[test]
fn eval_answers_each_line_and_reads_its_answers_back() {
    let questions = expressions(5_000);
    let outcome = run_with_input(&["eval"], questions.join("\n").as_bytes());
    let answered = outcome.out.lines().count();
    assert_eq!((answered, outcome.errors.as_str()), (questions.len(), ""), "at {:?}", questions.get(answered));

    let (errors, answers): (Vec<_>, Vec<_>) = outcome.out.lines().partition(|line| line.starts_with("error: "));
    assert!(errors.iter().all(|line| line.starts_with("error: cannot ")));
    assert!(answers.len() > questions.len() / 10, "the generator makes too few valid expressions");
    let values: Vec<_> = answers.iter().map(|answer| answer.split(" + ").next().unwrap()).collect();
    assert!(run_with_input(&["eval"], values.join("\n").as_bytes()).out.lines().eq(values));
}

#[test]
fn explain_and_show_succeed_or_refuse() {
    let has_steps = |text: &&String| ["divide(", "product(", "composition("].iter().any(|name| text.contains(name));
    for expression in expressions(600).iter().filter(has_steps).take(60) {
        for command in ["explain", "show"] {
            let outcome = run(&[command, "--", expression]);
            assert!(matches!(outcome.status, Some(0 | 1)), "{command} {expression}: {}", outcome.errors);
        }
    }
}
