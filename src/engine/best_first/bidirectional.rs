//! Dijkstra's algorithm from both ends: two runs of the one loop, which take turns.
//!
//! After a turn, each state that it has expanded is looked up on the other side. Every state that costs less
//! than a side's least key has been expanded. So a path that is cheaper than both keys together has a move with
//! an end expanded by each side, and whichever came later has met the other.

use super::memory::Memory;
use super::priority::CostOnly;
use super::relax::overflow;
use super::search::BestFirst;
use crate::engine::audit::audit_from_both_ends;
use crate::engine::expand::{Expand, Metric, Serial, Weights};
use crate::engine::path::Path;
use crate::engine::reversed::Reversed;
use crate::engine::run::{Goals, Keep, Plan, Progress, Run, Stats, Trace};
use crate::engine::visitor::Visitor;
use crate::problem::{Arithmetic, Cost, Problem, Reversible, Sum, SumOf, Weighted};
use crate::state::{Bounds, State};
use crate::store::{ReadMove, SkipMoves, TakeMoves, Tree};

/// A turn makes a side larger by one part in this many, which is all that it can waste.
const TURN_SHARE: usize = 16;

/// Shorter turns than this would spend their time changing sides.
const LEAST_TURN: usize = 8;

const FORWARD: usize = 0;
const BACKWARD: usize = 1;

type Sides<S, M, C> = [Memory<S, M, C>; 2];

/// Two searches that go towards each other. The second has a problem of its own, with every move turned round.
pub struct Meeting<S: State, C> {
    plan: Plan<C>,
    bounds: S::Bounds,
    searches: [BestFirst<C>; 2],
    /// The share of a sum that is excused against `max_cost`, and that by which two meetings tie.
    rounding: C,
    tie_rounding: C,
    /// The side whose turn it is. A turn ends between batches, wherever the search is paused.
    turn: usize,
    /// How many nodes of each side have been looked up on the other.
    checked: [usize; 2],
    /// The cheapest meeting so far, and the cheapest whose sum has overflowed.
    best: Option<(C, S)>,
    overflowed: Option<C>,
}

impl<S: State, C: Arithmetic> Meeting<S, C> {
    pub fn new<P, Q, K>(
        forward: &P,
        backward: &Q,
        [ahead, behind]: &mut Sides<S, P::Move, C>,
        plan: Plan<C>,
        tie_rounding: C,
    ) -> Self
    where
        P: Problem<State = S>,
        Q: Problem<State = S, Move = P::Move>,
        K: Metric<P, Sum = C> + Metric<Q, Sum = C>,
    {
        let half = Plan {
            goals: Goals::Ignore,
            keep: Keep::Path,
            ..plan
        };
        let bounds = forward.bounds();
        let mut searches = [
            BestFirst::new(&bounds, ahead, half),
            BestFirst::new(&bounds, behind, half),
        ];
        searches[FORWARD].start::<P, K>(forward, &bounds, &mut CostOnly, ahead);
        searches[BACKWARD].start::<Q, K>(backward, &bounds, &mut CostOnly, behind);
        searches[FORWARD].pause_at = 1;
        let rounding = <K as Metric<P>>::rounding();
        Self {
            plan,
            bounds,
            searches,
            rounding,
            tie_rounding,
            turn: FORWARD,
            checked: [0; 2],
            best: None,
            overflowed: None,
        }
    }

    /// Searches on, as [`Run::advance`] does.
    pub fn search_on<P, Q, K>(
        &mut self,
        forward: &P,
        backward: &Q,
        sides: &mut Sides<S, P::Move, C>,
        fuel: &mut usize,
    ) -> Progress
    where
        P: Problem<State = S>,
        Q: Problem<State = S, Move = P::Move>,
        K: Metric<P, Sum = C> + Metric<Q, Sum = C>,
    {
        loop {
            let search = &mut self.searches[self.turn];
            let side = &mut sides[self.turn];
            let progress = match self.turn {
                FORWARD => take_turn::<P, K>(search, forward, &self.bounds, side, fuel),
                _ => take_turn::<Q, K>(search, backward, &self.bounds, side, fuel),
            };
            if progress == Progress::OutOfFuel {
                return progress;
            }
            self.meet(sides);
            if self.is_over(sides) {
                return self.end(sides);
            }
            let [ahead, behind] = sides.each_ref().map(|side| side.records.marks.reached());
            self.turn = if ahead <= behind { FORWARD } else { BACKWARD };
            let nodes = self.checked[self.turn];
            self.searches[self.turn].pause_at =
                nodes + LEAST_TURN.min(nodes + 1) + nodes / TURN_SHARE;
        }
    }

    /// The cost of the cheapest meeting so far.
    pub fn cost(&self) -> Option<C> {
        self.best.as_ref().map(|(best, _)| *best)
    }

