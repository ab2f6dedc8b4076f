//! Putting an answer into the leaves of a type that was chosen before the values were known.
//!
//! A *slot* is a leaf of that type, whose static extent or stride cannot change. A *piece* is a leaf of the answer.

use super::{FlatLeaf, Kind, Merge, coalesce};
use crate::error::{Cause, Fault, require};

const UNREPRESENTABLE: Fault = Cause::Unrepresentable.fault();

/// Whether the type of `slot` can hold `extent:stride`.
#[inline]
pub fn holds(slot: FlatLeaf, extent: usize, stride: isize) -> bool {
    let stride_fits = match slot.kind {
        Kind::Static => slot.stride == stride,
        Kind::Unsigned => stride >= 0,
        Kind::Signed => true,
    };
    (!slot.static_extent || slot.extent == extent) && (stride_fits || extent <= 1)
}

/// Stores `extent:stride`, which `slot` [`holds`].
#[inline]
fn store(slot: &mut FlatLeaf, extent: usize, stride: isize) {
    slot.extent = extent;
    match slot.kind {
        Kind::Static => {}
        Kind::Unsigned => slot.stride = stride.max(0),
        Kind::Signed => slot.stride = stride,
    }
}

/// Fills `slots` one for one from `pieces[first..]`. The other pieces must have extent 1.
#[inline]
pub fn place(slots: &mut [FlatLeaf], pieces: &[FlatLeaf], first: usize) -> Result<(), Fault> {
    require(first + slots.len() <= pieces.len(), UNREPRESENTABLE)?;
    for (k, piece) in pieces.iter().enumerate() {
        match k.checked_sub(first).and_then(|k| slots.get_mut(k)) {
            Some(slot) if holds(*slot, piece.extent, piece.stride) => store(slot, piece.extent, piece.stride),
            None if piece.extent == 1 => {}
            _ => return Err(UNREPRESENTABLE),
        }
    }
    Ok(())
}

/// Fills `slots` with any leaves that give the same offsets as `pieces`, which are all [`FlatLeaf::known`].
/// The piece `12:1` fills the slots `(4,usize):(1,4)` as `(4,3):(1,4)`.
#[inline]
pub fn refit(slots: &mut [FlatLeaf], pieces: &mut [FlatLeaf]) -> Result<(), Fault> {
    let pieces = coalesce(pieces, Merge::All, false);
    require(spread(slots, FlatLeaf::UNIT, pieces), UNREPRESENTABLE)
}

/// Spreads what is left of the `current` piece, and the `later` ones, over `slots`.
#[inline]
fn spread(slots: &mut [FlatLeaf], current: FlatLeaf, later: &[FlatLeaf]) -> bool {
    let (current, later) = match later {
        [next, later @ ..] if current.extent == 1 => (*next, later),
        _ => (current, later),
    };
    if later.len() >= slots.len() {
        return later.is_empty() && current.extent == 1;
    }
    let (slot, slots) = slots.split_at_mut(1);
    let slot = &mut slot[0];
    // A run-time extent takes the whole piece, or leaves a share for a static extent, or nothing.
    let share = slots.iter().find(|slot| slot.static_extent).map_or(1, |slot| slot.extent.max(1));
    let choices = if slot.static_extent { [slot.extent; 3] } else { [current.extent, current.extent / share, 1] };
    (0..choices.len()).filter(|&k| !choices[..k].contains(&choices[k])).any(|k| {
        let taken = choices[k];
        let left = current.extent.checked_div(taken).unwrap_or(1);
        if left * taken != current.extent || !holds(*slot, taken, current.stride) {
            return false;
        }
        store(slot, taken, current.stride);
        // The product can wrap only where nothing is left to use it.
        let stride = if left == 1 { 0 } else { current.stride.wrapping_mul(taken as isize) };
        spread(slots, FlatLeaf::known(left, stride), later)
    })
}
