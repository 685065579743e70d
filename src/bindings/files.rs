//! What `_files` is built on. Python opens the files; the core reads and writes their bytes in chunks.

use std::io::{self, BufRead, Cursor, Read};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use numpy::{IntoPyArray, PyArray1};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyBytes, PyDict, PyIterator, PyString};

use super::batch::{PyRows, Results, TextColumn};
use super::board::PyBoard;
use super::errors::warn;
use super::interrupt::interruptible;
use super::layout::PyLayout;
use super::{boardlike, tables};
use crate::batch::{Rows, Source};
use crate::doubts;
use crate::error::{Error, Result};
use crate::grid::{Layout, Symbols};
use crate::notation::files::{
    Chunk, Format, Node, ReadOptions, Reader, Records, WriteOptions, Writer,
};
use crate::notation::{self, Options, Row};

const POLL: Duration = Duration::from_millis(50);

pub fn register(module: &Bound<PyModule>) -> PyResult<()> {
    let formats = PyDict::new(module.py());
    for (_, name, extensions) in Format::ALL {
        formats.set_item(name, extensions)?;
    }
    module.add("_FORMATS", formats)?;
    module.add_function(wrap_pyfunction!(_is_code, module)?)?;
    module.add_class::<PyReader>()?;
    module.add_class::<PyChunk>()?;
    module.add_class::<PyWriter>()
}

/// Whether a text is meant as a link or a code, and not as the name of a file.
#[pyfunction]
fn _is_code(text: &Bound<PyString>) -> bool {
    notation::is_code(text.to_string_lossy().trim())
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A Python iterator, for a parser that knows nothing of Python.
struct Feed {
    iterator: Py<PyIterator>,
    /// What it raised, kept until the parser in between has given up.
    raised: Mutex<Option<PyErr>>,
    polled: Mutex<Instant>,
}

impl Feed {
    fn next<T>(&self, convert: fn(&Bound<PyAny>) -> PyResult<T>) -> Result<Option<T>> {
        let next = Python::attach(|py| {
            py.check_signals()?;
            let item = self.iterator.bind(py).clone().next();
            item.map(|item| convert(&item?)).transpose()
        });
        next.map_err(|error| {
            *lock(&self.raised) = Some(error);
            Error::Stopped
        })
    }

    /// Whether Ctrl-C was pressed. Taking the GIL can mean a wait for other threads, so it is not done often.
    fn is_interrupted(&self) -> bool {
        let mut polled = lock(&self.polled);
        if polled.elapsed() > POLL {
            *polled = Instant::now();
            if let Err(error) = Python::attach(|py| py.check_signals()) {
                *lock(&self.raised) = Some(error);
            }
        }
        lock(&self.raised).is_some()
    }

    fn outcome<T>(&self, result: Result<T>) -> PyResult<T> {
        lock(&self.raised).take().map_or_else(|| Ok(result?), Err)
    }
}

/// The bytes of a feed of blocks.
struct Blocks(Arc<Feed>, Cursor<PyBackedBytes>);

impl Read for Blocks {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Self(feed, block) = self;
        while block.fill_buf()?.is_empty()
            && let Some(next) = feed
                .next(|block| Ok(block.extract()?))
                .map_err(io::Error::other)?
        {
            *block = Cursor::new(next);
        }
        block.read(buffer)
    }
}

/// The rows of a feed of batches.
fn rows(feed: Arc<Feed>) -> impl Iterator<Item = Result<Vec<Node>>> {
    let batches = std::iter::from_fn(move || feed.next(tables::rows).transpose());
    batches.flat_map(|batch| match batch {
        Ok(rows) => rows.into_iter().map(Ok).collect(),
        Err(error) => vec![Err(error)],
    })
}

/// Reads the records of a file.
#[pyclass(name = "_Reader", module = "sudoku_hint._core", frozen)]
struct PyReader {
    reader: Mutex<Reader>,
    feed: Arc<Feed>,
}

#[pymethods]
impl PyReader {
    /// The parts are blocks of bytes, or batches of rows if the columns have `names`.
    #[new]
    #[pyo3(signature = (parts, *, names, layout, symbols, column, format))]
    fn new(
        parts: Bound<PyIterator>,
        names: Option<Vec<String>>,
        layout: Option<&PyLayout>,
        symbols: Option<&str>,
        column: Option<String>,
        format: Option<&str>,
    ) -> PyResult<Self> {
        let feed = Arc::new(Feed {
            iterator: parts.clone().unbind(),
            raised: Mutex::default(),
            polled: Mutex::new(Instant::now()),
        });
        let (source, watched) = (feed.clone(), feed.clone());
        let options = ReadOptions {
            notation: Options {
                symbols: symbols.map(Symbols::new).transpose()?,
                ..boardlike::options(layout)
            },
            column,
            format: format.map(str::parse).transpose()?,
            is_interrupted: Some(Arc::new(move || watched.is_interrupted())),
        };
        let no_bytes = Cursor::new(PyBytes::new(parts.py(), &[]).into());
        let reader = parts.py().detach(|| match names {
            Some(names) => Reader::of_rows(names, Box::new(rows(source)), options),
            None => Reader::open(Box::new(Blocks(source, no_bytes)), options),
        });
        let reader = Mutex::new(feed.outcome(reader)?);
        Ok(Self { reader, feed })
    }

