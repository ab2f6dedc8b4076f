//! A tuple holds 12 modes. Where a result has more, its last mode holds the rest.

use crate::support::*;
use strida::prelude::*;

#[test]
fn a_grid_of_thirteen_leaves_is_read_as_it_was_checked() {
    let layout = Layout::new(((2, 1, 1, 1, 1, 1, 1), (1, 1, 1, 1, 1, 1)), ((1, 0, 0, 0, 0, 0, 0), (0, 0, 0, 0, 0, 6)));
    let (mut data, corner) = ([0; 8], (0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0));
    let mut view = ViewMut::new(&mut data[..2], layout).unwrap();
    view.tile_mut(layout!(1:1), corner).fill(7);
    assert_eq!(view.try_tile(1, corner).unwrap().to_vec(), [7]);
    assert_eq!(data, [7, 0, 0, 0, 0, 0, 0, 0]);
}

#[test]
fn tile_agrees_with_tiles_on_thirteen_extents_of_two() {
    let data = numbers(1 << 13);
    let view = View::new(&data, row_major(((2, 2, 2, 2, 2, 2, 2), (2, 2, 2, 2, 2, 2)))).unwrap();
    for last in 0..4 {
        let tile = view.tile(1, (1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, last));
        assert_eq!(tile[0], 4096 + 4 + [0, 2, 1, 3][last]);
        assert_eq!(tile[0], view.tiles(1).nth(1 + 1024 + 2048 * last).unwrap()[0]);
    }
    assert_eq!(view.tile(1, (0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, (1, 0)))[0], 2);
    assert!(view.try_tile(1, (0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 4)).is_err());
    assert!(view.try_tile(1, (0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, (0, 2))).is_err());
}

/// The typed operation has the offsets of `DynLayout`'s, which has no limit, and its first 11 modes.
#[test]
fn a_result_of_more_modes_keeps_every_offset() {
    let full = row_major((2, 1, 2, 1, 1, 3, 1, 1, 1, 2, 1, (2, 2)));
    macro_rules! agree {
        ($($method:ident($($argument:expr)?);)*) => {$(
            let (typed, any) = (DynLayout::from(full.$method($($argument)?)), DynLayout::from(full).$method($($argument)?));
            assert!(typed.offsets().eq(any.offsets()), "{typed} is not {any}");
            assert!(typed.rank() == 12 && any.rank() > 12, "{typed} beside {any}");
            assert!((0..11).all(|k| typed.mode(k).offsets().eq(any.mode(k).offsets())), "{typed} is not {any}");
        )*};
    }
    agree! {
        flatten();
        append(layout!(3:100));
        prepend(layout!(3:100));
        concat(layout!((2, 2):(100, 200)));
        tiled_divide((2, 1));
        flat_divide((2, 1));
    }

    let data = numbers(96);
    let view = View::new(&data, full).unwrap();
    assert_eq!(view.broadcast(2).to_vec(), view.to_vec().repeat(2));
    let spread = view.slice((.., .., .., .., .., .., .., .., .., .., .., (.., ..)));
    assert_eq!(spread[(1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1)], 48 + 2);
    let share = view.share(ThreadValue::new(shape!(2, 1), layout!((2, 1):(1, 0))), 1);
    assert_eq!(share.to_vec(), view.iter().copied().skip(1).step_by(2).collect::<Vec<_>>());
}
