//! A puzzle and the player's work on it.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::{Cage, Cell, Digit, DigitSet, Layout, Mark, Piece, Rule, Symbols};
use crate::error::{Clash, Error, Fault, Fix, Result};

/// The *puzzle* is the givens and what each cell allows. The *position* adds entries and struck marks, which may be
/// wrong. Every digit fits the layout, but digits may clash. Symbols and instructions only dress a board, so
/// equality ignores them.
#[derive(Clone, Debug)]
pub struct Board {
    layout: Layout,
    symbols: Symbols,
    givens: Vec<Digit>,
    /// Givens and entries together.
    digits: Vec<Digit>,
    forbidden: Marks,
    struck: Marks,
    instructions: Option<Arc<str>>,
    /// A reader of links leaves these for whoever hands the board to the user, even if there are none.
    doubts: Option<Box<[String]>>,
}

/// A set of digits per cell, which allocates nothing while they are all empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
struct Marks(Vec<DigitSet>);

impl Marks {
    fn new(sets: impl Iterator<Item = DigitSet>) -> Self {
        let sets: Vec<_> = sets.collect();
        let has_any = sets.iter().any(|set| !set.is_empty());
        Self(if has_any { sets } else { Vec::new() })
    }

    #[inline]
    fn get(&self, cell: Cell) -> DigitSet {
        self.0.get(cell.index()).copied().unwrap_or_default()
    }
}

impl Board {
    /// `givens` is in reading order, with 0 for a blank.
    pub fn new(layout: Layout, givens: Vec<Digit>) -> Result<Self> {
        check_digits(&layout, &givens)?;
        let (forbidden, struck) = Default::default();
        Ok(Self {
            layout,
            symbols: Symbols::NUMBERS,
            digits: givens.clone(),
            givens,
            forbidden,
            struck,
            instructions: None,
            doubts: None,
        })
    }

    /// Replaces the entries. Givens may be repeated among them.
    pub fn with_entries(mut self, entries: &[Digit]) -> Result<Self> {
        check_digits(&self.layout, entries)?;
        for (cell, &entry) in self.layout.cells().zip(entries) {
            let given = self.given(cell);
            if given != 0 && entry != 0 && entry != given {
                let name = self.layout.cell_name(cell);
                return Err(Error::Parse(format!(
                    "entries has {entry} at {name}, where the given is {given}: repeat the given or leave it blank"
                )));
            }
            self.digits[cell.index()] = given.max(entry);
        }
        Ok(self)
    }

    /// Replaces the notes. In a cell with notes the other digits are struck; a cell with none has nothing struck.
    pub fn with_notes(self, notes: &[DigitSet]) -> Result<Self> {
        check_length(&self.layout, notes.len())?;
        let all = self.layout.digits();
        let struck = |&noted: &DigitSet| if noted.is_empty() { noted } else { all - noted };
        self.with_struck(&Vec::from_iter(notes.iter().map(struck)))
    }

    /// Replaces the struck marks. Those under a given mean nothing and are dropped.
    pub fn with_struck(mut self, struck: &[DigitSet]) -> Result<Self> {
        check_length(&self.layout, struck.len())?;
        self.struck = self.outside_givens(|cell| struck[cell.index()]);
        Ok(self)
    }

    /// Limits each cell that has no given to some digits, as part of the puzzle.
    pub fn with_allowed(mut self, allowed: &[DigitSet]) -> Result<Self> {
        check_length(&self.layout, allowed.len())?;
        self.forbidden = self.outside_givens(|cell| self.layout.digits() - allowed[cell.index()]);
        Ok(self)
    }

    /// The same digits, marks and rules on another grid of the same size.
    pub fn with_layout(mut self, layout: Layout) -> Result<Self> {
        check_length(&layout, self.digits.len())?;
        if self.layout.bare() != &layout {
            self.layout = layout.with_rules(self.layout.rules().to_vec())?;
        }
        Ok(self)
    }

    /// The same digits and marks on a layout of the same size, under its rules alone.
    pub fn on(self, layout: Layout) -> Result<Self> {
        check_length(&layout, self.digits.len())?;
        Ok(Self { layout, ..self })
    }

    /// Replaces the rules.
    pub fn with_rules(mut self, rules: Vec<Rule>) -> Result<Self> {
        self.layout = self.layout.with_rules(rules)?;
        Ok(self)
    }

