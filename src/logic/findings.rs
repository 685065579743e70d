//! Where a finder reports what it finds.

use super::{Difficulty, Pattern, Step, Technique};
use crate::Stop;
use crate::grid::Mark;

/// Collects steps, or only their results. Evidence is passed as a closure, so that a rating never builds it.
pub struct Findings<'a> {
    technique: Technique,
    kept: Kept,
    stop: Stop<'a>,
}

enum Kept {
    Steps { steps: Vec<Step>, limit: usize },
    Cheapest(Results),
}

/// What all the cheapest steps found so far do together. A mark may appear more than once.
#[derive(Clone, Debug, Default)]
pub struct Results {
    pub difficulty: Option<Difficulty>,
    pub steps: usize,
    pub placements: Vec<Mark>,
    pub eliminations: Vec<Mark>,
}

impl<'a> Findings<'a> {
    /// Keeps whole steps, up to `limit`.
    pub fn steps(limit: usize, stop: Stop<'a>) -> Self {
        Self { technique: Technique::FullHouse, kept: Kept::Steps { steps: Vec::new(), limit }, stop }
    }

    /// Keeps only the results of the cheapest steps.
    pub fn cheapest(stop: Stop<'a>) -> Self {
        Self { technique: Technique::FullHouse, kept: Kept::Cheapest(Results::default()), stop }
    }

    pub(super) fn begin(&mut self, technique: Technique) {
        self.technique = technique;
    }

    /// The technique being looked for, which labels every step reported.
    pub fn technique(&self) -> Technique {
        self.technique
    }

    /// A slow finder asks this now and then, and returns early when it is true.
    pub fn is_done(&self) -> bool {
        matches!(&self.kept, Kept::Steps { steps, limit } if steps.len() >= *limit) || self.stop.is_requested()
    }

    /// Whether a step this hard would be kept, so that a finder can skip dearer forms.
    pub fn wants(&self, difficulty: Difficulty) -> bool {
        match &self.kept {
            Kept::Steps { steps, limit } => steps.len() < *limit,
            Kept::Cheapest(results) => results.difficulty.is_none_or(|cheapest| difficulty <= cheapest),
        }
    }

    #[inline]
    pub fn place(&mut self, mark: Mark, pattern: impl FnOnce() -> Pattern) {
        self.report(self.technique.difficulty(), [mark], [], pattern);
    }

    /// Reports nothing if there are no `victims`.
    #[inline]
    pub fn eliminate(&mut self, victims: impl IntoIterator<Item = Mark>, pattern: impl FnOnce() -> Pattern) {
        self.report(self.technique.difficulty(), [], victims, pattern);
    }

    /// Reports a step with a difficulty of its own, unless it would change nothing.
    #[inline]
    pub fn report(
        &mut self,
        difficulty: Difficulty,
        placements: impl IntoIterator<Item = Mark>,
        eliminations: impl IntoIterator<Item = Mark>,
        pattern: impl FnOnce() -> Pattern,
    ) {
        let (placements, eliminations) = (&mut placements.into_iter(), &mut eliminations.into_iter());
        if let Some(step) = self.record(difficulty, placements, eliminations) {
            step.pattern = pattern();
        }
    }

    /// Returns the new step if it is kept whole and so needs its evidence.
    fn record(
        &mut self,
        difficulty: Difficulty,
        placements: &mut dyn Iterator<Item = Mark>,
        eliminations: &mut dyn Iterator<Item = Mark>,
    ) -> Option<&mut Step> {
        let (mut placements, mut eliminations) = (placements.peekable(), eliminations.peekable());
        if !self.wants(difficulty) || (placements.peek().is_none() && eliminations.peek().is_none()) {
            return None;
        }
        match &mut self.kept {
            Kept::Steps { steps, .. } => {
                let (placements, mut eliminations) = (placements.collect(), eliminations.collect::<Vec<_>>());
                eliminations.sort_unstable();
                eliminations.dedup();
                let pattern = Pattern::default();
                steps.push(Step { technique: self.technique, difficulty, placements, eliminations, pattern });
                steps.last_mut()
            }
            Kept::Cheapest(results) => {
                if results.difficulty != Some(difficulty) {
                    results.clear();
                    results.difficulty = Some(difficulty);
                }
                results.steps += 1;
                results.placements.extend(placements);
                results.eliminations.extend(eliminations);
                None
            }
        }
    }

    /// Empty unless made by [`Findings::steps`].
    pub fn into_steps(self) -> Vec<Step> {
        match self.kept {
            Kept::Steps { steps, .. } => steps,
            Kept::Cheapest(_) => Vec::new(),
        }
    }

    /// `None` unless made by [`Findings::cheapest`]. Clear the results to use the findings again.
    pub fn results(&mut self) -> Option<&mut Results> {
        match &mut self.kept {
            Kept::Steps { .. } => None,
            Kept::Cheapest(results) => Some(results),
        }
    }
}

impl Results {
    pub fn clear(&mut self) {
        (self.difficulty, self.steps) = (None, 0);
        self.placements.clear();
        self.eliminations.clear();
    }
}
