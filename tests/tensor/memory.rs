//! What the loops and the owners ask of the heap and of the stack.

use std::alloc::{GlobalAlloc, Layout as Request, System};
use std::cell::Cell;
use strida::prelude::*;

thread_local! {
    /// This thread's requests: for memory as it comes, and for zeroed memory.
    static REQUESTS: Cell<[usize; 2]> = const { Cell::new([0; 2]) };
}

/// Counts requests, and refuses any over a gigabyte, whatever the system would promise.
struct Counting;

fn admit(kind: usize, request: Request) -> bool {
    let mut counts = REQUESTS.get();
    counts[kind] += 1;
    REQUESTS.set(counts);
    request.size() <= 1 << 30
}

// SAFETY: it passes each request on to the system, or refuses it.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, request: Request) -> *mut u8 {
        // SAFETY: the caller promises a request that is not empty.
        if admit(0, request) { unsafe { System.alloc(request) } } else { std::ptr::null_mut() }
    }

    unsafe fn alloc_zeroed(&self, request: Request) -> *mut u8 {
        // SAFETY: the caller promises a request that is not empty.
        if admit(1, request) { unsafe { System.alloc_zeroed(request) } } else { std::ptr::null_mut() }
    }

    unsafe fn dealloc(&self, block: *mut u8, request: Request) {
        // SAFETY: the memory came from `System`, for this request.
        unsafe { System.dealloc(block, request) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn requests(work: impl FnOnce()) -> [usize; 2] {
    REQUESTS.set([0; 2]);
    work();
    REQUESTS.get()
}

#[test]
fn loops_over_eight_run_time_leaves_allocate_nothing() {
    let extents = [3, 2, 4, 2, 5, 3, 2, 7_usize];
    let src = HeapTensor::from_vec(vec![1_u32; 10080], DynLayout::row_major(extents)).unwrap();
    let mut dst = HeapTensor::<u32, _>::new(DynLayout::col_major(extents));
    let mut sums = HeapTensor::<u32, _>::new(DynLayout::col_major([3, 1, 4, 1, 1, 3, 2, 1_usize]));
    let all = || {
        dst.fill(9);
        dst.copy_from(&src);
        dst.map_from((&src, &src), |(a, b)| a + b);
        dst.zip_with(&src, |to, x| *to += x);
        dst.axpby(1, &src, 2);
        strida::ops::zip((&mut dst, &src)).for_each(|(to, x)| *to += x);
        sums.reduce_from(&dst, 0, |x| x, |a, b| a + b);
        assert_eq!((sums.sum(), dst.fold(0, |sum, x| sum + x)), (80640, 80640));
    };
    assert_eq!(requests(all), [0; 2]);
}

#[test]
fn views_of_eight_run_time_leaves_allocate_nothing() {
    let data = [1_u8; 384];
    let all = || {
        let layout = DynLayout::from_slices(&[2, 2, 2, 2, 2, 2, 6], &[192, 96, 48, 24, 12, 6, 1]);
        let view = View::new(&data, layout).unwrap();
        let view = view.try_rearrange("a b ... (c d) -> (c a) ... (b d)", &[("d", 2)]).unwrap();
        let view = view.relayout(|a| a.try_select(&[5, 4, 3, 2, 1, 0])).unwrap();
        let view = view.relayout(|a| a.try_narrow(1, .., -1)).unwrap();
        let view = view.relayout(|a| a.try_reshape(&[2, 2, 2, 2, 2, 2, 3, 2])).unwrap();
        let part = view.along(0).nth(1).unwrap().broadcast_to(&[5, 2, 2, 2, 2, 2, 3, 2][..]);
        assert_eq!((part[[4, 1, 1, 1, 1, 1, 2, 1]], part.lanes(6).filter(|lane| lane.sum() == 3).count()), (1, 320));
    };
    assert_eq!(requests(all), [0; 2]);
}

#[test]
fn too_large_an_owner_is_an_error() {
    let layout = row_major((1 << 15, 3 << 14));
    for refusal in [HeapTensor::<u8, _>::try_new(layout).err(), HeapTensor::<(u8,), _>::try_new(layout).err()] {
        assert!(refusal.unwrap().to_string().contains("there is no memory for 161061"));
    }
}

#[test]
fn an_empty_owner_allocates_nothing() {
    assert_eq!(requests(|| assert_eq!(HeapTensor::<u8, _>::new(col_major(0)).into_vec().capacity(), 0)), [0; 2]);
}

#[test]
fn an_owner_becomes_a_vec_where_it_is() {
    for len in 0..40 {
        let words: Vec<String> = (0..len).map(|k| k.to_string()).collect();
        let triples: Vec<[u8; 3]> = (0..len).map(|k| [k as u8, 1, 2]).collect();
        let first = View::new(&words, col_major(len)).unwrap().to_heap().clone();
        let second = View::new(&triples, col_major(len)).unwrap().to_heap().clone();
        assert_eq!([first.as_ptr().addr() % 64, second.as_ptr().addr() % 64], [0; 2]);
        assert_eq!(requests(|| assert!(first.into_vec() == words && second.into_vec() == triples)), [0; 2]);
    }
}

#[test]
fn an_owner_of_numbers_leaves_the_zeroing_to_the_system() {
    let new = || {
        let owner = HeapTensor::<f32, _>::new(row_major((3000, 3000)));
        assert_eq!((owner.as_ptr().addr() % 64, owner[(2999, 2999)]), (0, 0.0));
    };
    assert_eq!(requests(new), [0, 1]);
}

/// An emulator ignores the advice.
#[test]
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn only_an_owner_that_is_written_at_once_asks_for_huge_pages() {
    let is_advised = |element: &u8| {
        let (maps, address) =
            (std::fs::read_to_string("/proc/self/smaps").unwrap(), std::ptr::from_ref(element).addr());
        let has_it = |line: &str| {
            let (start, end) = line.split(' ').next()?.split_once('-')?;
            Some((usize::from_str_radix(start, 16).ok()?..usize::from_str_radix(end, 16).ok()?).contains(&address))
        };
        let mut lines = maps.lines().skip_while(|line| has_it(line) != Some(true));
        lines.find(|line| line.starts_with("VmFlags")).is_some_and(|flags| flags.contains(" hg"))
    };
    let (len, is_offered) = (40_usize << 20, std::path::Path::new("/sys/kernel/mm/transparent_hugepage").exists());
    let zeros = HeapTensor::<u8, _>::new(row_major(len));
    assert!(!is_advised(&zeros[len / 2]));
    assert_eq!(is_advised(&zeros.to_vec()[len / 2]), is_offered);
    assert_eq!(is_advised(&zeros.to_heap()[len / 2]), is_offered);
}

#[test]
fn loops_fit_the_documented_stack() {
    let loops = || {
        let src = HeapTensor::<u32, _>::new(col_major((1024, 1100)));
        let (mut dst, mut sums) = (HeapTensor::new(row_major((1024, 1100))), HeapTensor::new(row_major((1, 1100))));
        dst.copy_from(&src);
        dst.swap_with(src.clone().view_mut());
        let bytes = HeapTensor::<u8, _>::new(col_major((1024, 1100)));
        dst.map_from(&bytes, u32::from);
        HeapTensor::new(row_major((1024, 1100))).swap_with(bytes.clone().view_mut());
        dst.map_from(&src, |x| x + 1);
        sums.reduce_from(dst.view().step_by::<1>(1).flip::<0>(), 0, |x| x, |a, b| a + b);
        sums.into_vec()
    };
    // Streamed bytes in colliding rows take the most buffers.
    let streamed = || {
        let (mut src, mut dst) = (HeapTensor::new(col_major((4096, 2400))), HeapTensor::new(row_major((4096, 2400))));
        dst.map_from(&src, |x: u8| x ^ 1);
        src.copy_from(&dst);
        dst.copy_from(&src);
        dst[(4095, 2399)]
    };
    // These stage bytes in a buffer, and copy them by kernels that would like one too.
    let nested = || {
        let (data, mut out) = (vec![1_u8; 900_000], vec![0; 900_000]);
        let view = |extents, strides| View::new(&data, DynLayout::new(extents, strides)).unwrap();
        let [a, b, c] = [[3295, 1, 659], [5, 0, 1], [1, 137, 90_111]].map(|strides| view([125, 657, 5], strides));
        let dst = DynLayout::new([125, 657, 5], [1, 625, 125]);
        ViewMut::new(&mut out, dst).unwrap().map_from((a, b, c), |(a, b, c)| a + b + c);
        let mut totals = ViewMut::new(&mut out, DynLayout::new([101, 1822, 1], [8193, 1, 1])).unwrap();
        totals.reduce_from(view([101, 1822, 2], [1, 101, 184_022]), 0, |x| x, |a, b| a + b);
        (out[0], out[2000])
    };
    let limit = if cfg!(debug_assertions) { 224 << 10 } else { 128 << 10 };
    let thread = || std::thread::Builder::new().stack_size(limit);
    assert_eq!(thread().spawn(loops).unwrap().join().unwrap(), [1024; 1100]);
    assert_eq!(thread().spawn(nested).unwrap().join().unwrap(), (2, 3));
    assert_eq!(thread().spawn(streamed).unwrap().join().unwrap(), 1);
}

#[test]
fn lanes_of_large_elements_need_little_stack() {
    #[derive(Clone, Copy)]
    struct Large([u8; 32 << 10]);
    impl Default for Large {
        fn default() -> Self {
            Self([0; _])
        }
    }
    impl std::ops::Add for Large {
        type Output = Self;
        fn add(mut self, other: Self) -> Self {
            self.0[0] += other.0[0];
            self
        }
    }
    let on_stack = |kilobytes: usize| std::thread::Builder::new().stack_size(kilobytes << 10);
    let (mut a, mut b) = (vec![Large([1; _]); 3], vec![Large([2; _]); 3]);
    let copy_and_swap = move || {
        let lane = Layout::new(2, 1_usize);
        ViewMut::new(&mut a, lane).unwrap().copy_from(View::new(&b, lane).unwrap());
        ViewMut::new(&mut a[1..], lane).unwrap().swap_with(ViewMut::new(&mut b, lane).unwrap());
        (a, b)
    };
    let (a, b) = on_stack(224).spawn(copy_and_swap).unwrap().join().unwrap();
    let sums = move || [a, b].map(|all| View::new(&all, Layout::new(3, 1_usize)).unwrap().sum().0[0]);
    assert_eq!(on_stack(2048).spawn(sums).unwrap().join().unwrap(), [6, 5]);
}
