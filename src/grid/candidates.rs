//! The working view of a position that finders read.

use super::{Board, Cell, CellSet, Digit, DigitSet, Layout, MAX_SIZE, Mark, Unit};

/// The candidates of a position, by cell and by digit. Filled cells have none. Cloning allocates nothing.
#[derive(Clone)]
pub struct Candidates<'a, const W: usize> {
    layout: &'a Layout,
    unit_cells: &'a [CellSet<W>],
    peers: &'a [CellSet<W>],
    by_cell: [[DigitSet; 64]; W],
    by_digit: [CellSet<W>; MAX_SIZE],
    filled: [[Digit; 64]; W],
    open: CellSet<W>,
    stated: CellSet<W>,
}

impl<'a, const W: usize> Candidates<'a, W> {
    /// The position, with struck marks heeded. `W` must come from [`with_width!`](crate::with_width).
    pub fn new(board: &'a Board) -> Self {
        let mut grid = Self::from_position(board.layout(), board.givens(), board.digits());
        if board.has_allowed() || board.has_struck() {
            for cell in board.layout().cells() {
                let forbidden = board.layout().digits() - board.allowed(cell);
                if !forbidden.is_empty() {
                    grid.stated.insert(cell);
                }
                for digit in forbidden | board.struck(cell) {
                    grid.eliminate(Mark::new(cell, digit));
                }
            }
        }
        grid
    }

    /// `digits` holds the givens and the entries.
    pub fn from_position(layout: &'a Layout, givens: &[Digit], digits: &[Digit]) -> Self {
        let mut grid = Self::from_givens(layout, digits);
        grid.stated = filled_cells(givens);
        grid
    }

    /// A puzzle of givens alone, in reading order with 0 for a blank.
    pub fn from_givens(layout: &'a Layout, givens: &[Digit]) -> Self {
        let masks = layout.masks::<W>();
        let mut filled = [[0; 64]; W];
        filled.as_flattened_mut()[..givens.len()].copy_from_slice(givens);
        let (stated, mut seen) = (filled_cells(givens), [CellSet::EMPTY; MAX_SIZE]);
        for cell in stated {
            seen[usize::from(givens[cell.index()]) - 1] |= masks.peers[cell.index()];
        }
        let open = masks.units[..layout.size()]
            .iter()
            .fold(CellSet::EMPTY, |all, &row| all | row)
            - stated;
        let (mut by_cell, mut by_digit) = ([[DigitSet::EMPTY; 64]; W], [CellSet::EMPTY; MAX_SIZE]);
        for (index, digit) in layout.digits().iter().enumerate() {
            by_digit[index] = open - seen[index];
            for cell in by_digit[index] {
                by_cell.as_flattened_mut()[cell.index()] |= DigitSet::of(digit);
            }
        }
        Self {
            layout,
            unit_cells: &masks.units,
            peers: &masks.peers,
            by_cell,
            by_digit,
            filled,
            open,
            stated,
        }
    }