    pub fn with_symbols(mut self, symbols: Symbols) -> Result<Self> {
        let size = self.layout.size();
        let count = symbols.characters().map_or(size, <[char]>::len);
        if count != size {
            return Err(Error::Invalid(format!(
                "symbols has {count} characters, expected {size}: one per digit"
            )));
        }
        self.symbols = symbols;
        Ok(self)
    }

    /// A blank text is none.
    pub fn with_instructions(mut self, text: &str) -> Self {
        self.instructions = (!text.trim().is_empty()).then(|| text.into());
        self
    }

    /// Shares them, so that the positions of a game hold one copy.
    pub fn with_instructions_of(mut self, other: &Self) -> Self {
        self.instructions.clone_from(&other.instructions);
        self
    }

    /// Each is a clause that gives a sign of a rule that was not read.
    pub fn with_doubts(mut self, doubts: Vec<String>) -> Self {
        self.doubts = Some(doubts.into());
        self
    }

    pub fn doubts(&self) -> Option<&[String]> {
        self.doubts.as_deref()
    }

    pub fn take_doubts(&mut self) -> Option<Vec<String>> {
        self.doubts.take().map(Vec::from)
    }

    fn outside_givens(&self, marks: impl Fn(Cell) -> DigitSet) -> Marks {
        let kept = |cell| match self.given(cell) {
            0 => marks(cell) & self.layout.digits(),
            _ => DigitSet::EMPTY,
        };
        Marks::new(self.layout.cells().map(kept))
    }

    #[inline]
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    pub fn symbols(&self) -> &Symbols {
        &self.symbols
    }

    /// The setter's prose as it came, which may hold markup and control characters.
    pub fn instructions(&self) -> Option<&str> {
        self.instructions.as_deref()
    }

    #[inline]
    pub fn givens(&self) -> &[Digit] {
        &self.givens
    }

    /// Givens and entries together.
    #[inline]
    pub fn digits(&self) -> &[Digit] {
        &self.digits
    }

    pub fn entries(&self) -> Vec<Digit> {
        self.layout.cells().map(|cell| self.entry(cell)).collect()
    }

    #[inline]
    pub fn given(&self, cell: Cell) -> Digit {
        self.givens[cell.index()]
    }

    #[inline]
    pub fn entry(&self, cell: Cell) -> Digit {
        self.digit(cell) - self.given(cell)
    }

    #[inline]
    pub fn digit(&self, cell: Cell) -> Digit {
        self.digits[cell.index()]
    }

    #[inline]
    pub fn allowed(&self, cell: Cell) -> DigitSet {
        self.layout.digits() - self.forbidden.get(cell)
    }

    #[inline]
    pub fn struck(&self, cell: Cell) -> DigitSet {
        self.struck.get(cell)
    }

    /// The digits not struck, or none in a cell with nothing struck.
    pub fn notes(&self, cell: Cell) -> DigitSet {
        let struck = self.struck(cell);
        if struck.is_empty() {
            struck
        } else {
            self.layout.digits() - struck
        }
    }

    /// What an open cell allows, has not struck and does not see in a peer. A filled cell has none.
    pub fn candidates(&self, cell: Cell) -> DigitSet {
        if self.digit(cell) != 0 {
            return DigitSet::EMPTY;
        }
        self.allowed(cell) - self.struck(cell) - self.seen(cell)
    }

    /// The digits in a cell's peers.
    pub fn seen(&self, cell: Cell) -> DigitSet {
        let digits = self.layout.peers(cell).iter().map(|&peer| self.digit(peer));
        digits.filter(|&digit| digit != 0).collect()
    }

    /// Whether the puzzle is stated as pencil marks.
    #[inline]
    pub fn has_allowed(&self) -> bool {
        !self.forbidden.0.is_empty()
    }

    #[inline]
    pub fn has_struck(&self) -> bool {
        !self.struck.0.is_empty()
    }

    pub fn has_entries(&self) -> bool {
        self.digits != self.givens
    }

    /// Whether the givens say everything about the board.
    pub fn is_plain(&self) -> bool {
        !(self.has_entries() || self.has_allowed() || self.has_struck() || self.layout.has_rules())
    }

    /// The board without the player's work.
    pub fn puzzle(&self) -> Self {
        Self {
            digits: self.givens.clone(),
            struck: Marks::default(),
            ..self.clone()
        }
    }

