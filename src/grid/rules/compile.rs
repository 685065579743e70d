//! From rules to what the solvers and the finders read: primitives, cells that differ, and further units.

use std::sync::Arc;

use super::Rule;
use super::primitives::{Cases, Linear, Primitive, Relation, Run};
use crate::error::Result;
use crate::grid::{Cell, DigitSet, Layout};

/// On a larger grid, a sandwich could have millions of cases.
const LARGEST_LISTED: usize = 16;
/// The cells of all pieces together. Indexers all over the largest grid stay below this.
const MOST_CELLS: usize = 20_000;

#[derive(Default)]
pub struct Compiled {
    pub pieces: Vec<Piece>,
    /// Sets of cells that see each other, each with its rule's place. Cages are among them.
    pub differing: Vec<(usize, Vec<Cell>)>,
    pub units: Vec<Vec<Cell>>,
}

/// As much of a rule as a person takes in at once: a whole line, or one pair of a rule that holds all over the grid.
pub struct Piece {
    /// Its place among the layout's rules.
    pub rule: usize,
    pub cells: Vec<Cell>,
    pub primitives: Vec<Primitive>,
}

impl Piece {
    /// Whether it limits each cell whatever the others hold.
    pub fn is_loose(&self) -> bool {
        self.primitives
            .iter()
            .all(|it| matches!(it, Primitive::Digits(..)))
    }

    /// What its primitives rule out, over and over. See [`Primitive::narrow`].
    pub fn narrow(&self, options: &mut [DigitSet]) -> Option<bool> {
        let mut changed = false;
        loop {
            let mut primitives = self.primitives.iter();
            if !primitives.try_fold(false, |any, one| Some(any | one.narrow(options)?))? {
                return Some(changed);
            }
            changed = true;
        }
    }
}

impl Compiled {
    /// `layout` is the grid without rules.
    pub fn new(layout: &Layout, rules: &[Rule]) -> Result<Self> {
        let mut out = Compiler {
            layout,
            compiled: Self::default(),
            rule: 0,
            cell_count: 0,
            pending: Vec::new(),
            refusal: None,
        };
        for (place, rule) in rules.iter().enumerate() {
            out.rule = place;
            match rule {
                Rule::Cage(cage) => {
                    cage.check(layout)?;
                    out.differ(&cage.cells);
                }
                Rule::Diagonal(_) => {}
                Rule::Other(_) if rules[..place].contains(rule) => {}
                Rule::Other(constraint) => {
                    constraint.check(layout)?;
                    (constraint.kind.compile)(constraint, &mut out);
                    out.end_piece();
                    if let Some(why) = out.refusal {
                        return Err(constraint.refusal(layout, why));
                    } else if out.cell_count > MOST_CELLS {
                        let why = format!(
                            "takes the cells that the rules speak of past {MOST_CELLS}: leave some rules out"
                        );
                        return Err(constraint.refusal(layout, &why));
                    }
                }
            }
        }
        Ok(out.compiled)
    }

    /// Once it is known who sees whom: puts the cells of each sum into runs, and keeps a pair of peers from one digit.
    pub fn heed_peers(&mut self, layout: &Layout, sees: &dyn Fn(Cell, Cell) -> bool) {
        let mut last: Option<[Arc<Relation>; 2]> = None;
        for primitive in self
            .pieces
            .iter_mut()
            .flat_map(|piece| &mut piece.primitives)
        {
            match primitive {
                Primitive::Linear(linear) => {
                    linear.runs = best_runs(&Vec::from_iter(linear.terms()), layout, sees)
                }
                Primitive::Pair([one, other], relation) if sees(*one, *other) => {
                    last.take_if(|[plain, _]| !Arc::ptr_eq(plain, relation));
                    *relation = last
                        .get_or_insert_with(|| [relation.clone(), relation.unequal().into()])[1]
                        .clone();
                }
                _ => {}
            }
        }
    }

