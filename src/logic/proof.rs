//! An argument by contradiction, as data.

use super::pattern::{Fact, Link, Pattern, Role, Variant};
use crate::grid::{Candidates, Mark};
use crate::sums::Clue;

/// Assume a mark, follow what it forces, and reach a cell or unit with nothing left. So the mark is false.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Proof {
    pub assumed: Mark,
    pub inferences: Vec<Inference>,
    /// The options that the position leaves a cell or unit. The assumption and inferences rule them all out.
    pub impossible: Fact,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Inference {
    /// Of the options in `because`, what came before rules out all but `mark`.
    Forced { mark: Mark, because: Fact },
    /// Under the assumptions so far, one more fails too.
    Refuted(Proof),
    /// Of the options in `because`, what came before leaves no way to meet the clue that has a `removed` mark.
    Narrowed {
        clue: Clue,
        because: Vec<Fact>,
        removed: Vec<Mark>,
    },
}

impl Proof {
    /// How many assumptions are open at once, at most.
    pub fn depth(&self) -> usize {
        1 + self.nested().map(Self::depth).max().unwrap_or(0)
    }

    /// The number of inferences, nested ones included.
    pub fn length(&self) -> usize {
        self.inferences.len() + self.nested().map(Self::length).sum::<usize>()
    }

    /// Every fact that it rests on, in the order of use. A fact may appear more than once.
    pub fn facts(&self) -> Vec<&Fact> {
        let mut facts = Vec::new();
        for inference in &self.inferences {
            match inference {
                Inference::Forced { because, .. } => facts.push(because),
                Inference::Refuted(proof) => facts.extend(proof.facts()),
                Inference::Narrowed { because, .. } => facts.extend(because),
            }
        }
        facts.push(&self.impossible);
        facts
    }

    /// `On` is the assumption, and `Base` is where it breaks: a cell with its digits, or a unit with a digit and its
    /// places.
    pub fn into_pattern<const W: usize>(self, grid: &Candidates<W>, variant: Variant) -> Pattern {
        let mut pattern = Pattern::variant(variant)
            .part(Role::On, [self.assumed.cell], [self.assumed.digit])
            .part_for(Role::Base, self.impossible.clone());
        for fact in self.facts() {
            pattern.state_once(fact);
        }
        pattern.links = self.links(grid);
        pattern.proof = Some(self);
        pattern
    }

    /// They trace the outermost assumption: weak to the last option that a fact loses, then strong to the mark forced,
    /// which may lean on earlier inferences too.
    fn links<const W: usize>(&self, grid: &Candidates<W>) -> Vec<Link> {
        // The options that placed marks rule out, each after the index of the first to do so.
        let losses = |placed: &[Mark], fact: &Fact| -> Vec<(usize, Mark)> {
            let culprit = |lost| placed.iter().position(|&mark| grid.are_rivals(mark, lost));
            let loss = |option| Some((culprit(option)?, option));
            fact.options().into_iter().filter_map(loss).collect()
        };
        let (mut placed, mut links) = (vec![self.assumed], Vec::new());
        for inference in &self.inferences {
            if let Inference::Forced { mark, because } = inference {
                if let Some((culprit, lost)) = losses(&placed, because).into_iter().max() {
                    links.extend([Link::weak(placed[culprit], lost), Link::strong(lost, *mark)]);
                }
                placed.push(*mark);
            }
        }
        for (culprit, lost) in losses(&placed, &self.impossible) {
            links.push(Link::weak(placed[culprit], lost));
        }
        links
    }

    fn nested(&self) -> impl Iterator<Item = &Proof> {
        self.inferences.iter().filter_map(|step| match step {
            Inference::Refuted(proof) => Some(proof),
            _ => None,
        })
    }
}
