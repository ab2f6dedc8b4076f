//! Copies: choosing a strategy.
//!
//! | Strategy | When |
//! |---|---|
//! | [`small`] | the copy is over before a plan could be made |
//! | [`swizzled`] | either side has a swizzle |
//! | [`splat`] | a stride of 0 fills each row with one machine word |
//! | [`repeated`] | a stride of 0 repeats any other part several times |
//! | [`streamed_runs`] | both sides have the same long runs, and too many for the caches |
//! | [`three_by_three`] | many such matrices of words are transposed |
//! | [`mirror`] | rows of machine words run backwards in the source |
//! | [`narrow`] | a few long rows are interleaved into short records, or split out of them |
//! | [`shuffled`] | each lane of the destination comes from a few of the source, and [`short_modes`] finds nothing cheaper |
//! | [`patches`] | many narrow matrices have short rows |
//! | [`gapped`] | short records have gaps between them in the destination, and no kernel writes around them |
//! | [`lines`] | both sides are best walked along the same loop, or no kernel does better |
//! | [`tiled`] | every other change of order |

mod gapped;
pub mod job;
mod lines;
mod mirror;
pub mod narrow;
mod patches;
mod repeated;
mod short_modes;
mod shuffled;
pub mod small;
mod splat;
mod streamed_runs;
mod swizzled;
mod three_by_three;
pub mod tiled;

use crate::kernel::machine::Machine;
use crate::kernel::operand::{Memory, Operand, tiny_loops, with_small_nest};
use crate::kernel::simd::cache::{LINE, WAYS, is_spread};
use crate::kernel::simd::dim::{Dim, Pointers, volume, walk};
use crate::kernel::simd::tile::Kernel;
use crate::kernel::simd::vector::REGISTER;
use crate::kernel::simd::wide;
use crate::walk::{Loop, Nest};
use job::{Dims, Job};
use lines::LONG_LINE;
pub use lines::{copy_columns, copy_run, copy_two_loops, suits_columns};
use tiled::runs::{Matrices, fastest_in_src};

/// Elements this large are read efficiently in any order: `LARGE` ones from the caches, `HUGE` ones from main memory.
const LARGE_ELEMENT: usize = 256;
const HUGE_ELEMENT: usize = 2048;

/// Wide elements need no tiles if they come from few enough rows of the source in turn: for the processor to prefetch them
/// all, or for a core's own caches to keep the rest of each one's last line.
const PREFETCHED_ROWS: usize = 8;
const CACHED_ROWS: usize = 512;

/// A smaller matrix than this is not worth a call to the scalar kernel.
const TINY_MATRIX_BYTES: usize = 256;

/// Copies at each step of `nest`, whose loops may come in any order and count bytes.
///
/// # Safety
///
/// The copy is valid, and the elements of both sides have equally many bytes, at least one.
pub unsafe fn copy_nest(dst: &Memory, src: &Memory, nest: &mut Nest<2>, machine: Machine) {
    nest.order_by(usize::from(dst.swizzle.is_none() && src.swizzle.is_some()));
    if dst.swizzle.is_some() || src.swizzle.is_some() {
        // SAFETY: the panels make up the copy.
        return nest.for_each_panel(nest.start, |panel| unsafe { swizzled::copy([dst, src], panel) });
    }
    let at = Pointers { dst: dst.address(nest.start[0]), src: src.address(nest.start[1]) };
    // SAFETY: the job is the same copy.
    unsafe { copy_job(Job::new(at, dst.size, &nest.loops, &mut Dims::new()), machine) }
}

