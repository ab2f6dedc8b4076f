//! A picture as a text table.

use super::grid::{Picture, digits};
use alloc::format;
use core::fmt;

pub fn write_table(Picture { title, grid }: &Picture, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    // A note goes beside its label, so that each row stays one line.
    let (label_width, note_width) = match grid.text_widths() {
        (label, 0) => (label, 0),
        (label, note) => (label, note + 1),
    };
    let width = (label_width + note_width).max(digits(grid.columns - 1));
    let label_width = width - note_width;
    let margin = digits(grid.rows - 1);
    let rule = format!("{:margin$} +{}", "", format!("{}+", "-".repeat(width + 2)).repeat(grid.columns));

    if !title.is_empty() {
        writeln!(f, "{title}")?;
    }
    write!(f, "{:margin$}", "")?;
    (0..grid.columns).try_for_each(|column| write!(f, "   {column:>width$}"))?;
    writeln!(f, "\n{rule}")?;
    for row in 0..grid.rows {
        write!(f, "{row:>margin$} |")?;
        for cell in (0..grid.columns).map(|column| grid.cell(row, column)) {
            write!(f, " {:>label_width$}{:>note_width$} |", cell.label, cell.note)?;
        }
        writeln!(f, "\n{rule}")?;
    }
    Ok(())
}
