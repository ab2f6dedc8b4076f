//! Every transcript in `docs/cli.md` is what the command prints.

use crate::run;

#[test]
fn the_transcripts_in_the_manual_are_current() {
    let manual = include_str!("../../docs/cli.md").replace("\r\n", "\n");
    let blocks = manual.split("```console").skip(1).map(|rest| rest.split("\n```").next().unwrap());
    let transcripts: Vec<_> = blocks.flat_map(|block| block.split("\n$ strida ").skip(1)).collect();
    assert!(!transcripts.is_empty());
    for transcript in transcripts {
        let (command, expected) = transcript.split_once('\n').unwrap();
        // Every second piece is in single quotes.
        let words =
            |(k, piece): (usize, _)| if k % 2 == 1 { vec![piece] } else { str::split_whitespace(piece).collect() };
        let arguments: Vec<&str> = command.split('\'').enumerate().flat_map(words).collect();
        assert_eq!(run(&arguments).out.trim_end(), expected, "strida {command}");
    }
}
