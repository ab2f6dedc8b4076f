//! Tiles and copies on rayon's threads.

use crate::support::*;
use rayon::prelude::*;
use strida::prelude::*;

/// Runs `f` on three threads, whatever the machine has, and joins them.
fn on_three_threads(f: impl FnOnce() + Send) {
    rayon::ThreadPoolBuilder::new().num_threads(3).build_scoped(|thread| thread.run(), |pool| pool.install(f)).unwrap();
}

#[test]
fn each_tile_that_is_left_comes_once() {
    let mut ours = HeapTensor::<usize, _>::new(matrix_of([13, 10], [-11, 1]));
    let mut expected = ours.clone();
    expected.tiles_mut(shape!(4, 3)).skip(1).enumerate().for_each(|(k, mut tile)| tile.fill(k + 1));
    on_three_threads(|| {
        let mut tiles = ours.tiles_mut(shape!(4, 3));
        tiles.next();
        tiles.par().enumerate().for_each(|(k, mut tile)| tile.map_in_place(|x| *x += k + 1));
    });
    assert_eq!(ours.into_vec(), expected.into_vec());
}

#[test]
fn a_parallel_copy_is_the_serial_one() {
    let data: Vec<_> = (0..4000).map(|k| [k; 32]).collect::<Vec<[u64; 32]>>();
    let mut random = Random(15);
    on_three_threads(|| {
        for extents in [[2, 2, 800], [15, 15, 15], [1, 3301, 1], [2, 3, 4], [0, 9, 9]] {
            let src = View::new(&data, row_major(<(_, _, _)>::from(extents))).unwrap().flip::<1>();
            let layout = cube_of(extents, random.strides(extents));
            let [mut ours, mut expected] = [(); 2].map(|()| vec![[0; 32]; layout.cosize()]);
            ViewMut::new(&mut ours, layout).unwrap().par_copy_from(src);
            ViewMut::new(&mut expected, layout).unwrap().copy_from(src);
            assert!(ours == expected, "{layout}");
        }
    });
}

#[test]
fn threads_share_a_change_of_tiles() {
    let data: Vec<u64> = (0..360 * 360).collect();
    let tiled = |side: usize| Layout::new(((side, 360 / side), 360), ((1, 360 * side), side));
    let src = View::new(&data, tiled(8)).unwrap();
    let [mut copied, mut mapped] = [(); 2].map(|()| HeapTensor::<u64, _>::new(tiled(6)));
    on_three_threads(|| {
        copied.par_copy_from(src);
        mapped.par_map_from(src, |x| x);
    });
    assert!(copied.iter().eq(src) && mapped.iter().eq(src));
}

#[test]
fn a_panic_in_any_share_reaches_the_caller() {
    let data: Vec<u64> = (0..130_000).collect();
    let src = View::new(&data, row_major(data.len())).unwrap();
    on_three_threads(|| {
        for bad in [0, 65_000, 129_999] {
            let fail = |x| if x == bad { std::panic::resume_unwind(Box::new(bad)) } else { x };
            let panic = std::panic::catch_unwind(|| src.to_heap().par_map_from(src, fail)).unwrap_err();
            assert_eq!(panic.downcast_ref(), Some(&bad));
        }
    });
}

#[test]
fn a_mismatch_is_refused() {
    let mut owner = HeapTensor::<u8, _>::new(row_major((2, 3)));
    assert!(owner.try_par_copy_from(View::new(&[1; 6], row_major((3, 2))).unwrap()).is_err());
    assert_eq!(owner.into_vec(), [0; 6]);
}

#[test]
fn a_single_huge_element_is_copied() {
    let (src, mut dst) = (vec![7_u8; 512 << 10], vec![0; 512 << 10]);
    let (src, dst) = (src.as_chunks::<{ 512 << 10 }>().0, dst.as_chunks_mut().0);
    let layout = row_major((1, 1));
    on_three_threads(|| ViewMut::new(dst, layout).unwrap().par_copy_from(View::new(src, layout).unwrap()));
    assert!(dst == src);
}

#[test]
fn parallel_loops_are_the_serial_ones() {
    let (data, mut random) = ((0..130_000).collect::<Vec<u64>>(), Random(16));
    on_three_threads(|| {
        for extents in [[2, 3, 20_000], [50, 50, 50], [1, 120_001, 1], [2, 3, 4], [0, 9, 9]] {
            let src = View::new(&data, row_major(<(_, _, _)>::from(extents))).unwrap().flip::<1>();
            assert_eq!(src.par_sum(), src.fold(0, |sum, x| sum + x));

            let mut ours = HeapTensor::<u64, _>::new(cube_of(extents, random.strides(extents)));
            ours.par_map_from((src, src), |(a, b)| a + 2 * b);
            strida::ops::zip((&mut ours, src)).par_for_each(|(to, x)| *to += x);
            assert!(ours == src.map(|x| 4 * x), "{extents:?}");

            for reduced in 0..8 {
                let kept = [0, 1, 2].map(|mode| if reduced >> mode & 1 == 1 { 1 } else { extents[mode] });
                let mut ours = HeapTensor::<u64, _>::new(cube_of(kept, random.strides(kept)));
                let mut expected = ours.clone();
                ours.par_reduce_from(src, 0, |x| x + 1, |a, b| a + b);
                expected.reduce_from(src, 0, |x| x + 1, |a, b| a + b);
                assert!(ours == expected, "{extents:?} to {kept:?}");
            }
        }
    });
}
