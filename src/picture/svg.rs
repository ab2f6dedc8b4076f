//! A picture as SVG. It uses attributes and no style sheet, since code hosts strip those.

use super::grid::{Grid, Picture, digits};
use super::palette::Colour;
use core::fmt::{self, Write};

/// The advance of a character of the main font, rounded up. All lengths are pixels.
const CHARACTER: usize = 9;
const LINE: usize = 20;
const PADDING: usize = 6;

pub struct Svg<'a>(pub &'a Picture);

/// Where the cells go.
struct Frame {
    left: usize,
    top: usize,
    cell_width: usize,
    cell_height: usize,
}

impl Frame {
    fn x(&self, column: usize) -> usize {
        self.left + column * self.cell_width
    }

    fn y(&self, row: usize) -> usize {
        self.top + row * self.cell_height
    }

    fn centre(&self, column: usize) -> usize {
        self.x(column) + self.cell_width / 2
    }

    /// The baseline of a single line in the middle of a row.
    fn baseline(&self, row: usize) -> usize {
        self.y(row) + self.cell_height / 2 + 5
    }
}

impl fmt::Display for Svg<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Picture { title, grid } = self.0;
        let cell_height = if grid.text_widths().1 == 0 { 32 } else { 40 };
        let frame = Frame {
            left: CHARACTER * digits(grid.rows - 1) + 2 * PADDING,
            top: if title.is_empty() { LINE } else { 2 * LINE + PADDING },
            cell_width: (CHARACTER * grid.column_characters() + 2 * PADDING).max(cell_height),
            cell_height,
        };
        // Outside ASCII, a character may be twice as wide.
        let title_width: usize = title.chars().map(|c| if c.is_ascii() { CHARACTER } else { 2 * CHARACTER }).sum();
        let width = frame.x(grid.columns).max(frame.left + title_width) + PADDING;
        let height = frame.y(grid.rows) + PADDING;

        write!(f, r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" "#)?;
        write!(f, r#"viewBox="0 0 {width} {height}" role="img" font-size="14" text-anchor="middle" "#)?;
        writeln!(f, r#"font-family="ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace">"#)?;
        if !title.is_empty() {
            let (title, x, y, colour) = (Escaped(title), frame.left, LINE - 3, Colour::MARGIN);
            writeln!(f, "<title>{title}</title>")?;
            writeln!(
                f,
                r##"<text x="{x}" y="{y}" text-anchor="start" font-weight="bold" fill="#{colour}">{title}</text>"##
            )?;
        }
        write_axes(grid, &frame, f)?;
        write_cells(grid, &frame, f)?;
        write_borders(grid, &frame, f)?;
        write_labels(grid, &frame, f)?;
        writeln!(f, "</svg>")
    }
}

fn write_axes(grid: &Grid, frame: &Frame, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    writeln!(f, r##"<g fill="#{}" font-size="12">"##, Colour::MARGIN)?;
    for column in 0..grid.columns {
        writeln!(f, r#"<text x="{}" y="{}">{column}</text>"#, frame.centre(column), frame.top - PADDING)?;
    }
    for row in 0..grid.rows {
        writeln!(f, r#"<text x="{}" y="{}">{row}</text>"#, frame.left / 2, frame.baseline(row))?;
    }
    writeln!(f, "</g>")
}

fn write_cells(grid: &Grid, frame: &Frame, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    writeln!(f, r##"<g stroke="#{}">"##, Colour::MARGIN)?;
    for (row, column, cell) in grid.placed() {
        let (x, y, width, height) = (frame.x(column), frame.y(row), frame.cell_width, frame.cell_height);
        writeln!(f, r##"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="#{}"/>"##, cell.fill)?;
    }
    writeln!(f, "</g>")
}

fn write_borders(grid: &Grid, frame: &Frame, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let borders = grid.borders();
    if borders.is_empty() {
        return Ok(());
    }
    write!(f, r##"<path fill="none" stroke="#{}" stroke-width="2" d=""##, Colour::INK)?;
    for [from, to] in borders {
        write!(f, "M{} {}L{} {}", frame.x(from.0), frame.y(from.1), frame.x(to.0), frame.y(to.1))?;
    }
    writeln!(f, r#""/>"#)
}

fn write_labels(grid: &Grid, frame: &Frame, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    writeln!(f, r##"<g fill="#{}">"##, Colour::INK)?;
    for (row, column, cell) in grid.placed().filter(|(_, _, cell)| !cell.label.is_empty()) {
        let (x, y) = (frame.centre(column), frame.baseline(row));
        if cell.note.is_empty() {
            writeln!(f, r#"<text x="{x}" y="{y}">{}</text>"#, cell.label)?;
        } else {
            write!(f, r#"<text x="{x}" y="{}">{}</text>"#, y - 7, cell.label)?;
            writeln!(f, r#"<text x="{x}" y="{}" font-size="11">{}</text>"#, y + 8, cell.note)?;
        }
    }
    writeln!(f, "</g>")
}

struct Escaped<'a>(&'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|c| match c {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '"' => f.write_str("&quot;"),
            '\'' => f.write_str("&#39;"),
            _ => f.write_char(c),
        })
    }
}
