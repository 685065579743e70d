//! The `Board` class: building, reading and deriving. Solving, hints, ratings and pictures add their own methods.

use std::collections::BTreeMap;

use numpy::ndarray::Array2;
use numpy::{PyArray2, PyArray3};
use pyo3::exceptions::{PyIndexError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyTuple, PyType};

use super::boardlike::{self, extract_marks, marks_array};
use super::errors::warn;
use super::json;
use super::layout::PyLayout;
use crate::error::{Position, Result};
use crate::grid::{Board, Cell, Digit, DigitSet, Layout, Mark, Symbols, unknown_keys};
use crate::notation;

pub fn register(module: &Bound<PyModule>) -> PyResult<()> {
    module.add_class::<PyBoard>()?;
    module.add_class::<PyLayout>()
}

/// A puzzle and the player's work on it. It is immutable: methods return a new board.
///
/// `givens` and `entries` are text, nested lists or arrays. `notes` (the player's pencil marks) and `allowed` (marks
/// that are part of the puzzle) are boolean arrays indexed `[row, column, digit - 1]`, or dicts such as
/// `{(0, 2): [1, 4]}`. Without a `layout`, the size chooses one. `symbols` lists the characters for 1, 2, 3 …
/// `rules` lists objects of `sudoku_hint.rules`, such as cages, or their dicts. With rules, `givens` may be None.
#[pyclass(name = "Board", module = "sudoku_hint", frozen, eq, hash, mapping)]
#[derive(PartialEq, Hash)]
pub struct PyBoard(pub Board);

#[pymethods]
impl PyBoard {
    #[new]
    #[pyo3(signature = (givens, *, entries=None, notes=None, allowed=None, layout=None, symbols=None, rules=None))]
    fn new(
        givens: &Bound<PyAny>,
        entries: Option<&Bound<PyAny>>,
        notes: Option<&Bound<PyAny>>,
        allowed: Option<&Bound<PyAny>>,
        layout: Option<&PyLayout>,
        symbols: Option<&str>,
        rules: Option<&Bound<PyAny>>,
    ) -> PyResult<Self> {
        let mut options = boardlike::options(layout);
        options.symbols = symbols.map(Symbols::new).transpose()?;
        let rules = rules.map(super::rules::listed).transpose()?;
        if let (None, Some(rules)) = (layout, &rules) {
            options.layout = super::rules::needed_layout(rules)?;
        }
        let mut board = if givens.is_none() && rules.is_some() {
            let layout = options.layout.clone().unwrap_or_default();
            let blank = Board::new(layout.clone(), vec![0; layout.cell_count()])?;
            blank.with_symbols(options.symbols.clone().unwrap_or_default())?
        } else {
            boardlike::read(givens, &options)?.0
        };
        if let Some(rules) = rules {
            let ruled =
                super::rules::added(board.layout(), PyList::new(givens.py(), rules)?.as_any())?;
            board = board.on(ruled)?;
        }
        let layout = board.layout().bare().clone();
        if let Some(entries) = entries {
            options.layout = Some(layout.clone());
            options.symbols = Some(board.symbols().clone()).filter(|own| *own != Symbols::NUMBERS);
            board = board.with_entries(boardlike::read(entries, &options)?.0.digits())?;
        }
        if let Some(notes) = notes {
            board = board.with_notes(&extract_marks(notes, "notes", &layout, DigitSet::EMPTY)?)?;
        }
        if let Some(allowed) = allowed {
            let allowed = extract_marks(allowed, "allowed", &layout, layout.digits())?;
            board = board.with_allowed(&allowed)?;
        }
        Ok(Self(board))
    }

    /// The shape of the grid.
    #[getter]
    fn layout(&self) -> PyLayout {
        PyLayout(self.0.layout().bare().clone())
    }

