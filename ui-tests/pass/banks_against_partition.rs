use strida::prelude::*;

use std::collections::{HashMap, HashSet};
use strida::__check::{Readers, describe, no_bank_conflict};

/// Whether two threads that are served together read different words of a bank.
fn conflict(shares: &[Vec<usize>], bytes: usize) -> bool {
    let together = (128 / bytes).min(32);
    shares.chunks(together).any(|group| {
        (0..shares[0].len()).any(|value| {
            let mut banks = HashMap::<_, HashSet<_>>::new();
            for byte in group.iter().flat_map(|share| share[value] * bytes..(share[value] + 1) * bytes) {
                banks.entry(byte / 4 % 32).or_default().insert(byte / 4);
            }
            banks.values().any(|words| words.len() > 1)
        })
    })
}

macro_rules! compare {
    ($seen:ident, $tiles:tt, [$($threads:expr),*]) => { $(compare!($seen, $tiles, $threads);)* };
    ($seen:ident, [$($tile:expr),*], $threads:expr) => {$(
        let offsets: Vec<usize> = (0..2048).collect();
        let view = View::new(&offsets, $tile).unwrap();
        let shares: Vec<_> = (0..$threads.size()).map(|id| view.partition($threads, id).to_vec()).collect();
        for bytes in [1, 2, 4, 8, 16] {
            let verdict = no_bank_conflict(describe(|| $tile), Readers::Threads(describe(|| $threads)), bytes, 1);
            assert_eq!(verdict.is_some(), conflict(&shares, bytes), "{}, {}, {bytes}", $tile, $threads);
            $seen.insert(verdict.is_some());
        }
    )*};
}

fn main() {
    let mut seen = HashSet::new();
    compare!(
        seen,
        [layout!((32, 32):(32, 1)), layout!((32, 32):(33, 1)), layout!((32, 32):(32, 1)).swizzled(swizzle!(3, 2, 3))],
        [layout!((32, 2):(1, 32)), layout!((2, 32):(32, 1)), layout!((8, (2, 4)):(4, (32, 1)))]
    );
    assert_eq!(seen.len(), 2);
}
