//! Random inputs. The seed is fixed, so a failure repeats.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use strida::{DynLayout, DynTiler};

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() }
}

/// Small, and rich in common factors, so that many operations succeed.
pub fn extent() -> impl Strategy<Value = usize> + Clone {
    select(&[1, 2, 2, 2, 3, 4, 4, 6, 8][..])
}

pub fn stride() -> impl Strategy<Value = isize> + Clone {
    select(&[0, 1, 1, 1, 2, 2, 3, 4, 4, 6, 8, 12, 16, 32, -1, -4][..])
}

/// Any nesting, with empty modes and numbers at the edge of `isize`.
pub fn wild_layout() -> impl Strategy<Value = DynLayout> {
    let extent = prop_oneof![12 => extent(), 1 => select(&[0, 1 << 15, isize::MAX as usize / 2 + 1][..])];
    let stride = prop_oneof![12 => stride(), 1 => select(&[isize::MAX, -isize::MAX, isize::MAX / 2 + 1, 1 << 30][..])];
    let leaf =
        (extent, stride).prop_filter_map("too large", |(extent, stride)| DynLayout::try_new(extent, stride).ok());
    leaf.prop_recursive(2, 6, 3, |mode| {
        vec(mode, 0..4).prop_filter_map("too large", |modes| DynLayout::try_join(modes).ok())
    })
}

pub fn wild_tiler() -> impl Strategy<Value = DynTiler> {
    let leaf = prop_oneof![4 => wild_layout().prop_map_into(), 3 => extent().prop_map_into(), 1 => Just((..).into())];
    leaf.prop_recursive(2, 3, 2, |tiler| {
        prop_oneof![vec(tiler.clone(), 0..3).prop_map_into(), tiler.prop_map(DynTiler::overhang)]
    })
}
