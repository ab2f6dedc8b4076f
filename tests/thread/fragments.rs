//! The fragments against the PTX ISA, which describes each by formulas in the lane's number: see
//! "Matrix Fragments for mma.m16n8k16 with floating point type", and `ldmatrix`.

use strida::prelude::*;

type Place = (usize, usize);

/// The `(row, column)` of A's element `i`.
fn isa_a(lane: usize, i: usize) -> Place {
    let (group, in_group) = (lane >> 2, lane % 4);
    let row = if i < 2 || (4..6).contains(&i) { group } else { group + 8 };
    (row, in_group * 2 + (i & 1) + if i < 4 { 0 } else { 8 })
}

/// The ISA's B is `K` by `N`, so this is its `(column, row)`.
fn isa_b(lane: usize, i: usize) -> Place {
    let (group, in_group) = (lane >> 2, lane % 4);
    (group, in_group * 2 + (i & 1) + if i < 2 { 0 } else { 8 })
}

fn isa_c(lane: usize, i: usize) -> Place {
    let (group, in_group) = (lane >> 2, lane % 4);
    (if i < 2 { group } else { group + 8 }, in_group * 2 + (i & 1))
}

/// The places in the tile of each thread's values.
macro_rules! places {
    ($deal:expr) => {{
        let deal = $deal;
        let tile: Vec<Place> = identity(deal.tile()).iter().collect();
        let tile = View::new(&tile, col_major(deal.tile())).unwrap();
        (0..deal.threads()).map(|thread| tile.share(deal, thread).to_vec()).collect::<Vec<_>>()
    }};
}

fn table(threads: usize, values: usize, place: impl Fn(usize, usize) -> Place) -> Vec<Vec<Place>> {
    (0..threads).map(|thread| (0..values).map(|value| place(thread, value)).collect()).collect()
}

#[test]
fn fragments_follow_the_isa() {
    assert_eq!(places!(MMA_M16N8K16.a), table(32, 8, isa_a));
    assert_eq!(places!(MMA_M16N8K16.b), table(32, 4, isa_b));
    assert_eq!(places!(MMA_M16N8K16.c), table(32, 4, isa_c));
}

#[test]
fn tiling_gives_each_instruction_the_factors_of_its_own_product() {
    let mma = MMA_M16N8K16.tiled(shape!(2, 3), shape!(2, 4));
    assert_eq!((mma.a.tile(), mma.b.tile(), mma.c.tile()), (shape!(64, 16), shape!(96, 16), shape!(64, 96)));

    let top = |thread: usize, instruction: usize| (thread / 32 % 2 * 2 + instruction) * 16;
    let left = |thread: usize, instruction: usize| (thread / 64 * 4 + instruction) * 8;
    let moved = |(row, column): Place, down, across| (row + down, column + across);
    assert_eq!(places!(mma.a), table(192, 16, |t, v| moved(isa_a(t % 32, v % 8), top(t, v / 8), 0)));
    assert_eq!(places!(mma.b), table(192, 16, |t, v| moved(isa_b(t % 32, v % 4), left(t, v / 4), 0)));
    assert_eq!(places!(mma.c), table(192, 32, |t, v| moved(isa_c(t % 32, v % 4), top(t, v / 4 % 2), left(t, v / 8))));
}

/// Lanes `8j..8j+8` point at the rows of matrix `j`. Each four lanes receive one row, two elements
/// each, in register `j`.
fn ldmatrix(rows: &[Vec<Place>]) -> Vec<Vec<Place>> {
    table(rows.len(), 8, |thread, value| {
        let (first, lane) = (thread / 32 * 32, thread % 32);
        rows[first + value / 2 * 8 + lane / 4][lane % 4 * 2 + value % 2]
    })
}

#[test]
fn ldmatrix_fills_the_fragments_from_their_rows() {
    let mma = MMA_M16N8K16.tiled(shape!(2, 2), shape!(1, 2));
    assert_eq!(ldmatrix(&places!(MMA_M16N8K16.a.ldmatrix_rows())), places!(MMA_M16N8K16.a));
    assert_eq!(ldmatrix(&places!(mma.a.ldmatrix_rows())), places!(mma.a));
    assert_eq!(ldmatrix(&places!(mma.b.ldmatrix_rows())), places!(mma.b));
}

#[test]
fn ldmatrix_rows_are_vectors_of_a_swizzled_tile() {
    #[repr(align(16))]
    struct Aligned([u16; 1024]);
    let data = Aligned(std::array::from_fn(|k| k as u16));
    let tile = View::new(&data.0, layout!((32, 32):(32, 1)).swizzled(swizzle!(2, 3, 3))).unwrap();
    let rows = MMA_M16N8K16.tiled(shape!(2, 2), shape!(1, 2)).b.ldmatrix_rows();
    for thread in 0..rows.threads() {
        let share = tile.share(rows, thread);
        assert_eq!(share.vectors::<8>().iter().flat_map(|row| **row).collect::<Vec<_>>(), share.to_vec());
    }
}
