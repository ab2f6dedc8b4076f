//! Cutting the source into blocks, each of which is added to a tile of totals.

use super::cascade::RADIX;
use super::choice::{self, Limits, Route};
use super::reducer::{LONG_ROW, LONGEST_ROW};
use super::tile::leads_transpose;
use super::way::{MOST_ROWS, Way, addends, is_kept};
use crate::kernel::machine::Machine;
use crate::kernel::operand::Memory;
use crate::kernel::simd::cache::LINE;
use crate::walk::block::Extents;
use crate::walk::{Loop, footprint, volume};

/// A first loop that is kept is staged as one wider element, if it has at least this many bytes or a power of two.
/// Otherwise a longer loop goes before it.
const RECORD_BYTES: usize = 12;

/// A smaller matrix does not repay writing out its totals on their own.
const LARGE_MATRIX_BYTES: usize = 64 << 10;

/// A block that is added one by one has so many addends for each total, if the job has, before it takes more totals.
const FEWEST_ADDENDS: usize = 8;

pub struct Plan {
    pub way: Way,
    /// Whether each block is copied to a buffer first, in the order of its loops.
    pub staged: bool,
}

impl Plan {
    /// Takes at least two loops in the source's order, of which the last runs once, and reorders them. It fills the
    /// empty `extents` with how far a block reaches along each. Totals have `size` bytes.
    #[inline]
    pub fn new(loops: &mut [Loop<2>], extents: &mut Extents, src: &Memory, size: usize, machine: &Machine) -> Self {
        // Overlapping windows have two loops that step alike, and the longer makes the better rows.
        if loops[1].strides[1] == loops[0].strides[1] && loops[1].extent > loops[0].extent {
            loops.swap(0, 1);
        }
        let (route, Limits { room, capacity }) = choice::fastest(loops, src, size, machine);
        extents.extend(loops.iter().map(|_| 1));
        let mut block = Block { loops, extents, room, capacity, sizes: [size, src.size] };
        let way = match route {
            Route::InPlace(Way::Along) | Route::Packed(Way::Along) => block.along(),
            Route::InPlace(Way::OneByOne) => block.one_by_one(),
            Route::InPlace(way) | Route::Packed(way) => block.across(way.row()),
            Route::Transposed => block.transposed(),
        };
        Self { way, staged: !matches!(route, Route::InPlace(_)) }
    }
}

/// A block in the making, which starts as one element.
struct Block<'a> {
    loops: &'a mut [Loop<2>],
    extents: &'a mut [usize],
    /// The most elements that it may have, and the most totals.
    room: usize,
    capacity: usize,
    /// Bytes in a total, and in an element.
    sizes: [usize; 2],
}

