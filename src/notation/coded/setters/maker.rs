//! The format of SudokuMaker. Each rule has a type number, and cells, edges and corners are numbered in reading order.

use std::collections::BTreeSet;

use serde_json::Value;

use super::draft::{Draft, Point, Role, SIDES};
use super::fpuzzles::usual_gap;
use super::values::{clue, each, index, is_set, list, text};
use super::{NAME, damaged, unsupported};
use crate::error::Result;
use crate::grid::{Cell, Direction, Rule};
use crate::notation::characters::quoted_within;

const LONGEST_NAME: usize = 100;

const GIVENS: i32 = 0;
const REGIONS: i32 = 1;
const DIFFERENCE: i32 = 200;
const RATIO: i32 = 201;
const XV: i32 = 202;
const ROWS_AND_COLUMNS: i32 = 2003;

/// What a type number states.
#[derive(Clone, Copy)]
enum Block {
    /// It is read before the others.
    Grid,
    Diagonal(Direction),
    Flag(&'static str),
    Cells(&'static str),
    Extremes {
        are_larger: bool,
    },
    Edges(&'static str),
    Lines(&'static str),
    Outside(&'static str),
    Thermometers,
    Cages,
    Region,
    Clones,
    Quadruples,
    GroupedLines,
    Arrows,
    Drawings,
    Custom,
    Refused(&'static str),
}

fn block_of(number: i32) -> Option<Block> {
    use Block::*;
    Some(match number {
        GIVENS | REGIONS | ROWS_AND_COLUMNS => Grid,
        10 => Diagonal(Direction::Down),
        11 => Diagonal(Direction::Up),
        12 => Flag("anti_king"),
        13 => Flag("anti_knight"),
        14 => Flag("disjoint_groups"),
        15 => Flag("no_difference"),
        16 => Refused("global entropy"),
        100 => Cells("even"),
        101 => Cells("odd"),
        102 => Extremes { are_larger: true },
        103 => Extremes { are_larger: false },
        DIFFERENCE => Edges("difference"),
        RATIO => Edges("ratio"),
        XV => Edges("xv"),
        300 => Thermometers,
        301 => Cages,
        302 => Clones,
        303 => Quadruples,
        304 => Refused("a look-and-say cage"),
        305 => Region,
        400 => Lines("renban"),
        401 => Lines("whisper"),
        402 => Lines("palindrome"),
        403 => Lines("between"),
        404 => Lines("region_sum"),
        405 => Refused("a sequence line"),
        406 => GroupedLines,
        407 => Lines("lockout"),
        408 => Arrows,
        409 => Lines("double_arrow"),
        500 => Outside("little_killer"),
        501 => Outside("sandwich"),
        502 => Outside("x_sum"),
        503 => Refused("a skyscraper clue"),
        504 => Refused("a numbered room"),
        600 => Cells("row_index"),
        601 => Cells("column_index"),
        1000 => Custom,
        2000..=2002 => Drawings,
        4000 | 4001 => Refused("fog"),
        _ => return None,
    })
}

pub fn read(puzzle: &Value) -> Result<Draft> {
    let mut blocks = each(&puzzle["constraints"], |block| {
        Ok((index(&block["type"])?, block))
    })?;
    blocks.retain(|(_, block)| !is_set(&block["disabled"]));
    let of_type = |wanted| {
        blocks
            .iter()
            .filter(move |it| it.0 == wanted)
            .map(|it| it.1)
    };
    let mut draft = grid(puzzle, of_type(GIVENS).next().is_some())?;
    let is_plain = |block: &Value| !is_set(&block["areas"]);
    if puzzle["type"] == "custom" && !of_type(ROWS_AND_COLUMNS).any(is_plain) {
        return Err(unsupported(
            "a custom grid without the usual rows and columns",
        ));
    }
    for block in of_type(REGIONS) {
        let regions = each(&block["regions"], |label| Ok(index(label)? as usize));
        if !draft.regions.is_empty() {
            return Err(unsupported("a second set of regions"));
        }
        draft.regions = regions.map_err(|_| unsupported("a cell in no region"))?;
    }
    draft.prose = text(&puzzle["comment"]).into();
    for &(number, block) in &blocks {
        let kind = block_of(number)
            .ok_or_else(|| unsupported(format!("a rule of type {number}{}", named(block))))?;
        read_block(&mut draft, kind, block)?;
    }
    let is_lifted = |by, flag: &str| of_type(by).any(|block| is_set(&block[flag]));
    for (number, id, own, other) in [
        (
            DIFFERENCE,
            "no_difference",
            "difference",
            is_lifted(RATIO, "overrideNegativeDifferences").then_some("ratio"),
        ),
        (
            RATIO,
            "no_ratio",
            "ratio",
            is_lifted(DIFFERENCE, "overrideNegativeRatios").then_some("difference"),
        ),
        (XV, "no_sum", "xv", None),
    ] {
        for block in of_type(number) {
            // No two digits make a larger number.
            let values = BTreeSet::from_iter(each(&block["negative"], index)?);
            for &value in values.range(..=2 * draft.size) {
                draft.add_negative(id, value, &[own, other.unwrap_or(own)])?;
            }
        }
    }
    Ok(draft)
}

fn grid(puzzle: &Value, has_givens: bool) -> Result<Draft> {
    let stated = |key: &str, usual| puzzle.get(key).map_or(Ok(usual), index);
    let size = stated("size", 9)?;
    let (height, width) = (stated("height", size)?, stated("width", size)?);
    let mut draft = Draft::new(height as usize, width as usize)?;
    let usual_most = if puzzle["type"] == "custom" { 9 } else { width };
    let (least, most) = (stated("minDigit", 1)?, stated("maxDigit", usual_most)?);
    if (least, most) != (1, width) {
        return Err(unsupported(format!(
            "a custom grid, {height}×{width} with the digits {least} to {most}"
        )));
    }
    let cells = list(&puzzle["cells"])?;
    if cells.len() > draft.cell_count() {
        return Err(damaged(NAME));
    }
    for cell in cells {
        let is_given = has_givens && is_set(&cell["given"]) && is_set(&cell["value"]);
        draft.givens.push(if is_given {
            draft.digit(&cell["value"])?
        } else {
            0
        });
    }
    draft.givens.resize(draft.cell_count(), 0);
    // A grid that is partly filled is the setter's trial, and no solution.
    if let Ok(values) = each(&puzzle["cells"], |cell| draft.digit(&cell["value"]))
        && values.len() == draft.cell_count()
    {
        draft.solution = values;
    }
    Ok(draft)
}

fn read_block(draft: &mut Draft, kind: Block, block: &Value) -> Result<()> {
    match kind {
        Block::Grid => {}
        Block::Diagonal(direction) => draft.push(Rule::Diagonal(direction))?,
        Block::Flag(id) => draft.add(id, Vec::new(), None)?,
        Block::Cells(id) => draft.add(id, cells(draft, &block["cells"])?, None)?,
        Block::Region => draft.add_cage(cells(draft, &block["cells"])?, None)?,
        Block::Extremes { are_larger } => {
            draft.add_extremes(
                &BTreeSet::from_iter(cells(draft, &block["cells"])?),
                are_larger,
            )?;
        }
        Block::Edges(id) => {
            for item in list(&block["clues"])? {
                draft.add(
                    id,
                    edge(draft, &item["edge"])?,
                    clue(&item["value"], "pair of cells")?,
                )?;
            }
        }
        Block::Lines(id) => read_lines(draft, id, block, "lines")?,
        Block::GroupedLines => read_lines(draft, grouped_type(draft, block)?, block, "lines")?,
        Block::Thermometers => {
            let id = if is_set(&block["slow"]) {
                "slow_thermo"
            } else {
                "thermo"
            };
            read_lines(draft, id, block, "thermometers")?;
        }
        Block::Outside(id) => {
            for item in list(&block["clues"])? {
                draft.add(
                    id,
                    looked_at(draft, id, item)?,
                    clue(&item["value"], "row or diagonal")?,
                )?;
            }
        }
        Block::Cages => {
            for cage in list(&block["cages"])? {
                draft.add_cage(cells(draft, &cage["cells"])?, clue(&cage["value"], "cage")?)?;
            }
        }
        Block::Clones => read_clones(draft, &lines(draft, &block["groups"])?)?,
        Block::Quadruples => {
            for item in list(&block["clues"])? {
                draft.add_quadruple(
                    corner(draft, &item["corner"])?,
                    each(&item["digits"], |it| draft.digit(it))?,
                )?;
            }
        }
        Block::Arrows => {
            for item in list(&block["bulbsWithArrows"])? {
                draft.add_arrows(
                    cells(draft, &item["bulbCells"])?,
                    lines(draft, &item["arrows"])?,
                )?;
            }
        }
        Block::Drawings => read_drawings(draft, block)?,
        Block::Custom => {
            let name = quoted_within(&text(&block["definition"]["name"]), LONGEST_NAME);
            return Err(unsupported(format!("the custom constraint {name}")));
        }
        Block::Refused(noun) => {
            let is_unused = |key: &&str| block[key].as_array().is_some_and(Vec::is_empty);
            if !["clues", "lines", "cages"].iter().any(is_unused) {
                return Err(unsupported(noun));
            }
        }
    }
    Ok(())
}

/// The setter's name for a block, if it has one.
fn named(block: &Value) -> String {
    let name = Some(&block["name"]).filter(|name| is_set(name));
    name.map_or(String::new(), |name| {
        format!(" named {}", quoted_within(&text(name), LONGEST_NAME))
    })
}

fn read_lines(draft: &mut Draft, id: &str, block: &Value, key: &str) -> Result<()> {
    let gap = clue(&block["minDifference"], "line")?.or(usual_gap(id, draft.size));
    for line in lines(draft, &block[key])? {
        let mut visits = Vec::from_iter(line.iter().map(|cell| draft.regions.get(cell.index())));
        visits.dedup();
        if is_set(&block["singleRegionTotals"]) && BTreeSet::from_iter(&visits).len() < visits.len()
        {
            return Err(unsupported(
                "a region sum line that adds up its visits to a box",
            ));
        }
        draft.add_line(id, line, gap)?;
    }
    Ok(())
}

/// Each group is a number with a bit for each of its digits.
fn grouped_type(draft: &Draft, block: &Value) -> Result<&'static str> {
    let groups = BTreeSet::from_iter(list(&block["groups"])?.iter().map(Value::as_u64));
    let by_class = |class_of: &dyn Fn(i32) -> i32| {
        let mask = |class| {
            (1..=draft.size)
                .filter(|&it| class_of(it) == class)
                .map(|it| 1 << it)
                .sum()
        };
        BTreeSet::from([0, 1, 2].map(|class| Some(mask(class))))
    };
    if groups.is_empty()
        || !is_set(&block["lines"])
        || groups == by_class(&|digit| (digit - 1) * 3 / draft.size)
    {
        Ok("entropic")
    } else if groups == by_class(&|digit| digit % 3) {
        Ok("modular")
    } else {
        Err(unsupported(format!(
            "a parity line or another line of digit groups{}",
            named(block)
        )))
    }
}

/// The cells of each group hold one digit.
fn read_clones(draft: &mut Draft, groups: &[Vec<Cell>]) -> Result<()> {
    let (mut cells, mut others) = (Vec::new(), Vec::new());
    for pair in groups.iter().flat_map(|group| group.windows(2)) {
        if cells.contains(&pair[0]) {
            draft.add_clone(std::mem::take(&mut cells), std::mem::take(&mut others))?;
        }
        cells.push(pair[0]);
        others.push(pair[1]);
    }
    draft.add_clone(cells, others)
}

fn read_drawings(draft: &mut Draft, block: &Value) -> Result<()> {
    let name = named(block);
    for line in list(&block["lines"])? {
        let at =
            |point: &Value, axis: &str| point[axis].as_f64().map_or(-1, |at| at.floor() as i32);
        let cells = list(line)?
            .iter()
            .filter_map(|it| draft.cell_at((at(it, "y"), at(it, "x"))));
        draft.draw(format!("a line{name}"), cells.collect(), Role::Outline);
    }
    for cage in list(&block["cages"])? {
        draft.draw(
            format!("a cage{name}"),
            cells(draft, &cage["cells"])?,
            Draft::role_with(&cage["value"]),
        );
    }
    if is_set(&block["symbols"]) {
        draft.draw(format!("a symbol{name}"), Vec::new(), Role::Unexplained);
    }
    Ok(())
}

fn numbered(number: &Value, width: i32) -> Result<Point> {
    index(number).map(|number| (number / width, number % width))
}

fn cells(draft: &Draft, numbers: &Value) -> Result<Vec<Cell>> {
    each(numbers, |number| draft.cell(numbered(number, draft.size)?))
}

fn lines(draft: &Draft, lines: &Value) -> Result<Vec<Vec<Cell>>> {
    each(lines, |line| cells(draft, line))
}

/// Each row has the left sides of its cells, and then their lower sides.
fn edge(draft: &Draft, number: &Value) -> Result<Vec<Cell>> {
    let (half_row, column) = numbered(number, draft.size)?;
    let (row, down) = (half_row / 2, half_row % 2);
    Ok(vec![
        draft.cell((row, column + down - 1))?,
        draft.cell((row + down, column))?,
    ])
}

fn corner(draft: &Draft, number: &Value) -> Result<Vec<Cell>> {
    let (row, column) = numbered(number, draft.size + 1)?;
    let around = [
        (row - 1, column - 1),
        (row - 1, column),
        (row, column - 1),
        (row, column),
    ];
    around.into_iter().map(|point| draft.cell(point)).collect()
}

fn looked_at(draft: &Draft, id: &str, item: &Value) -> Result<Vec<Cell>> {
    let (row, column) = numbered(&item["outerCell"], draft.size + 2)?;
    let steps: &[Point] = match (id, item["diagonal"].as_i64()) {
        ("little_killer", Some(1)) => &[(-1, 1), (1, -1)],
        ("little_killer", Some(-1)) => &[(1, 1), (-1, -1)],
        ("little_killer", _) => &[],
        _ => &SIDES,
    };
    draft.ray((row - 1, column - 1), steps)
}
