//! Painting a picture, layer by layer from the paper up.

use std::ops::RangeInclusive;

use super::canvas::{Canvas, Font, Frame, Label, Pen};
use super::evidence::marks_of;
use super::geometry::{
    CELL, Point, area, centre, corner, cross, mark_centre, mark_pitch, outline, segment, side,
    slash,
};
use super::look::{
    DARK_PENCIL, ENTRY, GONE, GROUP, HATCH, HINTED, HINTED_EDGE, INK, Look, PAPER, PENCIL, RULE,
    SHADE, STRIKE, Shape, WRONG,
};
use super::signs::Signs;
use super::{Picture, cages, caption};
use crate::grid::{Cell, Digit, DigitSet, Layout, Mark, UnitKind};
use crate::logic::{Link, LinkEnd};

const MARGIN: f32 = 8.0;
const COORDINATES: f32 = 24.0;
const HEADING: f32 = 40.0;
const DIGIT: f32 = 36.0;
const RING: f32 = 22.0;
pub const LEAP: Pen = Pen::new(Look::RING.ink, 2.0).dashed(true);

impl Picture {
    fn layout(&self) -> &Layout {
        self.board.layout()
    }

    /// Without a title it is square, which the game and the sheets rely on.
    fn frame(&self, signs: &Signs) -> Frame {
        let [near, far] = signs.margins;
        let left = MARGIN + near + if self.coordinates { COORDINATES } else { 0.0 };
        let top = left + if self.title.is_some() { HEADING } else { 0.0 };
        let far = side(self.layout()) + MARGIN + far;
        Frame {
            corner: Point(-left, -top),
            size: Point(left + far, top + far),
        }
    }

    pub(super) fn draw(&self) -> (Canvas, Frame) {
        let mut canvas = Canvas::default();
        let signs = Signs::of(
            &self.board,
            self.is_argued().then_some(&self.evidence.clues),
        );
        let mut frame = self.frame(&signs);
        self.draw_tints(&mut canvas);
        canvas.append(&signs.under);
        self.draw_grid(&mut canvas);
        cages::draw_outlines(&mut canvas, self.layout());
        self.draw_outlines(&mut canvas);
        self.draw_hatching(&mut canvas);
        canvas.append(&signs.over);
        self.evidence
            .links
            .iter()
            .for_each(|link| self.draw_link(&mut canvas, link));
        self.draw_digits(&mut canvas);
        cages::draw_sums(&mut canvas, self.layout(), &signs);
        self.draw_marks(&mut canvas);
        self.draw_margins(&mut canvas, frame);
        if !self.is_in_play {
            frame.size.1 += self.draw_key(&mut canvas, signs.margins[1]);
        }
        (canvas, frame)
    }

    /// Whether it shows why, and not just where to look.
    fn is_argued(&self) -> bool {
        self.has_key && self.sought.is_none()
    }

    /// Under an argument, all the rules would be too much to read, so only those that it uses are stated.
    pub(super) fn draw_caption(&self, canvas: &mut Canvas, frame: &mut Frame) {
        let board = &self.board;
        if self.is_argued() {
            caption::draw(canvas, frame, board, &self.statements_in_question(), None);
        } else if !self.is_on_paper {
            caption::draw_all(canvas, frame, board, self.language);
        }
    }

    fn draw_tints(&self, canvas: &mut Canvas) {
        let (layout, evidence) = (self.layout(), &self.evidence);
        for unit in layout
            .units()
            .filter(|&unit| matches!(layout.kind(unit), UnitKind::Diagonal | UnitKind::Window))
        {
            canvas.fill(&area(layout, layout.cells_of(unit)), SHADE);
        }
        // The first role is the pattern's heart, so it goes on top.
        for &(unit, look) in evidence.units.iter().rev() {
            canvas.wash(&area(layout, layout.cells_of(unit)), look.tint);
        }
        for (&cell, look) in &evidence.cells {
            canvas.fill(&area(layout, &[cell]), look.tint);
        }
        for (cells, look) in &evidence.groups {
            canvas.fill(&area(layout, cells), look.tint);
        }
        if let Some(cell) = self.hinted {
            canvas.rectangle(
                Frame {
                    corner: corner(layout, cell),
                    size: Point(CELL, CELL),
                },
                HINTED,
            );
        }
    }

