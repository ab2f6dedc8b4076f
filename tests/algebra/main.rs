//! The layout algebra, against known answers and against its laws.

mod cases;
mod derived;
mod huge;
mod laws;
mod limits;
mod notation;
mod oracle;
mod refusals;
mod sweep;
mod swizzled;
