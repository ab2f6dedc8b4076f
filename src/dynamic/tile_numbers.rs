//! Which tile of a divide each position falls in, for pictures.

use super::tiler::Tiler;
use super::tree::Part;
use super::{DynLayout, DynTiler};
use crate::error::Error;
use alloc::vec;
use alloc::vec::Vec;

impl DynLayout {
    /// For each index, the index of its tile in the second mode of the zipped divide.
    pub(crate) fn tile_numbers(&self, tiler: &DynTiler) -> Result<Vec<usize>, Error> {
        self.try_zipped_divide(tiler)?;
        Ok(number(self.root(), &tiler.0)?.tile_of)
    }
}

struct Numbering {
    tile_of: Vec<usize>,
    count: usize,
}

impl Numbering {
    /// Tiles that are runs of `length` positions.
    fn runs(size: usize, length: usize) -> Self {
        Self { tile_of: (0..size).map(|index| index / length).collect(), count: size / length.max(1) }
    }

    /// The numbering of the modes so far, and then a `slower` one.
    fn then(self, slower: Self) -> Self {
        let copy = |outer: &usize| {
            let first = outer * self.count;
            self.tile_of.iter().map(move |inner| first + inner)
        };
        Self { tile_of: slower.tile_of.iter().flat_map(copy).collect(), count: self.count * slower.count }
    }
}

/// Numbers the tiles of `mode`. It goes mode by mode, since a tile that overhangs one must not spill into the next.
fn number(mode: Part<'_>, tiler: &Tiler) -> Result<Numbering, Error> {
    let size = mode.size();
    match tiler {
        Tiler::Overhang(tiler) => number(mode, tiler),
        Tiler::Wildcard => Ok(Numbering::runs(size, mode.modes().next().map_or(1, Part::size))),
        Tiler::ByMode(tilers) => {
            mode.modes().enumerate().try_fold(Numbering { tile_of: vec![0], count: 1 }, |faster, (k, mode)| {
                let unreached = || Ok(Numbering::runs(mode.size(), 1));
                Ok(faster.then(tilers.get(k).map_or_else(unreached, |tiler| number(mode, tiler))?))
            })
        }
        Tiler::Layout(_) | Tiler::Extent(_) => {
            let positions =
                DynLayout::try_new(size, 1)?.try_logical_divide(DynTiler::overhang(DynTiler(tiler.clone())))?;
            let tile_size = positions.mode(0).size();
            let tile_of = positions.right_inverse().offsets().take(size).map(|index| index as usize / tile_size);
            Ok(Numbering { tile_of: tile_of.collect(), count: positions.mode(1).size() })
        }
    }
}