    fn ink(&self, on_screen: &'static str) -> &'static str {
        if self.is_on_paper { INK } else { on_screen }
    }

    fn draw_grid(&self, canvas: &mut Canvas) {
        let (layout, side) = (self.layout(), side(self.layout()));
        let offsets = (1..layout.size()).map(|line| line as f32 * CELL);
        let rules: String = offsets
            .map(|at| format!("M0 {at}h{side}M{at} 0v{side}"))
            .collect();
        canvas.stroke(&rules, Pen::new(self.ink(RULE), 1.0));
        let diagonals = [format!("M0 0L{side} {side}"), format!("M{side} 0L0 {side}")];
        let drawn = diagonals
            .into_iter()
            .zip(layout.diagonals())
            .filter(|it| it.1);
        canvas.stroke(
            &String::from_iter(drawn.map(|it| it.0)),
            Pen::new(self.ink(RULE), 1.0),
        );
        let boxes: String = layout
            .boxes()
            .map(|unit| outline(layout, layout.cells_of(unit), 0.0))
            .collect();
        canvas.stroke(&boxes, Pen::new(INK, 3.0));
        canvas.stroke(&format!("M0 0h{side}v{side}h-{side}z"), Pen::new(INK, 4.0));
    }

    fn draw_outlines(&self, canvas: &mut Canvas) {
        let layout = self.layout();
        let mut draw = |cells, look: &Look| {
            let pen = Pen::new(look.ink, 2.0).dashed(look.dashed);
            canvas.stroke(&outline(layout, cells, 2.5), pen);
        };
        for (unit, look) in &self.evidence.units {
            draw(layout.cells_of(*unit), look);
        }
        for (cells, look) in &self.evidence.groups {
            draw(cells, look);
        }
        if let Some(cell) = self.hinted {
            canvas.stroke(&outline(layout, &[cell], 1.0), Pen::new(HINTED_EDGE, 4.0));
        }
    }

    fn draw_hatching(&self, canvas: &mut Canvas) {
        let (layout, Look { ink, tint, .. }) = (self.layout(), Look::RING);
        let [mut lines, mut leaps, mut boxes] = [const { String::new() }; 3];
        for hatch in &self.evidence.hatches {
            let start = centre(layout, hatch.blocker);
            let line_to = |&cell: &Cell| {
                // A line stops at the edge of a cell that has something to show.
                let end = centre(layout, cell);
                let short_by = if self.is_bare(cell) { 0.0 } else { CELL / 2.0 };
                segment(start, end + (start - end).resized(short_by))
            };
            if hatch.through.is_some_and(|unit| layout.is_line(unit)) {
                lines.extend(hatch.blocked.iter().map(line_to));
            }
            leaps.extend(hatch.leaps(layout).iter().map(line_to));
            if let Some(unit) = hatch.area(layout) {
                boxes += &outline(layout, layout.cells_of(unit), 5.5);
            }
        }
        let crossed = self.crossed_cells().into_iter();
        let crosses: String = crossed
            .map(|cell| cross(centre(layout, cell), 7.0))
            .collect();
        canvas.stroke(&lines, Pen::new(HATCH, 3.0));
        canvas.stroke(&leaps, LEAP);
        canvas.stroke(&boxes, Pen::new(ink, 1.6).dashed(true));
        canvas.stroke(&crosses, Pen::new(ink, 2.5));
        for &cell in &self.evidence.ringed {
            canvas.shape(
                Shape::Circle,
                centre(layout, cell),
                RING,
                tint,
                Pen::new(ink, 2.0),
            );
        }
    }

    fn is_bare(&self, cell: Cell) -> bool {
        self.hinted != Some(cell)
            && self.large_placement(cell).is_none()
            && self.shown_marks(cell).is_empty()
    }

    /// The open cells that cross-hatching rules out.
    pub(super) fn crossed_cells(&self) -> Vec<Cell> {
        let blocked = self
            .evidence
            .hatches
            .iter()
            .flat_map(|hatch| &hatch.blocked);
        blocked
            .copied()
            .filter(|&cell| self.is_bare(cell))
            .collect()
    }

    /// An arrow bows, so as to pass between the marks in its row or column.
    fn draw_link(&self, canvas: &mut Canvas, link: &Link) {
        let (starts, ends) = (self.anchors(&link.from), self.anchors(&link.to));
        for group in [&starts, &ends] {
            let path: String = group
                .windows(2)
                .map(|pair| segment(pair[0], pair[1]))
                .collect();
            canvas.stroke(&path, Pen::new(GROUP, 5.0));
        }
        let pairs = starts
            .iter()
            .flat_map(|&start| ends.iter().map(move |&end| (start, end)));
        let Some((start, end)) =
            pairs.min_by(|a, b| (a.1 - a.0).length().total_cmp(&(b.1 - b.0).length()))
        else {
            return;
        };
        let (span, clearance) = (end - start, mark_pitch(self.layout()) * 0.55);
        if span.length() < 2.0 * clearance + 9.0 {
            return;
        }
        let (middle, bulge) = (
            start + span * 0.5,
            span.quarter_turn()
                .resized((span.length() * 0.16).min(22.0)),
        );
        let is_on_grid = |Point(x, y)| x.min(y) > 0.0 && x.max(y) < side(self.layout());
        let bow = if is_on_grid(middle + bulge) {
            middle + bulge
        } else {
            middle - bulge
        };
        let (tail, tip) = (
            start + (bow - start).resized(clearance),
            end + (bow - end).resized(clearance),
        );
        canvas.arrow(tail, bow, tip, link.strong);
    }

    /// Where a node's marks are drawn. A link to a mark that is kept back points at its cell, and so tells nothing.
    fn anchors(&self, node: &LinkEnd) -> Vec<Point> {
        let anchor = |mark: Mark| {
            let is_shown = self.shown_marks(mark.cell).contains(mark.digit);
            if is_shown {
                mark_centre(self.layout(), mark)
            } else {
                centre(self.layout(), mark.cell)
            }
        };
        marks_of(node)
            .filter(|mark| self.board.candidates(mark.cell).contains(mark.digit))
            .map(anchor)
            .collect()
    }

    fn draw_digits(&self, canvas: &mut Canvas) {
        let (board, layout) = (&self.board, self.layout());
        let clashes = board.conflicts();
        let mut labels = Vec::new();
        for cell in layout.cells() {
            let (at, bold) = (centre(layout, cell), board.given(cell) != 0);
            if let Some(digit) = self.large_placement(cell) {
                canvas.shape(Shape::Circle, at, RING, PAPER, Pen::new(Look::ON.ink, 2.0));
                labels.push(self.label(digit, at, Font::bold(Look::ON.ink, DIGIT * 0.92)));
            } else if board.digit(cell) != 0 {
                let mut colour = if bold { INK } else { self.ink(ENTRY) };
                if clashes.contains(&cell) {
                    colour = WRONG;
                    canvas.fill(&format!("M{}h17l-17 17z", corner(layout, cell)), WRONG);
                }
                let font = if bold { Font::bold } else { Font::plain };
                let font = font(colour, DIGIT).rimmed(layout.has_constraints());
                labels.push(self.label(board.digit(cell), at, font));
            }
        }
        canvas.labels(labels);
        if let Some(cell) = self.wrong_entry {
            canvas.stroke(&slash(centre(layout, cell), 17.0), Pen::new(WRONG, 3.0));
        }
    }

    /// The digit that the steps place here, unless it has to share the cell with other marks.
    fn large_placement(&self, cell: Cell) -> Option<Digit> {
        let placed = self.evidence.placed.iter().find(|mark| mark.cell == cell)?;
        self.evidence_in(cell).is_empty().then_some(placed.digit)
    }

    /// The marks of a cell that the argument speaks of.
    fn evidence_in(&self, cell: Cell) -> DigitSet {
        let evidence = &self.evidence;
        let sets = [&evidence.pencilled, &evidence.struck, &evidence.gone];
        let plain = sets
            .into_iter()
            .flat_map(|marks| marks.range(in_cell(cell)));
        let badged = evidence.marks.range(in_cell(cell)).map(|(mark, _)| mark);
        plain.chain(badged).map(|mark| mark.digit).collect()
    }

    fn shown_marks(&self, cell: Cell) -> DigitSet {
        if self.large_placement(cell).is_some() {
            return DigitSet::EMPTY;
        }
        let placed = self.evidence.placed.iter().filter(|mark| mark.cell == cell);
        let shown = self.evidence_in(cell) | placed.map(|mark| mark.digit).collect();
        let is_open_to_view = self.candidates || self.noted.contains(&cell);
        if self.veiled.contains(&cell) {
            shown
        } else if is_open_to_view {
            shown | self.board.candidates(cell)
        } else {
            let own = self.players_marks.get(cell.index()).copied();
            shown | (own.unwrap_or_default() & self.board.candidates(cell))
        }
    }

    fn draw_marks(&self, canvas: &mut Canvas) {
        let (layout, evidence) = (self.layout(), &self.evidence);
        let (pitch, has_signs) = (mark_pitch(layout), layout.has_constraints());
        let is_tight = has_signs || layout.cages().next().is_some();
        let (radius, size) = (pitch * 0.46, pitch * 0.8);
        let (mut labels, mut slashes, mut bars) = (Vec::new(), String::new(), String::new());
        for cell in layout.cells() {
            for digit in self.shown_marks(cell) {
                let mark = Mark::new(cell, digit);
                let at = mark_centre(layout, mark);
                let look = if evidence.placed.contains(&mark) {
                    Some(&Look::PLACED)
                } else {
                    evidence.marks.get(&mark)
                };
                let font = if evidence.struck.contains(&mark) {
                    // A supposition or a false colour keeps its own shape behind the ring.
                    if let Some(look @ &(Look::START | Look::OFF)) = look {
                        canvas.shape(
                            look.shape,
                            at,
                            radius * 1.25,
                            look.ink,
                            Pen::new(look.ink, 1.0),
                        );
                    }
                    slashes += &slash(at, radius * 0.95);
                    Font::bold(canvas.badge(Look::STRUCK, at, pitch), size)
                } else if evidence.gone.contains(&mark) {
                    bars += &slash(at, radius * 0.95);
                    Font::plain(PENCIL, size)
                } else if let Some(&look) = look {
                    Font::bold(canvas.badge(look, at, pitch), size)
                } else {
                    Font::plain(
                        self.ink(if has_signs { DARK_PENCIL } else { PENCIL }),
                        if is_tight { pitch * 0.92 } else { size },
                    )
                    .rimmed(has_signs)
                };
                labels.push(self.label(mark.digit, at, font));
            }
        }
        // The slash is pale and lies under its digit, which must stay legible.
        canvas.stroke(&slashes, Pen::new(STRIKE, pitch / 11.0));
        canvas.stroke(&bars, Pen::new(GONE, pitch / 13.0));
        canvas.labels(labels);
    }

    fn label(&self, digit: Digit, at: Point, font: Font) -> Label {
        let symbols = self.board.symbols();
        let is_wide = symbols.characters().is_none() && self.layout().size() > 9;
        Label {
            at,
            text: symbols.name(digit),
            font: Font {
                size: font.size * if is_wide { 0.85 } else { 1.0 },
                ..font
            },
        }
    }

    fn draw_margins(&self, canvas: &mut Canvas, frame: Frame) {
        let layout = self.layout();
        if self.coordinates {
            let font = Font::plain(PENCIL, 14.0);
            let labels = (1..=layout.size()).flat_map(|number| {
                let along = (number as f32 - 0.5) * CELL;
                let beside = frame.corner.0 + (MARGIN + COORDINATES) / 2.0;
                let label = |at, letter| Label {
                    at,
                    text: format!("{letter}{number}"),
                    font,
                };
                [
                    label(Point(beside, along), 'r'),
                    label(Point(along, beside), 'c'),
                ]
            });
            canvas.labels(labels.collect());
        }
        if let Some(title) = &self.title {
            let at = Point(
                side(layout) / 2.0,
                frame.corner.1 + (MARGIN + HEADING) / 2.0,
            );
            canvas.heading(title, at, side(layout));
        }
    }
}

fn in_cell(cell: Cell) -> RangeInclusive<Mark> {
    Mark::new(cell, 0)..=Mark::new(cell, Digit::MAX)
}
