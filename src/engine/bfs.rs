//! Breadth-first search, one layer at a time.
//!
//! Every move costs one, so the first visit to a state is the cheapest, and a single bit is all that the search
//! must remember about it. The nodes, in the order that they were visited, are the queue.

use super::expand::{Batch, Expand, Expander, Serial, Unit};
use super::field::{DistanceField, Parents, Settled};
use super::path::Path;
use super::run::{Goals, Keep, Plan, Progress, Recall, Resume, Run, Settle, Stats, Trace};
use super::visitor::Visitor;
use crate::problem::{Edge, Problem};
use crate::state::State;
use crate::store::{CloneMoves, ReadMove, SkipMoves, TakeMoves, Tree, Visited};
use alloc::vec::Vec;
use core::mem::{replace, take};

/// Whether it pays to move the rest of a queue of `len` nodes to the front, over those that have been `expanded`.
#[inline]
fn is_worth_forgetting(expanded: usize, len: usize) -> bool {
    /// Fewer nodes than this fit the nearest cache anyway.
    const FEW_NODES: usize = 1024;
    expanded > FEW_NODES.max(len / 2)
}

#[derive(Clone)]
pub struct BfsRun<S: State, X = Serial> {
    pub(super) expander: X,
    bounds: S::Bounds,
    plan: Plan<u64>,
    /// The cost of the layer being filled, which runs from the node `layer` to the last.
    cost: u64,
    layer: usize,
    /// Whether the layer being filled is complete, and has been reported.
    is_reported: bool,
    /// The next node to test for a goal and show to the visitor, and the next to expand.
    tested: usize,
    expanded: usize,
    /// How many nodes have been forgotten, from the front of the queue.
    forgotten: u64,
    /// Whether the last node that was tested is a goal.
    is_at_goal: bool,
}

impl<S: State, X: Default> BfsRun<S, X> {
    pub fn begin<P: Problem<State = S>>(
        problem: &P,
        visited: &mut Visited<S, P::Move>,
        plan: Plan<u64>,
    ) -> Self {
        let mut run = Self::empty(problem.bounds(), visited, plan);
        if !plan.waits_for_starts {
            run.start_from(visited, problem.starts());
        }
        run
    }

    pub fn empty<M>(bounds: S::Bounds, visited: &mut Visited<S, M>, plan: Plan<u64>) -> Self {
        visited.reset(&bounds, plan.keep >= Keep::Path, plan.lifespan);
        Self {
            expander: X::default(),
            bounds,
            plan,
            cost: 0,
            layer: 0,
            is_reported: false,
            tested: 0,
            expanded: 0,
            forgotten: 0,
            is_at_goal: false,
        }
    }

    /// Sets an empty or spent search going from those of `starts` that are new, and says whether any are.
    pub fn start_from<M>(
        &mut self,
        visited: &mut Visited<S, M>,
        starts: impl IntoIterator<Item = S>,
    ) -> bool {
        self.cost = 0;
        self.layer = self.tested;
        self.expanded = self.tested;
        for start in starts {
            visited.add_start(&self.bounds, start);
        }
        visited.len() > self.tested
    }

    /// [`Run::advance`], with any test for goals.
    pub fn advance_until<P: Problem<State = S>, M, V: Visitor<S, u64>>(
        &mut self,
        problem: &P,
        visited: &mut Visited<S, M>,
        fuel: &mut usize,
        visitor: &mut V,
        is_goal: impl Fn(&S) -> bool,
    ) -> Progress
    where
        X: Expander<P, M>,
    {
        let mut edges = take(&mut visited.edges);
        let progress = problem.run_beside(|problem| {
            self.search(problem, visited, &mut edges, fuel, visitor, is_goal)
        });
        visited.edges = edges;
        self.is_at_goal = self.plan.is_goal(progress);
        if self.plan.is_counted {
            visited.count_out_of_bounds(&self.bounds);
        }
        progress
    }

    #[inline]
    fn search<P: Problem<State = S>, M, V: Visitor<S, u64>, G: Fn(&S) -> bool>(
        &mut self,
        problem: &P,
        visited: &mut Visited<S, M>,
        edges: &mut Vec<Edge<M, S>>,
        fuel: &mut usize,
        visitor: &mut V,
        is_goal: G,
    ) -> Progress
    where
        X: Expander<P, M>,
    {
        loop {
            // A state is tested as soon as it is reached, which spares the rest of the layer before it.
            let newest = self.tested..visited.len();
            if self.plan.goals != Goals::Ignore
                && let Some(goal) = visited.find(self.tested, &is_goal)
                && let Some(news) = self.plan.at_goal(self.cost)
            {
                self.tested = goal + 1;
                return news;
            }
            self.tested = newest.end;
            if V::LOOKS
                && self.plan.is_visited
                && let Err(failure) =
                    visitor.visit(self.cost, newest.map(|node| visited.state(node)))
            {
                return Progress::Failed(failure);
            }
            if *fuel == 0 {
                return Progress::OutOfFuel;
            }
            if self.expanded == self.layer
                && let Some(news) = self.open_next_layer(visited)
            {
                return news;
            }

            let batch = Batch {
                visited: Some(visited.set()),
                ..Batch::new(self.expanded..self.layer, |node| visited.state(node))
            };
            let end = self.expander.expand(problem, batch, edges, *fuel).end;
            let expanded = end - replace(&mut self.expanded, end);
            visited.add_all(&self.bounds, edges);
            *fuel = fuel.saturating_sub(expanded.max(visited.len() - self.tested));
        }
    }

