//! A `DynLayout` followed by a swizzle.

use super::{DynLayout, DynSwizzle, DynTiler, DynTuple, ParseError};
use crate::error::{Error, or_panic};
use alloc::string::String;
use core::fmt;
use core::str::FromStr;

/// The function `swizzle(base + layout(c))`: [`Swizzled`](crate::Swizzled) on values.
///
/// ```
/// use strida::prelude::*;
///
/// let row = DynLayout::new((8, 8), (8, 1)).swizzled(swizzle!(3, 0, 3)).slice((1, ..));
/// assert_eq!(row.offset(0), 9);
/// assert_eq!("Sw<3,0,3> o 8 o (_8):(_1)".parse(), Ok(row));
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct DynSwizzled {
    swizzle: DynSwizzle,
    base: isize,
    layout: DynLayout,
}

impl DynLayout {
    /// This layout, with `swizzle` applied to each of its offsets.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// assert_eq!(DynLayout::new((8, 8), (8, 1)).swizzled(swizzle!(3, 0, 3)).offset((1, 0)), 9);
    /// ```
    pub fn swizzled(&self, swizzle: impl Into<DynSwizzle>) -> DynSwizzled {
        DynSwizzled { swizzle: swizzle.into(), base: 0, layout: self.clone() }
    }
}

/// Applies an operation to the layout under the swizzle.
macro_rules! underneath {
    ($($method:ident / $try_method:ident: $Argument:ty,)*) => {$(
        #[doc = concat!("[`DynLayout::", stringify!($method), "`], under the swizzle. It panics where that does.")]
        #[track_caller]
        pub fn $method(&self, x: impl Into<$Argument>) -> Self {
            or_panic(self.$try_method(x))
        }

        #[doc = concat!("[`DynLayout::", stringify!($try_method), "`], under the swizzle.")]
        pub fn $try_method(&self, x: impl Into<$Argument>) -> Result<Self, Error> {
            Ok(Self { layout: self.layout.$try_method(x)?, ..*self })
        }
    )*};
}

impl DynSwizzled {
    /// The layout under the swizzle.
    pub fn plain(&self) -> &DynLayout {
        &self.layout
    }

    fn place(&self, offset: isize) -> isize {
        self.swizzle.apply(self.base.wrapping_add(offset) as usize) as isize
    }

    /// The offset of a coordinate, as [`DynLayout::offset`] gives it, swizzled. It panics where
    /// that does.
    #[track_caller]
    pub fn offset(&self, coord: impl Into<DynTuple<usize>>) -> isize {
        self.place(self.layout.offset(coord))
    }

    /// The offset of each index in turn.
    pub fn offsets(&self) -> impl ExactSizeIterator<Item = isize> + Clone {
        self.layout.offsets().map(|offset| self.place(offset))
    }

    /// [`DynLayout::slice`], with the offset kept under the swizzle. It panics where that does.
    #[track_caller]
    pub fn slice(&self, coord: impl Into<DynTuple<Option<usize>>>) -> Self {
        or_panic(self.try_slice(coord))
    }

    /// [`slice`](Self::slice), with an error in place of a panic.
    pub fn try_slice(&self, coord: impl Into<DynTuple<Option<usize>>>) -> Result<Self, Error> {
        let (layout, offset) = self.layout.try_slice(coord)?;
        Ok(Self { layout, base: self.base.wrapping_add(offset), ..*self })
    }

    underneath! {
        compose / try_compose: DynTiler,
        logical_divide / try_logical_divide: DynTiler,
        zipped_divide / try_zipped_divide: DynTiler,
        tiled_divide / try_tiled_divide: DynTiler,
        flat_divide / try_flat_divide: DynTiler,
        tile_to_shape / try_tile_to_shape: DynTuple<usize>,
    }
}

/// Reads CuTe's `SWIZZLE o BASE o LAYOUT`.
impl FromStr for DynSwizzled {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        // Each part is read in its own place, with the text before it blanked, so that an error
        // gives the right line and column.
        let part = |number: usize| -> String {
            let mut seen = 0;
            let keep = |c: char| {
                let separates = c == 'o' && seen < 2;
                seen += usize::from(separates);
                if (seen == number && !separates) || c == '\n' { c } else { ' ' }
            };
            text.chars().map(keep).collect::<String>().trim_end().into()
        };
        let (swizzle, base) = (part(0).parse()?, part(1));
        match base.parse()? {
            DynTuple::Leaf(base) => Ok(Self { swizzle, base, layout: part(2).parse()? }),
            DynTuple::Tuple(_) => Err(super::text::expected_instead(&base, "an integer")),
        }
    }
}

/// CuTe's form: `Sw<3,0,3> o 0 o (8,8):(8,1)`. It parses back.
impl fmt::Display for DynSwizzled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} o {} o {}", self.swizzle, self.base, self.layout)
    }
}

impl fmt::Debug for DynSwizzled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
