//! What is on the screen, with the two things that a pencil can mean kept apart.
//!
//! An *elimination* says that a digit cannot go in a cell. It is a struck mark of the board, so hints build on it and
//! it can be a mistake. A *reminder* says only that a digit might, so hints never read it.

use crate::Result;
use crate::grid::{Board, Cell, Digit, DigitSet, Mark};
use crate::logic::hint::marks_look_partial;

#[derive(Clone, PartialEq)]
pub struct Position {
    pub board: Board,
    /// For each cell. One that a peer's digit rules out is hidden, not lost, so it is back when that digit is erased.
    pub reminders: Vec<DigitSet>,
    /// While a puzzle is being typed in, digits are givens.
    pub is_editing: bool,
}

/// All that a player can change in one cell.
#[derive(Clone, Copy, PartialEq)]
pub struct Square {
    pub given: Digit,
    pub entry: Digit,
    pub struck: DigitSet,
    pub reminders: DigitSet,
}

impl Position {
    /// A board does not say what its notes mean. They are eliminations too, unless they look like a few reminders.
    pub fn opening(board: Board) -> Self {
        let cells = board.layout().cells();
        Self {
            reminders: cells.map(|cell| board.notes(cell)).collect(),
            is_editing: is_blank(&board),
            board: if marks_look_partial(&board) {
                board.without_struck()
            } else {
                board
            },
        }
    }

    /// `puzzle` gives the layout, the symbols, the instructions and what each cell allows.
    pub fn from_squares(puzzle: &Board, squares: &[Square], is_editing: bool) -> Result<Self> {
        let layout = puzzle.layout();
        let allowed = Vec::from_iter(layout.cells().map(|cell| puzzle.allowed(cell)));
        let givens = squares.iter().map(|square| square.given).collect();
        let board = Board::new(layout.clone(), givens)?
            .with_entries(&Vec::from_iter(squares.iter().map(|square| square.entry)))?
            .with_struck(&Vec::from_iter(squares.iter().map(|square| square.struck)))?
            .with_allowed(&allowed)?
            .with_instructions_of(puzzle)
            .with_symbols(puzzle.symbols().clone())?;
        Ok(Self {
            board,
            reminders: squares.iter().map(|square| square.reminders).collect(),
            is_editing,
        })
    }

    pub fn squares(&self) -> Vec<Square> {
        let square = |cell| Square {
            given: self.board.given(cell),
            entry: self.board.entry(cell),
            struck: self.board.struck(cell),
            reminders: self.reminders[cell.index()],
        };
        self.board.layout().cells().map(square).collect()
    }

    pub fn editing(&self, is_editing: bool) -> Self {
        Self {
            is_editing,
            ..self.clone()
        }
    }

    pub fn has_work(&self) -> bool {
        let has_reminders = self.reminders.iter().any(|digits| !digits.is_empty());
        self.board.has_entries() || self.board.has_struck() || has_reminders
    }

    /// Whether the cell shows all its candidates, so that to rub one out is to eliminate it.
    pub fn shows_all(&self, cell: Cell, shows_candidates: bool) -> bool {
        shows_candidates || self.board.allowed(cell) != self.board.layout().digits()
    }

    pub fn marks_in_view(&self, cell: Cell, shows_candidates: bool) -> DigitSet {
        if self.shows_all(cell, shows_candidates) {
            self.board.candidates(cell)
        } else {
            self.board.candidates(cell) & self.reminders[cell.index()]
        }
    }

    /// The board whose notes are the marks in view.
    pub fn as_seen(&self, shows_candidates: bool) -> Board {
        let layout = self.board.layout();
        let struck = |cell: Cell| {
            let reminders = self.reminders[cell.index()];
            let is_in_view = match self.board.digit(cell) {
                0 => !self.marks_in_view(cell, false).is_empty(),
                _ => !reminders.is_empty(),
            };
            if is_in_view && !self.shows_all(cell, shows_candidates) {
                self.board.struck(cell) | (layout.digits() - reminders)
            } else {
                self.board.struck(cell)
            }
        };
        let struck = Vec::from_iter(layout.cells().map(struck));
        let seen = self.board.clone().with_struck(&struck);
        seen.expect("there is a set for each cell")
    }

    /// A cell left with no reminder gets its other candidates, so that the elimination can be seen.
    pub fn eliminate(&mut self, mark: Mark) -> Result<()> {
        let Mark { cell, digit } = mark;
        self.board.eliminate(mark)?;
        self.reminders[cell.index()] = if self.marks_in_view(cell, false).is_empty() {
            self.board.notes(cell)
        } else {
            self.reminders[cell.index()].without(digit)
        };
        Ok(())
    }

    pub fn restore(&mut self, mark: Mark) -> Result<()> {
        self.board.restore(mark)?;
        let reminders = &mut self.reminders[mark.cell.index()];
        *reminders = reminders.with(mark.digit);
        // Reminders of every digit are what an elimination left behind, not the player's.
        if *reminders == self.board.layout().digits() {
            *reminders = DigitSet::EMPTY;
        }
        Ok(())
    }

    pub fn clear_marks(&mut self, cell: Cell) -> Result<()> {
        self.reminders[cell.index()] = DigitSet::EMPTY;
        self.board.set_struck(cell, DigitSet::EMPTY)
    }
}

pub fn is_blank(board: &Board) -> bool {
    !board.has_allowed()
        && !board.layout().has_rules()
        && board.digits().iter().all(|&digit| digit == 0)
}
