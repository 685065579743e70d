//! The shape of a grid, and the rules that a puzzle adds to it. They are one type so that no work can drop the rules.

mod spec;
mod tables;

use std::any::Any;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::sync::{Arc, LazyLock, OnceLock};

use super::{Cage, Cell, Digit, DigitSet, MAX_SIZE, MOST_RULES, Piece, Rule};
use crate::error::{self, Error, Fault, Position, Result};
use spec::{renumber_regions, size_of_boxes};
use tables::{Masks, Shared, Tables};

pub use spec::{LayoutSpec, Regions, Unit, UnitKind};

/// Cheap to clone. The classic layout is `None`, so that threads share no reference count for it.
#[derive(Clone, Default)]
pub struct Layout(Option<Arc<Tables>>);

const CLASSIC_SPEC: LayoutSpec = LayoutSpec::boxes(3, 3);
static CLASSIC: LazyLock<Tables> = LazyLock::new(|| Tables::new(CLASSIC_SPEC, 9));

impl Layout {
    pub const CLASSIC: Self = Self(None);

    pub fn new(mut spec: LayoutSpec) -> Result<Self> {
        let size = match &mut spec.regions {
            Regions::Boxes { height, width } => size_of_boxes(*height, *width)?,
            Regions::Jigsaw(labels) => renumber_regions(labels)?,
        };
        if spec.windows && size != 9 {
            return Err(Error::Invalid(format!(
                "windows need a 9×9 grid, and this one is {size}×{size}"
            )));
        }
        Ok(Self(
            (spec != CLASSIC_SPEC).then(|| Arc::new(Tables::new(spec, size))),
        ))
    }

    /// The same grid with these rules, in place of any that it has.
    pub fn with_rules(&self, rules: Vec<Rule>) -> Result<Self> {
        if rules.is_empty() {
            return Ok(self.bare().clone());
        }
        if rules.len() > MOST_RULES {
            let cause = format!(
                "there are {} rules, and the most is {MOST_RULES}",
                rules.len()
            );
            return Err(Error::Parse(cause));
        }
        Ok(Self(Some(Arc::new(Tables::with_rules(
            self.bare(),
            rules,
        )?))))
    }

    /// The grid without the rules.
    #[inline]
    pub fn bare(&self) -> &Self {
        let bare = self.0.as_ref().and_then(|tables| tables.bare.as_ref());
        bare.unwrap_or(self)
    }

    #[inline]
    pub fn rules(&self) -> &[Rule] {
        self.0.as_ref().map_or(&[], |tables| &tables.rules)
    }

    #[inline]
    pub fn has_rules(&self) -> bool {
        !self.rules().is_empty()
    }

    /// Whether it has a rule that is neither a cage nor a diagonal.
    pub fn has_constraints(&self) -> bool {
        self.rules().iter().any(|rule| rule.constraint().is_some())
    }

    /// What those rules ask, apart from making cells peers.
    #[inline]
    pub fn pieces(&self) -> &[Piece] {
        self.0
            .as_ref()
            .map_or(&[], |tables| &tables.compiled.pieces)
    }

    /// The sets of cells that a rule makes peers, each with that rule.
    pub fn differing(&self) -> impl Iterator<Item = (&Rule, &[Cell])> + Clone {
        let sets = self.tables().compiled.differing.iter();
        sets.map(|(rule, cells)| (&self.rules()[*rule], &cells[..]))
    }

    /// A rule that makes two cells peers.
    pub fn rule_between(&self, one: Cell, other: Cell) -> Option<&Rule> {
        let has_both = |cells: &[Cell]| cells.contains(&one) && cells.contains(&other);
        self.differing()
            .find_map(|(rule, cells)| has_both(cells).then_some(rule))
    }

    /// Each with its place among the rules.
    pub fn cages(&self) -> impl Iterator<Item = (usize, &Cage)> + Clone {
        let rules = self.rules().iter().enumerate();
        rules.filter_map(|(place, rule)| Some((place, rule.cage()?)))
    }

    pub fn cages_of(&self, cell: Cell) -> impl Iterator<Item = &Cage> {
        let cages = self.cages().map(|(_, cage)| cage);
        cages.filter(move |cage| cage.cells.contains(&cell))
    }