    /// The puzzle's cages and other rules, as a tuple of objects of `sudoku_hint.rules`.
    #[getter]
    fn rules<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        super::rules::objects(py, self.0.layout())
    }

    /// The setter's own words on the rules, if the puzzle came from a link that has some. They do not count in equality.
    #[getter]
    fn instructions(&self) -> Option<&str> {
        self.0.instructions()
    }

    /// The characters that stand for 1, 2, 3 …, or None where digits are written as numbers.
    #[getter]
    fn symbols(&self) -> Option<String> {
        self.0.symbols().characters().map(String::from_iter)
    }

    /// The puzzle's digits as an array, with 0 elsewhere.
    #[getter]
    fn givens<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray2<Digit>> {
        self.digit_array(py, Board::given)
    }

    /// The player's digits as an array, with 0 elsewhere.
    #[getter]
    fn entries<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray2<Digit>> {
        self.digit_array(py, Board::entry)
    }

    /// The player's pencil marks, indexed `[row, column, digit - 1]`. A cell with nothing struck has none.
    #[getter]
    fn notes<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray3<bool>> {
        marks_array(py, self.0.layout(), |cell| self.0.notes(cell))
    }

    /// What the puzzle allows in each cell, indexed `[row, column, digit - 1]`.
    #[getter]
    fn allowed<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray3<bool>> {
        marks_array(py, self.0.layout(), |cell| self.0.allowed(cell))
    }

    /// What each open cell allows, has not struck and does not see in a peer, indexed `[row, column, digit - 1]`.
    #[getter]
    fn candidates<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray3<bool>> {
        marks_array(py, self.0.layout(), |cell| self.0.candidates(cell))
    }

    /// The board without the player's entries and notes.
    #[getter]
    fn puzzle(&self) -> Self {
        Self(self.0.puzzle())
    }

    /// Whether every cell is filled and no rule is broken.
    #[getter]
    fn is_solved(&self) -> bool {
        self.0.is_solved()
    }

    /// The `(row, column)` of every digit that is also in a peer, or in a cage that can no longer add up.
    fn conflicts(&self) -> Vec<Position> {
        let position = |cell| self.0.layout().position(cell);
        self.0.conflicts().into_iter().map(position).collect()
    }

    /// Givens and entries as rows of ints, with 0 for a blank.
    fn to_list(&self) -> Vec<Vec<u32>> {
        self.0.layout().by_rows(|cell| self.0.digit(cell).into())
    }

    /// Givens and entries on one line, with 0 for a blank.
    fn to_line(&self) -> String {
        notation::to_line(&self.0)
    }

    /// A SudokuPad address that holds the board, and that `Board` reads. It raises if f-puzzles lacks one of the rules.
    fn to_link(&self) -> PyResult<String> {
        Ok(notation::to_link(&self.0)?)
    }

    /// The whole board as plain JSON, which `Board.from_dict` reads in this and every later release.
    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        json::to_python(py, &self.0.to_json())
    }

    /// The board that `to_dict` saved. It warns of keys that it does not know.
    #[classmethod]
    fn from_dict(_class: &Bound<PyType>, data: &Bound<PyDict>) -> PyResult<Self> {
        let saved = json::from_python(data)?;
        let (board, unknown) = (Board::from_json(&saved)?, unknown_keys(&saved));
        if !unknown.is_empty() {
            let message = format!(
                "the keys {unknown:?} are not part of a saved board, and were left out: check their spelling, or upgrade sudoku_hint"
            );
            warn(data.py(), &message)?;
        }
        Ok(Self(board))
    }

    /// The board with `digit` entered in a cell, in place of any earlier entry.
    fn place(&self, row: i64, column: i64, digit: i64) -> PyResult<Self> {
        self.derive(|board| board.place(self.mark(row, column, digit)?))
    }

    /// The board without a cell's entry.
    fn erase(&self, row: i64, column: i64) -> PyResult<Self> {
        self.derive(|board| board.erase(self.0.layout().checked_cell(row, column)?))
    }

    /// The board with one pencil mark struck.
    fn eliminate(&self, row: i64, column: i64, digit: i64) -> PyResult<Self> {
        self.derive(|board| board.eliminate(self.mark(row, column, digit)?))
    }

    /// The board with one struck pencil mark put back.
    fn restore(&self, row: i64, column: i64, digit: i64) -> PyResult<Self> {
        self.derive(|board| board.restore(self.mark(row, column, digit)?))
    }

    fn __getitem__(&self, position: &Bound<PyAny>) -> PyResult<Digit> {
        let (row, column) = position
            .extract()
            .map_err(|_| PyTypeError::new_err("index a board with two ints: board[row, column]"))?;
        let cell = self.0.layout().checked_cell(row, column);
        let cell = cell.map_err(|error| PyIndexError::new_err(error.to_string()))?;
        Ok(self.0.digit(cell))
    }

    #[pyo3(signature = (dtype=None, copy=None))]
    fn __array__<'py>(
        &self,
        py: Python<'py>,
        dtype: Option<&Bound<'py, PyAny>>,
        copy: Option<bool>,
    ) -> PyResult<Bound<'py, PyAny>> {
        if copy == Some(false) {
            return Err(PyValueError::new_err(
                "a Board is immutable, so its array is always a copy",
            ));
        }
        let array = self.digit_array(py, Board::digit).into_any();
        match dtype {
            Some(dtype) => array.call_method1("astype", (dtype,)),
            None => Ok(array),
        }
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let from_dict = py.get_type::<Self>().getattr("from_dict")?;
        (from_dict, (self.to_dict(py)?,)).into_pyobject(py)
    }

    fn __str__(&self) -> String {
        notation::to_grid(&self.0)
    }

    /// As `to_line`, but with the rules if there are any.
    fn _whole_line(&self) -> String {
        match self.0.layout().has_rules() {
            true => notation::to_whole_line(&self.0),
            false => self.to_line(),
        }
    }

    /// As `str`, with `before` and `after` in place of the spaces around some cells.
    fn _drawn(&self, cells: Vec<Position>, before: &str, after: &str) -> String {
        notation::to_marked_grid(&self.0, &cells, [before, after])
    }

    fn __repr__(&self) -> PyResult<String> {
        let (board, layout) = (&self.0, self.0.layout());
        let line = |layout: &Layout, digits: Vec<Digit>| -> Result<String> {
            let plain =
                Board::new(layout.clone(), digits)?.with_symbols(board.symbols().clone())?;
            Ok(format!("{:?}", notation::to_whole_line(&plain)))
        };
        // Notes cannot say that every digit is struck, so such a cell keeps its 1 and then has that struck too.
        let is_emptied = |cell: Cell| board.struck(cell) == layout.digits();
        let notes = |cell| match is_emptied(cell) {
            true => DigitSet::of(1),
            false => board.notes(cell),
        };
        let mut call = format!("Board({}", line(layout, board.givens().to_vec())?);
        if board.has_entries() {
            call += &format!(", entries={}", line(layout.bare(), board.entries())?);
        }
        if board.has_struck() {
            call += &format!(", notes={}", self.marks_repr(notes, DigitSet::EMPTY));
        }
        if board.has_allowed() {
            let allowed = self.marks_repr(|cell| board.allowed(cell), layout.digits());
            call += &format!(", allowed={allowed}");
        }
        if !layout.is_usual() {
            call += &format!(", layout={}", self.layout().__repr__());
        }
        if let Some(symbols) = self.symbols() {
            call += &format!(", symbols={symbols:?}");
        }
        for cell in layout.cells().filter(|&cell| is_emptied(cell)) {
            let (row, column) = layout.position(cell);
            call += &format!(").eliminate({row}, {column}, 1");
        }
        Ok(call + ")")
    }
}

