//! The bound that each operation needs in generic code, and the alias of its result.
#![allow(dead_code, reason = "a generic function is checked without a call")]

use strida::prelude::*;

macro_rules! one_bound {
    ($($method:ident($($X:ident)?): $Bound:ident -> $Alias:ident;)*) => {$(
        #[allow(non_snake_case)]
        fn $method<L: $Bound<$($X)?> $(, $X)?>(layout: L $(, $X: $X)?) -> $Alias<L $(, $X)?> {
            layout.$method($($X)?)
        }
    )*};
}

one_bound! {
    flatten(): IsLayout -> Flattened;
    coalesce(): IsLayout -> Coalesced;
    filter_zeros(): IsLayout -> ZerosFiltered;
    filter(): IsLayout -> Filtered;
    nullspace(): IsLayout -> NullspaceOf;
    right_inverse(): IsLayout -> RightInverseOf;
    compact_like(): IsLayout -> CompactLikeOf;
    left_inverse(): LeftInverse -> LeftInverseOf;
    complement(): Complement -> Complemented;
    complement_in(X): ComplementIn -> ComplementedIn;
    select(X): Select -> Selected;
    take(X): Take -> Taken;
    group(X): Group -> Grouped;
    append(X): Append -> Appended;
    prepend(X): Prepend -> Prepended;
    concat(X): Concat -> Concatenated;
    coalesce_by(X): CoalesceBy -> CoalescedBy;
    compose(X): Compose -> Composed;
    logical_divide(X): LogicalDivide -> LogicalDivided;
    zipped_divide(X): ZippedDivide -> ZippedDivided;
    tiled_divide(X): TiledDivide -> TiledDivided;
    flat_divide(X): FlatDivide -> FlatDivided;
    logical_product(X): LogicalProduct -> LogicalProductOf;
    zipped_product(X): ZippedProduct -> ZippedProductOf;
    tiled_product(X): TiledProduct -> TiledProductOf;
    flat_product(X): FlatProduct -> FlatProductOf;
    blocked_product(X): BlockedProduct -> BlockedProductOf;
    raked_product(X): RakedProduct -> RakedProductOf;
    tile_to_shape(X): TileToShape -> TiledToShape;
    upcast(X): Upcast -> Upcasted;
    downcast(X): Downcast -> Downcasted;
}

fn compact<S: Shape>(shape: S) -> (RowMajorOf<S>, ColMajorOf<S>) {
    (row_major(shape), col_major(shape))
}

fn slice<L: Slice<C>, C>(layout: L, coord: C) -> (Sliced<L, C>, isize) {
    layout.slice(coord)
}

fn offset<L: IsLayout, C: CoordOf<L::Shape>>(layout: L, coord: C) -> isize {
    layout.offset(coord)
}

fn element<L: ViewLayout, C: CoordIn<L>>(view: View<u8, L>, coord: C) -> u8 {
    view[coord]
}

fn mutable<L: Writable>(data: &mut [u8], layout: L) -> Result<ViewMut<'_, u8, L>, Error> {
    ViewMut::new(data, layout)
}

fn inline<L: InlineLayout>(layout: L) -> Tensor<u8, L> {
    Tensor::<u8, L>::new(layout)
}

fn copy_and_zip<L: CopyFrom<M> + ZipWith<M>, M: ViewLayout>(mut to: ViewMut<u8, L>, from: View<u8, M>) {
    to.copy_from(&from);
    to.zip_with(from, |to, from| *to += from);
}

fn multiply<C: Gemm<A, A>, A: TypedLayout>(mut c: ViewMut<u8, C>, a: View<u8, A>) {
    c.gemm(a, a);
}

fn tile<L: TileBy<Shape![4]>>(view: View<u8, L>) -> (View<u8, TileOf<L, Shape![4]>>, GridShape<L, Shape![4]>) {
    (view.tile(shape!(4), 0), view.tiles(shape!(4)).grid())
}

fn axes<L: HasAxis<0>>(v: View<u8, L>) -> (View<u8, Flipped<L, 0>>, View<u8, Narrowed<L, 0>>, View<u8, Stepped<L, 0>>) {
    (v.flip::<0>(), v.narrow::<0>(1..), v.step_by::<0>(2))
}
