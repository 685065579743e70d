use crate::grid::Candidates;
use crate::logic::Findings;

pub fn basic<const W: usize>(_: &Candidates<W>, _: &mut Findings, _size: usize) {}

pub fn finned<const W: usize>(_: &Candidates<W>, _: &mut Findings, _size: usize) {}

pub fn sashimi<const W: usize>(_: &Candidates<W>, _: &mut Findings, _size: usize) {}

pub fn franken<const W: usize>(_: &Candidates<W>, _: &mut Findings) {}

pub fn mutant<const W: usize>(_: &Candidates<W>, _: &mut Findings) {}
