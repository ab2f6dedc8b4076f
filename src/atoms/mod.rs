//! The layouts of NVIDIA's tensor-core and matrix-copy instructions, and what kernels build from them.
//!
//! Everything here is computed and checked at compile time, and runs on a CPU too. `docs/kernels.md`
//! goes through a whole product.
//!
//! | For | Start at |
//! |---|---|
//! | an instruction's fragments | [`mma_sync`], [`wgmma_rs`], [`wgmma_ss`] |
//! | many warps, with CuTe's permutations | [`Mma::arranged`](crate::Mma::arranged) |
//! | filling fragments from shared memory | [`ldmatrix`], [`CopyAtom::tiled`], [`retile`](crate::TensorBase::retile) |
//! | ragged edges | [`coordinates`] |
//! | Hopper's shared memory | [`k_major`], [`mn_major`], [`Descriptor`], [`TensorMap`] |
//!
//! ```
//! use strida::atoms::{Arranged, MmaSync, ldmatrix, mma_sync};
//! use strida::prelude::*;
//!
//! type Warps = Layout![(2, 2):(1, 2)];
//! const MMA: Arranged<MmaSync<16, 8, 16, 16>, Warps, Shape![32, 32, 16]> =
//!     mma_sync::<16, 8, 16, 16>().arranged(Warps::CONSTANT, shape!(32, 32, 16));
//!
//! let data = [0_u16; 128 * 64];
//! let a = View::new(&data, row_major(shape!(128, 64)))?;
//! let mut fragment = a.share(MMA.a, 5).fragment_like::<u16>(); // (value, m, k)
//! let copy = ldmatrix::<4>().tiled(MMA.a, shape!(16));
//! assert_eq!(fragment.retile_mut(MMA.a).size(), a.share(copy.memory, 5).size());
//! # Ok::<(), Error>(())
//! ```

mod arrange;
mod coordinates;
mod copy;
mod descriptor;
mod fragment;
mod mma;
mod shared;
mod tensor_map;

pub use crate::thread::TiledCopy;
pub use arrange::{Arrange, Arranged};
pub use coordinates::{Coordinates, coordinates};
pub use copy::{CopyAtom, Matrices, TileCopy, TiledCopyAtom, TransposedMatrices, ldmatrix, ldmatrix_trans};
pub use descriptor::Descriptor;
pub use fragment::Retile;
pub use mma::{MmaSync, WgmmaRs, WgmmaSs, mma_sync, wgmma_rs, wgmma_ss};
pub use shared::{KMajor, MnMajor, Stacked, k_major, mn_major};
pub use tensor_map::TensorMap;

/// The aliases that only signatures use, which rustdoc would otherwise spell out.
#[cfg(doc)]
#[doc(hidden)]
pub mod __aliases {
    pub use super::{mma::WgmmaStatus, shared::AtomStatus};
}
