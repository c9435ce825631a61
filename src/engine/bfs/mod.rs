//! Breadth-first search, one layer at a time.
//!
//! Every move costs one, so the first visit to a state is the cheapest, and a single bit is all that the search must
//! remember about it. The states, in the order that they were visited, are the queue.

mod expander;
#[cfg(feature = "rayon")]
mod parallel;

use super::expand::{Edges, Unit, small_buffer};
use super::field::{Field, Parents, Settled};
use super::path::Path;
use super::run::{Goals, IMPURE, Keep, Plan, Progress, Recall, Resume, Run, Settle, Stats, Trace};
use super::visitor::Visitor;
use crate::problem::Problem;
use crate::state::State;
use crate::store::Visited;
use alloc::vec::Vec;
use core::mem::take;
use expander::{Expander, Job, SerialExpander};

#[cfg(feature = "rayon")]
pub use parallel::ParallelExpander;

/// Fewer expanded states than this are not worth forgetting.
const FEW: usize = 1024;

pub struct BfsRun<S: State, T = SerialExpander> {
    expander: T,
    bounds: S::Bounds,
    plan: Plan<u64>,
    /// The cost of the layer being filled, which runs from `layer` to the end of the queue.
    cost: u64,
    layer: usize,
    is_reported: bool,
    /// The next state to expand, and the next to test for a goal and show to the visitor.
    unexpanded: usize,
    untested: usize,
    is_found: bool,
    /// How many states have been forgotten, from the front of the queue.
    forgotten: u64,
}

impl<S: State, T: Default> BfsRun<S, T> {
    pub fn begin<P: Problem<State = S>>(problem: &P, visited: &mut Visited<S>, plan: Plan<u64>) -> Self {
        let mut run = Self::empty(problem.bounds(), visited, plan);
        if !plan.waits_for_starts {
            run.start_from(visited, problem.starts());
        }
        run
    }

    pub fn empty(bounds: S::Bounds, visited: &mut Visited<S>, plan: Plan<u64>) -> Self {
        visited.reset(&bounds, plan.keep >= Keep::Path, plan.is_reused);
        let (cost, layer, is_reported, unexpanded, untested, is_found, forgotten) = Default::default();
        Self {
            expander: T::default(),
            bounds,
            plan,
            cost,
            layer,
            is_reported,
            unexpanded,
            untested,
            is_found,
            forgotten,
        }
    }

    /// Sets an empty or spent search going, from those of `starts` that are new.
    pub fn start_from(&mut self, visited: &mut Visited<S>, starts: impl IntoIterator<Item = S>) {
        (self.cost, self.layer, self.unexpanded) = (0, self.untested, self.untested);
        starts.into_iter().for_each(|start| visited.add_start(&self.bounds, start));
    }

    /// [`Run::advance`], with any test for goals.
    pub fn advance_until<P: Problem<State = S>>(
        &mut self,
        (problem, edges): (&P, &mut Edges<P>),
        visited: &mut Visited<S>,
        fuel: &mut usize,
        visitor: &mut impl Visitor<S, u64>,
        is_goal: impl Fn(&S) -> bool,
    ) -> Progress
    where
        T: Expander<P>,
    {
        let progress = loop {
            let states = visited.states();
            let newest = &states[self.untested..];
            if self.plan.goals != Goals::Ignore
                && let Some(offset) = newest.iter().position(&is_goal)
                && self.plan.ends_at_goal(self.cost)
            {
                (self.untested, self.is_found) = (self.untested + offset + 1, true);
                break Progress::Found;
            }
            self.untested = states.len();
            if self.plan.is_visited
                && let Err(failure) = visitor.visit(self.cost, newest.iter())
            {
                break Progress::Failed(failure);
            }
            if *fuel == 0 {
                break Progress::OutOfFuel;
            }
            if self.unexpanded == self.layer
                && let Some(news) = self.close_layer()
            {
                break news;
            }

            let job = Job { problem, bounds: &self.bounds, visited, places: self.unexpanded..self.layer };
            let expanded = self.expander.expand(job, edges, *fuel);
            self.unexpanded += expanded;
            *fuel = fuel.saturating_sub(expanded.max(visited.states().len() - self.untested));
            if self.unexpanded > FEW.max(self.untested / 2) && visited.forget(self.unexpanded) {
                let count = take(&mut self.unexpanded);
                (self.layer, self.untested) = (self.layer - count, self.untested - count);
                self.forgotten += count as u64;
            }
        };
        if self.plan.is_counted {
            visited.numbering.count_strays(&self.bounds);
        }
        progress
    }

