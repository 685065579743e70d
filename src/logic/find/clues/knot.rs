//! A few cells, tied by some primitives and by who sees whom, and the search for a way to fill them.

use crate::grid::{Cases, Cell, Digit, DigitSet, Layout, Mark, Piece, Primitive};
use crate::logic::{Pattern, Role};
use crate::sums::Clue;

/// With more open cells than this, only what each primitive rules out by itself is used.
const MOST_SEARCHED: usize = 12;
/// A digit is taken to be possible if so many guesses do not refute it.
const MOST_GUESSES: usize = 200;

/// Its methods take the options of every cell of the grid, and read only its own.
#[derive(Clone, Default)]
pub struct Knot {
    pub cells: Vec<Cell>,
    /// For each cell, the others that it sees.
    rivals: Vec<Vec<Cell>>,
    pub primitives: Vec<Primitive>,
}

enum Answer {
    /// The options hold the way.
    Found,
    Refuted,
    Unknown,
}

impl Knot {
    /// `None` if a clue is not of this layout.
    pub fn of_clues(layout: &Layout, clues: &[Clue]) -> Option<Self> {
        let mut knot = Self::default();
        for clue in clues {
            knot.primitives.extend(clue.primitives(layout)?);
            clue.cells
                .iter()
                .for_each(|&cell| knot.add_cell(layout, cell));
        }
        // The cells of such a rule lie all over the grid, and nobody takes them in at once.
        if matches!(clues, [clue] if clue.piece(layout).is_some_and(Piece::is_loose)) {
            knot.rivals.iter_mut().for_each(Vec::clear);
        }
        Some(knot)
    }

    pub fn of(layout: &Layout, pattern: &Pattern) -> Option<Self> {
        let mut knot = Self::of_clues(layout, &pattern.clues)?;
        for part in &pattern.parts {
            match (part.role, part.digits.only(), &part.units[..]) {
                (Role::Pivot | Role::Cover, ..) => part
                    .cells
                    .iter()
                    .for_each(|&cell| knot.add_cell(layout, cell)),
                (_, Some(digit), [_]) => knot.add_need(layout, &part.cells, digit),
                _ => {}
            }
        }
        Some(knot)
    }

    pub fn add_cell(&mut self, layout: &Layout, cell: Cell) {
        if self.cells.contains(&cell) {
            return;
        }
        let mut seen = Vec::new();
        for (&other, rivals) in self.cells.iter().zip(&mut self.rivals) {
            if layout.sees(cell, other) {
                rivals.push(cell);
                seen.push(other);
            }
        }
        self.cells.push(cell);
        self.rivals.push(seen);
    }

    /// One of the cells has the digit.
    pub fn add_need(&mut self, layout: &Layout, cells: &[Cell], digit: Digit) {
        cells.iter().for_each(|&cell| self.add_cell(layout, cell));
        let cases = Cases::somewhere(cells, digit, layout.digits());
        self.primitives.push(Primitive::Cases(cases));
    }

    pub fn gather(&self, options: &[DigitSet]) -> Vec<DigitSet> {
        self.cells
            .iter()
            .map(|cell| options[cell.index()])
            .collect()
    }

    pub fn scatter(&self, own: &[DigitSet], options: &mut [DigitSet]) {
        for (cell, &digits) in self.cells.iter().zip(own) {
            options[cell.index()] = digits;
        }
    }

    pub fn open_count(&self, options: &[DigitSet]) -> usize {
        let cells = self.cells.iter();
        cells.filter(|cell| options[cell.index()].len() > 1).count()
    }

    /// What needs no guess: what each primitive rules out, and a lone digit from its peers. `None` if there is no way.
    pub fn settle(&self, options: &mut [DigitSet]) -> Option<()> {
        loop {
            let mut changed = false;
            for (cell, rivals) in self.cells.iter().zip(&self.rivals) {
                let digits = options[cell.index()];
                match digits.len() {
                    0 => return None,
                    1 => {
                        for rival in rivals {
                            changed |= digits.is_subset(options[rival.index()]);
                            options[rival.index()] -= digits;
                        }
                    }
                    _ => {}
                }
            }
            for primitive in &self.primitives {
                changed |= primitive.narrow(options)?;
            }
            if !changed {
                return Some(());
            }
        }
    }