    /// By how much the sums exceed the total of the grid, if their cages cover each cell once. Otherwise 0.
    pub fn excess(&self) -> i32 {
        let (mut covers, mut sums) = (vec![0; self.cell_count()], 0);
        for (_, cage) in self.cages().filter(|(_, cage)| cage.sum.is_some()) {
            cage.cells.iter().for_each(|cell| covers[cell.index()] += 1);
            sums += cage.sum.unwrap_or(0);
        }
        let is_tiled = covers.iter().all(|&cages| cages == 1);
        i32::from(is_tiled) * (sums - self.size() as i32 * self.digits().total())
    }

    /// Whether the falling diagonal is a unit, and the rising one.
    #[inline]
    pub fn diagonals(&self) -> [bool; 2] {
        self.tables().diagonals
    }

    /// What `build` works out from this layout, which it does only once for each type.
    pub fn memo<T: Any + Send + Sync>(&self, build: impl FnOnce() -> T) -> &T {
        let mut memos = self.tables().memos.iter();
        if let Some(known) = memos.clone().find_map(|memo| memo.get()?.downcast_ref()) {
            return known;
        }
        let mut built = Some(Box::new(build()));
        let mut take = || built.take().expect("the first free place takes it") as Shared;
        let kept = memos.find_map(|memo| memo.get_or_init(&mut take).downcast_ref());
        kept.expect("there is a place for each type")
    }

    /// The usual layout of a grid with this many cells on a side, if it has one.
    pub fn for_size(size: usize) -> Option<Self> {
        static USUAL: [OnceLock<Option<Layout>>; MAX_SIZE + 1] =
            [const { OnceLock::new() }; MAX_SIZE + 1];
        let height = match size {
            4 | 6 | 8 => 2,
            9 | 12 => 3,
            16 => 4,
            25 => 5,
            _ => return None,
        };
        USUAL[size]
            .get_or_init(|| Self::new(LayoutSpec::boxes(height, size / height)).ok())
            .clone()
    }

    /// Whether the size alone implies this layout.
    pub fn is_usual(&self) -> bool {
        Self::for_size(self.size()).as_ref() == Some(self.bare())
    }

    #[inline]
    fn tables(&self) -> &Tables {
        self.0.as_deref().unwrap_or_else(|| &CLASSIC)
    }

    pub fn masks<const W: usize>(&self) -> &Masks<W> {
        self.tables()
            .masks
            .downcast_ref()
            .expect("the width comes from with_width!")
    }

    pub fn spec(&self) -> &LayoutSpec {
        &self.tables().spec
    }

    /// 9×9 with 3×3 boxes, no other units and no rules.
    #[inline]
    pub fn is_classic(&self) -> bool {
        self.0.is_none()
    }

    #[inline]
    pub fn size(&self) -> usize {
        self.0.as_ref().map_or(9, |tables| tables.size)
    }

    #[inline]
    pub fn cell_count(&self) -> usize {
        self.size() * self.size()
    }

    #[inline]
    pub fn digits(&self) -> DigitSet {
        DigitSet::all(self.size())
    }

    #[inline]
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Cell> + Clone + use<> {
        (0..self.cell_count()).map(Cell::new)
    }

    #[inline]
    pub fn cell(&self, row: usize, column: usize) -> Cell {
        Cell::new(row * self.size() + column)
    }

    /// The cell at a position that came from outside.
    pub fn checked_cell(&self, row: i64, column: i64) -> Result<Cell> {
        let last = self.size() as i64 - 1;
        if (0..=last).contains(&row) && (0..=last).contains(&column) {
            return Ok(self.cell(row as usize, column as usize));
        }
        Err(Error::Invalid(format!(
            "({row}, {column}) is outside the grid: rows and columns count from 0 to {last}"
        )))
    }

    /// A digit that came from outside.
    pub fn checked_digit(&self, digit: i64) -> Result<Digit> {
        let size = self.size();
        if (1..=size as i64).contains(&digit) {
            return Ok(digit as Digit);
        }
        let cause = format!("{digit} is not a digit of this grid: use 1 to {size}");
        Err(Error::Invalid(cause))
    }

    /// A value for each cell, row by row.
    pub fn by_rows<T>(&self, value: impl Fn(Cell) -> T) -> Vec<Vec<T>> {
        self.rows()
            .map(|row| self.cells_of(row).iter().map(|&cell| value(cell)).collect())
            .collect()
    }

    #[inline]
    pub fn position(&self, cell: Cell) -> Position {
        match &self.0 {
            None => (cell.index() / 9, cell.index() % 9),
            Some(tables) => (cell.index() / tables.size, cell.index() % tables.size),
        }
    }

    /// As prose has it, counting from 1: `r4c7`.
    pub fn cell_name(&self, cell: Cell) -> String {
        error::cell_name(self.position(cell))
    }

