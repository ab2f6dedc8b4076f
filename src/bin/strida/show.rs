//! `strida show`: a picture of a layout.

use crate::evaluator::evaluate_text;
use crate::failure::Failure;
use crate::output;
use clap::{ArgGroup, Args, ValueEnum};
use std::io::Write;
use std::path::{Path, PathBuf};
use strida::__cli::read_expression;
use strida::DynSwizzle;
use strida::picture::Picture;

#[derive(Args)]
#[command(group = ArgGroup::new("bank_options").multiple(true).conflicts_with_all(["tiles", "threads"]))]
pub struct Options {
    /// A layout, or an expression that gives one
    layout: String,
    /// Colour the tiles of a divide by this tiler, such as '(2,4)'
    #[arg(long, value_name = "TILER", conflicts_with = "threads")]
    tiles: Option<String>,
    /// Read the layout as (thread, value), and show who owns each element of a tile of this shape
    #[arg(long, value_name = "SHAPE")]
    threads: Option<String>,
    /// Show the memory bank of each element, for elements of this size [default with --swizzle: 4]
    #[arg(long, value_name = "BYTES", group = "bank_options")]
    banks: Option<usize>,
    /// Swizzle the offsets, as in 'Sw<3,0,3>' or '(3,0,3)', and show their banks
    #[arg(long, group = "bank_options")]
    swizzle: Option<DynSwizzle>,
    /// The text above the picture [default: the layout]
    #[arg(long, allow_hyphen_values = true)]
    title: Option<String>,
    /// The format [default: svg or latex for a FILE that ends in .svg or .tex, else text]
    #[arg(long, short)]
    format: Option<Format>,
    /// Write to this file, whole or not at all [default: -, standard output]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Svg,
    Latex,
}

pub fn run(options: &Options, out: &mut impl Write) -> Result<(), Failure> {
    let mut picture = options.picture()?;
    if let Some(title) = &options.title {
        picture = picture.title(title);
    }
    let document = match options.format()? {
        Format::Text => picture.to_string(),
        Format::Svg => picture.svg(),
        Format::Latex => picture.latex(),
    };
    match &options.output {
        Some(path) if !output::is_standard_output(path) => {
            output::write(path, &document).map_err(|error| Failure::Other(format!("cannot write {path:?}: {error}")))
        }
        _ => Ok(out.write_all(document.as_bytes())?),
    }
}

impl Options {
    fn picture(&self) -> Result<Picture, Failure> {
        let term = |text: &str| evaluate_text(text).map(|value| value.term).map_err(|stop| stop.failure);
        // Columns count within one argument, so an error in an option must name it.
        let within = |option: &str, failure: Failure| Failure::Other(format!("{failure}, in {option}"));
        let subject = term(&self.layout)?;
        if subject.is_swizzled() && self.tiles.is_none() && self.threads.is_none() && self.swizzle.is_none() {
            let written = read_expression(&self.layout)?.and_then(|written| written.element_bytes());
            return Ok(Picture::swizzled(subject.swizzled()?, self.banks.or(written).unwrap_or(4))?);
        }
        let layout = subject.layout()?;
        let picture = if let Some(tiler) = &self.tiles {
            Picture::tiles(
                layout,
                term(tiler).and_then(|term| Ok(term.tiler()?)).map_err(|why| within("--tiles", why))?,
            )
        } else if let Some(tile) = &self.threads {
            Picture::threads(
                layout,
                term(tile).and_then(|term| Ok(term.shape()?)).map_err(|why| within("--threads", why))?,
            )
        } else if self.banks.is_some() || self.swizzle.is_some() {
            Picture::banks(layout, self.swizzle.unwrap_or(DynSwizzle::new(0, 0, 0)), self.banks.unwrap_or(4))
        } else {
            Picture::offsets(layout)
        };
        Ok(picture?)
    }

    fn format(&self) -> Result<Format, Failure> {
        let extension =
            self.output.as_deref().and_then(Path::extension).map(|end| end.to_string_lossy().to_lowercase());
        match (self.format, extension.as_deref()) {
            (Some(format), _) => Ok(format),
            (None, Some("svg")) => Ok(Format::Svg),
            (None, Some("tex")) => Ok(Format::Latex),
            (None, Some("txt") | None) => Ok(Format::Text),
            (None, Some(other)) => Err(Failure::Other(format!(
                "cannot write a {other:?} file: end the name in .svg, .tex or .txt, or give --format"
            ))),
        }
    }
}
