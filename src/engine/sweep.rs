//! Breadth-first search, one layer at a time, for moves that cost one or zero.
//!
//! States are admitted by rising cost, so the first visit to a state is the cheapest and one bit is all
//! that must be remembered about it. The list of admitted states is the queue. A free move admits its state
//! to the layer in hand. With free moves about, a paid move may not mark its state, since a free way there
//! can still turn up: the state is parked, and admitted when the layer is complete.

use super::field::{Field, Parents};
use super::metric::{Metric, Relax, expand};
use super::{Goals, Keep, Plan, Progress, Run, Stats, Survey, trace};
use crate::problem::Problem;
use crate::state::State;
use crate::store::{NOWHERE, Position, Seen, to_position};
use alloc::vec::Vec;
use core::marker::PhantomData;
use core::ops::Range;

/// The most states expanded between two looks at the goal and the fuel.
const BATCH: usize = 128;

/// What an expansion writes to.
struct Frontier<S: State> {
    seen: Seen<S>,
    parked: Vec<(S, Position)>,
    /// The state being expanded.
    parent: Position,
}

impl<S: State> Relax<S> for Frontier<S> {
    #[inline(always)]
    fn relax(&mut self, legal: bool, cost: u64, to: S) {
        self.seen.admit_or_park(legal, cost == 0, (to, self.parent), &mut self.parked);
    }
}

pub struct Sweep<P: Problem, M> {
    problem: P,
    plan: Plan,
    frontier: Frontier<P::State>,
    parents: Vec<Position>,
    costs: Vec<u64>,
    /// The cost of the layer in hand, which runs from `layer_start` to the end of the queue.
    cost: u64,
    layer_start: usize,
    layer_reported: bool,
    /// The next state to expand.
    head: usize,
    /// The next state to test for being a goal.
    untested: usize,
    goal: Option<usize>,
    /// How many states have been dropped from the front of the queue.
    forgotten: u64,
    metric: PhantomData<M>,
}

impl<P: Problem, M: Metric<P>> Sweep<P, M> {
    pub fn new(problem: P, plan: Plan) -> Self {
        let mut seen = Seen::new(problem.bounds());
        for start in problem.starts() {
            seen.admit_if(true, start);
        }
        let mut parents = Vec::new();
        if plan.keep != Keep::Nothing {
            parents.reserve(256);
            parents.resize(seen.states().len(), NOWHERE);
        }
        Self {
            problem,
            plan,
            frontier: Frontier { seen, parked: Vec::new(), parent: NOWHERE },
            parents,
            costs: Vec::new(),
            cost: 0,
            layer_start: 0,
            layer_reported: false,
            head: 0,
            untested: 0,
            goal: None,
            forgotten: 0,
            metric: PhantomData,
        }
    }

    #[inline(always)]
    fn queue(&self) -> &[P::State] {
        self.frontier.seen.states()
    }

    #[inline(always)]
    pub fn has_seen(&self, state: &P::State) -> bool {
        self.frontier.seen.contains(state)
    }

    /// The states from a start to `end`, which must lie in the layer in hand.
    pub fn states_to(&self, end: &P::State) -> Vec<P::State> {
        let end = self.queue().iter().rposition(|state| state == end);
        let end = end.expect("a law of State is broken: flat_index gave two states the same index");
        trace(self.queue(), to_position(end), |at| self.parents[at as usize])
    }

    /// [`Run::advance`] with a goal test of the caller's choice.
    #[inline(always)]
    pub fn advance_to(&mut self, fuel: &mut usize, is_goal: impl Fn(&P, &P::State) -> bool) -> Progress {
        loop {
            let len = self.queue().len();
            if self.plan.goals != Goals::Ignore {
                let found =
                    self.queue()[self.untested..].iter().position(|state| is_goal(&self.problem, state));
                if let Some(offset) = found
                    && self.plan.ends_at_goal(self.cost)
                {
                    self.goal = Some(self.untested + offset);
                    return Progress::Found;
                }
            }
            self.untested = len;

            // Unit moves fill a layer from the one before it; free moves, from the layer itself.
            if self.head == if M::UNIT { self.layer_start } else { len } {
                if let Some(progress) = self.open_next_layer() {
                    return progress;
                }
                if !M::UNIT {
                    continue;
                }
            }
            if *fuel == 0 {
                return Progress::OutOfFuel;
            }
            let end = if M::UNIT { self.layer_start } else { len };
            let batch = self.head..end.min(self.head + BATCH.min(*fuel));
            self.head = batch.end;
            let expanded = batch.len();
            self.expand(batch);
            *fuel = fuel.saturating_sub(expanded + self.queue().len() - len);
            if self.plan.keep == Keep::Nothing && self.head >= 1024 {
                self.forget();
            }
        }
    }

