//! Cutting a nest into blocks: a few steps of each loop, whose elements fit a cache together.

use super::loops::Loop;
use super::nest::MOST_LOOPS;
use arrayvec::ArrayVec;

/// Room for the loops of a block of up to 2¹⁶ elements. At most 16 of its loops take two steps or more.
pub const BLOCK_LOOPS: usize = 17;

/// How many steps a block takes along each loop of a nest.
pub type Extents = ArrayVec<usize, MOST_LOOPS>;

/// How large a block should grow.
pub struct Growth<const N: usize> {
    /// How much each operand needs long stretches of neighbouring elements: twice the weight gets
    /// twice the bytes. An operand of weight 0 is ignored.
    pub weights: [usize; N],
    /// A block has no more elements than this.
    pub most: usize,
    /// Growth stops early once a block has `enough` elements, and each operand's stretch has
    /// `long_run` bytes for each unit of its weight.
    pub enough: usize,
    pub long_run: usize,
}

impl<const N: usize> Growth<N> {
    /// Doubles one of `extents` at a time: the one that lengthens the shortest stretch, relative to its weight.
    pub fn grow(&self, loops: &[Loop<N>], extents: &mut [usize]) {
        loop {
            let unfinished = || (0..loops.len()).filter(|&place| extents[place] < loops[place].extent);
            let mut shortest = unfinished().next().map(|place| (usize::MAX, place));
            for (k, &weight) in self.weights.iter().enumerate().filter(|(_, weight)| **weight != 0) {
                let stepping = unfinished().filter(|&place| loops[place].strides[k] != 0);
                if let Some(place) = stepping.min_by_key(|&place| loops[place].rank_in(k)) {
                    let run = loops[place].strides[k].unsigned_abs() * extents[place] / weight;
                    shortest = shortest.min(Some((run, place)));
                }
            }
            let Some((run, place)) = shortest else { return };
            let elements: usize = extents.iter().product();
            let (room, whole) = (self.most / (elements / extents[place]), loops[place].extent);
            if run >= self.long_run && elements >= self.enough {
                return;
            } else if whole <= room.min(3 * extents[place]) {
                extents[place] = whole;
            } else if 2 * extents[place] <= room {
                extents[place] *= 2;
            } else {
                return;
            }
        }
    }
}

/// A loop that takes more than one block.
#[derive(Clone)]
struct Cut {
    place: usize,
    /// The extent of the first block along it. The others have `usual`, but for a shorter last one.
    first: usize,
    usual: usize,
    /// The step at which the current block starts.
    position: usize,
}

/// Visits the blocks of a nest one after another.
#[derive(Clone)]
pub struct Blocks<'a, const N: usize> {
    loops: &'a [Loop<N>],
    /// Fastest first.
    cuts: ArrayVec<Cut, MOST_LOOPS>,
    /// The offsets at which the current block starts.
    pub start: [isize; N],
    /// The current block's extents, which are smaller at an edge.
    pub extents: Extents,
}

/// What a move to the next block changed.
#[derive(Clone, Copy)]
pub struct Moved {
    /// Whether its extents differ from the previous block's.
    pub reshaped: bool,
    /// The slowest loop that it moved along. The faster ones started over.
    pub along: usize,
}

impl<'a, const N: usize> Blocks<'a, N> {
    /// They have to be [`cut`](Self::cut) first. One function for both steps would copy all the room as it returned.
    #[inline(always)]
    pub fn new(loops: &'a [Loop<N>], start: [isize; N]) -> Self {
        Self { loops, cuts: ArrayVec::new(), start, extents: ArrayVec::new() }
    }

    /// Starts at the first block of these extents. Blocks follow one another first along the loop with the least `key`.
    #[inline]
    pub fn cut<Key: Ord>(&mut self, extents: &[usize], key: impl Fn(&Loop<N>) -> Key) {
        for (place, (each, &usual)) in self.loops.iter().zip(extents).enumerate() {
            self.extents.push(usual);
            if usual < each.extent {
                let faster = self.cuts.iter().take_while(|cut| key(&self.loops[cut.place]) <= key(each)).count();
                self.cuts.insert(faster, Cut { place, first: usual, usual, position: 0 });
            }
        }
    }

    /// Shortens the first blocks so that the later ones start on a cache line of `line` bytes in
    /// `operand`, whose first element is at `address`. Call it before any move.
    pub fn align(&mut self, operand: usize, address: usize, line: usize) {
        for cut in &mut self.cuts {
            let each = &self.loops[cut.place];
            let step = each.strides[operand] as usize;
            if (1..line).contains(&step) && (step * cut.usual).is_multiple_of(line) && each.extent > 2 * cut.usual {
                let aligns = |steps: &usize| (address + steps * step).is_multiple_of(line);
                cut.first = (1..=cut.usual).rev().take(line).find(aligns).unwrap_or(cut.usual);
                self.extents[cut.place] = cut.first;
            }
        }
    }

    /// Where the next block starts.
    pub fn next_start(&self) -> Option<[isize; N]> {
        let mut start = self.start;
        for cut in &self.cuts {
            let (each, extent) = (&self.loops[cut.place], self.extents[cut.place]);
            if cut.position + extent < each.extent {
                return Some(each.advance(start, extent));
            }
            start = each.advance(start, cut.position.wrapping_neg());
        }
        None
    }

    /// Moves to the next block, unless this is the last.
    pub fn advance(&mut self) -> Option<Moved> {
        self.start = self.next_start()?;
        let mut reshaped = false;
        for cut in &mut self.cuts {
            let (whole, before) = (self.loops[cut.place].extent, self.extents[cut.place]);
            cut.position = if cut.position + before < whole { cut.position + before } else { 0 };
            let extent = if cut.position == 0 { cut.first } else { cut.usual.min(whole - cut.position) };
            self.extents[cut.place] = extent;
            reshaped |= extent != before;
            if cut.position != 0 {
                return Some(Moved { reshaped, along: cut.place });
            }
        }
        None
    }

    /// The loops inside the current block, including those of one step.
    pub fn inside(&self) -> impl Iterator<Item = Loop<N>> {
        self.loops.iter().zip(&self.extents).map(|(each, &extent)| Loop { extent, ..*each })
    }
}