    /// Fails if a rule cannot be met even on an empty grid.
    pub fn check(&self, layout: &Layout, rules: &[Rule]) -> Result<()> {
        let mut options = vec![layout.digits(); layout.cell_count()];
        for piece in &self.pieces {
            if let (None, Rule::Other(rule)) = (piece.narrow(&mut options), &rules[piece.rule]) {
                let size = layout.size();
                let number = rule
                    .kind
                    .number
                    .map_or(String::new(), |(name, _)| format!(" and its {name}"));
                return Err(rule.refusal(
                    layout,
                    &format!("cannot be met by digits from 1 to {size}: check its cells{number}"),
                ));
            }
            piece
                .cells
                .iter()
                .for_each(|cell| options[cell.index()] = layout.digits());
        }
        Ok(())
    }
}

/// Of a few ways to cut the terms into runs, the one that bounds their total most tightly.
fn best_runs(
    terms: &[(Cell, i32)],
    layout: &Layout,
    sees: &dyn Fn(Cell, Cell) -> bool,
) -> Vec<Run> {
    // The runs start as the cells of each row, column or box, or else as lone cells. Longer ones then take from shorter.
    let cut = |kind: usize| {
        let key = |&(cell, weight): &(Cell, i32)| {
            (
                weight,
                layout.units_of(cell)[..3]
                    .get(kind)
                    .map_or(cell.index(), |unit| unit.index()),
            )
        };
        let mut terms = terms.to_vec();
        terms.sort_by_key(key);
        let run = |alike: &[(Cell, i32)]| Run {
            cells: alike.iter().map(|term| term.0).collect(),
            weight: alike[0].1,
        };
        let (mut left, mut runs) = (
            Vec::from_iter(terms.chunk_by(|a, b| key(a) == key(b)).map(run)),
            Vec::new(),
        );
        while let Some(longest) = (0..left.len())
            .rev()
            .max_by_key(|&place| left[place].cells.len())
        {
            let mut run = left.remove(longest);
            for other in left.iter_mut().filter(|other| other.weight == run.weight) {
                other.cells.retain(|&cell| {
                    let joins = run.cells.iter().all(|&member| sees(member, cell));
                    run.cells.extend(joins.then_some(cell));
                    !joins
                });
            }
            left.retain(|other| !other.cells.is_empty());
            runs.push(run);
        }
        runs
    };
    let tightness = |runs: &Vec<Run>| runs.iter().map(|run| run.cells.len().pow(2)).sum::<usize>();
    let kinds = if terms.len() > 3 { 0..4 } else { 3..4 };
    kinds.map(cut).max_by_key(tightness).unwrap_or_default()
}

/// What a type of rule is written in. All that one rule asks is one piece, unless it says otherwise.
pub struct Compiler<'a> {
    pub layout: &'a Layout,
    compiled: Compiled,
    rule: usize,
    cell_count: usize,
    pending: Vec<Primitive>,
    refusal: Option<&'static str>,
}

