//! A layout of run-time rank in a kernel's parameters, which splits an index without dividing.

/// A number from 1 to 2³¹, prepared so that dividing by it is a multiplication.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct Divisor {
    /// The number.
    pub value: u32,
    multiplier: u32,
    shift: u32,
}

impl Divisor {
    /// Granlund and Montgomery's method: the reciprocal, rounded up to 33 bits, of which the first is implied.
    #[inline]
    pub fn new(value: u32) -> Self {
        let shift = value.next_power_of_two().ilog2();
        let multiplier = (((1 << shift) - u64::from(value)) << 32) / u64::from(value) + 1;
        Self { value, multiplier: multiplier as u32, shift }
    }

    /// The quotient and the remainder of `n`, which is below 2³¹.
    #[inline(always)]
    pub fn split(self, n: u32) -> (u32, u32) {
        let quotient = (((u64::from(n) * u64::from(self.multiplier)) >> 32) as u32 + n) >> self.shift;
        (quotient, n - quotient * self.value)
    }
}

/// Up to `ROOM` loops, fastest first. Each has an extent and a `Step`.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Loops<Step, const ROOM: usize> {
    len: u32,
    extents: [Divisor; ROOM],
    steps: [Step; ROOM],
}

impl<Step: Copy + Default, const ROOM: usize> Loops<Step, ROOM> {
    /// `None` if there are more than `ROOM` loops, or they have 2³¹ steps or more in all.
    pub fn new(loops: impl IntoIterator<Item = (usize, Step)>) -> Option<Self> {
        let mut all = Self { len: 0, extents: [Divisor::default(); ROOM], steps: [Step::default(); ROOM] };
        let mut size = 1_i32;
        for (extent, step) in loops.into_iter().filter(|&(extent, _)| extent != 1) {
            size = size.checked_mul(extent.try_into().ok()?)?;
            *all.extents.get_mut(all.len as usize)? = Divisor::new(extent as u32);
            all.steps[all.len as usize] = step;
            all.len += 1;
        }
        Some(all)
    }

    /// The product of the extents.
    pub fn size(&self) -> u32 {
        self.extents[..self.len as usize].iter().map(|extent| extent.value).product()
    }

    /// Calls `visit` with each loop's digit of `index`, its extent and its step.
    ///
    /// The loop is unrolled, so a kernel reads its parameters where they are.
    #[inline(always)]
    pub fn digits(&self, mut index: u32, mut visit: impl FnMut(u32, u32, Step)) {
        const { assert!(ROOM <= 12) };
        macro_rules! unrolled {
            ($($k:literal)*) => {$(
                let (Some(extent), Some(&step), true) = (self.extents.get($k), self.steps.get($k), self.len > $k) else { return };
                let digit;
                (index, digit) = if self.len > $k + 1 { extent.split(index) } else { (0, index) };
                visit(digit, extent.value, step);
            )*};
        }
        unrolled!(0 1 2 3 4 5 6 7 8 9 10 11);
        debug_assert_eq!(index, 0);
    }
}
