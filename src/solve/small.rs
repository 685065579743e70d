//! Boards up to 9×9, one or many: the lanes first, then the general solver for any that they give up on.

use std::slice;

use super::lanes::{Backend, Event, Goal, Node, Shape, search};
use super::{Outcome, Solutions, general};
use crate::error::Result;
use crate::grid::{Board, Digit, DigitSet, Layout};
use crate::stop::Stop;

/// A board in reading order, with 0 for a blank. A grid below 9×9 takes only the start.
pub type Line = [Digit; 81];

/// Like a [`Line`], but each cell's candidates: bit `digit - 1` stands for `digit`.
pub type Masks = [u16; 81];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u8)]
pub enum Verdict {
    Unique,
    Multiple,
    Unsolvable,
    Conflict,
    /// A digit is too large for the grid.
    #[default]
    Malformed,
}

impl Verdict {
    #[inline]
    fn of_count(count: u64) -> Self {
        match count {
            0 => Self::Unsolvable,
            1 => Self::Unique,
            _ => Self::Multiple,
        }
    }
}

/// Writes a numbered board into a node, or returns false if it is malformed.
trait Load: Fn(usize, &mut Node) -> bool + Copy {
    fn candidates(self, layout: &Layout, board: usize) -> Vec<DigitSet> {
        let mut node = Node::EMPTY;
        self(board, &mut node);
        node.candidates(layout.cell_count())
    }
}

impl<F: Fn(usize, &mut Node) -> bool + Copy> Load for F {}

fn only(candidates: &[DigitSet]) -> impl Load {
    move |_, node: &mut Node| {
        node.set_candidates(candidates.iter().copied());
        true
    }
}

impl Backend {
    /// Writes the smallest solution of a classic board, or zeros. No classic board takes long enough to need a [`Stop`].
    pub fn solve_line(&self, puzzle: &Line, solution: &mut Line) -> Verdict {
        let mut verdict = [Verdict::default()];
        self.solve_lines(
            &Layout::CLASSIC,
            slice::from_ref(puzzle),
            solution,
            &mut verdict,
            Stop::NEVER,
        )
        .expect("only a stop can fail it");
        verdict[0]
    }

    /// Solves on one thread. Each puzzle has a verdict, and a digit of `solutions` for each cell of the layout.
    pub fn solve_lines(
        &self,
        layout: &Layout,
        puzzles: &[Line],
        solutions: &mut [Digit],
        verdicts: &mut [Verdict],
        stop: Stop,
    ) -> Result<()> {
        self.solve_each(
            layout,
            |board, node| self.read(layout, &puzzles[board], node),
            solutions,
            verdicts,
            stop,
        )?;
        let solutions = solutions.chunks_exact_mut(layout.cell_count());
        for ((puzzle, solution), verdict) in puzzles.iter().zip(solutions).zip(verdicts) {
            if matches!(verdict, Verdict::Unsolvable | Verdict::Malformed) {
                solution.fill(0);
                if *verdict == Verdict::Unsolvable && has_conflict(layout, puzzle) {
                    *verdict = Verdict::Conflict;
                }
            }
        }
        Ok(())
    }

    /// Counts each puzzle's solutions, on one thread. A malformed puzzle gets -1.
    pub fn count_lines(
        &self,
        layout: &Layout,
        puzzles: &[Line],
        limit: Option<u64>,
        counts: &mut [i64],
        stop: Stop,
    ) -> Result<()> {
        self.count_each(
            layout,
            |board, node| self.read(layout, &puzzles[board], node),
            limit,
            counts,
            stop,
        )
    }

    /// [`Backend::count_lines`] for boards stated as candidates.
    pub fn count_masks(
        &self,
        layout: &Layout,
        boards: &[Masks],
        limit: Option<u64>,
        counts: &mut [i64],
        stop: Stop,
    ) -> Result<()> {
        let load = |board: usize, node: &mut Node| {
            let masks = &boards[board][..layout.cell_count()];
            node.set_candidates(masks.iter().map(|&mask| DigitSet(mask.into())));
            true
        };
        self.count_each(layout, load, limit, counts, stop)
    }

    pub(super) fn solve(
        &self,
        layout: &Layout,
        candidates: &[DigitSet],
        stop: Stop,
    ) -> Result<Outcome> {
        let (mut solution, mut verdict) = (vec![0; candidates.len()], [Verdict::default()]);
        self.solve_each(layout, only(candidates), &mut solution, &mut verdict, stop)?;
        let count = match verdict {
            [Verdict::Unique] => 1,
            [Verdict::Multiple] => 2,
            _ => 0,
        };
        Ok(Outcome {
            count,
            solution: (count > 0).then_some(solution),
        })
    }

    pub(super) fn count(
        &self,
        layout: &Layout,
        candidates: &[DigitSet],
        limit: u64,
        stop: Stop,
    ) -> Result<u64> {
        let mut count = [0];
        self.count_each(layout, only(candidates), Some(limit), &mut count, stop)?;
        Ok(count[0] as u64)
    }

