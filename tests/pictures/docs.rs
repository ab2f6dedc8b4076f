//! The source of every file in `docs/pictures`.

use std::fs;
use std::path::Path;
use strida::picture::{Picture, PictureError};
use strida::prelude::*;

const REDRAW: &str = "STRIDA_REDRAW=1 cargo test --test pictures";

fn pictures() -> Result<Vec<(&'static str, Picture)>, PictureError> {
    let matrix = layout!((6, 8):(8, 1));
    let shared = layout!((8, 8):(8, 1));
    Ok(vec![
        ("row-major.svg", Picture::offsets(layout!((4, 6):(6, 1)))?),
        ("col-major.svg", Picture::offsets(layout!((4, 6):(1, 4)))?),
        ("padded.svg", Picture::offsets(layout!((4, 6):(8, 1)))?),
        ("nested.svg", Picture::offsets(layout!(((2, 2), (2, 3)):((2, 12), (1, 4))))?),
        ("tiles.svg", Picture::tiles(matrix, (2, 4))?),
        ("tiles-zipped.svg", Picture::offsets(matrix.zipped_divide(shape!(2, 4)))?),
        ("tiles-strided.svg", Picture::tiles(matrix, (layout!(2:3), layout!(4:2)))?),
        ("tiles-ragged.svg", Picture::tiles(layout!((5, 10):(10, 1)), DynTiler::overhang((2, 4)))?),
        ("threads.svg", Picture::threads(layout!(((2, 4), (2, 2)):((8, 1), (4, 16))), (4, 8))?),
        ("banks.svg", Picture::banks(shared, swizzle!(0, 0, 0), 16)?),
        ("banks-swizzled.svg", Picture::banks(shared, swizzle!(3, 0, 3), 16)?),
    ])
}

#[test]
fn the_pictures_in_the_docs_are_current() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/pictures");
    let pictures = pictures().unwrap();
    for (name, picture) in &pictures {
        if std::env::var_os("STRIDA_REDRAW").is_some() {
            fs::write(folder.join(name), picture.svg()).unwrap();
        }
        let stored = fs::read_to_string(folder.join(name)).unwrap_or_default();
        assert!(stored.lines().eq(picture.svg().lines()), "{name} is stale: run `{REDRAW}`");
    }
    for entry in fs::read_dir(&folder).unwrap() {
        let name = entry.unwrap().file_name();
        assert!(pictures.iter().any(|(known, _)| name == *known), "{name:?} has no source here");
    }
}
