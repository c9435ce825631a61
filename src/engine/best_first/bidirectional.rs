//! Dijkstra's algorithm from both ends: two runs of the one loop, which take turns.
//!
//! After a turn, each state that it has expanded is looked up on the other side. Every state that costs less
//! than a side's least key has been expanded. So a path that is cheaper than both keys together has a move with
//! an end expanded by each side, and whichever came later has met the other.

use super::memory::Memory;
use super::relax::overflow;
use super::run::BestFirstRun;
use crate::engine::expand::Weights;
use crate::engine::heuristic::NoHeuristic;
use crate::engine::path::Path;
use crate::engine::reversed::Reversed;
use crate::engine::run::{Goals, Keep, Plan, Progress, Run, Stats, Trace};
use crate::engine::visitor::Visitor;
use crate::problem::{Cost, Reversible, Sum, SumOf, Weighted};
use crate::state::State;
use crate::store::{ReadMove, SkipMoves, TakeMoves, Tree};

/// A turn makes a side larger by one part in this many, which is all that it can waste.
const TURN_SHARE: usize = 16;

const FORWARD: usize = 0;
const BACKWARD: usize = 1;

type Sides<S, M, C> = [Memory<S, M, C>; 2];

pub struct BidirectionalDijkstraRun<S: State, C> {
    plan: Plan<C>,
    runs: [BestFirstRun<S, C, NoHeuristic>; 2],
    /// The side whose turn it is. A turn ends between batches, wherever the search is paused.
    turn: usize,
    /// How many nodes of each side have been looked up on the other.
    checked: [usize; 2],
    /// The cheapest meeting so far, and the cheapest whose sum has overflowed.
    best: Option<(C, S)>,
    overflowed: Option<C>,
}

impl<S: State, C: Sum> BidirectionalDijkstraRun<S, C> {
    pub fn begin<P>(problem: &P, [forward, backward]: &mut Sides<S, P::Move, C>, plan: Plan<C>) -> Self
    where
        P: Weighted<State = S, Cost: Cost<Sum = C>> + Reversible,
    {
        let half = Plan { goals: Goals::Ignore, keep: Keep::Path, ..plan };
        let mut runs = [
            BestFirstRun::begin(problem, NoHeuristic, forward, half),
            BestFirstRun::begin(&Reversed(problem), NoHeuristic, backward, half),
        ];
        runs[FORWARD].search.pause_at = 1;
        Self { plan, runs, turn: FORWARD, checked: [0; 2], best: None, overflowed: None }
    }

    /// Looks up on the other side what the turn has expanded.
    fn meet<M>(&mut self, sides: &Sides<S, M, C>, rounding: C) {
        let (near, far) = (&sides[self.turn], &sides[1 - self.turn]);
        let (bounds, nodes) = (&self.runs[FORWARD].search.bounds, &near.records.marks);
        for node in self.checked[self.turn]..near.records.marks.nodes.len() {
            let state = nodes.state(node);
            let Some(rest) = far.cost_of(bounds, state) else { continue };
            let (cost, fits) = near.records.cost(node).plus(rest);
            if !fits {
                self.overflowed = self.overflowed.filter(|&least| least < cost).or(Some(cost));
            } else if self.plan.allows(cost, rounding)
                && self.best.as_ref().is_none_or(|(best, _)| cost.beats(*best, C::ROUNDING))
            {
                self.best = Some((cost, state.clone()));
            }
        }
        self.checked[self.turn] = near.records.marks.nodes.len();
    }

    /// Whether no path that has not been met could be the answer.
    fn is_over<M>(&self, [forward, backward]: &mut Sides<S, M, C>, rounding: C) -> bool {
        let Some((ahead, behind)) = forward.queue.open().zip(backward.queue.open()) else { return true };
        let (least, _) = ahead.key.plus(behind.key);
        !self.plan.allows(least, rounding)
            || self.best.as_ref().is_some_and(|(best, _)| !least.precedes(*best))
    }

