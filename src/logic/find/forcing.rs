//! Forcing chains.

use crate::grid::Candidates;
use crate::logic::Findings;

pub fn nishio<const W: usize>(_: &Candidates<W>, _: &mut Findings) {}

pub fn multiple<const W: usize>(_: &Candidates<W>, _: &mut Findings) {}
