//! Keeps the lanes busy: each has a stack of nodes, and then takes the next board or a neighbour's subtree.

use std::cell::Cell;

use super::backend::{Backend, Scratch};
use super::kernel::Plan;
use super::node::Node;
use super::shape::Shape;
use super::vector::{LaneSet, MAX_LANES, Tops, each};
use super::weights::Weights;
use crate::error::Result;
use crate::stop::Stop;

const ROUNDS_BETWEEN_STOP_CHECKS: u32 = 512;
const LIGHT_SWEEPS: u32 = 2;

/// Among this many solutions few guesses are wrong, so guessing at once beats propagating to the end.
const PLENTY: u64 = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    /// Solutions in any order, up to this many, which is at least 1.
    UpTo(u64),
    /// The smallest solution in reading order.
    Smallest,
}

impl Goal {
    /// The guesses after which a board is better left to the solver that learns from its dead ends.
    #[inline]
    fn patience(self, shape: &Shape, solutions: u64) -> u64 {
        match self {
            // That solver is far slower with rules.
            _ if shape.rules.is_some() => u64::MAX,
            Self::UpTo(_) if shape.is_classic() => 1280 + 32 * solutions,
            // Minimal puzzles of other layouts have fewer clues, and commonly need more guesses.
            Self::UpTo(_) => 8192 + 32 * solutions,
            Self::Smallest => 128,
        }
    }
}

/// A board has any number of `Solution`s, and then one of the other events.
pub enum Event<'a> {
    Solution(&'a Node),
    Counted(u64),
    GaveUp,
}

/// Searches boards `0..boards`. `load` writes one into a node, or returns false to skip it.
pub fn search(
    (backend, shape): (&Backend, &Shape),
    goal: Goal,
    boards: usize,
    mut load: impl FnMut(usize, &mut Node) -> bool,
    mut report: impl FnMut(usize, Event),
    stop: Stop,
) -> Result<()> {
    let mut lanes = Lanes::new(backend.lanes());
    let mut spare = SPARE_SCRATCH.take().unwrap_or_default();
    let (scratch, weights) = &mut *spare;
    weights.clear_all();
    if let Some(tables) = &shape.rules {
        weights.start_from(&tables.weights);
    }
    let mut waiting = 0..boards;
    let limit = if let Goal::UpTo(limit) = goal {
        limit
    } else {
        1
    };
    loop {
        let mut plentiful = false;
        for _ in 0..ROUNDS_BETWEEN_STOP_CHECKS {
            weights.clear(lanes.idle());
            for lane in each(lanes.idle()) {
                let Some(board) = waiting.find(|&board| load(board, &mut lanes.nodes[lane])) else {
                    break;
                };
                lanes.start(lane, board);
            }
            if lanes.busy == 0 {
                SPARE_SCRATCH.set(Some(spare));
                return Ok(());
            }
            // The first solution is the smallest only if one lane searches alone.
            let choosing = if goal == Goal::Smallest {
                0
            } else {
                lanes.share_work()
            };
            let plan = Plan {
                shape,
                weights,
                light_sweeps: if plentiful { 0 } else { LIGHT_SWEEPS },
                choosing,
                eager: plentiful,
            };
            let round = backend.round(scratch, &mut lanes.nodes, &lanes.tops, plan);

            for lane in each(round.solved & lanes.busy) {
                let job = &mut lanes.jobs[lanes.job_of[lane]];
                if job.solutions < limit {
                    job.solutions += 1;
                    plentiful |= job.solutions >= PLENTY;
                    report(job.board, Event::Solution(&lanes.nodes[lanes.tops[lane]]));
                    if job.solutions == limit {
                        lanes.busy &= !job.lanes;
                        report(job.board, Event::Counted(limit));
                    }
                }
            }
            for lane in each(round.dead & lanes.busy) {
                if shape.rules.is_some() {
                    weights.tally(lanes.guessed[lane]);
                } else if waiting.is_empty() && lanes.jobs[lanes.job_of[lane]].lanes == lanes.busy {
                    weights.add_for_all(lanes.guessed[lane]);
                } else {
                    weights.add(lanes.guessed[lane], lane);
                }
            }
            for lane in each((round.solved | round.dead) & lanes.busy) {
                if let Some(job) = lanes.backtrack(lane) {
                    report(job.board, Event::Counted(job.solutions));
                }
            }
            for lane in each(round.stalled & lanes.busy) {
                let node = &lanes.nodes[lanes.tops[lane]];
                lanes.guess(
                    lane,
                    if goal == Goal::Smallest {
                        node.first_open_cell()
                    } else {
                        node.chosen_cell()
                    },
                );
                let job = &mut lanes.jobs[lanes.job_of[lane]];
                job.guesses += 1;
                if job.guesses > goal.patience(shape, job.solutions) && lanes.busy & job.lanes != 0
                {
                    lanes.busy &= !job.lanes;
                    report(job.board, Event::GaveUp);
                }
            }
        }
        stop.check()?;
    }
}

