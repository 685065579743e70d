//! The rows of a batch, read where they lie.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use super::answers::Extracted;
use super::{Row, Status};
use crate::doubts;
use crate::error::{Error, Fault};
use crate::grid::{Board, Digit, Layout};
use crate::solve::Line;

/// No layout has this digit. A line that holds it must be read again as a [`Row`].
pub(super) const NOT_A_DIGIT: Digit = Digit::MAX;

const ROUNDED: &str = "a puzzle stored as a floating-point number, such as 4.3e+78, has lost digits: read the \
    column as text (dtype=str in pandas, infer_schema=False in polars), and format it as text in a spreadsheet";

/// Where rows come from. Only [`Source::row`] decides what a row means: the other methods are short cuts.
pub trait Source: Send + Sync {
    fn row_count(&self) -> usize;

    fn row(&self, index: usize, layout: &Layout) -> Row;

    /// Writes the row if it is plainly 81 givens. It may decline any row, and may write digits above 9.
    fn line(&self, index: usize, line: &mut Line) -> bool;

    /// The row as UTF-8, if it is text. It may decline a row that [`Source::line`] takes.
    fn text(&self, _index: usize) -> Option<Cow<'_, [u8]>> {
        None
    }

    /// All rows, if they lie in memory as lines already.
    fn lines(&self) -> Option<&[Line]> {
        None
    }
}

pub struct Rows {
    source: Arc<dyn Source>,
    layout: Layout,
    met_rounded: AtomicBool,
    /// That of some row with rules, once one has been read.
    ruled: OnceLock<Layout>,
    /// What to say of each row that made a job panic.
    panics: Mutex<BTreeMap<usize, String>>,
    warned: AtomicBool,
    /// The warning for each row whose link may have lost a rule, or none once it has been given.
    doubts: Mutex<BTreeMap<usize, Option<String>>>,
}

impl Rows {
    pub fn new(source: impl Source + 'static, layout: Layout) -> Self {
        Self {
            source: Arc::new(source),
            layout,
            met_rounded: false.into(),
            ruled: OnceLock::new(),
            panics: Mutex::default(),
            warned: false.into(),
            doubts: Mutex::default(),
        }
    }

    /// These rows, with the last whole grid of each text in its place.
    pub fn extracted(&self) -> Self {
        Self::new(Extracted(self.source.clone()), self.layout.clone())
    }

    pub fn count(&self) -> usize {
        self.source.row_count()
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// The layout of some row with rules, among those read so far.
    pub fn ruled(&self) -> Option<&Layout> {
        self.ruled.get()
    }

    /// What the user should hear about the rows read so far. It is given only once.
    pub fn take_warning(&self) -> Option<String> {
        let warning = match self.panics().first_key_value() {
            Some((index, reason)) => format!("in row {index}, {reason}"),
            None => self.met_rounded.load(Relaxed).then_some(ROUNDED)?.into(),
        };
        (!self.warned.swap(true, Relaxed)).then_some(warning)
    }

    /// What the user should hear about the links read so far. It is given only once.
    pub fn take_doubt(&self) -> Option<String> {
        let mut doubts = self.doubts.lock().unwrap_or_else(PoisonError::into_inner);
        let mut untold = doubts
            .iter_mut()
            .filter_map(|(index, doubt)| Some((index, doubt.take()?)));
        let (index, first) = untold.next()?;
        Some(match untold.count() {
            0 => format!("row {index}: {first}"),
            more => format!("row {index}, and {more} more: {first}"),
        })
    }

    pub(super) fn note_panic(&self, index: usize, message: &str) {
        let reason = format!(
            "sudoku_hint ran into a bug of its own ({message}): please report it with this board"
        );
        self.panics().insert(index, reason);
    }

    fn panics(&self) -> MutexGuard<'_, BTreeMap<usize, String>> {
        self.panics.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The row as a report should have it: one that made a job panic is malformed for that reason.
    pub fn reported(&self, index: usize) -> Row {
        let panic = self.panics().get(&index).cloned();
        panic.map_or_else(|| self.row(index), Row::refused)
    }

    fn row(&self, index: usize) -> Row {
        let mut row = self.source.row(index, &self.layout);
        if let Row::Board(board) = &mut row
            && let Some(warning) = board.take_doubts().and_then(|it| doubts::worded(&it))
        {
            let mut doubts = self.doubts.lock().unwrap_or_else(PoisonError::into_inner);
            doubts.entry(index).or_insert(Some(warning));
        }
        // A file's row has a place, and is reported there instead.
        if let Row::Malformed(error) = &row
            && let (Error::Fault(Fault::LostDigits { .. }), None) = (error.cause(), error.place())
        {
            self.met_rounded.store(true, Relaxed);
        } else if let Row::Board(board) = &row
            && board.layout().has_rules()
        {
            self.ruled.get_or_init(|| board.layout().clone());
        }
        row
    }

    /// The row, if it is plainly classic givens.
    #[inline]
    pub(super) fn plain_line(&self, index: usize) -> Option<Line> {
        let mut line = [0; 81];
        let is_plain = self.layout.is_classic()
            && self.source.line(index, &mut line)
            && line.iter().fold(0, |largest, &digit| digit.max(largest)) <= 9;
        is_plain.then_some(line)
    }

    /// The row's board, or the status of a row that has none.
    pub(super) fn board(&self, index: usize) -> Result<Board, Status> {
        if let Some(line) = self.plain_line(index)
            && let Ok(board) = Board::new(Layout::CLASSIC, line.to_vec())
        {
            return Ok(board);
        }
        let board = self.row(index).board().ok_or(Status::Missing)?;
        board.map_err(|_| Status::Malformed)
    }

    /// Writes the digits of the row's position, or zeros if it has none.
    pub(super) fn digits(&self, index: usize, digits: &mut [Digit]) -> Result<(), Status> {
        if let Some(line) = self.plain_line(index) {
            digits.copy_from_slice(&line);
            return Ok(());
        }
        digits.fill(0);
        self.board(index)
            .map(|board| digits.copy_from_slice(board.digits()))
    }

    /// These rows, of a grid up to 9×9, as lines. One that is not plainly givens holds a digit above 9.
    pub(super) fn lines(&self, range: Range<usize>) -> Cow<'_, [Line]> {
        let cells = self.layout.cell_count();
        if cells == 81
            && let Some(lines) = self.source.lines()
        {
            return Cow::Borrowed(&lines[range]);
        }
        let mut lines = vec![[0; 81]; range.len()];
        for (index, line) in range.zip(&mut lines) {
            if cells != 81 || !self.source.line(index, line) {
                match self.row(index) {
                    Row::Line(digits) => *line = digits,
                    Row::Board(board) if board.is_plain() && *board.layout() == self.layout => {
                        line[..cells].copy_from_slice(board.givens());
                    }
                    _ => line[0] = NOT_A_DIGIT,
                }
            }
        }
        Cow::Owned(lines)
    }
}
