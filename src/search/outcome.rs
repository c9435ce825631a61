//! Telling "no path at all" from "no path within `max_cost`".

use super::Search;
use super::engines::{Algorithm, Exhaustive};
use super::limits::Limits;
use crate::engine::{Goals, Keep, Metric, Path, Plan, Progress, Run, Stopped, Trace, Visitor};
use crate::problem::{Arithmetic, Problem};

/// The answer to [`Search::outcome`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome<T> {
    /// A cheapest path.
    Found(T),
    /// Every state that can be reached has been, and none is a goal.
    NoPath,
    /// No goal is within `max_cost`, but some state lies beyond it.
    CutOff,
}

/// Ends a search at the first state that is beyond the `max_cost` of a plan.
struct Horizon<C> {
    plan: Plan<C>,
    rounding: C,
    is_passed: bool,
}

impl<S, C: Arithmetic> Visitor<S, C> for Horizon<C> {
    fn visit<'a>(&mut self, cost: C, mut states: impl Iterator<Item = &'a S>) -> Result<(), Stopped>
    where
        S: 'a,
    {
        self.is_passed = !self.plan.allows(cost, self.rounding) && states.next().is_some();
        if self.is_passed {
            Err(Stopped::Cancelled)
        } else {
            Ok(())
        }
    }
}

impl<P: Problem, E: Algorithm<P>, L: Limits> Search<'_, P, E, L> {
    /// The same as [`path`](Self::path) but, if there is none, it says whether [`max_cost`](Self::max_cost) has cut the
    /// search off. To know that, it may expand a few states beyond.
    ///
    /// ```
    /// use flatsearch::{Outcome, Search, from_fn};
    ///
    /// // Is it safe? A counter must never reach 8.
    /// let counter = from_fn([0u8], |&n, out| out.push("tick", (n + 1) % 6)).goal(|&n| n == 8);
    /// assert_eq!(Search::bfs(&counter).max_cost(4).outcome(), Outcome::CutOff);
    /// assert_eq!(Search::bfs(&counter).max_cost(5).outcome(), Outcome::NoPath);
    /// ```
    #[must_use]
    pub fn outcome(self) -> L::Answer<Outcome<Path<P::State, P::Move, E::Sum>>>
    where
        E: Exhaustive<P>,
    {
        let plan = Plan {
            max_cost: self.max_cost,
            ..Plan::default()
        };
        let rounding = <E::Run as Trace<P>>::Metric::rounding();
        let mut horizon = Horizon {
            plan,
            rounding,
            is_passed: false,
        };
        let mut driver = self.begin(|plan| Plan {
            goals: Goals::StopAtFirst,
            keep: Keep::Path,
            max_cost: None,
            is_visited: true,
            ..plan
        });
        L::answer(match driver.drive(&mut horizon) {
            _ if horizon.is_passed => Ok(Outcome::CutOff),
            Ok(Progress::Found) if plan.allows(driver.run.cost(), rounding) => {
                Ok(Outcome::Found(driver.path()))
            }
            Ok(Progress::Found) => Ok(Outcome::CutOff),
            end => end.map(|_| Outcome::NoPath),
        })
    }
}
