//! Reading a term as a shape, a layout, a tiler or a swizzle.

use super::MAX_PARTS;
use super::error::ParseError;
use super::parser::{Form, Term, read_term};
use super::scanner::Pointer;
use crate::dynamic::{DynLayout, DynSwizzle, DynSwizzled, DynTiler, DynTuple};
use crate::layout::Layout;
use crate::meta::{Shape, Stride};
use crate::shape::StrideFor;
use crate::swizzle::pattern;
use alloc::format;
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

impl Term {
    /// An error at this term's place.
    pub fn error(&self, cause: impl fmt::Display) -> ParseError {
        self.place.error(cause)
    }

    /// An error that says what this term should have been.
    pub fn expected(&self, what: &str) -> ParseError {
        let found = match &self.form {
            Form::Integer(n) => format!("`{n}`"),
            Form::Wildcard => "`_`".into(),
            Form::Tuple(_) => "a tuple".into(),
            Form::Tiler(_) => "a tiler".into(),
            Form::Layout(_) => "a layout".into(),
            Form::Call(name, _) | Form::Name(name) => format!("`{name:.40}`"),
            Form::Pointer(_) => "a pointer".into(),
            Form::Chain(_) if self.is_swizzled() => "a swizzled layout".into(),
            Form::Chain(_) => "a tensor".into(),
        };
        self.error(format_args!("expected {what}, found {found}"))
    }

    /// How many integers and tuples it has. A stride is counted on its own.
    pub fn parts(&self) -> usize {
        match &self.form {
            Form::Integer(_) | Form::Wildcard | Form::Name(_) | Form::Pointer(_) => 1,
            Form::Tuple(terms) | Form::Tiler(terms) | Form::Call(_, terms) | Form::Chain(terms) => {
                1 + terms.iter().map(Self::parts).sum::<usize>()
            }
            Form::Layout(halves) => halves[0].parts(),
        }
    }

    fn check_parts(&self) -> Result<(), ParseError> {
        if self.parts() <= MAX_PARTS {
            return Ok(());
        }
        Err(self.error(format_args!("there are more than {MAX_PARTS} integers and tuples here")))
    }

    /// An integer in the range of `N`. An error calls it `what`.
    pub fn integer<N: TryFrom<i128>>(&self, what: &str) -> Result<N, ParseError> {
        let Form::Integer(n) = self.form else {
            return Err(self.expected(if matches!(self.form, Form::Name(_)) { "an integer or `(`" } else { what }));
        };
        N::try_from(n).map_err(|_| match N::try_from(-1) {
            Err(_) if n < 0 => self.error(format_args!("expected {what}, but `{n}` is negative")),
            _ => self.error(format_args!("expected {what}, but `{n}` is out of range")),
        })
    }

    fn tuple<T>(&self, leaf: fn(&Self) -> Result<T, ParseError>) -> Result<DynTuple<T>, ParseError> {
        let Form::Tuple(terms) = &self.form else { return leaf(self).map(DynTuple::Leaf) };
        self.check_parts()?;
        read_each(terms, |term| term.tuple(leaf)).map(DynTuple::Tuple)
    }

    /// A shape or a coordinate.
    pub fn shape(&self) -> Result<DynTuple<usize>, ParseError> {
        self.tuple(|leaf| leaf.integer("an extent or a coordinate"))
    }

    fn stride(&self) -> Result<DynTuple<isize>, ParseError> {
        self.tuple(|leaf| leaf.integer("a stride"))
    }

    /// `shape:stride`, or a bare shape, which is column-major as in CuTe.
    pub fn layout(&self) -> Result<DynLayout, ParseError> {
        match &self.form {
            Form::Layout(halves) => {
                let [shape, stride] = &**halves;
                let built = DynLayout::try_new(shape.shape()?, stride.stride()?);
                built.map_err(|error| first_mismatch(shape, stride).unwrap_or(self).place.refusal(error))
            }
            Form::Integer(_) | Form::Tuple(_) => {
                DynLayout::try_col_major(self.shape()?).map_err(|error| self.place.refusal(error))
            }
            Form::Chain(links) if !self.is_swizzled() => links[1].layout(),
            Form::Chain(_) => Err(self.error("expected a plain layout: give a swizzle and its layout separately")),
            Form::Name(_) => Err(self.expected("an integer or `(`")),
            _ => Err(self.expected("a layout")),
        }
    }

