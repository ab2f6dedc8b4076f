//! The kernel layer, and the algebra on swizzled layouts.
#![allow(dead_code, unused_imports, reason = "the compiler checks these items, and nothing uses them")]

use std::ops::Range;
use strida::atoms::{
    Arrange, Arranged, Coordinates, CopyAtom, Descriptor, KMajor, Matrices, MmaSync, MnMajor, Retile, Stacked,
    TensorMap, TileCopy, TiledCopy, TiledCopyAtom, TransposedMatrices, WgmmaRs, WgmmaSs, coordinates, k_major,
    ldmatrix, ldmatrix_trans, mma_sync, mn_major, wgmma_rs, wgmma_ss,
};
use strida::layouts::{Invertible, Projected, Recast, Rows, TileToShapeBy};
use strida::prelude::*;

type Warps = Layout![(2, 2):(1, 2)];
type Stage = Stacked<KMajor<16, 128>, Shape![64, 64]>;

const MMA: Arranged<MmaSync<16, 8, 16, 16>, Warps, Shape![32, 32, 16]> =
    mma_sync::<16, 8, 16, 16>().arranged(Warps::CONSTANT, shape!(32, 32, 16));
const COPY: TiledCopy<Warps, Warps> = tiled_copy(Warps::CONSTANT, Warps::CONSTANT);
const _: (WgmmaRs<8, 16>, WgmmaSs<8, 16>) = (wgmma_rs::<8, 16>(), wgmma_ss::<8, 16>());
const _: (Matrices<4>, TransposedMatrices<2>) = (ldmatrix::<4>(), ldmatrix_trans::<2>());
const _: (KMajor<16, 128>, MnMajor<8, 32>) = (k_major::<16, 128>(), mn_major::<8, 32>());
const _: Projected<Warps, Shape![(0)]> = Warps::CONSTANT.project(shape!((0)));
const _: u64 = Descriptor::of::<u16, _>(k_major::<16, 32>()).at(0);

fn fields(a: Descriptor, b: TensorMap) -> (([u32; 3], bool), (usize, [usize; 5], [[u64; 5]; 2], [u32; 5], u32)) {
    let of_descriptor = ([a.leading_bytes, a.stride_bytes, a.swizzle_bytes], a.transposed);
    (of_descriptor, (b.rank, b.modes, [b.extents, b.stride_bytes], b.tile, b.swizzle_bytes))
}

fn fragments(stage: View<u16, Stage>, global: Rows<2>) -> Result<TensorMap, Error> {
    let CopyAtom { memory, registers: _ } = ldmatrix::<4>().tiled(MMA.a, shape!(16));
    let mut fragment = stage.share(MMA.a, 0).fragment_like::<u16>();
    fragment.retile_mut(MMA.a)[0] = stage.share(memory, 0)[0] + fragment.retile(MMA.a)[0];
    TensorMap::new::<u16, _, _>(global, Stage::CONSTANT)
}

fn cuts(shape: (usize, usize)) -> Result<(usize, bool, Vec<(usize, usize)>), Error> {
    let tiles = coordinates(shape).try_tile(shape!(8, 8), (0, ..))?;
    let tile = tiles.slice((.., .., 0)).compose(shape!(4, 4));
    let own = tile.partition(Warps::CONSTANT, 0);
    let divided = tile.logical_divide(shape!(2, 2)).size() + tile.zipped_divide(shape!(2, 2)).size();
    let regrouped = tile.tiled_divide(shape!(2, 2)).size() + tile.flat_divide(shape!(2, 2)).size();
    Ok((divided + regrouped, own.contains(0), tile.share(COPY, 0).iter().chain([own.get(0)]).collect()))
}

fn bare(layout: Layout![(4, 4):(4, 1)]) -> Result<Layout![((4, 1), (4, 2)):((4, 0), (1, 16))], Error> {
    let (_, _): (_, isize) = layout.try_share(COPY, 0)?;
    layout.try_tile_to_shape_by(shape!(4, 8), shape!(1, 0))
}

#[test]
fn typed_swizzles() {
    type Mixed<L> = Swizzled<Swizzle<Shape![1], Shape![1], Shape![1]>, L>;
    fn _each(a: Mixed<Layout![(2, 4):(4, 1)]>, two: Layout![2:1]) -> [usize; 21] {
        let _: Mixed<Layout![(4, 2):(1, 4)]> = a.select(shape!(1, 0));
        let _: Mixed<Layout![4:1]> = a.mode::<1>();
        [
            a.rank() + a.depth(),
            a.max_common_vector(a.plain()),
            a.take(shape!(0, 1)).size(),
            a.group(shape!(0, 2)).size(),
            a.append(two).size(),
            a.prepend(two).size(),
            a.coalesce_by(shape!(1, 1)).size(),
            a.logical_product(two).size(),
            a.zipped_product(two).size(),
            a.tiled_product(two).size(),
            a.flat_product(two).size(),
            a.blocked_product(two).size(),
            a.raked_product(two).size(),
            a.tile_to_shape_by(shape!(4, 8), shape!(1, 0)).size(),
            a.flatten().size(),
            a.coalesce().size(),
            a.filter().size() + a.filter_zeros().size(),
            a.right_inverse().size(),
            a.left_inverse().size(),
            a.upcast(shape!(2)).size(),
            a.downcast(shape!(2)).size(),
        ]
    }
}

#[test]
fn swizzles_on_the_heap() {
    pin_twins! { DynSwizzled, &DynSwizzled;
        mode / try_mode(usize) -> DynSwizzled;
        select / try_select(&[usize]) -> DynSwizzled;
        take / try_take(Range<usize>) -> DynSwizzled;
        group / try_group(Range<usize>) -> DynSwizzled;
        append / try_append(DynLayout) -> DynSwizzled;
        prepend / try_prepend(DynLayout) -> DynSwizzled;
        coalesce_by / try_coalesce_by(DynTiler) -> DynSwizzled;
        logical_product / try_logical_product(DynTiler) -> DynSwizzled;
        zipped_product / try_zipped_product(DynTiler) -> DynSwizzled;
        tiled_product / try_tiled_product(DynTiler) -> DynSwizzled;
        flat_product / try_flat_product(DynTiler) -> DynSwizzled;
        blocked_product / try_blocked_product(DynLayout) -> DynSwizzled;
        raked_product / try_raked_product(DynLayout) -> DynSwizzled;
        tile_to_shape_by / try_tile_to_shape_by(usize, usize) -> DynSwizzled;
        upcast / try_upcast(usize) -> DynSwizzled;
        downcast / try_downcast(usize) -> DynSwizzled;
        right_inverse / try_right_inverse() -> DynSwizzled;
        left_inverse / try_left_inverse() -> DynSwizzled;
    }
    pin_twins! { DynLayout, &DynLayout;
        tile_to_shape_by / try_tile_to_shape_by(usize, usize) -> DynLayout;
    }
    pin! {
        DynSwizzled::flatten: fn(&DynSwizzled) -> DynSwizzled;
        DynSwizzled::coalesce: fn(&DynSwizzled) -> DynSwizzled;
        DynSwizzled::filter: fn(&DynSwizzled) -> DynSwizzled;
        DynSwizzled::filter_zeros: fn(&DynSwizzled) -> DynSwizzled;
        DynSwizzled::base: fn(&DynSwizzled) -> isize;
        DynSwizzled::max_common_vector: fn(&DynSwizzled, DynLayout) -> usize;
        DynSwizzle::numbers: fn(DynSwizzle) -> (u32, u32, i32);
    }
}
