//! Puzzles with rules: new killers, and givens for other rules, made here or already chosen.

use std::ops::RangeInclusive;

use super::cutting::{Cutting, joints};
use super::genre::Genre;
use super::limits::{clue_counts, refuse};
use super::options::Options;
use super::orbits::orbits;
use super::solution::random_solution;
use crate::error::Fix;
use crate::grid::{Board, Candidates, Digit, DigitSet};
use crate::logic::find::clues::RUNGS;
use crate::logic::find::contradiction::NESTED_DIFFICULTY;
use crate::logic::hint::walkthrough;
use crate::logic::{Difficulty, Family, Technique, TechniqueSet};
use crate::rate::{self, Level, Method};
use crate::symmetry::Random;
use crate::{Error, Result, Stop, solve, with_width};

/// Unless more is asked for, a puzzle whose rules are made here needs no chain and no proof.
const USUAL_CEILING: Difficulty = Difficulty(62);
/// Changes to one solution's cages, for each of its cells, before another solution is tried.
const CHANGES: usize = 2;

pub struct Ruled {
    options: Options,
    scores: RangeInclusive<Difficulty>,
}

enum Standing {
    Fits,
    TooEasy,
    /// By cell, whether it is still unsolved.
    TooHard(Vec<bool>),
}

impl Ruled {
    /// `None` for options without rules.
    pub fn new(options: &Options) -> Result<Option<Self>> {
        let id = options.technique.map_or("", Technique::id);
        let (layout, is_killer) = (&options.layout, options.genre == Some(Genre::Killer));
        let lacking = match options.technique.map(Technique::family) {
            Some(Family::Cages) if !is_killer && layout.cages().next().is_none() => {
                Some(("cages", "with the value killer"))
            }
            Some(Family::Rules)
                if (is_killer || options.genre.is_none()) && !layout.has_constraints() =>
            {
                Some((
                    "rules other than cages",
                    "with the value thermo, arrow or kropki",
                ))
            }
            _ => None,
        };
        if let Some((needs, fix)) = lacking {
            return Err(
                Error::Generation(format!("{id} needs {needs}")).with(Fix::Pass("rules", fix))
            );
        } else if options.genre.is_none() && !layout.has_rules() {
            return Ok(None);
        }
        if options.pattern.is_some() || is_killer && options.clues.is_some() {
            return refuse(
                "a pattern does not go with rules, nor a number of clues with a killer: leave it out",
            );
        }
        if let Some(range) = options.clues {
            clue_counts(options, range, &orbits(&options.layout, options.symmetry))?;
        }
        let usable = TechniqueSet::default().outside_family(Family::Uniqueness);
        if options
            .technique
            .is_some_and(|technique| !usable.contains(technique))
        {
            return refuse(format!(
                "hints for a puzzle with rules do not use {id}: choose another technique"
            ));
        }
        let tenths = |(low, high): (f64, f64)| {
            Difficulty((10.0 * low - 1e-6).ceil() as u8)..=Difficulty((10.0 * high + 1e-6) as u8)
        };
        let ranges = [
            options.level.map(Level::scores),
            options.score.map(tenths),
            options
                .technique
                .map(|it| it.difficulty()..=Difficulty(u8::MAX)),
            Some(Difficulty(10)..=NESTED_DIFFICULTY),
        ];
        let ranges = ranges.into_iter().flatten();
        let floor = ranges
            .clone()
            .map(|range| *range.start())
            .max()
            .unwrap_or_default();
        let mut ceiling = ranges.map(|range| *range.end()).min().unwrap_or_default();
        if floor > ceiling
            || options
                .score
                .is_some_and(|(low, high)| low.is_nan() || high.is_nan())
        {
            return refuse(
                "no puzzle with rules has such a score: they run from 1.0 to 9.5, so ask for less",
            );
        }
        if options.score.is_none() {
            ceiling = ceiling.min(match options.technique {
                Some(technique) => {
                    let forms = RUNGS.iter().filter(|rung| rung.technique == technique);
                    forms
                        .map(|rung| rung.difficulty)
                        .fold(Difficulty(floor.0 + 3), Difficulty::max)
                }
                None if options.genre.is_some() || options.level.is_some() => USUAL_CEILING,
                None => ceiling,
            });
        }
        let (options, scores) = (options.clone(), floor..=ceiling);
        Ok(Some(Self { options, scores }))
    }

