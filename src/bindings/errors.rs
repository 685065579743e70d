//! Core errors as the exceptions of `_errors.py`.

use pyo3::exceptions::{PyException, PyKeyboardInterrupt};
use pyo3::panic::PanicException;
use pyo3::prelude::*;

use super::board::PyBoard;
use crate::error::{Audience, Error, Fix};
use crate::grid::Board;

mod python {
    pyo3::import_exception!(sudoku_hint._errors, SudokuError);
    pyo3::import_exception!(sudoku_hint._errors, ParseError);
    pyo3::import_exception!(sudoku_hint._errors, NoSolutionError);
    pyo3::import_exception!(sudoku_hint._errors, ConflictError);
    pyo3::import_exception!(sudoku_hint._errors, MultipleSolutionsError);
    pyo3::import_exception!(sudoku_hint._errors, GenerationError);
    pyo3::import_exception!(sudoku_hint._errors, TimeLimitError);
}

/// pyo3 raises a panic as a `BaseException`, which passes `except Exception` and ends a worker or a server. The class
/// belongs to this extension alone.
pub fn make_panics_ordinary(py: Python) -> PyResult<()> {
    let ordinary = (py.get_type::<PyException>(),);
    py.get_type::<PanicException>()
        .setattr("__bases__", ordinary)
}

impl From<Error> for PyErr {
    fn from(mut error: Error) -> Self {
        if let Error::MultipleSolutions { .. } = error.cause() {
            error = error.with(Fix::Repair);
        }
        let exception = exception(&error, error.to_string());
        Python::attach(|py| {
            noting(
                py,
                exception,
                "_for_terminal",
                error.worded(Audience::Terminal),
            )
        })
    }
}

fn exception(error: &Error, message: String) -> PyErr {
    match error {
        Error::At(_, cause) | Error::Fixable(cause, _) | Error::Mistake(_, cause) => {
            exception(cause, message)
        }
        Error::Fault(_) | Error::Parse(_) => python::ParseError::new_err(message),
        Error::Conflict { cells, .. } => python::ConflictError::new_err((message, cells.clone())),
        Error::NoSolution => python::NoSolutionError::new_err(message),
        Error::MultipleSolutions { cells } => {
            python::MultipleSolutionsError::new_err((message, cells.clone()))
        }
        Error::Generation(_) => python::GenerationError::new_err(message),
        Error::Invalid(_) => python::SudokuError::new_err(message),
        Error::TimeLimit(_) => python::TimeLimitError::new_err(message),
        Error::Stopped => PyKeyboardInterrupt::new_err(()),
    }
}

fn noting<'py>(py: Python<'py>, error: PyErr, name: &str, value: impl IntoPyObject<'py>) -> PyErr {
    error.value(py).setattr(name, value).err().unwrap_or(error)
}

/// Tells a `NoSolutionError` which board it is about, so that it can work out its suspects when asked.
pub fn about(py: Python, error: PyErr, board: &Board) -> PyErr {
    if !error.is_instance_of::<python::NoSolutionError>(py) {
        return error;
    }
    noting(py, error, "_board", PyBoard(board.clone()))
}

/// A `UserWarning` at the caller's line.
pub fn warn(py: Python, message: &str) -> PyResult<()> {
    let errors = py.import("sudoku_hint._errors")?;
    errors.call_method1("warn", (message,)).map(drop)
}

/// For messages about a wrong type.
pub fn type_name(object: &Bound<PyAny>) -> String {
    object
        .get_type()
        .name()
        .map_or_else(|_| "this object".into(), |name| name.to_string())
}
