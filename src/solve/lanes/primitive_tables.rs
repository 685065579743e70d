//! The primitives of a layout's rules, as the tables that drive `primitives.rs`. Those that are like a cage join the
//! cages.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::node::mask_of;
use super::tables::{Support, Tables};
use crate::grid::{
    Cases, Cell, CellSet, DigitSet, Layout, Linear, NARROW, Piece, Primitive, Relation,
};

/// A sum with no more ways than this is followed way by way, and any other by its bounds.
const MOST_WAYS: usize = 130;
/// What a cell's weight starts with for each piece that it is in.
const INVOLVEMENT: f32 = 40.0;

/// For each digit of one cell, what it allows in another.
type Allowed = [DigitSet; 9];

#[derive(Default)]
pub struct Primitives {
    /// A cell, and its peers by a rule that is no cage.
    pub rivals: Vec<(u8, Vec<u8>)>,
    pub links: Vec<Links>,
    pub listed: Vec<Listed>,
    pub weighted: Vec<Weighted>,
    /// Whether all that the rules say is that one digit is below another.
    pub only_order: bool,
}

/// Pairs of cells that depend on each other in one way.
pub struct Links {
    /// For each cell, what the other one allows in it.
    pub supports: [Support; 2],
    pub pairs: Vec<[u8; 2]>,
}

/// For each case in turn, the digits that it needs and then those of each cell.
pub struct Listed {
    pub slots: Vec<u8>,
    pub rows: Vec<u16>,
}

/// A sum in which a cell that is subtracted counts as ten less its digit.
pub struct Weighted {
    pub runs: Vec<WeightedRun>,
    /// The total, and that of ten less each term.
    pub totals: [u16; 2],
}

pub struct WeightedRun {
    pub slots: Vec<u8>,
    pub weight: u16,
    pub is_subtracted: bool,
}

fn slots(cells: impl IntoIterator<Item = Cell>) -> Vec<u8> {
    cells.into_iter().map(|cell| cell.0 as u8).collect()
}

impl Tables {
    pub(super) fn add_primitives(&mut self, layout: &Layout) {
        self.add_rivals(layout);
        self.add_links(layout);
        let mut all = layout
            .pieces()
            .iter()
            .flat_map(|piece| &piece.primitives)
            .peekable();
        self.primitives.only_order =
            all.peek().is_some() && all.all(is_order) && layout.cages().next().is_none();
        for piece in layout.pieces() {
            for primitive in &piece.primitives {
                match primitive {
                    Primitive::Digits(cell, digits) => {
                        self.fixed.push((cell.0 as u8, mask_of(*digits)))
                    }
                    Primitive::Pair(..) => {}
                    Primitive::Linear(linear) => self.add_linear(layout, linear),
                    Primitive::Cases(cases) => self.add_cases(layout, cases),
                }
            }
            for cell in &piece.cells {
                self.weights[cell.index()] += INVOLVEMENT;
            }
        }
    }

    fn add_rivals(&mut self, layout: &Layout) {
        let mut rivals = [CellSet::<NARROW>::EMPTY; 81];
        for (_, cells) in layout.differing().filter(|(rule, _)| rule.cage().is_none()) {
            let all: CellSet<NARROW> = cells.iter().copied().collect();
            cells.iter().for_each(|cell| rivals[cell.index()] |= all);
        }
        let in_units = &layout.bare().masks::<NARROW>().peers;
        for cell in layout.cells() {
            let others = rivals[cell.index()].without(cell) - in_units[cell.index()];
            if !others.is_empty() {
                self.primitives.rivals.push((cell.0 as u8, slots(others)));
            }
        }
    }

    /// All that is asked of one pair goes into one link, which is stronger than its parts.
    fn add_links(&mut self, layout: &Layout) {
        let mut merged = BTreeMap::new();
        for (pair, relation) in layout.pieces().iter().flat_map(pairs_of) {
            let is_turned = pair[0] > pair[1];
            let allowed: &mut [Allowed; 2] = merged
                .entry(sorted(pair))
                .or_insert([[layout.digits(); 9]; 2]);
            for (place, allowed) in allowed.iter_mut().enumerate() {
                let own = relation.0[place ^ usize::from(is_turned)];
                allowed
                    .iter_mut()
                    .zip(own)
                    .for_each(|(allowed, own)| *allowed &= own);
            }
        }
        let mut known: Vec<[Allowed; 2]> = Vec::new();
        for piece in layout.pieces() {
            let pairs = Vec::from_iter(pairs_of(piece).map(|(pair, _)| pair));
            // There and back, so that a line is settled in one pass.
            for &pair in pairs.iter().chain(pairs.iter().rev().skip(1)) {
                let found = match pairs.len() {
                    1 => merged.remove(&sorted(pair)),
                    _ => merged.get(&sorted(pair)).copied(),
                };
                let Some(mut allowed) = found else { continue };
                allowed.rotate_left(usize::from(pair[0] > pair[1]));
                let links = &mut self.primitives.links;
                let place = known
                    .iter()
                    .position(|it| *it == allowed)
                    .unwrap_or_else(|| {
                        let support =
                            |allowed: Allowed| Support::by(|digit| allowed[usize::from(digit) - 1]);
                        links.push(Links {
                            supports: allowed.map(support),
                            pairs: Vec::new(),
                        });
                        known.push(allowed);
                        known.len() - 1
                    });
                links[place].pairs.push(pair.map(|cell| cell.0 as u8));
            }
        }
    }