impl Block<'_> {
    fn along(&mut self) -> Way {
        let (len, rows) = (self.loops[0].extent.min(self.room), self.loops[1]);
        self.extents[0] = len;
        if len <= LONGEST_ROW {
            if !is_kept(&rows) {
                self.extents[1] = rows.extent.min(RADIX).min(self.room / len);
            }
            // A further kept loop would make the rows skip about in the source.
            let is_enough = rows.strides[0] == self.sizes[0] as isize && rows.extent >= LONG_ROW;
            let most = self.capacity.min(self.room / (len * self.extents[1]));
            self.take_kept(0, if is_enough { most.min(rows.extent) } else { most });
        }
        Way::Along
    }

    fn across(&mut self, (front, lanes): (usize, usize)) -> Way {
        let row = &self.loops[..front];
        let (width, sets) = (volume(row).min(self.capacity), addends(row));
        for (each, extent) in row.iter().zip(&mut *self.extents).filter(|(each, _)| !is_kept(each)) {
            *extent = each.extent;
        }
        // This always finds one, since the last loop runs once and counts as reduced.
        self.bring_forward(front, |each| !is_kept(each));
        let (rows, is_in_place) = (self.loops[front].extent, self.room == usize::MAX);
        // A large matrix with a block to itself is read in a few long streams.
        let is_large = rows > lanes * MOST_ROWS && rows.saturating_mul(width * self.sizes[1]) >= LARGE_MATRIX_BYTES;
        let is_alone = is_in_place && is_large && width * lanes >= LONG_ROW;
        self.extents[front] = if is_alone { rows } else { rows.min(lanes * MOST_ROWS).min(self.room / width) };
        let most = if is_alone { width } else { (self.capacity / lanes).min(self.room / self.extents[front]) };
        self.take_kept(front, most / sets);
        assert!((1..front).all(|outer| self.extents[outer - 1] == self.loops[outer - 1].extent), "a row has no gaps");
        Way::Across { front, lanes }
    }

    fn one_by_one(&mut self) -> Way {
        let mut rows = 1;
        for (each, extent) in self.loops.iter().zip(&mut *self.extents).filter(|(each, _)| !is_kept(each)) {
            *extent = each.extent.min(FEWEST_ADDENDS / rows);
            rows *= *extent;
        }
        // The fastest loops then grow, by a factor that leaves no more totals than fit.
        let mut room = (self.room / rows).min(self.capacity);
        for (each, extent) in self.loops.iter().zip(&mut *self.extents) {
            let most = room * *extent;
            *extent = each.extent.min(most);
            room = most / *extent;
        }
        self.bring_forward(0, |each| !is_kept(each));
        Way::OneByOne
    }

    fn transposed(&mut self) -> Way {
        let (width, row) = (footprint(self.loops, 0), LONG_ROW.min(self.capacity / 2));
        let lanes = 1 << (2 * row / width).min(addends(self.loops) / MOST_ROWS).max(1).ilog2();
        let (most_rows, mut rows) = ((lanes * MOST_ROWS).min(self.room / width.min(row)), 1);
        for (each, extent) in self.loops.iter().zip(&mut *self.extents).filter(|(each, _)| !is_kept(each)) {
            *extent = each.extent.min(most_rows / rows);
            rows *= *extent;
        }
        self.take_kept(0, (self.room / rows).min(self.capacity / lanes));
        let (first, size) = (self.loops[0], self.sizes[1]);
        let bytes = first.extent.saturating_mul(size);
        let has_records = is_kept(&first) && (bytes >= RECORD_BYTES || bytes.is_power_of_two());
        let mut front = usize::from(!has_records && self.bring_forward(0, |each| leads_transpose(each, size)));
        while self.bring_forward(front, is_kept) {
            front += 1;
        }
        Way::Across { front, lanes }
    }

    /// Extends the block along the kept loops, in their order, to at most `most` elements of the destination.
    /// The first `front` loops make a row, which must have no gaps. Only its last loop can be cut here, since the others have
    /// under `LONG_ROW` elements together, and `most` is enough for them.
    fn take_kept(&mut self, front: usize, mut most: usize) {
        let kept = || (0..self.loops.len()).filter(|&place| is_kept(&self.loops[place]));
        // A destination that runs another way gets a whole cache line at a time, if that leaves the source long runs.
        // A row is not cut for that if each total has a line of addends or more, since the time then goes into those.
        if let Some(fastest) = kept().min_by_key(|&place| self.loops[place].rank_in(0))
            && fastest >= front
            && kept().next() != Some(fastest)
            && (front == 0 || addends(self.loops).saturating_mul(self.sizes[1]) < LINE)
        {
            self.extents[fastest] = self.loops[fastest].extent.min(LINE / self.sizes[0]).min(most / LONG_ROW).max(1);
            most /= self.extents[fastest];
        }
        for (each, extent) in self.loops.iter().zip(&mut *self.extents).filter(|(each, _)| is_kept(each)) {
            let room = most * *extent;
            *extent = each.extent.min(room);
            most = room / *extent;
        }
    }

    /// Moves the first loop from `place` on that is `wanted` to that place, if there is one.
    fn bring_forward(&mut self, place: usize, wanted: impl Fn(&Loop<2>) -> bool) -> bool {
        let Some(ahead) = self.loops[place..].iter().position(wanted) else { return false };
        for later in (place..place + ahead).rev() {
            self.loops.swap(later, later + 1);
            self.extents.swap(later, later + 1);
        }
        true
    }
}
