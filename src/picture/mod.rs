//! Pictures of layouts: text tables, SVG and LaTeX.
//! Needs the feature `alloc`.
//!
//! ```
//! use strida::picture::Picture;
//! use strida::prelude::*;
//!
//! let picture = Picture::offsets(layout!((2, 3):(3, 1)))?;
//! assert_eq!(picture.to_string(), "\
//! (2,3):(3,1)
//!     0   1   2
//!   +---+---+---+
//! 0 | 0 | 1 | 2 |
//!   +---+---+---+
//! 1 | 3 | 4 | 5 |
//!   +---+---+---+
//! ");
//! assert!(picture.svg().starts_with("<svg"));
//! # Ok::<(), strida::picture::PictureError>(())
//! ```

mod error;
mod grid;
mod latex;
mod latex_text;
mod palette;
mod subjects;
mod svg;
mod text;

pub use error::PictureError;
pub use grid::Picture;

use crate::dynamic::{DynLayout, DynSwizzle, DynSwizzled, DynTiler, DynTuple};
use alloc::string::{String, ToString};
use core::fmt;

impl Picture {
    /// The offset of each coordinate. Higher offsets are darker, and heavy lines show the blocks
    /// of a nested mode.
    ///
    /// ```
    /// # use strida::{picture::Picture, prelude::*};
    /// assert!(Picture::offsets(layout!(4:2)).unwrap().to_string().contains("| 0 | 2 | 4 | 6 |"));
    /// assert!(Picture::offsets(layout!((1080, 1920):(1920, 1))).is_err());
    /// ```
    #[doc(alias = "print_layout")]
    pub fn offsets(layout: impl Into<DynLayout>) -> Result<Self, PictureError> {
        subjects::offsets(&layout.into())
    }

    /// The offsets, each with the number and the colour of its tile. Tiles are numbered as in the
    /// second mode of the zipped divide. It refuses where that divide does.
    ///
    /// ```
    /// # use strida::{picture::Picture, prelude::*};
    /// let table = Picture::tiles(layout!(4:2), 2).unwrap().to_string();
    /// assert!(table.contains("| 0 #0 | 2 #0 | 4 #1 | 6 #1 |"));
    /// ```
    pub fn tiles(layout: impl Into<DynLayout>, tiler: impl Into<DynTiler>) -> Result<Self, PictureError> {
        subjects::tiles(&layout.into(), &tiler.into())
    }

    /// Which thread owns each element of a `tile`, and as which of its values.
    ///
    /// `layout` has two modes, `(thread, value)`, and gives column-major positions in the shape
    /// `tile`. An element with several owners shows the lowest, and `+`. One with none is blank.
    ///
    /// ```
    /// # use strida::{picture::Picture, prelude::*};
    /// let table = Picture::threads(layout!((2, 2):(2, 1)), (2, 2)).unwrap().to_string();
    /// assert!(table.contains("0 | T0 V0 | T1 V0 |"));
    /// ```
    pub fn threads(layout: impl Into<DynLayout>, tile: impl Into<DynTuple<usize>>) -> Result<Self, PictureError> {
        subjects::threads(&layout.into(), &tile.into())
    }

    /// The swizzled offsets, each with the memory bank in which its element starts. There are 32
    /// banks of 4 bytes, as in a GPU's shared memory. `swizzle!(0, 0, 0)` changes no offset.
    ///
    /// ```
    /// # use strida::{picture::Picture, prelude::*};
    /// let table = Picture::banks(layout!(2:32), swizzle!(1, 0, 5), size_of::<f32>()).unwrap().to_string();
    /// assert!(table.contains("|  0 b0 | 33 b1 |"));
    /// ```
    pub fn banks(
        layout: impl Into<DynLayout>,
        swizzle: impl Into<DynSwizzle>,
        element_bytes: usize,
    ) -> Result<Self, PictureError> {
        Self::swizzled(DynSwizzled::new(swizzle, 0, layout), element_bytes)
    }

    /// [`banks`](Self::banks), for a layout that has its swizzle already, or a slice of one.
    pub fn swizzled(layout: DynSwizzled, element_bytes: usize) -> Result<Self, PictureError> {
        subjects::banks(&layout, element_bytes)
    }

    /// Replaces the title, which at first names the layout. An empty one takes up no room.
    ///
    /// It is plain text in every format. Control characters become spaces.
    ///
    /// ```
    /// # use strida::{picture::Picture, prelude::*};
    /// assert!(Picture::offsets(layout!(4:1)).unwrap().title("a < b").svg().contains("a &lt; b"));
    /// ```
    #[must_use]
    pub fn title(self, title: &str) -> Self {
        // XML cannot hold these in any spelling, and a terminal would obey some.
        let title = title.replace(|c: char| c.is_control() || matches!(c, '\u{FFFE}' | '\u{FFFF}'), " ");
        Self { title, ..self }
    }

    /// An SVG document. Its background is transparent, and it suits light and dark pages.
    #[doc(alias = "print_svg")]
    pub fn svg(&self) -> String {
        svg::Svg(self).to_string()
    }

    /// A LaTeX document, which needs the `standalone` class and TikZ.
    ///
    /// Under pdfLaTeX, a character of the title that Computer Modern lacks prints as its code point.
    /// A title is cut short after 16,384 characters.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// # use strida::picture::Picture;
    /// assert!(Picture::offsets(layout!(4:1)).unwrap().latex().contains("tikzpicture"));
    /// ```
    #[doc(alias = "print_latex")]
    pub fn latex(&self) -> String {
        latex::Latex(self).to_string()
    }
}

/// A text table, in ASCII but for the title.
impl fmt::Display for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        text::write_table(self, f)
    }
}
