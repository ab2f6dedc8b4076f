//! Calling a closure on the elements at each coordinate of several operands.
//!
//! The closure is fast only along rows without gaps. So [`rows`] picks the operand to follow, a part of each other
//! operand is copied into a buffer that runs the same way, and the closure gets a [`batch`] of rows.
//!
//! | Strategy | When |
//! |---|---|
//! | [`small`] | the job is over before a plan could be made |
//! | [`fused`] | the closure's own loop can transpose the sources, as [`batch::block_height`] and the back end say, and the job is neither streamed nor prefetched in blocks |
//! | [`near`] | a lone matrix stays in the nearest caches, and only sources need a buffer |
//! | [`matrices`] | operands are transposed or narrow, and fit the caches; each part is small, by a [`tiling`] |
//! | [`bands`] | one source is transposed, rows collide, and the same holds |
//! | [`streamed_tiles`] | sources are transposed or narrow, and the job has much [`traffic`] |
//! | [`streamed_rows`] | rows are long and have no gaps, and the job has much traffic |
//! | [`direct`] | nothing needs a buffer, and the job is large, but not one with much traffic that permutes rows |
//! | [`broadcast`] | only sources with one value for each row need a buffer |
//! | [`blocked`] | every other job, and one with much traffic that updates its first operand out of order |
//!
//! The jobs with most traffic write past the caches. In tiles and long rows, the closure does that itself, in whole [`lines`]. In blocks
//! its results go through a [`stream`], while [`ahead`] is prefetched. None of this is generic, so each closure costs only
//! its innermost loops.

mod ahead;
mod bands;
pub mod batch;
mod blocked;
mod broadcast;
mod direct;
mod fused;
mod lines;
mod matrices;
mod near;
mod next_tile;
mod pieces;
mod rows;
mod shapes;
mod slices;
mod small;
mod stage;
mod stages;
mod stream;
mod streamed_rows;
mod streamed_tiles;
mod tiling;
mod traffic;
mod turning;

use core::array::from_fn;

use crate::flat::FlatLeaf;
use crate::kernel::machine::Machine;
use crate::kernel::operand::{Memory, Operand};
use crate::walk::{Access, Nest, Panel, Share, footprint, for_each_nest, volume};
use batch::{ALIGNED_ROW_BYTES, Batch, Body, OPERANDS, SHORT_ROW, Visit, padded, widened_panel};
use matrices::{MatrixJob, Split};
use rows::RowPlan;
use small::is_few;
use traffic::{Traffic, permutes_rows};

/// Matrices of fewer elements do not repay a tile each. A block holds many of them.
const SMALL_MATRIX: usize = 400;

/// Each number of operands that a map can have gets its entry points compiled here, once. A user's crate then links to those, and
/// saves most of a second for each number in every release build.
#[allow(dead_code, reason = "naming the functions is enough")]
static COMPILED: (Entries<2>, Entries<3>, Entries<4>, Entries<5>) =
    ((apply, apply_panel), (apply, apply_panel), (apply, apply_panel), (apply, apply_panel));

type Entries<const N: usize> = (
    unsafe fn(&[Operand; N], [Access; N], Share, Visit),
    unsafe fn(&[*mut u8; N], &[usize; N], &Panel<N>, [Access; N], Visit),
);

/// [`apply`], for a whole job of two loops without a swizzle. The panel's strides count elements.
///
/// # Safety
///
/// That of [`apply`]. The panel starts at the `origins`, so its `start` is 0.
#[inline(never)]
pub unsafe fn apply_panel<const N: usize>(
    origins: &[*mut u8; N],
    &sizes: &[usize; N],
    panel @ Panel { row, rows, .. }: &Panel<N>,
    access: [Access; N],
    visit: Visit,
) {
    if let Some(len) = panel.lone_run([1; N]).filter(|len| len * sizes[0] < ALIGNED_ROW_BYTES) {
        return visit(&Batch::of_run(*origins, sizes, len));
    }
    let (mut body, in_bytes) = (Body::new(sizes, access, visit), panel.forwards().merged().scaled(sizes));
    if small::needs_no_plan(&in_bytes, &access, &body) {
        return body.run(origins, &in_bytes);
    }
    let fits_buffer = N > 1 && in_bytes.row.extent >= SHORT_ROW && row.extent * rows.extent <= near::MOST_STAGED;
    if fits_buffer && Machine::has_caches() {
        let (panel, origins) = (&widened_panel(&in_bytes), &padded(*origins, core::ptr::null_mut()));
        let (job, body) = (MatrixJob { origins, access: &access, panel, outer: &[] }, &mut body.padded());
        let may_stage = || !rows::has_wide_steps(&[in_bytes.row, in_bytes.rows], sizes);
        // SAFETY: the panel is the whole job.
        if unsafe { fused::try_run(&job, body, false) || (may_stage() && job.try_run(body)) } {
            return;
        }
    }
    let leaves: [_; N] = from_fn(|k| [row, rows].map(|each| FlatLeaf::known(each.extent, each.strides[k])));
    let operands = from_fn(|k| Operand { memory: Memory::plain(origins[k], sizes[k]), leaves: &leaves[k] });
    // SAFETY: these have the panel's elements.
    unsafe { apply(&operands, access, Share::WHOLE, body.visit) }
}

