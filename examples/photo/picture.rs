//! Reading a PNG or a JPEG, or drawing a picture in its place.

use std::error::Error;
use std::io::Cursor;
use std::path::Path;
use std::process::ExitCode;
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::options::DecoderOptions;
use zune_png::PngDecoder;

/// A small file can claim any size, so this is checked before it is decoded.
const MAX_PIXELS: u64 = 1 << 27;

pub struct Picture {
    pub width: usize,
    pub height: usize,
    /// Three bytes for each pixel, row by row.
    pub rgb: Vec<u8>,
}

impl Picture {
    pub fn drawn() -> Self {
        let (width, height) = (1920, 1080);
        let row = |y: usize| (0..width).flat_map(move |x| [x as u8, y as u8, (x * y / 64) as u8]);
        Self { width, height, rgb: (0..height).flat_map(row).collect() }
    }

    pub fn read(path: &Path) -> Result<Self, Box<dyn Error>> {
        Self::decode(&std::fs::read(path)?)
    }

    fn decode(file: &[u8]) -> Result<Self, Box<dyn Error>> {
        match file {
            [0x89, b'P', b'N', b'G', ..] => Self::from_png(file),
            [0xff, 0xd8, ..] => Self::from_jpeg(file),
            _ => Err("it is neither a PNG nor a JPEG".into()),
        }
    }

    fn from_png(file: &[u8]) -> Result<Self, Box<dyn Error>> {
        let mut decoder = PngDecoder::new_with_options(Cursor::new(file), any_size().png_set_strip_to_8bit(true));
        decoder.decode_headers()?;
        let (width, height) = checked_size(decoder.dimensions())?;
        let channels = decoder.colorspace().ok_or("it has no colours")?.num_components();
        // Grey fills all three colours, and alpha is dropped.
        let colours = |pixel: &[u8]| if channels < 3 { [pixel[0]; 3] } else { [pixel[0], pixel[1], pixel[2]] };
        Ok(Self { width, height, rgb: decoder.decode_raw()?.chunks_exact(channels).flat_map(colours).collect() })
    }

    fn from_jpeg(file: &[u8]) -> Result<Self, Box<dyn Error>> {
        let mut decoder = JpegDecoder::new_with_options(Cursor::new(file), any_size());
        decoder.decode_headers()?;
        let (width, height) = checked_size(decoder.dimensions())?;
        Ok(Self { width, height, rgb: decoder.decode()? })
    }
}

/// Calls `run` on the picture that the command line names, or else on a drawn one.
pub fn main(run: fn(&Picture) -> Result<(), Box<dyn Error>>) -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let picture = match arguments.as_slice() {
        [] => Ok(Picture::drawn()),
        [path] => Picture::read(path.as_ref()).map_err(|error| format!("cannot read {}: {error}", path.display())),
        _ => Err("expected one PNG or JPEG file, or none".to_owned()),
    };
    match picture.and_then(|picture| run(&picture).map_err(|error| error.to_string())) {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("error: {}", message.trim_end());
            ExitCode::FAILURE
        }
    }
}

/// Lifts the decoders' limit on each side, which a panorama would pass.
fn any_size() -> DecoderOptions {
    DecoderOptions::default().set_max_width(usize::MAX).set_max_height(usize::MAX)
}

fn checked_size(size: Option<(usize, usize)>) -> Result<(usize, usize), String> {
    let (width, height) = size.ok_or("it has no size")?;
    let fits = width as u64 * height as u64 <= MAX_PIXELS;
    if fits { Ok((width, height)) } else { Err(format!("{width}×{height} is more than {MAX_PIXELS} pixels")) }
}

#[test]
fn both_formats_become_rgb() {
    // Each is 19 by 11 pixels of one colour. The last two are grey.
    let files: [(&[u8], [u8; 3]); 4] = [
        (include_bytes!("samples/rgba.png"), [200, 100, 50]),
        (include_bytes!("samples/colour.jpg"), [200, 100, 50]),
        (include_bytes!("samples/grey.png"), [90; 3]),
        (include_bytes!("samples/grey.jpg"), [90; 3]),
    ];
    for (file, colour) in files {
        let picture = Picture::decode(file).unwrap();
        assert_eq!((picture.width, picture.height, picture.rgb.len()), (19, 11, 19 * 11 * 3));
        assert!(picture.rgb.iter().zip(colour.iter().cycle()).all(|(found, &expected)| found.abs_diff(expected) <= 2));
        crate::run(&picture).unwrap();
        assert!(Picture::decode(&file[..20]).is_err());
    }
    assert!(Picture::decode(b"GIF89a").is_err());
}
