//! The largest pictures and the oddest titles compile.

use std::fs;
use std::path::Path;
use std::process::Command;
use strida::picture::Picture;
use strida::prelude::*;

#[test]
#[ignore = "needs pdflatex, with TikZ and the standalone class"]
fn pdflatex_compiles_the_extremes() {
    let small = || Picture::offsets(layout!(4:1)).unwrap();
    let every_script: String = (' '..'\u{600}').chain('\u{2000}'..'\u{2300}').chain(['中', '😀']).collect();
    // The longest labels, each with a note and two heavy lines, on the longest side.
    let fullest = DynLayout::new((16, 1024), (-(isize::MAX / 17), -1));
    let pictures =
        [Picture::tiles(fullest, (1, 1)).unwrap().title(&"😀".repeat(100_000)), small().title(&every_script)];

    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    for picture in pictures {
        fs::write(folder.join("picture.tex"), picture.latex()).unwrap();
        let options = ["-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "picture.tex"];
        let output = Command::new("pdflatex").args(options).current_dir(folder).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
    }
}
