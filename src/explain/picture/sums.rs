//! What to draw for a step on a sum.

use super::evidence::Evidence;
use super::look::Look;
use crate::explain::sight;
use crate::grid::{Board, Cell, DigitSet, Mark};
use crate::logic::find::cages::Working;
use crate::logic::{Role, Step};

/// A cell with no more candidates than this is easier to take in by those than by what it lacks.
const FEW: usize = 4;

impl Evidence {
    pub(super) fn of_sum(board: &Board, step: &Step) -> Self {
        let (layout, mut evidence) = (board.layout(), Self::default());
        let Some(working) = Working::of(board, step) else {
            return evidence;
        };
        let own = &working.groups[0].clue;
        evidence
            .units
            .extend(own.units.iter().map(|&unit| (unit, Look::REGION)));
        for cage in own
            .rules
            .iter()
            .filter_map(|&rule| layout.rules()[rule].cage())
        {
            evidence
                .cells
                .extend(cage.cells.iter().map(|&cell| (cell, Look::COUNTED)));
        }
        evidence.means(Look::REGION, "totalled");
        if !own.units.is_empty() {
            evidence.means(Look::COUNTED, "counted");
        } else if !working.groups[0].spent.is_empty() {
            evidence.means(Look::COUNTED, "spent");
        }
        // The one cell of a sum is shown as the cell in question.
        let is_last = working.groups[0].terms.cells().len() == 1;
        for part in step.pattern.parts.iter().filter(|_| !is_last) {
            let look = match part.role {
                Role::Bridge => Look::COVER,
                role => Look::of(role, 0),
            };
            evidence.means(look, &format!("cages.{}", part.role.id()));
            if part.role == Role::Bridge {
                evidence
                    .units
                    .extend(part.units.iter().map(|&unit| (unit, look)));
            } else {
                evidence.groups.push((part.cells.clone(), look));
            }
            let places = part
                .cells
                .iter()
                .flat_map(|&cell| part.digits.iter().map(move |it| Mark::new(cell, it)));
            let is_kept = |mark: &Mark| {
                let mut cells = working.groups[0].terms.cells().iter().zip(working.kept);
                board.candidates(mark.cell).contains(mark.digit)
                    && cells.any(|(&cell, kept)| cell == mark.cell && kept.contains(mark.digit))
            };
            evidence
                .marks
                .extend(places.filter(is_kept).map(|mark| (mark, look)));
            if part.role == Role::Pivot {
                part.cells
                    .iter()
                    .for_each(|&cell| evidence.pencil_in(board, cell));
            }
        }
        for group in &working.groups {
            for &cell in group.terms.cells() {
                let is_placed = step.placements.iter().any(|mark| mark.cell == cell);
                let denied = layout.digits() - group.spent - working.options[cell.index()];
                evidence.show_limits(board, cell, denied, is_placed);
            }
        }
        evidence.narrowed = working.groups[0].terms.cells().to_vec();
        evidence
    }

    /// Rings a digit that keeps out each one that is denied, or else shows that as gone, or the few that are left.
    pub(super) fn show_limits(
        &mut self,
        board: &Board,
        cell: Cell,
        denied: DigitSet,
        is_placed: bool,
    ) {
        if !denied.is_empty() && !is_placed && board.candidates(cell).len() <= FEW {
            self.pencil_in(board, cell);
        }
        for mark in denied.iter().map(|digit| Mark::new(cell, digit)) {
            match sight::twins(board, mark).first() {
                Some(&twin) => _ = self.ringed.insert(twin),
                None if board.candidates(cell).len() > FEW => _ = self.gone.insert(mark),
                None => {}
            }
        }
    }

    pub(super) fn pencil_in(&mut self, board: &Board, cell: Cell) {
        let candidates = board.candidates(cell).iter();
        self.pencilled
            .extend(candidates.map(|digit| Mark::new(cell, digit)));
    }
}
