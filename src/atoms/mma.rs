//! The fragments of `mma.sync` and `wgmma`. One rule of the PTX manual gives them all.

use crate::layout::LayoutOf;
use crate::meta::{
    And, Argument, Call, CeilOver, Fine, Function, HCons, HNil, IfNode, IsOne, IsZero, Leaf, Min, Multiple, Named, Nat,
    NatOf, NatOfArgument, Node, Not, Or, Over, Pair, Require, Same, Times, U0, U1, U2, Unwrap, cause, holds,
};
use crate::thread::{Mma, ThreadValue};
use typenum::{U4, U8, U16, U32, U64, U128, U256};

type Product<A, B> = NatOf<Times<A, B>>;
type Quotient<A, B> = NatOf<Over<A, B>>;

/// The leaf `S:D` before the list `Rest`, unless its extent is 1.
pub type Moving<S, D, Rest = HNil> = IfNode<IsOne<S>, Rest, HCons<Leaf<S, D>, Rest>>;

/// Four lanes share a row, in runs of `Together` elements. A warp has eight such groups, and the warps
/// of a warpgroup have 16 rows each.
type Lanes<Rows, Together> =
    HCons<Leaf<U4, Product<Together, Rows>>, HCons<Leaf<U8, U1>, Moving<CeilOver<Rows, U16>, U16>>>;
/// A lane's registers hold a run, then the run eight rows down, and then both again `4 * Together` columns on.
type Registers<Rows, Columns, Together> =
    Moving<Together, Rows, Moving<Over<Min<Rows, U16>, U8>, U8, Further<Rows, Columns, Together>>>;
type Further<Rows, Columns, Together> =
    Moving<Over<Columns, Product<U4, Together>>, Product<Product<U4, Together>, Rows>>;

/// The thread-value layout of an operand in registers, from the layout of one of its rows.
pub struct Fragment<Rows, Together>(Rows, Together);

impl<Rows: Nat, Together: Nat> Function for Fragment<Rows, Together> {
    type Out<Row: Node> = Pair<Lanes<Rows, Together>, Unwrap<Registers<Rows, Row::Size, Together>>>;
    type Status<Row: Node> = Fine;
}

/// While `Columns` is generic, `Moving` is unknown and the call waits. That keeps strida's own build quick.
type InRegisters<Rows, Columns, Together> =
    ThreadValue<(Rows, Columns), LayoutOf<Call<Fragment<Rows, Together>, Moving<Columns, Rows>>>>;
/// Every thread of a warpgroup names all of an operand in shared memory.
type InShared<Rows, Columns> =
    ThreadValue<(Rows, Columns), LayoutOf<Pair<Leaf<U128, U0>, Pair<Leaf<Rows, U1>, Leaf<Columns, Rows>>>>>;

/// How many elements of a factor fill a 32-bit register, and so make a run. An accumulator's run is always two.
type PerRegister<Bits> = NatOf<CeilOver<U32, Bits>>;
/// `wgmma` takes 256 bits of each row.
type Depth<const BITS: usize> = Quotient<U256, NatOfArgument<BITS>>;

/// The result of [`mma_sync`].
pub type MmaSync<const M: usize, const N: usize, const K: usize, const BITS: usize> = Mma<
    InRegisters<NatOfArgument<M>, NatOfArgument<K>, PerRegister<NatOfArgument<BITS>>>,
    InRegisters<NatOfArgument<N>, NatOfArgument<K>, PerRegister<NatOfArgument<BITS>>>,
    InRegisters<NatOfArgument<M>, NatOfArgument<N>, U2>,
>;

/// The result of [`wgmma_rs`].
pub type WgmmaRs<const N: usize, const BITS: usize> = Mma<
    InRegisters<U64, Depth<BITS>, PerRegister<NatOfArgument<BITS>>>,
    InShared<NatOfArgument<N>, Depth<BITS>>,
    InRegisters<U64, NatOfArgument<N>, U2>,
>;

/// The result of [`wgmma_ss`].
pub type WgmmaSs<const N: usize, const BITS: usize> =
    Mma<InShared<U64, Depth<BITS>>, InShared<NatOfArgument<N>, Depth<BITS>>, InRegisters<U64, NatOfArgument<N>, U2>>;

/// The numbers of an `mma.sync`.
pub struct Synchronous<const M: usize, const N: usize, const K: usize, const BITS: usize>;

#[diagnostic::on_unimplemented(
    message = "cannot multiply: no `mma.sync` has this shape for factors of this many bits",
    label = "no such instruction",
    note = "the numbers are M, N, K and the bits of a factor's element, as in `mma_sync::<16, 8, 16, 16>()`"
)]
pub trait Exists {}

