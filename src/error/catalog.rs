// The words of every refusal. `error` expands this table into run-time messages and
// `codegen` into compile errors, so the two cannot drift apart.
//
// A cause reads `Name "text" [verbs that can refuse this way at compile time] "usual fix"`.
// In the text, `{A}` and `{B}` are numbers of any size, `{a}` and `{b}` are ranks, and `{}` is a word
// of a pattern.
// Each verb of a cause with two large numbers costs 26 generated traits: list only real ones.
//
// A bound reads `Trait: Verb "reason"`, and yields the hidden `holds::Trait` that the public trait rests on.
// Its message blames a missing bound in generic code, and the optional reason names another way to fail.
catalog! {
    verbs {
        Build "build a layout",
        Index "index",
        Slice "slice",
        Select "select",
        Take "take",
        Group "group",
        Append "append",
        Order "order",
        Coalesce "coalesce",
        Flatten "flatten",
        Filter "filter the zeros",
        Compose "compose",
        Complement "complement",
        Divide "divide",
        Multiply "multiply",
        Invert "invert",
        Upcast "upcast",
        Downcast "downcast",
        Swizzle "swizzle",
        Tile "tile",
        View "view",
        Mutate "view mutably",
        Copy "copy",
        Zip "zip",
        Reduce "reduce",
        Partition "partition",
        Narrow "narrow",
        Reshape "reshape",
        Collapse "collapse",
        Rearrange "rearrange",
        Broadcast "broadcast",
        Slide "make windows",
        Cast "cast",
        Convert "convert",
        Store "store a tensor",
        Map "make a tensor map",
        Require "use this layout",
    }
    causes {
        TooLarge "the size or the span does not fit `isize`"
            [Build, Append, Select, Order, Coalesce, Compose, Complement, Divide, Multiply, Invert, Downcast, Tile] "",
        RankNotCongruent "shape and stride are not congruent: a shape of rank {a} has a stride of rank {b}"
            [Build] "give one stride for each extent, nested the same way",
        NestingNotCongruent "shape and stride are not congruent: one has a tuple where the other has an integer"
            [Build] "nest the strides as the extents are. `(2 * m)` is a tuple of one: write a product bare, as in `2 * m:1`",
        CoordinateRank "a coordinate of rank {a} does not match a shape of rank {b}"
            [Index, Slice, Tile] "give one coordinate for each mode, or a single index",
        CoordinateRange "coordinate {A} is out of range for extent {B}" [Index, Slice] "",
        ModeRange "mode {a} is out of range for rank {b}" [Select] "modes are numbered from 0",
        BadModeSpan "modes {a}..{b} are not a range of the layout's modes"
            [Take, Group] "the range is half-open, and ends at the rank or before it",
        RunTimeMode "a mode number is run-time" [Select, Tile] "write mode numbers with `shape!`",
        OrderRank "an order of rank {a} does not match a shape of rank {b}" [Order, Tile] "",
        RunTimeOrder "a run-time order cannot change a static stride: write it as `shape!(1, 0)`, or use `DynLayout::ordered`"
            [] "",
        InOption "an `Option` is not a shape, a layout or a tensor" [Coalesce, Flatten, Take, Filter] "unwrap it first",
        InResult "a `Result` is not a shape, a layout or a tensor" [Coalesce, Flatten, Take, Filter] "add `?`, or unwrap it",
        InVec "a `Vec` is not a shape, a layout or a tensor" [Coalesce, Flatten, Take, Filter] "pass one of its elements",
        InArray "an array is not a shape, a layout or a tensor" [Coalesce, Flatten, Take, Filter] "a shape is a tuple",
        TooManyModes "the tiler has {a} modes, but the layout has {b}"
            [Coalesce, Compose, Divide, Multiply, Tile] "a tuple holds one tiler for each leading mode",
        TargetRank "the block has {a} modes, but the target shape has {b}" [Tile] "",
        WildcardRank "a wildcard stands for a nested mode of rank {a}, which is no (tile, rest) pair"
            [Divide, Multiply, Tile] "use the logical form, or name a tiler for that mode",
        Ragged "{A} is not a multiple of {B}"
            [Divide, Tile] "for a ragged edge, round up with `overhang(tiler)`, or use a view's clipped `tiles`",
        NotMultiple "{A} is not a multiple of {B}" [Divide, Tile, Rearrange] "",
        UnevenSplit "a mode is split unevenly: {A} is not a multiple of {B}"
            [Compose, Divide, Multiply, Tile] "choose a tiler whose strides and extents divide the modes that they cross",
        UnevenGroup "no view has these elements, since a nested mode is split unevenly"
            [Rearrange] "copy with `to_c_order` first",
        Carry "the tiler's modes carry: together they reach coordinate {A} in a mode of extent {B}"
            [Compose, Divide, Multiply, Tile] "choose a tiler whose modes together stay inside each mode of the layout",
        PastEnd "position {A} is past the end of a layout of size {B}"
            [Compose] "to continue the last mode past its end, use `overhang(tiler)`",
        NegativeStride "stride -{A} is negative" [Compose, Divide, Multiply, Invert, Tile] "",
        Overlap "modes overlap: stride {A} starts inside a mode that spans {B}"
            [Complement, Divide, Multiply, Invert, Tile] "",
        Gaps "the tiler leaves gaps: stride {A} is not a multiple of {B}" [Divide, Tile] "",
        StrideNotMultiple "stride {A} is not a multiple of {B}" [Invert, Upcast] "",
        Straddles "modes overlap across groups of {A}" [Upcast] "",
        NoUnitStride "no mode has stride 1" [] "",
        ZeroExtent "an extent or a factor is 0" [Complement, Divide, Multiply, Invert, Upcast, Downcast, Tile, Rearrange] "",
        Unrepresentable "for these run-time values, the answer does not fit the static part of its type" [] "",
        OtherLeaves "the type has other modes, or other static leaves, than the layout" [] "",
        SwizzleOverlap "a shift of {a} is less than the {b} bits that it moves" [Swizzle] "",
        SwizzleWidth "its bits reach past those of an offset" [Swizzle] "",
        NotPowerOfTwo "a swizzle needs a factor that is a power of two, not {A}" [Upcast, Downcast] "",
        SplitsGroups "the swizzle splits groups of {A} elements" [Upcast] "",
        ScatteredBits "the layout is not whole patterns of the swizzle from offset 0, or scatters the swizzle's bits"
            [Invert] "invert the plain layout, and apply the swizzle to an offset first",
        NoWgmma "`wgmma` needs an N that is a multiple of 8, and factors of 8, 16 or 32 bits" [Multiply] "",
        NoSharedAtom "an atom of shared memory is 16, 32, 64 or 128 bytes wide, and its elements have a power of two of bits"
            [Swizzle] "the first number is the bits of an element, as in `k_major::<16, 128>()`",
        NoPermutation "a mode of an MMA's tile is not static and contiguous"
            [Tile] "give a static extent, a layout that permutes one, or `..`",
        SplitElement "the instruction would split an element of this many bits" [Tile] "`.trans` moves 16 bits at a time",
        FewValues "a thread holds {a} values, which is no multiple of the {b} that one instruction moves"
            [Tile] "move fewer matrices at a time, or arrange the MMA over a larger tile",
        BeyondTma "an extent is above 2³², or a stride not below 2⁴⁰ bytes" [] "",
        ScatteredLine "mode {a} is the tile's fastest, but has stride {B} in the tensor" [] "",
        ByteStride "a stride of {A} bytes is not a multiple of {B}" [] "",
        ShortBuffer "the layout needs {A} elements, but the buffer has {B}" [] "",
        OutOfMemory "there is no memory for {A} bytes" [] "",
        Aliases "the layout gives two coordinates the same offset"
            [Mutate, Store] "a shared `View` may overlap; a mutable one needs an offset for each coordinate",
        MayAlias "the modes interleave too much to prove that no two coordinates share an offset" [] "",
        Escapes "the result would reach elements outside the view" [] "",
        MayEscape "the result is not known to stay inside the view" [] "",
        RepeatedMode "mode {a} is named twice, so the view would reach outside itself" [Select] "",
        NestedMode "mode {a} is nested" [Select] "flatten the view first",
        RangeOfNested "a range needs a mode that is not nested" [Slice] "flatten first, or give a tuple for that mode",
        BadRange "{A}..{B} is not a range within the mode" [] "",
        PartialTile "this tile is clipped to an extent of {A}, not {B}" [] "",
        NoSuchThread "no thread has the number {A}" [] "",
        RankMismatch "a source of rank {a} does not match a destination of rank {b}" [Copy, Zip, Reduce] "",
        ExtentMismatch "a source extent of {A} does not match a destination extent of {B}" [Copy, Zip] "",
        NeitherKeptNorReduced "a source extent of {A} does not match a destination extent of {B}"
            [Reduce] "each mode of the destination needs the source's size, or size 1",
        SizeMismatch "a view of size {A} does not fit a shape of size {B}" [] "",
        PatternRank "the pattern names {a} modes, but the layout has {b}" [Rearrange] "`...` stands for any number of modes",
        PatternSize "a mode of size {A} is given the size {B}" [Rearrange] "",
        OnlyOnLeft "`{}` is missing on the right" [] "",
        OnlyOnRight "`{}` is unknown: it is not on the left" [] "",
        RepeatedName "`{}` is repeated" [] "",
        UnusedSize "`{}` has a size, but is not in the pattern" [] "",
        NoSize "`{}` needs a size: only one in a group can be inferred" [] "",
        Misplaced "`{}` cannot stand there in a pattern" [] "",
        Unfinished "the pattern lacks a `{}`" [] "",
        LongPattern "a side of the pattern has more than 32 names or modes" [] "",
        BroadcastRank "a view of rank {a} has more modes than a shape of rank {b}" [Broadcast] "",
        BroadcastSize "a mode of size {A} cannot stretch to {B}"
            [Broadcast] "the last modes are paired, and each needs the target's size, or size 1",
        NoStrides "no single stride steps through a mode of extent {A} in that order"
            [Collapse] "copy into a compact tensor first",
        RankPattern "ranks {a} and {b} for a factor and the product match none of the five patterns"
            [Multiply] "the usual one is (M,K) x (N,K) => (M,N)",
        FactorRanks "the factors have ranks {a} and {b}" [Multiply] "both have the same rank, as in (M,K) x (N,K) => (M,N)",
        FactorMismatch "extent {A} does not match extent {B}" [Multiply] "as in CuTe, the second factor is (N,K)",
        PartialGroups "the view does not consist of whole runs of {A} elements" [] "",
        Misaligned "the elements are not aligned to {A} bytes" [] "",
        NotStatic "the layout has a run-time leaf"
            [Store, Require] "only literals and `{{CONSTANTS}}` in braces are static; `HeapTensor` takes any layout",
        NotContiguous "it is not contiguous: it has {A} coordinates, and its offsets count up only to {B}" [Require] "",
        OtherRank "it has rank {a}, where the bound asks for rank {b}" [Require] "",
        OtherExtent "it has an extent of {A}, where the bound asks for {B}" [Require] "",
    }
    bounds {
        StrideFor: Build "a stride is not a `usize` or an `isize`",
        CoordOf: Index "this is not a coordinate",
        CoordIn: Index "this is not a coordinate",
        Slice: Slice "this is not a coordinate with wildcards",
        ModeAt: Select,
        Select: Select,
        Take: Take,
        Group: Group,
        Append: Append,
        Prepend: Append,
        Concat: Append,
        Join: Append,
        Ordered: Order,
        CoalesceBy: Coalesce,
        Compose: Compose,
        Complement: Complement,
        ComplementIn: Complement,
        LogicalDivide: Divide,
        ZippedDivide: Divide,
        TiledDivide: Divide,
        FlatDivide: Divide,
        ShapeDiv: Divide,
        CeilDiv: Divide,
        LogicalProduct: Multiply,
        ZippedProduct: Multiply,
        TiledProduct: Multiply,
        FlatProduct: Multiply,
        BlockedProduct: Multiply,
        RakedProduct: Multiply,
        TileToShape: Tile,
        LeftInverse: Invert,
        Upcast: Upcast,
        Downcast: Downcast,
        ValidSwizzle: Swizzle,
        Writable: Mutate "this is not a layout",
        TilerFor: Mutate,
        Permutation: Select,
        HasAxis: Select,
        TileBy: Tile "the argument is not a tiler",
        PartitionBy: Partition "the threads are not a layout",
        Collapse: Collapse,
        Along: Select,
        BroadcastTo: Broadcast "the argument is not a shape",
        CopyFrom: Copy,
        ZipWith: Zip,
        ReduceFrom: Reduce,
        Gemm: Multiply,
        InlineLayout: Store "this is not a plain layout",
        StaticLayout: Require,
        Contiguous: Require,
        HasShape: Require,
    }
}