/// Copies a job of a few loops and no swizzle. Returns false, with nothing done, for any other.
///
/// # Safety
///
/// The two have equally many elements of equally many bytes, neither number is 0, and the copy is valid.
#[inline(never)] // Keeps the lists of loops out of the frame of a plain copy.
pub unsafe fn try_few_loops(operands @ [dst, src]: &[Operand; 2]) -> bool {
    let (at, size) = (Pointers { dst: dst.memory.origin, src: src.memory.origin }, dst.memory.size);
    if let Some(loops) = tiny_loops(operands) {
        // SAFETY: the loops are the whole copy, and `size` is not 0.
        unsafe { small::copy_tiny(at, size, &loops) };
        return true;
    }
    with_small_nest(operands, 0, usize::MAX, |nest, elements| {
        let room = &mut Dims::new();
        let mut job = Job::new(at.offset(nest.start[0], nest.start[1]), size, &nest.loops, room);
        // SAFETY: the job is the same copy, and a refusal leaves it unchanged.
        unsafe {
            if !lines::is_few(job.elements(), job.size) && !lines::is_few_for_its_gaps(job.size, job.dims) {
                // A job that is made anew here lets the small ones keep theirs in registers.
                copy_job(Job { dims: job.dims, ..job }, Machine::detect());
                return true;
            }
            // Repeats gain nothing where the job is small only since its runs are long.
            let has_long_runs = elements > lines::most_unplanned();
            if has_long_runs || !repeated::try_copy(&mut job, &|part| lines::copy_few(part)) {
                lines::copy_few(job);
            }
        }
        true
    })
}

/// Copies two loops to or from a buffer.
///
/// # Safety
///
/// The copy is valid, and `size` is not 0.
pub unsafe fn copy_within_caches(at: Pointers, size: usize, row: &Dim, rows: &Dim) {
    // SAFETY: the caller promises a valid copy of `row` and `rows`, and each call gets just those loops.
    unsafe {
        if splat::suits(size, row, rows) || (row.src == 0 && (row.extent * size >= LINE || rows.extent == 1)) {
            copy_two_loops(at, size, row, rows);
        } else if !small::try_loops(at, size, row, rows) {
            let (mut nest, machine) = (Nest::new(), Machine::detect().within_caches());
            [row, rows].into_iter().for_each(|dim| nest.push(Loop { extent: dim.extent, strides: [dim.dst, dim.src] }));
            copy_nest(&Memory::plain(at.dst, size), &Memory::plain(at.src.cast_mut(), size), &mut nest, machine);
        }
    }
}

/// # Safety
///
/// The copy is valid.
#[inline(always)]
unsafe fn copy_job(mut job: Job, machine: Machine) {
    // SAFETY: the caller promises that `job` is valid, and `copy_from_source` carries out any valid part of it.
    unsafe {
        if !repeated::try_copy(&mut job, &|part| copy_from_source(part, machine)) {
            copy_from_source(job, machine);
        }
    }
}

/// Reads each element from the source, even if that repeats it.
///
/// # Safety
///
/// The copy is valid.
#[inline(never)]
unsafe fn copy_from_source(job: Job, machine: Machine) {
    // SAFETY: the caller promises that `job` is valid.
    if unsafe { streamed_runs::try_copy(&job, machine) } {
        return;
    }
    if job.elements() <= lines::most_unplanned() {
        // SAFETY: the caller promises that `job` is valid.
        return unsafe { lines::copy_few(job) };
    }
    // SAFETY: the caller promises that `job` is valid.
    if unsafe { three_by_three::try_copy(&job) } {
        return;
    }
    if job.dims.first().is_some_and(|line| mirror::kernel_along(line, job.size).is_some()) {
        // SAFETY: `job` is valid, and the strategies that refused it left it unchanged.
        return unsafe { lines::copy(job) };
    }
    let suits_lines = suits_lines(&job, machine);
    // To repeat each element is to interleave a row with itself.
    let repeats = job.dims.first().is_some_and(|dim| dim.src == 0);
    // SAFETY: `job` is valid, and the strategies that refused it left it unchanged.
    if (repeats || !suits_lines) && unsafe { narrow::try_copy(&job, machine) } {
        return;
    }
    // Tiles put the loops in an order of their own.
    let room = &mut Dims::new();
    let mut in_tiles = Job { dims: job.list_in(room), ..job };
    let matrices = (!suits_lines).then(|| Matrices::split(&mut in_tiles, 0));
    let dense = matrices.as_ref().and_then(|matrices| dense_kernel(matrices, machine));
    // SAFETY: `job` is valid, and the strategies that refused it left it unchanged.
    if unsafe { short_modes::try_copy(&job, dense, machine) } {
        return;
    }
    let packing = Machine { has_stack_to_spare: false, ..machine.within_caches() };
    // SAFETY: `job` is valid, and `copy_job` carries out any valid part that `gapped` gives it.
    if machine.may_pack_records && unsafe { gapped::try_copy(&job, &|part| copy_job(part, packing)) } {
        return;
    }
    if let (None, [row, rows, outer @ ..]) = (dense, &*job.dims)
        && suits_columns(row, rows)
    {
        // SAFETY: the matrices make up the valid `job`.
        return walk(job.at, outer, &mut |at| unsafe { copy_columns(at, job.size, row, rows) });
    }
    if dense.is_none() && job.elements() * job.size <= machine.own_bytes / 8 && lines::has_cached_line(job.dims) {
        // A tile would move its elements one by one too, and through tables.
        // SAFETY: `job` is valid, and the strategies that refused it left it unchanged.
        return unsafe { lines::copy_few(job) };
    }
    let is_weak = || machine.backend.has_weak_tiles(job.size) && is_batch_of_small_matrices(&job, machine);
    let gains = || !is_weak() && (dense.is_some() || !has_near_lines(&job, machine));
    let Some(mut matrices) = matrices.filter(|_| gains()) else {
        // SAFETY: `job` is valid, and the strategies that refused it left it unchanged.
        return unsafe { lines::copy(job) };
    };
    let elements = matrices.dst.len * matrices.src.len;
    if dense.is_none() && elements * job.size < TINY_MATRIX_BYTES {
        // Make each tiny matrix one row, so that a tile holds many of them.
        matrices = Matrices::split(&mut in_tiles, elements);
    }
    // SAFETY: `matrices` is the valid `job`, and the kernel was chosen for its size, steps and numbers of rows.
    unsafe { tiled::copy(&matrices, dense.unwrap_or_else(|| Kernel::scalar(job.size)), machine) }
}

