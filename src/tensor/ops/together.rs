//! Folding over several tensors of one size, by the loops that suit their layouts and the target.
//!
//! | Loops | When |
//! |---|---|
//! | inline, with every static number a constant | the size is static and small, or on a GPU |
//! | inline, in memory order | without the kernels, or for a static size in a build for size |
//! | a single loop | each tensor has one leaf, and that is short |
//! | the kernels' | otherwise |
#![cfg_attr(not(has_kernels), allow(unused, reason = "there is no choice to make"))]

use crate::flat::FlatLeaf;
use crate::tensor::storage::lent::Lent;
use crate::tensor::storage::mapping::{Listed, ViewLayout};
use crate::walk::{Access, Nest, Panel};
#[cfg(has_kernels)]
use crate::{kernel, walk::Share};

/// A static size up to this is walked in straight-line code.
pub const UNROLLED: usize = 64;

/// A tile up to this size costs less to walk than to plan.
pub const SMALL: usize = 256;

/// The most nested loops that inline code plans. A job that needs more is walked in index order.
const INLINE_LOOPS: usize = 16;

/// Whether a job in which `L` takes part does without the kernels.
pub const fn is_inline<L: ViewLayout>() -> bool {
    !cfg!(has_kernels) || L::SIZE_BOUND <= UNROLLED || (cfg!(built_for_size) && L::SIZE_BOUND != usize::MAX)
}

/// `N` tensors of one size, as a tuple of [`Lent`].
///
/// Each fold calls `f` once for each index, with pointers to the elements there.
///
/// # Safety
///
/// For each fold: the tensors have one size, and an element at each coordinate. Each may be used as
/// `access` says, and `f` keeps to that. One that is written has distinct elements, and shares none
/// with another tensor.
pub trait Together<const N: usize>: Copy {
    #[cfg(has_kernels)]
    type Pointers: kernel::Cursor;
    #[cfg(not(has_kernels))]
    type Pointers;

    /// Bytes in each one's elements.
    const SIZES: [usize; N];
    /// The least of the layouts' bounds on their size.
    const SIZE_BOUND: usize;
    const IS_INLINE: bool;
    const IS_STRIDED: bool;
    const IS_LINE: bool;

    fn size(self) -> usize;

    fn origins(self) -> [*mut u8; N];

    fn with_leaves<R>(self, f: impl FnOnce([&[FlatLeaf]; N]) -> R) -> R;

    #[cfg(has_kernels)]
    fn with_operands<R>(self, f: impl FnOnce(&[kernel::Operand; N]) -> R) -> R;

    /// The same origins and layouts, without the types of the elements.
    #[cfg(has_kernels)]
    fn untyped(self) -> impl Together<N>;

    /// # Safety
    ///
    /// `offsets[k]` is the plain offset of a coordinate of tensor `k`.
    unsafe fn at(self, offsets: [isize; N]) -> Self::Pointers;

    /// Folds over the plain offsets, in index order.
    fn fold_by_index<State>(self, state: State, f: impl FnMut(State, [isize; N]) -> State) -> State;

    /// Folds in any order. `PINNED` says that the first tensor has [`Access::Pinned`]: `f` gets its elements
    /// in place, and never copies in a buffer. Only then may another tensor have that too.
    #[cfg_attr(optimised, inline(always))]
    unsafe fn fold<State, const PINNED: bool>(
        self,
        access: [Access; N],
        state: State,
        f: impl FnMut(State, Self::Pointers) -> State,
    ) -> State {
        // SAFETY: the caller promises equal sizes, the use that `access` names, and no overlap with a written tensor.
        unsafe {
            // A swizzled element that must stay in place is reached faster by inline code.
            #[cfg(has_kernels)]
            if const { !Self::IS_INLINE && (Self::IS_STRIDED || !PINNED) } {
                if const { Self::SIZE_BOUND <= SMALL } && self.matrices().is_some() {
                    return self.fold_inline(state, f);
                }
                if const { !Self::IS_LINE || !Self::IS_STRIDED } {
                    return self.fold_share::<State, PINNED, false>(access, Share::WHOLE, state, f);
                }
                // Over the lanes of an array, the kernels' choices would take longer than each short lane does.
                if kernel::suits_single_loop::<Self::Pointers>(self.size())
                    && let Some(line) = self.line()
                {
                    return kernel::try_fold_wide(self.at(line.start), line.row, state, f).unwrap_or_else(
                        #[inline(always)]
                        |(state, f)| self.fold_line(line, state, f),
                    );
                }
                return self.fold_share::<State, PINNED, true>(access, Share::WHOLE, state, f);
            }
            self.fold_inline(state, f)
        }
    }

