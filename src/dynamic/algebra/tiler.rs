//! How an operation reaches the modes of a layout.

use crate::dynamic::tiler::{DynTiler, Tiler};
use crate::dynamic::tree::{Draft, Part};
use crate::error::{Cause, Fault, require};
use crate::flat::{self, FlatLeaf};

/// What an operation does with one mode and the one layout that a tiler has for it.
pub struct Rule {
    /// What becomes of the modes after the tiler's last: they are kept, or dropped.
    pub keeps_rest: bool,
    pub apply: fn(a: Part<'_>, b: Part<'_>, overhang: bool, out: &mut Draft) -> Result<(), Fault>,
}

impl Rule {
    /// Applies the rule at each leaf of `tiler`.
    pub fn by_mode(&self, a: Part<'_>, tiler: &DynTiler) -> Result<Draft, Fault> {
        let mut out = Draft::new();
        self.descend(a, &tiler.0, false, &mut out).map(|()| out)
    }

    fn descend(&self, a: Part<'_>, tiler: &Tiler, overhang: bool, out: &mut Draft) -> Result<(), Fault> {
        match tiler {
            Tiler::Layout(b) => (self.apply)(a, b.root(), overhang, out),
            Tiler::Extent(extent) => {
                let b = FlatLeaf::known(*extent, 1);
                flat::validate(&[b])?;
                (self.apply)(a, Part::leaf(&b), overhang, out)
            }
            Tiler::Wildcard => {
                out.push(a);
                Ok(())
            }
            Tiler::ByMode(tilers) => out.push_tuple(|out| {
                let rank = a.rank();
                require(tilers.len() <= rank, Cause::TooManyModes.of(tilers.len(), rank))?;
                let mut modes = a.modes();
                tilers.iter().zip(&mut modes).try_for_each(|(tiler, mode)| self.descend(mode, tiler, overhang, out))?;
                if self.keeps_rest {
                    out.push_each(modes);
                }
                Ok(())
            }),
            Tiler::Overhang(tiler) => self.descend(a, tiler, true, out),
        }
    }
}
