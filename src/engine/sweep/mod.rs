//! Breadth-first search, one layer at a time, for moves that cost one or zero.
//!
//! States are admitted by rising cost, so the first visit to a state is the cheapest and one bit is all
//! that must be remembered about it. The list of admitted states is the queue.

mod queue;
mod trail;

use super::field::{Field, Parents};
use super::metric::Metric;
use super::{Beside, Goals, Keep, Plan, Progress, Run, Stats, Survey, trace};
use crate::problem::Problem;
use crate::store::{Seen, to_position};
use alloc::vec::Vec;
use core::marker::PhantomData;
use core::mem::needs_drop;
use queue::{Intake, Queue};
use trail::Trail;

/// The most work between two chances to drop the states behind the frontier.
const BURST: usize = 4096;

/// Places in the queue.
#[derive(Clone, Copy, Default)]
struct Cursor {
    /// The next state to expand.
    head: usize,
    /// The next state to test for being a goal.
    untested: usize,
    /// The layer in hand runs from here to the end of the queue.
    layer_start: usize,
    /// That layer's cost.
    cost: u64,
}

/// Why a burst of expansions ended.
enum Halt {
    /// The first untested state is a goal.
    Goal,
    LayerComplete,
    Interrupted,
}

pub struct Sweep<P: Problem, M> {
    problem: P,
    plan: Plan,
    queue: Queue<P::State>,
    costs: Vec<u64>,
    cursor: Cursor,
    /// Whether the branching form of the loop is in use.
    is_regular: bool,
    layer_reported: bool,
    found: bool,
    /// How many states have been dropped from the front of the queue.
    forgotten: u64,
    trail: Trail,
    metric: PhantomData<M>,
}

impl<P: Problem + Copy, M: Metric<P>> Sweep<P, M> {
    /// The most states expanded between two looks for a goal. The successors of a state that owns memory
    /// are dealt with at once, while the allocator can still reuse what the repeated ones free.
    const BATCH: usize = if needs_drop::<P::State>() { 1 } else { 128 };

    /// Whether there is a second, branching form of the loop. A closure would then have two callers, and be
    /// inlined into neither.
    const MAY_BRANCH: bool = M::UNIT && !P::IS_CLOSURE && !needs_drop::<P::State>();

    pub fn new(problem: P, plan: Plan) -> Self {
        let queue = Queue::new(problem.bounds(), problem.starts(), plan.keep != Keep::Nothing);
        let (costs, cursor, metric) = (Vec::new(), Cursor::default(), PhantomData);
        Self {
            problem,
            plan,
            queue,
            costs,
            cursor,
            is_regular: false,
            layer_reported: false,
            found: false,
            forgotten: 0,
            trail: Trail::default(),
            metric,
        }
    }

    #[inline(always)]
    pub fn seen(&self) -> &Seen<P::State> {
        &self.queue.seen
    }

    /// The states from a start to `end`, which must lie in the layer in hand.
    pub fn states_to(&self, end: &P::State) -> Vec<P::State> {
        let lineage = self.queue.lineage.as_ref().expect("parents were kept");
        let end = self.seen().states().iter().rposition(|state| state == end);
        let end = end.expect("a law of State is broken: flat_index gave two states the same index");
        let positions = trace(lineage.position(to_position(end)), |at| lineage.parents[at as usize], |at| at);
        self.trail.replay(&self.problem, self.seen(), &positions)
    }

    /// [`Run::advance`]. With an `other` search, the goals are the states that it has seen.
    pub fn advance_towards(&mut self, other: Option<&Seen<P::State>>, fuel: &mut usize) -> Progress {
        loop {
            let progress = if const { Self::MAY_BRANCH } && self.is_regular {
                self.problem.beside(
                    self,
                    #[inline(always)]
                    |problem, sweep| sweep.run::<true>(problem, other, fuel),
                )
            } else {
                self.problem.beside(
                    self,
                    #[inline(always)]
                    |problem, sweep| sweep.run::<false>(problem, other, fuel),
                )
            };
            if let Some(progress) = progress {
                return progress;
            }
        }
    }

    /// Runs until there is news, or until the other form of the loop would be quicker.
    #[inline(always)]
    fn run<const BRANCH: bool>(
        &mut self,
        problem: P,
        other: Option<&Seen<P::State>>,
        fuel: &mut usize,
    ) -> Option<Progress> {
        // A copy of its own lets the compiler see constants, such as a range that starts at zero.
        let bounds = &problem.bounds();
        while self.is_regular == BRANCH {
            let Self { plan, queue, cursor, .. } = self;
            let work_before = cursor.head + queue.seen.states().len();
            let work_limit = work_before + BURST.min(*fuel);
            let halt;
            (*cursor, halt) = queue.with_intake(
                bounds,
                #[inline(always)]
                |intake| Self::burst::<BRANCH>(&problem, *plan, other, intake, *cursor, work_limit),
            );
            let had_fuel = *fuel > 0;
            *fuel = fuel.saturating_sub(cursor.head + queue.seen.states().len() - work_before);
            match halt {
                Halt::Goal if plan.ends_at_goal(cursor.cost) => {
                    self.found = true;
                    return Some(Progress::Found);
                }
                Halt::Goal => {}
                Halt::LayerComplete => {
                    if let news @ Some(_) = self.open_next_layer() {
                        return news;
                    }
                    if !M::UNIT {
                        self.queue.admit_parked(bounds);
                    }
                }
                Halt::Interrupted if !had_fuel => return Some(Progress::OutOfFuel),
                Halt::Interrupted => {
                    self.is_regular =
                        Self::MAY_BRANCH && queue.seen.hashed() == 0 && queue.seen.looks_regular();
                }
            }
            if self.plan.keep != Keep::ParentsAndCosts && self.cursor.head >= BURST / 4 {
                self.forget();
            }
        }
        None
    }