    pub fn without_struck(&self) -> Self {
        Self {
            struck: Marks::default(),
            ..self.clone()
        }
    }

    pub fn is_solved(&self) -> bool {
        let fits = |cell| self.digit(cell) != 0 && self.allowed(cell).contains(self.digit(cell));
        self.layout.cells().all(fits) && self.conflicts().is_empty()
    }

    /// Every cell whose digit is also in a peer, or in a rule that can no longer be met, in reading order.
    pub fn conflicts(&self) -> Vec<Cell> {
        let mut cells = Vec::from_iter(self.layout.cells().filter(|&it| self.twin(it).is_some()));
        let pieces = self.broken_pieces().map(|piece| self.at_fault(piece));
        for broken in self
            .broken_cages()
            .map(|cage| cage.cells.clone())
            .chain(pieces)
        {
            cells.extend(broken.iter().filter(|&&cell| self.digit(cell) != 0));
            cells.sort_unstable();
            cells.dedup();
        }
        cells
    }

    pub fn broken_cages(&self) -> impl Iterator<Item = &Cage> {
        let cages = self.layout.cages().map(|(_, cage)| cage);
        cages.filter(|cage| !cage.can_add_up(&self.digits, self.layout.digits()))
    }

    pub fn broken_pieces(&self) -> impl Iterator<Item = &Piece> {
        let mut options = Vec::new();
        let pieces = self.layout.pieces().iter();
        pieces.filter(move |piece| self.breaks(piece, &piece.cells, &mut options))
    }

    /// Whether the digits in some of its cells leave a piece no way to be met. `options` is working space.
    fn breaks(&self, piece: &Piece, heeded: &[Cell], options: &mut Vec<DigitSet>) -> bool {
        let all = self.layout.digits();
        options.resize(self.layout.cell_count(), all);
        piece
            .cells
            .iter()
            .for_each(|cell| options[cell.index()] = all);
        for &cell in heeded.iter().filter(|&&cell| self.digit(cell) != 0) {
            options[cell.index()] = DigitSet::of(self.digit(cell));
        }
        piece.narrow(options).is_none()
    }

    /// The filled cells that break a piece: sets of them that each do so with none to spare.
    pub fn at_fault(&self, piece: &Piece) -> Vec<Cell> {
        let (mut left, mut faulty, options) = (piece.cells.clone(), Vec::new(), &mut Vec::new());
        left.retain(|&cell| self.digit(cell) != 0);
        while self.breaks(piece, &left, options) {
            let mut needed = left.clone();
            for index in (0..needed.len()).rev() {
                let cell = needed.remove(index);
                if !self.breaks(piece, &needed, options) {
                    needed.insert(index, cell);
                }
            }
            left.retain(|cell| !needed.contains(cell));
            faulty.append(&mut needed);
        }
        faulty
    }

    fn twin(&self, cell: Cell) -> Option<Cell> {
        let digit = Some(self.digit(cell)).filter(|&digit| digit != 0)?;
        let mut peers = self.layout.peers(cell).iter().copied();
        peers.find(|&peer| self.digit(peer) == digit)
    }

    /// Fails with [`Error::Conflict`] if digits of the position break a rule.
    pub fn check_conflicts(&self) -> Result<()> {
        let first = self.first_twins().or_else(|| self.first_wrong_sum());
        let Some(first) = first.or_else(|| self.first_broken_piece()) else {
            return Ok(());
        };
        let conflicts = self.conflicts().into_iter();
        let cells = conflicts.map(|cell| self.layout.position(cell)).collect();
        let first = Box::new(first);
        Err(Error::Conflict { first, cells })
    }

    /// The error for a position that is known to have no completion.
    pub fn why_unsolvable(&self) -> Error {
        let whole = self.layout.size() as i32 * self.layout.digits().total();
        match (self.check_conflicts(), self.layout.excess()) {
            (Err(conflict), _) => conflict,
            (_, 0) => Error::NoSolution,
            (_, excess) => Error::NoSolution.with(Fix::Say(format!(
                "its cages total {}, which is {} {} than the {whole} of a full grid, so check their sums",
                whole + excess,
                excess.abs(),
                if excess > 0 { "more" } else { "less" }
            ))),
        }
    }

