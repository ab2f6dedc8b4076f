//! Checks and constructors that work in a `const`, and the modules that group the reference.
#![allow(dead_code, unused_imports, reason = "the compiler checks these items, and nothing uses them")]

use strida::arrays::ArrayLayout;
use strida::prelude::*;
use strida::verify::{self, Described, Verdict};
use strida::{checks::Contiguous, dyn_layouts::DynTiler, layout_algebra::Compose};
use strida::{shapes::CoordOf, thread_values::Mma, views::ViewLayout};

type Square = Layout![(4, 4):(4, 1)];
type Mixed = Swizzled<Swizzle<Shape![2], Shape![0], Shape![2]>, Square>;

const _: Square = Layout::const_row_major(shape!(4, 4));
const _: Layout![(4, 4):(1, 4)] = Layout::const_col_major(shape!(4, 4));
const _: [isize; 2] = [Square::CONSTANT.const_offset_at([1, 2]), Mixed::CONSTANT.const_offset_at([1, 2])];
const _: (isize, [isize; 16]) = (Mixed::CONSTANT.const_offset(3), Mixed::CONSTANT.offset_table());
const _: ([usize; 3], &[(usize, isize)]) = ([Mixed::SIZE, Mixed::COSIZE, Mixed::RANK], Mixed::LEAVES);
const _: Layout![(usize, usize):(usize, 1)] = ArrayLayout::<1080, 1920>::LAYOUT;

static PLAIN: Tensor<u8, Square> = Tensor::filled(Square::CONSTANT, 1);
static MIXED: Tensor<u8, Mixed> = Tensor::filled(Mixed::CONSTANT, 1);
static SEEN: View<u8, Square> = View::from_array(&[0; 16], Square::CONSTANT);

const fn rows(rows: &mut [[u8; 3]; 2]) -> ViewMut<'_, u8, ArrayLayout<2, 3>> {
    ArrayLayout::view_mut(rows)
}

const fn verdicts<A: Described, B: Described>() -> [Verdict; 8] {
    [
        verify::same_type::<A, B>(),
        verify::same_function::<A, B>(),
        verify::contiguous::<A>(),
        verify::injective::<A>(),
        verify::fits::<A>(16),
        verify::vectorizable::<A>(4),
        verify::no_bank_conflict::<A, B>(4, 1),
        verify::no_bank_conflict_by_values::<A, B>(4, 1),
    ]
}

const fn read(verdict: &Verdict) -> (bool, Option<&str>) {
    (verdict.holds(), verdict.reason())
}

const _: () = verify::contiguous::<Square>().assert();
const _: () = verify::injective::<Mixed>().expect("a note");
