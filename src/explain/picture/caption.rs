//! What is written under a puzzle: the sentence of each rule beside its sign, and then the setter's own words.

use super::canvas::{Canvas, Font, Frame, Label};
use super::geometry::Point;
use super::look::{INK, PENCIL};
use super::signs::{SAMPLE, sample};
use crate::explain::words::{self, Language, Statement};
use crate::grid::Board;

const TEXT: f32 = 15.0;
const LINE: f32 = 19.0;
const PADDING: f32 = 8.0;
/// A narrower picture grows to make room for the text, and in a wider one the text grows too.
const NARROWEST: f32 = 400.0;
const WIDEST: f32 = 680.0;

/// Each rule's sample as a small SVG, with its sentence, for a page that sets them itself.
pub fn rules(board: &Board, language: Language) -> Vec<(String, String)> {
    let (corner, size) = (SAMPLE * -0.5, SAMPLE);
    let drawn = |statement: Statement| {
        let svg = sample(board, statement.subject).finish(Frame { corner, size }, 1.0, "", "");
        (svg, statement.sentence)
    };
    let statements = words::statements(board, language);
    statements.into_iter().map(drawn).collect()
}

pub fn draw_all(canvas: &mut Canvas, frame: &mut Frame, board: &Board, language: Language) {
    let statements = words::statements(board, language);
    draw(
        canvas,
        frame,
        board,
        &statements,
        words::prose(board).as_deref(),
    );
}

/// Writes below the frame, which grows to hold it all.
pub fn draw(
    canvas: &mut Canvas,
    frame: &mut Frame,
    board: &Board,
    statements: &[Statement],
    prose: Option<&str>,
) {
    if statements.is_empty() && prose.is_none() {
        return;
    }
    let growth = (NARROWEST - frame.size.0).max(0.0);
    (frame.corner.0, frame.size.0) = (frame.corner.0 - growth / 2.0, frame.size.0 + growth);
    let zoom = (frame.size.0 / WIDEST).max(1.0);
    let (room, mut caption) = (frame.size.0 / zoom - 2.0 * PADDING, Canvas::default());
    let mut top = 0.0;
    let mut write = |caption: &mut Canvas, text: &str, indent: f32, colour| {
        let (lines, start) = (wrap(text, (room - indent) / TEXT), top);
        let label = |(index, text)| Label {
            at: Point(indent, start + SAMPLE.1 / 2.0 + LINE * index as f32),
            text,
            font: Font::plain(colour, TEXT),
        };
        top += SAMPLE.1 + LINE * (lines.len() as f32 - 1.0);
        caption.labels_from_left(lines.into_iter().enumerate().map(label).collect());
        Point(SAMPLE.0 / 2.0, (start + top) / 2.0)
    };
    for statement in statements {
        let beside = write(&mut caption, &statement.sentence, SAMPLE.0 + PADDING, INK);
        caption.insert(&sample(board, statement.subject), beside);
    }
    if let Some(prose) = prose {
        write(&mut caption, prose, 0.0, PENCIL);
    }
    let corner = frame.corner + Point(PADDING * zoom, frame.size.1);
    canvas.insert_scaled(&caption, corner, zoom);
    frame.size.1 += ((top + PADDING) * zoom).ceil();
}

/// Lines of at most `room` times the font's size. They break at spaces, and within Japanese or an overlong word.
fn wrap(text: &str, room: f32) -> Vec<String> {
    let mut lines = Vec::new();
    for paragraph in text.lines() {
        let (mut line, mut last_break) = (String::new(), 0);
        for character in paragraph.chars() {
            let is_japanese = matches!(character, '\u{3041}'..='\u{9fff}') && character != 'ー';
            if is_japanese || line.ends_with(' ') {
                last_break = line.len();
            }
            if character != ' ' && line.chars().chain([character]).map(width).sum::<f32>() > room {
                let rest = line.split_off(if last_break > 0 {
                    last_break
                } else {
                    line.len()
                });
                lines.push(std::mem::replace(&mut line, rest).trim_end().to_owned());
                last_break = 0;
            }
            line.push(character);
        }
        lines.push(line);
    }
    lines
}

/// A little more than the character takes, as a share of the font's size.
fn width(character: char) -> f32 {
    match character {
        ' ' | 'f' | 'i' | 'j' | 'l' | 't' | 'I' | '.' | ',' | ':' | '\'' => 0.29,
        'm' | 'w' | 'M' | 'W' | '@' | '%' | '\u{1100}'.. => 1.02,
        _ if character.is_uppercase() => 0.78,
        _ => 0.58,
    }
}
