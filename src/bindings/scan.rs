//! Reading a puzzle from a picture. `_scanning.py` turns what the caller has into a file's bytes or rows of pixels.

use image::RgbImage;
use pyo3::prelude::*;

use super::board::PyBoard;
use crate::error::Position;
use crate::scan::{self, Refusal, Scan};

/// What `scan` read from a picture. A notebook shows the straightened grid beside the board.
#[pyclass(name = "Scan", module = "sudoku_hint", frozen)]
struct PyScan(Scan);

#[pymethods]
impl PyScan {
    /// Upright, with printed digits as givens and written ones as entries. Pencil marks are left out.
    #[getter]
    fn board(&self) -> PyBoard {
        PyBoard(self.0.board.clone())
    }

    /// The cells that a person should confirm, least sure first.
    #[getter]
    fn doubtful(&self) -> Vec<Position> {
        self.0.doubtful_positions()
    }

    /// The grid's four `(x, y)` corners in the picture, clockwise from the grid's own top left.
    #[getter]
    fn corners(&self) -> Vec<(f64, f64)> {
        let rounded = |pixels: f32| (f64::from(pixels) * 10.0).round() / 10.0;
        Vec::from(self.0.corners.map(|(x, y)| (rounded(x), rounded(y))))
    }

    #[getter]
    fn _grids(&self) -> usize {
        self.0.grids
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        let board = Bound::new(py, self.board())?.repr()?;
        Ok(format!("<Scan of {board}, doubtful={:?}>", self.doubtful()))
    }

    fn _repr_html_<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        let html = this.py().import("sudoku_hint._scanning")?.getattr("html")?;
        html.call1((this, this.get().0.straight_as_base64()))
    }
}

#[pyfunction]
fn _scan_file(py: Python, file: &[u8]) -> PyResult<PyScan> {
    scanned(py, || scan::decode(file))
}

/// `pixels` has one or three bytes each.
#[pyfunction]
fn _scan_pixels(py: Python, pixels: &[u8], width: u32, height: u32) -> PyResult<PyScan> {
    scanned(py, || {
        scan::opaque(pixels.to_vec(), width, height).ok_or(Refusal::NoGrid)
    })
}

fn scanned(
    py: Python,
    picture: impl FnOnce() -> Result<RgbImage, Refusal> + Send,
) -> PyResult<PyScan> {
    let scan = py.detach(|| picture().and_then(scan::scan));
    Ok(PyScan(scan.map_err(Refusal::with_advice)?))
}

#[pyfunction]
fn _check_picture_size(width: u32, height: u32) -> PyResult<()> {
    Ok(scan::check_size(width, height).map_err(Refusal::with_advice)?)
}

#[pyfunction]
fn _is_picture(start: &[u8]) -> bool {
    scan::is_picture(start)
}

pub fn register(module: &Bound<PyModule>) -> PyResult<()> {
    module.add_class::<PyScan>()?;
    module.add_function(wrap_pyfunction!(_scan_file, module)?)?;
    module.add_function(wrap_pyfunction!(_scan_pixels, module)?)?;
    module.add_function(wrap_pyfunction!(_check_picture_size, module)?)?;
    module.add_function(wrap_pyfunction!(_is_picture, module)?)
}