    /// Up to `rows` records, and none only at the end.
    fn read(&self, py: Python, rows: usize) -> PyResult<PyChunk> {
        let chunk = py.detach(|| lock(&self.reader).next_chunk(rows));
        let mut chunk = self.feed.outcome(chunk)?;
        for (place, board) in chunk.doubted() {
            if let Some(warning) = interruptible(py, |stop| doubts::take_warning(board, stop))? {
                warn(py, &format!("{place}: {warning}"))?;
            }
        }
        Ok(PyChunk(Arc::new(chunk)))
    }

    /// The first line that was passed over as a title.
    fn skipped(&self) -> Option<String> {
        lock(&self.reader).skipped()
    }
}

/// Some consecutive records.
#[pyclass(name = "_Chunk", module = "sudoku_hint._core", frozen)]
struct PyChunk(Arc<Chunk>);

#[pymethods]
impl PyChunk {
    /// Records for board-likes, numbered from `first`.
    #[new]
    fn new(boards: Vec<Bound<PyAny>>, layout: Option<&PyLayout>, first: u64) -> PyResult<Self> {
        let boards = boards
            .iter()
            .map(|board| boardlike::extract(board, layout))
            .collect::<PyResult<Vec<_>>>()?;
        Ok(Self(Arc::new(Chunk::of_boards(boards, first))))
    }

    fn __len__(&self) -> usize {
        self.0.row_count()
    }

    /// A record's board, or the `ParseError` that says why it has none.
    fn __getitem__(&self, index: usize) -> PyResult<PyBoard> {
        Ok(PyBoard(self.0.board(self.checked(index)?)?))
    }

    /// Where a record starts in its file.
    fn place(&self, index: usize) -> PyResult<String> {
        Ok(self.0.place(self.checked(index)?).to_string())
    }

    /// The index and status of each record without a board.
    fn gaps(&self) -> Vec<(usize, &str)> {
        let gap = |index| Some((index, self.0.status(index)?));
        (0..self.0.row_count()).filter_map(gap).collect()
    }

    /// The records as a batch.
    fn rows(&self) -> PyRows {
        PyRows(Rows::new(self.0.clone(), self.0.layout()))
    }
}

impl PyChunk {
    fn checked(&self, index: usize) -> PyResult<usize> {
        if index < self.0.row_count() {
            Ok(index)
        } else {
            Err(PyIndexError::new_err(index))
        }
    }
}

impl Source for Arc<Chunk> {
    fn row_count(&self) -> usize {
        self.len()
    }

    fn row(&self, index: usize, _: &Layout) -> Row {
        self.puzzle(index).into_owned()
    }

    fn line(&self, index: usize, line: &mut [u8; 81]) -> bool {
        let Row::Line(digits) = &*self.puzzle(index) else {
            return false;
        };
        *line = *digits;
        true
    }

    fn lines(&self) -> Option<&[[u8; 81]]> {
        Chunk::lines(self)
    }
}

/// Turns chunks into the bytes of a file.
#[pyclass(name = "_Writer", module = "sudoku_hint._core")]
struct PyWriter(Writer);

#[pymethods]
impl PyWriter {
    #[new]
    #[pyo3(signature = (format, *, layout, may_drop_progress, escapes_controls))]
    fn new(
        format: &str,
        layout: Option<&PyLayout>,
        may_drop_progress: bool,
        escapes_controls: bool,
    ) -> PyResult<Self> {
        let options = WriteOptions {
            layout: boardlike::options(layout).layout,
            may_drop_progress,
            escapes_controls,
        };
        Ok(Self(Writer::new(format.parse()?, options)))
    }

    fn boards(&mut self, chunk: &PyChunk) -> PyResult<Part> {
        let records = self.0.boards(&chunk.0)?;
        Ok(self.part(&records))
    }

    fn results(
        &mut self,
        py: Python,
        chunk: &PyChunk,
        columns: Vec<(String, Results)>,
    ) -> PyResult<Part> {
        let names: Vec<_> = columns.iter().map(|(name, _)| name.as_str()).collect();
        let values = columns.iter().map(|(_, results)| results.values());
        let mut values = values.collect::<PyResult<Vec<_>>>()?;
        if let Some(bytes) = py.detach(|| self.0.plain_results(&chunk.0, &names, &values)) {
            return Ok(Part::Array(bytes.into_pyarray(py).unbind()));
        }
        Ok(py.detach(|| self.part(&self.0.results(&chunk.0, &names, &mut values))))
    }

    fn finish(&self) -> Vec<u8> {
        self.0.finish().into_bytes()
    }

    /// What the format had no room for.
    fn left_out(&self) -> Vec<String> {
        self.0.left_out.clone()
    }
}

/// The next part of a file.
#[derive(IntoPyObject)]
enum Part {
    Bytes(Vec<u8>),
    /// Bytes too, without a copy.
    Array(Py<PyArray1<u8>>),
    Columns(Vec<(String, TextColumn, bool)>),
}

impl PyWriter {
    fn part(&mut self, records: &Records) -> Part {
        match self.0.format {
            Format::Parquet => Part::Columns(tables::columns(records)),
            _ => Part::Bytes(self.0.bytes(records)),
        }
    }
}
