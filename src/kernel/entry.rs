//! Copies, fills, swaps and reductions, as the tensors ask for them.

use super::machine::{LEAST_FAR_BYTES, Machine};
use super::operand::{Operand, has_swizzle};
use super::simd::dim::Pointers;
use super::strategy::apply::batch::Batch;
use super::strategy::reduce::reducer::{LARGEST_ELEMENT, LONGEST_ROW, Reducer};
use super::strategy::{apply, copy, fill, reduce, swap};
use crate::walk::{Access, Nest, Panel, Share, for_each_nest};

/// The whole job as two loops whose strides count elements, if it is not shared and has no swizzle.
/// The operands are not empty. For typed layouts, this shrinks to a few comparisons.
#[cfg_attr(optimised, inline(always))]
fn plain_panel<const N: usize>(operands: &[Operand; N], share: Share) -> Option<Panel<N>> {
    if share.count != 1 || has_swizzle(operands) {
        return None;
    }
    Panel::of(operands.each_ref().map(|operand| operand.leaves))
}

/// Copies each element in the share of `src` to the same index of `dst`.
///
/// # Safety
///
/// The two have equally many elements, of equally many bytes. The copy is valid.
#[cfg_attr(optimised, inline(always))]
pub unsafe fn copy(operands @ [dst, src]: &[Operand; 2], share: Share) {
    if dst.memory.size == 0 || dst.leaves.iter().any(|leaf| leaf.extent == 0) {
        return;
    }
    let (panel, size) = (plain_panel(operands, share), dst.memory.size);
    let at = Pointers { dst: dst.memory.origin, src: src.memory.origin };
    // SAFETY: the caller promises a valid copy, and it is not empty. The panel is the whole of it, and a run has no gaps.
    unsafe {
        let is_done = match (panel.and_then(|panel| panel.lone_run([1; 2])), panel) {
            (Some(len), _) if len * size < LEAST_FAR_BYTES => return copy::copy_run(at, len * size),
            (_, panel) => {
                panel.is_some_and(|panel| copy::small::try_copy(at, size, &panel))
                    || (share.count == 1 && copy::try_few_loops(operands))
            }
        };
        if !is_done {
            plan_copy(operands, share);
        }
    }
}

/// # Safety
///
/// The two have equally many elements of equally many bytes, neither number is 0, and the copy is valid.
#[inline(never)] // Keeps the nest out of the frames of small copies.
unsafe fn plan_copy(operands @ [dst, src]: &[Operand; 2], share: Share) {
    let (mut nest, size) = (Nest::new(), dst.memory.size);
    let is_refined = nest.refine(&mut [dst.leaves, src.leaves], [size; 2]);
    let is_swizzled = has_swizzle(operands);
    if is_swizzled && !(is_refined && nest.loops.iter().any(|each| each.strides == [size as isize; 2])) {
        // No loop is contiguous on both sides. A swizzled side moves fast only in its own order, so
        // the closure engine stages it in a buffer, and each batch is then a plain copy.
        let mut copy_batch = |batch: &Batch| {
            let (at, [row, rows]) = batch.first_two();
            // SAFETY: a batch pairs elements of the valid copy, or their stand-ins in a staging buffer.
            unsafe { copy::copy_two_loops(at, size, &row, &rows) }
        };
        // SAFETY: a valid copy may write `dst` and read `src`, and `copy_batch` does only that.
        return unsafe { apply::apply(operands, [Access::Write, Access::Read], share, &mut copy_batch) };
    }
    let machine = Machine::detect().shared_by(share.count);
    let mut copy_share = |nest: &mut Nest<2>| {
        if share.count > 1 {
            nest.order_by(0);
        }
        if nest.keep(share, |_| true) {
            // SAFETY: the nest is a part of the valid copy, in bytes, and `size` is not 0.
            unsafe { copy::copy_nest(&dst.memory, &src.memory, nest, machine) }
        }
    };
    if is_refined {
        copy_share(&mut nest);
    } else {
        for_each_nest(&[dst.leaves, src.leaves], [size; 2], &mut nest, &mut copy_share);
    }
}

