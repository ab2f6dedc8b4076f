//! Conversions and extensions for other crates, one file and one feature each.

#[cfg(feature = "ndarray-0_17")]
mod ndarray;
#[cfg(feature = "rayon")]
mod rayon;
