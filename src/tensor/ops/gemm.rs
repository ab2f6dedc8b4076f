//! Products of small matrices, with CuTe's five rank patterns.

#[cfg(feature = "matrixmultiply")]
use super::large_product;
use crate::error::{Cause, Error, Fault, Verb, or_panic, require};
use crate::layout::HasNode;
#[cfg(feature = "matrixmultiply")]
use crate::meta::Array;
#[cfg(not(short_errors))]
use crate::meta::holds;
use crate::meta::{
    And, AtMost, Differ, Equal, HCons, Head, IfNode, Less, Modes, Nat, Next, Node, Or, Rank, RefuseIf, Require, Second,
    Size, Tail, U0, Unit, all, cause, pair,
};
#[cfg(short_errors)]
use crate::meta::{Computed, tersely};
use crate::tensor::TensorBase;
use crate::tensor::storage::access::AsView;
use crate::tensor::storage::mapping::{PlainNode, TypedLayout};
use crate::tensor::storage::raw::Raw;
use crate::tensor::storage::{Storage, StorageMut};
use core::mem::MaybeUninit;
use core::ops::{Add, Mul};
use typenum::U3;

// Every pattern is (V,M,K) x (V,N,K) => (V,M,N), with some modes missing. Only a product of odd rank
// has V. Once V is in front, any other missing mode is at the end, and counts as size 1.
type HasV<C> = <Rank<C> as Nat>::IsOdd;
type WithV<X, C> = IfNode<HasV<C>, Modes<X>, HCons<Unit, Modes<X>>>;
type Third<X> = Head<Tail<Tail<X>>>;

/// `x`, with a mode `1:0` in front if the product `C` has no V.
#[inline(always)]
fn with_v<X: Node, C: Node>(x: X) -> WithV<X, C> {
    if <HasV<C> as typenum::Bit>::BOOL { x.regroup() } else { pair(Unit::blank(), x).regroup() }
}

type Agree<X, Y> = RefuseIf<Differ<Size<X>, Size<Y>>, cause::FactorMismatch, Size<X>, Size<Y>>;
type IsPattern<Factor, Product> =
    And<And<Less<U0, Factor>, AtMost<Product, U3>>, Or<Equal<Factor, Product>, Equal<Next<Factor>, Product>>>;
type Conform<A, B, C> = all![
    Agree<Head<A>, Head<C>>,
    Agree<Head<B>, Head<C>>,
    Agree<Second<A>, Second<C>>,
    Agree<Second<B>, Third<C>>,
    Agree<Third<A>, Third<B>>,
];
type GemmStatus<A, B, C> = all![
    Require<Equal<Rank<A>, Rank<B>>, cause::FactorRanks, Rank<A>, Rank<B>>,
    Require<IsPattern<Rank<A>, Rank<C>>, cause::RankPattern, Rank<A>, Rank<C>>,
    Conform<WithV<A, C>, WithV<B, C>, WithV<C, C>>,
];

/// The bound of [`gemm`](TensorBase::gemm): this layout can hold the product of `A` and `B`.
pub trait Gemm<A, B>: TypedLayout {}

#[cfg(short_errors)]
impl<C: TypedLayout, A: TypedLayout, B: TypedLayout, P> Gemm<A, B> for C where
    GemmStatus<PlainNode<A>, PlainNode<B>, PlainNode<C>>: tersely::Gemm<P> + Computed<Proof = P>
{
}

#[cfg(not(short_errors))]
impl<C: TypedLayout, A: TypedLayout, B: TypedLayout> Gemm<A, B> for C where
    GemmStatus<PlainNode<A>, PlainNode<B>, PlainNode<C>>: holds::Gemm
{
}

/// One matrix of a batch: the tensor, where the matrix starts, and its two modes.
#[derive(Clone, Copy)]
struct Matrix<Whole, Rows, Columns> {
    whole: Whole,
    start: isize,
    rows: Rows,
    columns: Columns,
}

impl<T, L: TypedLayout, Rows: Node, Columns: Node> Matrix<Raw<T, L>, Rows, Columns> {
    /// # Safety
    ///
    /// The coordinate is in range.
    #[inline(always)]
    unsafe fn at(&self, row: usize, column: usize) -> *mut T {
        // SAFETY: the caller promises that `(row, column)` is in range, so the sum is the offset of an element.
        unsafe { self.whole.element(self.start + self.rows.at(row) + self.columns.at(column)) }
    }