/// Copies `value` to each element, if that is faster than a closure on such rows. Otherwise it returns false, with nothing done.
///
/// # Safety
///
/// The operand has elements of type `T`, at least one, which may be written. `T` is `Copy`, and has bytes.
#[inline(always)]
pub unsafe fn try_fill<T>(operands: &[Operand; 1], value: &T) -> bool {
    // SAFETY: the caller vouches for the operand, and `value` is borrowed, so it is none of its elements.
    unsafe { fill::try_fill(operands, plain_panel(operands, Share::WHOLE), core::ptr::from_ref(value).cast()) }
}

/// Swaps the elements at each index.
///
/// # Safety
///
/// The two have equally many elements, at least one, of equally many bytes. All are distinct, and
/// may be read and written.
#[inline(never)]
pub unsafe fn swap(operands @ [a, b]: &[Operand; 2]) {
    let (origins, size) = ([a.memory.origin, b.memory.origin], a.memory.size);
    if size == 0 {
        return;
    }
    // SAFETY: a batch has the operands' elements, or their stand-ins in a buffer. Any value may be moved through one
    // and back, since a swap cannot panic in between. The panel is the whole job, and `scaled` makes its offsets count bytes.
    unsafe {
        let (sizes, access, visit) =
            ([size; 2], [Access::Update; 2], &mut |batch: &Batch| swap::swap_batch(batch, size));
        match plain_panel(operands, Share::WHOLE) {
            Some(panel) if swap::try_swap(origins, size, panel.scaled(sizes), Machine::detect()) => {}
            Some(panel) => apply::apply_panel(&origins, &sizes, &panel, access, visit),
            None => apply::apply(operands, access, Share::WHOLE, visit),
        }
    }
}

/// Whether [`reduce()`] takes elements of this type, on either side.
pub const fn can_reduce<T>() -> bool {
    size_of::<T>() != 0 && size_of::<T>() <= LARGEST_ELEMENT
}

/// Overwrites each element of `dst` with the total of the elements at its indices in `src`. Returns
/// false, with nothing done, if the two share no loops.
///
/// Threads divide the work in one of two ways. Without `partial`, each share gets its own elements of one
/// `dst`. With it, each share has a separate `dst`, and writes only the totals to which it contributes.
///
/// # Safety
///
/// The two have equally many coordinates, at least one. `src` may be read and `dst` written, and no
/// element is in both. Only a stride of 0 repeats an element of `dst`. The elements are aligned,
/// are those of the reducer, and pass [`can_reduce`].
#[inline(always)]
pub unsafe fn reduce(
    operands @ [dst, src]: &[Operand; 2],
    share: Share,
    partial: bool,
    reducer: &mut impl Reducer,
) -> bool {
    let panel = plain_panel(operands, share);
    // SAFETY: the caller vouches for the operands and the reducer. A run has no gaps, and one total.
    unsafe {
        let len = panel.and_then(|panel| panel.lone_run([0, 1]));
        let Some(len) = len.filter(|&len| len <= LONGEST_ROW) else {
            return plan_reduction(operands, panel.as_ref(), share, partial, reducer);
        };
        reducer.clear(dst.memory.origin, 1);
        reducer.add_row(dst.memory.origin, src.memory.origin, len);
    }
    true
}

/// # Safety
///
/// That of [`reduce()`]: `src` may be read and `dst` written, they are not empty, and their elements are the reducer's.
/// Any `panel` is their [`plain_panel`].
#[inline(never)]
unsafe fn plan_reduction(
    operands @ [dst, src]: &[Operand; 2],
    panel: Option<&Panel<2>>,
    share: Share,
    partial: bool,
    reducer: &mut dyn Reducer,
) -> bool {
    let sizes = [dst.memory.size, src.memory.size];
    // SAFETY: the caller vouches for the operands, and each call gets all of them.
    let is_done = unsafe {
        match panel {
            Some(panel) => reduce::small::try_panel([&dst.memory, &src.memory], panel.scaled(sizes), reducer),
            None => share.count == 1 && reduce::small::try_nest(operands, reducer),
        }
    };
    if is_done {
        return true;
    }
    let mut nest = Nest::new();
    if !nest.refine(&mut [dst.leaves, src.leaves], sizes) {
        return false;
    }
    nest.order_by(1);
    if nest.keep(share, |each| partial || reduce::is_kept(each)) {
        // SAFETY: the nest is this share of the operands, and the caller vouches for their elements.
        unsafe { reduce::reduce(&dst.memory, &src.memory, &mut nest, Machine::detect(), reducer) };
    }
    true
}
