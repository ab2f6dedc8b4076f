//! Printing a tensor as CuTe does: a header, and its values as a table.

use crate::tensor::TensorBase;
use crate::tensor::storage::Storage;
use crate::tensor::storage::mapping::{Listed, ViewLayout};
use core::fmt::{self, Debug, Display, Formatter, Write};

/// # Printing
impl<S: Storage, L: ViewLayout> TensorBase<S, L> {
    /// The element's width, the address and the layout: `ptr[32b](0x…) o (_4,_8):(_32,_2)`.
    /// Printing the tensor itself adds the values.
    #[doc(alias = "print", alias = "print_tensor")]
    pub fn header(&self) -> impl Display + use<S, L> {
        Header { bits: 8 * size_of::<S::Elem>(), address: self.as_ptr().addr(), layout: self.layout() }
    }

    /// Prints mode 0 down and mode 1 across, with a table for each coordinate of the rest.
    fn print(
        &self,
        f: &mut Formatter<'_>,
        limits: Limits,
        cell: impl Fn(&S::Elem, &mut dyn Write) -> fmt::Result,
    ) -> fmt::Result {
        write!(f, "{}:", self.header())?;
        let sizes = self.layout.mode_sizes();
        let mut sizes = sizes.list().iter().map(|leaf| leaf.extent);
        let (rows, columns) = (sizes.next().unwrap_or(1), sizes.next().unwrap_or(1));
        let tables = self.size().checked_div(rows * columns).unwrap_or(0);
        let shown_tables = || shown(tables, limits.tables);
        let (shown_rows, shown_columns) = (|| shown(rows, limits.lines), || shown(columns, limits.lines));
        // SAFETY: each call has `table < tables`, `row < rows` and `column < columns`, so the index is below
        // the size. `self` stays borrowed.
        let at = |table: usize, row: usize, column: usize| unsafe {
            &*self.lend().element(self.layout.plain_offset(row + rows * (column + columns * table)))
        };
        let width = |element| {
            let mut width = CharCount(0);
            cell(element, &mut width).map_or(0, |()| width.0)
        };

        let mut widest = 0;
        for table in shown_tables().flatten() {
            for row in shown_rows().flatten() {
                let widths = shown_columns().flatten().map(|column| width(at(table, row, column)));
                widest = widths.filter(|&width| width <= MAX_ALIGNED).fold(widest, usize::max);
            }
        }
        for table in shown_tables() {
            f.write_str(if table == Some(0) { "" } else { "\n" })?;
            let Some(table) = table else {
                f.write_str("\n  ...")?;
                continue;
            };
            for row in shown_rows() {
                f.write_str(if row.is_some() { "\n" } else { "\n  ..." })?;
                let Some(row) = row else { continue };
                for column in shown_columns() {
                    let Some(element) = column.map(|column| at(table, row, column)) else {
                        f.write_str("  ...")?;
                        continue;
                    };
                    write!(f, "{:1$}", "", 2 + widest.saturating_sub(width(element)))?;
                    cell(element, f)?;
                }
            }
        }
        Ok(())
    }
}

/// The other elements are not padded to match one that prints wider than this.
const MAX_ALIGNED: usize = 256;
/// `{:?}` elides a tensor with more elements than this.
const MAX_UNELIDED: usize = 500;

/// How many tables are printed in full, and how many rows or columns.
#[derive(Clone, Copy)]
struct Limits {
    tables: usize,
    lines: usize,
}

impl Limits {
    const NONE: Self = Self { tables: usize::MAX, lines: usize::MAX };
    const ELIDED: Self = Self { tables: 6, lines: 11 };
}

/// The numbers below `count`. Past `limit`, only those at each end, with a `None` between them.
fn shown(count: usize, limit: usize) -> impl Iterator<Item = Option<usize>> {
    let (front, back) = if count > limit { (limit / 2, count - limit / 2) } else { (count, count) };
    (0..front).map(Some).chain((front < back).then_some(None)).chain((back..count).map(Some))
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
struct CharCount(usize);

impl Write for CharCount {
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
            Some(digits) => self.print(f, Limits::NONE, |element, out| write!(out, "{element:.digits$}")),
            None => self.print(f, Limits::NONE, |element, out| write!(out, "{element}")),
        }
    }
}

/// The same table. Past 500 elements it has only the first and last rows, columns and tables, as in
/// ndarray. `{:#?}` prints every element.
impl<S: Storage<Elem: Debug>, L: ViewLayout> Debug for TensorBase<S, L> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let limits = if f.alternate() || self.size() <= MAX_UNELIDED { Limits::NONE } else { Limits::ELIDED };
        self.print(f, limits, |element, out| write!(out, "{element:?}"))
    }
}
