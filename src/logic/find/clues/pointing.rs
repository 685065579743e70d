//! A candidate that clashes with every place that a unit has for some digit: by seeing it, or by a rule on the two cells.

use super::survey::Rung;
use crate::grid::{Candidates, Cell, CellSet, Digit, DigitSet, Mark, Primitive, Relation, Unit};
use crate::logic::{Findings, Pattern, Role, Variant};
use crate::sums::Clue;

/// One rule's link from a cell to another.
struct Tie<'a> {
    rule: usize,
    cells: [Cell; 2],
    /// The other cell's place in the pair.
    place: usize,
    relation: &'a Relation,
}

pub fn find<const W: usize>(grid: &Candidates<W>, rung: Rung, found: &mut Findings) {
    let layout = grid.layout();
    if !layout.has_constraints() {
        return;
    }
    let mut ties = Vec::from_iter(layout.cells().map(|_| Vec::new()));
    for piece in layout
        .pieces()
        .iter()
        .filter(|_| rung.variant != Variant::Plain)
    {
        for primitive in &piece.primitives {
            if let Primitive::Pair(cells, relation) = primitive {
                for place in 0..2 {
                    let (rule, cells) = (piece.rule, *cells);
                    ties[cells[1 - place].index()].push(Tie {
                        rule,
                        cells,
                        place,
                        relation,
                    });
                }
            }
        }
    }
    for (unit, digit) in layout
        .units()
        .flat_map(|unit| layout.digits().iter().map(move |it| (unit, it)))
    {
        let places = grid.places_in(unit, digit);
        if !places.has_more_than(1) {
            continue;
        }
        let seeing = grid.common_peers(places);
        if rung.variant == Variant::Plain {
            let is_unusual =
                |mark: &Mark| grid.units_holding(places.with(mark.cell)).next().is_none();
            let victims = grid.marks_of(digit, seeing).filter(is_unusual);
            found.report(rung.difficulty, [], victims, || {
                base(rung, unit, places, digit)
            });
            continue;
        }
        let tied = places.iter().flat_map(|place| &ties[place.index()]);
        let suspects: CellSet<W> = tied.map(|tie| tie.cells[tie.place]).collect();
        for cell in suspects & grid.open() {
            let (mut lost, mut used) = (grid.at(cell), Vec::new());
            for place in places {
                let mut clashing = match () {
                    _ if place == cell => layout.digits().without(digit),
                    _ if grid.peers(place).contains(cell) => DigitSet::of(digit),
                    _ => DigitSet::EMPTY,
                };
                for tie in ties[place.index()]
                    .iter()
                    .filter(|tie| tie.cells[tie.place] == cell)
                {
                    clashing |=
                        layout.digits() - tie.relation.allowed(tie.place, DigitSet::of(digit));
                    used.push(Clue::of_cells(tie.rule, tie.cells.to_vec()));
                }
                lost &= clashing;
            }
            let victims = grid.marks(
                CellSet::of(cell),
                lost - DigitSet(u32::from(seeing.contains(cell)) << (digit - 1)),
            );
            found.report(rung.difficulty, [], victims, || {
                let wings = |pattern: Pattern, clue: &Clue| {
                    pattern.part(Role::Wing, clue.cells.clone(), [])
                };
                let pattern = used.iter().fold(base(rung, unit, places, digit), wings);
                Pattern {
                    clues: used,
                    ..pattern
                }
            });
        }
    }
}

fn base<const W: usize>(rung: Rung, unit: Unit, places: CellSet<W>, digit: Digit) -> Pattern {
    Pattern::variant(rung.variant).part_in(Role::Base, [unit], places, [digit])
}
