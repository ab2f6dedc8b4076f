//! Operations on swizzled layouts: typed and on the heap alike, and against their laws.

use strida::prelude::*;

#[test]
fn each_operation_acts_under_the_swizzle() {
    let (plain, swizzle) = (layout!((4, (2, 8)):(16, (8, 1))), swizzle!(2, 1, 3));
    let on_heap = DynLayout::from(plain).swizzled(swizzle);
    macro_rules! each {
        ($($method:ident($($argument:expr),*)),+) => {$(
            let ours = plain.swizzled(swizzle).$method($($argument),*);
            assert!(ours.offsets().eq(plain.$method($($argument),*).offsets().map(|x| swizzle.apply(x as usize) as isize)));
            assert_eq!(on_heap.$method($($argument),*), ours.to_string().parse().unwrap());
        )+};
    }
    let grid = layout!((2, 3):(3, 1));
    each!(
        flatten(),
        coalesce(),
        filter(),
        filter_zeros(),
        append(layout!(2:64)),
        prepend(layout!(2:0)),
        concat(layout!((2):(64)))
    );
    each!(logical_product(grid), zipped_product(grid), tiled_product(grid), flat_product(grid), blocked_product(grid));
    each!(raked_product(grid), coalesce_by(shape!(1, 1)), tile_to_shape_by(shape!(8, 32), shape!(1, 0)));
    assert_eq!(plain.swizzled(swizzle).select(shape!(1, 0)).mode::<0>().plain(), plain.mode::<1>());
}

#[test]
fn recasts_obey_their_law_or_refuse() {
    let mut answers = 0;
    for (bits, base, shift, n) in identity((3, 3, 9, 17)).iter() {
        let Ok(swizzle) = DynSwizzle::try_new(bits as u32, base as u32, shift as i32 - 4) else { continue };
        if let Ok(wide) = swizzle.try_upcast(n) {
            assert!((0..512).all(|x| wide.apply(x / n) == swizzle.apply(x) / n), "{swizzle} by {n}");
            answers += 1;
        }
        match swizzle.try_downcast(n) {
            Ok(narrow) => assert!((0..512).all(|x| narrow.apply(x) == swizzle.apply(x / n) * n + x % n)),
            Err(_) => assert!(!n.is_power_of_two()),
        }
    }
    assert!(answers > 200, "only {answers} answers");

    let tile = layout!((8, 64):(64, 1)).swizzled(swizzle!(3, 3, 3));
    assert_eq!(tile.upcast(shape!(16)).to_string(), "Sw<2,0,3> o _0 o (_8,_4):(_4,_1)");
    assert_eq!(tile.slice((3, ..)).upcast(shape!(8)).to_string(), "Sw<3,0,3> o 24 o (_8):(_1)");
    assert_eq!(tile.slice((3, ..)).downcast(shape!(2)).to_string(), "Sw<3,4,3> o 384 o (_128):(_1)");
    assert!(tile.zipped_divide(shape!(1, 4)).slice((.., (0, 1))).try_upcast(shape!(8)).is_err());
}

#[test]
fn inverses_obey_their_law_or_refuse() {
    let mut answers = 0;
    for (a, b, c, order, base, shift) in identity((4, 4, 4, 3, 2, 7)).iter() {
        let extents = [a, b, c].map(|k| [2_usize, 3, 4, 8][k]);
        let plain = DynLayout::ordered(extents, [order, 1, 2 - order]);
        for swizzle in (1..3).filter_map(|bits| DynSwizzle::try_new(bits, base as u32, shift as i32 - 3).ok()) {
            let tile = plain.swizzled(swizzle);
            let Ok(inverse) = tile.try_left_inverse() else { continue };
            assert!(inverse.offsets().map(|at| tile.offset(at as usize)).eq(0..plain.size() as isize), "{tile}");
            answers += 1;
        }
    }
    assert!(answers > 500, "only {answers} answers");

    let tile = layout!((4, 16):(16, 1)).swizzled(swizzle!(2, 0, -4));
    let on_heap: DynSwizzled = tile.to_string().parse().unwrap();
    assert_eq!(Ok(on_heap.left_inverse()), tile.left_inverse().to_string().parse());
    assert!(on_heap.slice((1, ..)).try_right_inverse().is_err());
}
