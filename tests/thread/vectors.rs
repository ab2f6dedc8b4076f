//! Views of 128-bit vectors, and the layouts that cannot have them.

use strida::prelude::*;

#[repr(align(16))]
struct Aligned([u32; 256]);

fn counting() -> Aligned {
    Aligned(std::array::from_fn(|k| k as u32))
}

#[test]
fn vectors_are_made_exactly_where_runs_are_whole_and_aligned() {
    let data = counting();
    for (start, columns, rows, pitch) in identity((5, 10, 3, 14)).iter() {
        let view = View::new(&data.0[start..], layout!((columns, rows):(1, pitch))).unwrap();
        let whole = start % 4 == 0 && columns % 4 == 0 && (rows == 1 || pitch % 4 == 0);
        match view.try_vectors::<4>() {
            Ok(vectors) if view.size() == 0 => assert_eq!(vectors.size(), 0),
            Ok(vectors) => {
                assert!(whole, "{} from {start}", view.layout());
                assert_eq!(vectors.iter().flat_map(|vector| **vector).collect::<Vec<_>>(), view.to_vec());
            }
            Err(error) => assert!(!whole || view.size() == 0, "{} from {start}: {error}", view.layout()),
        }
    }
}

#[test]
fn rows_may_run_backwards_but_runs_may_not() {
    let data = counting();
    let flipped = View::new(&data.0, layout!((2, 4):(-8, 1))).unwrap().vectors::<4>();
    assert_eq!((*flipped[0], *flipped[1]), ([8, 9, 10, 11], [0, 1, 2, 3]));
    assert!(View::new(&data.0[1..], layout!(4:-1)).unwrap().try_vectors::<4>().is_err());
}

#[test]
fn a_swizzled_part_must_start_on_a_vector() {
    let data = counting();
    let tile = View::new(&data.0, layout!((4, 4, 16):(4, 1, 16)).swizzled(swizzle!(2, 2, 2))).unwrap();
    let row = tile.slice((1, .., 3));
    assert_eq!(row.vectors::<4>()[0].to_vec(), row.to_vec());

    let windows = View::new(&data.0, layout!((4, 13):(1, 1)).swizzled(swizzle!(1, 2, 1))).unwrap();
    let error = windows.slice((.., 1)).try_vectors::<4>().unwrap_err();
    assert_eq!(error.to_string(), "cannot upcast: the view does not consist of whole runs of 4 elements");
}

#[test]
fn a_misaligned_view_is_refused() {
    let data = counting();
    let error = View::new(&data.0[2..], layout!(8:1)).unwrap().try_vectors::<4>().unwrap_err();
    assert_eq!(error.to_string(), "cannot upcast: the elements are not aligned to 16 bytes");
}

#[test]
fn vectors_are_copied_and_written_in_place() {
    let (src, mut dst) = (counting(), Aligned([0; 256]));
    let mut to = ViewMut::new(&mut dst.0, layout!((2, 4):(8, 1))).unwrap().vectors::<4>();
    to.copy_from(View::new(&src.0, row_major(shape!(2, 4))).unwrap().vectors::<4>());
    to[1][3] = 99;
    assert_eq!(dst.0[..13], [0, 1, 2, 3, 0, 0, 0, 0, 4, 5, 6, 99, 0]);
}
