//! The rows of a batch, from whichever source Python picked.

use numpy::PyUntypedArray;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use super::{arrays, arrow, objects};
use crate::Error;
use crate::batch::Rows;
use crate::bindings::board::PyBoard;
use crate::bindings::layout::PyLayout;
use crate::grid::Layout;

/// The rows of a batch.
#[pyclass(name = "_Rows", module = "sudoku_hint._core", frozen)]
pub struct PyRows(pub Rows);

fn or_classic(layout: Option<&PyLayout>) -> Layout {
    layout.map_or(Layout::CLASSIC, |layout| layout.0.clone())
}

#[pymethods]
impl PyRows {
    /// Numbers with one board to a row, as digits or one-hot, under an optional mask of the same shape.
    #[staticmethod]
    fn from_numbers(
        array: &Bound<PyUntypedArray>,
        mask: Option<&Bound<PyUntypedArray>>,
        layout: Option<&PyLayout>,
    ) -> PyResult<Self> {
        arrays::numbers(array, mask, or_classic(layout)).map(Self)
    }

    /// A one-dimensional array of fixed-width strings.
    #[staticmethod]
    fn from_strings(array: &Bound<PyUntypedArray>, layout: Option<&PyLayout>) -> Self {
        Self(arrays::strings(array, or_classic(layout)))
    }

    /// Anything with `__arrow_c_stream__` or `__arrow_c_array__`.
    #[staticmethod]
    fn from_arrow(column: &Bound<PyAny>, layout: Option<&PyLayout>) -> PyResult<Self> {
        let chunks = arrow::Chunks::import(column)?;
        Ok(Self(Rows::new(chunks, or_classic(layout))))
    }

    /// An iterable of board-likes.
    #[staticmethod]
    fn from_objects(objects: &Bound<PyAny>, layout: Option<&PyLayout>) -> PyResult<Self> {
        let stored = objects::collect(objects, layout)?;
        Ok(Self(Rows::new(stored, or_classic(layout))))
    }

    /// These rows, with the last whole grid of each text in its place.
    fn extracted(&self) -> Self {
        Self(self.0.extracted())
    }

    /// Whether a row that has been read so far has rules.
    fn has_rules(&self) -> bool {
        self.0.ruled().is_some()
    }

    fn __len__(&self) -> usize {
        self.0.count()
    }

    /// What the user should hear about the rows read so far. It is given only once.
    fn take_warning(&self) -> Option<String> {
        self.0.take_warning()
    }

    /// The same for rows whose links may have lost a rule.
    fn take_doubt(&self) -> Option<String> {
        self.0.take_doubt()
    }

    /// The row's board, the reason why it has none, or `None` if it is missing.
    fn read<'py>(&self, py: Python<'py>, index: usize) -> PyResult<Option<Bound<'py, PyAny>>> {
        if index >= self.0.count() {
            return Err(Error::Invalid(format!("there is no row {index}")).into());
        }
        let read = self.0.reported(index).board().map(|board| match board {
            Ok(board) => PyBoard(board).into_bound_py_any(py),
            Err(error) => error.to_string().into_bound_py_any(py),
        });
        read.transpose()
    }
}
