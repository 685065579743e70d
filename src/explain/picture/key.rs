//! The key under a picture: each sign that it uses, and what that means.

use super::Picture;
use super::canvas::{Canvas, Font, Frame, Label, Pen, ems};
use super::draw::LEAP;
use super::geometry::{Point, cross, segment, side, slash};
use super::hatching::Hatch;
use super::look::{GONE, GROUP, HINTED_EDGE, HINTED_SAMPLE, INK, Look, STRIKE, WRONG};
use crate::explain::words::{self, Statement, Subject};

const LINE: f32 = 27.0;
const TEXT: f32 = 15.0;
/// The room for a sign, and the gap after a label.
const SIGN: f32 = 30.0;
const GAP: f32 = 14.0;
const PITCH: f32 = 17.0;

enum Sign {
    Pink,
    /// A look as it is on cells, on candidates, or on both.
    Look {
        look: Look,
        on_cells: bool,
        on_marks: bool,
    },
    Ring(Look),
    Cross,
    /// The outline of a box through which a ringed digit blocks.
    Through,
    /// The line along which one blocks by a rule of the whole grid.
    Leap,
    Group,
    Arrow {
        strong: bool,
    },
    Struck,
    Gone,
    Wrong,
    /// A word of the text that needs explaining, and no sign.
    Word,
}

impl Sign {
    fn draw(&self, canvas: &mut Canvas, at: Point) {
        let square = format!("M{}h22v22h-22z", at - Point(11.0, 11.0));
        let dash = segment(at - Point(7.0, 0.0), at + Point(7.0, 0.0));
        match *self {
            Self::Pink => {
                canvas.fill(&square, HINTED_SAMPLE);
                canvas.stroke(&square, Pen::new(HINTED_EDGE, 2.0));
            }
            Self::Look {
                look,
                on_cells,
                on_marks,
            } => {
                if on_cells {
                    canvas.fill(&square, look.tint);
                    canvas.stroke(&square, Pen::new(look.ink, 1.2).dashed(look.dashed));
                }
                if on_marks {
                    canvas.sample(look, at, PITCH * 0.42);
                }
            }
            Self::Ring(look) => canvas.sample(look, at, 10.5),
            Self::Cross => canvas.stroke(&cross(at, 5.0), Pen::new(Look::EXTRA.ink, 2.5)),
            Self::Through => canvas.stroke(&square, Pen::new(Look::RING.ink, 1.6).dashed(true)),
            Self::Leap => canvas.stroke(&slash(at, 9.0), LEAP),
            Self::Group => canvas.stroke(&dash, Pen::new(GROUP, 5.0)),
            Self::Arrow { strong } => {
                canvas.arrow(at - Point(13.0, 0.0), at, at + Point(13.0, 0.0), strong)
            }
            Self::Struck => {
                canvas.sample(Look::STRUCK, at, PITCH * 0.46);
                canvas.stroke(&slash(at, 7.0), Pen::new(STRIKE, 1.6));
            }
            Self::Gone => canvas.stroke(&slash(at, 7.0), Pen::new(GONE, 1.6)),
            Self::Word => {}
            Self::Wrong => canvas.stroke(&slash(at, 8.0), Pen::new(WRONG, 3.0)),
        }
    }
}

impl Picture {
    /// Each sign as a small SVG, with its meaning, for a page that sets the key itself.
    pub fn key(&self) -> Vec<(String, String)> {
        let size = Point(SIGN, LINE);
        let drawn = |(sign, label): (Sign, String)| {
            let mut canvas = Canvas::default();
            sign.draw(&mut canvas, size * 0.5);
            let corner = Point(0.0, 0.0);
            (canvas.finish(Frame { corner, size }, 1.0, "", ""), label)
        };
        self.signs().into_iter().map(drawn).collect()
    }

