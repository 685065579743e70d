//! What a step, a hint and a verdict each show, and what they keep back.

use super::Picture;
use super::evidence::Evidence;
use super::look::Look;
use crate::Result;
use crate::explain::words::{self, Language};
use crate::explain::{Lesson, Reveal, sight};
use crate::grid::{Board, Cell, Mark};
use crate::logic::hint::{Hint, HintKind, Mistake, Verdict};
use crate::logic::{Step, Technique};

/// With more steps than this on one board, the lesser ones show only what they remove.
const MOST_ASIDES: usize = 3;

impl Picture {
    /// `board` is the position before the step.
    pub fn step(board: &Board, step: &Step, reveal: Reveal, language: Language) -> Self {
        let mut picture = Self::new(board, words::step(board, step, reveal, language), language);
        picture.show_step(board, step, reveal, &[]);
        picture
    }

    /// It draws the step numbered `only`, or else the hardest in full and the others lightly.
    pub fn hint(
        hint: &Hint,
        reveal: Reveal,
        only: Option<i64>,
        language: Language,
    ) -> Result<Self> {
        let description = match only {
            Some(number) => words::hint_step(hint, reveal, number, language)?,
            None => words::hint(hint, reveal, language),
        };
        let mut picture = Self::new(&hint.board, description, language);
        let Some(cell) = hint.kind.cell() else {
            return Ok(picture);
        };
        let lesson = Lesson::new(&hint.board, hint.kind.steps());
        match (reveal, only, &hint.kind) {
            (Reveal::Digit, ..) => picture.show_digit(hint),
            (Reveal::Region | Reveal::Cell | Reveal::Technique, None, _) | (Reveal::Cell, ..) => {
                picture.show_region(hint, reveal);
            }
            (_, _, &HintKind::Mistake(mistake)) => picture.show_mistake(mistake, reveal),
            (_, Some(number), _) => picture.show_page(&lesson, lesson.index(number)?, reveal, cell),
            (_, None, _) => picture.show_lesson(&lesson, reveal, cell),
        }
        Ok(picture)
    }

    /// The cell of the move is pink, and the steps are drawn as a hint's are.
    pub fn verdict(verdict: &Verdict, only: Option<i64>, language: Language) -> Result<Self> {
        let (board, mark) = (&verdict.board, verdict.claim.mark());
        let mut picture = Self::new(board, words::verdict(verdict, only, language)?, language);
        let lesson = Lesson::new(board, &verdict.steps);
        match only {
            Some(number) => {
                picture.show_page(&lesson, lesson.index(number)?, Reveal::Answer, mark.cell)
            }
            None => picture.show_lesson(&lesson, Reveal::Answer, mark.cell),
        }
        if verdict.steps.is_empty() {
            for twin in sight::twins(board, mark) {
                picture.evidence.ringed.insert(twin);
                picture
                    .evidence
                    .cite_between(board.layout(), twin, mark.cell);
            }
            picture.evidence.marks.insert(mark, Look::START);
            picture.evidence.means(Look::START, "move");
        }
        Ok(picture)
    }

    fn show_digit(&mut self, hint: &Hint) {
        let (board, digit) = (&hint.board, sight::digit_to_look_at(hint));
        let holders = board
            .layout()
            .cells()
            .filter(|&cell| Some(board.digit(cell)) == digit);
        self.evidence.ringed.extend(holders);
        self.sought = digit;
        self.has_key = true;
    }

    fn show_region(&mut self, hint: &Hint, reveal: Reveal) {
        let region = sight::region(hint);
        self.evidence.point_to(region);
        self.hinted = hint.kind.cell().filter(|_| reveal >= Reveal::Cell);
        if matches!(hint.kind, HintKind::Placement { .. }) {
            self.veiled = match (self.hinted, region) {
                (None, Some(unit)) => hint.board.layout().cells_of(unit).to_vec(),
                (cell, _) => Vec::from_iter(cell),
            };
        }
    }

