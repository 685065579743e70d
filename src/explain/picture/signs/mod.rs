//! The signs of the rules in the table. Each kind says what its sign is made of, and this puts it in place.

mod figures;
mod lines;
mod samples;

use std::collections::BTreeMap;

use self::figures::{RIGHT, capsule, oblong, stamp, stroke};
use super::canvas::Canvas;
use super::geometry::{CELL, Point, centre, side};
use super::look::Look;
use crate::grid::signs::{Colour, Figure, Form, INK, PAPER, SLATE, Shown, Sign, Stroke};
use crate::grid::{Board, Cell, Constraint};

pub use samples::{SAMPLE, sample};

/// The strength of what lies under the digits: as a rule, of a clue in question, and of the others under an argument.
const USUAL: f32 = 0.5;
const STRESSED: f32 = 0.6;
const MUTED: f32 = 0.25;
/// How far from the grid a clue in the margin stands, and how much further each that finds its place taken.
const OUTSIDE: f32 = 0.4 * CELL;
const ROW: f32 = 0.6 * CELL;
const CLUE: f32 = 0.36 * CELL;
const SMALL: f32 = 0.22 * CELL;
/// A figure on a border grows to this radius to hold a number.
const ROOMY: f32 = 0.155;

#[derive(Default)]
pub struct Signs {
    /// What goes below the lines of the grid, and what goes above them.
    pub under: Canvas,
    pub over: Canvas,
    /// The room that clues need above and to the left of the grid, and below and to its right.
    pub margins: [f32; 2],
    /// The middles of the signs on borders and corners, and in the margin.
    taken: Vec<Point>,
    /// The signs of one kind, which merge where they meet, while those of other kinds show through.
    layer: Canvas,
    letters: BTreeMap<Cell, Vec<usize>>,
    is_stressed: bool,
}

impl Signs {
    /// Under an argument, `used` has the places of the rules that it rests on, which stand out from the others.
    pub fn of(board: &Board, used: Option<&[usize]>) -> Self {
        let (layout, mut signs) = (board.layout(), Self::default());
        let mut rules = Vec::new();
        for (place, rule) in layout.rules().iter().enumerate() {
            let first = layout.rules().iter().position(|other| other == rule);
            if let Some(rule) = rule.constraint().filter(|_| first == Some(place)) {
                let is_stressed = used.is_some_and(|used| used.contains(&place));
                rules.push((rule, rule.shown(layout), is_stressed));
            }
        }
        rules.sort_by_key(|(_, shown, is_stressed)| (depth(shown.sign), shown.name, *is_stressed));
        for alike in rules.chunk_by(|a, b| (a.1.name, a.2) == (b.1.name, b.2)) {
            signs.is_stressed = alike[0].2;
            for (rule, shown, _) in alike {
                signs.add(board, rule, shown);
            }
            let strength = match (used.is_some(), signs.is_stressed) {
                (false, _) => USUAL,
                (true, true) => STRESSED,
                (true, false) => MUTED,
            };
            signs.flush(strength);
        }
        signs.write_letters(board);
        for &Point(x, y) in &signs.taken {
            let beyond = [-x.min(y), x.max(y) - side(layout)];
            for (margin, beyond) in signs.margins.iter_mut().zip(beyond) {
                if beyond > 0.0 {
                    *margin = margin.max((beyond + 0.22 * CELL).round());
                }
            }
        }
        signs
    }

    /// Whether no sign on a border or a corner is this near.
    pub fn is_free(&self, place: Point, reach: f32) -> bool {
        self.taken.iter().all(|&it| (it - place).length() >= reach)
    }

    fn flush(&mut self, strength: f32) {
        self.under.fade(&std::mem::take(&mut self.layer), strength);
    }

