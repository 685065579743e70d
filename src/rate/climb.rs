//! One puzzle's way up the ladder.

use std::cell::OnceCell;

use super::ladder::{HIDDEN_SINGLES, LADDER, Rung};
use super::{Counts, Level, Method, OFF_THE_SCALE, Rating, chains, direct, dynamic, order};
use crate::grid::{Candidates, CellSet, DigitSet, MAX_SIZE};
use crate::logic::Technique::{self, Contradiction};
use crate::logic::find::forcing::{self, Order};
use crate::logic::find::{strong_links, uniqueness};
use crate::logic::{Difficulty, Findings, Focus, Results};
use crate::{Result, Stop};

/// `None` if the score is above `ceiling`.
pub fn climb<const W: usize>(grid: Candidates<W>, ceiling: Option<Difficulty>, stop: Stop) -> Result<Option<Rating>> {
    let ceiling = ceiling.unwrap_or(OFF_THE_SCALE);
    let mut climb = Climb::new(grid, stop);
    while !climb.grid.is_full() && climb.rating.score <= ceiling {
        if !climb.place_hidden_singles() && !climb.take_harder_steps(ceiling)? {
            climb.rating.counts[Method::Plain(Contradiction)] += 1;
            (climb.rating.score, climb.rating.technique) = (OFF_THE_SCALE, Some(Method::Plain(Contradiction)));
            break;
        }
    }
    let rating = climb.rating;
    Ok((rating.score <= ceiling).then(|| Rating { level: Level::of(rating.score), ..rating }))
}

struct Climb<'a, const W: usize> {
    grid: Candidates<'a, W>,
    found: Findings<'a>,
    rating: Rating,
    /// Each digit's places when the singles last ran out.
    last_seen: [CellSet<W>; MAX_SIZE],
    /// For each rung, what has changed since it last found nothing.
    unsearched: [Focus; LADDER.len()],
    order: OnceCell<Order>,
}

impl<'a, const W: usize> Climb<'a, W> {
    fn new(grid: Candidates<'a, W>, stop: Stop<'a>) -> Self {
        Self {
            grid,
            found: Findings::cheapest(stop),
            rating: Rating { score: Difficulty(0), level: Level::Easy, technique: None, counts: Counts::default() },
            last_seen: [CellSet::EMPTY; MAX_SIZE],
            unsearched: [Focus::NOTHING; LADDER.len()],
            order: OnceCell::new(),
        }
    }

    fn place_hidden_singles(&mut self) -> bool {
        HIDDEN_SINGLES.into_iter().any(|technique| {
            technique.find(&self.grid, &mut self.found);
            self.apply_findings(None)
        })
    }

    fn take_harder_steps(&mut self, ceiling: Difficulty) -> Result<bool> {
        self.note_changes();
        for (index, &rung) in LADDER.iter().enumerate().take_while(|(_, rung)| rung.floor() <= ceiling) {
            self.found.set_focus(self.unsearched[index]);
            self.search(rung);
            // A finder that was stopped may have missed its cheapest steps.
            self.found.stop().check()?;
            if self.apply_findings(rung.method()) {
                return Ok(true);
            }
            self.unsearched[index] = Focus::NOTHING;
        }
        Ok(false)
    }

    fn search(&mut self, rung: Rung) {
        let (grid, found) = (&self.grid, &mut self.found);
        let order = || self.order.get_or_init(|| order::canonical(grid));
        match rung {
            Rung::Plain(technique) => technique.find(grid, found),
            Rung::DirectLocked { in_lines, .. } => {
                // The single may have appeared far from the base.
                found.set_focus(Focus { digits: found.digits(grid), ..Focus::EVERYTHING });
                direct::locked(grid, found, in_lines, rung.floor());
            }
            Rung::DirectHidden { size, .. } => direct::hidden_subset(grid, found, size, rung.floor()),
            Rung::TwoLinks => strong_links::named_pairs(grid, found),
            Rung::UniqueLoops => uniqueness::rated_loops(grid, found),
            Rung::Chains => chains::find(grid, found),
            Rung::OrderedNishio => {
                found.begin(Technique::Nishio);
                forcing::nishio_in_order(grid, found, Some(order()));
            }
            Rung::Dynamic(_, aids) => dynamic::find(grid, found, order(), (rung.floor(), aids), self.rating.score),
        }
    }

    fn note_changes(&mut self) {
        let (mut digits, mut cells) = (DigitSet::EMPTY, CellSet::EMPTY);
        for (digit, seen) in self.grid.layout().digits().iter().zip(&mut self.last_seen) {
            let places = self.grid.places(digit);
            digits |= if places != *seen && !places.is_empty() { DigitSet::of(digit) } else { DigitSet::EMPTY };
            cells |= places ^ *seen;
            *seen = places;
        }
        let has_changed = |unit| u128::from(self.grid.cells_of(unit).intersects(cells));
        let units = self.grid.layout().units().fold(0, |units, unit| units | has_changed(unit) << unit.0);
        for focus in &mut self.unsearched {
            focus.digits |= digits;
            focus.units |= units;
        }
    }

    /// Applies and counts whatever the last search found, and says whether there was anything.
    #[inline]
    fn apply_findings(&mut self, method: Option<Method>) -> bool {
        let searched = self.found.technique();
        let results = self.found.results().expect("the findings keep results");
        let Some(difficulty) = results.difficulty else { return false };
        let named = results.steps.iter().map(|&(technique, _)| technique).min();
        let method = method.unwrap_or(Method::Plain(named.unwrap_or(searched)));
        if difficulty > self.rating.score {
            (self.rating.score, self.rating.technique) = (difficulty, Some(method));
        }
        if !results.steps.is_empty() {
            count_distinct_steps(results, &mut self.rating.counts);
            results.eliminations.iter().for_each(|&mark| self.grid.eliminate(mark));
        }
        for &mark in &results.placements {
            if self.grid.has(mark) {
                self.grid.place(mark);
                self.rating.counts[method] += 1;
            }
        }
        results.clear();
        true
    }
}

/// Steps with the same result count once, under the easiest of their names.
fn count_distinct_steps(results: &mut Results, counts: &mut Counts) {
    results.steps.sort_unstable_by_key(|&(technique, result)| (result, technique));
    results.steps.dedup_by_key(|&mut (_, result)| result);
    results.steps.iter().for_each(|&(technique, _)| counts[Method::Plain(technique)] += 1);
}
