use strida::prelude::*;

const TILE: Layout![(64, 64):(64, 1)] = layout!((64, 64):(64, 1));
type Padded = Layout![(32, 32):(33, 1)];

assert_same_type!(layout!((2, 6):(1, 2)).coalesce(), layout!(12:1));
assert_same_function!(TILE, TILE.logical_divide(shape!(8, 8)));
assert_contiguous!(TILE.swizzled(swizzle!(5, 0, 6)));
assert_injective!(layout!((3, 2):(2, 3)));
assert_fits!(Padded::default(), Padded::COSIZE);
assert_vectorizable!(layout!((8, 4):(1, 12)), 4);

// A plain layout takes a few steps, however large.
assert_contiguous!(layout!((1080, 1920, 3):(5760, 3, 1)));
assert_same_function!(layout!(({ 1 << 20 }, 1024):(1, { 1 << 20 })), layout!({ 1 << 30 }:1));

// Along rows, and down columns with a swizzle or with padding.
assert_no_bank_conflict!(TILE, threads = layout!((8, 32):(32, 1)), element_bytes = 4);
assert_no_bank_conflict!(TILE.swizzled(swizzle!(5, 0, 6)), threads = layout!((32, 8):(1, 32)), element_bytes = 4);
assert_no_bank_conflict!(Padded::default(), threads = layout!(32:1), element_bytes = 4);
// A broadcast; bytes that share a word; and wide reads, which fewer threads make at once.
assert_no_bank_conflict!(TILE, thread_values = layout!((32, 64):(0, 1)), element_bytes = 4);
assert_no_bank_conflict!(layout!(128:1), threads = layout!(32:1), element_bytes = 1);
assert_no_bank_conflict!(layout!(128:1), threads = layout!(32:1), element_bytes = 16);
assert_no_bank_conflict!(
    layout!((128, 64):(64, 1)).swizzled(swizzle!(3, 3, 3)),
    thread_values = layout!((128, 64):(1, 128)),
    element_bytes = 2,
    vector = 8,
);

const TABLE: [isize; 6] = layout!((2, 3):(3, 1)).offset_table();

fn main() {
    assert_injective!(TILE);
    assert_eq!(TABLE, [0, 3, 1, 4, 2, 5]);
    assert_eq!(Padded::LEAVES, [(32, 33), (32, 1)]);
}
