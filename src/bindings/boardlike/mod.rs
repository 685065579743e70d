//! Anything that stands for one board, and results handed back in the same form.

mod marks;

mod write;

use numpy::{PyArrayDescrMethods, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyFloat, PyInt, PyList, PySequence, PyString, PyTuple};

pub use marks::{extract_marks, marks_array};
pub use write::Form;
use write::{Container, Nesting};

use super::board::PyBoard;
use super::errors::{type_name, warn};
use super::interrupt::interruptible;
use super::layout::PyLayout;

use crate::doubts;
use crate::grid::{Board, Digit, Layout, MAX_SIZE};
use crate::notation::{self, FLAT_ONE_HOT, Options, Value, too_many};

/// Rows, cells, then one-hot marks.
const DEEPEST: usize = 3;

pub fn extract(object: &Bound<PyAny>, layout: Option<&PyLayout>) -> PyResult<Board> {
    Ok(read(object, &options(layout))?.0)
}

pub fn options(layout: Option<&PyLayout>) -> Options {
    Options {
        layout: layout.map(|layout| layout.0.clone()),
        ..Options::default()
    }
}

pub fn read(object: &Bound<PyAny>, options: &Options) -> PyResult<(Board, Form)> {
    if let Ok(board) = object.cast::<PyBoard>() {
        let mut board = board.get().0.clone();
        if let Some(layout) = &options.layout {
            board = board.with_layout(layout.clone())?;
        }
        if let Some(symbols) = &options.symbols {
            board = board.with_symbols(symbols.clone())?;
        }
        return Ok((board, Form::Board));
    }
    if let Some(text) = text_of(object) {
        if text.trim().len() == 81 && notation::is_rounded(text.trim().as_bytes()) {
            warn(
                object.py(),
                "this puzzle is fifteen digits and then only zeros, as a number that has lost digits is: keep puzzles as text, or write blanks as . if it is meant",
            )?;
        }
        let mut board = notation::parse(&text, options)?;
        if board.doubts().is_some()
            && let Some(warning) =
                interruptible(object.py(), |stop| doubts::take_warning(&mut board, stop))?
        {
            warn(object.py(), &warning)?;
        }
        return Ok((board, Form::Text));
    }
    let (items, container) = unpack(object)?;
    if options.layout.is_none()
        && options.symbols.is_none()
        && let Some(givens) = classic_rows(&items)
    {
        let (strings, tuples) = (false, false);
        let form = Form::Values(container, Nesting::Rows { strings, tuples });
        return Ok((Board::new(Layout::CLASSIC, givens)?, form));
    }
    let mut has_wrong_type = false;
    let value = list(&items, 1, &mut has_wrong_type)?;
    let board = notation::from_value(&value, options).map_err(|error| match has_wrong_type {
        true => PyTypeError::new_err(error.to_string()),
        false => error.into(),
    })?;
    let has_tuples = items
        .first()
        .is_some_and(PyAnyMethods::is_instance_of::<PyTuple>);
    Ok((
        board,
        Form::Values(container, Nesting::of(&value, has_tuples)),
    ))
}

/// The short cut for nine lists of nine digits. Anything else, every error included, goes through the value tree.
fn classic_rows(rows: &[Bound<PyAny>]) -> Option<Vec<Digit>> {
    let mut givens = Vec::with_capacity(81);
    for row in <&[_; 9]>::try_from(rows).ok()? {
        for cell in row
            .cast_exact::<PyList>()
            .ok()
            .filter(|row| row.len() == 9)?
        {
            let digit = cell.cast_exact::<PyInt>().ok()?.extract().ok();
            givens.push(digit.filter(|&digit| digit <= 9)?);
        }
    }
    Some(givens)
}

fn list(
    items: &[Bound<PyAny>],
    depth: usize,
    has_wrong_type: &mut bool,
) -> PyResult<Value<'static>> {
    let are_marks = depth == DEEPEST || items.len() == FLAT_ONE_HOT;
    let mut values = Vec::with_capacity(items.len());
    for item in items {
        values.push(match scalar(item) {
            Some(value) => value,
            // A list may hold itself.
            None if item.len().is_ok() && depth == DEEPEST => Value::List(Vec::new()),
            None if item.len().is_ok_and(|length| length > MAX_SIZE) => {
                let found = format!("a list of {} lists of {}", items.len(), item.len()?);
                return Err(too_many(found).into());
            }
            None if item.len().is_ok() => list(&unpack(item)?.0, depth + 1, has_wrong_type)?,
            None if are_marks && item.extract::<bool>().is_ok() => {
                Value::Number(item.is_truthy()?.into())
            }
            None => number(item).unwrap_or_else(|| {
                *has_wrong_type = true;
                Value::Other(shown(item))
            }),
        });
    }
    Ok(Value::List(values))
}

