//! Tiled copies, and the share of a view that each thread gets.

use strida::prelude::*;

fn counting(len: usize) -> Vec<usize> {
    (0..len).collect()
}

/// Value `v` of a thread in the tile at `(i, j)` is the element that the layout names there.
macro_rules! assert_law {
    ($view:expr, $deal:expr) => {{
        let (view, deal) = ($view, $deal);
        for thread in 0..deal.threads() {
            let share = view.share(deal, thread);
            let expected = view.tiles(deal.tile()).flat_map(|tile| {
                (0..deal.values()).map(move |value| tile[deal.layout().offset((thread, value)) as usize])
            });
            assert_eq!(share.to_vec(), expected.collect::<Vec<_>>(), "thread {thread} of {}", view.layout());
        }
    }};
}

#[test]
fn a_tiled_copy_gives_each_thread_a_block() {
    let (threads, values) = (layout!((4, 2):(2, 1)), layout!((2, 3):(1, 2)));
    let copy = tiled_copy(threads, values);
    assert_eq!((copy.tile(), copy.threads(), copy.values()), (shape!(8, 6), 8, 6));
    for (index, (row, column)) in identity(copy.tile()).iter().enumerate() {
        let owner = (threads.index((row / 2, column / 3)), values.index((row % 2, column % 3)));
        assert_eq!(copy.layout().index(owner), index);
    }
}

#[test]
fn shares_obey_their_law_under_any_strides() {
    let data = counting(2000);
    let (rows, columns, pitch) = (32_usize, 24_usize, 29_usize);
    let deal = MMA_M16N8K16.c;
    assert_law!(View::new(&data, row_major(shape!(32, 24))).unwrap(), deal);
    assert_law!(View::new(&data, layout!((rows, columns):(pitch, 1))).unwrap(), deal);
    assert_law!(View::new(&data, layout!((rows, columns):(-pitch, 1))).unwrap(), deal);
    assert_law!(View::new(&data, layout!((rows, columns):(0, pitch))).unwrap(), deal);
    assert_law!(View::new(&data, layout!(((4, 8), 8):((1, pitch), 4))).unwrap(), deal);
    assert_law!(View::new(&data, layout!((32, 32):(32, 1)).swizzled(swizzle!(2, 3, 3))).unwrap(), deal);
}

#[test]
fn steps_that_carry_need_contiguous_modes() {
    let data = counting(64);
    let deal = ThreadValue::new(shape!(6, 2), layout!((3, 4):(4, 1)));
    let view = |pitch: usize| View::new(&data, layout!((6, 2):(1, pitch))).unwrap();
    assert_law!(view(6), deal);
    assert!(view(7).try_share(deal, 0).is_err());
}

#[test]
fn mutable_shares_cover_the_view_once() {
    let mut data = vec![0; 12 * 20];
    let mut view = ViewMut::new(&mut data, layout!((12, 16):(20, 1))).unwrap();
    let copy = tiled_copy(row_major(shape!(4, 2)), row_major(shape!(1, 4)));
    for thread in 0..copy.threads() {
        view.share_mut(copy, thread).map_in_place(|count| *count += 1);
    }
    assert!(data.iter().enumerate().all(|(k, &count)| count == i32::from(k % 20 < 16)));
}

#[test]
fn refusals_say_why() {
    let data = counting(64);
    let copy = tiled_copy(row_major(shape!(2, 2)), row_major(shape!(1, 4)));
    let refusal = |columns: usize, thread| {
        View::new(&data, row_major((4, columns))).unwrap().try_share(copy, thread).err().map(|error| error.to_string())
    };
    assert_eq!(refusal(12, 0).unwrap(), "cannot divide: 12 is not a multiple of 8");
    assert_eq!(refusal(16, 4).unwrap(), "cannot partition: no thread has the number 4");
}

#[test]
fn an_empty_view_has_empty_shares() {
    let copy = tiled_copy(row_major(shape!(2, 2)), row_major(shape!(1, 4)));
    assert_eq!(View::<u8, _>::new(&[], row_major((0, 8))).unwrap().share(copy, 3).size(), 0);
}
