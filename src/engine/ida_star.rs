//! IDA*: depth-first passes under a rising bound, which remember little but the ways to the nodes that wait.
//!
//! It takes a batch of the deepest nodes at a time, so that their heuristics overlap and the bound is tested with no
//! branch. Up to a batch at each depth may be wasted when a goal is found, so batches grow only as the visits do.

use super::expand::{Batch, Edges, Expand, Expander, Metric, Serial, Weights};
use super::heuristic::Heuristic;
use super::path::Path;
use super::run::{Plan, Progress, Run, Stats, Trace};
use super::visitor::Visitor;
use crate::problem::{Arithmetic, Cost, Problem, Sum, SumOf, Weighted};
use crate::state::State;
use crate::store::{NO_PARENT, Transpositions, Visit};
use alloc::vec::Vec;
use core::hint::select_unpredictable;
use core::mem::take;

const BATCH: usize = 32;

pub struct Memory<S, C> {
    tree: Transpositions<S, C>,
    /// The nodes within the bound that are yet to be taken, the deepest last; and those that have been.
    waiting: Vec<u32>,
    batch: Vec<u32>,
    /// Scratch: the places of some edges, and what they cost.
    steps: Vec<(u32, C)>,
}

impl<S, C> Default for Memory<S, C> {
    fn default() -> Self {
        let (tree, waiting, batch, steps) = Default::default();
        Self { tree, waiting, batch, steps }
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
        Self { most: C::default(), rounding, least_cut: C::default(), has_cut: true }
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
    cost: C,
    visits: u64,
    /// How many nodes of the batch have been expanded, and how many children they have added.
    expanded: usize,
    children: usize,
    goal: u32,
}

impl<C: Sum, H> IdaStarRun<C, H> {
    pub fn with_heuristic<G>(self, heuristic: G) -> IdaStarRun<C, G> {
        let Self { plan, bound, cost, visits, expanded, children, goal, .. } = self;
        IdaStarRun { heuristic, plan, bound, cost, visits, expanded, children, goal }
    }

    pub fn begin<P>(_: &P, heuristic: H, memory: &mut Memory<P::State, C>, plan: Plan<C>) -> Self
    where
        P: Weighted<Cost: Cost<Sum = C>>,
        H: Heuristic<P::State, C>,
    {
        Self::new(heuristic.rounding().min_max(P::Cost::ROUNDING).1, heuristic, memory, plan)
    }
}

impl<C: Arithmetic + Default, H> IdaStarRun<C, H> {
    pub fn new<S>(rounding: C, heuristic: H, memory: &mut Memory<S, C>, plan: Plan<C>) -> Self {
        memory.batch.clear();
        memory.waiting.clear();
        let bound = Bound::first(rounding);
        Self { heuristic, plan, bound, cost: C::default(), visits: 0, expanded: 0, children: 0, goal: 0 }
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
        let mut edges = Vec::new();
        while *fuel > 0 {
            if self.expanded == memory.batch.len() {
                while memory.waiting.is_empty() {
                    if !self.deepen(problem, memory) {
                        return Progress::Spent;
                    }
                }
                self.take_batch(memory);
                for &node in memory.batch.iter().rev() {
                    let Visit { cost, fits, .. } = memory.tree.visits[node as usize];
                    if problem.is_goal(&memory.tree.states[node as usize]) && self.may_end(cost, fits) {
                        (self.goal, self.cost, self.visits) = (node, cost, self.visits + 1);
                        return Progress::Found;
                    }
                }
            }
            let range = self.expanded..memory.batch.len().min(self.expanded.saturating_add(*fuel));
            let batch = Batch::new(range, |place| &memory.tree.states[memory.batch[place] as usize]);
            let end = problem.run_beside(|problem| Serial.expand(problem, batch, &mut edges, *fuel).end);
            let expanded = end - self.expanded;
            self.relax::<P, K>(problem, memory, &mut edges);
            (self.expanded, self.visits) = (self.expanded + expanded, self.visits + expanded as u64);
            *fuel -= expanded;
        }
        Progress::OutOfFuel
    }

    /// After `Found`: the states of the path, and the cost at each.
    pub fn way_to_goal<S: State>(&self, Memory { tree, .. }: &Memory<S, C>) -> (Vec<S>, Vec<C>) {
        let way = Vec::from_iter(tree.way_back(self.goal));
        way.iter().rev().map(|&node| (tree.states[node].clone(), tree.visits[node].cost)).unzip()
    }

    /// Begins the next pass, if it could find anything.
    fn deepen<P: Problem>(&mut self, problem: &P, memory: &mut Memory<P::State, C>) -> bool
    where
        H: Heuristic<P::State, C>,
    {
        let Bound { rounding, least_cut, has_cut, .. } = self.bound;
        if !has_cut || !self.plan.allows(least_cut, rounding) {
            return false;
        }
        self.bound = Bound { most: least_cut, rounding, least_cut, has_cut: false };
        let start = Visit { cost: C::default(), parent: NO_PARENT, depth: 0, fits: true };
        memory.tree.clear();
        let starts = problem.starts().into_iter();
        memory
            .tree
            .states
            .extend(starts.filter(|state| self.bound.admits(start.cost, self.heuristic.of(state))));
        memory.tree.visits.resize(memory.tree.states.len(), start);
        memory.tree.link(&mut memory.waiting);
        true
    }

