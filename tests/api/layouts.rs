//! The signatures and result types of typed layouts.

use strida::prelude::*;
use strida::typenum::{U2, U3, U4, U8, U24, U48};

type Static = Layout![(8, 6):(1, 8)];
type Mixed = Layout![(usize, usize):(usize, 1)];
type Block = Layout![(2, 2):(1, 2)];
type Tile = Shape![4, 2];

#[test]
fn construction() {
    pin! {
        Layout::new: fn((usize, U3), (i32, U4)) -> Layout![(usize, 3):(isize, 4)];
        Layout::try_new: fn(usize, usize) -> Result<Layout![usize:usize], Error>;
        row_major: fn((usize, usize)) -> Mixed;
        try_row_major: fn((usize, usize)) -> Result<Mixed, Error>;
        col_major: fn(Shape![8, 6]) -> Static;
        try_col_major: fn(Shape![8, 6]) -> Result<Static, Error>;
        ordered: fn((usize, usize), Shape![1, 0]) -> Mixed;
        try_ordered: fn((usize, usize), Shape![1, 0]) -> Result<Mixed, Error>;
        join: fn((Layout![8:1], Layout![6:8])) -> Static;
        try_join: fn((Layout![8:1], Layout![6:8])) -> Result<Static, Error>;
        overhang: fn(Tile) -> Overhang<Tile>;
        str::parse: fn(&str) -> Result<Mixed, ParseError>;
    }
    const _: Static = layout!((8, 6):(1, 8));
    const _: Static = Static::constant();
    const _: [isize; Block::SIZE] = Block::constant().offset_table();
    const _: isize = Block::constant().const_offset(3);
    const _: (usize, usize, &[(usize, isize)]) = (Static::COSIZE, Static::RANK, Static::LEAVES);
}

#[test]
fn measures() {
    pin! {
        Static::shape: fn(Static) -> Shape![8, 6];
        Static::stride: fn(Static) -> Shape![1, 8];
        Static::size: fn(Static) -> usize;
        Static::cosize: fn(Static) -> usize;
        Static::rank: fn(Static) -> usize;
        Static::depth: fn(Static) -> usize;
        Static::size_leaf: fn(Static) -> U48;
        Mixed::cosize_leaf: fn(Mixed) -> usize;
        Static::offset: fn(Static, (usize, U2)) -> isize;
        Static::offsets: fn(Static) -> Offsets<Static>;
        Static::max_common_vector: fn(Static, Mixed) -> usize;
        Static::max_common_vector_leaf: fn(Static, Layout![(8, 6):(1, 10)]) -> U8;
        Mixed::is_static: fn(&Mixed) -> bool;
        Mixed::is_contiguous: fn(&Mixed) -> bool;
        Mixed::is_injective: fn(&Mixed) -> bool;
        Mixed::is_vectorizable: fn(&Mixed, usize) -> bool;
        Mixed::fits_in: fn(&Mixed, usize) -> bool;
        Mixed::has_shape: fn(&Mixed, Tile) -> bool;
        Mixed::same_function: fn(&Mixed, &Static) -> bool;
    }
    pin_twins!(Static, Static; index / try_index(usize) -> usize;);
}

#[test]
fn shapes() {
    pin! {
        ShapeOps::size: fn(Tile) -> usize;
        ShapeOps::rank: fn(Tile) -> usize;
        ShapeOps::depth: fn(Tile) -> usize;
        ShapeOps::product_each: fn(Shape![2, (3, usize)]) -> (U2, usize);
        ShapeOps::coord_of: fn(Tile, usize) -> (usize, usize);
        ShapeOps::index_of: fn(Tile, (usize, usize)) -> usize;
        ShapeOps::congruent: fn(Tile, usize) -> bool;
        ShapeOps::compatible: fn(Tile, usize) -> bool;
        ShapeOps::inner_product: fn(Tile, (isize, U2)) -> isize;
        ceil_div: fn((usize, U3), Tile) -> (usize, U2);
        try_ceil_div: fn((usize, U3), Tile) -> Result<(usize, U2), Error>;
        shape_div: fn(Shape![8, 6], Tile) -> Shape![2, 3];
        try_shape_div: fn(Shape![8, 6], Tile) -> Result<Shape![2, 3], Error>;
        coalesce: fn(Tile) -> U8;
        flatten: fn(Shape![4, (2,)]) -> Tile;
        filter_zeros: fn(Layout![(4, 2):(1, 0)]) -> Layout![(4, 1):(1, 0)];
        take: fn(Static, Shape![1, 2]) -> Layout![(6):(8)];
    }
}

