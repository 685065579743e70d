//! What the digits on the board show a player who has no pencil marks, and what is left to write down.

use std::collections::{BTreeMap, BTreeSet};

use crate::grid::{Board, Cell, CellSet, Digit, DigitSet, Mark, Unit};
use crate::logic::hint::{Hint, HintKind, Mistake};
use crate::logic::{Fact, Family, Role, Step, Technique};
use crate::with_width;

/// What a player must write down, or remember, to follow a step.
#[derive(Debug, Default)]
pub struct Premises {
    /// The cells whose every candidate matters, in the order of the argument.
    pub cells: Vec<Cell>,
    /// The units in which every place of a digit matters.
    pub places: BTreeMap<Digit, Vec<Unit>>,
    /// The candidates of both.
    pub marks: BTreeSet<Mark>,
    /// What is missing from those though no digit on the board says why: it was struck, or the puzzle forbids it.
    pub gone: BTreeSet<Mark>,
}

impl Premises {
    pub fn of(board: &Board, step: &Step) -> Self {
        let (layout, mut premises) = (board.layout(), Self::default());
        for fact in &step.pattern.facts {
            match *fact {
                Fact::Cell { cell, .. } if board.digit(cell) == 0 => {
                    push_new(&mut premises.cells, cell);
                    premises.add(board, cell, layout.digits());
                }
                Fact::Cell { .. } => {}
                Fact::Unit { unit, digit, .. } => {
                    push_new(premises.places.entry(digit).or_default(), unit);
                    for cell in open_cells(board, unit) {
                        premises.add(board, cell, DigitSet::of(digit));
                    }
                }
            }
        }
        premises
    }

    fn add(&mut self, board: &Board, cell: Cell, digits: DigitSet) {
        let candidates = board.candidates(cell);
        for digit in digits - board.seen(cell) {
            let kind = if candidates.contains(digit) {
                &mut self.marks
            } else {
                &mut self.gone
            };
            kind.insert(Mark::new(cell, digit));
        }
    }
}

/// The marks of which a fact says that one is true.
pub fn options(fact: &Fact) -> Vec<Mark> {
    match fact {
        Fact::Cell { cell, digits } => digits.iter().map(|digit| Mark::new(*cell, digit)).collect(),
        Fact::Unit { digit, cells, .. } => {
            cells.iter().map(|&cell| Mark::new(cell, *digit)).collect()
        }
    }
}

/// Whether a technique's wording says that cells "see" each other, a word that a beginner has not met.
pub fn speaks_of_seeing(technique: Technique) -> bool {
    technique.family() > Family::Subsets
        && !matches!(
            technique,
            Technique::XWing
                | Technique::Swordfish
                | Technique::Jellyfish
                | Technique::CageLastCell
                | Technique::RuleOf45
        )
}

pub fn push_new<T: PartialEq>(items: &mut Vec<T>, item: T) {
    if !items.contains(&item) {
        items.push(item);
    }
}

pub fn open_cells(board: &Board, unit: Unit) -> impl Iterator<Item = Cell> {
    let cells = board.layout().cells_of(unit).iter().copied();
    cells.filter(|&cell| board.digit(cell) == 0)
}

/// The digits that a unit lacks.
pub fn missing(board: &Board, unit: Unit) -> DigitSet {
    let digits = board
        .layout()
        .cells_of(unit)
        .iter()
        .map(|&cell| board.digit(cell));
    board.layout().digits() - digits.filter(|&digit| digit != 0).collect()
}

/// The cells that see a mark's cell and hold its digit.
pub fn twins(board: &Board, mark: Mark) -> Vec<Cell> {
    let mut twins = board.layout().peers(mark.cell).to_vec();
    twins.retain(|&peer| board.digit(peer) == mark.digit);
    twins
}

/// The unit of a cell that leaves the fewest digits to go through. Of equals, the box.
pub fn fullest_unit(board: &Board, cell: Cell) -> Unit {
    let layout = board.layout();
    let effort = |&unit: &Unit| (open_cells(board, unit).count(), layout.is_line(unit));
    let units = layout.units_of(cell).iter().copied();
    units.min_by_key(effort).expect("every cell is in a row")
}

/// The unit to look at first for a hint.
pub fn region(hint: &Hint) -> Option<Unit> {
    match (hint.kind.steps().last(), hint.kind.cell()) {
        (Some(last), Some(cell)) if last.technique == Technique::NakedSingle => {
            Some(fullest_unit(&hint.board, cell))
        }
        _ => hint.region(),
    }
}

