use crate::grid::Candidates;
use crate::logic::Findings;

pub fn skyscraper<const W: usize>(_: &Candidates<W>, _: &mut Findings) {}

pub fn kite<const W: usize>(_: &Candidates<W>, _: &mut Findings) {}

pub fn any<const W: usize>(_: &Candidates<W>, _: &mut Findings) {}

pub fn empty_rectangle<const W: usize>(_: &Candidates<W>, _: &mut Findings) {}
