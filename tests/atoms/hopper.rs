//! Descriptors and tensor maps, read back as the hardware reads them.

use strida::atoms::{Descriptor, TensorMap, k_major, mn_major};
use strida::prelude::*;

/// Hopper's swizzles XOR the bits of an address from 7 on into those from 4 on.
fn swizzled(address: usize, width: usize) -> usize {
    address ^ ((address >> 7) % (width / 16)) << 4
}

/// The address at which `wgmma` reads `(row, k)`, by the PTX manual's canonical layouts.
fn address(bits: u64, transposed: bool, bytes: usize, (row, k): (usize, usize)) -> usize {
    let field = |at: u32| (bits >> at & 0x3fff) as usize * 16;
    let (start, leading, stride, width) = (field(0), field(16), field(32), [16, 128, 64, 32][(bits >> 62) as usize]);
    let offset = match (transposed, width) {
        (false, 16) => row % 8 * 16 + row / 8 * stride + k * bytes % 16 + k * bytes / 16 * leading,
        (false, _) => row % 8 * width + row / 8 * stride + k * bytes,
        (true, 16) => row * bytes % 16 + row * bytes / 16 * stride + k % 8 * 16 + k / 8 * leading,
        (true, _) => row * bytes % width + row * bytes / width * leading + k % 8 * width + k / 8 * stride,
    };
    swizzled(start + offset, width)
}

#[test]
fn a_descriptor_leads_to_each_element_of_each_instruction() {
    macro_rules! each {
        ($($atom:ident $T:ident $bits:literal $width:literal $k:literal $order:tt;)*) => {$(
            let stage = $atom::<$bits, $width>().tile_to_shape_by(shape!(128, 128), shape!$order);
            let steps = stage.flat_divide(shape!(64, $k));
            for (m, step) in (0..2).flat_map(|m| (0..128 / $k).map(move |step| (m, step))) {
                let (factor, start) = (steps.slice((.., .., m, step)), steps.plain().index((0, 0, m, step)));
                let (descriptor, bytes) = (Descriptor::of::<$T, _>(factor), size_of::<$T>());
                let bits = descriptor.at((0x800 + start * bytes) as u32);
                for coord in identity(shape!(64, $k)).iter() {
                    assert_eq!(address(bits, descriptor.transposed, bytes, coord), 0x800 + factor.index(coord) * bytes);
                }
            }
        )*};
    }
    each! {
        k_major u16 16 16 16 (0, 1); k_major u16 16 32 16 (1, 0); k_major u8 8 64 32 (0, 1); k_major f32 32 128 8 (1, 0);
        mn_major u16 16 16 16 (1, 0); mn_major u16 16 32 16 (0, 1); mn_major u16 16 64 16 (1, 0); mn_major u16 16 128 16 (0, 1);
    }
}

#[test]
fn a_tensor_map_puts_each_element_where_the_tile_has_it() {
    macro_rules! check {
        ($T:ty, $global:expr, $tile:expr) => {{
            let (global, tile, bytes) = ($global, $tile, size_of::<$T>());
            let map = TensorMap::new::<$T, _, _>(global, tile).unwrap();
            for coord @ (i, j) in identity(tile.shape().product_each()).iter() {
                let at = |k: usize| [i, j, 0][map.modes[k]];
                let in_box = (at(0) + map.tile[0] as usize * at(1)) * bytes;
                assert_eq!(swizzled(in_box, map.swizzle_bytes as usize), tile.index(coord) * bytes);
                let in_global: u64 = (0..map.rank).map(|k| at(k) as u64 * map.stride_bytes[k]).sum();
                assert_eq!(in_global as usize, global.index((i, j, 0)) * bytes);
            }
            map
        }};
    }
    let map = check!(u16, layout!((300, 72, 3):(80, 1, 24_000)), k_major::<16, 128>().tile_to_shape(shape!(256, 64)));
    assert_eq!((map.rank, map.extents, map.tile), (3, [72, 300, 3, 1, 1], [64, 256, 1, 1, 1]));
    check!(f32, col_major((100, 50, 2)), mn_major::<32, 64>().tile_to_shape(shape!(16, 40)));
    check!(u8, col_major((48, 9, 1)), col_major(shape!(32, 3)));
}

#[test]
fn a_tensor_that_tma_cannot_address_is_refused_by_name() {
    let refusal = |(m, n): (usize, usize), (p, q): (isize, isize)| {
        TensorMap::new::<f32, _, _>(layout!((m, n):(p, q)), row_major(shape!(8, 8))).unwrap_err().to_string()
    };
    assert_eq!(refusal((9, 9), (9, 1)), "cannot make a tensor map: a stride of 36 bytes is not a multiple of 16");
    assert!(refusal((8, 8), (1, 8)).ends_with("mode 1 is the tile's fastest, but has stride 8 in the tensor"));
    assert!(refusal((8, 8), (-8, 1)).ends_with("stride -8 is negative"));
    assert!(refusal((0, 8), (8, 1)).ends_with("an extent or a factor is 0"));
}
