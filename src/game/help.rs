//! Hints, checking and solving.

use super::Game;
use super::lesson::{OpenLesson, Subject};
use super::position::Position;
use crate::grid::{Board, Cell, DigitSet, Mark};
use crate::logic::hint::{self, Hint, HintKind, Mistake, Move, Prefer, Request};
use crate::logic::{Family, TechniqueSet};
use crate::{Error, Result, Stop, rate, solve};

impl Game {
    /// Opens a hint, or tells more of the lesson that is open.
    pub(super) fn hint(&mut self, prefer: Prefer, stop: Stop) -> Result<()> {
        if let Some(lesson) = &mut self.lesson {
            lesson.tell_more();
        } else if let Some(hint) = self.next_hint(prefer, stop)? {
            self.lesson = Some(OpenLesson::of_hint(hint, prefer == Prefer::Natural));
        }
        Ok(())
    }

    pub(super) fn close(&mut self) {
        self.lesson = None;
        self.arrive();
    }

    pub(super) fn eliminate(&mut self) -> Result<()> {
        let mut position = self.position().clone();
        let marks = Vec::from_iter(self.lesson.iter().flat_map(OpenLesson::eliminations));
        for &mark in &marks {
            position.eliminate(mark)?;
        }
        self.go(position);
        if let Some(&last) = marks.last() {
            self.follow_eliminations(last);
        }
        Ok(())
    }

    pub(super) fn follow_eliminations(&mut self, made: Mark) {
        if let Some(lesson) = &mut self.lesson {
            lesson.follow(made, &self.shelf.current().position().board);
        }
    }

    /// Explains an entry, on the board without any of the player's mistakes.
    pub(super) fn why(&mut self, cell: Cell, stop: Stop) -> Result<()> {
        let asked_on = self.position().board.clone();
        if asked_on.entry(cell) == 0 || !self.start(stop)? {
            return Ok(());
        }
        let mut sound = asked_on.clone();
        sound.erase(cell)?;
        for mistaken in hint::mistakes(&sound, stop)? {
            sound.erase(mistaken)?;
            sound.set_struck(mistaken, DigitSet::EMPTY)?;
        }
        let claim = Move::Place(Mark::new(cell, asked_on.entry(cell)));
        let verdict = hint::judge(&sound, claim, &self.techniques().into(), stop)?;
        self.lesson = Some(OpenLesson::of_verdict(verdict, asked_on));
        Ok(())
    }

    /// Does what the lesson says.
    pub(super) fn fill(&mut self, prefer: Prefer, stop: Stop) -> Result<()> {
        let hint = match self.lesson.take().map(|lesson| lesson.subject) {
            Some(Subject::Verdict(verdict)) => return self.write(verdict.claim.mark().cell, 0),
            Some(Subject::Hint(hint)) => Some(hint),
            None => self.next_hint(prefer, stop)?,
        };
        let Some(hint) = hint else { return Ok(()) };
        let mut position = self.position().clone();
        match hint.kind {
            HintKind::Mistake(Mistake::Struck(mark)) => position.restore(mark)?,
            HintKind::Mistake(mistake) => position.board.erase(mistake.cell())?,
            _ => {
                let mut later = position.board.clone();
                hint.apply_to(&mut later)?;
                position = self.advanced_to(&later)?;
            }
        }
        self.go(position);
        Ok(())
    }

    pub(super) fn fill_all(&mut self, stop: Stop) -> Result<()> {
        match self.next_hint(Prefer::Easiest, stop)?.map(|hint| hint.kind) {
            None => {}
            Some(HintKind::Mistake(_)) => _ = self.say("mistake_first"),
            Some(_) => {
                let board = &self.position().board;
                let walkthrough = hint::walkthrough(board, &self.techniques().into(), stop)?;
                self.go(self.advanced_to(&walkthrough.boards()[walkthrough.steps.len()])?);
                if !walkthrough.is_solved() {
                    let placed = walkthrough.steps.iter().map(|step| step.placements.len());
                    self.say("filled_some").count = placed.sum();
                }
            }
        }
        Ok(())
    }

    pub(super) fn check(&mut self, stop: Stop) -> Result<()> {
        if self.start(stop)? {
            let board = &self.position().board;
            let cells = hint::mistakes(board, stop)?;
            let key = match board {
                _ if !cells.is_empty() => "mistakes",
                board if board.is_solved() => "solved",
                _ => "no_mistakes",
            };
            self.say(key).cells = cells;
        }
        Ok(())
    }

    pub(super) fn solve(&mut self, stop: Stop) -> Result<()> {
        if self.start(stop)? {
            let board = &self.position().board;
            // Of several solutions, one that keeps the player's entries comes first.
            let digits = match solve::solution(board, stop)? {
                Some(digits) => digits,
                None => solve::solution(&board.puzzle(), stop)?.ok_or(Error::NoSolution)?,
            };
            self.go(Position::opening(board.puzzle().with_entries(&digits)?));
        }
        Ok(())
    }

    pub(super) fn rate(&mut self, stop: Stop) -> Result<()> {
        if self.start(stop)? {
            match rate::rate(&self.position().board, stop) {
                Ok(rating) => self.say("rated").rating = Some(rating),
                Err(Error::MultipleSolutions { .. }) => _ = self.say("several_solutions"),
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    /// A hint that can be applied. If there is none, the game says why.
    fn next_hint(&mut self, prefer: Prefer, stop: Stop) -> Result<Option<Hint>> {
        if !self.start(stop)? {
            return Ok(None);
        }
        if self.families.is_empty() {
            self.say("no_techniques");
            return Ok(None);
        }
        let request = Request {
            prefer,
            after: self.shelf.current().last_filled(),
            ..self.techniques().into()
        };
        let hint = hint::hint(&self.position().board, &request, stop)?;
        if hint.kind.cell().is_none() {
            self.say(hint.kind.id());
            return Ok(None);
        }
        Ok(Some(hint))
    }

    fn techniques(&self) -> TechniqueSet {
        let ladder = TechniqueSet::default().iter();
        // No killer can be solved without those of cages.
        let is_chosen =
            |family: Family| family.reads_rules() || self.families.contains(&family.id());
        let chosen = ladder.filter(|technique| is_chosen(technique.family()));
        chosen.collect()
    }

    /// Takes a later board's digits, and its eliminations only if all candidates are in view anyway.
    fn advanced_to(&self, later: &Board) -> Result<Position> {
        let mut position = self.position().clone();
        for cell in later.layout().cells().filter(|_| self.shows_candidates) {
            for digit in later.struck(cell) - position.board.struck(cell) {
                position.eliminate(Mark::new(cell, digit))?;
            }
        }
        position.board = position.board.with_entries(later.digits())?;
        Ok(position)
    }
}
