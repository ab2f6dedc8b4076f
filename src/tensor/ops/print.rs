//! Printing a tensor as CuTe does: a header, and its values as a table.

use crate::tensor::TensorBase;
use crate::tensor::storage::Storage;
use crate::tensor::storage::access::AsView;
use crate::tensor::storage::mapping::{Scratch, ViewLayout};
use core::fmt::{self, Debug, Display, Formatter, Write};

impl<S: Storage, L: ViewLayout> TensorBase<S, L> {
    /// The element's width, the address and the layout: `ptr[32b](0x…) o (_4,_8):(_32,_2)`.
    /// Printing the tensor itself adds the values.
    #[doc(alias = "print", alias = "print_tensor")]
    pub fn header(&self) -> impl Display + use<S, L> {
        Header { bits: 8 * size_of::<S::Elem>(), address: self.as_ptr().addr(), layout: self.layout() }
    }

    /// Prints mode 0 down and mode 1 across, with a table for each coordinate of the rest.
    fn print(&self, f: &mut Formatter<'_>, cell: impl Fn(&S::Elem, &mut dyn Write) -> fmt::Result) -> fmt::Result {
        write!(f, "{}:", self.header())?;
        let (view, mut sizes) = (self.as_view(), self.layout.mode_sizes());
        let mut sizes = sizes.modes().iter().map(|mode| mode.extent);
        let (rows, columns) = (sizes.next().unwrap_or(1), sizes.next().unwrap_or(1));
        let width = |element| {
            let mut width = Width(0);
            cell(element, &mut width).map_or(0, |()| width.0)
        };
        let widest = view.iter().map(width).max().unwrap_or(0);
        let raw = view.into_raw();
        for table in 0..self.size().checked_div(rows * columns).unwrap_or(0) {
            for row in 0..rows {
                f.write_str(if row == 0 && table > 0 { "\n\n" } else { "\n" })?;
                for column in 0..columns {
                    let index = row + rows * (column + columns * table);
                    // SAFETY: the index is below the size, and `self` stays borrowed.
                    let element = unsafe { &*raw.element(raw.layout.plain_offset(index)) };
                    write!(f, "{:1$}", "", 2 + widest.saturating_sub(width(element)))?;
                    cell(element, f)?;
                }
            }
        }
        Ok(())
    }
}

struct Header<L> {
    bits: usize,
    address: usize,
    layout: L,
}

impl<L: Display> Display for Header<L> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "ptr[{}b]({:#x}) o {}", self.bits, self.address, self.layout)
    }
}

/// Counts the characters written to it.
struct Width(usize);

impl Write for Width {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0 += text.chars().count();
        Ok(())
    }
}

/// The [`header`](TensorBase::header), and the values as a table. A precision, as in `{:.2}`,
/// applies to each value.
impl<S: Storage<Elem: Display>, L: ViewLayout> Display for TensorBase<S, L> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match f.precision() {
            Some(digits) => self.print(f, |element, out| write!(out, "{element:.digits$}")),
            None => self.print(f, |element, out| write!(out, "{element}")),
        }
    }
}

impl<S: Storage<Elem: Debug>, L: ViewLayout> Debug for TensorBase<S, L> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.print(f, |element, out| write!(out, "{element:?}"))
    }
}