    /// The layer being filled is complete. This begins to expand it, unless there is news to give.
    #[inline]
    fn open_next_layer<M>(&mut self, visited: &mut Visited<S, M>) -> Option<Progress> {
        if self.layer == self.tested {
            self.cost = self.cost.saturating_sub(1);
            return Some(Progress::Spent);
        }
        if self.plan.by_layer {
            self.is_reported = !self.is_reported;
            if self.is_reported {
                return Some(Progress::Layer);
            }
        }
        if self.plan.max_cost == Some(self.cost) {
            return Some(Progress::Spent);
        }
        if self.plan.keep < Keep::Path
            && is_worth_forgetting(self.expanded, self.tested)
            && visited.forget(self.expanded)
        {
            self.forgotten += self.expanded as u64;
            self.tested -= take(&mut self.expanded);
        }
        self.layer = self.tested;
        self.cost += 1;
        None
    }

    #[inline]
    pub fn has_reached<M>(&self, visited: &Visited<S, M>, state: &S) -> bool {
        visited.set().contains(&self.bounds, state)
    }

    pub fn stats<M>(&self, visited: &Visited<S, M>) -> Stats {
        // States that came after the goal don't count, or `max_states` would depend on the size of a batch.
        let held = if self.is_at_goal {
            self.tested
        } else {
            visited.len()
        };
        let reached = self.forgotten + held as u64;
        let hashed = visited.out_of_bounds().min(reached);
        Stats {
            reached,
            hashed,
            interned: visited.interned().min(reached),
            cost: self.cost,
        }
    }

    /// After a goal: that state.
    pub fn found<'a, M>(&self, visited: &'a Visited<S, M>) -> &'a S {
        visited.state(self.tested - 1)
    }

    /// After a goal: the path to it, with its moves as `read` gives them.
    pub fn trace<M, R: ReadMove<M>>(
        &self,
        visited: &mut Visited<S, M>,
        read: R,
    ) -> Path<S, R::Move> {
        let (states, moves) = visited.trace(self.tested - 1, self.cost as usize, read, |()| {});
        Path::counted(states, moves)
    }

    /// A path to any state that has been reached.
    pub fn trace_to<M, R: ReadMove<M>>(
        &self,
        visited: &mut Visited<S, M>,
        end: &S,
        read: R,
    ) -> Path<S, R::Move> {
        let node = (0..visited.len()).rfind(|&node| visited.state(node) == end);
        let node =
            node.expect("a law of State is broken: flat_index gave two states the same index");
        let (states, moves) = visited.trace(node, self.cost as usize, read, |()| {});
        Path::counted(states, moves)
    }
}

impl<P: Problem, X: Expander<P> + Default> Run<P> for BfsRun<P::State, X> {
    type Sum = u64;
    type Memory = Visited<P::State, P::Move>;

    fn advance<V: Visitor<P::State, u64>>(
        &mut self,
        problem: &P,
        visited: &mut Self::Memory,
        fuel: &mut usize,
        visitor: &mut V,
    ) -> Progress {
        self.advance_until(problem, visited, fuel, visitor, |state| {
            problem.is_goal(state)
        })
    }

    fn stats(&self, visited: &Self::Memory) -> Stats {
        self.stats(visited)
    }

    fn cost(&self) -> u64 {
        self.cost
    }

    fn goal(&self, _: &P, visited: &mut Self::Memory) -> P::State {
        self.found(visited).clone()
    }
}

impl<P: Problem, X: Expander<P> + Default> Trace<P> for BfsRun<P::State, X> {
    type Metric = Unit;

    fn path(&self, _: &P, visited: &mut Self::Memory) -> Path<P::State, P::Move> {
        self.trace(visited, TakeMoves)
    }

    fn route(&self, _: &P, visited: &mut Self::Memory) -> Path<P::State, ()> {
        self.trace(visited, SkipMoves)
    }

    fn begin_again(&mut self, problem: &P, visited: &mut Self::Memory) {
        *self = Self::begin(problem, visited, self.plan);
    }
}

impl<P: Problem, X: Expander<P> + Default> Recall<P> for BfsRun<P::State, X> {
    fn copy_path(&self, visited: &mut Self::Memory) -> Path<P::State, P::Move>
    where
        P::Move: Clone,
    {
        self.trace(visited, CloneMoves)
    }
}

impl<P: Problem, X: Expander<P> + Default> Resume<P> for BfsRun<P::State, X> {
    fn resume_from(&mut self, visited: &mut Self::Memory, start: P::State) -> bool {
        !self.has_reached(visited, &start) && self.start_from(visited, [start])
    }
}

impl<P: Problem, X: Expander<P> + Default> Settle<P> for BfsRun<P::State, X> {
    type Metric = Unit;

    fn field(
        &self,
        problem: &P,
        visited: &mut Self::Memory,
        _: Settled<P::State, u64>,
    ) -> DistanceField<P::State, u64> {
        let (states, parents) = visited.take();
        let mut costs: Vec<u64> = Vec::with_capacity(parents.len());
        let mut cost = 0;
        while costs.len() < parents.len() {
            // A layer ends at the first node whose parent is in it. A start's parent wraps round to come first.
            let is_in_layer = |parent: &&u32| parent.wrapping_add(1) as usize <= costs.len();
            let len = parents[costs.len()..]
                .iter()
                .take_while(is_in_layer)
                .count();
            costs.resize(costs.len() + len, cost);
            cost += 1;
        }
        DistanceField::new(problem.bounds(), states, costs, Parents::Stored(parents))
    }
}
