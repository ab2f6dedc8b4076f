//! Elements of no size, elements with `Drop`, and closures that panic midway.

use crate::support::*;
use std::cell::Cell;
use std::rc::Rc;
use strida::prelude::*;

#[test]
fn zero_sized_elements_are_counted() {
    assert!(View::new(&[(); 5], row_major((2, 3))).is_err());
    assert!(ViewMut::new(&mut [(); 5], matrix_of([2, 2], [1, 1])).is_err());
    let mut owner = HeapTensor::<(), _>::new(matrix_of([10, 9], [-9, 1]));
    owner.copy_from(View::new(&[(); 90], col_major((10, 9))).unwrap());
    assert_eq!([owner.iter_mut().count(), owner.fold(0, |count, ()| count + 1), owner.to_heap().size()], [90; 3]);
    assert_eq!(owner.tiles_mut(shape!(4, 4)).map(|tile| tile.iter().count()).sum::<usize>(), 90);
    assert_eq!(owner.into_vec().len(), 90);
}

#[test]
fn zero_sized_elements_may_span_all_of_isize() {
    let mut data = [(); isize::MAX as usize];
    let mut view = ViewMut::new(&mut data, matrix_of([2, 2], [-(isize::MAX - 2), 1])).unwrap();
    view.copy_from(matrix(&[[(); 2]; 2]));
    assert_eq!([view.iter().count(), view.fold(0, |count, ()| count + 1), view.tiles((1, 2)).count()], [4, 4, 2]);
}

thread_local! {
    static LIVE: Cell<usize> = const { Cell::new(0) };
    /// How many more elements can be made before one panics.
    static FUEL: Cell<usize> = const { Cell::new(usize::MAX) };
}

/// Counts itself, and owns memory so that a leak or a double drop shows in a memory checker.
struct Counted(#[expect(dead_code)] Box<u8>);

impl Default for Counted {
    fn default() -> Self {
        FUEL.set(FUEL.get().checked_sub(1).expect("out of fuel"));
        LIVE.set(LIVE.get() + 1);
        Self(Box::new(0))
    }
}

impl Clone for Counted {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Drop for Counted {
    fn drop(&mut self) {
        LIVE.set(LIVE.get() - 1);
    }
}

#[test]
fn owners_drop_each_element_once() {
    let mut heap = HeapTensor::<Counted, _>::new(layout!((2, 3):(-4, 1)));
    let inline = Tensor::<Counted, _>::new(layout!((2, 3):(3, 1)));
    assert_eq!(LIVE.get(), 7 + 6);
    heap.fill(Counted::default());
    heap.clear();
    let copies = (heap.clone(), heap.to_heap(), inline.reshape_or_copy(6, ColMajor).unwrap());
    assert_eq!(LIVE.get(), 13 + 7 + 6 + 6);
    drop(copies);
    let moved = take(heap, shape!(1, 2)).into_vec();
    assert_eq!(LIVE.get(), 13);
    drop((HeapTensor::from_vec(moved, layout!(2:1)), inline));
    assert_eq!(LIVE.get(), 0);
}

/// Has `f` run out of fuel midway, and checks that it leaves no element behind.
#[track_caller]
fn assert_unwinds_cleanly<T>(f: impl FnOnce() -> T) {
    let live = LIVE.get();
    FUEL.set(4);
    assert_eq!(panic_of(f), "out of fuel");
    FUEL.set(usize::MAX);
    assert_eq!(LIVE.get(), live);
}

#[test]
fn a_panic_midway_leaks_nothing() {
    let mut heap = HeapTensor::<Counted, _>::new(matrix_of([3, 4], [-5, 1]));
    let inline = Tensor::<Counted, _>::new(row_major(shape!(3, 4)));
    assert_unwinds_cleanly(|| HeapTensor::<Counted, _>::new(heap.layout()));
    assert_unwinds_cleanly(|| Tensor::<Counted, _>::new(inline.layout()));
    assert_unwinds_cleanly(|| heap.clone());
    assert_unwinds_cleanly(|| heap.to_vec());
    assert_unwinds_cleanly(|| heap.to_heap());
    assert_unwinds_cleanly(|| heap.reshape_or_copy(12, RowMajor));
    assert_unwinds_cleanly(|| heap.fill(Counted::default()));
    assert_unwinds_cleanly(|| heap.clear());
    assert_unwinds_cleanly(|| heap.zip_with(&inline, Counted::clone_from));
    assert_unwinds_cleanly(|| inline.map(Counted::clone));
    assert_unwinds_cleanly(|| inline.select(shape!(1, 0)).reshape_or_copy(12, RowMajor).map(drop));
}

#[test]
fn an_element_that_panics_in_drop_leaks_no_other() {
    struct Fuse(bool, #[expect(dead_code)] Rc<()>);

    impl Drop for Fuse {
        fn drop(&mut self) {
            assert!(!self.0, "lit");
        }
    }

    let shared = Rc::new(());
    let owner = matrix(&[[false, true, false]]).map(|&lit| Fuse(lit, shared.clone()));
    assert_eq!(panic_of(|| drop(owner)), "lit");
    assert_eq!(Rc::strong_count(&shared), 1);
}

#[test]
fn cells_are_written_through_an_overlapping_view() {
    let counts = [const { Cell::new(0) }; 4];
    View::new(&counts, layout!((3, 2):(1, 1))).unwrap().iter().for_each(|count| count.set(count.get() + 1));
    assert_eq!(counts.map(Cell::into_inner), [1, 2, 2, 1]);
}
