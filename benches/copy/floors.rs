//! Loops that each do one part of a transpose's work, to show what the hardware allows.
//!
//! Their buffers start on a cache line, so they err on the fast side.

use std::arch::asm;
use std::arch::x86_64::*;

const LINE: usize = 64;

/// The two buffers of a transpose of `rows` by `columns` elements of `SIZE` bytes.
#[derive(Clone, Copy)]
pub struct Transpose<const SIZE: usize> {
    src: *const u8,
    dst: *mut u8,
    rows: usize,
    columns: usize,
}

/// # Safety
///
/// The processor has AVX2, and the transpose's buffers are still borrowed.
pub type Floor<const SIZE: usize> = unsafe fn(Transpose<SIZE>);

impl<const SIZE: usize> Transpose<SIZE> {
    /// Each buffer has a line to spare.
    pub fn new(dst: &mut [u8], src: &[u8], (rows, columns): (usize, usize)) -> Self {
        assert!(src.len().min(dst.len()) >= rows * columns * SIZE + LINE && rows.min(columns) >= 512);
        let (src, dst) = (src.as_ptr(), dst.as_mut_ptr());
        let (src, dst) = (src.wrapping_add(src.align_offset(LINE)), dst.wrapping_add(dst.align_offset(LINE)));
        Self { src, dst, rows, columns }
    }

    /// The corners of tiles that take `to` bytes of a destination row and `from` of a source row.
    /// At a ragged edge, a tile overlaps its neighbour.
    #[inline(always)]
    fn tiles(self, to: usize, from: usize, order: Order, mut visit: impl FnMut(*const u8, *mut u8)) {
        let (height, width) = (to / SIZE, from / SIZE);
        let (down, across) = (self.rows.div_ceil(height), self.columns.div_ceil(width));
        let mut tile = |j: usize, i: usize| {
            let (row, column) = ((j * height).min(self.rows - height), (i * width).min(self.columns - width));
            let (src, dst) = (row * self.columns + column, column * self.rows + row);
            visit(self.src.wrapping_add(src * SIZE), self.dst.wrapping_add(dst * SIZE));
        };
        match order {
            Order::AlongSrc => (0..down).for_each(|j| (0..across).for_each(|i| tile(j, i))),
            Order::AlongDst => (0..across).for_each(|i| (0..down).for_each(|j| tile(j, i))),
            Order::Diagonal => {
                for (j, i) in (0..down.div_ceil(4)).flat_map(|j| (0..across.div_ceil(4)).map(move |i| (4 * j, 4 * i))) {
                    (0..16).for_each(|k| tile(j + k % 4, i + (k + k / 4) % 4));
                }
            }
        }
    }
}

#[derive(Clone, Copy)]
enum Order {
    AlongSrc,
    AlongDst,
    /// Within squares of four tiles a side, so that consecutive tiles use other cache sets.
    Diagonal,
}

const ORDERS: [Order; 3] = [Order::AlongSrc, Order::AlongDst, Order::Diagonal];

/// # Safety
///
/// Both sides have `bytes`, a multiple of 32, and the processor has AVX2.
#[inline(always)]
unsafe fn move_bytes(src: *const u8, dst: *mut u8, bytes: usize) {
    for offset in (0..bytes).step_by(32) {
        // SAFETY: the caller promises that both lines are valid. The empty assembly keeps this from becoming `memcpy`.
        unsafe {
            _mm256_storeu_si256(dst.add(offset).cast(), _mm256_loadu_si256(src.add(offset).cast()));
            asm!("", options(nostack, preserves_flags));
        }
    }
}

