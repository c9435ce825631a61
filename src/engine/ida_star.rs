//! IDA*: depth-first passes under a rising bound, on a stack of its own.
//!
//! A pass visits the states whose cost and heuristic are within the bound. The next raises the bound to the least total
//! that was shut out, so the first goal is the cheapest.

use super::expand::{Batch, Edges, Expand, Expander, Metric, Serial, Weights};
use super::heuristic::Heuristic;
use super::path::Path;
use super::run::{Plan, Progress, Run, Stats, Trace};
use super::visitor::Visitor;
use crate::problem::{Arithmetic, Cost, Problem, Sum, SumOf, Weighted, push_if};
use crate::state::State;
use crate::store::{Transpositions, Visit};
use alloc::vec::Vec;
use core::hint::select_unpredictable;
use core::mem::take;

pub struct Memory<S, C> {
    visited: Transpositions<S, C>,
    /// The children of the path that are within the bound and have yet to be visited, the next one last.
    waiting: Vec<Visit<S, C>>,
}

impl<S, C> Default for Memory<S, C> {
    fn default() -> Self {
        Self {
            visited: Transpositions::default(),
            waiting: Vec::new(),
        }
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

impl<C: Arithmetic + Default> Bound<C> {
    /// As if a pass had just shut out a state that costs nothing.
    fn first(rounding: C) -> Self {
        Self {
            most: C::default(),
            rounding,
            least_cut: C::default(),
            has_cut: true,
        }
    }

    #[inline]
    fn admits(&mut self, cost: C, heuristic: C) -> bool {
        let (total, fits) = cost.plus(heuristic);
        let is_cut = fits & self.most.beats(total, self.rounding);
        let is_least = is_cut & (!self.has_cut | total.beats(self.least_cut, self.rounding));
        self.least_cut = select_unpredictable(is_least, total, self.least_cut);
        self.has_cut |= is_cut;
        fits & !is_cut
    }
}

pub struct IdaStarRun<C, H> {
    heuristic: H,
    plan: Plan<C>,
    bound: Bound<C>,
    /// The cost of the last state that was visited.
    cost: C,
    visits: u64,
}

impl<C: Sum, H> IdaStarRun<C, H> {
    pub fn with_heuristic<G>(self, heuristic: G) -> IdaStarRun<C, G> {
        let Self {
            plan,
            bound,
            cost,
            visits,
            ..
        } = self;
        IdaStarRun {
            heuristic,
            plan,
            bound,
            cost,
            visits,
        }
    }

    pub fn begin<P>(_: &P, heuristic: H, memory: &mut Memory<P::State, C>, plan: Plan<C>) -> Self
    where
        P: Weighted<Cost: Cost<Sum = C>>,
        H: Heuristic<P::State, C>,
    {
        let (_, rounding) = heuristic.rounding().min_max(P::Cost::ROUNDING);
        Self::new(rounding, heuristic, memory, plan)
    }
}

impl<C: Arithmetic + Default, H> IdaStarRun<C, H> {
    pub fn new<S: State>(
        rounding: C,
        heuristic: H,
        memory: &mut Memory<S, C>,
        plan: Plan<C>,
    ) -> Self {
        memory.visited.clear();
        memory.waiting.clear();
        Self {
            heuristic,
            plan,
            bound: Bound::first(rounding),
            cost: C::default(),
            visits: 0,
        }
    }

    /// Searches on, as [`Run::advance`] does.
    pub fn search_on<P: Problem, K: Metric<P, Sum = C>>(
        &mut self,
        problem: &P,
        memory: &mut Memory<P::State, C>,
        fuel: &mut usize,
    ) -> Progress
    where
        H: Heuristic<P::State, C>,
    {
        problem.run_beside(|problem| {
            let mut edges = Vec::new();
            while *fuel > 0 {
                let Some(visit @ Visit { cost, fits, .. }) = memory.waiting.pop() else {
                    if self.deepen(problem, memory) {
                        continue;
                    }
                    return Progress::Spent;
                };
                let is_goal = problem.is_goal(&visit.state) && self.may_end(cost, fits);
                if !memory.visited.enter(visit) {
                    continue;
                }
                self.cost = cost;
                self.visits += 1;
                *fuel -= 1;
                if is_goal {
                    return Progress::Found;
                }
                self.expand::<P, K>(problem, memory, &mut edges);
            }
            Progress::OutOfFuel
        })
    }

    /// Has the children of the last visit wait, if they are within the bound. That test takes no branch.
    #[inline]
    fn expand<P: Problem, K: Metric<P, Sum = C>>(
        &mut self,
        problem: &P,
        memory: &mut Memory<P::State, C>,
        edges: &mut Edges<P>,
    ) where
        H: Heuristic<P::State, C>,
    {
        let mut way_back = memory.visited.path().rev();
        let Some(parent) = way_back.next() else {
            return;
        };
        let grandparent = way_back.next().unwrap_or(parent);
        Serial.expand(problem, Batch::new(0..1, |_| &parent.state), edges, 1);

        let mut bound = self.bound;
        let mut waiting = take(&mut memory.waiting);
        while let Some(edge) = edges.pop() {
            // The move back is by far the commonest cycle, and is not worth a heuristic.
            if edge.to != grandparent.state
                && let Some(step) = K::cost(problem, &parent.state, &edge)
            {
                let (cost, fits) = parent.cost.plus(step);
                let is_within = bound.admits(cost, self.heuristic.of(&edge.to));
                let visit = Visit {
                    state: edge.to,
                    cost,
                    depth: parent.depth + 1,
                    fits: fits & parent.fits,
                };
                push_if(&mut waiting, is_within, visit);
            }
        }
        self.bound = bound;
        memory.waiting = waiting;
    }

    /// After `Found`: the states of the path, and the cost at each.
    pub fn way_to_goal<S: State>(&self, memory: &Memory<S, C>) -> (Vec<S>, Vec<C>) {
        memory
            .visited
            .path()
            .map(|visit| (visit.state.clone(), visit.cost))
            .unzip()
    }

    /// Begins the next pass, and says whether that could find anything.
    #[cold]
    fn deepen<P: Problem>(&mut self, problem: &P, memory: &mut Memory<P::State, C>) -> bool
    where
        H: Heuristic<P::State, C>,
    {
        let Bound {
            rounding,
            least_cut,
            has_cut,
            ..
        } = self.bound;
        if !has_cut || !self.plan.allows(least_cut, rounding) {
            return false;
        }
        self.bound = Bound {
            most: least_cut,
            rounding,
            least_cut,
            has_cut: false,
        };
        memory.visited.begin_pass();
        for state in problem.starts() {
            if self.bound.admits(C::zero(), self.heuristic.of(&state)) {
                memory.waiting.push(Visit {
                    state,
                    cost: C::zero(),
                    depth: 0,
                    fits: true,
                });
            }
        }
        memory.waiting.reverse();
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
        memory: &mut Self::Memory,
        fuel: &mut usize,
        _: &mut V,
    ) -> Progress {
        self.search_on::<P, Weights>(problem, memory, fuel)
    }

    fn stats(&self, _: &Self::Memory) -> Stats {
        Stats {
            reached: self.visits,
            cost: self.cost.whole(),
            ..Stats::default()
        }
    }

    fn cost(&self) -> SumOf<P> {
        self.cost
    }

    fn goal(&self, _: &P, memory: &mut Self::Memory) -> P::State {
        memory
            .visited
            .path()
            .next_back()
            .expect("a goal was found")
            .state
            .clone()
    }
}

impl<P: Weighted, H: Heuristic<P::State, SumOf<P>>> Trace<P> for IdaStarRun<SumOf<P>, H> {
    type Metric = Weights;

    /// IDA* expands states again and again in any case, so it keeps no moves.
    fn path(&self, problem: &P, memory: &mut Self::Memory) -> Path<P::State, P::Move, SumOf<P>> {
        self.route(problem, memory)
            .with_moves::<P, Weights>(problem)
    }

    fn route(&self, _: &P, memory: &mut Self::Memory) -> Path<P::State, (), SumOf<P>> {
        let (states, costs) = self.way_to_goal(memory);
        Path::route(states, costs)
    }

    fn begin_again(&mut self, _: &P, memory: &mut Self::Memory) {
        memory.waiting.clear();
        self.bound = Bound::first(self.bound.rounding);
        self.visits = 0;
    }
}
