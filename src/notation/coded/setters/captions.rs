//! How a written link looks in SudokuPad, and the sentences that explain it there.

use super::fpuzzles::usual_gap;
use super::prose;
use crate::grid::{Cell, Constraint, Layout, Rule};

/// The drawing for a rule whose key SudokuPad does not draw.
pub struct Look {
    /// By this name the user scripts of f-puzzles know the drawing for their own.
    pub tag: &'static str,
    pub colour: &'static str,
    colour_name: &'static str,
}

pub fn look(rule: &Constraint, layout: &Layout) -> Option<Look> {
    let below_usual = usual_gap("whisper", layout.size() as i32).map(|usual| usual - rule.number);
    let (tag, colour, colour_name) = match (rule.kind.id, below_usual) {
        ("whisper", Some(0)) => ("German Whispers", "#67F067", "green"),
        ("whisper", Some(1)) => ("Dutch Whispers", "#FF9A00", "orange"),
        ("whisper", _) => ("German Whispers", "#B08050", "brown"),
        ("renban", _) => ("Renban", "#F067F0", "purple"),
        ("region_sum", _) => ("Region Sum Line", "#2ECBFF", "light blue"),
        ("entropic", _) => ("Entropic Line", "#FFCCAA", "peach"),
        ("modular", _) => ("Modular Line", "#33BBBB", "teal"),
        ("zipper", _) => ("Zipper Line", "#CDB1EC", "lavender"),
        ("double_arrow", _) => ("Double Arrow", "#E06060", "red"),
        ("lockout", _) => ("Lockout", "#4070D0", "dark blue"),
        ("slow_thermo", _) => ("Slow Thermometer", "#F0D860", "yellow"),
        ("row_index", _) => ("Row Indexer", "#7CC77C", "green"),
        ("column_index", _) => ("Column Indexer", "#C77C7C", "red"),
        ("x_sum", _) => ("X Sum", "#000000", "black"),
        _ => return None,
    };
    Some(Look {
        tag,
        colour,
        colour_name,
    })
}

/// The instructions, and then a caption for each rule that they do not name or that has a look of our choosing.
pub fn with_captions(instructions: Option<&str>, layout: &Layout) -> String {
    let is_needed = |(id, _): &(&str, String)| {
        instructions.is_none_or(|prose| {
            !id.is_empty() && (is_drawn(id, layout) || !prose::names(prose, id))
        })
    };
    let needed = captions(layout).into_iter().filter(is_needed);
    let needed = Vec::from_iter(needed.map(|(_, caption)| caption)).join("\n");
    match instructions {
        Some(prose) if needed.is_empty() => prose.into(),
        Some(prose) => format!("{prose}\n{needed}"),
        None => needed,
    }
}

/// Takes back [`with_captions`].
pub fn without_captions<'a>(mut text: &'a str, layout: &Layout) -> &'a str {
    let captions = captions(layout);
    loop {
        let (before, last) = text.rsplit_once('\n').unwrap_or(("", text));
        if !captions.iter().any(|(_, caption)| caption == last) {
            return text;
        }
        text = before;
    }
}

fn is_drawn(id: &str, layout: &Layout) -> bool {
    let mut rules = layout.rules().iter().filter_map(Rule::constraint);
    rules.any(|rule| rule.kind.id == id && look(rule, layout).is_some())
}

/// Each once, after the type that it is about. That of the grid has none.
fn captions(layout: &Layout) -> Vec<(&'static str, String)> {
    let size = layout.size();
    let mut captions = vec![(
        "",
        format!("Each row, column and outlined region takes 1 to {size}, once each."),
    )];
    if layout.diagonals().contains(&true) {
        captions.push((
            "diagonal",
            "No digit repeats on a diagonal that is marked in blue.".into(),
        ));
    }
    if layout.spec().windows {
        captions.push(("window", "No digit repeats in a shaded window.".into()));
    }
    for rule in layout.rules() {
        let caption = match rule {
            Rule::Cage(_) => {
                Some("No digit repeats in a cage, and a number in its corner is its total.".into())
            }
            Rule::Diagonal(_) => None,
            Rule::Other(rule) => caption(rule, layout),
        };
        let caption = caption.map(|caption| (rule.id(), caption));
        captions.extend(caption.filter(|caption| !captions.contains(caption)));
    }
    captions
}

