//! What can go wrong, as data: a cause, perhaps inside a place and a fix. It becomes words only for an [`Audience`].

/// A 0-based `(row, column)`.
pub type Position = (usize, usize);

pub type Result<T> = std::result::Result<T, Error>;

/// Each cause but `Stopped` becomes one Python exception. A cause's own text must suit every audience, so advice that
/// names an argument or a function is a [`Fix`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// Not a board, for one of the common reasons.
    #[error(transparent)]
    Fault(Fault),
    /// Not a board, for any other reason. The text says what was found.
    #[error("{0}")]
    Parse(String),
    /// Some digits break a rule. `cells` holds every one that does.
    #[error("{first}")]
    Conflict {
        first: Box<Clash>,
        cells: Vec<Position>,
    },
    #[error("the puzzle has no solution, although no two digits clash")]
    NoSolution,
    /// The player's work rules out every solution. The inner error is the `Conflict` or `NoSolution` that it leads to.
    #[error("the position cannot be completed, as there is a mistake at {}", cell_name(*.0))]
    Mistake(Position, Box<Error>),
    /// One solution was required. `cells` is where two of them differ.
    #[error("the puzzle has more than one solution: two of them differ in {} cells", cells.len())]
    MultipleSolutions { cells: Vec<Position> },
    #[error("{0}")]
    Generation(String),
    /// A wrong argument other than a board.
    #[error("{0}")]
    Invalid(String),
    /// The work needed more than this `timeout`.
    #[error("no result within the timeout of {} s", .0.as_secs_f64())]
    TimeLimit(std::time::Duration),
    /// The caller's [`Stop`](crate::Stop) asked for it.
    #[error("stopped")]
    Stopped,
    #[error("{0}: {1}")]
    At(Place, Box<Error>),
    #[error("{0}{fix}", fix = .1.worded(Audience::Python))]
    Fixable(Box<Error>, Fix),
}

/// What is most often wrong with a typed or pasted puzzle. Text that was found is quoted, and cut short if it is long.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("{found} cell{}, expected {expected}", if *found == 1 { "" } else { "s" })]
    CellCount { found: usize, expected: usize },
    #[error("{found} cells in this row, expected {expected}")]
    RowLength { found: usize, expected: usize },
    #[error("{found} rows of {width} cells, expected {expected} rows of {expected}")]
    RowCount {
        found: usize,
        width: usize,
        expected: usize,
    },
    #[error("{found} at {} is not a digit", cell_name(*cell))]
    UnknownSymbol { found: String, cell: Position },
    #[error("{found} at {} is too large for a {size}×{size} grid", cell_name(*cell))]
    TooLarge {
        found: String,
        cell: Position,
        size: u8,
    },
    #[error("the text holds {count} puzzles, expected one")]
    SeveralPuzzles { count: usize },
    #[error("{found} is not a puzzle")]
    NotAPuzzle { found: String },
    #[error("no puzzle found")]
    NoPuzzle,
    #[error("{found} is a number that has lost digits")]
    LostDigits { found: String },
    #[error("this puzzle has {found}, which is not supported")]
    UnsupportedRule { found: String },
    /// `signs` is empty, or further clauses.
    #[error("this link has {found} that is only a drawing and seems to carry a rule{signs}")]
    DrawnRule { found: String, signs: String },
    #[error("the short link {found} holds no puzzle, and nothing is fetched")]
    ShortLink { found: String },
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Clash {
    /// `within` is `in row 3`, or `against the anti-king rule`.
    #[error("{} and {} are both {symbol} {within}: change or erase one of them", cell_name(cells[0]), cell_name(cells[1]))]
    Twins {
        cells: [Position; 2],
        symbol: String,
        within: String,
    },
    #[error("the cage at {} must total {sum}, but its digits total {filled}{}: change or erase one of them, or correct the sum",
        cell_name(*head), match open {
            0 => String::new(),
            1 => ", and no other digit in its open cell makes that up".into(),
            _ => format!(", and no other digits in its {open} open cells make that up"),
        })]
    Sum {
        head: Position,
        sum: i32,
        filled: i32,
        open: usize,
    },
    #[error("{rule} cannot be met with {}: change or erase {}, or correct the rule",
        Vec::from_iter(digits.iter().map(|(cell, digit)| format!("{digit} in {}", cell_name(*cell)))).join(" and "),
        if digits.len() == 1 { "it" } else { "one of them" })]
    Rule {
        rule: String,
        digits: Vec<(Position, String)>,
    },
}

/// Counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Place {
    #[error("line {0}")]
    Line(u64),
    #[error("row {0}")]
    Row(u64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    Python,
    Terminal,
    /// A player, who has no options to pass.
    Game,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fix {
    /// Advice that anyone can follow.
    Say(String),
    /// Something else that was noticed, which may be the real cause.
    Note(String),
    /// The option of this name, and what it is for: `Pass("column", "to choose one")`.
    Pass(&'static str, &'static str),
    /// The same, after another fix.
    OrPass(&'static str, &'static str),
    ChooseSymbols(Box<[String; 2]>),
    /// For a grid of this size, which has no usual layout.
    Layout(usize),
    /// For a text that states another layout than the one asked for.
    OwnLayout,
    AsAllowed,
    LookUpTechniques,
    UseSavedForm,
    ReadAsMany,
    KeepAsText,
    EnterPlayersDigits,
    TakeBack,
    DropProgress,
    Repair,
}

impl Fix {
    /// With the punctuation that joins it to its cause. It is empty if the audience could not follow it.
    fn worded(&self, audience: Audience) -> String {
        use Audience::{Game, Python, Terminal};
        let option = |name: &str| match (audience, name) {
            (Python, _) => format!("{name}="),
            (_, "layout") => "--box or --regions".into(),
            _ => format!("--{name}"),
        };
        match (self, audience) {
            (Self::Say(advice), _) => format!(": {advice}"),
            (Self::Note(note), _) => format!(" ({note})"),
            (Self::ReadAsMany, Python) => ": use read() for a file, or solve_many() for a list".into(),
            (Self::ReadAsMany, _) => ": give one puzzle at a time".into(),
            (Self::KeepAsText, Python) => ": keep puzzles as text (dtype=str in pandas, infer_schema=False in \
                polars, a Text column in a spreadsheet) and export them again"
                .into(),
            (Self::KeepAsText, _) => ": keep puzzles in a Text column of the spreadsheet, and export them again".into(),
            (Self::EnterPlayersDigits, Python) => ". If some digits are the player's, pass those as Board(givens, \
                entries=...), and the hint will point out the wrong one. This error's .suspects lists any likely typos"
                .into(),
            (Self::TakeBack, Python) => ": take it back, as hint() would, or walk through .puzzle".into(),
            (Self::TakeBack, _) => ": take it back".into(),
            (Self::OwnLayout, Python) => ": pass no layout=, or in a batch pass layout=Board(text).layout".into(),
            (Self::OwnLayout, Terminal) => ": leave out the options that set a layout".into(),
            (Self::AsAllowed, Python) => ". For pencil marks, use Board(\"0\" * 81, allowed=marks)".into(),
            (Self::LookUpTechniques, Python) => ". sudoku_hint.techniques() lists them all".into(),
            (Self::LookUpTechniques, _) => ". The manual's page of techniques lists them all".into(),
            (Self::UseSavedForm, Python) => ": pass what Board.to_dict() returned".into(),
            (Self::UseSavedForm, _) => ": save it again".into(),
            (Self::DropProgress, Python) => ", or write board.puzzle or board.to_line()".into(),
            (Self::Repair, Python) => ". repair() adds givens until it has one".into(),
            (Self::Repair, Terminal) => ". `sudoku-hint repair` adds givens until it has one".into(),
            (Self::EnterPlayersDigits | Self::DropProgress | Self::AsAllowed, _) | (_, Game) => String::new(),
            (Self::Layout(size), _) => format!(": a {size}×{size} grid needs {}", option("layout")),
            (Self::Pass(name, purpose), _) => format!(": pass {} {purpose}", option(name)),
            (Self::OrPass(name, purpose), _) => format!(" (or pass {} {purpose})", option(name)),
            (Self::ChooseSymbols(sets), Python) => format!(": pass symbols={:?} or symbols={:?}", sets[0], sets[1]),
            (Self::ChooseSymbols(sets), Terminal) => format!(": pass --symbols {} or --symbols {}", sets[0], sets[1]),
        }
    }
}

impl Error {
    pub fn at(self, place: Place) -> Self {
        Self::At(place, Box::new(self))
    }

    pub fn with(self, fix: Fix) -> Self {
        Self::Fixable(Box::new(self), fix)
    }

    /// The error without its place and fix.
    pub fn cause(&self) -> &Self {
        match self {
            Self::At(_, error) | Self::Fixable(error, _) => error.cause(),
            cause => cause,
        }
    }

    /// Whether the cause is a puzzle with no solution, or a position with no completion.
    pub fn is_unsolvable(&self) -> bool {
        matches!(
            self.cause(),
            Self::NoSolution | Self::Conflict { .. } | Self::Mistake(..)
        )
    }

    /// The innermost place.
    pub fn place(&self) -> Option<Place> {
        match self {
            Self::At(place, error) => error.place().or(Some(*place)),
            Self::Fixable(error, _) => error.place(),
            _ => None,
        }
    }

    /// `to_string` is the wording for Python.
    pub fn worded(&self, audience: Audience) -> String {
        match self {
            Self::At(place, error) => format!("{place}: {}", error.worded(audience)),
            Self::Fixable(error, fix) => error.worded(audience) + &fix.worded(audience),
            cause => cause.to_string(),
        }
    }
}

impl Fault {
    pub fn advising(self, advice: impl Into<String>) -> Error {
        Error::Fault(self).with(Fix::Say(advice.into()))
    }
}

/// As prose has it, counting from 1: `r4c7`.
pub fn cell_name((row, column): Position) -> String {
    format!("r{}c{}", row + 1, column + 1)
}
