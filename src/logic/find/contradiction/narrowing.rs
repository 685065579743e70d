//! Following rules under an assumption: a clue rules out the digits that no way to meet it has any more.

use std::cell::RefCell;
use std::rc::Rc;

use super::ways::Ways;
use crate::grid::{Candidates, Cell, CellSet, DigitSet, Layout, Mark};
use crate::logic::find::cages::{Group, Survey};
use crate::logic::find::clues::Knot;
use crate::logic::find::sketches::relax;
use crate::logic::{Inference, Pattern, scramble};
use crate::sums::Clue;

/// Where the ways of a clue are too many to list, they are sought only among so many open cells.
const MOST_SEARCHED: usize = 3;
/// Each cell of a clue doubles this.
const REMEMBERED: usize = 32;

pub enum Followed {
    Sum(Group),
    Rule(Clue, Knot, RefCell<Memory>),
}

/// Thousands of assumptions leave a clue the same few options.
pub struct Memory {
    /// Some options and what it left of them, each packed, at a place that their hash gives.
    kept: Vec<[u128; 2]>,
    /// That of its piece in the layout, if it is a whole one.
    place: Option<usize>,
    /// Working space, by cell.
    options: Vec<DigitSet>,
}

/// What one clue ruled out.
#[derive(Clone)]
pub struct Narrowing {
    pub followed: Rc<Followed>,
    /// What its cells had before.
    options: Vec<DigitSet>,
    /// If there was no way at all to meet it, these are the options of one cell, which may be filled.
    pub removed: Vec<Mark>,
    pub is_broken: bool,
}

/// The clues of a position, and which of them have cells that changed since they were last looked at.
#[derive(Default)]
pub struct Clues<const W: usize> {
    followed: Vec<(CellSet<W>, Rc<Followed>)>,
    is_stale: Vec<bool>,
    pub changed: CellSet<W>,
    /// Working space.
    own: Vec<DigitSet>,
}

impl Followed {
    pub fn cells(&self) -> &[Cell] {
        match self {
            Self::Sum(group) => group.terms.cells(),
            Self::Rule(_, knot, _) => &knot.cells,
        }
    }

    /// What it leaves its cells of their `own` options, if that is less: none at all if it cannot be met.
    fn narrow(&self, own: &[DigitSet], layout: &Layout) -> Option<Vec<DigitSet>> {
        let (knot, memory) = match self {
            Self::Sum(group) => {
                let kept = &group.terms.narrow(own)[..own.len()];
                return (kept != own).then(|| kept.to_vec());
            }
            Self::Rule(_, knot, memory) => (knot, &mut *memory.borrow_mut()),
        };
        let (
            Memory {
                kept,
                options,
                place,
            },
            size,
        ) = (memory, layout.size());
        let mut afresh = || {
            if let Some(ways) = place.and_then(|place| Ways::of(layout, place, knot)) {
                return ways.narrow(own, size);
            }
            knot.scatter(own, options);
            let is_met = knot.settle(options).is_some()
                && (knot.open_count(options) > MOST_SEARCHED
                    || knot.narrow(options, &mut |_| {}).is_some());
            if is_met {
                knot.gather(options)
            } else {
                vec![DigitSet::EMPTY; own.len()]
            }
        };
        if size * own.len() > u128::BITS as usize {
            return Some(afresh()).filter(|kept| kept != own);
        }
        let packed = |sets: &[DigitSet]| {
            sets.iter()
                .rev()
                .fold(0, |all, set| all << size | u128::from(set.0))
        };
        kept.resize(REMEMBERED << own.len().min(7), [0; 2]);
        let (key, mask) = (packed(own), kept.len() - 1);
        let known = &mut kept[scramble(key as u64 ^ (key >> 61) as u64) as usize & mask];
        if known[0] != key {
            *known = [key, packed(&afresh())];
        }
        let set = |place| DigitSet((known[1] >> (place * size)) as u32) & DigitSet::all(size);
        (known[1] != key).then(|| (0..own.len()).map(set).collect())
    }
}