    fn show_mistake(&mut self, mistake: Mistake, reveal: Reveal) {
        self.open_up();
        self.hinted = Some(mistake.cell());
        match mistake {
            Mistake::Entry { cell, .. } => {
                let entry = Mark::new(cell, self.board.digit(cell));
                self.wrong_entry = Some(cell);
                let broken = self
                    .board
                    .broken_cages()
                    .filter(|cage| cage.cells.contains(&cell));
                self.evidence
                    .groups
                    .extend(broken.map(|cage| (cage.cells.clone(), Look::DEAD_END)));
                self.evidence
                    .ringed
                    .extend(sight::twins(&self.board, entry));
                self.evidence.show_broken(&self.board, cell);
                self.evidence.means(Look::DEAD_END, "broken");
            }
            Mistake::Struck(mark) if reveal == Reveal::Answer => {
                self.evidence.marks.insert(mark, Look::ON);
                self.evidence.means(Look::ON, "restore");
            }
            Mistake::Struck(_) => {}
        }
    }

    /// `earlier` are the steps of the same hint that came before.
    fn show_step(&mut self, board: &Board, step: &Step, reveal: Reveal, earlier: &[Step]) {
        self.board = board.clone();
        let placed = step.placements.first().copied();
        if reveal < Reveal::Pattern {
            let units = sight::regions(board, step);
            if let Some(mark) = placed {
                // Were only the one cell bare, it would stand out.
                let cells = units.iter().flat_map(|&unit| board.layout().cells_of(unit));
                self.veiled = cells.copied().chain([mark.cell]).collect();
            }
            return self.evidence.point_to(units);
        }
        self.open_up();
        self.evidence = Evidence::of(board, step);
        if reveal == Reveal::Answer {
            self.evidence.conclude(board, step);
            if step.technique == Technique::RulePointing {
                self.evidence.point_at_victims(board.layout(), step);
            }
            self.hinted = placed.map(|mark| mark.cell);
        } else if let Some(mark) = placed {
            self.evidence.keep_back(board, mark);
            self.veil(mark.cell, earlier);
        }
    }

    fn show_page(&mut self, lesson: &Lesson, index: usize, reveal: Reveal, cell: Cell) {
        let (board, earlier) = (&lesson.boards[index], &lesson.steps[..index]);
        self.show_step(
            board,
            &lesson.steps[index],
            lesson.reveal_at(index, reveal),
            earlier,
        );
        match reveal {
            Reveal::Answer if index + 1 >= lesson.told => self.hinted = Some(cell),
            Reveal::Answer | Reveal::Pattern => self.veil(cell, earlier),
            _ => self.veiled.push(cell),
        }
    }

    /// Every step's result, and the pattern of the hardest: more patterns on one board could not be told apart.
    fn show_lesson(&mut self, lesson: &Lesson, reveal: Reveal, cell: Cell) {
        self.open_up();
        let (steps, boards) = (&lesson.steps[..lesson.told], &lesson.boards);
        let hardest = (0..steps.len()).max_by_key(|&index| steps[index].difficulty);
        let evidence = &mut self.evidence;
        if let Some(index) = hardest {
            *evidence = Evidence::of(&boards[index], &steps[index]);
        }
        for (index, step) in steps.iter().enumerate() {
            let is_last = index + 1 == steps.len();
            if Some(index) != hardest && (is_last || steps.len() <= MOST_ASIDES + 1) {
                evidence.add_aside(&boards[index], step);
            }
            if lesson.reveal_at(index, reveal) == Reveal::Answer {
                evidence.conclude(&boards[index], step);
            } else if let (true, Some(&mark)) = (Some(index) == hardest, step.placements.first()) {
                evidence.keep_back(&boards[index], mark);
            }
        }
        evidence.gone.retain(|mark| !evidence.struck.contains(mark));
        match reveal {
            Reveal::Answer => self.hinted = Some(cell),
            _ => self.veil(cell, steps),
        }
    }

    /// From the pattern on, the text names cells and the picture uses signs.
    fn open_up(&mut self) {
        (self.coordinates, self.has_key) = (true, true);
    }

    /// Leaves in the hint's cell only the marks that the argument needs, and those that its steps strike. The cell is
    /// pink if that is none at all: a pincer or the end of a chain is drawn as what it is.
    fn veil(&mut self, cell: Cell, earlier: &[Step]) {
        let evidence = &mut self.evidence;
        let is_told = |mark: &Mark| earlier.iter().any(|step| step.eliminations.contains(mark));
        evidence
            .gone
            .retain(|mark| mark.cell != cell || is_told(mark));
        evidence
            .marks
            .retain(|mark, _| mark.cell != cell || evidence.pencilled.contains(mark));
        let mut needed = evidence.pencilled.iter().filter(|mark| mark.cell == cell);
        self.hinted = needed
            .all(|mark| evidence.struck.contains(mark))
            .then_some(cell);
        self.veiled = vec![cell];
    }
}