    fn add_linear(&mut self, layout: &Layout, linear: &Linear) {
        if let [run] = &linear.runs[..]
            && run.weight == 1
        {
            return self.add_cage(
                layout,
                run.cells.iter().copied().collect(),
                Some(linear.total),
            );
        }
        if let Some(listed) = Listed::of_ways(layout, linear) {
            return self.primitives.listed.push(listed);
        }
        let runs = linear
            .runs
            .iter()
            .map(|run| (run.cells.clone(), run.weight));
        self.primitives
            .weighted
            .push(Weighted::new(runs, linear.total));
        // A run limits all its cells alike, so it may miss what they show one by one.
        if linear.runs.iter().any(|run| run.cells.len() > 1) {
            let apart = linear.terms().map(|(cell, weight)| (vec![cell], weight));
            self.primitives
                .weighted
                .push(Weighted::new(apart, linear.total));
        }
    }

    fn add_cases(&mut self, layout: &Layout, cases: &Cases) {
        let is_combination = |(needed, limits): (DigitSet, &[DigitSet])| {
            needed.len() == limits.len() && limits.iter().all(|&limit| limit == needed)
        };
        if cases.cells.len() > 2 && cases.iter().all(is_combination) {
            let combinations = cases.iter().map(|(needed, _)| mask_of(needed)).collect();
            return self.add_combined(
                layout,
                cases.cells.iter().copied().collect(),
                Cow::Owned(combinations),
            );
        }
        let mut rows = Vec::with_capacity(cases.iter().len() * (cases.cells.len() + 1));
        for (needed, limits) in cases.iter() {
            rows.push(mask_of(needed));
            rows.extend(limits.iter().copied().map(mask_of));
        }
        let slots = slots(cases.cells.iter().copied());
        self.primitives.listed.push(Listed { slots, rows });
    }
}

/// Whether each digit of one cell allows the other just its lowest few.
fn is_order(primitive: &Primitive) -> bool {
    let is_lowest = |digits: &DigitSet| (digits.0 + 1).is_power_of_two();
    matches!(primitive, Primitive::Pair(_, relation) if relation.0.iter().any(|side| side.iter().all(is_lowest)))
}

fn pairs_of(piece: &Piece) -> impl Iterator<Item = ([Cell; 2], &Relation)> {
    piece
        .primitives
        .iter()
        .filter_map(|primitive| match primitive {
            Primitive::Pair(pair, relation) => Some((*pair, &**relation)),
            _ => None,
        })
}

fn sorted([one, other]: [Cell; 2]) -> [Cell; 2] {
    [one.min(other), one.max(other)]
}

impl Listed {
    /// `None` if there are too many.
    fn of_ways(layout: &Layout, linear: &Linear) -> Option<Self> {
        let (terms, mut rows) = (Vec::from_iter(linear.terms()), Vec::new());
        let is_few = linear.each_way(layout, &mut |way| {
            rows.push(0);
            rows.extend(way.iter().map(|&digit| mask_of(DigitSet::of(digit))));
            rows.len() <= MOST_WAYS * (terms.len() + 1)
        });
        let slots = slots(terms.iter().map(|term| term.0));
        is_few.then_some(Self { slots, rows })
    }
}

impl Weighted {
    fn new(runs: impl Iterator<Item = (Vec<Cell>, i32)>, total: i32) -> Self {
        let mut totals = [total, -total];
        let runs = runs.map(|(cells, weight)| {
            totals[usize::from(weight > 0)] += 10 * weight.abs() * cells.len() as i32;
            WeightedRun {
                slots: slots(cells),
                weight: weight.unsigned_abs() as u16,
                is_subtracted: weight < 0,
            }
        });
        Self {
            runs: runs.collect(),
            totals: totals.map(|total| total.max(0) as u16),
        }
    }
}