    /// The rules that the argument uses.
    pub(super) fn statements_in_question(&self) -> Vec<Statement<'_>> {
        let rules = self.board.layout().rules();
        let clues = self.evidence.clues.iter();
        let subjects = clues.filter_map(|&place| rules[place].constraint());
        words::stated(&self.board, subjects.map(Subject::Other), self.language)
    }

    /// Draws the key below the grid and its margin, and returns its height.
    pub(super) fn draw_key(&self, canvas: &mut Canvas, margin: f32) -> f32 {
        let (room, mut labels) = (side(self.board.layout()), Vec::new());
        let (mut x, mut height) = (f32::INFINITY, 0.0);
        for (sign, text) in self.signs() {
            let indent = if matches!(sign, Sign::Word) {
                0.0
            } else {
                SIGN
            };
            let size = TEXT.min((room - indent) / ems(&text));
            let width = ems(&text) * size;
            if x + indent + width > room {
                (x, height) = (0.0, height + LINE);
            }
            let y = room + margin + height - 3.0;
            sign.draw(canvas, Point(x + SIGN / 2.0 - 2.0, y));
            let (at, font) = (Point(x + indent, y), Font::plain(INK, size));
            labels.push(Label { at, text, font });
            x += indent + width + GAP;
        }
        canvas.labels_from_left(labels);
        if height > 0.0 { height + 6.0 } else { 0.0 }
    }

    fn signs(&self) -> Vec<(Sign, String)> {
        if !self.has_key {
            return Vec::new();
        }
        let evidence = &self.evidence;
        if let Some(digit) = self.sought {
            let name = vec![self.board.symbols().name(digit)];
            return vec![(
                Sign::Ring(Look::RING),
                self.language.say("key.sought", &[("digit", name)]),
            )];
        }
        let mut signs = Vec::new();
        for &(look, ref meaning) in &evidence.meanings {
            let areas = evidence
                .units
                .iter()
                .map(|(_, look)| look)
                .chain(evidence.groups.iter().map(|(_, look)| look));
            let on_cells = areas
                .chain(evidence.cells.values())
                .any(|&other| other == look);
            let on_marks = evidence.marks.values().any(|&other| other == look);
            if on_cells || on_marks {
                signs.push((
                    Sign::Look {
                        look,
                        on_cells,
                        on_marks,
                    },
                    meaning.as_str(),
                ));
            }
        }
        let has_arrow = |strong| evidence.links.iter().any(|link| link.strong == strong);
        let is_chain = evidence
            .meanings
            .iter()
            .any(|(look, _)| *look == Look::START);
        let layout = self.board.layout();
        let is_through_box = |hatch: &Hatch| hatch.area(layout).is_some();
        let has_leaps = |hatch: &Hatch| !hatch.leaps(layout).is_empty();
        let others = [
            (
                has_arrow(true),
                Sign::Arrow { strong: true },
                if is_chain { "strong" } else { "opposite" },
            ),
            (
                evidence
                    .links
                    .iter()
                    .any(|link| link.from.cells.len() + link.to.cells.len() > 2),
                Sign::Group,
                "group",
            ),
            (has_arrow(false), Sign::Arrow { strong: false }, "weak"),
            (!evidence.ringed.is_empty(), Sign::Ring(Look::RING), "ring"),
            (!self.crossed_cells().is_empty(), Sign::Cross, "cross"),
            (
                evidence.hatches.iter().any(is_through_box),
                Sign::Through,
                "through_box",
            ),
            (evidence.hatches.iter().any(has_leaps), Sign::Leap, "leap"),
            (!evidence.gone.is_empty(), Sign::Gone, "gone"),
            (!evidence.struck.is_empty(), Sign::Struck, "struck"),
            (self.wrong_entry.is_some(), Sign::Wrong, "wrong"),
            (self.hinted.is_some(), Sign::Pink, "pink"),
            (
                !evidence.placed.is_empty(),
                Sign::Ring(Look::PLACED),
                "placed",
            ),
        ];
        signs.extend(
            others
                .into_iter()
                .filter(|other| other.0)
                .map(|(_, sign, meaning)| (sign, meaning)),
        );
        signs
            .into_iter()
            .map(|(sign, meaning)| (sign, self.meaning(meaning)))
            .chain(
                evidence
                    .speaks_of_seeing
                    .then(|| (Sign::Word, words::seeing(&self.board, self.language))),
            )
            .collect()
    }

    /// A role such as `fish.extra` has the plain role's meaning, unless its family has a word of its own.
    fn meaning(&self, name: &str) -> String {
        let role = name.rsplit('.').next().unwrap_or(name);
        let known = |name| self.language.template(&format!("key.{name}"));
        known(name)
            .or_else(|| known(role))
            .unwrap_or(name)
            .to_owned()
    }
}