#[test]
fn static_results() {
    type Broadcast = Layout![(4, 3):(1, 0)];
    pin! {
        Static::coalesce: fn(Static) -> Layout![48:1];
        Static::flatten: fn(Static) -> Static;
        Static::compact_like: fn(Static) -> Static;
        Static::right_inverse: fn(Static) -> Layout![48:1];
        Static::max_common_layout: fn(Static, Layout![(8, 6):(1, 10)]) -> Layout![8:1];
        Static::mode::<1>: fn(Static) -> Layout![6:8];
        Broadcast::filter_zeros: fn(Broadcast) -> Layout![(4, 1):(1, 0)];
        Broadcast::filter: fn(Broadcast) -> Layout![4:1];
        Broadcast::nullspace: fn(Broadcast) -> Layout![3:4];
    }
    pin_twins! { Static, Static;
        slice / try_slice((usize, std::ops::RangeFull)) -> (Layout![(6):(8)], isize);
        select / try_select(Shape![1, 0]) -> Layout![(6, 8):(8, 1)];
        take / try_take(Shape![0, 1]) -> Layout![(8):(1)];
        group / try_group(Shape![0, 2]) -> Layout![((8, 6)):((1, 8))];
        append / try_append(Layout![2:48]) -> Layout![(8, 6, 2):(1, 8, 48)];
        prepend / try_prepend(Layout![2:48]) -> Layout![(2, 8, 6):(48, 1, 8)];
        concat / try_concat(Block) -> Layout![(8, 6, 2, 2):(1, 8, 1, 2)];
        coalesce_by / try_coalesce_by(Shape![1, 1]) -> Static;
        compose / try_compose(Tile) -> Layout![(4, 2):(1, 8)];
        logical_divide / try_logical_divide(Tile) -> Layout![((4, 2), (2, 3)):((1, 4), (8, 16))];
        zipped_divide / try_zipped_divide(Tile) -> Layout![((4, 2), (2, 3)):((1, 8), (4, 16))];
        tiled_divide / try_tiled_divide(Tile) -> Layout![((4, 2), 2, 3):((1, 8), 4, 16)];
        flat_divide / try_flat_divide(Tile) -> Layout![(4, 2, 2, 3):(1, 8, 4, 16)];
        left_inverse / try_left_inverse() -> Layout![48:1];
        upcast / try_upcast(U4) -> Layout![(2, 6):(1, 2)];
        downcast / try_downcast(U4) -> Layout![(32, 6):(1, 32)];
    }
    pin_twins! { Layout![4:2], Layout![4:2];
        complement / try_complement() -> Layout![2:1];
        complement_in / try_complement_in(U24) -> Layout![(2, 3):(1, 8)];
    }
    pin_twins! { Block, Block;
        logical_product / try_logical_product(U3) -> Layout![((2, 2), 3):((1, 2), 4)];
        zipped_product / try_zipped_product(U3) -> Layout![((2, 2), 3):((1, 2), 4)];
        tiled_product / try_tiled_product(U3) -> Layout![((2, 2), 3):((1, 2), 4)];
        flat_product / try_flat_product(U3) -> Layout![(2, 2, 3):(1, 2, 4)];
        blocked_product / try_blocked_product(Block) -> Layout![((2, 2), (2, 2)):((1, 4), (2, 8))];
        raked_product / try_raked_product(Block) -> Layout![((2, 2), (2, 2)):((4, 1), (8, 2))];
        tile_to_shape / try_tile_to_shape(Shape![6, 8]) -> Layout![((2, 3), (2, 4)):((1, 4), (2, 12))];
    }
}

/// Which leaves stay static is part of the API.
#[test]
fn mixed_results() {
    type Run = Layout![(3, usize):(1, 3)];
    pin!(Run::coalesce: fn(Run) -> Layout![usize:1];);
    pin_twins! { Mixed, Mixed;
        slice / try_slice((std::ops::Range<usize>, usize)) -> (Layout![(usize):(usize)], isize);
        select / try_select(Shape![1, 0]) -> Layout![(usize, usize):(1, usize)];
        compose / try_compose(Tile) -> Layout![(4, 2):(usize, 1)];
        zipped_divide / try_zipped_divide(Tile) -> Layout![((4, 2), (usize, usize)):((usize, 1), (usize, 2))];
        flat_divide / try_flat_divide(Overhang<Tile>) -> Layout![(4, 2, usize, usize):(usize, 1, usize, 2)];
    }
}

#[test]
fn swizzles() {
    type Xor = Swizzle<U2, U2, U2>;
    type Whole = Swizzled<Xor, Static>;
    const _: Xor = swizzle!(2, 2, 2);
    const _: (u32, u32, i32) = Xor::NUMBERS;
    pin! {
        Xor::apply: fn(Xor, usize) -> usize;
        Static::swizzled: fn(Static, Xor) -> Whole;
        Whole::plain: fn(Whole) -> Static;
        Whole::shape: fn(Whole) -> Shape![8, 6];
        Whole::size: fn(Whole) -> usize;
        Whole::cosize: fn(Whole) -> usize;
        Whole::offset: fn(Whole, usize) -> isize;
        Whole::const_offset: fn(Whole, usize) -> isize;
        Whole::offset_table: fn(Whole) -> [isize; 48];
    }
    pin_twins! { Whole, Whole;
        index / try_index(usize) -> usize;
        slice / try_slice((usize, std::ops::RangeFull)) -> Swizzled<Xor, Layout![(6):(8)], usize>;
        compose / try_compose(Tile) -> Swizzled<Xor, Composed<Static, Tile>>;
        logical_divide / try_logical_divide(Tile) -> Swizzled<Xor, LogicalDivided<Static, Tile>>;
        zipped_divide / try_zipped_divide(Tile) -> Swizzled<Xor, ZippedDivided<Static, Tile>>;
        tiled_divide / try_tiled_divide(Tile) -> Swizzled<Xor, TiledDivided<Static, Tile>>;
        flat_divide / try_flat_divide(Tile) -> Swizzled<Xor, FlatDivided<Static, Tile>>;
        tile_to_shape / try_tile_to_shape(Shape![8, 12]) -> Swizzled<Xor, TiledToShape<Static, Shape![8, 12]>>;
    }
}