impl PyBoard {
    fn mark(&self, row: i64, column: i64, digit: i64) -> Result<Mark> {
        let cell = self.0.layout().checked_cell(row, column)?;
        Ok(Mark::new(cell, self.0.layout().checked_digit(digit)?))
    }

    fn derive(&self, change: impl FnOnce(&mut Board) -> Result<()>) -> PyResult<Self> {
        let mut board = self.0.clone();
        change(&mut board)?;
        Ok(Self(board))
    }

    fn digit_array<'py>(
        &self,
        py: Python<'py>,
        digit: fn(&Board, Cell) -> Digit,
    ) -> Bound<'py, PyArray2<Digit>> {
        let layout = self.0.layout();
        let digits = Array2::from_shape_fn([layout.size(); 2], |(row, column)| {
            digit(&self.0, layout.cell(row, column))
        });
        PyArray2::from_owned_array(py, digits)
    }

    fn marks_repr(&self, marks: impl Fn(Cell) -> DigitSet, unlisted: DigitSet) -> String {
        let layout = self.0.layout();
        let listed = layout.cells().filter(|&cell| marks(cell) != unlisted);
        let items = listed.map(|cell| (layout.position(cell), Vec::from_iter(marks(cell))));
        format!("{:?}", BTreeMap::from_iter(items))
    }
}
