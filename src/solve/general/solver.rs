//! The search itself: guess, propagate, learn, restart.

use super::chooser::Chooser;
use super::clauses::Clauses;
use super::cover::Cover;
use super::learn::Learner;
use super::limits::Limits;
use super::matching::has_room;
use super::restarts::Restarts;
use super::trail::{Conflict, Literal, Reason, Trail};
use crate::error::Result;
use crate::grid::{Digit, DigitSet, Layout};
use crate::solve::LARGEST_ORDERED;
use crate::solve::narrow::narrow;
use crate::stop::Stop;

const STEPS_BETWEEN_STOP_CHECKS: u64 = 64;
const CONFLICTS_IN_ORDER: u64 = 4;
const FIRST_CLAUSE_LIMIT: usize = 2000;
const CLAUSE_LIMIT_STEP: usize = 300;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum End {
    Solved,
    Exhausted,
    GaveUp,
}

pub struct Solver {
    trail: Trail,
    clauses: Clauses,
    limits: Limits,
    learner: Learner,
    chooser: Chooser,
    /// How much of the trail has been propagated.
    propagated: usize,
    /// Levels up to this one record which solutions have been reported, so only exhausting them may undo them.
    floor: usize,
    /// How the last search ended.
    end: End,
    steps: u64,
    conflicts: u64,
    restarts: Restarts,
    clause_limit: usize,
}

impl Solver {
    pub fn new(layout: &Layout, candidates: &[DigitSet]) -> Self {
        let cover = narrow(layout, candidates.to_vec())
            .filter(|candidates| layout.size() <= LARGEST_ORDERED || has_room(layout, candidates))
            .and_then(|candidates| {
                let cover = Cover::new(layout, &candidates);
                Some((Limits::new(layout, &cover, &candidates)?, cover))
            });
        let end = if cover.is_some() {
            End::GaveUp
        } else {
            End::Exhausted
        };
        let (limits, cover) = cover.unwrap_or_default();
        Self {
            clauses: Clauses::default(),
            limits,
            learner: Learner::new(cover.marks.len()),
            chooser: Chooser::new(&cover),
            propagated: 0,
            floor: 0,
            end,
            steps: 0,
            conflicts: 0,
            restarts: Restarts::new(&cover),
            clause_limit: FIRST_CLAUSE_LIMIT,
            trail: Trail::new(cover),
        }
    }

    pub fn next(&mut self, stop: Stop) -> Result<Option<Vec<Digit>>> {
        Ok((self.advance(u64::MAX, stop)? == End::Solved).then(|| self.solution()))
    }

    /// Moves to the next solution, unless that takes the total of conflicts past `effort`.
    pub fn advance(&mut self, effort: u64, stop: Stop) -> Result<End> {
        if self.end == End::Exhausted || (self.end == End::Solved && !self.exhaust_guess()) {
            return Ok(End::Exhausted);
        }
        self.end = End::GaveUp;
        self.end = self.search(None, effort, stop)?;
        Ok(self.end)
    }

    /// The digits, once a search has ended in a solution.
    pub fn solution(&self) -> Vec<Digit> {
        let Cover { decided, marks, .. } = &self.trail.cover;
        let mut digits = decided.clone();
        for (_, mark) in marks
            .iter()
            .enumerate()
            .filter(|&(variable, _)| self.trail.holds(Literal::of(variable)))
        {
            digits[mark.cell.index()] = mark.digit;
        }
        digits
    }

    /// After the first solution, forbids it with a clause and moves to another. Unlike [`Solver::advance`], this leaves
    /// the search free to go anywhere.
    pub fn has_another(&mut self, stop: Stop) -> Result<bool> {
        let clause: Vec<_> = self
            .trail
            .guesses
            .iter()
            .rev()
            .map(|&at| !self.trail.literals[at])
            .collect();
        let Some(level) = clause.len().checked_sub(1) else {
            return Ok(false);
        };
        self.backtrack(level);
        self.clauses
            .add(&clause, 0, self.conflicts, &mut self.trail);
        Ok(self.search(None, u64::MAX, stop)? == End::Solved)
    }