/// Hands `visit` batches that together have each coordinate of the share once.
///
/// # Safety
///
/// The operands have equally many elements, at least one, and each may be used as `access` says. One
/// that is written has distinct elements, which are none of another's. `visit` keeps to `access`.
/// It takes every `Stepping`. But it gets `Lines`, `Blocks` and `Edge` only on the terms that those state, and never with a swizzle.
#[inline(never)]
pub unsafe fn apply<const N: usize>(operands: &[Operand; N], access: [Access; N], share: Share, visit: Visit) {
    let sizes = operands.map(|operand| operand.memory.size);
    let mut body = Body::new(sizes, access, visit);
    if share.count == 1 && small::try_run(operands, &access, &mut body) {
        return;
    }
    let memories = padded(operands.map(|operand| operand.memory), Memory::plain(core::ptr::null_mut(), 0));
    let (leaves, machine) = (operands.map(|operand| operand.leaves), Machine::detect().shared_by(share.count));
    // SAFETY: these are the caller's operands and `access`, padded with operands that have no bytes.
    unsafe { plan(&leaves, &memories, &padded(access, Access::Read), share, machine, &mut body.padded()) }
}

/// # Safety
///
/// That of [`apply`]: the operands are equally large and not empty, and may be used as `access` says.
unsafe fn plan(
    leaves: &[&[FlatLeaf]],
    memories: &[Memory; OPERANDS],
    access: &[Access; OPERANDS],
    share: Share,
    machine: Machine,
    body: &mut Body,
) {
    let (mut nest, mut unread) = (Nest::<OPERANDS>::new(), [&[][..]; OPERANDS]);
    unread[..leaves.len()].copy_from_slice(leaves);
    let sizes = body.sizes;
    // SAFETY: each nest is a part of the caller's job, and no two have the same coordinate.
    let mut run = |nest: &mut Nest<OPERANDS>| unsafe { plan_nest(nest, memories, access, share, machine, body) };
    if nest.refine(&mut unread[..leaves.len()], sizes) {
        run(&mut nest);
    } else {
        for_each_nest(leaves, sizes, &mut nest, &mut run);
    }
}