impl<const W: usize> Clues<W> {
    pub fn of(root: &Candidates<W>) -> Self {
        let (layout, mut followed) = (root.layout(), Vec::new());
        if !layout.has_rules() {
            return Self::default();
        }
        for (place, piece) in layout.pieces().iter().enumerate() {
            for cells in piece.cells.chunks(if piece.is_loose() {
                1
            } else {
                piece.cells.len()
            }) {
                let clue = Clue::of_cells(piece.rule, cells.to_vec());
                let knot =
                    Knot::of_clues(layout, std::slice::from_ref(&clue)).expect("it is a piece");
                let (kept, options) = (Vec::new(), vec![DigitSet::EMPTY; layout.cell_count()]);
                followed.push(Followed::Rule(
                    clue,
                    knot,
                    RefCell::new(Memory {
                        kept,
                        options,
                        place: Some(place).filter(|_| !piece.is_loose()),
                    }),
                ));
            }
        }
        if layout.cages().next().is_some() {
            followed.extend(Survey::followed(root).into_iter().map(Followed::Sum));
        }
        let with_cells = |one: Followed| (one.cells().iter().copied().collect(), Rc::new(one));
        Self {
            is_stale: vec![false; followed.len()],
            followed: followed.into_iter().map(with_cells).collect(),
            ..Self::default()
        }
    }

    #[inline]
    pub fn reset(&mut self) {
        self.is_stale.fill(false);
        self.changed = CellSet::EMPTY;
    }

    /// The first stale clue that rules something out. `open` is what was open when the following began.
    pub fn narrow(&mut self, grid: &Candidates<W>, open: CellSet<W>) -> Option<Narrowing> {
        let changed = std::mem::take(&mut self.changed);
        for (is_stale, (cells, _)) in self.is_stale.iter_mut().zip(&self.followed) {
            *is_stale |= cells.intersects(changed);
        }
        let all = self.is_stale.iter_mut().zip(&self.followed);
        let mut stale = all.filter_map(|(is_stale, one)| std::mem::take(is_stale).then_some(one));
        stale.find_map(|(cells, followed)| {
            self.own.clear();
            self.own
                .extend(followed.cells().iter().map(|&cell| grid.options(cell)));
            let kept = followed.narrow(&self.own, grid.layout())?;
            let lost = |cell: Cell, kept| {
                (grid.options(cell) - kept)
                    .iter()
                    .map(move |it| Mark::new(cell, it))
            };
            let (listed, is_broken) = (followed.cells().iter(), kept[0].is_empty());
            let removed = if is_broken {
                let narrowest = (*cells & open)
                    .iter()
                    .min_by_key(|&cell| grid.options(cell).len())?;
                lost(narrowest, DigitSet::EMPTY).collect()
            } else {
                listed
                    .zip(kept)
                    .flat_map(|(&cell, kept)| lost(cell, kept))
                    .collect()
            };
            Some(Narrowing {
                followed: followed.clone(),
                options: self.own.clone(),
                removed,
                is_broken,
            })
        })
    }
}

impl Narrowing {
    /// The inference that removes just `victims`, and the candidates of `root` that it needs to be gone already.
    pub fn justify<const W: usize>(
        &self,
        root: &Candidates<W>,
        mut victims: Vec<Mark>,
    ) -> (Inference, Vec<Mark>) {
        let mut options = *root.by_cell();
        let (cells, options) = (self.followed.cells(), options.as_flattened_mut());
        for (cell, &digits) in cells.iter().zip(&self.options) {
            options[cell.index()] = digits;
        }
        victims.sort_unstable();
        victims.dedup();
        let rules_out = |options: &[DigitSet]| {
            let own = Vec::from_iter(cells.iter().map(|cell| options[cell.index()]));
            let kept = self.followed.narrow(&own, root.layout()).unwrap_or(own);
            let is_kept = |mark: &Mark| {
                let mut pairs = cells.iter().zip(&kept);
                pairs.any(|(&cell, kept)| cell == mark.cell && kept.contains(mark.digit))
            };
            !victims.iter().any(is_kept)
        };
        let all = (cells.iter().copied(), root.layout().digits());
        relax(options, all, &|mark| usize::from(root.has(mark)), rules_out);
        let lost =
            |&cell: &Cell| root.marks(CellSet::of(cell), root.at(cell) - options[cell.index()]);
        let (clue, known) = match &*self.followed {
            Followed::Sum(group) => (&group.clue, group.open() | group.filled(root)),
            Followed::Rule(clue, ..) => (clue, cells.iter().copied().collect()),
        };
        let inference = Inference::Narrowed {
            clue: clue.clone(),
            because: Pattern::default().cells_keep(root, known).facts,
            removed: victims,
        };
        (inference, cells.iter().flat_map(lost).collect())
    }
}
