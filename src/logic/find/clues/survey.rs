//! What there is to try on the clues of a position, where each thing stands on the rating scale, and which have led
//! nowhere.

use std::collections::HashMap;

use super::knot::Knot;
use super::pointing;
use crate::grid::{Candidates, Cell, CellSet, DigitSet, MAX_SIZE, Mark, Unit};
use crate::logic::Technique::{self, *};
use crate::logic::find::sketches::{by_sight, options_of};
use crate::logic::{Difficulty, Findings, Pattern, Role, Variant};
use crate::sums::Clue;

/// One technique, on the clues that have so many open cells.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rung {
    pub difficulty: Difficulty,
    pub technique: Technique,
    pub variant: Variant,
    fewest: usize,
    most: usize,
}

const fn rung(
    tenths: u8,
    technique: Technique,
    variant: Variant,
    fewest: usize,
    most: usize,
) -> Rung {
    let difficulty = Difficulty(tenths);
    Rung {
        difficulty,
        technique,
        variant,
        fewest,
        most,
    }
}

const ANY: usize = usize::MAX;

/// From the easiest.
pub const RUNGS: [Rung; 15] = [
    rung(11, ClueLimits, Variant::Cell, 1, ANY),
    rung(11, ClueLimits, Variant::Plain, 1, 1),
    rung(13, ClueLimits, Variant::Plain, 2, 2),
    rung(19, ClueLimits, Variant::Plain, 3, ANY),
    rung(22, ClueLimits, Variant::Narrowed, 2, 2),
    rung(24, ClueLimits, Variant::Narrowed, 3, 3),
    rung(27, CluePointing, Variant::Narrowed, 2, 3),
    rung(29, RulePointing, Variant::Plain, 0, ANY),
    rung(33, ClueLimits, Variant::Narrowed, 4, ANY),
    rung(35, CluePointing, Variant::Narrowed, 4, 9),
    rung(35, RulePointing, Variant::Narrowed, 0, ANY),
    rung(37, ClueNeighbours, Variant::Narrowed, 2, 3),
    rung(45, ClueNeighbours, Variant::Narrowed, 4, 9),
    rung(47, LinkedClues, Variant::Narrowed, 2, 8),
    rung(55, CluesInUnit, Variant::Narrowed, 3, 12),
];

/// A neighbour with more candidates seldom matters, and is hard to keep in mind.
const NEIGHBOURS_MOST: usize = 3;
const TELLING: usize = 4;

/// It serves for as long as the candidates only dwindle.
#[derive(Default)]
pub struct Survey {
    /// Each piece of a rule, and then each cage with a sum.
    clues: Vec<(Clue, Knot)>,
    /// For a rung and one of its tasks, how much it had to go on when it last led nowhere.
    barren: HashMap<(Rung, usize), usize>,
}

/// One look at one position.
struct Look<'a, 'b, const W: usize> {
    grid: &'a Candidates<'a, W>,
    rung: Rung,
    options: Vec<DigitSet>,
    found: &'a mut Findings<'b>,
}

impl Survey {
    /// Reports sketches of the rung's steps.
    pub fn find<const W: usize>(&mut self, grid: &Candidates<W>, rung: Rung, found: &mut Findings) {
        let layout = grid.layout();
        found.begin(rung.technique);
        if rung.technique == RulePointing {
            return pointing::find(grid, rung, found);
        }
        if self.clues.is_empty() {
            let with_knot = |clue: Clue| Some((clue.clone(), Knot::of_clues(layout, &[clue])?));
            self.clues
                .extend(Clue::all_of(layout).filter_map(with_knot));
        }
        let options = options_of(grid);
        let mut look = Look {
            grid,
            rung,
            options,
            found,
        };
        let open = Vec::from_iter(self.clues.iter().map(|(_, knot)| look.open(knot)));
        for (key, places) in tasks(grid, rung, &open) {
            let unit = (rung.technique == CluesInUnit).then_some(Unit(key as u8));
            let inside = unit.map_or(CellSet::EMPTY, |unit| grid.cells_of(unit) & grid.open());
            let cells = places.iter().fold(inside, |all, &place| all | open[place]);
            let state = look.state(cells);
            if !(rung.fewest..=rung.most).contains(&cells.len())
                || self.barren.get(&(rung, key)) == Some(&state)
            {
                continue;
            }
            let (clue, knot) = &self.clues[places[0]];
            let is_fruitful = match rung.technique {
                ClueLimits => look.narrow(knot, None, || sketch(rung.variant, &[clue], None)),
                CluePointing => look.point(clue, knot),
                ClueNeighbours => look.beside(clue, knot),
                _ => look.together(
                    &Vec::from_iter(places.iter().map(|&it| &self.clues[it].0)),
                    unit,
                ),
            };
            if !is_fruitful {
                self.barren.insert((rung, key), state);
            }
            if look.found.is_done() {
                break;
            }
        }
    }
}

