//! Large but ordinary uses, which must fit the default recursion limit under every trait solver.

use strida::layouts::{HasRank, Tileable};
use strida::prelude::*;

fn corner<L: HasRank<2>>(view: View<u8, L>) -> u8 {
    view.flip::<0>().select(shape!(1, 0)).narrow::<0>(1..).slice((.., 0))[0]
}

fn copy_corner<A: Tileable<X>, B: Tileable<X>, X>(mut to: ViewMut<u8, A>, from: View<u8, B>, tiler: X)
where
    TileOf<A, X>: CopyFrom<TileOf<B, X>>,
{
    to.tile_mut(tiler, 0).copy_from(from.tile(tiler, 0));
}

fn main() {
    let frame = row_major(shape!(1080, 1920, 3));
    let blocks = frame.zipped_divide(shape!(8, 8));
    assert_eq!(blocks, layout!(((8, 8), (135, 240, 3)):((5760, 3), (46080, 24, 1))));
    assert_eq!(blocks.right_inverse().size(), frame.size());
    assert_eq!(frame.logical_divide((layout!((2, 4):(4, 1)), shape!(8))).size(), frame.size());
    assert_eq!(layout!(50257:12289).complement_in(shape!(617608273)), layout!(12289:1));

    let mut tensor = Tensor::<u8, _>::new(row_major(shape!(96, 100)));
    copy_corner(tensor.view_mut(), matrix(&[[1, 2], [3, 4]]), shape!(2, 2));
    assert_eq!(corner(tensor.tile(shape!(2, 2), 0)), 4);

    let m = 4;
    assert_eq!(layout!(2 * m:1).size(), 8);
}
