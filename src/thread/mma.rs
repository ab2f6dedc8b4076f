//! The fragments of a tensor-core instruction, and the rows from which `ldmatrix` fills them.

use super::repeat::RepeatBy;
use super::value::{ThreadValue, Threads, Values};
use crate::algebra::{Coalesced, Compose};
use crate::layout::{IsLayout, Layout, LayoutOf, NodeOf};
use crate::meta::{Nat, NatOf, Over, Pair, Shape, Size, Stride, Times, U0, U1, U2};
use typenum::{U4, U8, U16, U32, U64, U128};

/// Which thread holds which element in `C += A·Bᵀ`. As in CuTe, both factors have `K` last.
#[doc(alias = "TiledMMA", alias = "MMA_Atom")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Mma<A, B, C> {
    /// The [`ThreadValue`] layout of the first factor, over `(M, K)`.
    pub a: A,
    /// That of the second factor, over `(N, K)`.
    pub b: B,
    /// That of the accumulator, over `(M, N)`.
    pub c: C,
}

/// The value of a nested tuple of static integers. `shape!` works only outside this crate.
macro_rules! leaves {
    (($($each:tt),*)) => { ($(leaves!($each)),*) };
    ($Leaf:ident) => { $Leaf::NEW };
}

macro_rules! fragments {
    ($($NAME:ident: $Name:ident = $tile:tt, $shape:tt : $stride:tt;)*) => {$(
        type $Name = ThreadValue<$tile, Layout<$shape, $stride>>;
        const $NAME: $Name = ThreadValue::new(leaves!($tile), Layout::trusted(leaves!($shape), leaves!($stride)));
    )*};
}

fragments! {
    FRAGMENT_A: FragmentA = (U16, U16), ((U4, U8), (U2, U2, U2)) : ((U32, U1), (U16, U8, U128));
    FRAGMENT_B: FragmentB = (U8, U16), ((U4, U8), (U2, U2)) : ((U16, U1), (U8, U64));
    FRAGMENT_C: FragmentC = (U16, U8), ((U4, U8), (U2, U2)) : ((U32, U1), (U16, U8));
}

/// The fragments of PTX's `mma.sync.aligned.m16n8k16.row.col`, for `f16` or `bf16` factors. A
/// thread is a lane of the warp, and its values are in the order of the instruction's operands.
///
/// ```
/// # use strida::prelude::*;
/// // Lane 5 accumulates columns 2 and 3 of rows 1 and 9.
/// let data: Vec<_> = (0..128).collect();
/// assert_eq!(View::new(&data, row_major(shape!(16, 8)))?.share(MMA_M16N8K16.c, 5).to_vec(), [10, 11, 74, 75]);
/// # Ok::<(), Error>(())
/// ```
#[doc(alias = "SM80_16x8x16_F32F16F16F32_TN", alias = "SM80_16x8x16_F32BF16BF16F32_TN")]
pub const MMA_M16N8K16: Mma<FragmentA, FragmentB, FragmentC> = Mma { a: FRAGMENT_A, b: FRAGMENT_B, c: FRAGMENT_C };

// The grids of `M` by `N` warps, which each issue `P` by `Q` instructions. A stride of 0 makes the
// warps of one row read the same `A`, and those of one column the same `B`.
pub type GridA<M, N, P> = ThreadValue<(Product<M, P>, U1), Layout<((M, N), P), ((P, U0), U1)>>;
pub type GridB<M, N, Q> = ThreadValue<(Product<N, Q>, U1), Layout<((M, N), Q), ((U0, Q), U1)>>;
pub type GridC<M, N, P, Q> = ThreadValue<
    (Product<M, P>, Product<N, Q>),
    Layout<((M, N), (P, Q)), ((P, Product<Product<M, P>, Q>), (U1, Product<M, P>))>,
>;
type Product<A, B> = NatOf<Times<A, B>>;

/// The only value of a static thread-value layout.
#[inline(always)]
fn spelled_by_type<Tile: Shape, S: Shape, D: Stride>() -> ThreadValue<Tile, Layout<S, D>> {
    ThreadValue { tile: Tile::default(), layout: Layout::from_leaves(&[]) }
}