    /// Makes the deepest few nodes the batch, whatever the fuel, so that limits do not change the path.
    fn take_batch<S: State>(&mut self, Memory { tree, waiting, batch, .. }: &mut Memory<S, C>) {
        tree.tidy(waiting);
        let Visit { cost, depth, .. } = tree.visits[waiting[waiting.len() - 1] as usize];
        // Where nodes have very many children, a full batch would hold too many at each depth.
        let most =
            if take(&mut self.children) > 8 * BATCH { batch.len().div_ceil(2) } else { 2 * batch.len() };
        let wanted = most.clamp(1, BATCH);
        let is_repaid = self.visits >= 8 * (wanted as u64 - 1) * u64::from(depth + 1);
        let len = if is_repaid { wanted } else { most / 2 };
        batch.clear();
        batch.extend(waiting.drain(waiting.len().saturating_sub(len)..));
        (self.cost, self.expanded) = (cost, 0);
    }

    /// Adds the nodes that `edges` lead to, if they are within the bound, and empties it.
    #[inline(never)]
    fn relax<P, K>(&mut self, problem: &P, memory: &mut Memory<P::State, C>, edges: &mut Edges<P>)
    where
        P: Problem,
        K: Metric<P, Sum = C>,
        H: Heuristic<P::State, C>,
    {
        let kept = self.sift::<P, K>(problem, memory, edges);
        let Memory { tree, waiting, batch, steps } = memory;
        let (steps, first) = (&steps[..kept], waiting.len());
        let held = tree.visits.len();
        tree.visits.resize(held + kept, Visit::default());
        let (old, new) = tree.visits.split_at_mut(held);
        for (to, (visit, &(place, step))) in new.iter_mut().zip(steps).enumerate() {
            let parent = batch[edges[place as usize].from()];
            let Visit { cost, depth, fits, .. } = old[parent as usize];
            let (cost, still_fits) = cost.plus(step);
            *visit = Visit { cost, parent, depth: depth + 1, fits: fits & still_fits };
            edges.swap(to, place as usize);
        }
        edges.truncate(kept);
        tree.states.extend(edges.drain(..).map(|edge| edge.to));
        tree.link(waiting);
        self.children += waiting.len() - first;
    }

    /// Lists the place and the cost of each edge that is within the bound, and returns how many they are.
    #[inline(never)]
    fn sift<P, K>(&mut self, problem: &P, memory: &mut Memory<P::State, C>, edges: &Edges<P>) -> usize
    where
        P: Problem,
        K: Metric<P, Sum = C>,
        H: Heuristic<P::State, C>,
    {
        let Memory { tree: Transpositions { states, visits, .. }, batch, steps, .. } = memory;
        let (mut froms, mut befores, mut costs) =
            ([&states[0]; BATCH], [&states[0]; BATCH], [C::default(); BATCH]);
        for (place, &node) in batch.iter().enumerate().take(BATCH) {
            let Visit { cost, parent, .. } = visits[node as usize];
            (froms[place], befores[place], costs[place]) =
                (&states[node as usize], &states[node.min(parent) as usize], cost);
        }
        steps.resize(steps.len().max(edges.len()), Default::default());
        let (steps, mut bound, mut onward, mut kept) = (&mut steps[..], self.bound, 0, 0);
        // The move back is by far the commonest cycle, and is not worth a heuristic.
        for (edge, place) in edges.iter().zip(0..) {
            steps[onward].0 = place;
            onward += usize::from(edge.to != *befores[edge.from() % BATCH]);
        }
        for count in 0..onward {
            let place = steps[count].0;
            let (edge, from) = (&edges[place as usize], edges[place as usize].from() % BATCH);
            if let Some(step) = K::cost(problem, froms[from], edge) {
                steps[kept] = (place, step);
                kept += usize::from(bound.admits(costs[from].plus(step).0, self.heuristic.of(&edge.to)));
            }
        }
        self.bound = bound;
        kept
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
        Stats { reached: self.visits, cost: self.cost.whole(), ..Stats::default() }
    }

    fn cost(&self) -> SumOf<P> {
        self.cost
    }

    fn goal(&self, _: &P, memory: &mut Self::Memory) -> P::State {
        memory.tree.states[self.goal as usize].clone()
    }
}

impl<P: Weighted, H: Heuristic<P::State, SumOf<P>>> Trace<P> for IdaStarRun<SumOf<P>, H> {
    type Metric = Weights;

    /// IDA* expands states again and again in any case, so it keeps no moves.
    fn path(&self, problem: &P, memory: &mut Self::Memory) -> Path<P::State, P::Move, SumOf<P>> {
        self.route(problem, memory).with_moves::<P, Weights>(problem)
    }

    fn route(&self, _: &P, memory: &mut Self::Memory) -> Path<P::State, (), SumOf<P>> {
        let (states, costs) = self.way_to_goal(memory);
        Path::route(states, costs)
    }

    fn begin_again(&mut self, _: &P, memory: &mut Self::Memory) {
        memory.batch.clear();
        memory.waiting.clear();
        (self.bound, self.visits, self.expanded, self.children) =
            (Bound::first(self.bound.rounding), 0, 0, 0);
    }
}