    /// Closes the layer being filled, which is complete, and opens the next unless there is news to give first.
    #[inline]
    fn close_layer(&mut self) -> Option<Progress> {
        if self.layer == self.untested {
            self.cost = self.cost.saturating_sub(1);
            return Some(Progress::Spent);
        }
        self.is_reported = self.plan.by_layer && !self.is_reported;
        if self.is_reported {
            return Some(Progress::Layer);
        } else if self.plan.max_cost == Some(self.cost) {
            return Some(Progress::Spent);
        }
        (self.layer, self.cost) = (self.untested, self.cost + 1);
        None
    }

    #[inline]
    pub fn has_reached(&self, visited: &Visited<S>, state: &S) -> bool {
        visited.contains(&self.bounds, state)
    }

    pub fn stats(&self, visited: &Visited<S>) -> Stats {
        // States that came after the goal don't count, or `max_states` would depend on the size of a batch.
        let reached =
            self.forgotten + if self.is_found { self.untested } else { visited.states().len() } as u64;
        Stats { reached, hashed: visited.numbering.strays().min(reached), cost: self.cost }
    }

    /// After `Found`: the goal.
    pub fn found<'a>(&self, visited: &'a Visited<S>) -> &'a S {
        &visited.states()[self.untested - 1]
    }

    /// After `Found`: the states from a start to the goal.
    pub fn way_to_goal(&self, visited: &Visited<S>) -> Vec<S> {
        let mut states = visited.way_back(self.untested - 1, self.cost);
        states.reverse();
        states
    }

    /// The states from `end`, which must be in the last layer, back to a start.
    pub fn way_back(&self, visited: &Visited<S>, end: &S) -> Vec<S> {
        let place = visited.states().iter().rposition(|state| state == end);
        visited.way_back(
            place.expect("a law of State is broken: flat_index gave two states the same index"),
            self.cost,
        )
    }
}

impl<P: Problem, T: Expander<P>> Run<P> for BfsRun<P::State, T> {
    type Sum = u64;
    type Memory = Visited<P::State>;

    fn advance<V: Visitor<P::State, u64>>(
        &mut self,
        problem: &P,
        visited: &mut Self::Memory,
        fuel: &mut usize,
        visitor: &mut V,
    ) -> Progress {
        self.advance_until((problem, &mut small_buffer()), visited, fuel, visitor, |state| {
            problem.is_goal(state)
        })
    }

    fn stats(&self, visited: &Self::Memory) -> Stats {
        self.stats(visited)
    }

    fn cost(&self) -> u64 {
        self.cost
    }

    fn goal(&self, _: &P, visited: &Self::Memory) -> P::State {
        self.found(visited).clone()
    }
}

impl<P: Problem, T: Expander<P>> Trace<P> for BfsRun<P::State, T> {
    fn path(&self, problem: &P, visited: &Self::Memory) -> Option<Path<P::State, P::Move>> {
        Path::through::<P, Unit>(problem, self.way_to_goal(visited), Vec::new())
    }

    fn begin_again(&mut self, problem: &P, visited: &mut Self::Memory) {
        *self = Self::begin(problem, visited, self.plan);
    }
}

impl<P: Problem, T: Expander<P>> Recall<P> for BfsRun<P::State, T> {
    /// The list is in order and final, so no cost is needed.
    fn goals_from(
        &self,
        problem: &P,
        visited: &Self::Memory,
        first: usize,
        mut visit: impl FnMut(usize, u64),
    ) -> usize {
        let goals = visited.states()[first..].iter().zip(first..).filter(|(state, _)| problem.is_goal(state));
        goals.for_each(|(_, place)| visit(place, 0));
        visited.states().len()
    }

    fn path_to(&self, problem: &P, visited: &Self::Memory, place: usize) -> Option<Path<P::State, P::Move>> {
        let mut states = visited.way_back(place, visited.moves_to(place));
        states.reverse();
        Some(Path::through::<P, Unit>(problem, states, Vec::new()).expect(IMPURE))
    }
}

impl<P: Problem, T: Expander<P>> Resume<P> for BfsRun<P::State, T> {
    fn resume_from(&mut self, visited: &mut Self::Memory, start: P::State) -> bool {
        let is_new = !self.has_reached(visited, &start);
        if is_new {
            self.start_from(visited, [start]);
        }
        is_new
    }
}

impl<P: Problem, T: Expander<P>> Settle<P> for BfsRun<P::State, T> {
    type Metric = Unit;

    fn field(
        &self,
        problem: &P,
        visited: &mut Self::Memory,
        _: Settled<P::State, u64>,
    ) -> Field<P::State, u64> {
        let (states, parents) = visited.take();
        // A layer ends where the parents pass its start.
        let (mut costs, mut cost) = (Vec::with_capacity(parents.len()), 0);
        while costs.len() < parents.len() {
            let rest = &parents[costs.len()..];
            let len = rest.iter().take_while(|&&up| (up.wrapping_add(1) as usize) <= costs.len()).count();
            costs.resize(costs.len() + len, cost);
            cost += 1;
        }
        Field::new(problem.bounds(), states, costs, Parents::Stored(parents))
    }
}
