//! The cells of each kind of picture.

use super::error::{MAX_CELLS, PictureError, Reason};
use super::grid::{Cell, Grid, Picture};
use super::palette::Colour;
use crate::check::{BANK_BYTES, BANKS};
use crate::dynamic::{DynLayout, DynSwizzle, DynSwizzled, DynTiler, DynTuple};
use alloc::format;
use alloc::string::{String, ToString};

pub fn offsets(layout: &DynLayout) -> Result<Picture, PictureError> {
    let mut grid = Grid::around(layout)?;
    // A block is one run of the first mode within a side. A plain side is a single block.
    let block = |k: usize| layout.mode(k).try_mode(0).map_or(1, |first| first.size());
    let (height, width) = match layout.rank() {
        0 => (1, 1),
        1 => (1, block(0)),
        2 => (block(0), block(1)),
        _ => (block(0), layout.mode(1).size()),
    };
    let (lowest, span) = (layout.offsets().min().unwrap_or(0), layout.cosize());
    for (index, offset) in layout.offsets().enumerate() {
        let (row, column) = (index % grid.rows, index / grid.rows);
        grid.cells.push(Cell {
            label: offset.to_string(),
            note: String::new(),
            fill: Colour::shade(offset.abs_diff(lowest), span - 1),
            group: row / height + column / width * grid.rows,
        });
    }
    Ok(Picture { title: layout.to_string(), grid })
}

pub fn tiles(layout: &DynLayout, tiler: &DynTiler) -> Result<Picture, PictureError> {
    let mut grid = Grid::around(layout)?;
    for (offset, tile) in layout.offsets().zip(layout.tile_numbers(tiler)?) {
        let (label, note) = (offset.to_string(), format!("#{tile}"));
        grid.cells.push(Cell { label, note, fill: Colour::distinct(tile), group: tile });
    }
    Ok(Picture { title: format!("{layout} in tiles of {tiler}"), grid })
}

pub fn threads(layout: &DynLayout, tile: &DynTuple<usize>) -> Result<Picture, PictureError> {
    let positions = DynLayout::try_col_major(tile)?;
    let (mut grid, size) = (Grid::around(&positions)?, positions.size());
    match (layout.rank(), layout.size()) {
        (2, 0) => return Err(PictureError(Reason::Empty)),
        (2, ..=MAX_CELLS) => {}
        (2, count) => return Err(PictureError(Reason::TooManyOwners(count))),
        (rank, _) => return Err(PictureError(Reason::NotThreadValue { rank })),
    }
    grid.cells.resize(size, Cell { label: String::new(), note: String::new(), fill: Colour::BLANK, group: usize::MAX });
    // Values run fastest here, so that the lowest thread comes to each element first.
    let values = layout.mode(1).size();
    for (index, position) in layout.select(&[1, 0]).offsets().enumerate() {
        let (thread, value) = (index / values, index % values);
        let cell = usize::try_from(position).ok().and_then(|position| grid.cells.get_mut(position));
        let cell = cell.ok_or(PictureError(Reason::OutsideTile { position, size }))?;
        if cell.label.is_empty() {
            let (label, note) = (format!("T{thread}"), format!("V{value}"));
            *cell = Cell { label, note, fill: Colour::distinct(thread), group: thread };
        } else if !cell.label.ends_with('+') {
            cell.label.push('+');
        }
    }
    Ok(Picture { title: format!("{layout} as (thread, value)"), grid })
}

pub fn banks(swizzled: &DynSwizzled, element_bytes: usize) -> Result<Picture, PictureError> {
    let (layout, swizzle) = (swizzled.plain(), swizzled.swizzle());
    let mut grid = Grid::around(layout)?;
    if element_bytes == 0 {
        return Err(PictureError(Reason::EmptyElement));
    }
    // Wide elements start in only some banks, which get consecutive colours.
    let banks_each = (1 << element_bytes.trailing_zeros()) / BANK_BYTES;
    for offset in layout.offsets().map(|offset| offset.saturating_add(swizzled.base())) {
        let offset = swizzle.apply(usize::try_from(offset).map_err(|_| PictureError(Reason::NegativeOffset(offset)))?);
        // The banks repeat at a power of two, so wrapping changes nothing.
        let bank = offset.wrapping_mul(element_bytes) / BANK_BYTES % BANKS;
        let (label, note) = (offset.to_string(), format!("b{bank}"));
        grid.cells.push(Cell { label, note, fill: Colour::distinct(bank / banks_each.max(1)), group: 0 });
    }
    let name = match swizzled.base() {
        0 if swizzle == DynSwizzle::new(0, 0, 0) => layout.to_string(),
        0 => format!("{swizzle} o {layout}"),
        _ => swizzled.to_string(),
    };
    Ok(Picture { title: format!("{name}, {element_bytes}-byte elements"), grid })
}
