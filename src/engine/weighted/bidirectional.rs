//! Dijkstra's algorithm from both ends: two runs of the one loop, which take turns.
//!
//! After a turn, each state that it has expanded is looked up on the other side. Every state that costs less than a
//! side's least key has been expanded, so a path that is cheaper than both keys together has a move with an end expanded by
//! each side, and whichever came later has met the other.

use super::{Frontier, Memory, NoHeuristic, WeightedRun};
use crate::engine::best_first::BestFirst;
use crate::engine::expand::Weights;
use crate::engine::path::Path;
use crate::engine::run::{Goals, Keep, Plan, Progress, Run, Stats, Trace};
use crate::engine::visitor::Visitor;
use crate::problem::{Arithmetic, Cost, Problem, Reversible, Seal, Successors, Sum, SumOf, Weighted};
use crate::state::{Bounds, State};
use crate::store::overflow;
use alloc::vec;
use alloc::vec::Vec;

type Side<S, C> = Memory<S, C, BestFirst<C>>;

/// The problem with every move turned round.
struct Reversed<'a, P>(&'a P);

impl<P: Reversible> Problem for Reversed<'_, P> {
    type State = P::State;
    type Move = P::Move;

    fn bounds(&self) -> Bounds<P::State> {
        self.0.bounds()
    }

    fn starts(&self) -> impl IntoIterator<Item = P::State> {
        self.0.goals()
    }

    fn is_goal(&self, _: &P::State) -> bool {
        false
    }

    #[inline]
    fn successors(&self, state: &P::State, out: &mut impl Successors<P::Move, P::State>) {
        self.0.moves_into(state, out);
    }
}

impl<P: Weighted + Reversible> Weighted for Reversed<'_, P> {
    type Cost = P::Cost;

    #[inline]
    fn cost(&self, later: &P::State, mv: &P::Move, earlier: &P::State) -> P::Cost {
        self.0.cost(earlier, mv, later)
    }
}

/// Each pair is forward, then backward.
pub struct BidirectionalDijkstraRun<S: State, C: Sum> {
    plan: Plan<C>,
    runs: [WeightedRun<S, C, NoHeuristic, BestFirst<C>>; 2],
    /// How many of the taken nodes have been looked up on the other side.
    checked: [usize; 2],
    /// The cheapest meeting so far, and the cheapest whose sum has overflowed.
    best: Option<(C, S)>,
    overflowed: Option<C>,
}

impl<S: State, C: Sum> BidirectionalDijkstraRun<S, C> {
    pub fn begin<P>(problem: &P, [forward, backward]: &mut [Side<S, C>; 2], plan: Plan<C>) -> Self
    where
        P: Weighted<State = S, Cost: Cost<Sum = C>> + Reversible,
    {
        // A side cannot tell whether an overflow matters, so it is given a limit.
        let max_cost = plan.max_cost.or(Some(C::MAX));
        let half = Plan { goals: Goals::Ignore, keep: Keep::Field, max_cost, ..plan };
        let runs = [
            WeightedRun::begin(problem, NoHeuristic, forward, half),
            WeightedRun::begin(&Reversed(problem), NoHeuristic, backward, half),
        ];
        Self { plan, runs, checked: [0; 2], best: None, overflowed: None }
    }

    /// Looks up on the other side what `side` has expanded since last time.
    fn meet(&mut self, side: usize, sides: &[Side<S, C>; 2]) {
        let (run, near, far) = (&self.runs[side], &sides[side], &sides[1 - side]);
        let expanded = near.work.taken.len() - (near.work.batch.len - run.expanded);
        for &node in &near.work.taken[self.checked[side]..expanded] {
            let state = near.state(node);
            let Some(rest) = far.cost_of(&run.rules.bounds, state) else { continue };
            let ((cost, fits), rounding) =
                (near.work.tree[node as usize].cost.plus(rest), run.rules.rounding);
            if !fits {
                self.overflowed = self.overflowed.filter(|&least| least < cost).or(Some(cost));
            } else if self.plan.allows(cost, rounding)
                && self.best.as_ref().is_none_or(|(best, _)| cost.beats(*best, rounding))
            {
                self.best = Some((cost, state.clone()));
            }
        }
        self.checked[side] = expanded;
    }

