//! Searches that are advanced a little at a time, while their problem may change.
//!
//! [`Running`] keeps its problem, and [`Paused`] is lent one for each step. Both take their steps here.

mod paused;
mod running;

use super::driver::Driver;
use super::engines::Engine;
use super::limits::Limits;
use crate::engine::{End, Goals, Keep, Metric, Path, Plan, Progress, Trace, mend};
use crate::problem::{Problem, Sum};
use crate::store::Lifespan;
use core::task::Poll;

pub use paused::Paused;
pub use running::Running;

/// The detours of a path may expand this many states, and a few for each of its own. That is enough to get round
/// small walls, and no more than a few times the work of following the path.
const MENDING_FUEL: usize = 256;
const MENDING_FUEL_A_STATE: usize = 4;

/// Each time that a search begins again, it may spend this many times as much on mending. So at last it can mend any
/// path within one step, however fast the problem changes.
const MENDING_GROWTH: usize = 4;

type MetricOf<P, E> = <<E as super::engines::Algorithm<P>>::Run as Trace<P>>::Metric;

enum Phase<S, C> {
    /// No step has been taken, so the search has seen no other problem than the present one.
    Fresh,
    Searching,
    /// The states and the costs of the path that was last given.
    Found(Path<S, (), C>),
    NoPath,
}

/// What a search keeps between steps, beside its run and its memory.
struct Status<S, C> {
    phase: Phase<S, C>,
    max_cost: Option<C>,
    restarts: u32,
}

impl<S, C: Sum> Status<S, C> {
    fn new(max_cost: Option<C>) -> Self {
        Self {
            phase: Phase::Fresh,
            max_cost,
            restarts: 0,
        }
    }

    fn mending_fuel(&self, route: &Path<S, (), C>) -> usize {
        let first_time = MENDING_FUEL + MENDING_FUEL_A_STATE * route.states().len();
        first_time.saturating_mul(MENDING_GROWTH.saturating_pow(self.restarts))
    }
}

/// The plan for a search that will be paused.
fn paused_plan<C>(plan: Plan<C>, keep: Keep, lifespan: Lifespan) -> Plan<C> {
    Plan {
        goals: Goals::StopAtFirst,
        keep,
        is_counted: true,
        lifespan,
        ..plan
    }
}

impl<P: Problem, E: Engine<P>, L: Limits> Driver<'_, P, E, L> {
    /// Searches on for about that many `states`. A path that it gives is legal now.
    fn step(
        &mut self,
        status: &mut Status<P::State, E::Sum>,
        states: u64,
    ) -> Poll<Result<Option<Path<P::State, P::Move, E::Sum>>, L::Error>> {
        if let Phase::Fresh | Phase::Searching = status.phase {
            let is_fresh = matches!(status.phase, Phase::Fresh);
            status.phase = Phase::Searching;
            match self.drive_for(usize::try_from(states).unwrap_or(usize::MAX), &mut ())? {
                Progress::OutOfFuel => return Poll::Pending,
                Progress::Found if is_fresh => {
                    let path = self.path();
                    status.phase = Phase::Found(path.to_route());
                    return Poll::Ready(Ok(Some(path)));
                }
                Progress::Found => {
                    status.phase =
                        Phase::Found(self.run.route(&self.problem, self.memory.get_mut()))
                }
                _ => status.phase = Phase::NoPath,
            }
        }
        let Phase::Found(route) = &status.phase else {
            return Poll::Ready(Ok(None));
        };
        let limit = Plan {
            max_cost: status.max_cost,
            ..Plan::default()
        };
        let mended = mend::<P, MetricOf<P, E>>(
            &self.problem,
            route,
            End::AtGoal,
            status.mending_fuel(route),
        );
        if let Some(path) =
            mended.filter(|path| limit.allows(path.cost(), MetricOf::<P, E>::rounding()))
        {
            status.phase = Phase::Found(path.to_route());
            return Poll::Ready(Ok(Some(path)));
        }
        self.run.begin_again(&self.problem, self.memory.get_mut());
        status.phase = Phase::Searching;
        status.restarts = status.restarts.saturating_add(1);
        Poll::Pending
    }

    /// As much as is legal now of the path to a goal or, failing that, to the state with the least heuristic.
    fn closest(
        &mut self,
        status: &Status<P::State, E::Sum>,
    ) -> Option<Path<P::State, P::Move, E::Sum>> {
        let problem = &self.problem;
        let memory = self.memory.get_mut();
        let route = match &status.phase {
            Phase::Found(route) => route.clone(),
            _ if self.run.find_closest(problem, memory) => self.run.route(problem, memory),
            _ => return None,
        };
        mend::<P, MetricOf<P, E>>(problem, &route, End::Anywhere, status.mending_fuel(&route))
    }
}