    /// The error for a value that is no whole number from 0 to the size.
    pub fn not_a_digit(&self, found: String, cell: Cell) -> Error {
        let (cell, size) = (self.position(cell), self.size());
        Fault::UnknownSymbol { found, cell }.advising(format!("use 1 to {size}, or 0 for a blank"))
    }

    /// The error for a number that no cell of this grid can hold.
    pub fn too_large(&self, found: String, cell: Cell) -> Error {
        let (cell, size) = (self.position(cell), self.size() as u8);
        Fault::TooLarge { found, cell, size }.advising(format!("use 1 to {size}, or 0 for a blank"))
    }

    #[inline]
    pub fn units(&self) -> impl ExactSizeIterator<Item = Unit> + Clone + use<> {
        units_in(0..self.tables().units.len())
    }

    #[inline]
    pub fn rows(&self) -> impl ExactSizeIterator<Item = Unit> + Clone + use<> {
        units_in(0..self.size())
    }

    #[inline]
    pub fn columns(&self) -> impl ExactSizeIterator<Item = Unit> + Clone + use<> {
        units_in(self.size()..2 * self.size())
    }

    #[inline]
    pub fn boxes(&self) -> impl ExactSizeIterator<Item = Unit> + Clone + use<> {
        units_in(2 * self.size()..3 * self.size())
    }

    #[inline]
    pub fn kind(&self, unit: Unit) -> UnitKind {
        self.tables().units[unit.index()].0
    }

    /// Rows, columns and diagonals are lines; boxes, windows and groups are not.
    #[inline]
    pub fn is_line(&self, unit: Unit) -> bool {
        !matches!(
            self.kind(unit),
            UnitKind::Box | UnitKind::Window | UnitKind::Group
        )
    }

    /// The unit's place among those of its kind, from 0.
    pub fn number(&self, unit: Unit) -> usize {
        if self.kind(unit) == UnitKind::Diagonal {
            return usize::from(self.cells_of(unit)[0] != Cell(0));
        }
        self.units()
            .take(unit.index())
            .filter(|&earlier| self.kind(earlier) == self.kind(unit))
            .count()
    }

    /// In reading order.
    #[inline]
    pub fn cells_of(&self, unit: Unit) -> &[Cell] {
        &self.tables().units[unit.index()].1
    }

    /// The cell's row, column and box, in that order, then any others.
    #[inline]
    pub fn units_of(&self, cell: Cell) -> &[Unit] {
        &self.tables().units_of[cell.index()]
    }

    /// The cells that share a unit with this one, or that a rule keeps from having its digit.
    #[inline]
    pub fn peers(&self, cell: Cell) -> &[Cell] {
        &self.tables().peers[cell.index()]
    }

    #[inline]
    pub fn sees(&self, one: Cell, other: Cell) -> bool {
        self.peers(one).binary_search(&other).is_ok()
    }

    /// The cell so many rows and columns away, if the grid has it.
    pub fn moved(&self, cell: Cell, (down, across): (isize, isize)) -> Option<Cell> {
        let (row, column) = self.position(cell);
        let (row, column) = (
            row.checked_add_signed(down)?,
            column.checked_add_signed(across)?,
        );
        (row.max(column) < self.size()).then(|| self.cell(row, column))
    }

    pub fn shared_units(&self, a: Cell, b: Cell) -> impl Iterator<Item = Unit> {
        self.units_of(a)
            .iter()
            .copied()
            .filter(move |unit| self.units_of(b).contains(unit))
    }
}

/// The order of the rules makes no difference, nor that of a cage's cells, nor one that is stated twice.
fn normal_rules(layout: &Layout) -> Vec<Rule> {
    let mut rules = Vec::from_iter(layout.rules().iter().map(Rule::normal));
    rules.sort_unstable();
    rules.dedup();
    rules
}

impl PartialEq for Layout {
    fn eq(&self, other: &Self) -> bool {
        self.spec() == other.spec()
            && (self.rules() == other.rules() || normal_rules(self) == normal_rules(other))
    }
}

impl Eq for Layout {}

impl Hash for Layout {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.spec().hash(state);
        Rule::hash_slice(&normal_rules(self), state);
    }
}

impl fmt::Debug for Layout {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        (self.spec(), self.rules()).fmt(f)
    }
}

#[inline]
fn units_in(numbers: Range<usize>) -> impl ExactSizeIterator<Item = Unit> + Clone {
    numbers.map(|number| Unit(number as u8))
}
