//! The short records at the start of a destination, and the recipes for lanes of them.

use arrayvec::ArrayVec;

use crate::kernel::simd::dim::Dim;
use crate::kernel::simd::shuffle::{Ingredient, Recipe};
use crate::kernel::simd::vector::{BLANK, LANE};
use crate::kernel::strategy::copy::job::{Job, repeat_offsets};

/// A line of records in the destination, a lane long or more. A record has no gap inside, and fits a lane.
pub struct Records {
    /// For each byte of the first record, where the source has it.
    sources: ArrayVec<isize, LANE>,
    /// The loop from one record to the next, which is at most a lane away.
    pub line: Dim,
}

impl Records {
    /// A record takes as many of the job's leading loops as fit. Also returns the loops outside the line.
    #[inline(always)]
    pub fn of<'a>(job: &'a Job) -> Option<(Self, &'a [Dim])> {
        let (mut bytes, mut inside) = (job.size, 0);
        // The destination's loops do not overlap, so `dim` ends before `next` takes a step.
        while let [dim, next, ..] = job.dims[inside..]
            && dim.dst == bytes as isize
            && next.dst <= LANE as isize
        {
            (bytes, inside) = (bytes * dim.extent, inside + 1);
        }
        let (fields, &[line, ref outer @ ..]) = job.dims.split_at(inside) else { return None };
        let slot = line.dst as usize;
        if !(bytes..=LANE).contains(&slot) || (line.extent - 1) * slot + bytes < LANE {
            return None;
        }
        let mut sources = ArrayVec::new();
        sources.extend(0..job.size as isize);
        fields.iter().for_each(|dim| repeat_offsets(&mut sources, dim.extent, dim.src));
        Some((Self { sources, line }, outer))
    }

    /// Bytes in a record.
    pub fn bytes(&self) -> usize {
        self.sources.len()
    }

    /// Bytes from one record to the next.
    pub fn slot(&self) -> usize {
        self.line.dst as usize
    }

    /// Fills an empty recipe for a lane that starts at a record. Returns how many records that makes, which is the
    /// number that takes the fewest loads and stores in all.
    pub fn write_first(&self, recipe: &mut Recipe) -> usize {
        let (most, (mut best, mut fewest)) = (LANE / self.slot(), (0, 1));
        let mut draft = Draft::new(recipe);
        for group in 1..=most {
            self.add_record(&mut draft, group as isize - 1, 0);
            let accesses = draft.recipe.len() + 1;
            if accesses * best <= fewest * group {
                (best, fewest) = (group, accesses);
            }
        }
        if best < most {
            draft.recipe.clear();
            (0..best as isize).for_each(|step| self.add_record(&mut draft, step, 0));
        }
        best
    }

    /// Fills an empty recipe for the lane that ends with a record. Its offsets count from that record, and it makes
    /// every byte that records have in the lane.
    pub fn write_last(&self, recipe: &mut Recipe) {
        let mut draft = Draft::new(recipe);
        for before in (0..LANE.div_ceil(self.slot()) as isize).rev() {
            self.add_record(&mut draft, -before, LANE - self.bytes());
        }
    }

    /// Adds the record at this step of the line, if step 0 is at byte `origin` of the lane. It may start before the lane.
    #[inline(always)]
    fn add_record(&self, draft: &mut Draft, step: isize, origin: usize) {
        for (byte, source) in self.sources.iter().enumerate() {
            if let Some(place) = (origin + byte).checked_add_signed(step * self.line.dst) {
                draft.add(place, source + step * self.line.src);
            }
        }
    }
}

/// A recipe that is being written. Each ingredient starts at the lowest byte that it takes so far.
struct Draft<'a> {
    recipe: &'a mut Recipe,
    /// The highest byte that each takes.
    highest: [isize; LANE],
}

impl<'a> Draft<'a> {
    #[inline(always)]
    fn new(recipe: &'a mut Recipe) -> Self {
        Self { recipe, highest: [0; LANE] }
    }

    /// Takes a byte of the source to this place in the lane, with the first ingredient that can reach it or a new one.
    #[inline(always)]
    fn add(&mut self, place: usize, source: isize) {
        for (ingredient, highest) in self.recipe.iter_mut().zip(&mut self.highest) {
            if source.max(*highest) - source.min(ingredient.offset) < LANE as isize {
                if source < ingredient.offset {
                    ingredient.lower_to(source);
                }
                (ingredient.order[place], *highest) = ((source - ingredient.offset) as u8, source.max(*highest));
                return;
            }
        }
        let number = self.recipe.len();
        self.recipe.push(Ingredient { offset: source, order: [BLANK; LANE] });
        (self.recipe[number].order[place], self.highest[number]) = (0, source);
    }
}