fn scalar(item: &Bound<PyAny>) -> Option<Value<'static>> {
    if item.is_exact_instance_of::<PyInt>() {
        let small = item
            .extract::<i32>()
            .map(|small| Value::Number(small.into()));
        Some(small.unwrap_or_else(|_| Value::Other(shown(item))))
    } else if let Ok(float) = item.cast::<PyFloat>() {
        Some(Value::Number(float.value()))
    } else if item.is_none() {
        Some(Value::Blank)
    } else {
        text_of(item).map(|text| Value::Text(text.into()))
    }
}

/// A number or a missing value of another library.
fn number(item: &Bound<PyAny>) -> Option<Value<'static>> {
    match type_name(item).as_str() {
        _ if is_missing(item) => Some(Value::Blank),
        "bool" | "bool_" => None,
        _ => item.extract().ok().map(Value::Number),
    }
}

pub fn is_missing(item: &Bound<PyAny>) -> bool {
    ["NAType", "NaTType", "MaskedConstant"].contains(&type_name(item).as_str())
}

fn shown(item: &Bound<PyAny>) -> String {
    let text = item.str().map(|text| text.to_string()).ok();
    text.filter(|text| text.len() <= 30)
        .unwrap_or_else(|| format!("a long {}", type_name(item)))
}

fn text_of(object: &Bound<PyAny>) -> Option<String> {
    if let Ok(text) = object.cast::<PyString>() {
        return Some(text.to_string_lossy().into_owned());
    }
    let bytes = object.cast::<PyBytes>().ok()?;
    Some(String::from_utf8_lossy(bytes.as_bytes()).into_owned())
}

/// The rows or cells of a container, as plain Python values.
fn unpack<'py>(object: &Bound<'py, PyAny>) -> PyResult<(Vec<Bound<'py, PyAny>>, Container)> {
    if object.is_instance_of::<PyList>() {
        Ok((sequence_items(object)?, Container::List))
    } else if object.is_instance_of::<PyTuple>() {
        Ok((sequence_items(object)?, Container::Tuple))
    } else if let Ok(array) = object.cast::<PyUntypedArray>() {
        let dtype = array.dtype().into_any().unbind();
        Ok((array_items(array)?, Container::Array(dtype)))
    } else if object.hasattr("iloc")? || object.hasattr("to_dummies")? {
        let items = array_items(object.call_method0("to_numpy")?.cast()?)?;
        Ok((items, Container::Table(object.clone().unbind())))
    } else if object.hasattr("__array__")? && object.hasattr("__len__")? {
        let numpy = object.py().import("numpy")?;
        unpack(&numpy.call_method1("asarray", (object,))?)
    } else if object.cast::<PySequence>().is_ok() {
        Ok((sequence_items(object)?, Container::List))
    } else {
        Err(not_a_board(object)?)
    }
}

fn sequence_items<'py>(sequence: &Bound<'py, PyAny>) -> PyResult<Vec<Bound<'py, PyAny>>> {
    match sequence.len()? {
        count if count > FLAT_ONE_HOT => Err(too_many(format!("{count} items")).into()),
        _ => sequence.try_iter()?.take(FLAT_ONE_HOT).collect(),
    }
}

fn array_items<'py>(array: &Bound<'py, PyUntypedArray>) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let is_one_hot = match *array.shape() {
        [rows, columns, digits] => rows == columns && rows == digits && rows <= MAX_SIZE,
        [marks] => marks == FLAT_ONE_HOT,
        _ => false,
    };
    let kinds: &[u8] = if is_one_hot { b"biufO" } else { b"iufUSTO" };
    if !kinds.contains(&array.dtype().kind()) {
        let dtype = array.dtype();
        return Err(PyTypeError::new_err(format!(
            "an array of {dtype} is not a board: use integers or strings"
        )));
    }
    let is_short = |&side: &usize| side <= MAX_SIZE * MAX_SIZE;
    let is_cells = matches!(array.ndim(), 1 | 2) && array.shape().iter().all(is_short);
    if !is_cells && !is_one_hot {
        return Err(too_many(format!("an array of shape {}", array.getattr("shape")?)).into());
    }
    // This also turns masked entries into None, whatever the strides and byte order.
    sequence_items(&array.call_method0("tolist")?)
}

fn not_a_board(object: &Bound<PyAny>) -> PyResult<PyErr> {
    let advice = if object.is_instance_of::<PyInt>() {
        "a puzzle that was read as a number has lost its leading zeros, so pass f\"{number:081}\""
    } else if object.hasattr("__fspath__")? || object.hasattr("read")? {
        "use sudoku_hint.read for a file"
    } else {
        "pass a Board, text, a nested list or an array"
    };
    Ok(PyTypeError::new_err(format!(
        "{} is not a board: {advice}",
        type_name(object)
    )))
}