/// The least that a transpose with no buffer does: each line is read once and written once, a
/// square of lines at a time.
pub fn lines<const SIZE: usize>() -> Vec<Floor<SIZE>> {
    #[target_feature(enable = "avx2")]
    unsafe fn run<const SIZE: usize, const ORDER: usize>(job: Transpose<SIZE>) {
        job.tiles(LINE, LINE, ORDERS[ORDER], |src, dst| {
            for row in 0..LINE / SIZE {
                // SAFETY: both are rows of a tile.
                unsafe { move_bytes(src.add(row * job.columns * SIZE), dst.add(row * job.rows * SIZE), LINE) };
            }
        });
    }
    vec![run::<SIZE, 0>, run::<SIZE, 1>, run::<SIZE, 2>]
}

/// The least that a transpose by way of a buffer does: a tile's rows go in, and then its rows go out.
pub fn buffered<const SIZE: usize>() -> Vec<Floor<SIZE>> {
    #[target_feature(enable = "avx2")]
    unsafe fn run<const SIZE: usize, const TO: usize, const FROM: usize, const ORDER: usize>(job: Transpose<SIZE>) {
        let mut buffer = std::mem::MaybeUninit::<[__m256i; 4096]>::uninit();
        let buffer = buffer.as_mut_ptr().cast::<u8>();
        const { assert!(TO * FROM <= 4096 * 32) };
        // SAFETY: the rows are a tile's, and it fills the part of the buffer that is read.
        job.tiles(TO, FROM, ORDERS[ORDER], |src, dst| unsafe {
            (0..TO / SIZE).for_each(|row| move_bytes(src.add(row * job.columns * SIZE), buffer.add(row * FROM), FROM));
            (0..FROM / SIZE).for_each(|row| move_bytes(buffer.add(row * TO), dst.add(row * job.rows * SIZE), TO));
        });
    }
    macro_rules! shapes {
        ($($to:literal $from:literal),*) => {
            vec![$(run::<SIZE, $to, $from, 0>, run::<SIZE, $to, $from, 1>),*]
        };
    }
    shapes!(128 128, 128 256, 256 128, 256 256, 512 128, 512 256)
}

/// The shuffles of a transpose in registers, with their loads and stores, on a tile that stays in
/// the nearest cache.
pub fn shuffles<const SIZE: usize>() -> Vec<Floor<SIZE>> {
    #[target_feature(enable = "avx2")]
    unsafe fn run<const SIZE: usize>(job: Transpose<SIZE>) {
        let side = 16 / SIZE;
        for block in 0..job.rows * job.columns / (2 * side * side) {
            let start = std::hint::black_box(block % 8 * 512);
            let mut rows = [_mm256_setzero_si256(); 16];
            // SAFETY: both buffers are far longer than the 8 KB that this reaches.
            unsafe {
                for (k, row) in rows[..side].iter_mut().enumerate() {
                    *row = _mm256_loadu2_m128i(
                        job.src.add(start + (side + k) * 16).cast(),
                        job.src.add(start + k * 16).cast(),
                    );
                }
                for _ in 0..side.ilog2() {
                    let before = rows;
                    for k in 0..side / 2 {
                        (rows[2 * k], rows[2 * k + 1]) = zip::<SIZE>(before[k], before[k + side / 2]);
                    }
                }
                for (k, row) in rows[..side].iter().enumerate() {
                    _mm256_storeu_si256(job.dst.add(2048 + start + k * 32).cast(), *row);
                }
            }
        }
    }
    vec![run::<SIZE>]
}

#[inline]
#[target_feature(enable = "avx2")]
fn zip<const SIZE: usize>(a: __m256i, b: __m256i) -> (__m256i, __m256i) {
    match SIZE {
        1 => (_mm256_unpacklo_epi8(a, b), _mm256_unpackhi_epi8(a, b)),
        2 => (_mm256_unpacklo_epi16(a, b), _mm256_unpackhi_epi16(a, b)),
        4 => (_mm256_unpacklo_epi32(a, b), _mm256_unpackhi_epi32(a, b)),
        _ => (_mm256_unpacklo_epi64(a, b), _mm256_unpackhi_epi64(a, b)),
    }
}
