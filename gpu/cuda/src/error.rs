//! Why a call did nothing.

use cudarc::driver::DriverError;
use std::fmt;

/// A refusal, or a failure of the driver.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// What the same call on a CPU would say, or a rule of TMA's that a layout breaks.
    Layout(strida::Error),
    /// The layouts do not make a product that the kernel can compute, for this reason.
    Product(String),
    /// NVIDIA's driver is not installed.
    NoDriver,
    /// There is no GPU of this number.
    NoGpu(usize),
    /// The card is too old, or for the product, not a Hopper.
    Card {
        /// Its compute capability.
        found: (i32, i32),
        /// What the kernel needs.
        needed: &'static str,
    },
    /// A buffer belongs to another context than the stream.
    OtherContext,
    /// The driver failed.
    Driver(DriverError),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Layout(error) => error.fmt(f),
            Self::Product(reason) => write!(f, "cannot multiply: {reason}"),
            Self::NoDriver => f.write_str("cannot use a GPU: NVIDIA's driver (libcuda) is not installed"),
            Self::NoGpu(ordinal) => write!(f, "cannot use GPU {ordinal}: the driver finds none of that number"),
            Self::Card { found: (major, minor), needed } => {
                write!(
                    f,
                    "cannot use this GPU: it has compute capability {major}.{minor}, and the kernel needs {needed}"
                )
            }
            Self::OtherContext => f.write_str("cannot use this stream: a buffer belongs to another context or GPU"),
            Self::Driver(error) => write!(f, "the CUDA driver failed: {error}"),
        }
    }
}

/// Prints the message, so that `unwrap` and `fn main() -> Result` read well.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

impl From<strida::Error> for Error {
    fn from(error: strida::Error) -> Self {
        Self::Layout(error)
    }
}

impl From<DriverError> for Error {
    fn from(error: DriverError) -> Self {
        Self::Driver(error)
    }
}