    pub fn nth(&self, seed: u64, index: u64, stop: Stop) -> Result<Board> {
        let random = &mut Random::new(&[seed, index]);
        loop {
            let found = match self.options.genre {
                Some(Genre::Killer) => self.killer(random, stop)?,
                Some(genre) => self.with_clues(genre, random, stop)?,
                None => {
                    let solved =
                        Board::new(self.options.layout.clone(), self.solution(random, stop)?)?;
                    self.if_fitting(self.dug(solved, random, stop)?, stop)?
                }
            };
            if let Some(board) = found {
                return Ok(board);
            }
        }
    }

    /// Cages are cut where the ladder gets stuck, and merged while it is too easy.
    fn killer(&self, random: &mut Random, stop: Stop) -> Result<Option<Board>> {
        let layout = &self.options.layout;
        let (solution, joints) = (
            random_solution(layout, random, stop)?,
            joints(layout, self.options.symmetry),
        );
        let (largest, merges) = match Level::of(*self.scores.start())
            .max(Level::of(*self.scores.end()).min(Level::Medium))
        {
            Level::Easy => (3, 0),
            Level::Medium => (4, 2),
            Level::Hard => (5, 4),
            Level::Diabolical => (6, 8),
        };
        let mut cutting = Cutting::new(
            (layout, &solution),
            &joints,
            layout.size().min(largest),
            random,
        );
        for _ in 0..merges * layout.cell_count() / 81 {
            cutting.merge(|_, _| true, random);
        }
        let mut too_easy = None;
        for _ in 0..CHANGES * layout.cell_count() {
            let goes_on = match self.standing(&cutting.board()?, stop)? {
                Standing::Fits => return self.without_lone_cells(cutting, random, stop).map(Some),
                Standing::TooHard(unsolved) if too_easy.is_none() || random.below(2) == 0 => {
                    cutting.loosen(|cell| unsolved[cell.index()], random)
                }
                standing => {
                    if matches!(standing, Standing::TooEasy) {
                        too_easy = Some(cutting.clone());
                    }
                    cutting = too_easy.clone().unwrap_or(cutting);
                    cutting.merge(|one, other| one.min(other) == 1, random)
                        || cutting.merge(|_, _| true, random)
                }
            };
            if !goes_on {
                break;
            }
        }
        Ok(None)
    }

    /// A cage of one cell is a given, so each gets a few chances to join another.
    fn without_lone_cells(
        &self,
        mut cutting: Cutting,
        random: &mut Random,
        stop: Stop,
    ) -> Result<Board> {
        for _ in 0..3 * cutting.lone_cells() {
            let mut merged = cutting.clone();
            if merged.merge(|one, other| one.min(other) == 1, random)
                && matches!(self.standing(&merged.board()?, stop)?, Standing::Fits)
            {
                cutting = merged;
            }
        }
        cutting.board()
    }

    /// Lays clues on a random solution. The givens go first, and then the dots that are not needed.
    fn with_clues(&self, genre: Genre, random: &mut Random, stop: Stop) -> Result<Option<Board>> {
        let (layout, solution) = (
            &self.options.layout,
            random_solution(&self.options.layout, random, stop)?,
        );
        let mut clues = genre.clues(layout, &solution, random);
        if clues.is_empty() {
            return Ok(None);
        }
        let mut board = self.dug(
            Board::new(layout.with_rules(clues.clone())?, solution)?,
            random,
            stop,
        )?;
        random.shuffle(&mut clues);
        for spared in clues.iter().skip(1).filter(|_| genre == Genre::Kropki) {
            // With every dot that the level allows taken out, few of a Kropki's steps would be about dots.
            if matches!(self.standing(&board, stop)?, Standing::Fits) {
                break;
            }
            let mut rules = board.layout().rules().to_vec();
            rules.retain(|rule| rule != spared);
            let fewer = board.clone().with_rules(rules)?;
            if !matches!(self.standing(&fewer, stop)?, Standing::TooHard(_)) {
                board = fewer;
            }
        }
        self.if_fitting(board, stop)
    }

