//! Breadth-first search whose layers are bit sets, so that it holds no state at all.
//!
//! A layer is expanded in the order of its indices, and a move only sets a bit. What was seen before is masked out
//! afterwards, a word at a time. A narrow layer comes with a list of its words, so it does not pay for the whole space.

#[cfg(feature = "rayon")]
mod parallel;
mod scan;
mod scanner;
mod sets;

use super::expand::Unit;
use super::field::{DistanceField, Parents, Settled};
use super::run::{Goals, Plan, Progress, Run, Settle, Stats};
use super::stopped::Stopped;
use super::visitor::Visitor;
use crate::problem::Problem;
use crate::state::{Decode, State};
use crate::store::Lifespan;
use alloc::vec::Vec;
use scan::{Scan, Tally, Task, decode};
use scanner::Scanner;
use sets::{Sets, WORD};

#[cfg(feature = "rayon")]
pub use parallel::ParallelScanner;
pub use scanner::SerialScanner;

pub struct DenseRun<S: State, C> {
    plan: Plan<u64>,
    bounds: S::Bounds,
    scanner: C,
    cost: u64,
    /// How many states lie before the layer in hand, and in it.
    behind: u64,
    count: u64,
    is_shown: bool,
    /// What has been done of that layer.
    done: Tally,
    failure: Option<Stopped>,
}

impl<S: Decode, C> DenseRun<S, C> {
    pub fn begin<P: Problem<State = S>>(problem: &P, sets: &mut Sets, plan: Plan<u64>) -> Self
    where
        C: Scanner<P>,
    {
        let bounds = problem.bounds();
        let starts = problem
            .starts()
            .into_iter()
            .map(|start| start.flat_index(&bounds));
        let (count, failure) = match sets.begin(
            S::flat_len(&bounds),
            plan.lifespan == Lifespan::Reused,
            starts,
        ) {
            Ok(count) => (count, None),
            Err(failure) => (0, Some(failure)),
        };
        Self {
            plan,
            bounds,
            scanner: C::default(),
            cost: 0,
            behind: 0,
            count,
            is_shown: false,
            done: Tally::default(),
            failure,
        }
    }

    /// Goes on with the layer in hand, and says whether it got to the end or to a goal.
    fn work_through_layer<P: Problem<State = S>>(
        &mut self,
        problem: &P,
        sets: &mut Sets,
        fuel: &mut usize,
    ) -> bool
    where
        C: Scanner<P>,
    {
        let task = Task {
            tests: self.plan.goals != Goals::Ignore,
            expands: self.plan.max_cost != Some(self.cost),
        };
        while self.done.states < self.count
            && self.done.goal.is_none()
            && (task.tests || task.expands)
        {
            let more = if *fuel == 0 {
                return false;
            } else if sets.is_narrow() {
                let (layer, listed, mut next) = sets.narrow();
                let positions = self.done.end..listed.len() * WORD;
                Scan {
                    task,
                    layer,
                    listed: Some(listed),
                    positions,
                    fuel: *fuel,
                }
                .run(problem, &mut next)
            } else {
                self.scanner
                    .expand(problem, task, sets, self.done.end, *fuel)
            };
            *fuel = fuel.saturating_sub(more.states.try_into().unwrap_or(usize::MAX));
            self.done = self.done.and(more);
        }
        true
    }
}

impl<P: Problem<State: Decode>, C: Scanner<P>> Run<P> for DenseRun<P::State, C> {
    type Sum = u64;
    type Memory = Sets;

    fn advance<V: Visitor<P::State, u64>>(
        &mut self,
        problem: &P,
        sets: &mut Sets,
        fuel: &mut usize,
        visitor: &mut V,
    ) -> Progress {
        loop {
            if let Some(failure) = self.failure {
                return Progress::Failed(failure);
            } else if self.count == 0 {
                self.cost = self.cost.saturating_sub(1);
                return Progress::Spent;
            }
            if V::LOOKS && !core::mem::replace(&mut self.is_shown, true) {
                let decode = |index| decode::<P::State>(index, &self.bounds);
                if let Err(failure) = visitor.visit_indices(
                    self.cost,
                    self.count,
                    |visit| sets.for_each_batch(visit),
                    decode,
                ) {
                    return Progress::Failed(failure);
                } else if self.plan.by_layer {
                    return Progress::Layer;
                }
            }

            if !self.work_through_layer(problem, sets, fuel) {
                return Progress::OutOfFuel;
            }
            // A goal wins over a move out of bounds from its own layer, so that the order within the layer does not matter.
            if self.done.goal.is_some() && self.plan.at_goal(self.cost).is_some() {
                return Progress::Found;
            }
            self.behind += self.count;
            if self.plan.max_cost == Some(self.cost) {
                self.done = Tally::default();
                return Progress::Spent;
            }
            self.failure = self.done.has_left_bounds.then_some(Stopped::OutOfBounds);
            self.scanner.hand_in(sets);
            self.count = sets.open_next_layer();
            self.cost += 1;
            self.is_shown = false;
            self.done = Tally::default();
        }
    }

    fn stats(&self, _: &Sets) -> Stats {
        // A layer has no order, so its goal counts as its first state. Nor may the answer hang on how far other threads got.
        let within = if self.done.goal.is_some() {
            1
        } else {
            self.done.states * u64::from(self.plan.goals == Goals::Ignore)
        };
        Stats {
            reached: self.behind + within,
            cost: self.cost,
            ..Stats::default()
        }
    }

    fn cost(&self) -> u64 {
        self.cost
    }

    fn goal(&self, _: &P, _: &mut Sets) -> P::State {
        decode(self.done.goal.expect("a goal was found"), &self.bounds)
    }
}

impl<P: Problem<State: Decode>, C: Scanner<P>> Settle<P> for DenseRun<P::State, C> {
    type Metric = Unit;

    /// It has no parents, and no question that needs them is open to this engine.
    fn field(
        &self,
        problem: &P,
        _: &mut Sets,
        visited: Settled<P::State, u64>,
    ) -> DistanceField<P::State, u64> {
        visited.into_field(problem.bounds(), Parents::Stored(Vec::new()))
    }
}
