//! Forcing chains, and the engines that the rater's longer chains share with them.
//!
//! Nishio assumes one candidate and follows that digit alone until a unit has no place for it. Evidence: `proof`; `On`
//! is the assumption, and `Base` is the unit that is left without the digit, with its places.
//!
//! A forcing chain starts from each candidate of a cell (variant `cell`) or each place of a digit in a unit (`unit`),
//! and all of them end in the step's one elimination or placement. Evidence: `Pivot` is that cell, or that unit and
//! its places, with the digits; then one `On` for each case. `links` has the chains one after another, in the same
//! order. Each starts at its case and alternates from a weak link, and its last link ends at the step's mark.

mod net;
mod nodes;
mod reach;
mod trail;

pub use net::{Net, Order, State, node_count};
pub use nodes::Nodes;
pub(crate) use nodes::with_words;
pub use reach::{Cases, Ending, Links, Reach};
pub use trail::{Follower, Grounds, Trail};

use self::trail::Clash;
use super::strong_links::doubtful_places;
use crate::grid::{Candidates, Mark};
use crate::logic::{Findings, Inference, Link, Part, Pattern, Proof, Role};

pub fn nishio<const W: usize>(grid: &Candidates<W>, found: &mut Findings) {
    nishio_in_order(grid, found, None);
}

/// The order decides which of several proofs is found, and so its length.
pub fn nishio_in_order<const W: usize>(grid: &Candidates<W>, found: &mut Findings, order: Option<&Order>) {
    let mut trail = Trail::default();
    for digit in found.digits(grid) {
        let doubtful = doubtful_places(grid, digit);
        if doubtful.is_empty() || found.is_done() {
            continue;
        }
        let net = Net::<W>::new(grid, Some(digit), order);
        let mut follower = Follower::new(&net, &net.whole);
        for (node, &mark) in net.marks.iter().enumerate().filter(|(_, mark)| doubtful.contains(mark.cell)) {
            follower.assume(node, &mut trail);
            if let Some(clash) = trail.clash {
                let difficulty = found.technique().difficulty().plus_length(clash.grounds.length);
                found.report(difficulty, [], [mark], || refutation(&net, &follower, mark, clash));
            }
        }
    }
}

fn refutation<const N: usize>(net: &Net<N>, follower: &Follower<N>, assumed: Mark, clash: Clash<N>) -> Pattern {
    let needed = || follower.forced().filter(|&(node, _)| clash.grounds.nodes.contains(node));
    let inferences =
        needed().map(|(node, group)| Inference::Forced { mark: net.marks[node], because: net.fact(group) });
    Pattern {
        facts: needed().map(|(_, group)| group).chain([clash.group]).map(|group| net.fact(group)).collect(),
        parts: vec![part_of_mark(Role::On, assumed), part_of_group(Role::Base, net, clash.group)],
        proof: Some(Proof { assumed, inferences: inferences.collect(), impossible: net.fact(clash.group) }),
        ..Pattern::default()
    }
}

/// The shortest for each elimination and each placement.
pub fn multiple<const W: usize>(grid: &Candidates<W>, found: &mut Findings) {
    with_words!(node_count(grid), N => multiple_in(&Net::<N>::new(grid, None, None), found));
}

fn multiple_in<const N: usize>(net: &Net<N>, found: &mut Findings) {
    let reaches =
        [Ending::True, Ending::False].map(|ending| (ending, Reach::complete(net, &net.whole, ending, found.stop())));
    let mut steps: Vec<_> =
        reaches.iter().flat_map(|(ending, reach)| reach.cases().map(move |cases| (*ending, reach, cases))).collect();
    steps.sort_by_key(|(_, _, cases)| cases.nodes);
    for (ending, reach, cases) in steps {
        let mark = net.marks[cases.target];
        let (placed, eliminated) = if ending == Ending::True { (Some(mark), None) } else { (None, Some(mark)) };
        let difficulty = found.technique().difficulty().plus_length(cases.nodes);
        found.report(difficulty, placed, eliminated, || case_by_case(net, reach, ending, cases));
    }
}

fn case_by_case<const N: usize>(net: &Net<N>, reach: &Reach<N>, ending: Ending, cases: Cases) -> Pattern {
    let group = &net.groups[cases.group];
    let link = |from: usize, to: usize, strong| Link { from: net.marks[from].into(), to: net.marks[to].into(), strong };
    let mut pattern = Pattern::variant(if group.unit.is_some() { "unit" } else { "cell" });
    pattern.parts.push(part_of_group(Role::Pivot, net, cases.group));
    pattern.facts.push(net.fact(cases.group));
    for mut node in group.nodes.iter() {
        pattern.parts.push(part_of_mark(Role::On, net.marks[node]));
        for hop in reach.chain(node, cases.target) {
            pattern.links.extend([link(node, hop.off, false), link(hop.off, hop.on, true)]);
            let fact = net.fact(hop.group);
            if !pattern.facts.contains(&fact) {
                pattern.facts.push(fact);
            }
            node = hop.on;
        }
        if ending == Ending::False {
            pattern.links.push(link(node, cases.target, false));
        }
    }
    pattern
}

fn part_of_mark(role: Role, mark: Mark) -> Part {
    Part::new(role).cells([mark.cell]).digits([mark.digit])
}

fn part_of_group<const N: usize>(role: Role, net: &Net<N>, group: usize) -> Part {
    let marks = || net.groups[group].nodes.iter().map(|node| net.marks[node]);
    let mut part = Part::new(role).units(net.groups[group].unit).cells(marks().map(|mark| mark.cell));
    part.cells.dedup();
    part.digits(marks().map(|mark| mark.digit))
}
