//! Two breadth-first searches, one from each end, which take turns a whole layer at a time.
//!
//! While the sides share no state, every path is longer than their two depths together. So the first state
//! of a new layer that the other side has seen lies in that side's last layer, and on a shortest path.

use super::bfs::BfsRun;
use super::expand::{Batch, Expanded, Expander, Serial, Unit};
use super::path::{Path, find_moves};
use super::run::{Keep, Plan, Progress, Run, Stats, Trace};
use super::visitor::Visitor;
use crate::problem::{Edge, Reversible};
use crate::state::State;
use crate::store::{SkipMoves, TakeMoves, Visited};
use alloc::vec::Vec;
use core::mem::take;

/// Expands states backwards. A problem need not name the moves into a state, so none are kept.
struct Predecessors<S, M> {
    /// The forward side's buffer, on loan. An undirected problem's successors go through it.
    moves: Vec<Edge<M, S>>,
}

impl<S, M> Default for Predecessors<S, M> {
    fn default() -> Self {
        Self { moves: Vec::new() }
    }
}

impl<P: Reversible> Expander<P, ()> for Predecessors<P::State, P::Move> {
    #[inline]
    fn expand<'a, F: Fn(usize) -> &'a P::State>(
        &mut self,
        problem: &P,
        batch: Batch<'a, P::State, F>,
        edges: &mut Vec<Edge<(), P::State>>,
        fuel: usize,
    ) -> Expanded {
        if !problem.is_undirected() {
            return batch.fill(
                edges,
                fuel,
                |_| false,
                |state, sink| problem.predecessors(state, sink),
            );
        }
        let expanded = Serial.expand(problem, batch, &mut self.moves, fuel);
        edges.extend(self.moves.drain(..).map(Edge::without_move));
        expanded
    }
}

/// The memory of the forward side, and of the backward one.
type Sides<S, M> = (Visited<S, M>, Visited<S, ()>);

pub struct BidirectionalRun<S: State, M> {
    plan: Plan<u64>,
    forward: BfsRun<S>,
    backward: BfsRun<S, Predecessors<S, M>>,
    forward_has_turn: bool,
    /// How many layers the two sides have completed between them, those of depth zero included.
    layers: u64,
    /// What the two sides' depths come to.
    cost: u64,
}

impl<S: State, M> BidirectionalRun<S, M> {
    pub fn begin<P: Reversible<State = S, Move = M>>(
        problem: &P,
        (ahead, behind): &mut Sides<S, P::Move>,
        plan: Plan<u64>,
    ) -> Self {
        let side = Plan {
            max_cost: None,
            by_layer: true,
            ..plan
        };
        // Only its parents can tell which goal the meeting point leads to.
        let keep = if plan.keep == Keep::Cost {
            Keep::Cost
        } else {
            Keep::Path
        };
        let mut backward = BfsRun::empty(problem.bounds(), behind, Plan { keep, ..side });
        backward.start_from(behind, problem.goals());
        Self {
            plan,
            forward: BfsRun::begin(problem, ahead, side),
            backward,
            forward_has_turn: true,
            layers: 0,
            cost: 0,
        }
    }

    fn meeting_point(&self, (ahead, behind): &Sides<S, M>) -> S {
        if self.forward_has_turn {
            self.forward.found(ahead)
        } else {
            self.backward.found(behind)
        }
        .clone()
    }

    /// The states after the meeting point.
    fn second_half(&self, sides: &mut Sides<S, M>) -> impl Iterator<Item = S> + use<S, M> {
        let middle = self.meeting_point(sides);
        self.backward
            .trace_to(&mut sides.1, &middle, SkipMoves)
            .into_iter()
            .rev()
            .skip(1)
    }
}

impl<P: Reversible> Run<P> for BidirectionalRun<P::State, P::Move> {
    type Sum = u64;
    type Memory = Sides<P::State, P::Move>;

    fn advance<V: Visitor<P::State, u64>>(
        &mut self,
        problem: &P,
        (ahead, behind): &mut Self::Memory,
        fuel: &mut usize,
        _: &mut V,
    ) -> Progress {
        loop {
            let Self {
                forward, backward, ..
            } = self;
            let progress = if self.forward_has_turn {
                forward.advance_until(problem, ahead, fuel, &mut (), |state| {
                    backward.has_reached(behind, state)
                })
            } else {
                backward.expander.moves = take(&mut ahead.edges);
                let is_met = |state: &P::State| forward.has_reached(ahead, state);
                let progress = backward.advance_until(problem, behind, fuel, &mut (), is_met);
                ahead.edges = take(&mut backward.expander.moves);
                progress
            };
            self.cost = forward.stats(ahead).cost + backward.stats(behind).cost;
            if progress != Progress::Layer {
                return progress;
            }
            self.layers += 1;
            if self.layers >= 2 && Some(self.layers - 2) == self.plan.max_cost {
                return Progress::Spent;
            }
            // The smaller side is the one that has reached less in all. Going by frontiers, an endless
            // corridor on one side would keep a walled-in room on the other from ever being spent.
            self.forward_has_turn =
                self.layers >= 2 && forward.stats(ahead).reached <= backward.stats(behind).reached;
        }
    }

    fn stats(&self, (ahead, behind): &Self::Memory) -> Stats {
        self.forward.stats(ahead).and(self.backward.stats(behind))
    }

    fn cost(&self) -> u64 {
        self.cost
    }

    fn goal(&self, _: &P, sides: &mut Self::Memory) -> P::State {
        self.second_half(sides)
            .last()
            .unwrap_or_else(|| self.meeting_point(sides))
    }
}

impl<P: Reversible> Trace<P> for BidirectionalRun<P::State, P::Move> {
    type Metric = Unit;

    fn path(&self, problem: &P, sides: &mut Self::Memory) -> Path<P::State, P::Move> {
        let middle = self.meeting_point(sides);
        let (mut states, mut moves) = self
            .forward
            .trace_to(&mut sides.0, &middle, TakeMoves)
            .into_parts();
        states.extend(self.second_half(sides));
        let later_moves = find_moves::<P, Unit>(problem, &states[moves.len()..]);
        moves.extend(later_moves.into_iter().map(|(mv, _)| mv));
        Path::route(states, Vec::new()).with_found_moves(problem, moves)
    }

    fn route(&self, _: &P, sides: &mut Self::Memory) -> Path<P::State, ()> {
        let middle = self.meeting_point(sides);
        let (mut states, _) = self
            .forward
            .trace_to(&mut sides.0, &middle, SkipMoves)
            .into_parts();
        states.extend(self.second_half(sides));
        Path::route(states, Vec::new())
    }

    fn begin_again(&mut self, problem: &P, sides: &mut Self::Memory) {
        *self = Self::begin(problem, sides, self.plan);
    }
}
