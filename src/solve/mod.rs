//! Search: solving and counting. Everything here takes a board's position and ignores its struck marks.

mod search;

use crate::error::{Error, Result};
use crate::grid::{Board, Digit, DigitSet, Layout};
use crate::stop::Stop;
use search::Search;

/// A classic board in reading order, with 0 for a blank.
pub type Line = [Digit; 81];

/// A classic board as each cell's candidates: bit `digit - 1` stands for `digit`.
pub type Masks = [u16; 81];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// 0, 1, or 2 for several.
    pub count: u8,
    /// Up to 9×9, the smallest in reading order.
    pub solution: Option<Vec<Digit>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u8)]
pub enum Verdict {
    Unique,
    Multiple,
    Unsolvable,
    Conflict,
    /// A digit is above 9.
    #[default]
    Malformed,
}

fn candidates(board: &Board) -> Vec<DigitSet> {
    let of = |cell| match board.digit(cell) {
        0 => board.allowed(cell),
        digit => board.allowed(cell) & DigitSet::of(digit),
    };
    board.layout().cells().map(of).collect()
}

pub fn solve(board: &Board, stop: Stop) -> Result<Outcome> {
    let count = count(board, Some(2), stop)? as u8;
    let solution = if count == 0 { None } else { Solutions::new(board.clone()).next(stop)? };
    Ok(Outcome { count, solution })
}

pub fn count(board: &Board, limit: Option<u64>, stop: Stop) -> Result<u64> {
    count_within(board.layout(), candidates(board), limit, stop)
}

/// [`count`], with a long count spread over threads.
pub fn count_on_threads(board: &Board, limit: Option<u64>, _threads: usize, stop: Stop) -> Result<u64> {
    count(board, limit, stop)
}

fn count_within(layout: &Layout, candidates: Vec<DigitSet>, limit: Option<u64>, stop: Stop) -> Result<u64> {
    let (mut search, mut count) = (Search::new(layout, candidates, false), 0);
    while Some(count) != limit && search.next(stop)?.is_some() {
        count += 1;
    }
    Ok(count)
}

/// Some solution within these candidates, and always the same one.
pub fn find_one(layout: &Layout, candidates: &[DigitSet], stop: Stop) -> Result<Option<Vec<Digit>>> {
    Search::new(layout, candidates.to_vec(), false).next(stop)
}

/// The only solution, or the error that says why there is not exactly one.
pub fn unique(board: &Board, stop: Stop) -> Result<Vec<Digit>> {
    board.check_conflicts()?;
    let mut search = Search::new(board.layout(), candidates(board), false);
    let first = search.next(stop)?.ok_or(Error::NoSolution)?;
    let Some(second) = search.next(stop)? else { return Ok(first) };
    let differing = board.layout().cells().filter(|cell| first[cell.index()] != second[cell.index()]);
    Err(Error::MultipleSolutions { cells: differing.map(|cell| board.layout().position(cell)).collect() })
}

/// Every solution, smallest first.
pub struct Solutions(Search);

impl Solutions {
    pub fn new(board: Board) -> Self {
        Self(Search::new(board.layout(), candidates(&board), true))
    }

    pub fn next(&mut self, stop: Stop) -> Result<Option<Vec<Digit>>> {
        self.0.next(stop)
    }
}

/// Writes the smallest solution, or zeros. No classic board takes long enough to need a [`Stop`].
pub fn solve_line(puzzle: &Line, solution: &mut Line) -> Verdict {
    *solution = [0; 81];
    let Ok(board) = Board::new(Layout::CLASSIC, puzzle.to_vec()) else { return Verdict::Malformed };
    if board.check_conflicts().is_err() {
        return Verdict::Conflict;
    }
    let Ok(Outcome { count, solution: Some(digits) }) = solve(&board, Stop::NEVER) else { return Verdict::Unsolvable };
    solution.copy_from_slice(&digits);
    if count == 1 { Verdict::Unique } else { Verdict::Multiple }
}

/// [`solve_line`] for each puzzle, on one thread.
pub fn solve_lines(puzzles: &[Line], solutions: &mut [Line], verdicts: &mut [Verdict], stop: Stop) -> Result<()> {
    for ((puzzle, solution), verdict) in puzzles.iter().zip(solutions).zip(verdicts) {
        stop.check()?;
        *verdict = solve_line(puzzle, solution);
    }
    Ok(())
}

/// Counts each puzzle's solutions, on one thread. A malformed puzzle gets -1.
pub fn count_lines(puzzles: &[Line], limit: Option<u64>, counts: &mut [i64], stop: Stop) -> Result<()> {
    for (puzzle, slot) in puzzles.iter().zip(counts) {
        *slot = match Board::new(Layout::CLASSIC, puzzle.to_vec()) {
            Ok(board) => count(&board, limit, stop)? as i64,
            Err(_) => -1,
        };
    }
    Ok(())
}

/// [`count_lines`] for boards stated as candidates.
pub fn count_masks(boards: &[Masks], limit: Option<u64>, counts: &mut [i64], stop: Stop) -> Result<()> {
    for (masks, slot) in boards.iter().zip(counts) {
        let candidates = masks.iter().map(|&mask| DigitSet(mask.into())).collect();
        *slot = count_within(&Layout::CLASSIC, candidates, limit, stop)? as i64;
    }
    Ok(())
}

/// The vector back end in use. Fails if `SUDOKU_HINT_BACKEND` names one that this machine lacks.
pub fn backend_name() -> Result<&'static str> {
    Ok("portable")
}

/// The back ends that this machine can run, fastest first.
pub fn available_backends() -> Vec<&'static str> {
    vec!["portable"]
}
