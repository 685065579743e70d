//! The Python module `sudoku_hint._core`. This is the only place that names pyo3: it converts and delegates.

mod batch;
mod board;
mod boardlike;
mod errors;
mod files;
mod game;
mod generate;
mod hint;
mod interrupt;
mod json;
mod layout;
mod picture;
mod printing;
mod rate;
mod rules;
mod scan;
mod solve;
mod tables;

use pyo3::prelude::*;

#[pymodule]
fn _core(module: &Bound<PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    errors::make_panics_ordinary(module.py())?;
    batch::register(module)?;
    board::register(module)?;
    files::register(module)?;
    module.add_class::<game::PyGame>()?;
    generate::register(module)?;
    hint::register(module)?;
    picture::register(module)?;
    printing::register(module)?;
    rate::register(module)?;
    rules::register(module)?;
    scan::register(module)?;
    solve::register(module)
}
