//! A picture as a LaTeX document, drawn with TikZ.

use super::Picture;
use super::palette::Colour;
use core::fmt::{self, Write};

/// TeX has no length above 5,758 mm, so a larger picture is scaled down to this.
const MAX_MILLIMETRES: usize = 5000;
const CELL_HEIGHT_MILLIMETRES: usize = 10;

pub struct Latex<'a>(pub &'a Picture);

impl fmt::Display for Latex<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Picture { title, grid } = self.0;
        let cell_width = (2 * grid.column_characters() + 4).max(CELL_HEIGHT_MILLIMETRES);
        let longest = (cell_width * grid.columns).max(CELL_HEIGHT_MILLIMETRES * grid.rows);
        let scale = (MAX_MILLIMETRES as f64 / longest as f64).min(1.0);
        let (x, y) = (cell_width as f64 * scale, CELL_HEIGHT_MILLIMETRES as f64 * scale);

        f.write_str("\\documentclass[tikz,border=2mm]{standalone}\n")?;
        f.write_str("% \\cell{column}{row}{fill}{label}{note}\n")?;
        f.write_str("\\newcommand{\\cell}[5]{\\definecolor{cell}{HTML}{#3}%\n")?;
        f.write_str("  \\draw[gray,fill=cell] (#1,#2) rectangle +(1,1);\n")?;
        let label_height = if grid.text_widths().1 == 0 { ".5" } else { ".35" };
        writeln!(f, "  \\node at (#1.5,#2{label_height}) {{#4}}; \\node at (#1.5,#2.75) {{\\scriptsize #5}};}}")?;
        f.write_str("\\begin{document}\n")?;
        writeln!(f, "\\begin{{tikzpicture}}[x={x:.3}mm,y=-{y:.3}mm,font=\\ttfamily,nodes={{scale={scale:.3}}}]")?;
        writeln!(f, "\\definecolor{{margin}}{{HTML}}{{{}}}", Colour::MARGIN)?;
        if !title.is_empty() {
            writeln!(f, "\\node[anchor=south west,inner xsep=0] at (0,-0.7) {{{}}};", Escaped(title))?;
        }
        (0..grid.columns).try_for_each(|column| writeln!(f, "\\node[margin,above] at ({column}.5,0) {{{column}}};"))?;
        (0..grid.rows).try_for_each(|row| writeln!(f, "\\node[margin,left] at (0,{row}.5) {{{row}}};"))?;
        for (row, column, cell) in grid.placed() {
            writeln!(f, "\\cell{{{column}}}{{{row}}}{{{}}}{{{}}}{{{}}}", cell.fill, cell.label, Escaped(&cell.note))?;
        }
        for [from, to] in grid.borders() {
            writeln!(f, "\\draw[very thick] ({},{}) -- ({},{});", from.0, from.1, to.0, to.1)?;
        }
        f.write_str("\\end{tikzpicture}\n\\end{document}\n")
    }
}

/// Text for the typewriter font, which has every ASCII character at its own code.
struct Escaped<'a>(&'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|c| match c {
            // The backquote is no command, but would join `!` or `?` in a ligature.
            '\\' | '{' | '}' | '$' | '&' | '#' | '^' | '_' | '%' | '~' | '`' => write!(f, "{{\\char{}}}", u32::from(c)),
            _ => f.write_char(c),
        })
    }
}