    #[inline(always)]
    fn transposed(self) -> Matrix<Raw<T, L>, Columns, Rows> {
        Matrix { whole: self.whole, start: self.start, rows: self.columns, columns: self.rows }
    }
}

#[inline(always)]
fn matrix<T, L, X: Node>(whole: Raw<T, L>, modes: X, v: usize) -> Matrix<Raw<T, L>, Second<X>, Third<X>> {
    Matrix { whole, start: modes.head().at(v), rows: modes.tail().head(), columns: modes.tail().tail().head() }
}

/// How many sums are kept in registers at a time.
const STRIP: usize = 16;

/// Stops the compiler from vectorising the loop around this call, which would take gathers, and
/// so leaves it to vectorise along a strip.
#[inline(always)]
fn keep_loop_scalar() {
    #[cfg(all(any(target_arch = "x86_64", target_arch = "aarch64"), not(miri)))]
    // SAFETY: the assembly is empty.
    unsafe {
        core::arch::asm!("", options(nomem, nostack, preserves_flags));
    }
}

/// `c(m, n) += product(a(m, k), b(n, k))`, a strip of each column at a time.
///
/// # Safety
///
/// The sizes agree, `a` and `b` may be read, and `c` may be written.
#[inline(always)]
#[allow(clippy::needless_range_loop, reason = "`m` is a row of three matrices")]
unsafe fn accumulate<T: Copy + Add<Output = T>>(
    c: Matrix<Raw<T, impl TypedLayout>, impl Node, impl Node>,
    a: Matrix<Raw<T, impl TypedLayout>, impl Node, impl Node>,
    b: Matrix<Raw<T, impl TypedLayout>, impl Node, impl Node>,
    product: impl Fn(T, T) -> T,
) {
    let strip = |first: usize, rows: usize, n: usize| {
        let mut sums = [MaybeUninit::<T>::uninit(); STRIP];
        // SAFETY: the coordinates are in range, and the first loop fills the sums that are used.
        unsafe {
            for m in 0..rows {
                sums[m].write(*c.at(first + m, n));
            }
            for k in 0..a.columns.size() {
                let factor = *b.at(n, k);
                for m in 0..rows {
                    sums[m].write(sums[m].assume_init() + product(*a.at(first + m, k), factor));
                }
            }
            for m in 0..rows {
                c.at(first + m, n).write(sums[m].assume_init());
            }
        }
    };
    let (whole, left) = (c.rows.size() / STRIP, c.rows.size() % STRIP);
    for n in 0..c.columns.size() {
        keep_loop_scalar();
        for index in 0..whole {
            strip(index * STRIP, STRIP, n);
        }
        strip(whole * STRIP, left, n);
    }
}

/// [`accumulate`] by `matrixmultiply`. Returns false, with nothing done, if that is not worth it or not possible.
///
/// # Safety
///
/// The sizes agree, and `a` and `b` may be read. `c` may be written, and has distinct elements of its own.
#[cfg(feature = "matrixmultiply")]
#[inline(always)]
unsafe fn try_large<T, C: TypedLayout, A: TypedLayout, B: TypedLayout>(
    c: Matrix<Raw<T, C>, impl Node, impl Node>,
    a: Matrix<Raw<T, A>, impl Node, impl Node>,
    b: Matrix<Raw<T, B>, impl Node, impl Node>,
) -> bool {
    macro_rules! erased {
        ($x:ident) => {
            large_product::ErasedMatrix {
                origin: $x.whole.origin.wrapping_offset($x.start),
                rows: $x.rows.leaves().slice(),
                columns: $x.columns.leaves().slice(),
            }
        };
    }
    let (m, n, k) = (c.rows.size(), c.columns.size(), a.columns.size());
    let is_large = (m * n).saturating_mul(k) >= large_product::least_volume(C::SIZE_BOUND != usize::MAX);
    // SAFETY: a large product has no size of 0. The caller promises that the sizes agree, and that `c` has
    // distinct elements of its own.
    C::STRIDED
        && A::STRIDED
        && B::STRIDED
        && is_large
        && unsafe { large_product::try_accumulate(erased!(c), erased!(a), erased!(b)) }
}