    /// After [`Solver::has_another`], the smallest solution but for the forbidden one. Each cell in turn takes the
    /// lowest digit that it can, and only digits below the best solution so far need a search.
    pub fn smallest(mut self, stop: Stop) -> Result<Vec<Digit>> {
        let mut best = self.solution();
        self.backtrack(0);
        for variable in 0..self.trail.cover.marks.len() {
            let (mark, literal) = (self.trail.cover.marks[variable], Literal::of(variable));
            self.restarts = Restarts::new(&self.trail.cover);
            if mark.digit < best[mark.cell.index()]
                && self.search(Some(literal), u64::MAX, stop)? == End::Solved
            {
                best = self.solution();
                self.backtrack(0);
            }
            if mark.digit == best[mark.cell.index()] && !self.trail.holds(literal) {
                self.trail.assign(literal, Reason::Choice);
            }
        }
        Ok(best)
    }

    /// Searches on, for a solution in which `wanted` holds.
    fn search(&mut self, wanted: Option<Literal>, effort: u64, stop: Stop) -> Result<End> {
        // Guessing in reading order at first gives a small solution, which spares `smallest` most later searches.
        let in_order_until = if wanted.is_some() {
            self.conflicts + CONFLICTS_IN_ORDER
        } else {
            0
        };
        loop {
            self.steps += 1;
            if self.steps.is_multiple_of(STEPS_BETWEEN_STOP_CHECKS) {
                stop.check()?;
            }
            if let Err(conflict) = self.propagate() {
                if self.trail.level() > self.floor {
                    self.learn(conflict);
                } else if !self.exhaust_guess() {
                    return Ok(End::Exhausted);
                }
                continue;
            }
            if self.conflicts > effort {
                return Ok(End::GaveUp);
            }
            if self.restarts.take_due() {
                self.restart();
            }
            let choose = || {
                if self.conflicts < in_order_until {
                    self.trail.first_open()
                } else {
                    self.chooser.choose(&self.trail)
                }
            };
            match wanted
                .filter(|&wanted| !self.trail.holds(wanted))
                .or_else(choose)
            {
                Some(literal) if self.trail.holds(!literal) => return Ok(End::Exhausted),
                Some(literal) => self.trail.guess(literal),
                None => return Ok(End::Solved),
            }
        }
    }

    fn propagate(&mut self) -> std::result::Result<(), Conflict> {
        loop {
            self.trail.fill_forced_groups()?;
            let Some(&literal) = self.trail.literals.get(self.propagated) else {
                if self.limits.propagate(&mut self.trail)? {
                    continue;
                }
                return Ok(());
            };
            self.propagated += 1;
            if literal.is_positive() {
                self.trail.exclude_rivals(literal)?;
            } else {
                self.limits.touch(literal, &self.trail.cover);
            }
            self.clauses.propagate(!literal, &mut self.trail)?;
        }
    }

    fn backtrack(&mut self, level: usize) {
        if let Some(&kept) = self.trail.guesses.get(level) {
            self.chooser.remember(&self.trail.literals[kept..]);
        }
        self.trail.backtrack(level);
        self.propagated = self.propagated.min(self.trail.literals.len());
    }

    /// Replaces the latest guess, which has no more solutions, by its opposite. Returns false if there is no guess.
    fn exhaust_guess(&mut self) -> bool {
        let Some(&at) = self.trail.guesses.last() else {
            return false;
        };
        let guess = self.trail.literals[at];
        self.floor = self.trail.level() - 1;
        self.backtrack(self.floor);
        self.trail.assign(!guess, Reason::Choice);
        true
    }

    fn learn(&mut self, conflict: Conflict) {
        self.conflicts += 1;
        self.restarts.count_conflict();
        let glue = self.learner.learn(
            conflict,
            &self.trail,
            &mut self.clauses,
            self.floor,
            self.conflicts,
        );
        self.chooser
            .blame(&self.learner.involved, &self.trail.cover);
        let level = self
            .learner
            .clause
            .get(1)
            .map_or(0, |&second| self.trail.level_of(second));
        self.backtrack(level.max(self.floor));
        self.clauses
            .add(&self.learner.clause, glue, self.conflicts, &mut self.trail);
    }

    fn restart(&mut self) {
        self.backtrack(self.floor);
        if self.clauses.len() > self.clause_limit {
            self.clauses.forget_half();
            self.clause_limit = self.clause_limit.max(self.clauses.len()) + CLAUSE_LIMIT_STEP;
        }
    }
}
