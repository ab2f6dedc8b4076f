//! A tensor as the kernels see it, with its element type erased.

use super::machine::Machine;
use crate::flat::{self, FlatLeaf};
use crate::walk::{Loop, Nest, loop_at};

/// One tensor of a job. Unless it is empty, each coordinate of its leaves gives an element, all in
/// one allocation. The elements need not be aligned.
#[derive(Clone, Copy)]
pub struct Operand<'a> {
    pub memory: Memory,
    pub leaves: &'a [FlatLeaf],
}

/// How an offset turns into an address.
#[derive(Clone, Copy)]
pub struct Memory {
    pub origin: *mut u8,
    /// Bytes in an element.
    pub size: usize,
    pub swizzle: Option<Swizzle>,
}

/// A swizzle at run time: it adds `base` to an offset in elements, and XORs some of the sum's bits into others.
#[derive(Clone, Copy, Default)]
pub struct Swizzle {
    pub base: usize,
    /// The bits that are read. Those that flip lie `shift` places to their right.
    pub mask: usize,
    pub shift: i32,
}

/// A tiny job has at most one in so many of the machine's `few_elements`. Beyond that, merging and sorting its loops pays.
const TINY_SHARE: usize = 2;

/// A small job with more loops than this is planned as a large one.
const FEW_LOOPS: usize = 6;

/// Whether any of the operands is swizzled.
#[inline(always)]
pub fn has_swizzle<const N: usize>(operands: &[Operand; N]) -> bool {
    operands.iter().any(|operand| operand.memory.swizzle.is_some())
}

/// Calls `run` with the loops of a small job, in the order of the operand `lead` and with strides that count bytes, and with its
/// number of elements. Returns its answer; or false if the job has over `most` elements, a swizzle, or no nest of a few loops.
/// The operands are equally large, and not empty.
#[inline(always)]
pub fn with_small_nest<const N: usize>(
    operands: &[Operand; N],
    lead: usize,
    most: usize,
    run: impl FnOnce(&mut Nest<N, FEW_LOOPS>, usize) -> bool,
) -> bool {
    let (mut nest, each) = (Nest::new(), operands.each_ref());
    let elements = flat::size(operands[0].leaves);
    elements <= most
        && !has_swizzle(operands)
        && nest.refine_in_order(each.map(|operand| operand.leaves), each.map(|operand| operand.memory.size), lead)
        && run(&mut nest, elements)
}

/// The loops of a tiny job whose operands have the same three extents and no swizzle, longest first. Their strides count bytes.
///
/// Nothing is cut or merged, so this stays in registers. Even a small nest takes as long as a few dozen elements do.
#[inline(always)]
pub fn tiny_loops<const N: usize>(operands: &[Operand; N]) -> Option<[Loop<N>; 3]> {
    let (layouts, sizes) = (operands.each_ref().map(|it| it.leaves), operands.each_ref().map(|it| it.memory.size));
    let is_tiny = layouts[0].len() == 3 && flat::size(layouts[0]) <= Machine::few_elements() / TINY_SHARE;
    if !is_tiny || has_swizzle(operands) {
        return None;
    }
    let longer_first = |x: Loop<N>, y: Loop<N>| if y.extent > x.extent { (y, x) } else { (x, y) };
    let (a, b) = longer_first(loop_at(layouts, 0)?, loop_at(layouts, 1)?);
    let (a, c) = longer_first(a, loop_at(layouts, 2)?);
    let (b, c) = longer_first(b, c);
    Some([a.scaled(sizes), b.scaled(sizes), c.scaled(sizes)])
}

impl Operand<'_> {
    /// The same leaves, from an offset in elements on.
    pub fn moved(mut self, offset: isize) -> Self {
        match &mut self.memory.swizzle {
            Some(swizzle) => swizzle.base = swizzle.base.wrapping_add_signed(offset),
            None => self.memory.origin = self.memory.origin.wrapping_offset(offset * self.memory.size as isize),
        }
        self
    }
}

impl Memory {
    pub fn plain(origin: *mut u8, size: usize) -> Self {
        Self { origin, size, swizzle: None }
    }

    /// The address for an offset that counts bytes, and is not yet swizzled.
    #[inline]
    pub fn address(&self, offset: isize) -> *mut u8 {
        match self.swizzle {
            Some(swizzle) if self.size != 0 => {
                let index = swizzle.base.wrapping_add_signed(offset / self.size as isize);
                self.origin.wrapping_add(swizzle.flip(index) * self.size)
            }
            _ => self.origin.wrapping_offset(offset),
        }
    }
}

impl Swizzle {
    /// CuTe's `Swizzle<bits, low, shift>`.
    pub fn new((bits, low, shift): (u32, u32, i32), base: usize) -> Self {
        Self { base, mask: ((1 << bits) - 1) << (low + shift.max(0) as u32), shift }
    }

    #[inline(always)]
    pub fn flip(self, index: usize) -> usize {
        index ^ (index & self.mask).rotate_right(self.shift as u32)
    }

    /// How many of the lowest bits are neither read nor flipped.
    pub fn untouched_bits(self) -> u32 {
        (self.mask | self.mask.rotate_right(self.shift as u32)).trailing_zeros()
    }
}
