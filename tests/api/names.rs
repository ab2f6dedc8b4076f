//! Every public name.
#![allow(unused_imports, reason = "importing is the test")]

mod root {
    use strida::{
        Append, Appended, AsView, BlockedProduct, BlockedProductOf, Broadcast, CeilDiv, CeilQuotient, Clipped,
        Coalesce, CoalesceBy, Coalesced, CoalescedBy, ColMajor, ColMajorOf, Collapse, Collapsed, CommonLayout,
        CommonVector, CompactLike, CompactLikeOf, Complement, ComplementIn, Complemented, ComplementedIn, Compose,
        Composed, Concat, Concatenated, ConstExtent, Contiguous, CoordIn, CoordOf, CopyFrom, CowTensor, Downcast,
        Downcasted, DynLayout, DynSwizzle, DynSwizzled, DynTiler, DynTuple, Elements, Error, Extent, Filter,
        FilterZeros, Filtered, FineCoord, FlatDivide, FlatDivided, FlatProduct, FlatProductOf, Flatten, Flattened,
        Flipped, FromVecError, Gemm, GridShape, Group, Grouped, HasAxis, HasShape, HeapTensor, Identity, InlineLayout,
        IsLayout, IsSwizzle, Join, Joined, Layout, LayoutChecks, LeftInverse, LeftInverseOf, LogicalDivide,
        LogicalDivided, LogicalProduct, LogicalProductOf, MMA_M16N8K16, MaxCommon, Mma, Modal, ModeAt, ModeOf,
        ModeSizes, Narrowed, Nullspace, NullspaceOf, Offsets, Ordered, OrderedOf, Overhang, ParseError, PartitionBy,
        Permutation, Prepend, Prepended, RakedProduct, RakedProductOf, RepeatBy, Reshaped, RightInverse,
        RightInverseOf, RowMajor, RowMajorOf, Select, Selected, Shape, ShapeDiv, ShapeOps, ShareBy, Slice, Sliced,
        StaticExtent, StaticLayout, Stepped, Stride, StrideFor, Strided, Swizzle, Swizzled, Take, Taken, Tensor,
        TensorBase, TensorLike, ThreadValue, TileBy, TileOf, TileToShape, TiledDivide, TiledDivided, TiledProduct,
        TiledProductOf, TiledToShape, Tiler, TilerFor, Tiles, TypedLayout, Upcast, Upcasted, ValidSwizzle, Vector,
        Vectorize, View, ViewLayout, ViewMut, Writable, ZerosFiltered, ZipWith, ZippedDivide, ZippedDivided,
        ZippedProduct, ZippedProductOf, assert_contiguous, assert_fits, assert_injective, assert_no_bank_conflict,
        assert_same_function, assert_same_type, assert_vectorizable, ceil_div, coalesce, col_major, filter_zeros,
        flatten, identity, join, layout, matrix, matrix_mut, ordered, overhang, row_major, shape, shape_div, swizzle,
        take, tiled_copy, try_ceil_div, try_col_major, try_join, try_ordered, try_row_major, try_shape_div,
    };
    use strida::{frunk, generic_array, typenum};
}

mod tuple_bounds {
    use strida::tuple::bounds::{
        Always, Back, Concat, Copies, Enclose, ExclusiveScan, Flatten, Fold, Front, InclusiveScan, IntoTuple, Is, List,
        Map, NonEmpty, OverLeaves, Pad, Rebuild, Rows, Span, Splice, Split, Truth, Truths, Uniform, Unwrap, Zip,
        Zip2By,
    };
}

mod tuple_algorithms {
    use strida::tuple::{
        Func, Leaf, Tree, Tuple, all_of, any_of, append, append_to_rank, apply, back, escan, filter_tuple,
        filter_tuple2, find, find_if, flatten, flatten_to_tuple, fold, fold_first, for_each, for_each_leaf, from_array,
        from_generic_array, from_hlist, front, func, group, insert, iscan, none_of, prepend, prepend_to_rank, remove,
        repeat, repeat_like, replace, replace_back, replace_front, take, to_array, to_generic_array, to_hlist,
        transform, transform_apply, transform_apply2, transform_apply3, transform_leaf, transform_leaf2, transform2,
        transform3, unwrap, zip, zip2_by,
    };
}
