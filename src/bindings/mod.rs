//! The Python module `sudoku_hint._core`. This is the only place that names pyo3: it converts and delegates.

mod batch;
mod board;
mod boardlike;
mod errors;
mod files;
mod generate;
mod hint;
mod interrupt;
mod json;
mod layout;
mod picture;
mod rate;
mod solve;

use pyo3::prelude::*;

#[pymodule]
fn _core(module: &Bound<PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    batch::register(module)?;
    board::register(module)?;
    files::register(module)?;
    generate::register(module)?;
    hint::register(module)?;
    picture::register(module)?;
    rate::register(module)?;
    solve::register(module)
}