/// The sets of clues that a rung looks at, by their places, each with a number that it keeps. The first is no cage.
fn tasks<const W: usize>(
    grid: &Candidates<W>,
    rung: Rung,
    open: &[CellSet<W>],
) -> Vec<(usize, Vec<usize>)> {
    let (layout, pieces) = (grid.layout(), grid.layout().pieces());
    // A rule of the whole grid has hundreds of pieces, which say little while their cells have many candidates.
    let is_telling = |&place: &usize| {
        let rule = pieces
            .get(place)
            .and_then(|piece| layout.rules()[piece.rule].constraint());
        let is_lax = || open[place].iter().any(|cell| grid.at(cell).len() > TELLING);
        let is_global = rule.is_some_and(|it| it.cells.is_empty());
        let is_dear = rung.technique >= ClueNeighbours;
        !(open[place].is_empty() || is_dear && is_global && is_lax())
    };
    let telling = Vec::from_iter((0..open.len()).filter(is_telling));
    let is_first = |&place: &usize| {
        pieces
            .get(place)
            .is_some_and(|it| it.is_loose() == (rung.variant == Variant::Cell))
    };
    let firsts = telling.iter().copied().filter(is_first);
    match rung.technique {
        LinkedClues => {
            let pairs = firsts.flat_map(|first| telling.iter().map(move |&second| (first, second)));
            let linked = pairs.filter(|&(first, second)| {
                first < second && are_linked(grid, open[first], open[second])
            });
            linked
                .map(|(first, second)| (first * open.len() + second, vec![first, second]))
                .collect()
        }
        CluesInUnit => {
            let held = |unit: Unit| {
                let inside = grid.cells_of(unit);
                let is_held = |&it: &usize| {
                    (open[it] & inside).has_more_than(1) && !(open[it] - inside).has_more_than(1)
                };
                (
                    unit.index(),
                    Vec::from_iter(telling.iter().copied().filter(is_held)),
                )
            };
            layout
                .units()
                .map(held)
                .filter(|(_, held)| held.first().is_some_and(|&it| it < pieces.len()))
                .collect()
        }
        _ => firsts.map(|first| (first, vec![first])).collect(),
    }
}

/// Whether two clues with these open cells can tell each other more than one cell's digits.
fn are_linked<const W: usize>(grid: &Candidates<W>, one: CellSet<W>, other: CellSet<W>) -> bool {
    let sights = (one - other)
        .iter()
        .map(|cell| (grid.peers(cell) & (other - one)).len());
    (one & other).len() + sights.sum::<usize>() >= 2
}

fn sketch(variant: Variant, clues: &[&Clue], pointing: Option<u8>) -> Pattern {
    let mut pattern = Pattern::variant(variant);
    for (&clue, role) in clues.iter().zip(
        [Role::Base]
            .into_iter()
            .chain(std::iter::repeat(Role::Wing)),
    ) {
        pattern = pattern.part(role, clue.cells.clone(), pointing);
        pattern.clues.push(clue.clone());
    }
    pattern
}

/// Each of the look's methods says whether it reported anything.
impl<const W: usize> Look<'_, '_, W> {
    fn open(&self, knot: &Knot) -> CellSet<W> {
        self.grid.open() & knot.cells.iter().copied().collect()
    }

    fn seeing(&self, cells: CellSet<W>) -> CellSet<W> {
        let peers = cells.iter().map(|cell| self.grid.peers(cell));
        peers.fold(CellSet::EMPTY, |all, peers| all | peers)
    }

    /// A number that changes whenever what the rung reads around these cells does.
    fn state(&self, cells: CellSet<W>) -> usize {
        let count = |cells: CellSet<W>| cells.iter().map(|cell| self.grid.at(cell).len()).sum();
        match (self.rung.variant, self.rung.technique) {
            (Variant::Plain, _) => ((self.seeing(cells) | cells) - self.grid.open()).len(),
            (_, ClueNeighbours) => count(self.seeing(cells) | cells),
            _ => count(cells),
        }
    }

    /// What the knot leaves each of its cells. `None` if there is no way, as in a position with a mistake.
    fn kept(&mut self, knot: &Knot, visit: &mut dyn FnMut(&[DigitSet])) -> Option<Vec<DigitSet>> {
        let before = knot.gather(&self.options);
        if self.rung.variant != Variant::Narrowed {
            for cell in self.open(knot) {
                self.options[cell.index()] = by_sight(self.grid, cell);
            }
        }
        let kept = knot
            .narrow(&mut self.options, visit)
            .map(|()| knot.gather(&self.options));
        knot.scatter(&before, &mut self.options);
        kept
    }

