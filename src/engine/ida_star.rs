//! IDA*: depth-first passes under a rising bound, with no mark for any state that is not on the current path.

use super::expand::{Expand, Metric, Weights, small_buffer};
use super::path::Path;
use super::run::{Plan, Progress, Run, Stats, Trace};
use super::visitor::Visitor;
use super::weighted::Heuristic;
use crate::problem::{Arithmetic, Cost, Sum, SumOf, Weighted, push_if};
use crate::store::Stack;
use alloc::vec::Vec;
use core::mem::take;

/// A state within the bound, which waits to be visited.
struct Waiting<S, C> {
    state: S,
    cost: C,
    depth: usize,
    /// Whether no sum on the way there has saturated.
    fits: bool,
}

pub struct Memory<S, C> {
    /// The current path, with the cost so far at each state.
    path: Stack<S, C>,
    waiting: Vec<Waiting<S, C>>,
}

impl<S, C> Default for Memory<S, C> {
    fn default() -> Self {
        Self { path: Stack::default(), waiting: Vec::new() }
    }
}

/// The most that a cost and its heuristic may come to in one pass, and the least that it has shut out.
#[derive(Clone, Copy)]
struct Bound<C> {
    most: C,
    rounding: C,
    least_cut: C,
    has_cut: bool,
}

impl<C: Sum> Bound<C> {
    /// As if a pass had just shut out a state that costs nothing.
    fn first(rounding: C) -> Self {
        Self { most: C::default(), rounding, least_cut: C::default(), has_cut: true }
    }

    #[inline]
    fn admits(&mut self, cost: C, heuristic: C) -> bool {
        let (total, fits) = cost.plus(heuristic);
        let is_cut = fits & self.most.beats(total, self.rounding);
        if is_cut {
            self.least_cut = if total.beats(self.least_cut, self.rounding) { total } else { self.least_cut };
            self.has_cut = true;
        }
        fits && !is_cut
    }
}

pub struct IdaStarRun<C, H> {
    heuristic: H,
    plan: Plan<C>,
    bound: Bound<C>,
    cost: C,
    visits: u64,
}

impl<C: Sum, H> IdaStarRun<C, H> {
    pub fn begin<P>(problem: &P, heuristic: H, memory: &mut Memory<P::State, C>, plan: Plan<C>) -> Self
    where
        P: Weighted<Cost: Cost<Sum = C>>,
        H: Heuristic<P::State, C>,
    {
        let bound = Bound::first(P::Cost::ROUNDING.min_max(heuristic.rounding()).1);
        let mut run = Self { heuristic, plan, bound, cost: C::default(), visits: 0 };
        run.begin_again(problem, memory);
        run
    }

    /// Begins the next pass, if it could find anything.
    fn deepen<P: Weighted>(&mut self, problem: &P, waiting: &mut Vec<Waiting<P::State, C>>) -> bool
    where
        H: Heuristic<P::State, C>,
    {
        let Bound { rounding, least_cut, has_cut, .. } = self.bound;
        if !has_cut || !self.plan.allows(least_cut, rounding) {
            return false;
        }
        self.bound = Bound { most: least_cut, rounding, least_cut: C::MAX, has_cut: false };
        let cost = C::default();
        let starts =
            problem.starts().into_iter().filter(|start| self.bound.admits(cost, self.heuristic.of(start)));
        waiting.extend(starts.map(|state| Waiting { state, cost, depth: 0, fits: true }));
        true
    }

    /// Whether a path that costs `cost` may end at a goal. Unless it `fits`, the cost has saturated.
    #[cold]
    fn may_end(&self, cost: C, fits: bool) -> bool {
        assert!(
            fits || self.plan.max_cost.is_some(),
            "overflow: the cheapest path costs more than its type can hold"
        );
        fits && self.plan.allows(cost, self.bound.rounding)
    }
}

impl<P: Weighted, H: Heuristic<P::State, SumOf<P>>> Run<P> for IdaStarRun<SumOf<P>, H> {
    type Sum = SumOf<P>;
    type Memory = Memory<P::State, SumOf<P>>;

    fn advance<V: Visitor<P::State, SumOf<P>>>(
        &mut self,
        problem: &P,
        Memory { path, waiting }: &mut Self::Memory,
        fuel: &mut usize,
        _: &mut V,
    ) -> Progress {
        let mut edges = small_buffer();
        while *fuel > 0 {
            let Some(Waiting { state, cost, depth, fits }) = waiting.pop() else {
                if self.deepen(problem, waiting) { continue } else { return Progress::Spent }
            };
            (*fuel, self.visits, self.cost) = (*fuel - 1, self.visits + 1, cost);
            path.truncate(depth);
            if !path.push_new(state, cost) {
                continue;
            }
            let (state, parent) = (path.state(depth), path.state(depth.saturating_sub(1)));
            if problem.is_goal(state) && self.may_end(cost, fits) {
                return Progress::Found;
            }
            // As locals, these can stay in registers.
            let (mut bound, mut children) = (self.bound, take(waiting));
            for edge in problem.moves_from(state, &mut edges).drain(..) {
                // The move back is by far the commonest cycle, and is not worth a heuristic.
                if edge.to != *parent
                    && let Some(step) = Weights::cost(problem, state, &edge)
                {
                    let (cost, still_fits) = cost.plus(step);
                    if bound.admits(cost, self.heuristic.of(&edge.to)) {
                        push_if(
                            &mut children,
                            true,
                            Waiting { state: edge.to, cost, depth: depth + 1, fits: fits & still_fits },
                        );
                    }
                }
            }
            (self.bound, *waiting) = (bound, children);
        }
        Progress::OutOfFuel
    }

    fn stats(&self, _: &Self::Memory) -> Stats {
        Stats { reached: self.visits, hashed: 0, cost: self.cost.whole() }
    }

    fn cost(&self) -> SumOf<P> {
        self.cost
    }

    fn goal(&self, _: &P, memory: &Self::Memory) -> P::State {
        memory.path.iter().next_back().expect("a goal was found").0.clone()
    }
}

impl<P: Weighted, H: Heuristic<P::State, SumOf<P>>> Trace<P> for IdaStarRun<SumOf<P>, H> {
    fn path(&self, problem: &P, memory: &Self::Memory) -> Option<Path<P::State, P::Move, SumOf<P>>> {
        let (states, costs) = memory.path.iter().map(|(state, cost)| (state.clone(), cost)).unzip();
        Path::through::<P, Weights>(problem, states, costs)
    }

    fn begin_again(&mut self, _: &P, memory: &mut Self::Memory) {
        memory.path.truncate(0);
        memory.waiting.clear();
        (self.bound, self.visits) = (Bound::first(self.bound.rounding), 0);
    }
}