/// The digit to look at first for a hint: a wrong entry's own, or else the one that belongs in the cell.
pub fn digit_to_look_at(hint: &Hint) -> Option<Digit> {
    match hint.kind {
        HintKind::Mistake(Mistake::Entry { cell, .. }) => Some(hint.board.digit(cell)),
        _ => hint.kind.digit(),
    }
}

/// Where to look for a step: the units that it is about, or else the box in which its argument starts.
pub fn regions(board: &Board, step: &Step) -> Vec<Unit> {
    let pattern = &step.pattern;
    if let (Technique::NakedSingle, [mark]) = (step.technique, &step.placements[..]) {
        return vec![fullest_unit(board, mark.cell)];
    }
    let part = |role| pattern.parts_in(role).next();
    let units = [Role::Base, Role::Pivot, Role::Set]
        .into_iter()
        .find_map(part);
    if let Some(part) = units.filter(|part| !part.units.is_empty() && pattern.proof.is_none()) {
        return part.units.clone();
    }
    let start = pattern.links.first().map(|link| &link.from.cells);
    let heart = [Role::On, Role::Pivot, Role::Extra, Role::Base]
        .into_iter()
        .find_map(part);
    let cell = start
        .or(heart.map(|part| &part.cells))
        .and_then(|cells| cells.first());
    Vec::from_iter(cell.map(|&cell| board.layout().units_of(cell)[2]))
}

/// For a step that the filled cells show at a glance: each digit that they keep out, with the open cells in question.
pub fn kept_out(board: &Board, step: &Step) -> Vec<(Digit, Vec<Cell>)> {
    if let (Technique::NakedSingle, [mark]) = (step.technique, &step.placements[..]) {
        let rivals = missing(board, fullest_unit(board, mark.cell)).without(mark.digit);
        return rivals
            .iter()
            .map(|digit| (digit, vec![mark.cell]))
            .collect();
    }
    let is_plain = matches!(
        step.technique.family(),
        Family::Singles | Family::Intersections | Family::Subsets
    ) || step.technique == Technique::RulePointing;
    let others = |fact: &Fact| match *fact {
        Fact::Unit { unit, digit, .. } if is_plain => {
            let holds_it = |&peer: &Cell| board.digit(peer) == digit;
            let blocked = open_cells(board, unit)
                .filter(|&cell| board.layout().peers(cell).iter().any(holds_it));
            Some((digit, blocked.collect()))
        }
        _ => None,
    };
    step.pattern.facts.iter().filter_map(others).collect()
}

/// The filled cells that the picture of a step rings.
pub fn ringed(board: &Board, step: &Step) -> Vec<Cell> {
    let kept_out = kept_out(board, step).into_iter();
    kept_out
        .flat_map(|(digit, cells)| blockers(board, digit, &cells))
        .collect()
}

/// A few cells that hold `digit` and keep it from as many of `cells` as the board does, in reading order.
pub fn blockers(board: &Board, digit: Digit, cells: &[Cell]) -> Vec<Cell> {
    with_width!(board.layout().size(), W => {
        blockers_of::<W>(board, digit, cells.iter().copied().collect()).iter().collect()
    })
}

fn blockers_of<const W: usize>(board: &Board, digit: Digit, cells: CellSet<W>) -> CellSet<W> {
    let peers = &board.layout().masks::<W>().peers;
    let reach = |holder: Cell, cells| peers[holder.index()] & cells;
    let holders = board.digits().iter().enumerate();
    let holders: CellSet<W> = holders
        .filter_map(|(index, &held)| (held == digit).then_some(Cell::new(index)))
        .collect();
    let (mut left, mut in_order) = (cells, Vec::new());
    while let Some((1.., widest)) = holders.iter().map(|it| (reach(it, left).len(), it)).max() {
        left = left - reach(widest, left);
        in_order.push(widest);
    }
    // Later choices may cover all that an early one did.
    let mut chosen = CellSet::from_iter(in_order.iter().copied());
    for blocker in in_order {
        let others = chosen.without(blocker);
        let covered = others
            .iter()
            .fold(CellSet::EMPTY, |all, it| all | reach(it, cells));
        if reach(blocker, cells).is_subset(covered) {
            chosen = others;
        }
    }
    chosen
}
