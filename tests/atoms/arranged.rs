//! Tiled MMAs and their copies. The layouts in quotes are what CuTe 4.2 gives for the same calls.

use crate::hardware;
use strida::atoms::{Arranged, Matrices, MmaSync, TiledCopy, TiledCopyAtom, ldmatrix, ldmatrix_trans, mma_sync};
use strida::prelude::*;

const MATRIX: Layout![(128, 64):(64, 1)] = layout!((128, 64):(64, 1));

/// The same sizes and offsets in each mode, however that is spelled.
#[track_caller]
fn assert_as_in_cute((ours, offset): (impl Into<DynLayout>, isize), cute: &str, start: isize) {
    let by_mode = |layout: DynLayout| layout.coalesce_by((1, 1, 1));
    assert_eq!((by_mode(ours.into()), offset), (by_mode(cute.parse().unwrap()), start));
}

/// `ldmatrix` fills the retiled fragment with the very elements of the thread's share.
macro_rules! assert_fills {
    ($operand:expr, $atom:ident::<$count:literal>, $transposed:literal, $retiled:expr) => {{
        let (operand, data): (_, Vec<usize>) = ($operand, (0..MATRIX.size()).collect());
        let (copy, matrix) = ($atom::<$count>().tiled(operand, shape!(16)), View::new(&data, MATRIX).unwrap());
        for first in (0..operand.threads()).step_by(32) {
            let rows: Vec<_> = (0..32).map(|lane| matrix.share(copy.memory, first + lane).to_vec()).collect();
            let mut registers = vec![Vec::new(); 32];
            for start in (0..rows[0].len()).step_by(8) {
                let rows: Vec<_> = rows.iter().map(|all| all[start..][..8].to_vec()).collect();
                let loaded = hardware::ldmatrix(&rows, $count, $transposed);
                registers.iter_mut().zip(loaded).for_each(|(all, more)| all.extend(more));
            }
            for (lane, registers) in registers.into_iter().enumerate() {
                let share = matrix.share(operand, first + lane);
                let mut fragment = share.fragment_like::<usize>();
                fragment.retile_mut(operand).iter_mut().zip(&registers).for_each(|(to, from)| *to = *from);
                assert_eq!(fragment.to_vec(), share.to_vec());
                assert_eq!(matrix.share(copy.registers, first + lane).to_vec(), registers);
                assert_as_in_cute((fragment.retile(operand).layout(), 0), $retiled, 0);
            }
        }
        copy
    }};
}

#[test]
fn the_arrangement_of_cutes_tutorial() {
    type Warps = Layout![(2, 2):(1, 2)];
    const MMA: Arranged<MmaSync<16, 8, 16, 16>, Warps, Shape![32, 32, 16]> =
        mma_sync::<16, 8, 16, 16>().arranged(Warps::CONSTANT, shape!(32, 32, 16));
    assert_eq!((MMA.c.tile(), MMA.c.threads(), MMA.c.values()), (shape!(32, 32), 128, 8));
    assert_as_in_cute(MATRIX.share(MMA.a, 77), "((2,2,2),4,4):((1,512,8),2048,16)", 194);
    assert_as_in_cute(MATRIX.share(MMA.b, 77), "((2,2),8,4):((1,8),1024,16)", 706);
    assert_as_in_cute(MATRIX.share(MMA.c, 77), "((2,2),4,4):((1,512),2048,16)", 202);
    let copy = assert_fills!(MMA.b, ldmatrix::<4>, false, "((8,1),4,4):((1,0),8,32)");
    assert_as_in_cute(MATRIX.share(copy.memory, 77), "((8,1),4,4):((1,0),2048,16)", 840);
    assert_fills!(MMA.a, ldmatrix_trans::<4>, true, "(8,4,4):(1,8,32)");
}