    #[inline]
    pub fn layout(&self) -> &'a Layout {
        self.layout
    }

    #[inline]
    pub fn cells_of(&self, unit: Unit) -> CellSet<W> {
        self.unit_cells[unit.index()]
    }

    /// See [`Layout::peers`]. A cell is not its own peer.
    #[inline]
    pub fn peers(&self, cell: Cell) -> CellSet<W> {
        self.peers[cell.index()]
    }

    /// The open cells that see all of `cells`.
    #[inline]
    pub fn common_peers(&self, cells: CellSet<W>) -> CellSet<W> {
        cells
            .iter()
            .fold(self.open, |common, cell| common & self.peers(cell))
    }

    #[inline]
    pub fn open(&self) -> CellSet<W> {
        self.open
    }

    /// The cells that the puzzle itself constrains: givens, and cells that allow only some digits.
    #[inline]
    pub fn stated(&self) -> CellSet<W> {
        self.stated
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        self.open.is_empty()
    }

    /// The digit in a cell, or 0.
    #[inline]
    pub fn digit(&self, cell: Cell) -> Digit {
        self.filled.as_flattened()[cell.index()]
    }

    /// Every cell's digit in reading order, with 0 for an open cell.
    #[inline]
    pub fn filled(&self) -> &[Digit] {
        &self.filled.as_flattened()[..self.layout.cell_count()]
    }

    /// A cell's candidates.
    #[inline]
    pub fn at(&self, cell: Cell) -> DigitSet {
        self.by_cell.as_flattened()[cell.index()]
    }

    /// Every cell's candidates.
    #[inline]
    pub fn by_cell(&self) -> &[[DigitSet; 64]; W] {
        &self.by_cell
    }

    #[inline]
    pub fn all_peers(&self) -> &'a [CellSet<W>] {
        self.peers
    }

    #[inline]
    pub fn has(&self, mark: Mark) -> bool {
        self.at(mark.cell).contains(mark.digit)
    }

    #[inline]
    pub fn digits_in(&self, cells: CellSet<W>) -> DigitSet {
        cells
            .iter()
            .fold(DigitSet::EMPTY, |digits, cell| digits | self.at(cell))
    }

    /// The cells where a digit is a candidate.
    #[inline]
    pub fn places(&self, digit: Digit) -> CellSet<W> {
        self.by_digit[usize::from(digit) - 1]
    }

    #[inline]
    pub fn places_in(&self, unit: Unit, digit: Digit) -> CellSet<W> {
        self.places(digit) & self.cells_of(unit)
    }

    /// The cells with exactly two candidates.
    pub fn bivalue_cells(&self) -> CellSet<W> {
        let [mut once, mut twice, mut thrice] = [CellSet::EMPTY; 3];
        for &places in &self.by_digit[..self.layout.size()] {
            thrice |= twice & places;
            twice |= once & places;
            once |= places;
        }
        twice - thrice
    }

    /// The candidates among `digits` in `cells`, in reading order.
    #[inline]
    pub fn marks(&self, cells: CellSet<W>, digits: DigitSet) -> impl Iterator<Item = Mark> {
        let cells = cells
            & digits
                .iter()
                .fold(CellSet::EMPTY, |any, digit| any | self.places(digit));
        cells.iter().flat_map(move |cell| {
            (self.at(cell) & digits)
                .iter()
                .map(move |digit| Mark::new(cell, digit))
        })
    }

    /// Fills a cell and removes its digit from its peers.
    #[inline]
    pub fn place(&mut self, Mark { cell, digit }: Mark) {
        for other in self.at(cell) {
            self.by_digit[usize::from(other) - 1].remove(cell);
        }
        let seen = self.places(digit) & self.peers(cell);
        self.by_digit[usize::from(digit) - 1] -= seen;
        let by_cell = self.by_cell.as_flattened_mut();
        for peer in seen {
            by_cell[peer.index()] -= DigitSet::of(digit);
        }
        by_cell[cell.index()] = DigitSet::EMPTY;
        self.filled.as_flattened_mut()[cell.index()] = digit;
        self.open.remove(cell);
    }

    #[inline]
    pub fn eliminate(&mut self, Mark { cell, digit }: Mark) {
        self.by_cell.as_flattened_mut()[cell.index()] -= DigitSet::of(digit);
        self.by_digit[usize::from(digit) - 1].remove(cell);
    }
}

/// No branch depends on a digit, since half of them would be mispredicted.
#[inline]
fn filled_cells<const W: usize>(digits: &[Digit]) -> CellSet<W> {
    let mut cells = CellSet::EMPTY;
    for (word, digits) in cells.0.iter_mut().zip(digits.chunks(64)) {
        let bits = digits.iter().rev().map(|&digit| u64::from(digit != 0));
        *word = bits.fold(0, |word, bit| word << 1 | bit);
    }
    cells
}