impl<A, B, C> Mma<A, B, C> {
    /// The product that a grid of `warps` computes, when each issues a grid of `instructions`.
    /// Both are static shapes over `(M, N)`, and count along `M` first.
    ///
    /// Here a warp's instructions lie side by side. In CuTe's `make_tiled_mma` the warps take turns:
    /// that is [`arranged`](Self::arranged).
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let mma = MMA_M16N8K16.tiled(shape!(2, 2), shape!(1, 2));
    /// assert_eq!((mma.c.tile(), mma.c.threads(), mma.c.values()), (shape!(32, 32), 128, 8));
    ///
    /// // The columns of row 0 that thread 0 accumulates, here and in CuTe.
    /// let columns: Vec<_> = (0..32).collect();
    /// let c = View::new(&columns, layout!((32, 32):(0, 1)))?;
    /// assert_eq!(c.share(mma.c, 0).to_vec(), [0, 1, 0, 1, 8, 9, 8, 9]);
    /// let as_in_cute = MMA_M16N8K16.arranged(col_major(shape!(2, 2)), shape!(32, 32, 16));
    /// assert_eq!(c.share(as_in_cute.c, 0).to_vec(), [0, 1, 0, 1, 16, 17, 16, 17]);
    /// # Ok::<(), Error>(())
    /// ```
    #[inline(always)]
    pub fn tiled<M: Nat, N: Nat, P: Nat, Q: Nat, TiledA, TiledB, TiledC>(
        self,
        warps: (M, N),
        instructions: (P, Q),
    ) -> Mma<TiledA, TiledB, TiledC>
    where
        A: RepeatBy<GridA<M, N, P>, Output = TiledA>,
        B: RepeatBy<GridB<M, N, Q>, Output = TiledB>,
        C: RepeatBy<GridC<M, N, P, Q>, Output = TiledC>,
    {
        let _ = (warps, instructions);
        Mma {
            a: self.a.repeat(spelled_by_type()),
            b: self.b.repeat(spelled_by_type()),
            c: self.c.repeat(spelled_by_type()),
        }
    }
}

/// From `((row, matrix, warp), element)` of `ldmatrix.x4` to the `(thread, value)` that receives
/// it, among `T` threads: row `r` of matrix `j` goes in pairs to register `j` of lanes `4r..4r+4`.
pub type Delivery<T> = Layout<((U8, U4, Over<T, U32>), (U2, U4)), ((U4, Times<T, U2>, U32), (T, U1))>;

/// `L`, with its value mode coalesced, so that a thread's row can become a [`Vector`](crate::Vector).
pub type PointedAt<L> = LayoutOf<Pair<Threads<L>, NodeOf<Coalesced<LayoutOf<Values<L>>>>>>;

impl<Tile: Shape, L: IsLayout> ThreadValue<Tile, L> {
    /// The row of eight 16-bit elements at which each thread must point, so that
    /// `ldmatrix.sync.aligned.m8n8.x4` fills this fragment.
    ///
    /// The build fails unless the fragment has whole warps, and eight values for each thread.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let data: Vec<_> = (0..256).collect();
    /// let a = View::new(&data, row_major(shape!(16, 16)))?;
    /// assert_eq!(a.share(MMA_M16N8K16.a.ldmatrix_rows(), 16).to_vec(), [8, 9, 10, 11, 12, 13, 14, 15]);
    /// # Ok::<(), Error>(())
    /// ```
    #[inline(always)]
    pub fn ldmatrix_rows<O: IsLayout>(self) -> ThreadValue<Tile, PointedAt<O>>
    where
        L: Compose<Delivery<Size<Threads<L>>>, Output = O>,
    {
        const {
            let (threads, values) = (<NatOf<Size<Threads<L>>> as Nat>::VALUE, <NatOf<Size<Values<L>>> as Nat>::VALUE);
            assert!(threads % 32 == 0 && values == 8, "cannot use ldmatrix: it fills 8 values in each lane of a warp");
        }
        ThreadValue { tile: self.tile, layout: Layout::from_leaves(&[]) }
    }
}