    fn add(&mut self, board: &Board, rule: &Constraint, shown: &Shown) {
        let layout = board.layout();
        let centres = |cells: &[Cell]| Vec::from_iter(cells.iter().map(|&it| centre(layout, it)));
        match *shown.sign {
            Sign::Ban(operator) => {
                for [one, other] in rule.spared(layout).unmarked {
                    let at = self.between(centre(layout, one), centre(layout, other));
                    let edge = Stroke::new(INK, 0.02).dashed(0.05, 0.04);
                    self.tag(at, &format!("{operator}{}", rule.number), edge);
                }
            }
            Sign::Emblem(_) => {}
            _ => {
                let heading = Point(shown.heading.1 as f32, shown.heading.0 as f32);
                let (cells, others) = (centres(&shown.cells), centres(&rule.others));
                self.put(board, rule, shown.sign, [&cells, &others], heading);
            }
        }
        if let Sign::Lettered(_) = shown.sign {
            let pairs = rule.cells.iter().zip(&rule.others);
            pairs.for_each(|(&one, &other)| self.give_letter([one, other]));
        }
    }

    /// Draws a rule's sign on the cells with these centres.
    fn put(
        &mut self,
        board: &Board,
        rule: &Constraint,
        sign: &Sign,
        [cells, others]: [&[Point]; 2],
        heading: Point,
    ) {
        let number = rule.unusual_number().map(|number| number.to_string());
        match *sign {
            Sign::Line(strokes, ends) => {
                self.line(cells, strokes, ends);
                if let Some(number) = number {
                    let after = cells.len() / 2;
                    let at = self.free_between(cells[after.saturating_sub(1)], cells[after]);
                    self.tag(at, &number, Stroke::new(strokes[0].colour, 0.025));
                }
            }
            Sign::Arrow(pen) => self.arrow(others, cells, pen),
            Sign::Border(figures, ink) => self.on_border(cells, figures, number, ink, SMALL),
            Sign::Numeral(figures) => {
                self.on_border(cells, figures, Some(roman(rule.number)), INK, 1.45 * SMALL);
            }
            Sign::Corner(figures) => {
                let at = cells
                    .iter()
                    .fold(Point(0.0, 0.0), |sum, &it| sum + it * 0.25);
                let names = rule.digits.iter().map(|&it| board.symbols().name(it));
                self.on_corner(at, figures, &Vec::from_iter(names));
            }
            Sign::Outside(figures) => {
                let first = cells[0] - heading * (CELL / 2.0 + OUTSIDE);
                let at = self.in_margin(first, heading * -1.0, 0.5 * CELL);
                stamp(&mut self.over, figures, at, RIGHT);
                self.write(at, &rule.number.to_string(), CLUE, 0.42 * CELL, INK);
            }
            Sign::Pointer => self.pointer(cells[0], heading, side(board.layout()), rule.number),
            Sign::Cells(figures) | Sign::Lettered(figures) => {
                for &at in cells.iter().chain(others) {
                    stamp(&mut self.layer, figures, at, RIGHT);
                }
            }
            Sign::Total | Sign::Emblem(_) | Sign::Ban(_) => {}
        }
    }

    fn on_border(
        &mut self,
        cells: &[Point],
        figures: &[Figure],
        text: Option<String>,
        ink: Colour,
        size: f32,
    ) {
        let at = self.between(cells[0], cells[1]);
        let growth = match (figures[0].form, &text) {
            (Form::Disc(radius), Some(_)) => (ROOMY / radius).max(1.0),
            _ => 1.0,
        };
        self.glow(at, 0.2 * CELL);
        let axis = (cells[1] - cells[0]).resized(growth);
        stamp(&mut self.over, figures, at, axis);
        if let Some(text) = text {
            self.write(at, &text, size, 1.2 * size, ink);
        }
    }

    /// Two digits to a row.
    fn on_corner(&mut self, mut at: Point, figures: &[Figure], names: &[String]) {
        while !self.is_free(at, 0.25 * CELL) {
            at = at + Point(0.45 * CELL, 0.0);
        }
        self.taken.push(at);
        self.glow(at, 0.32 * CELL);
        stamp(&mut self.over, figures, at, RIGHT);
        let rows = names.chunks(2);
        let top = at - Point(0.0, 0.46 * SMALL * (rows.len() - 1) as f32);
        for (index, row) in rows.enumerate() {
            let at = top + Point(0.0, 0.92 * SMALL * index as f32);
            self.write(at, &row.join(" "), SMALL, 0.42 * CELL, INK);
        }
    }