macro_rules! instructions {
    ($($m:literal $bits:literal: $($k:literal)+;)*) => {$($(
        #[diagnostic::do_not_recommend]
        impl Exists for Synchronous<$m, 8, $k, $bits> {}
    )+)*};
}

instructions! {
    8 64: 4; 8 8: 16; 8 4: 32; 8 1: 128;
    16 64: 4 8 16; 16 32: 4 8; 16 16: 8 16; 16 8: 16 32; 16 4: 32 64; 16 1: 128 256;
}

/// The fragments of `mma.sync.aligned.mMnNkK.row.col`, for factors with elements of `BITS` bits:
/// every atom of SM75, SM80 and SM89, and SM90's for `f64`. A thread is a lane of the warp, and its
/// values are in the order of the instruction's operands.
///
/// | `BITS` | Factors | `M`×`N`×`K` |
/// |--:|---|---|
/// | 64 | `f64`, and CuTe's complex numbers | 8×8×4, 16×8×4, 16×8×8, 16×8×16 |
/// | 32 | `tf32` | 16×8×4, 16×8×8 |
/// | 16 | `f16`, `bf16` | 16×8×8, 16×8×16 |
/// | 8 | `s8`, `u8`; `e4m3` and `e5m2` in the last | 8×8×16, 16×8×16, 16×8×32 |
/// | 4 | `s4`, `u4` | 8×8×32, 16×8×32, 16×8×64 |
/// | 1 | `b1` | 8×8×128, 16×8×128, 16×8×256 |
///
/// ```
/// # use strida::{atoms::mma_sync, prelude::*};
/// assert_eq!(mma_sync::<16, 8, 16, 16>(), MMA_M16N8K16);
/// assert_eq!(mma_sync::<16, 8, 32, 8>().b.layout(), layout!(((4, 8), (4, 2)):((32, 1), (8, 128))));
/// ```
#[doc(alias = "MMA_Atom", alias = "MMA_Traits")]
#[inline(always)]
pub const fn mma_sync<const M: usize, const N: usize, const K: usize, const BITS: usize>() -> MmaSync<M, N, K, BITS>
where
    Synchronous<M, N, K, BITS>: Exists,
    Argument<M>: Named,
    Argument<N>: Named,
    Argument<K>: Named,
    Argument<BITS>: Named,
{
    Mma { a: ThreadValue::computed(), b: ThreadValue::computed(), c: ThreadValue::computed() }
}

/// Whether a `wgmma` has `N` columns, and factors of `Bits` bits.
pub type WgmmaStatus<N, Bits> = Require<
    And<And<Multiple<N, U8>, Not<IsZero<N>>>, Or<Same<Bits, U8>, Or<Same<Bits, U16>, Same<Bits, U32>>>>,
    cause::NoWgmma,
>;

/// The fragments of `wgmma.mma_async.m64nNkK` with `A` in registers, for factors with elements of
/// 8, 16 or 32 `BITS`. `K` is `256 / BITS`, and `N` a multiple of 8 up to 256; past 24, the
/// instructions for integers have only the multiples of 16. A thread is one of the warpgroup's 128.
///
/// ```
/// # use strida::{atoms::wgmma_rs, prelude::*};
/// let mma = wgmma_rs::<128, 16>();
/// assert_eq!((mma.a.values(), mma.b.tile(), mma.c.values()), (8, shape!(128, 16), 64));
/// ```
#[doc(alias = "GMMA")]
#[inline(always)]
pub const fn wgmma_rs<const N: usize, const BITS: usize>() -> WgmmaRs<N, BITS>
where
    Argument<N>: Named,
    Argument<BITS>: Named,
    WgmmaStatus<NatOfArgument<N>, NatOfArgument<BITS>>: holds::Gemm,
{
    Mma { a: ThreadValue::computed(), b: ThreadValue::computed(), c: ThreadValue::computed() }
}

/// [`wgmma_rs`], with `A` in shared memory too. Each thread's share of a factor is then all of it.
#[doc(alias = "GMMA")]
#[inline(always)]
pub const fn wgmma_ss<const N: usize, const BITS: usize>() -> WgmmaSs<N, BITS>
where
    Argument<N>: Named,
    Argument<BITS>: Named,
    WgmmaStatus<NatOfArgument<N>, NatOfArgument<BITS>>: holds::Gemm,
{
    Mma { a: ThreadValue::computed(), b: ThreadValue::computed(), c: ThreadValue::computed() }
}
