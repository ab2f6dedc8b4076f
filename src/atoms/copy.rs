//! `ldmatrix` and `stmatrix`, which move 8×8 matrices of 16-bit elements between shared memory and a warp.

use super::mma::Moving;
use crate::algebra::{InGroups, Links, Merged, Simplified, TraceStatus, Traced};
use crate::layout::{IsLayout, Layout, LayoutOf, NodeOf};
use crate::meta::{
    And, Argument, Call, CallStatus, Extent, Fine, Function, HCons, Head, IsPowerOfTwo, Leaf, Mapped, Named, Nat,
    NatOfArgument, Node, NotMultiple, Nth, Over, Pair, RefuseIf, Require, Same, Sealed, Second, Shape, Size, Stride,
    Tail, Times, U0, U1, U2, Unwrap, all, cause, holds, zero_sized,
};
use crate::thread::{ThreadValue, Threads};
use typenum::{U4, U8, U16, U32, U128, U256, U1024};

/// The two sides of a copy. In an atom, each is a layout from `(lane, bit)` to a bit of the data.
/// Once [`tiled`](Self::tiled), each is a [`ThreadValue`] layout.
///
/// `ldmatrix` copies from `memory` to `registers`, and `stmatrix` back, so one atom describes both.
#[doc(alias = "Copy_Atom", alias = "Copy_Traits", alias = "stmatrix")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CopyAtom<Memory, Registers> {
    /// What each thread points at.
    pub memory: Memory,
    /// What each thread holds.
    pub registers: Registers,
}

/// Each of the first `8·Count` lanes points at a row of 128 bits. The others' addresses are ignored.
type RowPointers<Count> =
    LayoutOf<Pair<Unwrap<Moving<Times<U8, Count>, U128, Moving<Over<U4, Count>, U0>>>, Leaf<U128, U1>>>;
/// Each lane gets two neighbours in a row from each matrix.
type InRows<Count> = LayoutOf<Pair<Leaf<U32, U32>, Unwrap<HCons<Leaf<U32, U1>, Moving<Count, U1024>>>>>;
/// Each lane gets two neighbours in a column from each matrix.
type InColumns<Count> = LayoutOf<
    Pair<Pair<Leaf<U4, U256>, Leaf<U8, U16>>, HCons<Leaf<U16, U1>, HCons<Leaf<U2, U128>, Moving<Count, U1024>>>>,
>;

/// The result of [`ldmatrix`].
pub type Matrices<const COUNT: usize> = CopyAtom<RowPointers<NatOfArgument<COUNT>>, InRows<NatOfArgument<COUNT>>>;
/// The result of [`ldmatrix_trans`].
pub type TransposedMatrices<const COUNT: usize> =
    CopyAtom<RowPointers<NatOfArgument<COUNT>>, InColumns<NatOfArgument<COUNT>>>;

#[diagnostic::on_unimplemented(
    message = "cannot use ldmatrix: it moves 1, 2 or 4 matrices",
    label = "no such instruction"
)]
pub trait MatrixCount: Named {}

#[diagnostic::do_not_recommend]
impl MatrixCount for Argument<1> {}
#[diagnostic::do_not_recommend]
impl MatrixCount for Argument<2> {}
#[diagnostic::do_not_recommend]
impl MatrixCount for Argument<4> {}

const fn computed<S: Shape, D: Stride>() -> Layout<S, D> {
    Layout::trusted(zero_sized(), zero_sized())
}

/// `ldmatrix` or `stmatrix` of `COUNT` matrices: 1, 2 or 4.
///
/// ```
/// # use strida::{atoms::ldmatrix, prelude::*};
/// assert_eq!(ldmatrix::<4>().registers, layout!((32, (32, 4)):(32, (1, 1024))));
/// ```
#[doc(alias = "SM75_U32x4_LDSM_N", alias = "SM90_U32x4_STSM_N")]
#[inline(always)]
pub const fn ldmatrix<const COUNT: usize>() -> Matrices<COUNT>
where
    Argument<COUNT>: MatrixCount,
{
    CopyAtom { memory: computed(), registers: computed() }
}

/// [`ldmatrix`] with `.trans`, which transposes each matrix on the way.
#[doc(alias = "SM75_U16x8_LDSM_T", alias = "SM90_U16x8_STSM_T")]
#[inline(always)]
pub const fn ldmatrix_trans<const COUNT: usize>() -> TransposedMatrices<COUNT>
where
    Argument<COUNT>: MatrixCount,
{
    CopyAtom { memory: computed(), registers: computed() }
}

/// The bound of [`CopyAtom::tiled`].
pub trait TileCopy<Fragments, Bits>: Sealed {
    /// The result: see [`TiledCopyAtom`].
    type Output;

    #[doc(hidden)]
    const TILED: Self::Output;
}

/// The result of [`CopyAtom::tiled`].
pub type TiledCopyAtom<Atom, Fragments, Bits> = <Atom as TileCopy<Fragments, Bits>>::Output;

impl<Memory, Registers> Sealed for CopyAtom<Memory, Registers> {}

