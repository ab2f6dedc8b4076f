use crate::run;
use std::fs;
use std::path::{Path, PathBuf};
use strida::picture::Picture;
use strida::prelude::*;

fn empty_folder(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    if folder.exists() {
        fs::remove_dir_all(&folder).unwrap();
    }
    fs::create_dir_all(&folder).unwrap();
    folder
}

#[test]
fn each_option_draws_its_picture() {
    let a = layout!((2, 4):(4, 1));
    let cases = [
        (&["--format", "latex"][..], Picture::offsets(a).unwrap().latex()),
        (&["--tiles", "(1,2)", "-f", "svg"], Picture::tiles(a, (1, 2)).unwrap().svg()),
        (&["--threads", "(4,2)", "--title", "-x"], Picture::threads(a, (4, 2)).unwrap().title("-x").to_string()),
        (&["--swizzle", "Sw<1,0,2>", "--banks", "8"], Picture::banks(a, swizzle!(1, 0, 2), 8).unwrap().to_string()),
    ];
    for (options, expected) in cases {
        assert_eq!(run(&[&["show", "row_major((2,4))"], options].concat()).out, expected);
    }
}

#[test]
fn a_file_is_replaced_whole_or_left_alone() {
    let folder = empty_folder("show");
    let show = |layout: &str, name: &str| run(&["show", layout, "-o", folder.join(name).to_str().unwrap()]);
    assert_eq!([show("2:1", "a.svg").status, show("4:1", "a.svg").status], [Some(0); 2]);
    for (layout, name, cause) in [
        ("(999,999)", "a.svg", "cannot draw"),
        ("4:", "a.svg", "cannot parse"),
        ("4:1", "missing/a.svg", "cannot write"),
        ("4:1", "a.png", "end the name in .svg, .tex or .txt"),
    ] {
        let outcome = show(layout, name);
        assert!(outcome.status == Some(1) && outcome.errors.contains(cause), "{}", outcome.errors);
    }
    assert_eq!(fs::read_to_string(folder.join("a.svg")).unwrap(), Picture::offsets(layout!(4:1)).unwrap().svg());
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn an_error_in_an_option_names_it() {
    assert!(run(&["show", "8:1", "--tiles", "(2"]).errors.ends_with("(column 3), in --tiles\n"));
}

/// Runs `script` in `folder`, with the command as `$0`, and gives what it leaves in the file `log`.
#[cfg(unix)]
fn log_after(folder: &Path, script: &str) -> String {
    let mut shell = std::process::Command::new("sh");
    assert!(shell.args(["-ec", script, env!("CARGO_BIN_EXE_strida")]).current_dir(folder).status().unwrap().success());
    fs::read_to_string(folder.join("log")).unwrap()
}

#[test]
#[cfg(unix)]
fn a_stream_is_added_to() {
    let (folder, picture) = (empty_folder("streams"), Picture::offsets(layout!(8:1)).unwrap());
    std::os::unix::fs::symlink("/dev/stdout", folder.join("link")).unwrap();
    for output in ["-", "/dev/stdout", "/dev/fd/1", "link", "log"] {
        let appending = format!("echo old >log; $0 show 8:1 -o {output} >>log");
        assert_eq!(log_after(&folder, &appending), format!("old\n{picture}"), "{output}");
        let sharing = format!("{{ echo old; $0 show 8:1 -o {output}; echo new; }} >log");
        assert_eq!(log_after(&folder, &sharing), format!("old\n{picture}new\n"), "{output}");
    }
    for output in ["/dev/stderr 2>>log", "/dev/fd/3 3>>log"] {
        assert_eq!(log_after(&folder, &format!("echo old >log; $0 show 8:1 -o {output}")), format!("old\n{picture}"));
    }
    assert!(!folder.join("-").exists());
}

#[test]
#[cfg(unix)]
fn a_link_stays_and_its_target_is_written() {
    let (folder, picture) = (empty_folder("links"), Picture::offsets(layout!(8:1)).unwrap());
    let dangling = "mkdir inner; ln -s ../log inner/second; ln -s inner/second first; $0 show 8:1 -o first";
    assert_eq!(log_after(&folder, dangling), picture.to_string());
    let endless = "ln -s loop loop; if $0 show 8:1 -o loop 2>log; then false; fi";
    assert!(log_after(&folder, endless).contains("too many levels"));
    assert!(["first", "inner/second", "loop"].iter().all(|link| folder.join(link).is_symlink()));
}
