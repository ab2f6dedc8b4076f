//! One loop over several operands.

/// A loop, with a stride for each of `N` operands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Loop<const N: usize> {
    /// How many steps it takes.
    pub extent: usize,
    /// How far each operand moves in a step.
    pub strides: [isize; N],
}

impl<const N: usize> Loop<N> {
    /// The loop that runs once.
    pub const ONCE: Self = Self { extent: 1, strides: [0; N] };

    /// The offsets `steps` further along this loop. The sums wrap, since one step past the end of
    /// a loop may overflow.
    #[inline(always)]
    pub fn advance(&self, mut offsets: [isize; N], steps: usize) -> [isize; N] {
        let mut k = 0;
        // Iterators would not fold away in a build for size.
        while k < N {
            offsets[k] = offsets[k].wrapping_add(self.strides[k].wrapping_mul(steps as isize));
            k += 1;
        }
        offsets
    }

    /// The same loop, with each operand's stride multiplied. The products wrap, since the strides
    /// of a loop that runs once are arbitrary.
    #[inline(always)]
    pub fn scaled(mut self, scale: [usize; N]) -> Self {
        for (stride, scale) in self.strides.iter_mut().zip(scale) {
            *stride = stride.wrapping_mul(scale as isize);
        }
        self
    }

    /// Reverses this loop if it runs backwards in the operand `lead`, and moves its `start` to match.
    #[inline(always)]
    pub fn run_forwards(&mut self, lead: usize, start: &mut [isize; N]) {
        if self.strides[lead] < 0 {
            *start = self.advance(*start, self.extent - 1);
            self.strides = self.strides.map(isize::wrapping_neg);
        }
    }

    /// The same loop, over the first two operands alone.
    #[inline(always)]
    pub fn first_two(self) -> Loop<2> {
        Loop { extent: self.extent, strides: [self.strides[0], self.strides[1]] }
    }

    /// Whether `outer` takes its first step where this loop ends, in every operand.
    #[inline(always)]
    pub fn is_continued_by(&self, outer: &Self) -> bool {
        (0..N).all(|k| self.strides[k].wrapping_mul(self.extent as isize) == outer.strides[k])
    }

    /// Whether these are its strides. `==` on long arrays would call `memcmp`.
    #[inline(always)]
    pub fn steps_by(&self, strides: [isize; N]) -> bool {
        (0..N).fold(true, |same, k| same & (self.strides[k] == strides[k]))
    }

    /// A key that sorts loops into the memory order of one operand. A stride of 0 has no place in
    /// that order, so it wraps around and comes last.
    #[inline(always)]
    pub fn rank_in(&self, operand: usize) -> usize {
        self.strides[operand].unsigned_abs().wrapping_sub(1)
    }
}

/// How many times the innermost of these loops runs in all.
#[inline]
pub fn volume<const N: usize>(loops: &[Loop<N>]) -> usize {
    loops.iter().map(|each| each.extent).product()
}

/// How many different elements of one operand the loops visit, counting a broadcast once.
pub fn footprint<const N: usize>(loops: &[Loop<N>], operand: usize) -> usize {
    loops.iter().filter(|each| each.strides[operand] != 0).map(|each| each.extent).product()
}

/// Whether a stride of 0 repeats some of the operand.
#[inline]
pub fn is_broadcast<const N: usize>(loops: &[Loop<N>], operand: usize) -> bool {
    loops.iter().any(|each| each.extent > 1 && each.strides[operand] == 0)
}

/// Whether the operand runs across the first of the loops, as a transposed one does: another takes shorter steps in it.
pub fn crosses<const N: usize>(loops: &[Loop<N>], operand: usize) -> bool {
    let along = loops[0].strides[operand].unsigned_abs();
    loops.iter().any(|each| (1..along).contains(&each.strides[operand].unsigned_abs()))
}

/// Brings the first of the longest loops from `place` on to that place, if there is one. It may reorder those after it.
#[inline(always)]
pub fn bring_longest_to<L>(loops: &mut [L], place: usize, extent: impl Fn(&L) -> usize) {
    if place + 1 >= loops.len() {
        return;
    }
    // With a single call, the compiler inlines `extent`.
    let mut longest = 0;
    for next in place..loops.len() {
        let length = extent(&loops[next]);
        if length > longest {
            longest = length;
            loops.swap(place, next);
        }
    }
}

/// The offsets of step `index` of the loops, of which the first is the fastest.
#[inline]
pub fn offsets_at<const N: usize>(loops: &[Loop<N>], mut offsets: [isize; N], mut index: usize) -> [isize; N] {
    for each in loops {
        if index < each.extent {
            return each.advance(offsets, index);
        }
        offsets = each.advance(offsets, index % each.extent);
        index /= each.extent;
    }
    offsets
}
