//! `tiles`, and `tile` at every spelling of a coordinate.

use crate::guarded::numbered;
use crate::leaves::{Leaves, digits};
use crate::random::Random;
use crate::typed::*;
use strida::prelude::*;

/// Random leaves, and how they are to be cut.
#[derive(Debug)]
struct Case {
    leaves: Leaves,
    /// The size of each mode that is cut, and of a full tile along it.
    sizes: Vec<usize>,
    tile: Vec<usize>,
    may_refuse: bool,
}

impl Case {
    /// The tiler reaches the first `reached` of the `modes`.
    fn new(random: &mut Random, modes: &[&[usize]], reached: usize) -> Self {
        let (mut tile, mut may_refuse) = (vec![1; modes.len()], false);
        for (tile, mode) in tile.iter_mut().zip(modes).take(reached) {
            let is_ragged = random.one_in(3);
            *tile = if is_ragged { 1 + random.below(7) } else { random.even_cut(mode) };
            may_refuse |= is_ragged && mode.len() > 1;
        }
        let sizes = modes.iter().map(|mode| mode.iter().product()).collect();
        Self { leaves: random.injective(&modes.concat()), sizes, tile, may_refuse }
    }

    /// The positions of the elements of each tile.
    fn tiles(&self) -> Vec<Vec<usize>> {
        let grid: Vec<_> = self.sizes.iter().zip(&self.tile).map(|(size, &tile)| size.div_ceil(tile)).collect();
        let mut tiles = vec![Vec::new(); grid.iter().product()];
        for (index, position) in self.leaves.positions().into_iter().enumerate() {
            let coord = digits(index, &self.sizes);
            tiles[(0..grid.len()).rev().fold(0, |n, k| n * grid[k] + coord[k] / self.tile[k])].push(position);
        }
        tiles
    }
}

/// A macro, since generic code cannot name the bound of a tiler.
macro_rules! check {
    ($L:ty, $case:ident, $tiler:expr, $random:ident) => {{
        let (case, tiler, expected) = (&$case, $tiler, $case.tiles());
        let (mut buffer, mut marked) = (numbered(case.leaves.span()), numbered(case.leaves.span()));
        let mut view = ViewMut::new(buffer.inside_mut(), <$L>::of(&case.leaves)).unwrap();
        let Ok(tiles) = view.try_tiles(tiler) else { return assert!(case.may_refuse, "{case:?}") };
        let grid = tiles.grid();
        assert_eq!(tiles.map(|tile| read(tile)).collect::<Vec<_>>(), expected, "{case:?}");
        assert!(view.try_tile(tiler, expected.len()).is_err(), "{case:?}");

        for _ in 0..expected.len().min(8) {
            let k = $random.below(expected.len());
            let full = (expected[k].len() == case.tile.iter().product()).then(|| expected[k].clone());
            let (by_leaf, by_mode) = (grid.coord_of(k), grid.product_each().coord_of(k));
            assert_eq!(view.try_tile(tiler, k).ok().map(read), full, "tile {k} of {case:?}");
            assert_eq!(view.try_tile(tiler, by_leaf).ok().map(read), full, "tile {k} of {case:?}");
            assert_eq!(view.try_tile(tiler, by_mode).ok().map(read), full, "tile {k} of {case:?}");
            let start = view.tiles(tiler).nth(k).unwrap().start();
            let start: Vec<usize> = numbers(start.display());
            assert_eq!(position_at::<$L>(&case.leaves, &start), expected[k][0], "tile {k} of {case:?}");
        }

        for (k, tile) in view.tiles_mut(tiler).enumerate().step_by(2) {
            write(tile, k);
            expected[k].iter().for_each(|&position| marked.inside_mut()[position] = k);
        }
        if expected.first().is_some_and(|first| first.len() == case.tile.iter().product()) {
            write(view.tile_mut(tiler, grid.product_each().coord_of(0_usize)), 7);
            expected[0].iter().for_each(|&position| marked.inside_mut()[position] = 7);
        }
        buffer.assert_equals(&marked, case);
    }};
}

/// The numbers in a printed tuple.
fn numbers(tuple: impl ToString) -> Vec<usize> {
    tuple.to_string().split(['(', ',', ')']).flat_map(str::parse).collect()
}

/// The position of a coordinate that has an index for each top-level mode.
fn position_at<L: RunTime>(leaves: &Leaves, coord: &[usize]) -> usize {
    let modes = L::by_mode(&leaves.extents);
    let index = modes.iter().zip(coord).rev().fold(0, |index, (mode, k)| index * mode.iter().product::<usize>() + k);
    leaves.positions()[index]
}

/// An integer cuts all the leaves as one mode, so the grid is a flat list of them.
mod by_an_integer {
    use super::*;

    fn property<L: RunTime + TileBy<N>>(random: &mut Random) {
        let extents = L::random_extents(random);
        let case = Case::new(random, &[&extents], 1);
        check!(L, case, case.tile[0], random);
    }

    for_each_nesting!(property: one_leaf N;);
    for_each_nesting!(property);
}

mod by_mode {
    use super::*;

    fn property<L: RunTime + TileBy<(N, N)>>(random: &mut Random) {
        let extents = L::random_extents(random);
        let case = Case::new(random, &L::by_mode(&extents), 2);
        check!(L, case, (case.tile[0], case.tile[1]), random);
    }

    for_each_nesting!(property);
}
