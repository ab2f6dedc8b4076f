//! What a back end provides, and the algorithms that back ends share.
//!
//! | Unit of work | Kernels, generic over a [`vector`] register |
//! |---|---|
//! | a [`tile`] to transpose, covered by [`blocks`] | [`transpose`], [`pixels`], [`two_steps`], [`wide`] |
//! | a patch to transpose, whose rows are used as they come | [`bands`] |
//! | [`records`] to interleave, or to split into rows | [`interleave`], [`long_records`], [`riffle`] |
//! | a line of short records whose bytes change places | [`shuffle`] |
//! | two matrices whose elements change places | [`exchange`], [`exchange_bytes`] |
//! | a few rows to zip into wider elements | [`words`] |
//! | [`rows`] to write out of a buffer | `rows`, or [`streaming`] with a [`lookahead`] |
//!
//! Loops that wait for main memory [`prefetch`], those over crowded rows need [`pacing`], and one over a user's closure is a [`caller`].
//! A [`backend`] picks among the kernels, and may add its own.
#![cfg_attr(
    not(all(has_vectors, target_arch = "x86_64")),
    allow(dead_code, unused_imports, unused_macros, reason = "a back end takes only the algorithms that suit it")
)]

pub mod backend;
pub mod bands;
pub mod blocks;
pub mod cache;
pub mod caller;
pub mod dim;
pub mod element;
pub mod exchange;
pub mod exchange_bytes;
pub mod hints;
pub mod interleave;
pub mod long_records;
pub mod lookahead;
pub mod pacing;
pub mod pixels;
pub mod prefetch;
pub mod records;
pub mod riffle;
pub mod rows;
pub mod shuffle;
pub mod spacing;
pub mod streaming;
pub mod tile;
pub mod transpose;
pub mod triples;
pub mod two_steps;
pub mod vector;
pub mod wide;
pub mod words;
