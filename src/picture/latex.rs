//! A picture as a LaTeX document, drawn with TikZ.

use super::grid::{Grid, Picture};
use super::latex_text::{Escaped, declare_characters};
use super::palette::Colour;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

/// TeX has no length above 5,758 mm, so a larger picture is scaled down to this.
const MAX_MILLIMETRES: usize = 5000;
const CELL_HEIGHT_MILLIMETRES: usize = 10;
/// A line of this many characters stays below that length, even if each prints as its code point.
const TITLE_COLUMNS: usize = 256;
const TITLE_LINES: usize = 64;

/// The cells are plain boxes and rules. A TikZ path and node for each would use up TeX's memory
/// at 4,096 cells. Under pdfTeX each row also leaves that memory as soon as it is set.
const MACROS: &str = r"% \cell{fill}{label}{note}, and then \nextcell, or \heavyleft and \heavytop before that
\newcommand{\centred}[2]{\raise#1\cellheight\hbox to\cellwidth{\hss#2\hss}\kern-\cellwidth}
\newcommand{\cell}[3]{{\color[HTML]{#1}\vrule width\cellwidth height\cellheight}\kern-\cellwidth
  \centred{\labelraise}{\labelfont#2}\ifx\relax#3\relax\else\centred{.17}{\notefont#3}\fi}
\newcommand{\heavyleft}{\vrule width\heavy height\cellheight\kern-\heavy}
\newcommand{\heavytop}{\vrule width\cellwidth height\cellheight depth\dimexpr\heavy-\cellheight\relax\kern-\cellwidth}
\newcommand{\nextcell}{\kern\cellwidth}
\newsavebox{\row}
\newcommand{\userow}{\box\row}
\ifdefined\pdfxform\ifnum\pdfoutput>0
  \renewcommand{\userow}{\immediate\pdfxform\row\hbox{\pdfrefxform\pdflastxform}}
\fi\fi
";

pub struct Latex<'a>(pub &'a Picture);

impl fmt::Display for Latex<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (title, grid) = (title_lines(&self.0.title), &self.0.grid);
        let Grid { rows, columns, .. } = *grid;
        let cell_width = (2 * grid.column_characters() + 4).max(CELL_HEIGHT_MILLIMETRES);
        let longest = (cell_width * columns).max(CELL_HEIGHT_MILLIMETRES * rows);
        let scale = (MAX_MILLIMETRES as f64 / longest as f64).min(1.0);
        let (x, y) = (cell_width as f64 * scale, CELL_HEIGHT_MILLIMETRES as f64 * scale);

        f.write_str("\\documentclass[tikz,border=2mm]{standalone}\n")?;
        declare_characters(&title.concat(), f)?;
        writeln!(f, "\\newdimen\\cellwidth \\cellwidth={x:.3}mm \\newdimen\\cellheight \\cellheight={y:.3}mm")?;
        writeln!(f, "\\newdimen\\heavy \\heavy={:.3}pt", 1.2 * scale)?;
        writeln!(
            f,
            "\\font\\labelfont=cmtt10 at {:.3}pt \\font\\notefont=cmtt10 at {:.3}pt",
            10.0 * scale,
            7.0 * scale
        )?;
        writeln!(f, "\\newcommand{{\\labelraise}}{{{}}}", if grid.text_widths().1 == 0 { ".4" } else { ".55" })?;
        f.write_str(MACROS)?;
        f.write_str("\\begin{document}\n")?;
        writeln!(f, "\\begin{{tikzpicture}}[x=\\cellwidth,y=-\\cellheight,font=\\ttfamily]")?;
        writeln!(f, "\\definecolor{{margin}}{{HTML}}{{{}}}", Colour::MARGIN)?;
        writeln!(f, "\\begin{{scope}}[nodes={{scale={scale:.3}}}]")?;
        if !title.is_empty() {
            f.write_str("\\node[anchor=south west,inner xsep=0] at (0,-0.7) {\\vbox{%\n")?;
            title.iter().try_for_each(|line| writeln!(f, "\\hbox{{{}}}%", Escaped(line)))?;
            f.write_str("}};\n")?;
        }
        (0..columns).try_for_each(|column| writeln!(f, "\\node[margin,above] at ({column}.5,0) {{{column}}};"))?;
        (0..rows).try_for_each(|row| writeln!(f, "\\node[margin,left] at (0,{row}.5) {{{row}}};"))?;
        f.write_str("\\end{scope}\n")?;
        write_cells(grid, f)?;
        writeln!(f, "\\foreach \\k in {{0,...,{columns}}} \\draw[gray] (\\k,0) -- (\\k,{rows});")?;
        writeln!(f, "\\foreach \\k in {{0,...,{rows}}} \\draw[gray] (0,\\k) -- ({columns},\\k);")?;
        f.write_str("\\end{tikzpicture}\n\\end{document}\n")
    }
}

fn write_cells(grid: &Grid, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    f.write_str("\\node[anchor=north west,inner sep=0,outer sep=0] at (0,0) {\\vbox{\\offinterlineskip\n")?;
    for row in 0..grid.rows {
        f.write_str("\\setbox\\row\\hbox{%\n")?;
        for column in 0..grid.columns {
            let (cell, [left, top]) = (grid.cell(row, column), grid.starts_group(row, column));
            let (left, top) = (if left { "\\heavyleft" } else { "" }, if top { "\\heavytop" } else { "" });
            writeln!(f, "\\cell{{{}}}{{{}}}{{{}}}{left}{top}\\nextcell", cell.fill, cell.label, Escaped(&cell.note))?;
        }
        f.write_str("}\\userow\n")?;
    }
    f.write_str("}};\n")
}

/// The title in lines that TeX can measure, and `...` for those that it has no room for.
fn title_lines(title: &str) -> Vec<String> {
    let characters: Vec<char> = title.chars().collect();
    let mut lines: Vec<_> = characters.chunks(TITLE_COLUMNS).take(TITLE_LINES).map(String::from_iter).collect();
    lines.extend((characters.len() > TITLE_COLUMNS * TITLE_LINES).then(|| "...".into()));
    lines
}
