//! Following rules under an assumption: a clue rules out the digits that no way to meet it has any more.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use crate::grid::{Candidates, Cell, CellSet, DigitSet, Mark};
use crate::logic::find::cages::{Group, Survey};
use crate::logic::find::clues::Knot;
use crate::logic::find::sketches::relax;
use crate::logic::{Inference, Pattern};
use crate::sums::Clue;

/// With more open cells than this, going through the ways is too dear, and too much to ask of a reader in passing.
const MOST_SEARCHED: usize = 4;

pub enum Followed {
    Sum(Group),
    Rule(Clue, Knot, RefCell<Memory>),
}

/// Thousands of assumptions leave a clue the same few options.
pub struct Memory {
    kept: HashMap<Vec<DigitSet>, Option<Vec<DigitSet>>>,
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
    fn narrow(&self, own: &[DigitSet]) -> Option<Vec<DigitSet>> {
        let (knot, memory) = match self {
            Self::Sum(group) => {
                let kept = &group.terms.narrow(own)[..own.len()];
                return (kept != own).then(|| kept.to_vec());
            }
            Self::Rule(_, knot, memory) => (knot, &mut *memory.borrow_mut()),
        };
        if let Some(kept) = memory.kept.get(own) {
            return kept.clone();
        }
        let options = &mut memory.options;
        knot.scatter(own, options);
        let is_met = knot.settle(options).is_some()
            && (knot.open_count(options) > MOST_SEARCHED
                || knot.narrow(options, &mut |_| {}).is_some());
        let kept = if is_met {
            knot.gather(options)
        } else {
            vec![DigitSet::EMPTY; own.len()]
        };
        let kept = Some(kept).filter(|kept| kept != own);
        memory.kept.insert(own.to_vec(), kept.clone());
        kept
    }
}

impl<const W: usize> Clues<W> {
    pub fn of(root: &Candidates<W>) -> Self {
        let (layout, mut followed) = (root.layout(), Vec::new());
        if !layout.has_rules() {
            return Self::default();
        }
        for piece in layout.pieces() {
            for cells in piece.cells.chunks(if piece.is_loose() {
                1
            } else {
                piece.cells.len()
            }) {
                let clue = Clue::of_cells(piece.rule, cells.to_vec());
                let knot =
                    Knot::of_clues(layout, std::slice::from_ref(&clue)).expect("it is a piece");
                let (kept, options) = (HashMap::new(), vec![DigitSet::EMPTY; layout.cell_count()]);
                followed.push(Followed::Rule(
                    clue,
                    knot,
                    RefCell::new(Memory { kept, options }),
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
            let kept = followed.narrow(&self.own)?;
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
            let kept = self.followed.narrow(&own).unwrap_or(own);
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