    /// Folds without a state in a plain loop, if each tensor is one leaf of up to `bytes`. That is over before a kernel would
    /// have started. Otherwise it returns false, as it does unless the compiler moves the elements, of type `T`, in vectors.
    ///
    /// # Safety
    ///
    /// That of any fold, with `access` being whatever `f` does.
    #[cfg_attr(optimised, inline(always))]
    unsafe fn try_short_line<T>(self, bytes: usize, mut f: impl FnMut(Self::Pointers)) -> bool {
        if const { !Self::IS_LINE || !Self::IS_STRIDED || !matches!(size_of::<T>(), 1 | 2 | 4 | 8 | 16 | 32) } {
            return false;
        }
        self.size() <= bytes / size_of::<T>()
            // SAFETY: the caller promises that the sizes are equal, and the line is the tensors'.
            && self.line().map(|line| unsafe { self.fold_line(line, (), |(), at| f(at)) }).is_some()
    }

    /// Folds over the tensors' [`line`](Self::line) in a plain loop.
    #[cfg_attr(optimised, inline(always))]
    unsafe fn fold_line<State>(
        self,
        line: Panel<N>,
        mut state: State,
        mut f: impl FnMut(State, Self::Pointers) -> State,
    ) -> State {
        for step in 0..line.row.extent {
            // SAFETY: the sizes are equal, so the line has the offsets of coordinates of the tensors.
            state = f(state, unsafe { self.at(line.row.advance(line.start, step)) });
        }
        state
    }

    /// Folds over one share of the indices, by the kernels. `IS_LINE` compiles fewer loops, and needs each tensor to have one leaf.
    #[cfg(has_kernels)]
    #[cfg_attr(optimised, inline(always))]
    unsafe fn fold_share<State, const PINNED: bool, const IS_LINE: bool>(
        self,
        access: [Access; N],
        share: Share,
        state: State,
        f: impl FnMut(State, Self::Pointers) -> State,
    ) -> State {
        if self.size() == 0 {
            return state;
        }
        let (tensors, sizes) = (self.untyped(), const { &Self::SIZES });
        // SAFETY: the size is not 0. The caller promises equal sizes, the use that `access` names, and no overlap with a
        // written tensor.
        unsafe {
            let plan = |visit: kernel::Visit| match tensors.panel() {
                Some(panel) if share.count == 1 => {
                    kernel::apply_panel(&tensors.origins(), sizes, &panel, access, visit)
                }
                _ => apply(tensors, sizes, access, share, visit),
            };
            kernel::fold_batches::<_, State, PINNED, IS_LINE>(state, f, plan)
        }
    }

    /// All the elements as two loops, if the layouts have no swizzle and their leaves merge into those. They are not empty.
    #[inline]
    fn panel(self) -> Option<Panel<N>> {
        if const { Self::IS_STRIDED } { self.with_leaves(Panel::of) } else { None }
    }

    /// Folds over the elements where they are, without the kernels.
    #[cfg_attr(optimised, inline(always))]
    unsafe fn fold_inline<State>(self, state: State, mut f: impl FnMut(State, Self::Pointers) -> State) -> State {
        // SAFETY: the sizes are equal, so each loop below gives offsets of coordinates of the tensors.
        let mut visit = |state, offsets| f(state, unsafe { self.at(offsets) });
        match self.matrices() {
            Some((panel, true)) => panel.transposed().fold(state, &mut visit),
            Some((panel, false)) => panel.fold(state, &mut visit),
            // A GPU thread has no room to plan loops, and no cache that would reward memory order.
            None if const { Self::SIZE_BOUND <= UNROLLED || cfg!(target_arch = "nvptx64") } => {
                self.fold_by_index(state, visit)
            }
            None => self.fold_in_memory_order(state, visit),
        }
    }

    /// Folds over the plain offsets, in the memory order of the first tensor. If the tensors share no
    /// nest of loops, it goes in index order.
    #[cfg_attr(optimised, inline(always))]
    fn fold_in_memory_order<State>(self, state: State, mut f: impl FnMut(State, [isize; N]) -> State) -> State {
        let mut nest = Nest::<N, INLINE_LOOPS>::new();
        if self.size() == 0 || !self.with_leaves(|mut leaves| nest.refine(&mut leaves, [1; N])) {
            return self.fold_by_index(state, f);
        }
        nest.order_by(0);
        nest.fold_panels(nest.start, state, |state, panel| panel.fold(state, &mut f))
    }