    /// Leaves only the digits that some way has, and visits the ways that show this. `None` if there is no way.
    pub fn narrow(
        &self,
        options: &mut [DigitSet],
        visit: &mut dyn FnMut(&[DigitSet]),
    ) -> Option<()> {
        self.settle(options)?;
        if !(2..=MOST_SEARCHED).contains(&self.open_count(options)) {
            return Some(());
        }
        let (start, mut kept) = (
            self.gather(options),
            vec![DigitSet::EMPTY; self.cells.len()],
        );
        for (place, cell) in self.cells.iter().enumerate() {
            for digit in start[place] {
                if kept[place].contains(digit) {
                    continue;
                }
                self.scatter(&start, options);
                options[cell.index()] = DigitSet::of(digit);
                match self.search(options, &kept, &mut { MOST_GUESSES }) {
                    Answer::Refuted => {}
                    Answer::Unknown => kept[place] |= DigitSet::of(digit),
                    Answer::Found => {
                        kept.iter_mut()
                            .zip(&self.cells)
                            .for_each(|(kept, cell)| *kept |= options[cell.index()]);
                        visit(options);
                    }
                }
            }
            if kept[place].is_empty() {
                return None;
            }
        }
        self.scatter(&kept, options);
        Some(())
    }

    /// Whether each of the marks would leave no way. Their cells may lie outside.
    pub fn refutes(&self, layout: &Layout, options: &mut [DigitSet], marks: &[Mark]) -> bool {
        let before = self.gather(options);
        let is_dead = self.settle(options).is_none();
        let (settled, may_guess) = (
            self.gather(options),
            self.open_count(options) <= MOST_SEARCHED,
        );
        let mut is_refuted = |&Mark { cell, digit }: &Mark| {
            for (&own, &digits) in self.cells.iter().zip(&settled) {
                options[own.index()] = match layout.sees(cell, own) {
                    _ if own == cell => digits & DigitSet::of(digit),
                    true => digits.without(digit),
                    false => digits,
                };
            }
            let guesses = &mut if may_guess { MOST_GUESSES } else { 0 };
            matches!(self.search(options, &settled, guesses), Answer::Refuted)
        };
        let refutes = is_dead || marks.iter().all(&mut is_refuted);
        self.scatter(&before, options);
        refutes
    }

    /// Digits that are not yet `vouched` for are tried first, so that one way shows many.
    fn search(
        &self,
        options: &mut [DigitSet],
        vouched: &[DigitSet],
        guesses: &mut usize,
    ) -> Answer {
        if self.settle(options).is_none() {
            return Answer::Refuted;
        }
        let own = self.gather(options);
        let open = (0..own.len()).filter(|&place| own[place].len() > 1);
        let Some(place) = open.min_by_key(|&place| own[place].len()) else {
            return Answer::Found;
        };
        for digit in (own[place] - vouched[place])
            .iter()
            .chain(own[place] & vouched[place])
        {
            let Some(left) = guesses.checked_sub(1) else {
                return Answer::Unknown;
            };
            *guesses = left;
            self.scatter(&own, options);
            options[self.cells[place].index()] = DigitSet::of(digit);
            match self.search(options, vouched, guesses) {
                Answer::Refuted => {}
                answer => return answer,
            }
        }
        Answer::Refuted
    }

    /// Every way to fill the cells, in their order, unless there are more than `most`.
    pub fn ways(&self, options: &[DigitSet], most: usize) -> Option<Vec<Vec<Digit>>> {
        let (mut waiting, mut ways, mut options) =
            (vec![self.gather(options)], Vec::new(), options.to_vec());
        for _ in 0..MOST_GUESSES + 4 * most {
            let Some(own) = waiting.pop().filter(|_| ways.len() <= most) else {
                return (ways.len() <= most).then_some(ways);
            };
            self.scatter(&own, &mut options);
            if self.settle(&mut options).is_none() {
                continue;
            }
            let own = self.gather(&options);
            let Some(place) = own.iter().position(|digits| digits.len() > 1) else {
                ways.push(own.iter().filter_map(|digits| digits.first()).collect());
                continue;
            };
            let first = waiting.len();
            for digit in own[place] {
                waiting.insert(first, own.clone());
                waiting[first][place] = DigitSet::of(digit);
            }
        }
        None
    }
}