    fn end<M>(&self, sides: &mut Sides<S, M, C>) -> Progress {
        let limit = self.best.as_ref().map(|(best, _)| *best).or(self.plan.max_cost);
        for side in sides {
            // If one side is spent with no meeting, what the other has met on its way does not matter.
            if limit.is_some() || side.queue.open().is_none() {
                side.check_overflow(&self.runs[FORWARD].search.bounds, limit);
            }
        }
        if self.overflowed.is_some_and(|least| limit.is_none_or(|limit| least < limit)) {
            overflow();
        }
        if self.best.is_some() { Progress::Found } else { Progress::Spent }
    }

    /// The path from one end to the meeting.
    fn half<M, R: ReadMove<M>>(&self, side: &mut Memory<S, M, C>, read: R) -> Path<S, R::Move, C> {
        let (_, meeting) = self.best.as_ref().expect("the sides have met");
        let marks = &side.records.marks;
        let taken = (0..marks.nodes.len()).rfind(|&node| marks.state(node) == meeting);
        let end = taken.unwrap_or_else(|| side.settle_early(meeting));
        side.records.trace(end, read)
    }
}

impl<P: Weighted + Reversible> Run<P> for BidirectionalDijkstraRun<P::State, SumOf<P>> {
    type Sum = SumOf<P>;
    type Memory = Sides<P::State, P::Move, SumOf<P>>;

    fn advance<V: Visitor<P::State, SumOf<P>>>(
        &mut self,
        problem: &P,
        sides: &mut Self::Memory,
        fuel: &mut usize,
        _: &mut V,
    ) -> Progress {
        loop {
            let (run, side) = (&mut self.runs[self.turn], &mut sides[self.turn]);
            let progress = match self.turn {
                FORWARD => run.search_on(problem, side, fuel, &mut ()),
                _ => run.search_on(&Reversed(problem), side, fuel, &mut ()),
            };
            if progress == Progress::OutOfFuel {
                return progress;
            }
            self.meet(sides, P::Cost::ROUNDING);
            if self.is_over(sides, P::Cost::ROUNDING) {
                return self.end(sides);
            }
            let [ahead, behind] = sides.each_ref().map(|side| side.records.marks.reached());
            self.turn = if ahead <= behind { FORWARD } else { BACKWARD };
            let nodes = self.checked[self.turn];
            self.runs[self.turn].search.pause_at = nodes + 1 + nodes / TURN_SHARE;
        }
    }

    fn stats(&self, sides: &Self::Memory) -> Stats {
        Run::<P>::stats(&self.runs[FORWARD], &sides[FORWARD])
            .and(Run::<P>::stats(&self.runs[BACKWARD], &sides[BACKWARD]))
    }

    fn cost(&self) -> SumOf<P> {
        self.best.as_ref().map(|(best, _)| *best).unwrap_or_default()
    }

    fn goal(&self, _: &P, sides: &mut Self::Memory) -> P::State {
        self.half(&mut sides[BACKWARD], SkipMoves).states()[0].clone()
    }
}

impl<P: Weighted + Reversible> Trace<P> for BidirectionalDijkstraRun<P::State, SumOf<P>> {
    type Metric = Weights;

    fn path(&self, _: &P, [forward, backward]: &mut Self::Memory) -> Path<P::State, P::Move, SumOf<P>> {
        self.half(forward, TakeMoves).then_reversed(self.half(backward, TakeMoves))
    }

    fn route(&self, _: &P, [forward, backward]: &mut Self::Memory) -> Path<P::State, (), SumOf<P>> {
        self.half(forward, SkipMoves).then_reversed(self.half(backward, SkipMoves))
    }

    fn begin_again(&mut self, problem: &P, sides: &mut Self::Memory) {
        *self = Self::begin(problem, sides, self.plan);
    }
}