    pub(super) fn collect(
        &self,
        layout: &Layout,
        candidates: &[DigitSet],
        limit: usize,
        stop: Stop,
    ) -> Result<Vec<Vec<Digit>>> {
        let (mut found, mut gave_up) = (Vec::new(), false);
        let report = |_, event: Event| match event {
            Event::Solution(node) => {
                let mut solution = vec![0; candidates.len()];
                self.write(node, &mut solution);
                found.push(solution);
            }
            Event::Counted(_) => {}
            Event::GaveUp => gave_up = true,
        };
        search(
            (self, Shape::of(layout)),
            Goal::UpTo(limit as u64),
            1,
            only(candidates),
            report,
            stop,
        )?;
        if gave_up {
            general::collect(layout, candidates, limit, stop)
        } else {
            Ok(found)
        }
    }

    /// Returns false if a digit is too large for the grid.
    #[inline]
    fn read(&self, layout: &Layout, line: &Line, node: &mut Node) -> bool {
        if layout.size() == 9 {
            return self.read_line(line, node);
        }
        let givens = &line[..layout.cell_count()];
        let fits = givens
            .iter()
            .all(|&digit| usize::from(digit) <= layout.size());
        if fits {
            node.set_candidates(givens.iter().map(|&digit| match digit {
                0 => layout.digits(),
                digit => DigitSet::of(digit),
            }));
        }
        fits
    }

    #[inline]
    fn write(&self, node: &Node, solution: &mut [Digit]) {
        if let Ok(line) = solution.try_into() {
            return self.write_line(node, line);
        }
        let mut line = [0; 81];
        self.write_line(node, &mut line);
        solution.copy_from_slice(&line[..solution.len()]);
    }

    /// Leaves the solution of a board that has none as it was.
    fn solve_each(
        &self,
        layout: &Layout,
        load: impl Load,
        solutions: &mut [Digit],
        verdicts: &mut [Verdict],
        stop: Stop,
    ) -> Result<()> {
        verdicts.fill(Verdict::Malformed);
        let (lanes, cells) = ((self, Shape::of(layout)), layout.cell_count());
        let place = |board: usize| board * cells..(board + 1) * cells;
        let (boards, mut several, mut stubborn) = (verdicts.len(), Vec::new(), Vec::new());
        let report = |board: usize, event: Event| match event {
            Event::Solution(node) => self.write(node, &mut solutions[place(board)]),
            Event::Counted(count) => {
                verdicts[board] = Verdict::of_count(count);
                if count > 1 {
                    several.push(board);
                }
            }
            Event::GaveUp => stubborn.push(board),
        };
        search(lanes, Goal::UpTo(2), boards, load, report, stop)?;

        if lanes.1.rules.is_some() {
            // One lane alone, guessing in reading order, could take for ever.
            for board in several {
                let mut all = Solutions::within(layout, load.candidates(layout, board));
                solutions[place(board)].copy_from_slice(&all.next(stop)?.expect("it has several"));
            }
        } else if !several.is_empty() {
            let report = |index: usize, event: Event| match event {
                Event::Solution(node) => self.write(node, &mut solutions[place(several[index])]),
                Event::Counted(_) => {}
                Event::GaveUp => stubborn.push(several[index]),
            };
            search(
                lanes,
                Goal::Smallest,
                several.len(),
                |index, node| load(several[index], node),
                report,
                stop,
            )?;
        }

        for board in stubborn {
            stop.check()?;
            let Outcome { count, solution } =
                general::solve(layout, &load.candidates(layout, board), stop)?;
            verdicts[board] = Verdict::of_count(count.into());
            if let Some(solution) = solution {
                solutions[place(board)].copy_from_slice(&solution);
            }
        }
        Ok(())
    }

    fn count_each(
        &self,
        layout: &Layout,
        load: impl Load,
        limit: Option<u64>,
        counts: &mut [i64],
        stop: Stop,
    ) -> Result<()> {
        let limit = limit.unwrap_or(u64::MAX);
        counts.fill(-1);
        let (boards, mut stubborn) = (counts.len(), Vec::new());
        let report = |board: usize, event: Event| match event {
            Event::Solution(_) => {}
            Event::Counted(count) => counts[board] = count.min(limit) as i64,
            Event::GaveUp => stubborn.push(board),
        };
        let lanes = (self, Shape::of(layout));
        search(lanes, Goal::UpTo(limit.max(1)), boards, load, report, stop)?;
        for board in stubborn {
            stop.check()?;
            counts[board] =
                general::count(layout, &load.candidates(layout, board), limit, stop)? as i64;
        }
        Ok(())
    }
}

fn has_conflict(layout: &Layout, puzzle: &Line) -> bool {
    if layout.has_rules() {
        let board = Board::new(layout.clone(), puzzle[..layout.cell_count()].to_vec());
        return board.is_ok_and(|board| !board.conflicts().is_empty());
    }
    layout.units().any(|unit| {
        let givens = layout
            .cells_of(unit)
            .iter()
            .map(|cell| puzzle[cell.index()])
            .filter(|&digit| digit != 0);
        givens.clone().collect::<DigitSet>().len() < givens.count()
    })
}