    /// Takes out every given that the request can spare.
    fn dug(&self, mut board: Board, random: &mut Random, stop: Stop) -> Result<Board> {
        let fewest = self.options.clues.map_or(0, |(fewest, _)| fewest);
        let mut orbits = orbits(board.layout(), self.options.symmetry);
        random.shuffle(&mut orbits);
        for orbit in orbits {
            let mut givens = board.givens().to_vec();
            orbit.iter().for_each(|cell| givens[cell.index()] = 0);
            let fewer = Board::new(board.layout().clone(), givens)?;
            if count_givens(&fewer) >= fewest
                && !matches!(self.standing(&fewer, stop)?, Standing::TooHard(_))
            {
                board = fewer;
            }
        }
        Ok(board)
    }

    fn if_fitting(&self, board: Board, stop: Stop) -> Result<Option<Board>> {
        let is_sparse = self
            .options
            .clues
            .is_none_or(|(_, most)| count_givens(&board) <= most);
        Ok((is_sparse && matches!(self.standing(&board, stop)?, Standing::Fits)).then_some(board))
    }

    /// Cells take random digits in random order, until one solution is left.
    fn solution(&self, random: &mut Random, stop: Stop) -> Result<Vec<Digit>> {
        let layout = &self.options.layout;
        let (mut options, mut cells) = (
            vec![layout.digits(); layout.cell_count()],
            Vec::from_iter(layout.cells()),
        );
        random.shuffle(&mut cells);
        let mut found = solve::collect(layout, &options, 2, stop)?;
        while found.len() > 1
            && let Some(cell) = cells.pop()
        {
            let mut untried = layout.digits();
            found.clear();
            while found.is_empty()
                && let Some(digit) = random.digit(untried)
            {
                (options[cell.index()], untried) = (DigitSet::of(digit), untried.without(digit));
                found = solve::collect(layout, &options, 2, stop)?;
            }
        }
        found.pop().map_or_else(
            || refuse("no solved grid fits these rules: change them"),
            Ok,
        )
    }

    fn standing(&self, board: &Board, stop: Stop) -> Result<Standing> {
        stop.check()?;
        let (layout, ceiling) = (board.layout(), *self.scores.end());
        let everywhere = || Standing::TooHard(vec![true; layout.cell_count()]);
        // On a killer below this, the ladder shows sooner than a search that there is one solution.
        if ceiling > USUAL_CEILING || layout.has_constraints() {
            if solve::count(board, Some(2), stop)? > 1 {
                return Ok(everywhere());
            } else if self.scores == (Difficulty(10)..=NESTED_DIFFICULTY) {
                return Ok(Standing::Fits);
            }
        }
        let (rating, unsolved) = with_width!(layout.size(), W => {
            let mut grid = Candidates::<W>::new(board);
            let rating = rate::climb(&mut grid, TechniqueSet::default(), ceiling, stop)?;
            (rating, Vec::from_iter(layout.cells().map(|cell| grid.digit(cell) == 0)))
        });
        if rating.score > ceiling || unsolved.contains(&true) && rating.score < NESTED_DIFFICULTY {
            return Ok(if unsolved.contains(&true) {
                Standing::TooHard(unsolved)
            } else {
                everywhere()
            });
        }
        let is_shown = |technique| {
            let steps =
                || walkthrough(board, &TechniqueSet::default().into(), stop).map(|it| it.steps);
            Ok(rating.technique == Some(Method::Plain(technique))
                && steps()?.iter().any(|step| step.technique == technique))
        };
        let is_hard_enough = rating.score >= *self.scores.start()
            || self.options.genre != Some(Genre::Killer) && *self.scores.start() <= Difficulty(10);
        let fits = is_hard_enough && self.options.technique.map_or(Ok(true), is_shown)?;
        Ok(if fits {
            Standing::Fits
        } else {
            Standing::TooEasy
        })
    }
}

fn count_givens(board: &Board) -> i64 {
    board.givens().iter().filter(|&&digit| digit != 0).count() as i64
}