type After<A, B> = Traced<Simplified<A>, B>;

/// Repeats one side of an atom (`memory` or `registers`) over all the warps and values of the fragments
/// `F`. `Held` is the atom's `registers` side. Both count elements, and not bits.
pub struct Spreading<F, Held>(F, Held);

/// How many values one instruction gives a thread.
type Each<Held> = Size<Second<Held>>;
/// For each `(lane, value)` of a side, the index in `F` of the register that has the same element.
type InWarp<F, Held, Side> =
    After<Pair<Leaf<U32, U1>, Leaf<Each<Held>, Size<Head<F>>>>, After<Links<Simplified<Held>>, Side>>;

impl<F: Node, Held: Node> Function for Spreading<F, Held> {
    type Out<Side: Node> = Call<Repeating<F, Each<Held>>, InWarp<F, Held, Side>>;
    type Status<Side: Node> = CallStatus<Repeating<F, Each<Held>>, InWarp<F, Held, Side>>;
}

/// Repeats one warp's instruction, which takes `Values` from each thread, over all of the fragments `F`.
pub struct Repeating<F, Values>(F, Values);

/// For each `((lane, warp), value, instruction)`, an index in `F`.
type Everywhere<F, Values, One> = HCons<
    Pair<Head<One>, Leaf<Over<Size<Head<F>>, U32>, U32>>,
    Pair<Second<One>, Leaf<Over<Size<Tail<F>>, Values>, Times<Size<Head<F>>, Values>>>,
>;

impl<F: Node, Values: Extent> Function for Repeating<F, Values> {
    type Out<One: Node> = Call<Tidying, After<F, Everywhere<F, Values, One>>>;
    type Status<One: Node> = TraceStatus<Simplified<F>, Everywhere<F, Values, One>>;
}

/// `(thread, (value, instruction))`, each with the fewest leaves, so that a row can become a vector.
pub struct Tidying;

impl Function for Tidying {
    type Out<A: Node> = Pair<Merged<A::Head>, Pair<Merged<Second<A>>, Merged<Nth<A, U2>>>>;
    type Status<A: Node> = Fine;
}

type InElements<L, Bits> = Mapped<NodeOf<L>, InGroups<Bits>>;
type Spread<F, Held, Side, Bits> = Call<Spreading<NodeOf<F>, InElements<Held, Bits>>, InElements<Side, Bits>>;

impl<Memory: IsLayout, Held: IsLayout, Tile: Shape, F: IsLayout, Bits: Nat> TileCopy<ThreadValue<Tile, F>, Bits>
    for CopyAtom<Memory, Held>
where
    all![
        Require<And<IsPowerOfTwo<Bits>, Same<Size<Head<InElements<Held, Bits>>>, U32>>, cause::SplitElement>,
        RefuseIf<NotMultiple<Size<Threads<F>>, U32>, cause::NotMultiple, Size<Threads<F>>, U32>,
        RefuseIf<
            NotMultiple<Size<Tail<F::Node>>, Each<InElements<Held, Bits>>>,
            cause::FewValues,
            Size<Tail<F::Node>>,
            Each<InElements<Held, Bits>>,
        >,
        CallStatus<Spreading<F::Node, InElements<Held, Bits>>, InElements<Memory, Bits>>,
    ]: holds::TileToShape,
{
    type Output = CopyAtom<
        ThreadValue<Tile, LayoutOf<Spread<F, Held, Memory, Bits>>>,
        ThreadValue<Tile, LayoutOf<Spread<F, Held, Held, Bits>>>,
    >;

    const TILED: Self::Output = CopyAtom { memory: ThreadValue::computed(), registers: ThreadValue::computed() };
}

impl<Memory: Copy, Registers: Copy> CopyAtom<Memory, Registers> {
    /// The copy that fills or stores `fragments`, such as an operand of an MMA, for elements of `bits`.
    ///
    /// A [`share`](crate::TensorBase::share) by its `memory` has the first mode `(element,
    /// instruction)`, whose elements are the row that the thread points at. They must be neighbours
    /// in memory, which [`vectors`](crate::View::vectors) checks. The instruction moves the next
    /// values of the [`retile`](crate::TensorBase::retile)d fragment.
    ///
    /// ```
    /// # use strida::{atoms::ldmatrix, prelude::*};
    /// let data: Vec<_> = (0..256).collect();
    /// let copy = ldmatrix::<4>().tiled(MMA_M16N8K16.a, shape!(16));
    /// let row = View::new(&data, row_major(shape!(16, 16)))?.share(copy.memory, 16);
    /// assert_eq!(row.to_vec(), [8, 9, 10, 11, 12, 13, 14, 15]);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias = "make_tiled_copy_A", alias = "make_tiled_copy_B", alias = "make_tiled_copy_C")]
    #[inline(always)]
    pub const fn tiled<Fragments: Copy, Bits: Copy, O>(self, fragments: Fragments, bits: Bits) -> O
    where
        Self: TileCopy<Fragments, Bits, Output = O>,
    {
        let _ = (fragments, bits);
        Self::TILED
    }
}