    /// Whether no path that has not been met could be the answer.
    fn is_over(&self) -> bool {
        let (least, rounding) = (self.runs[0].cost.plus(self.runs[1].cost).0, self.runs[0].rules.rounding);
        !self.plan.allows(least, rounding)
            || self.best.as_ref().is_some_and(|(best, _)| least.is_past(*best, rounding))
    }

    /// Ends the search, after a turn of `last`.
    fn end(&self, last: &mut Side<S, C>) -> Progress {
        let limit = self.best.as_ref().map(|(best, _)| *best).or(self.plan.max_cost);
        last.work.frontier.check_overflow(limit);
        match self.overflowed.filter(|&least| limit.is_none_or(|limit| least < limit)) {
            Some(least) => overflow(least),
            None if self.best.is_some() => Progress::Found,
            None => Progress::Spent,
        }
    }

    /// The states from one end to the meeting.
    fn half(&self, side: &Side<S, C>) -> Vec<S> {
        let (_, meeting) = self.best.as_ref().expect("the sides have met");
        let number = side.numbering.number_of(&self.runs[0].rules.bounds, meeting);
        // A state's newest node is its cheapest.
        let node = side.work.tree.iter().rposition(|node| Some(node.number) == number);
        side.way_to(node.expect("both sides have reached it") as u32).0
    }
}

impl<P: Weighted + Reversible> Run<P> for BidirectionalDijkstraRun<P::State, SumOf<P>> {
    type Sum = SumOf<P>;
    type Memory = [Side<P::State, SumOf<P>>; 2];

    fn advance<V: Visitor<P::State, SumOf<P>>>(
        &mut self,
        problem: &P,
        sides: &mut Self::Memory,
        fuel: &mut usize,
        _: &mut V,
    ) -> Progress {
        while *fuel > 0 {
            let side = usize::from(sides[1].work.reached < sides[0].work.reached);
            let turn = (16 + self.checked[side] / 4).min(1024).min(*fuel);
            let (run, mut left) = (&mut self.runs[side], turn);
            let progress = match side {
                0 => run.advance(problem, &mut sides[0], &mut left, &mut ()),
                _ => run.advance(&Reversed(problem), &mut sides[1], &mut left, &mut ()),
            };
            *fuel -= turn - left;
            self.meet(side, sides);
            if progress == Progress::Spent || self.is_over() {
                return self.end(&mut sides[side]);
            }
        }
        Progress::OutOfFuel
    }

    fn stats(&self, sides: &Self::Memory) -> Stats {
        let [forward, backward] = [0, 1].map(|side| Run::<P>::stats(&self.runs[side], &sides[side]));
        Stats {
            reached: forward.reached + backward.reached,
            hashed: forward.hashed + backward.hashed,
            cost: forward.cost.saturating_add(backward.cost),
        }
    }

    fn cost(&self) -> SumOf<P> {
        self.best.as_ref().map(|(best, _)| *best).unwrap_or_default()
    }

    fn goal(&self, _: &P, sides: &Self::Memory) -> P::State {
        self.half(&sides[1]).swap_remove(0)
    }
}

impl<P: Weighted + Reversible> Trace<P> for BidirectionalDijkstraRun<P::State, SumOf<P>> {
    fn path(&self, problem: &P, sides: &Self::Memory) -> Option<Path<P::State, P::Move, SumOf<P>>> {
        let mut states = self.half(&sides[0]);
        states.extend(self.half(&sides[1]).into_iter().rev().skip(1));
        let (states, moves) = Path::through::<P, Weights>(problem, states, Vec::new())?.into_parts();
        let mut costs = vec![SumOf::<P>::default()];
        for (ends, mv) in states.windows(2).zip(&moves) {
            costs.push(costs[costs.len() - 1].plus(problem.cost(&ends[0], mv, &ends[1]).clamped(Seal)).0);
        }
        // The sum was made from both ends, so floats may have rounded another way.
        costs[moves.len()] = Run::<P>::cost(self);
        Some(Path::new(states, moves, costs))
    }

    fn begin_again(&mut self, problem: &P, sides: &mut Self::Memory) {
        *self = Self::begin(problem, sides, self.plan);
    }
}
