//! Killer puzzles on one line: our own form, JSudoku's, SudokuWiki's, and one character to a cell.

use super::{damaged, stating, unknown_rule};
use crate::error::{Error, Result};
use crate::grid::{Board, Cage, Cell, CellSpec, Direction, Layout, LayoutSpec, Rule};
use crate::notation::cages::{self, Item};
use crate::notation::{Options, cells};

/// The signs that point to another cell of the same cage, with the rows and columns that they move by.
const POINTERS: [(u8, i32, i32); 8] = [
    (b'<', 0, -1),
    (b'>', 0, 1),
    (b'^', -1, 0),
    (b'v', 1, 0),
    (b'`', -1, -1),
    (b'\'', -1, 1),
    (b',', 1, -1),
    (b'.', 1, 1),
];

/// A cage for each label, with the sum that one of its cells has. A cell that is alone and has no sum is in none.
pub fn caged(board: Board, labels: &[usize], sums: &[i32], name: &str) -> Result<Board> {
    let (layout, mut rules) = (board.layout(), Vec::new());
    if labels.len() != layout.cell_count() || sums.len() != labels.len() {
        return Err(damaged(name));
    }
    let is_first = |&cell: &Cell| !labels[..cell.index()].contains(&labels[cell.index()]);
    for head in layout.cells().filter(is_first) {
        let cells = Vec::from_iter(
            layout
                .cells()
                .filter(|it| labels[it.index()] == labels[head.index()]),
        );
        let mut stated = cells
            .iter()
            .map(|cell| sums[cell.index()])
            .filter(|&sum| sum != 0);
        let sum = stated.next();
        if stated.any(|other| Some(other) != sum) {
            return Err(damaged(name));
        } else if sum.is_some() || cells.len() > 1 {
            rules.push(Rule::Cage(Cage { cells, sum }));
        }
    }
    board.with_rules(rules)
}

fn blank(spec: LayoutSpec, options: &Options) -> Result<Board> {
    let layout = stating(spec, options)?.layout.unwrap_or_default();
    Board::new(layout.clone(), vec![0; layout.cell_count()])
}

/// Gives two cells' cages one label.
pub fn merge(labels: &mut [usize], one: usize, other: usize) {
    let (kept, merged) = (labels[one], labels[other]);
    labels
        .iter_mut()
        .filter(|label| **label == merged)
        .for_each(|label| *label = kept);
}

fn own_parts(text: &str) -> Option<(usize, &str)> {
    let rest = cages::LINE_STARTS
        .iter()
        .find_map(|start| text.strip_prefix(start))?;
    let (sizes, items) = rest.split_once(':')?;
    let (height, width) = sizes.split_once('x')?;
    Some((
        height
            .parse::<u8>()
            .ok()
            .filter(|_| height == width)?
            .into(),
        items,
    ))
}

pub fn is_own(text: &str) -> bool {
    own_parts(text).is_some_and(|(_, items)| items.contains(['=', '_']))
}

pub fn read_own(text: &str, options: &Options) -> Result<Board> {
    let (size, items) = own_parts(text).ok_or_else(|| damaged("killer puzzle"))?;
    let layout = cells::layout_for(size * size, options.layout.as_ref())?;
    let (mut givens, mut listed) = (vec![0; layout.cell_count()], Vec::<Item>::new());
    for word in items.split('/') {
        let given = word.split_once(':').and_then(|(cell, digit)| {
            Some((CellSpec::Name(cell.into()).position()?, digit.parse().ok()?))
        });
        match given {
            Some(((row, column), digit)) if row.max(column) < size => {
                givens[row * size + column] = digit
            }
            _ => listed.push(cages::item(word)?),
        }
    }
    let rules = cages::rules(&layout, &[], listed)?;
    let board = Board::new(layout, givens)?.with_rules(rules)?;
    board.with_symbols(options.symbols.clone().unwrap_or_default())
}

/// A box's height and width, the flags, and the numbers.
fn jsudoku_parts(text: &str) -> Option<(LayoutSpec, &str, &str)> {
    let (shape, rest) = text.split_once(':')?;
    let ((height, width), (flags, rest)) = (shape.split_once('x')?, rest.split_once(':')?);
    let [height, width] = [height.parse::<u8>().ok()?, width.parse().ok()?].map(usize::from);
    Some((
        LayoutSpec::boxes(height, width),
        flags,
        rest.strip_prefix("k:")?,
    ))
}

pub fn is_jsudoku(text: &str) -> bool {
    jsudoku_parts(text).is_some()
}

