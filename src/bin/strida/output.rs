//! Writing a document to the place that `--output` names.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Linux follows no more symbolic links than this.
const MAX_LINKS: usize = 40;

/// Whether `path` is `-`, or the file that standard output already writes to.
pub fn is_standard_output(path: &Path) -> bool {
    path == Path::new("-") || is_open_as(path, "/dev/stdout")
}

/// Replaces a file whole or not at all. A stream is added to, and never emptied.
pub fn write(path: &Path, contents: &str) -> io::Result<()> {
    // Opening it again would not move the position that the shell shares with this process.
    if is_open_as(path, "/dev/stderr") {
        return io::stderr().write_all(contents.as_bytes());
    }
    match file_behind(path)? {
        Some(file) => replace(&file, contents),
        None => OpenOptions::new().append(true).open(path)?.write_all(contents.as_bytes()),
    }
}

#[cfg(unix)]
fn is_open_as(path: &Path, stream: &str) -> bool {
    use std::os::unix::fs::MetadataExt;
    let identity = |path: &Path| fs::metadata(path).ok().map(|file| (file.dev(), file.ino()));
    identity(path).is_some_and(|file| Some(file) == identity(stream.as_ref()))
}

#[cfg(not(unix))]
fn is_open_as(_: &Path, _: &str) -> bool {
    false
}

/// The file that `path` leads to through symbolic links, which need not exist yet. It is `None`
/// for a pipe, a device or an open descriptor, which must stay what they are.
fn file_behind(path: &Path) -> io::Result<Option<PathBuf>> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..=MAX_LINKS {
        let folder = fs::canonicalize(path.parent().unwrap_or(&path))?;
        if folder == Path::new("/dev/fd") || (folder.starts_with("/proc") && folder.ends_with("fd")) {
            return Ok(None);
        }
        match fs::symlink_metadata(&path) {
            Ok(link) if link.is_symlink() => path = folder.join(fs::read_link(&path)?),
            Ok(other) if !other.is_file() => return Ok(None),
            _ => return Ok(Some(path)),
        }
    }
    Err(io::Error::other("too many levels of symbolic links"))
}

/// Writes a draft beside the file and renames it, so that a failure leaves the old contents.
fn replace(path: &Path, contents: &str) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    let draft_path = path.with_file_name(format!(".strida-{}.tmp", std::process::id()));
    let mut draft = File::create_new(&draft_path)?;
    let written = draft
        .write_all(contents.as_bytes())
        .and_then(|()| old.map_or(Ok(()), |old| draft.set_permissions(old.permissions())))
        .and_then(|()| draft.sync_all())
        .and_then(|()| fs::rename(&draft_path, path));
    // The first error is the one to report.
    written.inspect_err(|_| drop(fs::remove_file(&draft_path)))
}
