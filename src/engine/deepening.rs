//! IDA*: depth-first passes under a rising bound, with no mark for any state that is not on the current path.

use super::best_first::Estimate;
use super::expand::{Beside, SumOf, Weights, for_each_move};
use super::{Path, Progress, Run, Stats, Witness};
use crate::problem::{Arithmetic, Cost, Sum, Weighted};
use crate::state::State;
use crate::store::{Stack, push_if};
use alloc::vec::Vec;

/// A state within the bound, which waits to be visited.
struct Waiting<S, C> {
    state: S,
    cost: C,
    depth: usize,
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

/// The bound of one pass, and what it has shut out. Both are merits of a cost and its estimate together.
#[derive(Clone, Copy)]
struct Bound<C: Sum> {
    least: C::Merit,
    best_cut: C::Merit,
    has_cut: bool,
}

impl<C: Sum> Bound<C> {
    fn at(least: C::Merit) -> Self {
        Self { least, best_cut: C::Merit::default(), has_cut: false }
    }

    #[inline(always)]
    fn admits(&mut self, cost: C, left: C) -> bool {
        let (total, fits) = cost.plus(left);
        let merit = total.blurred().merit();
        if fits && merit < self.least {
            (self.has_cut, self.best_cut) = (true, self.best_cut.max(merit));
            return false;
        }
        fits
    }
}

pub struct Deepening<C: Sum, H> {
    estimate: H,
    max_cost: Option<C>,
    bound: Bound<C>,
    cost: C,
    visits: u64,
}

impl<C: Sum, H> Deepening<C, H> {
    pub fn begin<S: State>(estimate: H, memory: &mut Memory<S, C>, max_cost: Option<C>) -> Self {
        memory.path.truncate(0);
        memory.waiting.clear();
        // As if a pass had just shut out a state that costs nothing.
        let free = C::default().blurred().merit();
        Self {
            estimate,
            max_cost,
            bound: Bound { least: free, best_cut: free, has_cut: true },
            cost: C::default(),
            visits: 0,
        }
    }

    /// Begins the next pass, if it could find anything.
    fn deepen<P: Weighted>(&mut self, problem: &P, waiting: &mut Vec<Waiting<P::State, C>>) -> bool
    where
        H: Estimate<P::State, C>,
    {
        // Blurred twice, since rounding may lift an estimate one step above the true cost.
        let least = self.max_cost.map(|most| most.blurred().blurred().merit()).unwrap_or_default();
        if !self.bound.has_cut || self.bound.best_cut < least {
            return false;
        }
        self.bound = Bound::at(self.bound.best_cut);
        let starts = problem
            .starts()
            .into_iter()
            .filter(|start| self.bound.admits(C::default(), self.estimate.of(start)));
        waiting.extend(starts.map(|state| Waiting { state, cost: C::default(), depth: 0 }));
        true
    }

    /// Goes on with the pass, and returns `Spent` at its end.
    #[inline(always)]
    fn pass<P>(&mut self, problem: &P, memory: &mut Memory<P::State, C>, fuel: &mut usize) -> Progress
    where
        P: Weighted<Cost: Cost<Sum = C>>,
        H: Estimate<P::State, C>,
    {
        // As locals, these can stay in registers.
        let (mut waiting, mut bound, mut left) = (core::mem::take(&mut memory.waiting), self.bound, *fuel);
        let path = &mut memory.path;
        let progress = loop {
            if left == 0 {
                break Progress::OutOfFuel;
            }
            let Some(Waiting { state, cost, depth }) = waiting.pop() else { break Progress::Spent };
            left -= 1;
            path.truncate(depth);
            if !path.push_new(state, cost) {
                continue;
            }
            let (state, parent) = (path.state(depth), path.state(depth.saturating_sub(1)));
            if problem.is_goal(state) && self.may_end(problem, path) {
                break Progress::Found;
            }
            for_each_move::<P, Weights>(
                problem,
                state,
                #[inline(always)]
                |push, _| {
                    // The move back is by far the commonest cycle, and is not worth an estimate.
                    if push.to != *parent {
                        let cost = cost.plus(push.cost).0;
                        if bound.admits(cost, self.estimate.of(&push.to)) {
                            push_if(&mut waiting, true, Waiting { state: push.to, cost, depth: depth + 1 });
                        }
                    }
                },
            );
        };
        self.cost = path.iter().next_back().map(|(_, cost)| cost).unwrap_or_default();
        self.visits += (*fuel - left) as u64;
        (memory.waiting, self.bound, *fuel) = (waiting, bound, left);
        progress
    }

    /// Whether `path`, which ends at a goal, is cheap enough. Its sums saturate, so they are added again here.
    #[cold]
    fn may_end<P: Weighted<Cost: Cost<Sum = C>>>(&self, problem: &P, path: &Stack<P::State, C>) -> bool {
        let fits = path.iter().zip(path.iter().skip(1)).all(|((from, cost), (to, _))| {
            let mut fits = false;
            for_each_move::<P, Weights>(problem, from, |push, _| {
                fits |= push.to == *to && cost.plus(push.cost).1
            });
            fits
        });
        assert!(
            fits || self.max_cost.is_some(),
            "overflow: the cheapest path costs more than its type can hold"
        );
        fits && self.max_cost.is_none_or(|most| path.iter().all(|(_, cost)| cost <= most))
    }
}

impl<P: Weighted, H: Estimate<P::State, SumOf<P>>> Run<P> for Deepening<SumOf<P>, H> {
    type Sum = SumOf<P>;
    type Memory = Memory<P::State, SumOf<P>>;

    fn advance<W: Witness<P::State, SumOf<P>>>(
        &mut self,
        problem: &P,
        memory: &mut Self::Memory,
        fuel: &mut usize,
        _: &mut W,
    ) -> Progress {
        loop {
            let progress = problem.beside(
                self,
                memory,
                #[inline(always)]
                |problem, run, memory| run.pass(problem, memory, fuel),
            );
            if progress != Progress::Spent || !self.deepen(problem, &mut memory.waiting) {
                return progress;
            }
        }
    }

    fn stats(&self, _: &Self::Memory) -> Stats {
        Stats { reached: self.visits, hashed: 0, cost: self.cost.bucket(0) }
    }

    fn cost(&self) -> SumOf<P> {
        self.cost
    }

    fn goal(&self, _: &P, memory: &mut Self::Memory) -> P::State {
        memory.path.iter().next_back().expect("a goal was found").0.clone()
    }

    fn path(&self, problem: &P, memory: &mut Self::Memory) -> Path<P::State, P::Move, SumOf<P>> {
        Path::through::<P, Weights>(problem, memory.path.iter().map(|(state, _)| state))
    }
}
