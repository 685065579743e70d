//! A board as variables and groups. Cells that are already decided have neither.

use crate::grid::{Digit, DigitSet, Layout, Mark};

/// A cell's own group, its row, column and box, both diagonals, a window and its disjoint group.
const MOST_GROUPS: usize = 8;

/// A variable's group, and its number among the members.
#[derive(Clone, Copy, Default)]
pub struct Seat {
    pub group: u16,
    pub number: u16,
}

#[derive(Clone, Copy, Default)]
struct Seats {
    seats: [Seat; MOST_GROUPS],
    count: u32,
}

#[derive(Default)]
pub struct Cover {
    /// The decided cells' digits, with 0 elsewhere.
    pub decided: Vec<Digit>,
    /// Each variable's candidate, in reading order and then lowest digit first.
    pub marks: Vec<Mark>,
    seats: Vec<Seats>,
    members: Vec<u16>,
    /// Where each group starts in `members`, and where the last one ends.
    starts: Vec<u32>,
}

impl Cover {
    /// `candidates` must be narrowed, so that every group has at least two members.
    pub fn new(layout: &Layout, candidates: &[DigitSet]) -> Self {
        let decided = candidates
            .iter()
            .map(|digits| digits.only().unwrap_or(0))
            .collect();
        let mut cover = Self {
            decided,
            starts: vec![0],
            ..Self::default()
        };
        let (size, mut variable_of) = (layout.size(), vec![0; layout.size() * layout.cell_count()]);
        let open = |cell: usize| {
            Some(candidates[cell])
                .filter(|digits| digits.only().is_none())
                .unwrap_or_default()
        };
        for cell in layout.cells() {
            let first = cover.marks.len();
            for digit in open(cell.index()) {
                variable_of[cell.index() * size + usize::from(digit) - 1] =
                    cover.marks.len() as u16;
                cover.marks.push(Mark::new(cell, digit));
            }
            cover.seats.resize(cover.marks.len(), Seats::default());
            cover.add_group(first as u16..cover.marks.len() as u16);
        }
        let mut places = vec![Vec::with_capacity(size); size];
        for unit in layout.units() {
            for cell in layout.cells_of(unit) {
                for index in open(cell.index())
                    .iter()
                    .map(|digit| usize::from(digit) - 1)
                {
                    places[index].push(variable_of[cell.index() * size + index]);
                }
            }
            for places in &mut places {
                cover.add_group(places.drain(..));
            }
        }
        cover
    }

    fn add_group(&mut self, variables: impl ExactSizeIterator<Item = u16>) {
        if variables.len() == 0 {
            return;
        }
        let group = self.group_count() as u16;
        for (number, variable) in (0..).zip(variables) {
            let Seats { seats, count } = &mut self.seats[usize::from(variable)];
            seats[*count as usize] = Seat { group, number };
            *count += 1;
            self.members.push(variable);
        }
        self.starts.push(self.members.len() as u32);
    }

    /// Whether it has more variables than an empty 9×9 grid.
    pub fn is_large(&self) -> bool {
        self.marks.len() > 729
    }

    pub fn group_count(&self) -> usize {
        self.starts.len().saturating_sub(1)
    }

    #[inline]
    pub fn members(&self, group: usize) -> &[u16] {
        &self.members[self.starts[group] as usize..self.starts[group + 1] as usize]
    }

    #[inline]
    pub fn seats(&self, variable: usize) -> &[Seat] {
        let Seats { seats, count } = &self.seats[variable];
        &seats[..*count as usize]
    }
}
