//! `generate`, `repair` and `canonical`.

use std::time::Duration;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use super::board::PyBoard;
use super::boardlike;
use super::errors::about;
use super::interrupt::{interruptible, time_limit};
use super::layout::PyLayout;
use crate::batch::Series;
use crate::error::{Error, Fix};
use crate::generate::{Options, Pattern, Request};
use crate::grid::Layout;
use crate::logic::Technique;
use crate::symmetry;

pub fn register(module: &Bound<PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(generate, module)?)?;
    module.add_function(wrap_pyfunction!(_series, module)?)?;
    module.add_function(wrap_pyfunction!(repair, module)?)?;
    module.add_function(wrap_pyfunction!(canonical, module)?)
}

/// A new puzzle with exactly one solution. With no options it is minimal and unrated.
///
/// `level` is "easy", "medium", "hard" or "diabolical". `score` and `clues` are `(low, high)`, inclusive, or one
/// number. `technique` is an id: the easier techniques get stuck, and allowing that one too solves the puzzle.
/// `symmetry` is "half_turn", "quarter_turn", "mirror" or "diagonal". `pattern` puts the givens in exactly its
/// cells: it is a boolean grid, or text with `x` for a clue and `.` for none. `rules="killer"` makes cages
/// in place of givens; "thermo", "arrow" and "kropki" make those clues, with the givens that they need; and a list of
/// rules gets givens found for it. The options combine.
///
/// The same `seed`, which is any int, gives the same puzzle on every machine. `timeout` is in seconds, or None for no
/// limit. Raises GenerationError if the request is impossible or the time runs out.
#[pyfunction]
#[pyo3(
    signature = (*, level=None, score=None, technique=None, symmetry=None, clues=None, seed=None, timeout=Some(30.0), layout=None, pattern=None, rules=None),
    text_signature = "(*, level=None, score=None, technique=None, symmetry=None, clues=None, seed=None, timeout=30, layout=None, pattern=None, rules=None)"
)]
#[expect(clippy::too_many_arguments)]
fn generate(
    py: Python,
    level: Option<&str>,
    score: Option<Range<f64>>,
    technique: Option<&str>,
    symmetry: Option<&str>,
    clues: Option<Range<i64>>,
    seed: Option<&Bound<PyAny>>,
    timeout: Option<f64>,
    layout: Option<&PyLayout>,
    pattern: Option<Pattern>,
    rules: Option<&Bound<PyAny>>,
) -> PyResult<PyBoard> {
    let series = _series(
        py, level, score, technique, symmetry, clues, seed, timeout, layout, pattern, rules,
    )?
    .0;
    interruptible(py, |stop| series.first(stop)).map(PyBoard)
}

/// The puzzle with givens added until it has one solution: one if one is enough, otherwise few, and none spare.
///
/// With a `symmetry`, as for `generate`, givens come in symmetric groups, and those of the draft get their partners.
/// Entries and struck marks are left out. Raises NoSolutionError if there is no solution to start from.
#[pyfunction]
#[pyo3(signature = (board, *, symmetry=None, layout=None))]
fn repair(
    board: &Bound<PyAny>,
    symmetry: Option<&str>,
    layout: Option<&PyLayout>,
) -> PyResult<PyBoard> {
    let (py, puzzle) = (board.py(), boardlike::extract(board, layout)?.puzzle());
    let symmetry = symmetry.map(str::parse).transpose()?;
    interruptible(py, |stop| crate::generate::repair(&puzzle, symmetry, stop))
        .map(PyBoard)
        .map_err(|error| about(py, error, &puzzle))
}

/// The smallest one-line string, with 0 for a blank, of all the puzzles equivalent to this one.
///
/// Two puzzles are equivalent when transposing, reordering bands, stacks and the lines within them, and relabelling
/// digits can turn one into the other. Only the givens count. Classic 9×9 only.
#[pyfunction]
#[pyo3(signature = (board, *, layout=None))]
fn canonical(board: &Bound<PyAny>, layout: Option<&PyLayout>) -> PyResult<String> {
    let givens = symmetry::givens_of(&boardlike::extract(board, layout)?)?;
    Ok(symmetry::canonical(&givens)
        .iter()
        .map(|digit| char::from(b'0' + digit))
        .collect())
}

#[pyclass(name = "_Series", module = "sudoku_hint._core", frozen)]
pub struct PySeries(pub Series);

