use crate::{run, run_with_input, start};
use std::io::Write;

#[test]
fn answers() {
    let cases = [
        ("zipped_divide((8,8):(8,1), <2:1,_>)", "((2,8),(4,1)):((8,1),(16,0))"),
        ("coalesce(composition((_10,2):(16,_4), make_layout((5,4))))", "(10,2):(16,4)"),
        ("logical_divide(10:1, overhang(4))", "(4,3):(1,4)"),
        ("cute::make_layout(make_shape(4,8), make_stride(8,-1));", "(4,8):(8,-1)"),
        ("cute.make_layout(4:1, 2:8)", "(4,2):(1,8)"),
        ("size((4,8)):rank(4:1)", "32:1"),
        ("slice((4,8):(-8,1), (2,_))", "(8):(1) + -16"),
        ("size(slice((None,3), (4,8):(8,1)))", "4"),
        ("take<1,3>((2,3,5):(1,2,6))", "(3,5):(2,6)"),
        ("select((2,3,5), (2,0))", "(5,2)"),
        ("size<1,0>((4,(3,6)))", "3"),
        ("upcast<4>(32:1)", "8:1"),
        ("coalesce((2,(3,4)))", "24"),
        ("filter_zeros((4,0))", "(4,1)"),
        ("idx2crd(16, (3,(2,3)))", "(1,(1,2))"),
        ("crd2idx((1,5), (3,(2,3)), (3,(12,1)))", "17"),
        ("index(4:3, 5)", "15"),
        ("swizzle(3,0,3,56)", "63"),
    ];
    let outcome = run(&[&["eval"], &cases.map(|case| case.0)[..]].concat());
    assert_eq!(outcome.out.lines().collect::<Vec<_>>(), cases.map(|case| case.1));
    assert_eq!(outcome.status, Some(0));
}

#[test]
fn errors() {
    let cases = [
        ("logical_divide(10:1, 4)", "cannot divide: 10 is not a multiple of 4"),
        ("index(4:3, 9223372036854775807)", "cannot index: the offset does not fit `isize`"),
        ("size(divide(8:1, 2))", "cannot parse: `divide` is no function: `strida eval --help` lists them (column 6)"),
        ("complement()", "cannot parse: expected `complement(layout, [shape])`, found 0 arguments (column 1)"),
        ("upcast(8:1, flatten(4:1))", "cannot parse: expected a factor, found a layout (column 13)"),
        ("", "cannot parse: the expression is blank"),
    ];
    for (expression, message) in cases {
        let outcome = run(&["eval", expression]);
        assert_eq!((outcome.out, outcome.status), (format!("error: {message}\n"), Some(1)));
    }
}

#[test]
fn blank_lines_comments_and_line_ends_change_nothing() {
    let outcome = run_with_input(&["eval"], "\u{FEFF}size(4)\r\n\r\n  # a note\rsize(5) // five\rsize(6)".as_bytes());
    assert_eq!((outcome.out.as_str(), outcome.status), ("4\n5\n6\n", Some(0)));
}

#[test]
fn a_bad_line_does_not_stop_the_others() {
    let input = [b"size(4)\n\xFF\n", "(".repeat(1 << 20).as_bytes(), b"\nsize(\nsize(5)\n"].concat();
    let outcome = run_with_input(&["eval"], &input);
    let expected = [
        "4",
        "error: cannot parse: the line is not UTF-8",
        "error: cannot parse: the line is longer than 65536 bytes",
        "error: cannot parse: expected an integer or `(`, found the end of the text (column 6)",
        "5",
    ];
    assert_eq!((outcome.out.lines().collect(), outcome.status), (expected.to_vec(), Some(1)));
}

#[test]
fn a_result_cannot_outgrow_the_limits() {
    let doubled = (0..30).fold("1:0".to_string(), |inner, _| format!("select(group({inner},0,1),0,0,0)"));
    let grown = (0..30).fold("1:0".to_string(), |inner, _| format!("select(make_layout({inner}),0,0)"));
    let outcome = run(&["eval", &format!("rank({doubled})"), &grown]);
    assert_eq!(outcome.out, "3\nerror: cannot evaluate: the result has more than 512 integers and tuples\n");
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let mut child = start(&["eval"]);
    drop(child.stdout.take());
    child.stdin.take().unwrap().write_all(b"size(4)\n").unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[test]
fn a_refusal_counts_though_nobody_reads_it() {
    for arguments in [["eval", "logical_divide(10:1, 4)"], ["explain", "logical_divide(10:1, 4)"], ["eval", "("]] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let status = std::process::Command::new(env!("CARGO_BIN_EXE_strida")).args(arguments).stdout(writer).status();
        assert_eq!(status.unwrap().code(), Some(1), "{arguments:?}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_huge_result_is_refused_in_little_memory() {
    let (large, zeros) = (format!("(({}))", "1,".repeat(500)), "0,".repeat(30_000));
    let grown = format!("select((({})),{})", "1,".repeat(21), "0,".repeat(21));
    let lines = [
        format!("select({large},{zeros})"),
        format!("select({large}:{large},({zeros}))"),
        format!("select({large},{})", &zeros[..1000]),
        format!("make_shape({})", format!("{grown},").repeat(600)),
    ];
    let mut shell = std::process::Command::new("sh");
    let limited = shell.args(["-c", "ulimit -v 100000 && exec \"$0\" eval \"$@\"", env!("CARGO_BIN_EXE_strida")]);
    let refusal = "error: cannot evaluate: the result has more than 512 integers and tuples\n";
    assert_eq!(String::from_utf8(limited.args(&lines).output().unwrap().stdout).unwrap(), refusal.repeat(lines.len()));
}
