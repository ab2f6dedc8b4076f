use crate::run;

#[track_caller]
fn assert_says(expression: &str, status: i32, phrases: &[&str]) {
    let outcome = run(&["explain", expression]);
    assert_eq!(outcome.status, Some(status), "{}", outcome.errors);
    for phrase in phrases {
        assert!(outcome.out.contains(phrase), "no {phrase:?} in\n{}", outcome.out);
    }
}

#[test]
fn facts() {
    assert_says("(4,8)", 0, &["injective   yes", "gaps        none", "yes, in index order"]);
    assert_says("(2,3,2):(-1,4,2)", 0, &["12: offsets -1 to 10", "yes, but not in index order"]);
    assert_says("(3,2):(2,3)", 0, &["injective   yes", "2 unused; the first is offset 1", "contiguous  no"]);
    assert_says("(2,2):(1,1)", 0, &["(1,0) and (0,1) both have offset 1"]);
    assert_says("(0,8):(0,1)", 0, &["it is empty"]);
    assert_says("size(4:2)", 0, &["value       4"]);
}

#[test]
fn a_huge_layout_is_not_enumerated() {
    assert_says("(1000000,1000):(2,-1999998)", 0, &["(0,0) and (999999,1) both have offset 0"]);
    assert_says("(1000000,1000):(1,1000004)", 0, &["3996 unused; the first is offsets 1000000 to 1000003"]);
}

#[test]
fn a_refusal_shows_why() {
    assert_says(
        "size(composition((6,2):(1,7), (3,2):(2,3)))",
        1,
        &["offsets     0 2 4 3 5 8", "error: cannot compose"],
    );
    assert_says("logical_divide(12:1, (2,2):(1,3))", 1, &["the tiles have only 8 of the first 11 positions"]);
    assert_says("complement((2,2):(1,1))", 1, &["both have offset 1", "error: cannot complement"]);
    assert_says("logical_product((2,2):(1,1), 3)", 1, &["A*          cannot complement", "error: cannot multiply"]);
}