    /// Whether it is a chain, other than that of a tensor's pointer and its layout.
    pub fn is_swizzled(&self) -> bool {
        matches!(&self.form, Form::Chain(links) if !matches!(links[..], [Self { form: Form::Pointer(_), .. }, _]))
    }

    /// `SWIZZLE o BASE o LAYOUT`, with a pointer in the place of the base or before it all.
    pub fn swizzled(&self) -> Result<DynSwizzled, ParseError> {
        let links = match &self.form {
            Form::Chain(links) => &links[usize::from(matches!(links[0].form, Form::Pointer(_)))..],
            _ => &[],
        };
        let ((swizzle, base), layout) = match links {
            [swizzle, Self { form: Form::Pointer(pointer), place }, layout] => {
                (in_elements(swizzle.swizzle()?, *pointer).map_err(|cause| place.error(cause))?, layout)
            }
            [swizzle, base, layout] => ((swizzle.swizzle()?, base.integer("an integer")?), layout),
            _ => return Err(self.expected("`SWIZZLE o OFFSET o LAYOUT`")),
        };
        Ok(DynSwizzled::new(swizzle, base, layout.layout()?))
    }

    /// The size of an element, if this is a chain with a pointer that gives it.
    #[cfg(feature = "cli")]
    pub fn element_bytes(&self) -> Option<usize> {
        match &self.form {
            Form::Pointer(pointer) => pointer.bits.map(|bits| usize::from(bits).div_ceil(8)),
            Form::Chain(links) => links.iter().find_map(Self::element_bytes),
            _ => None,
        }
    }

    /// A coordinate with wildcards.
    pub fn slicer(&self) -> Result<DynTuple<Option<usize>>, ParseError> {
        self.tuple(|leaf| match leaf.form {
            Form::Wildcard => Ok(None),
            _ => leaf.integer("a coordinate or `_`").map(Some),
        })
    }

    /// A tiler. A bare shape is one for each mode.
    pub fn tiler(&self) -> Result<DynTiler, ParseError> {
        match &self.form {
            Form::Integer(_) => self.integer::<usize>("an extent").map(DynTiler::from),
            Form::Wildcard => Ok((..).into()),
            Form::Layout(_) | Form::Chain(_) => self.layout().map(DynTiler::from),
            Form::Tuple(terms) | Form::Tiler(terms) => {
                self.check_parts().and_then(|()| read_each(terms, Self::tiler)).map(DynTiler::from_iter)
            }
            Form::Call(name, terms) if name == "overhang" && terms.len() == 1 => {
                terms[0].tiler().map(DynTiler::overhang)
            }
            Form::Call(..) | Form::Name(_) | Form::Pointer(_) => Err(self.expected("a tiler")),
        }
    }

    /// `Sw<3,0,3>`, or its three numbers.
    pub fn swizzle(&self) -> Result<DynSwizzle, ParseError> {
        match &self.form {
            Form::Call(name, terms) if ["Sw", "S", "Swizzle"].contains(&name.as_str()) => match terms.as_slice() {
                [only] => only.swizzle(),
                numbers => self.swizzle_of(numbers),
            },
            Form::Tuple(numbers) | Form::Tiler(numbers) => self.swizzle_of(numbers),
            _ => self.swizzle_of(&[]),
        }
    }

    /// The swizzle of three `numbers`, which are parts of this term.
    pub fn swizzle_of(&self, numbers: &[Self]) -> Result<DynSwizzle, ParseError> {
        let [bits, base, shift] = numbers else { return Err(self.expected("a swizzle such as `Sw<3,0,3>`")) };
        DynSwizzle::try_new(
            bits.integer("a count of bits")?,
            base.integer("a count of bits")?,
            shift.integer("a shift")?,
        )
        .map_err(|error| self.place.refusal(error))
    }
}

/// A swizzle before a pointer acts on byte addresses. This gives the same swizzle on elements, and as the
/// base, the pointer's address in elements, modulo the swizzle's pattern.
fn in_elements(on_bytes: DynSwizzle, pointer: Pointer) -> Result<(DynSwizzle, isize), &'static str> {
    let (bits, ..) = on_bytes.numbers();
    let size = usize::from(
        pointer.bits.ok_or("this swizzle acts on bytes, so its pointer needs a size, as in `smem_ptr[16b]`")?,
    );
    let start = 8 * (u64::from(pointer.address) % pattern(on_bytes.numbers()) as u64);
    let swizzle = on_bytes.try_downcast(8).and_then(|on_bits| on_bits.try_upcast(size)).ok();
    let whole = |swizzle: &DynSwizzle| swizzle.numbers().0 == bits && start.is_multiple_of(size as u64);
    let swizzle = swizzle.filter(whole).ok_or("this swizzle acts on bytes, and would split the pointer's elements")?;
    Ok((swizzle, isize::try_from(start / size as u64).map_err(|_| "the address does not fit `isize`")?))
}

