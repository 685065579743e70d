//! The independent reference: fill blanks in reading order, trying each digit from the lowest.

use sudoku_hint::grid::{Board, Cage, Cell, Digit};

type Passes = dyn Fn(&[i32]) -> bool;

/// Something that the digits of these cells must pass, once they are all filled.
pub struct Test {
    pub cells: Vec<usize>,
    pub passes: Box<Passes>,
}

impl Test {
    pub fn allows(&self, grid: &[Digit]) -> bool {
        let digits = self.cells.iter().map(|&cell| i32::from(grid[cell]));
        digits.clone().any(|digit| digit == 0) || (self.passes)(&Vec::from_iter(digits))
    }
}

/// The first `limit` solutions, or `None` if finding them takes this method too long.
pub fn solutions(board: &Board, limit: usize) -> Option<Vec<Vec<Digit>>> {
    solutions_passing(board, &[], limit)
}

pub fn solutions_passing(board: &Board, tests: &[Test], limit: usize) -> Option<Vec<Vec<Digit>>> {
    let layout = board.layout();
    let tests_of =
        |cell: Cell| Vec::from_iter(tests.iter().filter(|it| it.cells.contains(&cell.index())));
    let mut search = Backtracker {
        board,
        digits: board.digits().to_vec(),
        cages: Vec::from_iter(layout.cells().map(|cell| layout.cages_of(cell).collect())),
        tests: layout.cells().map(tests_of).collect(),
        found: Vec::new(),
        limit,
        steps: 60_000,
    };
    let is_sound = |cell: Cell| board.digit(cell) == 0 || search.fits(cell, board.digit(cell));
    if layout.cells().all(is_sound) && tests.iter().all(|test| test.allows(board.digits())) {
        search.fill(0)?;
    }
    Some(search.found)
}

struct Backtracker<'a> {
    board: &'a Board,
    digits: Vec<Digit>,
    /// By cell.
    cages: Vec<Vec<&'a Cage>>,
    tests: Vec<Vec<&'a Test>>,
    found: Vec<Vec<Digit>>,
    limit: usize,
    steps: u32,
}

impl Backtracker<'_> {
    fn fits(&self, cell: Cell, digit: Digit) -> bool {
        self.board.allowed(cell).contains(digit)
            && self
                .board
                .layout()
                .peers(cell)
                .iter()
                .all(|peer| self.digits[peer.index()] != digit)
            && self.suits_cages(cell, digit)
    }

    fn suits_cages(&self, cell: Cell, digit: Digit) -> bool {
        self.cages[cell.index()].iter().all(|cage| {
            let others = cage.cells.iter().filter(|&&other| other != cell);
            let mut others = others.map(|other| self.digits[other.index()]);
            let total = i32::from(digit) + others.clone().map(i32::from).sum::<i32>();
            let blanks = others.clone().filter(|&other| other == 0).count() as i32;
            let reach = total + blanks..=total + blanks * self.board.layout().size() as i32;
            others.all(|other| other != digit) && cage.sum.is_none_or(|sum| reach.contains(&sum))
        })
    }

    fn fill(&mut self, from: usize) -> Option<()> {
        self.steps = self.steps.checked_sub(1)?;
        let Some(blank) = (from..self.digits.len()).find(|&cell| self.digits[cell] == 0) else {
            self.found.push(self.digits.clone());
            return Some(());
        };
        for digit in self.board.layout().digits() {
            if self.found.len() < self.limit && self.fits(Cell::new(blank), digit) {
                self.digits[blank] = digit;
                if self.tests[blank]
                    .iter()
                    .all(|test| test.allows(&self.digits))
                {
                    self.fill(blank + 1)?;
                }
                self.digits[blank] = 0;
            }
        }
        Some(())
    }
}