/// Each number is 256 times its cage's sum, plus a number for the cage. Without a sum, the cell is in none.
pub fn read_jsudoku(text: &str, options: &Options) -> Result<Board> {
    const NAME: &str = "JSudoku string";
    let (spec, flags, numbers) = jsudoku_parts(text).ok_or_else(|| damaged(NAME))?;
    if !["", "d"].contains(&flags) {
        return Err(unknown_rule(flags));
    }
    let numbers = numbers
        .split_terminator(':')
        .map(|number| number.parse::<u16>().ok());
    let numbers: Vec<_> = numbers
        .collect::<Option<_>>()
        .ok_or_else(|| damaged(NAME))?;
    let sums = Vec::from_iter(numbers.iter().map(|&number| i32::from(number / 256)));
    let label = |(cell, &number): (usize, &u16)| {
        if number < 256 {
            256 + cell
        } else {
            usize::from(number % 256)
        }
    };
    let labels = Vec::from_iter(numbers.iter().enumerate().map(label));
    let board = caged(blank(spec, options)?, &labels, &sums, NAME)?;
    if flags.is_empty() {
        return Ok(board);
    }
    let diagonals = [Direction::Down, Direction::Up].map(Rule::Diagonal);
    let rules = [board.layout().rules(), &diagonals].concat();
    board.with_rules(rules)
}

/// 81 colours, a comma, and two digits of a sum for each cell. A cage is an area of one colour.
pub fn read_wiki(text: &str, spec: LayoutSpec, options: &Options) -> Result<Board> {
    const NAME: &str = "SudokuWiki killer link";
    let is_whole = |(colours, sums): &(&str, &str)| colours.len() == 81 && sums.len() == 162;
    let (colours, sums) = text
        .split_once(',')
        .filter(is_whole)
        .ok_or_else(|| damaged(NAME))?;
    let sums = (0..81).map(|cell| {
        sums.get(2 * cell..2 * cell + 2)?
            .parse::<u8>()
            .ok()
            .map(i32::from)
    });
    let sums: Vec<_> = sums.collect::<Option<_>>().ok_or_else(|| damaged(NAME))?;
    let (colours, mut labels) = (colours.as_bytes(), Vec::from_iter(0..81));
    for cell in 0..81_usize {
        let (left, above) = ((cell % 9 > 0).then(|| cell - 1), cell.checked_sub(9));
        for other in left
            .into_iter()
            .chain(above)
            .filter(|&it| colours[it] == colours[cell])
        {
            merge(&mut labels, other, cell);
        }
    }
    caged(blank(spec, options)?, &labels, &sums, NAME)
}

/// About 81 characters, of which many point up or left, as no other notation's do.
pub fn is_pointers(text: &str) -> bool {
    let is_sign = |byte: u8| byte.is_ascii_alphanumeric() || POINTERS.iter().any(|it| it.0 == byte);
    (72..=90).contains(&text.len())
        && text.matches(['<', '^']).count() >= 9
        && text.bytes().all(is_sign)
}

/// The cell where a cage's pointers end has its sum, in base 62.
pub fn read_pointers(text: &str, options: &Options) -> Result<Board> {
    const NAME: &str = "81-character killer";
    if text.len() != 81 {
        return Err(Error::Parse(format!(
            "this {NAME} has {} characters: copy it again",
            text.len()
        )));
    }
    let (mut labels, mut sums) = (Vec::from_iter(0..81), vec![0; 81]);
    let mut ends = 0;
    for (cell, sign) in text.bytes().enumerate() {
        let Some(&(_, down, right)) = POINTERS.iter().find(|pointer| pointer.0 == sign) else {
            let value = char::from(sign).to_digit(36).unwrap_or(0) as i32;
            (sums[cell], ends) = (value + 26 * i32::from(sign.is_ascii_lowercase()), ends + 1);
            continue;
        };
        let target = Layout::CLASSIC.checked_cell(
            (cell as i32 / 9 + down).into(),
            (cell as i32 % 9 + right).into(),
        );
        merge(
            &mut labels,
            target.map_err(|_| damaged(NAME))?.index(),
            cell,
        );
    }
    // Pointers that go round in a circle end nowhere.
    if (0..81).filter(|&cell| labels[cell] == cell).count() != ends {
        return Err(damaged(NAME));
    }
    caged(
        blank(LayoutSpec::boxes(3, 3), options)?,
        &labels,
        &sums,
        NAME,
    )
}