impl Compiler<'_> {
    pub fn size(&self) -> i32 {
        self.layout.size() as i32
    }

    /// `why` follows the rule's name.
    pub fn refuse(&mut self, why: &'static str) {
        self.refusal = Some(why);
    }

    pub fn end_piece(&mut self) {
        let (primitives, mut cells) = (std::mem::take(&mut self.pending), Vec::new());
        for cell in primitives.iter().flat_map(Primitive::cells) {
            cells.extend((!cells.contains(&cell)).then_some(cell));
        }
        self.cell_count += cells.len();
        if !cells.is_empty() {
            let rule = self.rule;
            self.compiled.pieces.push(Piece {
                rule,
                cells,
                primitives,
            });
        }
    }

    pub fn matching(&self, holds: impl Fn(i32) -> bool) -> DigitSet {
        self.layout
            .digits()
            .iter()
            .filter(|&digit| holds(digit.into()))
            .collect()
    }

    /// Each of the cells has such a digit.
    pub fn digits(&mut self, cells: &[Cell], holds: impl Fn(i32) -> bool) {
        let digits = self.matching(holds);
        self.pending
            .extend(cells.iter().map(|&cell| Primitive::Digits(cell, digits)));
    }

    /// The digits of each pair are such.
    pub fn linked(&mut self, pairs: Vec<[Cell; 2]>, holds: impl Fn(i32, i32) -> bool) {
        let relation = Arc::new(Relation::new(self.layout.size(), &holds));
        for pair in pairs {
            match pair {
                [first, second] if first == second => self.digits(&[first], |it| holds(it, it)),
                _ => self.pending.push(Primitive::Pair(pair, relation.clone())),
            }
        }
    }

    /// The same, with each pair as a piece of its own.
    pub fn each(&mut self, pairs: Vec<[Cell; 2]>, holds: impl Fn(i32, i32) -> bool) {
        self.linked(pairs, holds);
        for primitive in std::mem::take(&mut self.pending) {
            self.pending.push(primitive);
            self.end_piece();
        }
    }

    pub fn total(&mut self, cells: &[Cell], total: i32) {
        self.linear(cells.iter().map(|&cell| (cell, 1)), total);
    }

    /// The sets must not overlap.
    pub fn equal_totals(&mut self, mut sets: Vec<&[Cell]>) {
        sets.sort_by_key(|set| set.len());
        for set in &sets[1..] {
            let shortest = sets[0].iter().map(|&cell| (cell, -1));
            self.linear(shortest.chain(set.iter().map(|&cell| (cell, 1))), 0);
        }
    }

    /// Cells, each with its weight.
    pub fn linear(&mut self, terms: impl Iterator<Item = (Cell, i32)>, total: i32) {
        let runs = terms
            .map(|(cell, weight)| Run {
                cells: vec![cell],
                weight,
            })
            .collect();
        self.pending.push(Primitive::Linear(Linear { runs, total }));
    }

    /// A case is the digits that it needs among the cells, and what it allows at each place.
    pub fn cases<F: Fn(usize) -> DigitSet>(
        &mut self,
        cells: &[Cell],
        cases: impl Iterator<Item = (DigitSet, F)>,
    ) {
        let mut rows = Vec::new();
        for (needed, limit) in cases {
            if !(0..cells.len()).any(|place| limit(place).is_empty()) {
                rows.push(needed);
                rows.extend((0..cells.len()).map(&limit));
            }
        }
        let (cells, rows) = (cells.to_vec(), rows.into());
        self.pending.push(Primitive::Cases(Cases { cells, rows }));
    }

    /// Those of so many digits with this total.
    pub fn subsets(&mut self, digits: DigitSet, count: usize, total: i32) -> Vec<DigitSet> {
        let mut subsets = Vec::new();
        if self.layout.size() > LARGEST_LISTED {
            self.refuse("has too many combinations: use a grid of 16×16 or less");
        } else {
            digits.each_subset(count, total, &mut |subset| {
                subsets.push(subset);
                true
            });
        }
        subsets
    }

    pub fn differ(&mut self, cells: &[Cell]) {
        self.compiled.differing.push((self.rule, cells.to_vec()));
    }

    /// Any two cells differ that are so many rows and columns apart.
    pub fn differ_at(&mut self, offsets: &[(isize, isize)]) {
        self.apart(offsets)
            .iter()
            .for_each(|pair| self.differ(pair));
    }

    /// The cells hold every digit once.
    pub fn unit(&mut self, mut cells: Vec<Cell>) {
        cells.sort_unstable();
        self.compiled.units.push(cells);
    }

    /// The pairs of cells that share a side, but for those that are `spared`, which stand end to end.
    pub fn sides(&self, spared: &[Cell]) -> Vec<[Cell; 2]> {
        let (spared, mut pairs) = (spared.as_chunks().0, self.apart(&[(0, 1), (1, 0)]));
        pairs.retain(|&[a, b]| !spared.contains(&[a, b]) && !spared.contains(&[b, a]));
        pairs
    }

    fn apart(&self, offsets: &[(isize, isize)]) -> Vec<[Cell; 2]> {
        let layout = self.layout;
        let pairs = |cell| {
            offsets
                .iter()
                .filter_map(move |&offset| Some([cell, layout.moved(cell, offset)?]))
        };
        layout.cells().flat_map(pairs).collect()
    }
}
