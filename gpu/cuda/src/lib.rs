//! strida's layouts over [`cudarc`]'s buffers. It needs stable Rust and NVIDIA's driver, and no toolkit.
//!
//! ```no_run
//! use strida::prelude::*;
//! use strida_cuda::{DeviceView, DeviceViewMut};
//!
//! let stream = strida_cuda::context(0)?.default_stream();
//! let (h, w) = (1080, 1920);
//! let pixels = stream.clone_htod(&vec![7_u8; h * w * 3])?;
//! let mut planes = stream.alloc_zeros::<u8>(h * w * 3)?;
//!
//! let src = DeviceView::new(&pixels, layout!((h, w, 3):(w * 3, 3, 1)))?;
//! DeviceViewMut::new(&mut planes, layout!((h, w, 3):(w, 1, w * h)))?.copy_from(&src, &stream)?;
//! # Ok::<(), strida_cuda::Error>(())
//! ```
//!
//! Each call checks its arguments, and returns once its work is in the stream. The first in a context
//! has the driver compile the kernels, and keeps them, and so that context, for the rest of the process.

mod copy;
mod error;
mod modules;
mod plan;
mod product;
mod view;

pub use error::Error;
pub use modules::context;
pub use product::Factor;
pub use view::{Buffer, DeviceView, DeviceViewMut};
pub use {cudarc, half};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/gpu.md")]
struct Manual;
