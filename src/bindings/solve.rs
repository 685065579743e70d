//! Solving and counting one board.

use std::sync::Mutex;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::board::PyBoard;
use super::boardlike::{self, Form};
use super::errors::about;
use super::interrupt::interruptible;
use super::layout::PyLayout;
use crate::grid::Board;
use crate::{Error, solve as search};

pub fn register(module: &Bound<PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(solve, module)?)?;
    module.add_function(wrap_pyfunction!(count_solutions, module)?)?;
    module.add_function(wrap_pyfunction!(solutions, module)?)
}

/// The solution, in the form that the board came in: text, a list, an array, a DataFrame or a `Board`.
///
/// Of several solutions it is the smallest in reading order, on grids up to 9×9. With `unique=True`, several raise
/// `MultipleSolutionsError`. None raises `NoSolutionError`.
#[pyfunction]
#[pyo3(signature = (board, *, unique=false, layout=None))]
fn solve<'py>(board: &Bound<'py, PyAny>, unique: bool, layout: Option<&PyLayout>) -> PyResult<Bound<'py, PyAny>> {
    let py = board.py();
    let (board, form) = boardlike::read(board, &boardlike::options(layout))?;
    form.write(py, solved(py, &board, unique)?)
}

fn solved(py: Python, board: &Board, unique: bool) -> PyResult<Board> {
    let digits = interruptible(py, |stop| {
        if unique {
            return search::unique(board, stop);
        }
        search::solve(board, stop)?.solution.ok_or_else(|| board.check_conflicts().err().unwrap_or(Error::NoSolution))
    });
    Ok(board.puzzle().with_entries(&digits.map_err(|error| about(py, error, board))?)?)
}

/// The number of solutions, counting no further than `limit`. `limit=None` counts them all, however long it takes.
#[pyfunction]
#[pyo3(signature = (board, *, limit, layout=None))]
fn count_solutions(board: &Bound<PyAny>, limit: Option<i128>, layout: Option<&PyLayout>) -> PyResult<u64> {
    if let Some(limit @ ..0) = limit {
        return Err(Error::Invalid(format!("limit is {limit}: use 0 or more, or None for no limit")).into());
    }
    let (py, board) = (board.py(), boardlike::extract(board, layout)?);
    interruptible(py, |stop| search::count(&board, limit.and_then(|limit| limit.try_into().ok()), stop))
}

/// A lazy iterator over all solutions, each in the form that the board came in. Up to 9×9, the smallest comes first.
#[pyfunction]
#[pyo3(signature = (board, *, layout=None))]
fn solutions(board: &Bound<PyAny>, layout: Option<&PyLayout>) -> PyResult<Solutions> {
    let (board, form) = boardlike::read(board, &boardlike::options(layout))?;
    Ok(Solutions { puzzle: board.puzzle(), form, search: Mutex::new(search::Solutions::new(board)) })
}

#[pyclass(module = "sudoku_hint", frozen)]
struct Solutions {
    puzzle: Board,
    form: Form,
    search: Mutex<search::Solutions>,
}

#[pymethods]
impl Solutions {
    fn __iter__(this: Bound<Self>) -> Bound<Self> {
        this
    }

    fn __next__<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let mut guard = self.search.try_lock().map_err(|_| PyValueError::new_err("this iterator is already running"))?;
        let search = &mut *guard;
        let digits = interruptible(py, |stop| search.next(stop))?;
        digits.map(|digits| self.form.write(py, self.puzzle.clone().with_entries(&digits)?)).transpose()
    }
}

#[pymethods]
impl PyBoard {
    /// The board with every open cell filled in. See `sudoku_hint.solve`.
    #[pyo3(name = "solve", signature = (*, unique=false))]
    fn solution(&self, py: Python, unique: bool) -> PyResult<Self> {
        solved(py, &self.0, unique).map(Self)
    }
}