    /// Looks up on the other side what the turn has expanded.
    fn meet<M>(&mut self, sides: &Sides<S, M, C>) {
        let near = &sides[self.turn];
        let far = &sides[1 - self.turn];

        let nodes = &near.records.marks;
        for node in self.checked[self.turn]..near.records.marks.nodes.len() {
            let state = nodes.state(node);
            let Some(rest) = far.cost_of(&self.bounds, state) else {
                continue;
            };
            let (cost, fits) = near.records.cost(node).plus(rest);
            if !fits {
                self.overflowed = self.overflowed.filter(|&least| least < cost).or(Some(cost));
            } else if self.plan.allows(cost, self.rounding)
                && self
                    .best
                    .as_ref()
                    .is_none_or(|(best, _)| cost.beats(*best, self.tie_rounding))
            {
                self.best = Some((cost, state.clone()));
            }
        }
        self.checked[self.turn] = near.records.marks.nodes.len();
    }

    /// Whether no path that has not been met could be the answer.
    fn is_over<M>(&self, [forward, backward]: &mut Sides<S, M, C>) -> bool {
        let Some((ahead, behind)) = forward.queue.open().zip(backward.queue.open()) else {
            return true;
        };
        let (least, _) = ahead.key.plus(behind.key);
        !self.plan.allows(least, self.rounding)
            || self
                .best
                .as_ref()
                .is_some_and(|(best, _)| !least.precedes(*best))
    }

    fn end<M>(&self, sides: &mut Sides<S, M, C>) -> Progress {
        let limit = self
            .best
            .as_ref()
            .map(|(best, _)| *best)
            .or(self.plan.max_cost);
        for side in sides {
            // If one side is spent with no meeting, what the other has met on its way does not matter.
            if limit.is_some() || side.queue.open().is_none() {
                side.check_overflow(&self.bounds, limit);
            }
        }
        if self
            .overflowed
            .is_some_and(|least| limit.is_none_or(|limit| least < limit))
        {
            overflow();
        }
        if self.best.is_some() {
            Progress::Found
        } else {
            Progress::Spent
        }
    }

    /// The path from one end to the meeting.
    pub fn half<M, R: ReadMove<M>>(
        &self,
        side: &mut Memory<S, M, C>,
        read: R,
    ) -> Path<S, R::Move, C> {
        let (_, meeting) = self.best.as_ref().expect("the sides have met");
        let node_of = |side: &Memory<S, M, C>| {
            let marks = &side.records.marks;
            (0..marks.nodes.len()).rfind(|&node| marks.state(node) == meeting)
        };
        let end = node_of(side).or_else(|| {
            side.settle_all();
            node_of(side)
        });
        side.records.trace(
            end.expect("a law of State is broken: flat_index gave two states the same index"),
            read,
        )
    }
}

fn take_turn<P: Problem, K: Metric<P>>(
    search: &mut BestFirst<K::Sum>,
    problem: &P,
    bounds: &Bounds<P::State>,
    memory: &mut Memory<P::State, P::Move, K::Sum>,
    fuel: &mut usize,
) -> Progress {
    let progress = problem.run_within(bounds, |problem, bounds| {
        search.advance::<P, K, _, _>(
            problem,
            bounds,
            (&mut CostOnly, &mut Serial),
            memory,
            fuel,
            &mut (),
        )
    });
    if search.plan.is_counted {
        memory.records.marks.count_out_of_bounds(bounds);
    }
    progress
}

/// A [`Meeting`] as an engine, for a problem that can be turned round.
pub struct BidirectionalDijkstraRun<S: State, C>(Meeting<S, C>);

impl<S: State, C: Sum> BidirectionalDijkstraRun<S, C> {
    pub fn begin<P>(problem: &P, sides: &mut Sides<S, P::Move, C>, plan: Plan<C>) -> Self
    where
        P: Weighted<State = S, Cost: Cost<Sum = C>> + Reversible,
    {
        audit_from_both_ends(problem);
        Self(Meeting::new::<_, _, Weights>(
            problem,
            &Reversed(problem),
            sides,
            plan,
            C::ROUNDING,
        ))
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
        self.0
            .search_on::<_, _, Weights>(problem, &Reversed(problem), sides, fuel)
    }

    fn stats(&self, sides: &Self::Memory) -> Stats {
        let stats = |side: usize| sides[side].records.stats(self.0.searches[side].key.whole());
        stats(FORWARD).and(stats(BACKWARD))
    }

    fn cost(&self) -> SumOf<P> {
        self.0.cost().unwrap_or_default()
    }

    fn goal(&self, _: &P, sides: &mut Self::Memory) -> P::State {
        self.0.half(&mut sides[BACKWARD], SkipMoves).states()[0].clone()
    }
}

impl<P: Weighted + Reversible> Trace<P> for BidirectionalDijkstraRun<P::State, SumOf<P>> {
    type Metric = Weights;

    fn path(
        &self,
        _: &P,
        [forward, backward]: &mut Self::Memory,
    ) -> Path<P::State, P::Move, SumOf<P>> {
        self.0
            .half(forward, TakeMoves)
            .then_reversed(self.0.half(backward, TakeMoves))
    }

    fn route(&self, _: &P, [forward, backward]: &mut Self::Memory) -> Path<P::State, (), SumOf<P>> {
        self.0
            .half(forward, SkipMoves)
            .then_reversed(self.0.half(backward, SkipMoves))
    }

    fn begin_again(&mut self, problem: &P, sides: &mut Self::Memory) {
        *self = Self::begin(problem, sides, self.0.plan);
    }
}