    /// A single row that has all the elements, if there are any.
    #[cfg_attr(optimised, inline(always))]
    fn line(self) -> Option<Panel<N>> {
        if self.size() == 0 {
            return None;
        }
        let panel = self.with_leaves(Panel::of)?.forwards();
        (panel.rows.extent == 1).then_some(panel)
    }

    #[cfg_attr(optimised, inline(always))]
    fn matrices(self) -> Option<(Panel<N>, bool)> {
        if self.size() == 0 {
            return None;
        }
        #[allow(clippy::redundant_closure, reason = "a build for size would not inline the function itself")]
        self.with_leaves(
            #[cfg_attr(optimised, inline(always))]
            |leaves| Panel::of_matrices(leaves),
        )
    }
}

/// Hands `visit` batches that together have each index of the share once. The tensors' elements have these `sizes`.
///
/// Since the tensors are untyped, a user's build compiles this once for each tuple of layouts, and not for each closure.
///
/// # Safety
///
/// That of any fold, with `visit` in the place of `f`. The tensors are not empty.
#[cfg(has_kernels)]
#[inline(never)]
unsafe fn apply<const N: usize>(
    tensors: impl Together<N>,
    sizes: &[usize; N],
    access: [Access; N],
    share: Share,
    visit: kernel::Visit,
) {
    tensors.with_operands(|&(mut operands)| {
        (0..N).for_each(|k| operands[k].memory.size = sizes[k]);
        // SAFETY: the caller vouches for the tensors, and these are their elements.
        unsafe { kernel::apply(&operands, access, share, visit) }
    });
}

const fn least(numbers: &[usize]) -> usize {
    match numbers {
        [] => usize::MAX,
        [first, rest @ ..] if *first < least(rest) => *first,
        [_, rest @ ..] => least(rest),
    }
}

macro_rules! together {
    ($N:literal: $($T:ident $L:ident $k:tt),+) => {
        impl<$($T, $L: ViewLayout),+> Together<$N> for ($(Lent<'_, $T, $L>,)+) {
            type Pointers = ($(*mut $T,)+);
            const SIZES: [usize; $N] = [$(size_of::<$T>()),+];
            const SIZE_BOUND: usize = least(&[$($L::SIZE_BOUND),+]);
            const IS_INLINE: bool = $(is_inline::<$L>())||+;
            const IS_STRIDED: bool = $($L::STRIDED)&&+;
            const IS_LINE: bool = $($L::IS_LINE)&&+;

            #[cfg_attr(optimised, inline(always))]
            fn size(self) -> usize {
                self.0.layout.count()
            }

            #[cfg_attr(optimised, inline(always))]
            fn origins(self) -> [*mut u8; $N] {
                [$(self.$k.origin.cast()),+]
            }

            #[cfg_attr(optimised, inline(always))]
            fn with_leaves<R>(self, f: impl FnOnce([&[FlatLeaf]; $N]) -> R) -> R {
                f([$(self.$k.layout.listed_leaves().list()),+])
            }

            #[cfg(has_kernels)]
            #[cfg_attr(optimised, inline(always))]
            fn with_operands<R>(self, f: impl FnOnce(&[kernel::Operand; $N]) -> R) -> R {
                f(&[$(self.$k.operand(self.$k.layout.listed_leaves().list())),+])
            }

            #[cfg(has_kernels)]
            #[cfg_attr(optimised, inline(always))]
            fn untyped(self) -> impl Together<$N> {
                ($(Lent { origin: self.$k.origin.cast::<()>(), layout: self.$k.layout },)+)
            }

            #[cfg_attr(optimised, inline(always))]
            unsafe fn at(self, offsets: [isize; $N]) -> Self::Pointers {
                // SAFETY: the caller promises that each offset is that of a coordinate of its tensor.
                unsafe { ($(self.$k.element(offsets[$k]),)+) }
            }

            #[cfg_attr(optimised, inline(always))]
            fn fold_by_index<State>(self, state: State, mut f: impl FnMut(State, [isize; $N]) -> State) -> State {
                let offsets = |index, first| [$(if $k == 0 { first } else { self.$k.layout.plain_offset(index) }),+];
                let step = |(state, index), first| (f(state, offsets(index, first)), index + 1);
                self.0.layout.walk().fold((state, 0_usize), step).0
            }
        }
    };
}

together!(1: A La 0);
together!(2: A La 0, B Lb 1);
together!(3: A La 0, B Lb 1, C Lc 2);
together!(4: A La 0, B Lb 1, C Lc 2, D Ld 3);
together!(5: A La 0, B Lb 1, C Lc 2, D Ld 3, E Le 4);
together!(6: A La 0, B Lb 1, C Lc 2, D Ld 3, E Le 4, F Lf 5);