/// The puzzles that the keywords of `generate` ask for.
#[pyfunction]
#[expect(clippy::too_many_arguments)]
fn _series(
    py: Python,
    level: Option<&str>,
    score: Option<Range<f64>>,
    technique: Option<&str>,
    symmetry: Option<&str>,
    clues: Option<Range<i64>>,
    seed: Option<&Bound<PyAny>>,
    timeout: Option<f64>,
    layout: Option<&PyLayout>,
    pattern: Option<Pattern>,
    rules: Option<&Bound<PyAny>>,
) -> PyResult<PySeries> {
    let layout = match (layout, pattern.as_ref().map(Pattern::size)) {
        (Some(layout), _) => layout.0.clone(),
        (None, None) => Layout::CLASSIC,
        (None, Some(size)) => Layout::for_size(size).ok_or_else(|| {
            Error::Invalid("the pattern fits no usual grid".into()).with(Fix::Layout(size))
        })?,
    };
    let (layout, genre) = match rules.map(|rules| (rules, rules.extract::<&str>())) {
        None => (layout, None),
        Some((_, Ok(name))) => (layout, Some(name.parse()?)),
        Some((rules, Err(_))) => (super::rules::added(&layout, rules)?, None),
    };
    let options = Options {
        layout,
        genre,
        pattern,
        level: level.map(str::parse).transpose()?,
        score: score.map(|range| range.0),
        technique: technique.map(self::technique).transpose()?,
        symmetry: symmetry.map(str::parse).transpose()?,
        clues: clues.map(|range| range.0),
    };
    Ok(PySeries(Series {
        timeout: time_limit(timeout)?.unwrap_or(Duration::MAX),
        seed: self::seed(py, seed)?,
        request: Request::new(options)?,
    }))
}

/// Any int as 64 bits: itself if it fits, or else a hash of it. `None` draws them from the operating system.
pub fn seed(py: Python, seed: Option<&Bound<PyAny>>) -> PyResult<u64> {
    let Some(seed) = seed.filter(|seed| !seed.is_none()) else {
        return py
            .import("secrets")?
            .call_method1("randbits", (64,))?
            .extract();
    };
    let seed = py
        .import("operator")?
        .call_method1("index", (seed,))
        .map_err(|_| PyTypeError::new_err(format!("seed must be an int, not {seed:?}")))?;
    seed.extract().or_else(|_| {
        let written: String = seed.call_method1("__format__", ("x",))?.extract()?;
        let hash = py
            .import("hashlib")?
            .call_method1("sha256", (PyBytes::new(py, written.as_bytes()),))?;
        let digest: [u8; 32] = hash.call_method0("digest")?.extract()?;
        Ok(u64::from_le_bytes(std::array::from_fn(|index| {
            digest[index]
        })))
    })
}

fn technique(id: &str) -> Result<Technique, Error> {
    Technique::from_id(id).ok_or_else(|| {
        Error::Invalid(format!(
            "unknown technique {id:?}: use an id, such as x_wing"
        ))
        .with(Fix::LookUpTechniques)
    })
}

/// `(low, high)`, or one number for both.
struct Range<T>((T, T));

impl<'py, T: FromPyObjectOwned<'py> + Copy> FromPyObject<'_, 'py> for Range<T> {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let pair = value.extract::<[T; 2]>().ok();
        let pair = pair.or_else(|| Some([value.extract::<T>().ok()?; 2]));
        pair.map(|pair| Self(pair.into())).ok_or_else(|| {
            let expected = "a number or a (low, high) pair, and ints for clues";
            PyTypeError::new_err(format!("expected {expected}, not {:?}", *value))
        })
    }
}

/// Text, rows of text, or whatever numpy takes for a grid of booleans.
impl FromPyObject<'_, '_> for Pattern {
    type Error = PyErr;

    fn extract(value: Borrowed<PyAny>) -> PyResult<Self> {
        let lines = || value.extract::<Vec<String>>().map(|lines| lines.join("\n"));
        if let Ok(text) = value.extract::<String>().or_else(|_| lines()) {
            return Ok(text.parse()?);
        }
        let expected =
            "pattern must be a square grid of booleans, or text with x for a clue and . for none";
        let numpy = value.py().import("numpy")?;
        let rows: Vec<Vec<f64>> = numpy
            .call_method1("atleast_2d", (value,))
            .and_then(|grid| grid.call_method0("tolist")?.extract())
            .map_err(|_| PyTypeError::new_err(expected))?;
        if let Some(other) = rows
            .iter()
            .flatten()
            .find(|cell| ![0.0, 1.0].contains(cell))
        {
            let advice = "for the pattern of a puzzle, pass numpy.asarray(board) > 0";
            return Err(
                Error::Invalid(format!("{expected}, and this has {other}: {advice}")).into(),
            );
        }
        let clues = |row: &Vec<f64>| row.iter().map(|&cell| cell == 1.0).collect();
        Ok(Self::new(&rows.iter().map(clues).collect::<Vec<_>>())?)
    }
}
