//! Loading fragments with `ldmatrix`, at the rows that its atoms give.

use strida::atoms::{k_major, ldmatrix, ldmatrix_trans};
use strida::prelude::*;
use strida_device::{self as device, Bf16};

const SQUARE: Layout![(16, 16):(16, 1)] = layout!((16, 16):(16, 1));

/// `C = A·Bᵀ`, from `bf16` into `f32`, where `A` and `B` are 16 by 16. It is stored three times, from
/// loads of 4, 2 and 1 matrices at a time. `A` lies in shared memory by rows, and `B` by columns.
///
/// # Safety
///
/// One block of 32 threads runs. `a` and `b` are row-major, and `c` is three separate row-major products.
#[unsafe(no_mangle)]
pub unsafe extern "ptx-kernel" fn fragments_bf16(c: *mut f32, a: *const u16, b: *const u16) {
    let mma = MMA_M16N8K16.arranged(layout!(1:0), shape!(16, 16, 16));
    // SAFETY: the caller promises one warp and these matrices. Each lane writes its own shares, and
    // the factors are read only after the barrier. No branch depends on the lane.
    unsafe {
        let lane = device::thread(32);
        let mut c = ViewMut::from_raw_parts(c, SQUARE.append(layout!(3:256)));
        let mut rows = device::shared_view::<u16, _>(k_major::<16, 32>().tile_to_shape(shape!(16, 16)));
        let mut columns = device::shared_view::<u16, _>(col_major(shape!(16, 16)));
        rows.share_mut(mma.c, lane).copy_from(View::from_raw_parts(a, SQUARE).share(mma.c, lane));
        columns.share_mut(mma.c, lane).copy_from(View::from_raw_parts(b, SQUARE).share(mma.c, lane));
        device::sync_block();

        macro_rules! load {
            ($load:ident::<$count:literal>, $factor:expr, $operand:expr) => {{
                let rows = $factor.share($load::<$count>().tiled($operand, shape!(16)).memory, lane).vectors::<8>();
                let mut registers = [0; 4];
                for (k, some) in registers.as_chunks_mut().0.iter_mut().enumerate() {
                    *some = device::$load::<$count>(&rows[k]);
                }
                registers
            }};
        }
        macro_rules! product {
            ($($number:literal by $count:literal),*) => {$(
                let (a, [b0, b1, b2, b3]) = (load!(ldmatrix::<$count>, rows, mma.a), load!(ldmatrix_trans::<$count>, columns, mma.b));
                let mut to = c.share_mut(mma.c, lane).slice((.., .., .., $number));
                let mut sums = to.fragment_like::<f32>();
                let [left, right] = sums.as_mut_arrays::<2, 4>();
                device::mma::<Bf16>(left, a, [b0, b1]);
                device::mma::<Bf16>(right, a, [b2, b3]);
                to.copy_from(&sums);
            )*};
        }
        product!(0 by 4, 1 by 2, 2 by 1);
    }
}