    fn first_twins(&self) -> Option<Clash> {
        let layout = &self.layout;
        let (cell, twin) = layout.cells().find_map(|it| Some((it, self.twin(it)?)))?;
        let within = match layout.shared_units(cell, twin).next() {
            Some(unit) => format!("in {} {}", layout.kind(unit).id(), layout.number(unit) + 1),
            None => match layout.rule_between(cell, twin)? {
                Rule::Other(rule) => format!("against {}", rule.name(layout)),
                rule => format!("in the cage at {}", layout.cell_name(rule.cage()?.head())),
            },
        };
        Some(Clash::Twins {
            cells: [cell, twin].map(|cell| layout.position(cell)),
            symbol: self.symbols.name(self.digit(cell)),
            within,
        })
    }

    fn first_wrong_sum(&self) -> Option<Clash> {
        let cage = self.broken_cages().next()?;
        let remainder = cage.remainder(&self.digits);
        Some(Clash::Sum {
            head: self.layout.position(cage.head()),
            sum: cage.sum?,
            filled: remainder.filled_total,
            open: remainder.open,
        })
    }

    fn first_broken_piece(&self) -> Option<Clash> {
        let (layout, piece) = (&self.layout, self.broken_pieces().next()?);
        let entry = |&cell: &Cell| (layout.position(cell), self.symbols.name(self.digit(cell)));
        let (mut rule, faulty) = (
            layout.rules()[piece.rule].constraint()?.clone(),
            self.at_fault(piece),
        );
        // Such a rule lists cells all over the grid, and its first may be far from the fault.
        if piece.is_loose() || rule.head().is_some_and(|head| !piece.cells.contains(&head)) {
            rule.cells = if piece.is_loose() {
                faulty.clone()
            } else {
                piece.cells.clone()
            };
        }
        Some(Clash::Rule {
            rule: rule.name(layout),
            digits: faulty.iter().map(entry).collect(),
        })
    }

    /// Enters a digit, in place of any earlier entry.
    pub fn place(&mut self, Mark { cell, digit }: Mark) -> Result<()> {
        if self.given(cell) != digit {
            self.check_not_given(cell)?;
        }
        self.digits[cell.index()] = digit;
        Ok(())
    }

    pub fn erase(&mut self, cell: Cell) -> Result<()> {
        self.check_not_given(cell)?;
        self.digits[cell.index()] = 0;
        Ok(())
    }

    /// Strikes a mark.
    pub fn eliminate(&mut self, Mark { cell, digit }: Mark) -> Result<()> {
        self.set_struck(cell, self.struck(cell).with(digit))
    }

    /// Takes back [`Board::eliminate`].
    pub fn restore(&mut self, Mark { cell, digit }: Mark) -> Result<()> {
        self.set_struck(cell, self.struck(cell).without(digit))
    }

    pub fn set_struck(&mut self, cell: Cell, struck: DigitSet) -> Result<()> {
        self.check_not_given(cell)?;
        let mut sets = Vec::from_iter(self.layout.cells().map(|other| self.struck(other)));
        sets[cell.index()] = struck;
        self.struck = Marks::new(sets.into_iter());
        Ok(())
    }

    fn check_not_given(&self, cell: Cell) -> Result<()> {
        if self.given(cell) == 0 {
            return Ok(());
        }
        let name = self.layout.cell_name(cell);
        Err(Error::Invalid(format!(
            "{name} is a given and cannot change: build a new Board to change the puzzle"
        )))
    }

    fn parts(&self) -> (&Layout, &[Digit], &[Digit], &Marks, &Marks) {
        (
            &self.layout,
            &self.givens,
            &self.digits,
            &self.forbidden,
            &self.struck,
        )
    }
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.parts() == other.parts()
    }
}

impl Eq for Board {}

impl Hash for Board {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.parts().hash(state);
    }
}

fn check_length(layout: &Layout, found: usize) -> Result<()> {
    let expected = layout.cell_count();
    if found == expected {
        Ok(())
    } else {
        Err(Error::Fault(Fault::CellCount { found, expected }))
    }
}

fn check_digits(layout: &Layout, digits: &[Digit]) -> Result<()> {
    check_length(layout, digits.len())?;
    let size = layout.size();
    match digits.iter().position(|&digit| usize::from(digit) > size) {
        None => Ok(()),
        Some(index) => Err(layout.too_large(digits[index].to_string(), Cell::new(index))),
    }
}
