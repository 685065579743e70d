//! The ladder for puzzles with rules: the classic techniques and those of rules, in the order of their difficulty.
//! Hints, ratings and the generator all climb it. Proof by contradiction is left to each of them.

use super::find::{cages, clues};
use super::{Difficulty, Family, Findings, Technique, TechniqueSet};
use crate::grid::Candidates;

/// It serves positions that follow from one another.
pub struct Climber<const W: usize> {
    /// From the easiest. Those of cages lie between them.
    rungs: Vec<(Difficulty, Rung)>,
    of_cages: TechniqueSet,
    cages: Option<cages::Survey<W>>,
    clues: clues::Survey,
}

#[derive(Clone, Copy)]
enum Rung {
    Classic(Technique),
    Clues(clues::Rung),
}

impl<const W: usize> Climber<W> {
    pub fn new(grid: &Candidates<W>, techniques: TechniqueSet) -> Self {
        let sound = techniques
            .for_layout(grid.layout())
            .without(Technique::Contradiction);
        let classic = sound
            .iter()
            .filter(|technique| !technique.family().reads_rules());
        let of_clues = clues::RUNGS
            .into_iter()
            .filter(|rung| sound.contains(rung.technique));
        let mut rungs = Vec::from_iter(classic.map(|one| (one.difficulty(), Rung::Classic(one))));
        rungs.extend(of_clues.map(|rung| (rung.difficulty, Rung::Clues(rung))));
        rungs.sort_by_key(|&(difficulty, _)| difficulty);
        let has_cages = grid.layout().cages().next().is_some();
        Self {
            rungs,
            of_cages: if has_cages {
                sound.in_family(Family::Cages)
            } else {
                TechniqueSet::EMPTY
            },
            cages: None,
            clues: clues::Survey::default(),
        }
    }

    /// Reports the steps of one rung after another, up to `ceiling`, until `is_enough`. Says whether it was.
    /// The steps that read rules are sketches.
    pub fn climb(
        &mut self,
        grid: &Candidates<W>,
        ceiling: Difficulty,
        found: &mut Findings,
        mut is_enough: impl FnMut(&mut Findings) -> bool,
    ) -> bool {
        self.cages.take_if(|survey| survey.open != grid.open());
        let beyond = Difficulty(ceiling.0.saturating_add(1));
        let (mut floor, mut rungs) = (Technique::CageLastCell.difficulty(), self.rungs.iter());
        loop {
            let next = rungs.next().filter(|next| next.0 <= ceiling);
            let limit = next.map_or(beyond, |next| next.0);
            if floor < limit && self.of_cages != TechniqueSet::EMPTY {
                let survey = self.cages.get_or_insert_with(|| cages::Survey::new(grid));
                if survey.find(grid, self.of_cages, floor..limit, found, &mut is_enough) {
                    return true;
                }
                floor = limit;
            }
            match next {
                None => return false,
                Some((_, Rung::Classic(technique))) => technique.find(grid, found),
                Some(&(_, Rung::Clues(rung))) => self.clues.find(grid, rung, found),
            }
            if is_enough(found) {
                return true;
            }
        }
    }
}