#[test]
fn permuted_with_warps_along_k() {
    let tile = (layout!((16, 2, 2):(1, 32, 16)), layout!((8, 2, 2):(1, 16, 8)), shape!(64));
    let mma = MMA_M16N8K16.arranged(layout!((2, 2, 2):(4, 1, 2)), tile);
    assert_as_in_cute(MATRIX.share(mma.a, 173), "((2,2,2),(2,2),2):((1,512,8),(1024,4096),32)", 2242);
    assert_as_in_cute(MATRIX.share(mma.b, 173), "((2,2),(2,4),2):((1,8),(512,2048),32)", 1218);
    assert_as_in_cute(MATRIX.share(mma.c, 173), "((2,2),(2,2),(2,2)):((1,512),(1024,4096),(8,32))", 2258);
    let copy = assert_fills!(mma.b, ldmatrix::<2>, false, "((4,(2,2)),4,1):((1,(4,32)),8,0)");
    assert_as_in_cute(MATRIX.share(copy.memory, 173), "((8,(2,2)),4,1):((1,(512,32)),2048,0)", 1352);
}

#[test]
fn one_instruction_fills_several_fragments() {
    let mma = mma_sync::<16, 8, 8, 16>().arranged(col_major(shape!(4, 1)), (.., shape!(32), shape!(16)));
    assert_as_in_cute(MATRIX.share(mma.a, 110), "((2,2),2,8):((1,512),4096,8)", 3268);
    assert_as_in_cute(MATRIX.share(mma.b, 110), "(2,16,8):(1,512,8)", 196);
    let copy = assert_fills!(mma.b, ldmatrix::<4>, false, "((8,2),4,4):((1,32),8,64)");
    assert_as_in_cute(MATRIX.share(copy.memory, 110), "((8,2),4,4):((1,8),2048,16)", 896);
}

#[test]
fn shares_of_a_run_time_matrix_have_each_element_once() {
    let mma = MMA_M16N8K16.arranged(col_major(shape!(2, 2)), shape!(32, 32, 16));
    let mut counts = vec![0; 64 * 96 * 2];
    let mut c = ViewMut::new(&mut counts, row_major((64, 96, 2))).unwrap();
    (0..128).for_each(|thread| c.share_mut(mma.c, thread).iter_mut().for_each(|count| *count += 1));
    assert!(counts.iter().all(|&count| count == 1));
}

#[test]
fn copies_are_constants() {
    type Threads = Layout![(16, 8):(8, 1)];
    type Values = Layout![(1, 8):(0, 1)];
    const FETCH: TiledCopy<Threads, Values> = tiled_copy(Threads::CONSTANT, Values::CONSTANT);
    type Rows = ThreadValue<Shape![16, 16], Layout![((4, 8), (2, 2, 2)):((32, 1), (16, 8, 128))]>;
    const LOAD: TiledCopyAtom<Matrices<4>, Rows, Shape![16]> = ldmatrix::<4>().tiled(MMA_M16N8K16.a, shape!(16));
    assert_eq!(MATRIX.share(FETCH, 9), (layout!((8, 8, 1):(1, 1024, 0)), 72));
    assert!(LOAD.memory.layout().offsets().eq(MMA_M16N8K16.a.ldmatrix_rows().layout().offsets()));
}

#[test]
fn a_projected_partition_is_shared_by_the_threads_of_a_row() {
    let (threads, data): (_, Vec<usize>) = (layout!((2, 3):(3, 1)), (0..12).collect());
    let matrix = View::new(&data, col_major(shape!(6, 2))).unwrap();
    for id in 0..6 {
        let rows = |step, first| data.iter().copied().filter(|k| k % 6 % step == first).collect::<Vec<_>>();
        assert_eq!(matrix.partition(threads.project(shape!((0))), id).to_vec(), rows(2, id / 3));
        assert_eq!(matrix.partition(threads.project(shape!((1))), id).to_vec(), rows(3, id % 3));
    }
    assert!(matrix.try_partition(threads.project(shape!((0))), 6).is_err());
}