/// A plain loop, since in a debug build `collect` puts a dozen calls on the stack for each level of nesting.
fn read_each<T>(terms: &[Term], read: impl Fn(&Term) -> Result<T, ParseError>) -> Result<Vec<T>, ParseError> {
    let mut values = Vec::with_capacity(terms.len());
    for term in terms {
        values.push(read(term)?);
    }
    Ok(values)
}

/// The first part of `stride` that nests differently from `shape`.
fn first_mismatch<'a>(shape: &Term, stride: &'a Term) -> Option<&'a Term> {
    match (&shape.form, &stride.form) {
        (Form::Integer(_), Form::Integer(_)) => None,
        (Form::Tuple(shapes), Form::Tuple(strides)) if shapes.len() == strides.len() => {
            shapes.iter().zip(strides).find_map(|(shape, stride)| first_mismatch(shape, stride))
        }
        _ => Some(stride),
    }
}

/// Refuses a computed layout that the parser would not read back.
#[cfg(feature = "cli")]
pub fn check_limits(layout: &DynLayout) -> Result<(), alloc::string::String> {
    use super::MAX_DEPTH;
    if layout.root().count_parts() > MAX_PARTS {
        return Err(format!("the result has more than {MAX_PARTS} integers and tuples"));
    }
    if layout.depth() > MAX_DEPTH {
        return Err(format!("the result nests more than {MAX_DEPTH} deep"));
    }
    Ok(())
}

macro_rules! from_str {
    ($($(#[$meta:meta])* $Type:ty: $read:path,)*) => {$(
        $(#[$meta])*
        impl FromStr for $Type {
            type Err = ParseError;

            fn from_str(text: &str) -> Result<Self, ParseError> {
                $read(&read_term(text)?)
            }
        }
    )*};
}

/// Reads what `Display` prints, as a [`DynLayout`] does, and then checks it against the type as
/// `try_from` does. It needs the feature `alloc`.
///
/// ```
/// # use strida::prelude::*;
/// let rows: Layout![(usize, 8):(8, 1)] = "(5,_8):(_8,_1)".parse()?;
/// assert_eq!(rows.size(), 40);
/// # Ok::<(), ParseError>(())
/// ```
impl<S: Shape, D: Stride + StrideFor<S>> FromStr for Layout<S, D> {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let term = read_term(text)?;
        Self::try_from(term.layout()?).map_err(|error| term.place.refusal(error))
    }
}

from_str! {
    /// Reads a layout as CuTe prints it from C++ or Python. A bare shape is column-major.
    ///
    /// It refuses more than 65,536 bytes, 64 levels of brackets, or 512 integers and tuples in a shape.
    ///
    /// ```
    /// # use strida::DynLayout;
    /// for text in ["(_4,8):(_1,_4)", " (4, 8) : (1, 4)\r\n", "(4,8,)"] {
    ///     assert_eq!(text.parse(), Ok(DynLayout::new((4, 8), (1, 4))));
    /// }
    /// ```
    DynLayout: Term::layout,
    /// Reads `4`, `4:2`, `_`, `<4:2,_>`, `(4,8)` or `overhang(…)` of one of those.
    DynTiler: Term::tiler,
    /// Reads `Sw<3,0,3>` or `(3,0,3)`.
    DynSwizzle: Term::swizzle,
    /// Reads CuTe's `SWIZZLE o BASE o LAYOUT`. With a pointer such as `smem_ptr[16b](unset)` in the
    /// place of the base, the swizzle acts on bytes, and is turned into one of elements.
    DynSwizzled: Term::swizzled,
    /// Reads a shape or a coordinate.
    DynTuple<usize>: Term::shape,
    /// Reads a stride.
    DynTuple<isize>: Term::stride,
    /// Reads a coordinate in which `_` is the wildcard.
    DynTuple<Option<usize>>: Term::slicer,
}