fn caption(rule: &Constraint, layout: &Layout) -> Option<String> {
    let (size, number) = (layout.size(), rule.number);
    let colour = look(rule, layout).map_or("grey", |look| look.colour_name);
    let names =
        |cells: &[Cell]| Vec::from_iter(cells.iter().map(|&it| layout.cell_name(it))).join(" ");
    let unmarked = "Cells that share a side and have no mark between them never";
    Some(match rule.kind.id {
        "little_killer" => "A number with a small arrow is the total of the diagonal that it points along.".into(),
        "arrow" => "The digits on a grey arrow total the number in its circle or pill.".into(),
        "thermo" => "Digits rise along a grey thermometer, from its bulb.".into(),
        "slow_thermo" => format!("Digits rise or stay the same along a {colour} thermometer, from its bulb."),
        "difference" => "Digits beside a white dot differ by 1, or by the number in it.".into(),
        "ratio" => "Of the digits beside a black dot, one is the other times 2, or times the number in it.".into(),
        "xv" => "Digits beside an X total 10, and those beside a V total 5.".into(),
        "greater_than" => "Each small sign in a grey cell points to the smaller of two neighbours.".into(),
        "no_difference" => format!("{} differ by {number}.", unmarked.replace("mark", "dot")),
        "no_ratio" => format!("{} have the ratio 1:{number}.", unmarked.replace("mark", "dot")),
        "no_sum" => format!("{} total {number}.", unmarked.replace("mark", "X or V")),
        "whisper" if colour == "brown" => {
            format!("Neighbours on the {colour} line {} differ by at least {number}.", names(&rule.cells))
        }
        "whisper" => format!("Neighbours on each {colour} line differ by at least {number}."),
        "renban" => format!("A {colour} line holds consecutive digits in any order, with no repeats."),
        "palindrome" => "A thick grey line with no bulb reads the same from both ends.".into(),
        "between" => "The digits on a thin line between two circles lie strictly between those in the circles.".into(),
        "lockout" => format!(
            "The diamonds of a {colour} line differ by at least {number}, and its other digits are below both or above both."
        ),
        "region_sum" => format!("Region borders cut a {colour} line into pieces that have the same total."),
        "zipper" => format!(
            "On a {colour} line, all pairs equally far from the middle have one total, which is the middle digit if there is one."
        ),
        "double_arrow" => format!("The two circles of a {colour} line total the same as the digits between them."),
        "entropic" => format!(
            "Any three cells in a run along a {colour} line hold a digit from each third of 1 to {size}: low, middle and high."
        ),
        "modular" => format!("Any three cells in a run along a {colour} line leave three different remainders when divided by 3."),
        "quadruple" => "The digits in a circle on a corner are among the four cells around it.".into(),
        "sandwich" => format!("A plain number outside the grid totals the digits between the 1 and the {size} of its row or column."),
        "x_sum" => "A circled number outside the grid totals the first X digits from it, where X is the first of them.".into(),
        "clone" => format!("The cells {} hold the same digits as {}, in that order.", names(&rule.cells), names(&rule.others)),
        "even" => "A small grey square holds an even digit.".into(),
        "odd" => "A grey disc with no line holds an odd digit.".into(),
        "column_index" => format!("A digit in a {colour} cell tells in which column its row has the number of its own column."),
        "row_index" => format!("A digit in a {colour} cell tells in which row its column has the number of its own row."),
        "anti_knight" => "Cells a knight's move apart never hold the same digit.".into(),
        "anti_king" => "Cells that touch at a corner never hold the same digit.".into(),
        "disjoint_groups" => "Cells at the same place in their regions never hold the same digit.".into(),
        _ => return None,
    })
}
