//! The thread-value layout, and the one that a tiled copy uses.

use crate::algebra::{Compose, Composed, RakedProduct, RakedProductOf, RightInverseOf};
use crate::check::{Contiguous, StaticLayout};
use crate::layout::{IsLayout, Layout, NodeOf};
use crate::meta::{Head, Node, Second, Shape, Size, Tail, U1};
use crate::shape::ModeSizes;

/// A tile of the shape `Tile`, dealt out to threads.
///
/// The static layout `L` maps `(thread, value)` to an index in the tile, whose first mode runs
/// fastest. It says nothing of memory: [`share`](crate::TensorBase::share) applies it to a view.
///
/// ```
/// use strida::prelude::*;
///
/// // Four threads hold a row each.
/// let rows = ThreadValue::new(shape!(4, 2), layout!((4, 2):(1, 4)));
/// let matrix = View::new(&[0, 1, 2, 3, 4, 5, 6, 7], row_major(shape!(4, 2)))?;
/// assert_eq!(matrix.share(rows, 1).to_vec(), [2, 3]);
/// # Ok::<(), Error>(())
/// ```
#[doc(alias = "TiledCopy", alias = "TV")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ThreadValue<Tile, L> {
    pub(super) tile: Tile,
    // Invariant: it is static. It has two modes, and for an operand of an arranged MMA one more for
    // each mode of the tile, which counts a thread's instructions along it.
    pub(super) layout: L,
}

/// The thread mode of `L`.
pub type Threads<L> = Head<NodeOf<L>>;
/// The value mode of `L`.
pub type Values<L> = Second<NodeOf<L>>;
/// The modes of `L` after those two.
pub type Repeats<L> = Tail<Tail<NodeOf<L>>>;

impl<Tile: Shape, T, V, DT, DV> ThreadValue<Tile, Layout<(T, V), (DT, DV)>> {
    /// Pairs the shape of a tile with a layout from `(thread, value)` to its indices.
    #[inline(always)]
    pub const fn new(tile: Tile, layout: Layout<(T, V), (DT, DV)>) -> Self
    where
        Layout<(T, V), (DT, DV)>: StaticLayout,
    {
        Self { tile, layout }
    }
}

impl<Tile: Shape, L: IsLayout> ThreadValue<Tile, L> {
    /// The shape of the tile.
    #[inline(always)]
    pub const fn tile(self) -> Tile {
        self.tile
    }

    /// The layout from `(thread, value)` to an index in the tile.
    #[inline(always)]
    pub const fn layout(self) -> L {
        self.layout
    }

    /// The count of threads.
    #[inline(always)]
    pub fn threads(self) -> usize {
        self.layout.node().head().size()
    }

    /// How many values each thread holds.
    #[inline(always)]
    pub fn values(self) -> usize {
        self.layout.node().tail().size()
    }

    /// The only value of this type, which the caller has computed to be valid.
    #[inline(always)]
    pub(crate) const fn computed() -> Self {
        assert!(size_of::<Self>() == 0, "a thread-value layout is static");
        // SAFETY: it has no bytes, and neither a shape nor a layout is uninhabited.
        unsafe { core::mem::zeroed() }
    }
}

/// `(thread, value)`, as an index that runs through the threads first.
pub type Numbering<T, V> = Layout<(Size<NodeOf<T>>, Size<NodeOf<V>>), (U1, Size<NodeOf<T>>)>;

/// The result of [`tiled_copy`].
pub type TiledCopy<Threads, Values> = ThreadValue<
    ModeSizes<<RakedProductOf<Threads, Values> as IsLayout>::Shape>,
    Composed<RightInverseOf<RakedProductOf<Threads, Values>>, Numbering<Threads, Values>>,
>;

/// Gives each thread a block of neighbours. `threads` numbers the blocks of the tile, and `values`
/// numbers the elements of a block.
///
/// ```
/// # use strida::prelude::*;
/// let copy = tiled_copy(row_major(shape!(2, 2)), row_major(shape!(1, 4)));
/// assert_eq!(copy.tile(), shape!(2, 8));
/// let data: Vec<_> = (0..16).collect();
/// assert_eq!(View::new(&data, row_major(shape!(2, 8)))?.share(copy, 1).to_vec(), [4, 5, 6, 7]);
/// # Ok::<(), Error>(())
/// ```
#[doc(alias = "make_tiled_copy")]
#[inline(always)]
pub const fn tiled_copy<T, V, Owners, O>(threads: T, values: V) -> ThreadValue<ModeSizes<Owners::Shape>, O>
where
    T: Contiguous + RakedProduct<V, Output = Owners>,
    V: Contiguous,
    Owners: IsLayout,
    RightInverseOf<Owners>: Compose<Numbering<T, V>, Output = O>,
    O: IsLayout,
{
    let _ = (threads, values);
    ThreadValue::computed()
}
