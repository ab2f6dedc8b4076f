//! Each question of `verify`, in generic code, with both answers.

use strida::prelude::*;
use strida::verify;

type Rows = Layout![(4, 8):(8, 1)];
type Threads = Layout![32:1];

fn answers<T, L: verify::Described, const N: usize>(_: L) -> [bool; 8] {
    const {
        [
            verify::same_type::<L, Rows>().holds(),
            verify::same_function::<L, Rows>().holds(),
            verify::contiguous::<L>().holds(),
            verify::injective::<L>().holds(),
            verify::fits::<L>(N).holds(),
            verify::vectorizable::<L>(16 / size_of::<T>()).holds(),
            verify::no_bank_conflict::<L, Threads>(size_of::<T>(), 1).holds(),
            verify::no_bank_conflict_by_values::<L, Layout![(32, 1):(1, 0)]>(size_of::<T>(), 1).holds(),
        ]
    }
}

const NOTE: &str = "a constant";
assert_contiguous!(Rows::default(), NOTE);
assert_fits!(Rows::default(), 32, "a literal",);
assert_no_bank_conflict!(Threads::default(), threads = Threads::default(), element_bytes = 4, vector = 1, "after a vector");

fn main() {
    let (yes, no) = (true, false);
    assert_eq!(answers::<u32, _, 32>(Rows::default()), [yes, yes, yes, yes, yes, no, no, yes]);
    assert_eq!(answers::<u32, _, 31>(layout!(32:1)), [no, no, yes, yes, no, yes, yes, yes]);
    assert_eq!(answers::<u32, _, 32>(layout!(32:0)), [no, no, no, no, yes, no, yes, yes]);
    assert_eq!(answers::<u32, _, 1024>(layout!(32:32)), [no, no, no, yes, yes, no, no, no]);
    let swizzled = layout!(32:32).swizzled(swizzle!(5, 0, 5));
    assert_eq!(answers::<u32, _, 1024>(swizzled), [no, no, no, yes, yes, no, yes, yes]);
    assert_eq!(answers::<u32, _, 32>(row_major((4, 8))), [no; 8]);

    let verdict = verify::injective::<Layout![(2, 2):(1, 1)]>();
    assert_eq!(verdict.reason(), Some("(2,2):(1,1) is not injective: coordinates (1,0) and (0,1) both have offset 1"));

    // A note that is too long is cut off between two characters.
    std::panic::set_hook(Box::new(|_| {}));
    let panic = std::panic::catch_unwind(|| verdict.expect(&"→".repeat(400))).unwrap_err();
    assert_eq!(panic.downcast_ref::<String>(), Some(&"→".repeat(341)));
}