    /// Reports each digit that the knot leaves alone in its cell, and all that it rules out. Only the first cells count
    /// if something is `known` of them, and only what goes beyond that.
    fn narrow(
        &mut self,
        knot: &Knot,
        known: Option<&[DigitSet]>,
        sketch: impl Fn() -> Pattern,
    ) -> bool {
        let (grid, difficulty, mut victims) = (self.grid, self.rung.difficulty, Vec::new());
        let mut is_fruitful = false;
        for (place, (&cell, kept)) in knot
            .cells
            .iter()
            .zip(self.kept(knot, &mut |_| {}).unwrap_or_default())
            .enumerate()
        {
            let before = match known {
                Some(known) => known
                    .get(place)
                    .map_or(DigitSet::EMPTY, |&it| it & grid.at(cell)),
                None => grid.at(cell),
            };
            victims.extend(grid.marks(CellSet::of(cell), before - kept));
            let is_seen = self.rung.variant == Variant::Plain && by_sight(grid, cell) != kept;
            if let Some(digit) = kept
                .only()
                .filter(|&it| before.contains(it) && (before != kept || is_seen))
            {
                self.found
                    .report(difficulty, [Mark::new(cell, digit)], [], &sketch);
                is_fruitful = true;
            }
        }
        is_fruitful |= !victims.is_empty();
        self.found.report(difficulty, [], victims, sketch);
        is_fruitful
    }

    /// The candidates outside that would take a digit from the clue which it cannot do without.
    fn point(&mut self, clue: &Clue, knot: &Knot) -> bool {
        let (grid, open) = (self.grid, self.open(knot));
        let (outside, mut is_fruitful) = (self.seeing(open) - open, false);
        let mut doubted = Vec::from_iter(
            grid.layout()
                .digits()
                .iter()
                .map(|it| grid.places(it) & outside),
        );
        let mut vouch = |way: &[DigitSet]| {
            let mut seen = [CellSet::EMPTY; MAX_SIZE];
            for cell in open {
                seen[way[cell.index()].0.trailing_zeros() as usize] |= grid.peers(cell);
            }
            doubted
                .iter_mut()
                .zip(seen)
                .for_each(|(doubted, seen)| *doubted &= seen);
        };
        let Some(kept) = self.kept(knot, &mut vouch) else {
            return false;
        };
        for (digit, doubted) in grid.layout().digits().iter().zip(doubted) {
            let places = knot
                .cells
                .iter()
                .zip(&kept)
                .filter(|(_, kept)| kept.contains(digit));
            let places: CellSet<W> = places.map(|(&cell, _)| cell).collect();
            let seen = |mark: &Mark| grid.peers(mark.cell) & places & open;
            let mut victims = Vec::from_iter(
                grid.marks_of(digit, doubted)
                    .filter(|it| seen(it).has_more_than(1)),
            );
            victims.retain(|&mark| knot.refutes(grid.layout(), &mut self.options, &[mark]));
            victims.sort_by_key(seen);
            is_fruitful |= !victims.is_empty();
            for alike in victims.chunk_by(|a, b| seen(a) == seen(b)) {
                let sketch = || sketch(self.rung.variant, &[clue], Some(digit));
                self.found
                    .report(self.rung.difficulty, [], alike.iter().copied(), sketch);
            }
        }
        is_fruitful
    }

    /// The clue with one cell beside it that has few candidates, or with one digit that a unit needs of it.
    fn beside(&mut self, clue: &Clue, knot: &Knot) -> bool {
        let (grid, open, layout) = (self.grid, self.open(knot), self.grid.layout());
        let (Some(known), mut is_fruitful) = (self.kept(knot, &mut |_| {}), false) else {
            return false;
        };
        let own = || sketch(Variant::Narrowed, &[clue], None);
        for unit in layout
            .units()
            .filter(|&unit| (grid.cells_of(unit) & open).has_more_than(1))
        {
            let (inside, outside) = (grid.cells_of(unit) & open, grid.cells_of(unit) - open);
            for digit in grid.digits_in(inside) - grid.digits_in(outside) {
                let (mut wider, places) = (knot.clone(), Vec::from_iter(inside));
                wider.add_need(layout, &places, digit);
                is_fruitful |= self.narrow(&wider, Some(&known), || {
                    own().part_in(Role::Bridge, [unit], inside, [digit])
                });
            }
        }
        let is_tight = |&cell: &Cell| {
            let (seen, digits) = (grid.peers(cell) & open, grid.at(cell));
            (2..=seen.len().min(NEIGHBOURS_MOST)).contains(&digits.len())
                && digits.is_subset(grid.digits_in(seen))
        };
        for cell in (grid.open() - open).iter().filter(is_tight) {
            let mut wider = knot.clone();
            wider.add_cell(layout, cell);
            is_fruitful |=
                self.narrow(&wider, Some(&known), || own().part(Role::Pivot, [cell], []));
        }
        is_fruitful
    }

    /// Several clues at once, and perhaps all the cells of a unit.
    fn together(&mut self, clues: &[&Clue], unit: Option<Unit>) -> bool {
        let (layout, mut pattern) = (self.grid.layout(), sketch(Variant::Narrowed, clues, None));
        if let Some(unit) = unit {
            pattern = pattern.part_in(Role::Cover, [unit], layout.cells_of(unit).to_vec(), []);
        }
        Knot::of(layout, &pattern).is_some_and(|knot| self.narrow(&knot, None, || pattern.clone()))
    }
}