    #[inline(always)]
    fn expand(&mut self, batch: Range<usize>) {
        let keeps_parents = self.plan.keep != Keep::Nothing;
        for at in batch {
            // This wraps only where parents are not kept, or just before the check below.
            let parent = at as Position;
            if const { M::UNIT && !core::mem::needs_drop::<P::State>() } {
                let from = self.queue()[at].clone();
                self.problem.successors(&from, &mut self.frontier.seen);
            } else if M::UNIT {
                expand::<P, M, _>(&self.problem, &mut self.frontier.seen, |seen| &seen.states()[at]);
            } else {
                self.frontier.parent = parent;
                expand::<P, M, _>(&self.problem, &mut self.frontier, |frontier| &frontier.seen.states()[at]);
            }
            if keeps_parents {
                self.adopt_new_states::<8>(parent);
            }
        }
        if keeps_parents {
            to_position(self.parents.len());
        }
    }

    /// Makes `parent` the parent of every state that has none yet. Writing `USUALLY_AT_MOST` and cutting
    /// back spares a loop whose length cannot be predicted.
    #[inline(always)]
    fn adopt_new_states<const USUALLY_AT_MOST: usize>(&mut self, parent: Position) {
        let len = self.queue().len();
        self.parents.extend_from_slice(&[parent; USUALLY_AT_MOST]);
        while self.parents.len() < len {
            self.parents.push(parent);
        }
        self.parents.truncate(len);
    }

    /// Closes the layer in hand, which is complete, and opens the next unless there is news to return first.
    #[inline(always)]
    fn open_next_layer(&mut self) -> Option<Progress> {
        let len = self.queue().len();
        if self.layer_start == len {
            self.cost = self.cost.saturating_sub(1);
            return Some(Progress::Spent);
        }
        if self.plan.by_layer {
            self.layer_reported = !self.layer_reported;
            if self.layer_reported {
                return Some(Progress::Layer);
            }
        }
        if self.plan.keep == Keep::ParentsAndCosts {
            self.costs.resize(len, self.cost);
        }
        if self.cost == self.plan.max_cost {
            return Some(Progress::Spent);
        }
        (self.layer_start, self.cost) = (len, self.cost + 1);
        if !M::UNIT {
            let mut parked = core::mem::take(&mut self.frontier.parked);
            for (state, parent) in parked.drain(..) {
                self.frontier.seen.admit_if(true, state);
                if self.plan.keep != Keep::Nothing {
                    self.adopt_new_states::<1>(parent);
                }
            }
            self.frontier.parked = parked;
        }
        None
    }

    #[inline(never)]
    fn forget(&mut self) {
        // A layer that is to be reported must stay whole.
        let done = if self.plan.by_layer { self.head.min(self.layer_start) } else { self.head };
        // One state of the layer in hand stays, so that the layer does not pass for empty.
        let dropped = self.frontier.seen.forget_first(done.saturating_sub(1));
        self.layer_start = self.layer_start.saturating_sub(dropped);
        self.head -= dropped;
        self.untested -= dropped;
        self.forgotten += dropped as u64;
    }
}

impl<S: State> Relax<S> for Seen<S> {
    #[inline(always)]
    fn relax(&mut self, legal: bool, _: u64, to: S) {
        self.admit_if(legal, to);
    }
}

impl<P: Problem, M: Metric<P>> Run for Sweep<P, M> {
    type State = P::State;

    #[inline(never)]
    fn advance(&mut self, fuel: &mut usize) -> Progress {
        self.advance_to(fuel, P::is_goal)
    }

    fn stats(&self) -> Stats {
        // States admitted after the goal don't count, or `max_states` would depend on the size of a batch.
        let held = self.goal.map_or(self.queue().len(), |goal| goal + 1);
        let reached = self.forgotten + held as u64;
        Stats { reached, hashed: reached.min(self.frontier.seen.hashed() as u64), cost: self.cost }
    }

    fn goal(&self) -> P::State {
        self.queue()[self.goal.expect("a goal was found")].clone()
    }

    fn into_states(self) -> Vec<P::State> {
        self.states_to(&self.goal())
    }
}

impl<P: Problem, M: Metric<P>> Survey for Sweep<P, M> {
    fn layer(&self) -> Vec<P::State> {
        self.queue()[self.layer_start..].to_vec()
    }

    fn into_field(self) -> Field<P::State> {
        Field::in_order(self.frontier.seen.into_positions(), self.costs, Parents::Stored(self.parents))
    }
}