/// # Matrix products
impl<T: Copy + Add<Output = T> + Mul<Output = T>, S: Storage<Elem = T>, L: TypedLayout> TensorBase<S, L> {
    /// Adds the product of `a` and `b` to `self`. The ranks pick one of CuTe's patterns:
    ///
    /// | `a` | `b` | `self` | |
    /// |---|---|---|---|
    /// | `(V)` | `(V)` | `(V)` | element by element |
    /// | `(M)` | `(N)` | `(M,N)` | outer product |
    /// | `(M,K)` | `(N,K)` | `(M,N)` | matrix product |
    /// | `(V,M)` | `(V,N)` | `(V,M,N)` | batch of outer products |
    /// | `(V,M,K)` | `(V,N,K)` | `(V,M,N)` | batch of matrix products |
    ///
    /// Its own loops are meant for tiles, and do not block for the cache. With the feature
    /// `matrixmultiply`, large products of `f32` and `f64` that are not swizzled go to that crate.
    ///
    /// # Panics
    ///
    /// If two extents that must agree do not, before anything is written.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let (a, b, mut c) = ([[1, 2], [3, 4]], [[5, 6], [7, 8]], [[0; 2]; 2]);
    /// matrix_mut(&mut c).gemm(matrix(&a), matrix(&b).select(shape!(1, 0)));
    /// assert_eq!(c, [[19, 22], [43, 50]]);
    /// ```
    #[inline(always)]
    #[track_caller]
    pub fn gemm<A, B>(&mut self, a: A, b: B)
    where
        S: StorageMut,
        A: AsView<Elem = T, Layout: TypedLayout>,
        B: AsView<Elem = T, Layout: TypedLayout>,
        L: Gemm<A::Layout, B::Layout>,
    {
        or_panic(self.try_gemm(a, b));
    }

    /// [`gemm`](Self::gemm), with an error in place of a panic.
    #[inline(always)]
    pub fn try_gemm<A, B>(&mut self, a: A, b: B) -> Result<(), Error>
    where
        S: StorageMut,
        A: AsView<Elem = T, Layout: TypedLayout>,
        B: AsView<Elem = T, Layout: TypedLayout>,
        L: Gemm<A::Layout, B::Layout>,
    {
        let (a, b, c) = (a.as_view().into_raw(), b.as_view().into_raw(), self.raw_mut());
        let in_a = with_v::<_, PlainNode<L>>(a.layout.unswizzled().node());
        let in_b = with_v::<_, PlainNode<L>>(b.layout.unswizzled().node());
        let in_c = with_v::<_, PlainNode<L>>(c.layout.unswizzled().node());
        conform(sizes(in_a), sizes(in_b), sizes(in_c)).map_err(|fault| fault.during(Verb::Multiply))?;
        for v in 0..in_c.head().size() {
            let (a, b, c) = (matrix(a, in_a, v), matrix(b, in_b, v), matrix(c, in_c, v));
            // SAFETY: the sizes agree, and the exclusive borrow keeps `c` apart from the factors.
            unsafe {
                #[cfg(feature = "matrixmultiply")]
                if try_large(c, a, b) {
                    continue;
                }
                // Strips run along the mode of `c` that is closer to contiguous.
                if c.columns.size() == 1
                    || (c.rows.size() > 1 && c.rows.at(1).unsigned_abs() <= c.columns.at(1).unsigned_abs())
                {
                    accumulate(c, a, b, |a, b| a * b);
                } else {
                    accumulate(c.transposed(), b, a, |b, a| a * b);
                }
            }
        }
        Ok(())
    }
}

#[inline(always)]
fn sizes(x: impl Node) -> [usize; 3] {
    [x.head().size(), x.tail().head().size(), x.tail().tail().head().size()]
}

#[inline(always)]
fn conform([v_a, m_a, k_a]: [usize; 3], [v_b, n_b, k_b]: [usize; 3], [v, m, n]: [usize; 3]) -> Result<(), Fault> {
    let agree = |x, y| require(x == y, Cause::FactorMismatch.of(x, y));
    agree(v_a, v).and(agree(v_b, v)).and(agree(m_a, m)).and(agree(n_b, n)).and(agree(k_a, k_b))
}