/// # Safety
///
/// That of [`apply`], for the nest, whose strides count bytes.
unsafe fn plan_nest(
    nest: &mut Nest<OPERANDS>,
    memories: &[Memory; OPERANDS],
    access: &[Access; OPERANDS],
    share: Share,
    machine: Machine,
    body: &mut Body,
) {
    nest.order_by(0);
    if !nest.keep(share, |_| true) {
        return;
    }
    let is_swizzled = memories.iter().any(|memory| memory.swizzle.is_some());
    let in_place = |nest: &Nest<OPERANDS>, body: &mut Body| {
        if is_swizzled {
            nest.for_each_panel(nest.start, |panel| body.run_swizzled(memories, panel));
        } else {
            body.run_nest(&memories.map(|memory| memory.origin), nest);
        }
    };
    if body.is_alone || nest.loops.is_empty() || is_few(volume(&nest.loops)) {
        return in_place(nest, body);
    }

    let traffic @ Traffic { bytes, is_crossed, is_far, needs_prefetches, stream } =
        Traffic::of(&nest.loops, body.sizes, access[0], machine);
    // The closure has a loop of its own for a mirror image, which so needs no buffer.
    if body.mirrors(&nest.loops[0]) && !is_swizzled && !needs_prefetches {
        return in_place(nest, body);
    }
    let may_fuse = is_crossed && stream.is_none() && !needs_prefetches;
    // SAFETY: the nest is a share of the caller's operands, in the first one's order.
    if may_fuse && unsafe { try_along_first(body, memories, access, nest, machine) } {
        return;
    }
    if let Some(kernel) = stream.filter(|_| !is_swizzled && streamed_rows::suits(nest, memories, machine)) {
        // SAFETY: the nest is a share of the caller's operands, and suits the strategy. `Traffic` has checked the first
        // one's access, and a job that only writes that one only reads the others.
        return unsafe { streamed_rows::run(body, nest, &memories.map(|memory| memory.origin), kernel, &machine) };
    }
    let may_stage = is_swizzled || !rows::has_wide_steps(&nest.loops, body.sizes);
    let choice = if may_stage { rows::choose(nest, memories, access, stream.is_some(), &machine) } else { None };
    let (mut rows, is_costly) = choice.unzip();
    let for_tiles = rows.filter(|_| !needs_prefetches);
    // SAFETY: the nest is a share of the caller's operands, and `Traffic` has checked the first one.
    if for_tiles.is_some_and(|rows| unsafe { try_matrices(body, memories, access, nest, rows, &traffic, machine) }) {
        return;
    }
    if !is_far && !is_swizzled && is_costly == Some(true) {
        rows = None;
        nest.order_by(0);
    }
    let row = nest.loops[0].extent;
    let is_repeated =
        |k: usize| nest.loops[0].strides[k] == 0 && access[k] == Access::Read && memories[k].swizzle.is_none();
    // Long rows have been streamed by now, and only blocks can prefetch or stream the others.
    let needs_blocks =
        needs_prefetches || (stream.is_some() && (1..OPERANDS).any(|k| permutes_rows(&nest.loops, k, &machine)));
    let stages_only_repeats =
        |rows: RowPlan| rows.staged.contains(&true) && (0..OPERANDS).all(|k| !rows.staged[k] || is_repeated(k));
    match rows {
        Some(rows) if rows.staged == [false; OPERANDS] && row >= SHORT_ROW && !needs_blocks => {
            if bytes < machine.far_bytes || machine.has_deep_queues || body.sizes[0] == 0 {
                return in_place(nest, body);
            }
            direct::run(body, nest, &memories.map(|memory| memory.origin))
        }
        Some(rows) if stages_only_repeats(rows) && broadcast::suits(&nest.loops, rows.staged) => {
            // SAFETY: `choose` stages each operand that has a swizzle or gaps, and none with large or empty elements.
            unsafe { broadcast::run(body, nest, memories, rows.staged) }
        }
        None if is_swizzled || (!is_crossed && row >= SHORT_ROW) => in_place(nest, body),
        _ => {
            // SAFETY: the nest is a share of the caller's operands and has a loop, and `choose`
            // stages each swizzled one. `Traffic` has checked the first operand's access and size.
            unsafe { blocked::BlockedJob { nest, memories, access, rows, is_far, stream, machine }.run(body) }
        }
    }
}

/// Runs a crossed job along the first operand's rows, fused or in bands. Returns false, with nothing done, if neither suits it.
///
/// # Safety
///
/// That of [`apply`], for the nest, which is in the first operand's order.
#[inline(never)] // Keeps the second list of loops out of the frames of other jobs.
unsafe fn try_along_first(
    body: &mut Body,
    memories: &[Memory; OPERANDS],
    access: &[Access; OPERANDS],
    nest: &Nest<OPERANDS>,
    machine: Machine,
) -> bool {
    let staged = core::array::from_fn(|k| nest.loops[0].strides[k] != body.sizes[k] as isize);
    let Some(split) = Split::of(nest, RowPlan { loops: 1, staged }, memories, access) else {
        return false;
    };
    let job = split.job();
    let is_far = job.bytes(body.sizes) >= machine.far_transposed_bytes && !machine.has_deep_queues;
    // SAFETY: the job has the nest's loops.
    unsafe { fused::try_run(&job, body, is_far) || bands::try_run(&job, body, machine) }
}

/// Runs the job in small tiles. Returns false, with nothing done, if none suit it.
///
/// # Safety
///
/// That of [`apply`], for the nest, for which `rows` and `traffic` were found.
#[inline(never)] // Keeps the second list of loops out of the frames of other jobs.
unsafe fn try_matrices(
    body: &mut Body,
    memories: &[Memory; OPERANDS],
    access: &[Access; OPERANDS],
    nest: &Nest<OPERANDS>,
    rows: RowPlan,
    traffic: &Traffic,
    machine: Machine,
) -> bool {
    let Some(split) = Split::of(nest, rows, memories, access) else { return false };
    let job = split.job();
    if job.panel.row.extent * job.panel.rows.extent < SMALL_MATRIX {
        return false;
    }
    // Cached tiles win at any size if they gather a few long runs into a small destination, unless the queues are deep.
    let gathers = !machine.has_deep_queues
        && nest.loops[0].extent < SHORT_ROW
        && footprint(&nest.loops, 0) * body.sizes[0] <= traffic.bytes / 3;
    // SAFETY: the job has the nest's loops. A first operand that is not staged has no gaps in its rows.
    unsafe {
        // Blocks can be streamed too, and cached tiles cannot.
        if let Some(kernel) = traffic.stream.filter(|_| !rows.staged[0] && !gathers) {
            return streamed_tiles::try_run(&job, body, kernel, machine);
        }
        // Where nothing is transposed, a single tile would leave short rows apart, and a block joins them.
        if split.is_transposed { job.try_run(body) } else { job.try_small_tiles(body) }
    }
}
