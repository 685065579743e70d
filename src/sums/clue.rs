//! What a step takes from the rules of its puzzle.

use crate::grid::{Cell, Layout, Linear, Piece, Primitive, Run, Unit};

/// A sum, which is one cage or some units less some cages; or else one rule, as far as it speaks of some cells.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Clue {
    pub units: Vec<Unit>,
    /// Places among the layout's rules.
    pub rules: Vec<usize>,
    /// Empty for a sum.
    pub cells: Vec<Cell>,
}

impl Clue {
    pub fn of_rule(rule: usize) -> Self {
        Self::of_cells(rule, Vec::new())
    }

    pub fn of_cells(rule: usize, cells: Vec<Cell>) -> Self {
        let (units, rules) = (Vec::new(), vec![rule]);
        Self {
            units,
            rules,
            cells,
        }
    }

    /// Each piece of a rule, and then each cage that has a sum.
    pub fn all_of(layout: &Layout) -> impl Iterator<Item = Self> {
        let pieces = layout
            .pieces()
            .iter()
            .map(|piece| (piece.rule, &piece.cells));
        let cages = layout.cages().filter(|(_, cage)| cage.sum.is_some());
        let all = pieces.chain(cages.map(|(rule, cage)| (rule, &cage.cells)));
        all.map(|(rule, cells)| Self::of_cells(rule, cells.clone()))
    }

    /// The piece that has all its cells. Pieces that have the same cells differ in their first.
    pub fn piece<'a>(&self, layout: &'a Layout) -> Option<&'a Piece> {
        let (&rule, first, pieces) = (self.rules.first()?, self.cells.first()?, layout.pieces());
        let own = pieces[pieces.partition_point(|piece| piece.rule < rule)..].iter();
        let own = own.take_while(|piece| piece.rule == rule);
        own.filter(|piece| self.cells.iter().all(|cell| piece.cells.contains(cell)))
            .max_by_key(|piece| piece.cells[0] == *first)
    }

    /// Those of its rule that lie wholly in its cells.
    pub fn primitives(&self, layout: &Layout) -> Option<Vec<Primitive>> {
        let mut primitives = match layout.rules().get(*self.rules.first()?)?.cage() {
            Some(cage) => {
                let runs = vec![Run {
                    cells: cage.cells.clone(),
                    weight: 1,
                }];
                vec![Primitive::Linear(Linear {
                    runs,
                    total: cage.sum?,
                })]
            }
            None => self.piece(layout)?.primitives.clone(),
        };
        primitives.retain(|one| one.cells().iter().all(|cell| self.cells.contains(cell)));
        Some(primitives)
    }
}