/// The best kernel that needs no more rows than the matrices have, if those have no gaps.
fn dense_kernel(matrices: &Matrices, machine: Machine) -> Option<Kernel> {
    if !matrices.is_dense() {
        return None;
    }
    let (size, src_rows, dst_rows) = (matrices.size, matrices.dst.len, matrices.src.len);
    let in_registers = machine.backend.tile_kernel(size, src_rows, dst_rows);
    in_registers.or_else(|| wide::kernel(size).filter(|kernel| kernel.fits(src_rows, dst_rows)))
}

/// Whether the first two loops transpose a matrix that stays cached while its columns are read one
/// by one, and vectors would gain little: its rows are short, its elements wide, or main memory sets the pace.
fn is_batch_of_small_matrices(job: &Job, machine: Machine) -> bool {
    let [line, _, ..] = job.dims[..] else { return false };
    let (pitch, far) = (line.src.unsigned_abs(), job.elements() * job.size >= machine.far_bytes);
    let is_cached = pitch * line.extent <= machine.own_bytes / 2 && is_spread(line.src, WAYS);
    fastest_in_src(job.dims) == 1
        && line.extent >= LONG_LINE / 2
        && is_cached
        && (pitch <= 3 * LINE || job.size > 4 || far)
}

/// Whether the first loop is long, and takes such short steps in the source that what it passes stays cached for the next line.
fn has_near_lines(job: &Job, machine: Machine) -> bool {
    let pitch = job.dims[0].src.unsigned_abs();
    job.dims[0].extent >= LONG_LINE && pitch <= 4 * LINE && pitch * job.dims[0].extent <= machine.own_bytes / 2
}

/// Whether walking the destination in order is already as good as it gets.
fn suits_lines(job: &Job, machine: Machine) -> bool {
    let [line, _, ..] = job.dims[..] else {
        return true;
    };
    // The walk takes an element from each of so many rows of the source, before it goes on along any of them.
    let rows = volume(&job.dims[..fastest_in_src(job.dims)]);
    let is_near = job.elements() * job.size < machine.far_bytes;
    match job.size {
        HUGE_ELEMENT.. => true,
        LARGE_ELEMENT.. if is_near => true,
        size if size > LINE && is_near && rows <= CACHED_ROWS => true,
        size if size > REGISTER && rows <= PREFETCHED_ROWS => true,
        _ => (line.src == 0 || rows == 1) && line.extent >= LONG_LINE,
    }
}
