//! The zipped, tiled and flat forms of a divide or a product.

use super::tiler::Rule;
use crate::dynamic::tiler::{DynTiler, Tiler};
use crate::dynamic::tree::{Draft, Part};
use crate::error::{Cause, Fault, require};

/// A half of a (tile, rest) pair, and its mode number.
#[derive(Clone, Copy, PartialEq)]
enum Half {
    Tiles = 0,
    Rests = 1,
}

impl Rule {
    /// `((t0,t1),(r0,r1))`
    pub fn zipped(&self, a: Part<'_>, tiler: &DynTiler) -> Result<Draft, Fault> {
        let (logical, mut out) = (self.by_mode(a, tiler)?, Draft::new());
        out.push_tuple(|out| {
            gather(logical.root(), &tiler.0, Half::Tiles, out)?;
            gather(logical.root(), &tiler.0, Half::Rests, out)
        })?;
        Ok(out)
    }

    /// `((t0,t1),r0,r1)`
    pub fn tiled(&self, a: Part<'_>, tiler: &DynTiler) -> Result<Draft, Fault> {
        Ok(spread(self.zipped(a, tiler)?.root(), [false, true]))
    }

    /// `(t0,t1,r0,r1)`
    pub fn flattest(&self, a: Part<'_>, tiler: &DynTiler) -> Result<Draft, Fault> {
        Ok(spread(self.zipped(a, tiler)?.root(), [true, true]))
    }
}

/// Writes one half of each pair in a logical result. The modes that the tiler did not reach count
/// as rests.
fn gather(logical: Part<'_>, tiler: &Tiler, half: Half, out: &mut Draft) -> Result<(), Fault> {
    match tiler {
        Tiler::Overhang(tiler) => gather(logical, tiler, half, out),
        Tiler::ByMode(tilers) => out.push_tuple(|out| {
            let mut modes = logical.modes();
            tilers.iter().zip(&mut modes).try_for_each(|(tiler, mode)| gather(mode, tiler, half, out))?;
            if half == Half::Rests {
                out.push_each(modes);
            }
            Ok(())
        }),
        Tiler::Layout(_) | Tiler::Extent(_) | Tiler::Wildcard => {
            // Only a wildcard leaves anything but a pair. A plain mode under it is all tile.
            let rank = logical.rank();
            require(logical.as_leaf().is_some() || rank == 2, Cause::WildcardRank.of(rank, 0))?;
            out.push(logical.modes().nth(half as usize).unwrap_or(Part::UNIT));
            Ok(())
        }
    }
}

/// Spreads the chosen halves over the top level. As in CuTe, a half of rank 1 stays as it is.
fn spread(zipped: Part<'_>, chosen: [bool; 2]) -> Draft {
    Draft::written(|out| {
        out.push_tuple(|out| {
            for (half, chosen) in zipped.modes().zip(chosen) {
                if chosen && half.rank() != 1 { out.push_each(half.modes()) } else { out.push(half) }
            }
        });
    })
}