    /// Tests and expands states until something else must be done, or until the states expanded and
    /// admitted come to `work_limit`. A narrow frontier has a layer for every state or two, so this goes on
    /// from layer to layer where it can.
    #[inline(always)]
    fn burst<const BRANCH: bool>(
        problem: &P,
        plan: Plan,
        other: Option<&Seen<P::State>>,
        intake: &mut Intake<'_, '_, P::State>,
        mut at: Cursor,
        work_limit: usize,
    ) -> (Cursor, Halt) {
        let minds_layers = plan.by_layer || plan.keep == Keep::ParentsAndCosts;
        let goes_on_below = if minds_layers { 0 } else { plan.max_cost };
        loop {
            let len = intake.states().len();
            if plan.goals != Goals::Ignore {
                let mut untested = intake.states()[at.untested..].iter();
                let goal = match other {
                    None => untested.position(|state| problem.is_goal(state)),
                    Some(other) => untested.position(|state| other.contains(state)),
                };
                if let Some(offset) = goal {
                    return (Cursor { untested: at.untested + offset, ..at }, Halt::Goal);
                }
            }
            at.untested = len;

            // Unit moves fill a layer from the one before it; free moves, from the layer itself.
            if at.head == if M::UNIT { at.layer_start } else { len } {
                if at.cost >= goes_on_below || at.head == len {
                    return (at, Halt::LayerComplete);
                }
                (at.layer_start, at.cost) = (len, at.cost + 1);
            }
            if at.head + len >= work_limit {
                return (at, Halt::Interrupted);
            }
            let batch = Self::BATCH.min(work_limit - at.head - len);
            let end = (at.head + batch).min(if M::UNIT { at.layer_start } else { len });
            for place in core::mem::replace(&mut at.head, end)..end {
                intake.expand::<P, M, BRANCH>(problem, place);
            }
            if intake.is_behind() {
                return (at, Halt::Interrupted);
            }
        }
    }

    /// Closes the layer in hand, which is complete, and opens the next unless there is news to return first.
    #[inline(always)]
    fn open_next_layer(&mut self) -> Option<Progress> {
        let (len, Cursor { layer_start, cost, .. }) = (self.queue.seen.states().len(), &mut self.cursor);
        if *layer_start == len {
            *cost = cost.saturating_sub(1);
            return Some(Progress::Spent);
        }
        if self.plan.by_layer {
            self.layer_reported = !self.layer_reported;
            if self.layer_reported {
                return Some(Progress::Layer);
            }
        }
        if self.plan.keep == Keep::ParentsAndCosts {
            self.costs.resize(len, *cost);
        }
        if *cost == self.plan.max_cost {
            return Some(Progress::Spent);
        }
        (*layer_start, *cost) = (len, *cost + 1);
        None
    }

    /// Drops the states that have been expanded, if the question allows and it is worth the work.
    #[inline(never)]
    fn forget(&mut self) {
        let Cursor { head, untested, layer_start, .. } = &mut self.cursor;
        // A layer that is to be reported must stay whole.
        let done = if self.plan.by_layer { *head.min(layer_start) } else { *head };
        // One state of the layer in hand stays, so that the layer does not pass for empty.
        let (count, seen) = (done.saturating_sub(1), &self.queue.seen);
        if !seen.is_worth_forgetting(count) {
            return;
        }
        if self.plan.keep == Keep::Parents {
            if !Trail::suits(seen) {
                return;
            }
            self.trail.record(seen, count);
        }
        let dropped = self.queue.forget_first(count);
        *layer_start = layer_start.saturating_sub(dropped);
        *head -= dropped;
        *untested -= dropped;
        self.forgotten += dropped as u64;
    }
}

impl<P: Problem + Copy, M: Metric<P>> Run for Sweep<P, M> {
    type State = P::State;

    fn advance(&mut self, fuel: &mut usize) -> Progress {
        self.advance_towards(None, fuel)
    }

    fn stats(&self) -> Stats {
        // States admitted after the goal don't count, or `max_states` would depend on the size of a batch.
        let held = if self.found { self.cursor.untested + 1 } else { self.seen().states().len() };
        let reached = self.forgotten + held as u64;
        Stats { reached, hashed: reached.min(self.seen().hashed() as u64), cost: self.cursor.cost }
    }

    fn goal(&self) -> P::State {
        self.seen().states()[self.cursor.untested].clone()
    }

    fn into_states(self) -> Vec<P::State> {
        self.states_to(&self.goal())
    }
}

impl<P: Problem + Copy, M: Metric<P>> Survey for Sweep<P, M> {
    fn layer(&self) -> Vec<P::State> {
        self.seen().states()[self.cursor.layer_start..].to_vec()
    }

    fn into_field(self) -> Field<P::State> {
        let parents = Parents::Stored(self.queue.lineage.unwrap_or_default().parents);
        Field::in_order(self.queue.seen.into_positions(), self.costs, parents)
    }
}
