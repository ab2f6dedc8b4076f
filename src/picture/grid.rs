//! What a picture shows, in no format yet.

use super::error::{MAX_CELLS, MAX_SIDE, PictureError, Reason};
use super::palette::Colour;
use crate::dynamic::DynLayout;
use alloc::string::String;
use alloc::vec::Vec;

/// A layout, typed or not, as a grid of labelled cells. It prints as a text table.
///
/// The first mode runs down the rows, and the others along the columns. A layout of rank 1 is a
/// single row. A picture has at least one cell, and at most 16,384, with 1,024 to a side.
///
/// Whatever a colour shows is written in the cell as well.
#[derive(Clone, Debug)]
pub struct Picture {
    pub(super) title: String,
    pub(super) grid: Grid,
}

#[derive(Clone, Debug)]
pub struct Cell {
    /// Both texts are ASCII, and generated here.
    pub label: String,
    /// A smaller second line, which says what the colour says.
    pub note: String,
    pub fill: Colour,
    /// A heavy line parts neighbours of different groups.
    pub group: usize,
}

#[derive(Clone, Debug)]
pub struct Grid {
    pub rows: usize,
    pub columns: usize,
    /// Column by column, so that a layout's index is its cell's.
    pub cells: Vec<Cell>,
}

/// A line between two corners of cells, each as `(column, row)`.
pub type Line = [(usize, usize); 2];

impl Grid {
    /// The grid for `layout`, with room for its cells but none yet.
    pub fn around(layout: &DynLayout) -> Result<Self, PictureError> {
        if layout.size() == 0 {
            return Err(PictureError(Reason::Empty));
        }
        let rows = if layout.rank() < 2 { 1 } else { layout.mode(0).size() };
        let columns = layout.size() / rows;
        if layout.size() > MAX_CELLS || rows.max(columns) > MAX_SIDE {
            return Err(PictureError(Reason::TooLarge { rows, columns }));
        }
        Ok(Self { rows, columns, cells: Vec::with_capacity(layout.size()) })
    }

    pub fn cell(&self, row: usize, column: usize) -> &Cell {
        &self.cells[column * self.rows + row]
    }

    /// Each cell with its row and column, in reading order.
    pub fn placed(&self) -> impl Iterator<Item = (usize, usize, &Cell)> {
        (0..self.rows).flat_map(move |row| (0..self.columns).map(move |column| (row, column, self.cell(row, column))))
    }

    /// The length of the longest label, and of the longest note.
    pub fn text_widths(&self) -> (usize, usize) {
        self.cells.iter().fold((0, 0), |(label, note), cell| (label.max(cell.label.len()), note.max(cell.note.len())))
    }

    /// How many characters a column must hold, where a note goes under its label.
    pub fn column_characters(&self) -> usize {
        let (label, note) = self.text_widths();
        label.max(note).max(digits(self.columns - 1))
    }

    /// Whether the neighbour to the left, and the one above, is of another group.
    pub fn starts_group(&self, row: usize, column: usize) -> [bool; 2] {
        let group = self.cell(row, column).group;
        [column > 0 && self.cell(row, column - 1).group != group, row > 0 && self.cell(row - 1, column).group != group]
    }

    /// The edges between cells of different groups.
    pub fn borders(&self) -> Vec<Line> {
        let mut lines = Vec::new();
        for (row, column, _) in self.placed() {
            let [left, top] = self.starts_group(row, column);
            lines.extend(left.then_some([(column, row), (column, row + 1)]));
            lines.extend(top.then_some([(column, row), (column + 1, row)]));
        }
        lines
    }
}

pub fn digits(n: usize) -> usize {
    n.checked_ilog10().map_or(1, |log| log as usize + 1)
}