/// The search of one board.
#[derive(Clone, Copy, Default)]
struct Job {
    board: usize,
    lanes: LaneSet,
    solutions: u64,
    guesses: u64,
}

struct Lanes {
    width: usize,
    /// The stacks, interleaved: a lane's nodes are `width` apart, from its floor up to its top.
    nodes: Vec<Node>,
    floors: Tops,
    tops: Tops,
    busy: LaneSet,
    /// A job is kept under the lane that started it. Lanes share jobs only once no more will start.
    jobs: [Job; MAX_LANES],
    job_of: [usize; MAX_LANES],
    /// The cell of each lane's latest guess.
    guessed: [usize; MAX_LANES],
}

thread_local! {
    /// The last search's stacks, so that the next one allocates nothing.
    static SPARE_NODES: Cell<Vec<Node>> = const { Cell::new(Vec::new()) };
    static SPARE_SCRATCH: Cell<Option<Box<(Scratch, Weights)>>> = const { Cell::new(None) };
}

impl Lanes {
    fn new(width: usize) -> Self {
        let mut nodes = SPARE_NODES.take();
        nodes.resize(nodes.len().max(width), Node::EMPTY);
        let floors = std::array::from_fn(|lane| lane);
        Self {
            width,
            nodes,
            floors,
            tops: floors,
            busy: 0,
            jobs: Default::default(),
            job_of: floors,
            guessed: [0; MAX_LANES],
        }
    }

    #[inline]
    fn idle(&self) -> LaneSet {
        !self.busy & LaneSet::MAX >> (MAX_LANES - self.width)
    }

    #[inline]
    fn start(&mut self, lane: usize, board: usize) {
        self.jobs[lane] = Job {
            board,
            ..Job::default()
        };
        self.join(lane, lane);
    }

    #[inline]
    fn join(&mut self, lane: usize, job: usize) {
        (self.floors[lane], self.tops[lane], self.job_of[lane]) = (lane, lane, job);
        self.jobs[job].lanes |= 1 << lane;
        self.busy |= 1 << lane;
    }

    /// Tries the cell's lowest candidate now, and leaves the others on the stack.
    #[inline]
    fn guess(&mut self, lane: usize, cell: usize) {
        let (below, top) = (self.tops[lane], self.tops[lane] + self.width);
        if top >= self.nodes.len() {
            self.nodes.resize(top + self.width, Node::EMPTY);
        }
        self.nodes[top] = self.nodes[below];
        let candidates = self.nodes[below].0[cell];
        let lowest = candidates & candidates.wrapping_neg();
        (self.nodes[top].0[cell], self.nodes[below].0[cell]) = (lowest, candidates ^ lowest);
        (self.tops[lane], self.guessed[lane]) = (top, cell);
    }

    /// Drops the lane's top node. Returns the job if that was its last.
    #[inline]
    fn backtrack(&mut self, lane: usize) -> Option<&Job> {
        if self.tops[lane] != self.floors[lane] {
            self.tops[lane] -= self.width;
            return None;
        }
        self.busy &= !(1 << lane);
        let job = &mut self.jobs[self.job_of[lane]];
        job.lanes &= !(1 << lane);
        (job.lanes == 0).then_some(job)
    }

    /// Gives each idle lane the oldest node, and so the largest subtree, of a busy one. Returns the busy lanes.
    #[inline]
    fn share_work(&mut self) -> LaneSet {
        let mut givers = each(self.busy);
        for lane in each(self.idle()) {
            let Some(giver) = givers.find(|&giver| self.tops[giver] != self.floors[giver]) else {
                break;
            };
            self.nodes[lane] = self.nodes[self.floors[giver]];
            self.floors[giver] += self.width;
            self.guessed[lane] = self.guessed[giver];
            self.join(lane, self.job_of[giver]);
        }
        self.busy
    }
}

impl Drop for Lanes {
    fn drop(&mut self) {
        SPARE_NODES.set(std::mem::take(&mut self.nodes));
    }
}
