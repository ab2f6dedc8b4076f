//! Swizzles: permutations of offsets that spread a tile over memory banks.

mod algebra;
mod function;
mod inverse;
mod layout;
mod recast;

pub use function::*;
pub use inverse::Invertible;
pub use layout::Swizzled;
pub use recast::Recast;