    /// The number keeps near the corner that its arrow points at, so that two can share the place beside one cell.
    fn pointer(&mut self, first: Point, heading: Point, side: f32, number: i32) {
        let corner = first - heading * (CELL / 2.0);
        let outward = |at: f32, step: f32| if at % side == 0.0 { -step } else { 0.0 };
        let outward = Point(outward(corner.0, heading.0), outward(corner.1, heading.1));
        let place =
            corner - heading * (0.25 * CELL) + Point(0.26 * outward.0, 0.2 * outward.1) * CELL;
        let at = self.in_margin(place, outward, 0.3 * CELL);
        let (tip, pen) = (corner - heading * 4.0, Stroke::new(INK, 0.03));
        stroke(&mut self.over, &[tip - heading * 11.0, tip], pen);
        let barbs = [Point(heading.0, 0.0), Point(0.0, heading.1)].map(|it| tip - it * 7.0);
        stroke(&mut self.over, &[barbs[0], tip, barbs[1]], pen);
        self.write(at, &number.to_string(), 0.9 * CLUE, 0.4 * CELL, INK);
    }

    fn in_margin(&mut self, mut at: Point, outward: Point, reach: f32) -> Point {
        while !self.is_free(at, reach) {
            at = at + outward * ROW;
        }
        self.taken.push(at);
        self.glow(at, 0.32 * CELL);
        at
    }

    /// Behind a small sign that is in question.
    fn glow(&mut self, at: Point, radius: f32) {
        if self.is_stressed {
            let Look { ink, tint, .. } = Look::REGION;
            let edge = Some(Stroke::new(ink, 0.025));
            self.over.paint(&capsule([at; 2], radius), Some(tint), edge);
        }
    }

    fn tag(&mut self, at: Point, text: &str, edge: Stroke) {
        let half = Point(0.26 * SMALL * (text.chars().count() - 1) as f32, 0.0);
        let outline = capsule([at - half, at + half], 0.6 * SMALL);
        self.over.paint(&outline, Some(PAPER), Some(edge));
        self.over.sign_text(at, text, 0.9 * SMALL, INK);
    }

    /// In `size`, or smaller if that would be wider than `room`.
    fn write(&mut self, at: Point, text: &str, size: f32, room: f32, colour: Colour) {
        let size = size.min(room / (0.56 * text.chars().count() as f32));
        self.over.sign_text(at, text, size, colour);
    }

    /// A cell that has a letter passes it on, since all that are equal to it are equal to each other.
    fn give_letter(&mut self, pair: [Cell; 2]) {
        let known = pair.iter().find_map(|cell| self.letters.get(cell));
        let next = || self.letters.values().flatten().max().map_or(0, |it| it + 1);
        let letter = known.map_or_else(next, |letters| letters[0]);
        for cell in pair {
            crate::explain::sight::push_new(self.letters.entry(cell).or_default(), letter);
        }
    }

    fn write_letters(&mut self, board: &Board) {
        for (cell, letters) in std::mem::take(&mut self.letters) {
            let names = Vec::from_iter(letters.into_iter().map(letter));
            self.letter(centre(board.layout(), cell), &names.join(","));
        }
    }

    fn letter(&mut self, centre: Point, text: &str) {
        let half = Point(0.26 * SMALL * text.len() as f32, 0.42 * SMALL);
        let at = centre + Point(CELL / 2.0 - 3.0, CELL / 2.0 - 2.5) - half;
        self.over.paint(&oblong(at, half), Some(PAPER), None);
        self.over.sign_text(at, text, 0.9 * SMALL, SLATE);
    }
}

/// The order of drawing: whole cells first, then lines from the widest, and a pointer before a clue that can make way.
fn depth(sign: &Sign) -> i32 {
    match sign {
        Sign::Cells(_) | Sign::Lettered(_) | Sign::Corner(_) => -200,
        Sign::Line(strokes, _) => (-100.0 * strokes[0].width) as i32,
        Sign::Outside(_) | Sign::Ban(_) => 1,
        _ => 0,
    }
}

/// From a to z, and then from a2.
fn letter(index: usize) -> String {
    let letter = char::from(b'a' + (index % 26) as u8);
    match index / 26 {
        0 => letter.into(),
        round => format!("{letter}{}", round + 1),
    }
}

fn roman(number: i32) -> String {
    let units = ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"];
    "X".repeat(number as usize / 10) + units[number as usize % 10]
}
