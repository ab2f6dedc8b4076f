//! What has an answer gets one: compositions across modes, products that run backwards, parts with no stride of 1.

use crate::laws;
use crate::oracle::plain;
use crate::sweep::every;
use strida::prelude::*;

/// Whether some layout has these offsets. Its first leaf can be as long as they step evenly.
fn is_a_layout(offsets: &[isize]) -> bool {
    let Some(&step) = offsets.get(1) else { return true };
    let extent = offsets.iter().zip(0..).take_while(|&(&offset, k)| offset == k * step).count();
    let repeats = |run: &[isize]| run.len() == extent && run.iter().zip(offsets).all(|(x, first)| x - first == run[0]);
    offsets.chunks(extent).all(repeats) && is_a_layout(&offsets.iter().copied().step_by(extent).collect::<Vec<_>>())
}

/// `docs/cute.md` quotes these counts.
#[test]
fn few_compositions_that_are_layouts_are_refused() {
    let (mut layouts, mut refused) = (0, 0);
    for a in every(&[2, 3, 4, 6], &[1, 2, 3, 4, 6]) {
        let heap = DynLayout::from(a);
        for b in every(&[1, 2, 3, 4], &[1, 2, 3, 4, 5]).into_iter().filter(|b| b.cosize() <= a.size()) {
            let offsets: Vec<_> = b.offsets().map(|position| a.offset(position as usize)).collect();
            // The result must have the tiler's modes, so each is a layout, and their offsets add up.
            let first = &offsets[..b.shape().0];
            let second: Vec<_> = offsets.iter().copied().step_by(first.len()).collect();
            let adds_up = second.iter().flat_map(|y| first.iter().map(move |x| x + y)).eq(offsets.iter().copied());
            let answer = heap.try_compose(b);
            assert!(answer.iter().all(|answer| answer.offsets().eq(offsets.iter().copied())), "{a} after {b}");
            assert_eq!(answer.is_ok(), a.try_compose(b).is_ok(), "{a} after {b}");
            if adds_up && is_a_layout(first) && is_a_layout(&second) {
                layouts += 1;
                refused += usize::from(answer.is_err());
            }
        }
    }
    assert_eq!((layouts, refused), (60_995, 264));
}

macro_rules! alike {
    ($($a:tt . $method:ident $b:tt = $result:tt;)*) => {$(
        assert_eq!(layout!$a.$method(layout!$b), layout!$result);
        assert_eq!(DynLayout::from(layout!$a).$method(layout!$b), layout!$result.into());
    )*};
}

#[test]
fn a_leaf_that_never_carries_stays_one_leaf() {
    alike! {
        ((3, 3):(3, 1)).compose(3:4) = (3:4);
        ((3, 3):(-7, 1)).compose(3:4) = (3:-6);
        ((4, 4, 4):(1, -5, 100)).compose((2, 2):(21, 6)) = ((2, 2):(96, -3));
        ((8, 6):(6, 1)).compose((3, 2):(9, 4)) = ((3, 2):(7, 24));
    }
    let (n, step) = (3, 4);
    assert!(layout!((n, n):(n, 1)).compose(layout!(3:4)).offsets().eq([0, 4, 8]));
    assert!(layout!((3, 3):(3, 1)).compose(layout!(n:step)).offsets().eq([0, 4, 8]));
    assert!(layout!((3, 3):(3, 1)).compose(layout!((3, n):(4, 0))).offsets().take(3).eq([0, 4, 8]));
    // Each leaf alone would do, but together they carry.
    assert!(layout!((n, 9):(9, 1)).try_compose(layout!((3, 2):(4, 7))).is_err());
}

#[test]
fn copies_may_run_backwards() {
    alike! {
        (2:1).logical_product(3:-1) = ((2, 3):(1, -2));
        (2:2).logical_product(6:-1) = ((2, (2, 3)):(2, (-1, -4)));
        ((2, 2):(1, 2)).blocked_product((3, 2):(-1, 3)) = (((2, 3), (2, 2)):((1, -4), (2, 12)));
        ((2, 2):(1, 2)).raked_product((3, 1):(-1, -5)) = (((3, 2), (1, 2)):((-4, 1), (20, 2)));
    }
    let n = 2;
    assert!(layout!(n:1).logical_product(layout!(3:-1)).offsets().eq([0, 1, -2, -1, -4, -3]));
    let mut answers = 0;
    for a in every(&[1, 2, 3], &[1, 2, 6]).into_iter().map(DynLayout::from) {
        for b in every(&[2, 3], &[-6, -2, -1, 1, 3]) {
            let Ok(product) = a.try_logical_product(b) else { continue };
            assert!(laws::product(&plain(&product), &plain(&a), &plain(b)), "{a} by {b}");
            answers += 1;
        }
    }
    assert!(answers > 2000, "only {answers} answers");
}

#[test]
fn parts_get_a_mode_of_their_own() {
    let a = layout!((2, (2, 2)):(-2, (4, 16)));
    assert_eq!(a.downcast(shape!(3)), layout!(((3, 2), (2, 2)):((1, -6), (12, 48))));
    assert_eq!(DynLayout::from(a).downcast(3), a.downcast(shape!(3)).into());
    let (pixels, n) = ([*b"RGB", *b"---", *b"rgb"], 2);
    assert_eq!(View::new(&pixels, layout!(n:2)).unwrap().downcast().to_vec(), b"RGBrgb");
}
