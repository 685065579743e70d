//! Each job fills flat, contiguous columns that Python allocated for it.

use numpy::PyReadwriteArrayDyn;
use pyo3::prelude::*;

use super::PyRows;
use super::watch::Watch;
use crate::batch;

type Out<'py, T> = PyReadwriteArrayDyn<'py, T>;

pub fn register(_module: &Bound<PyModule>) -> PyResult<()> {
    Ok(())
}

#[pymethods]
impl PyRows {
    fn solve(&self, py: Python, mut solutions: Out<u8>, mut statuses: Out<u8>, watch: Watch) -> PyResult<()> {
        let (solutions, statuses) = (solutions.as_slice_mut()?, statuses.as_slice_mut()?);
        watch.run(py, |crew| batch::solve(&self.0, solutions, statuses, crew))
    }

    fn count(&self, py: Python, limit: Option<u64>, mut counts: Out<i64>, watch: Watch) -> PyResult<()> {
        let counts = counts.as_slice_mut()?;
        watch.run(py, |crew| batch::count(&self.0, limit, counts, crew))
    }
}
