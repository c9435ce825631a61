//! The questions. Each is written once, for any limits, and then given its plain and its fallible form.

use super::engines::{Engine, Exhaustive};
use super::limits::{Limited, Limits, Unlimited};
use super::{Distances, Layers, Path, Search, ShortestPaths, Stats, Stopped};
use crate::engine::{Field, Goals, Keep, Plan, Progress, Run, Survey};
use crate::problem::Problem;
use core::ops::ControlFlow;

type Answer<T, L> = Result<Option<T>, <L as Limits>::Error>;

impl<'a, P: Problem, E: Engine<P>, L: Limits> Search<'a, P, E, L> {
    fn plan(&self, goals: Goals, keep: Keep) -> Plan {
        Plan { goals, keep, by_layer: false, max_cost: self.max_cost, counted: L::COUNTS_STATES }
    }

    /// The run, if it ends at a goal.
    fn run_to_goal(mut self, keep: Keep) -> Answer<impl Run<State = P::State>, L> {
        let plan = self.plan(Goals::StopAtFirst, keep);
        let mut run = self.engine.start(self.problem, plan);
        Ok((self.limits.drive(&mut run)? == Progress::Found).then_some(run))
    }

    fn ask_path(self) -> Answer<Path<P::State, P::Move>, L> {
        let problem = self.problem;
        Ok(self
            .run_to_goal(Keep::Parents)?
            .map(|run| Path::through::<P, E::Metric>(problem, run.into_states())))
    }

    fn ask_cost(self) -> Answer<u64, L> {
        Ok(self.run_to_goal(Keep::Nothing)?.map(|run| run.stats().cost))
    }

    fn ask_nearest_goal(self) -> Answer<(P::State, u64), L> {
        Ok(self.run_to_goal(Keep::Nothing)?.map(|run| (run.goal(), run.stats().cost)))
    }
}

impl<'a, P: Problem, E: Exhaustive<P>, L: Limits> Search<'a, P, E, L> {
    fn ask_field(mut self, goals: Goals) -> Result<Field<P::State>, L::Error> {
        let plan = self.plan(goals, Keep::ParentsAndCosts);
        let mut run = self.engine.survey(self.problem, plan);
        self.limits.drive(&mut run)?;
        Ok(run.into_field())
    }

    fn ask_layers(self) -> Layers<'a, P, E, L> {
        let plan = Plan { by_layer: true, ..self.plan(Goals::Ignore, Keep::Nothing) };
        Layers::new(self.engine.survey(self.problem, plan), self.limits)
    }

    fn ask_shortest_paths(self) -> Answer<ShortestPaths<P::State>, L> {
        let problem = self.problem;
        Ok(ShortestPaths::within::<P, E::Metric>(problem, &self.ask_field(Goals::FinishLayer)?))
    }
}

/// # Questions for a search that cannot be stopped
impl<'a, P: Problem, E: Engine<P>> Search<'a, P, E, Unlimited> {
    /// A cheapest path from a start to a goal, or `None` if there is none.
    ///
    /// The breadth-first engines hold about eight bytes for each flat state reached, and Dijkstra and A* the
    /// state and twenty more.
    #[must_use]
    pub fn path(self) -> Option<Path<P::State, P::Move>> {
        let Ok(path) = self.ask_path();
        path
    }

    /// The cost of a cheapest path, or `None` if there is none.
    ///
    /// Of flat states, the breadth-first engines hold only the frontier and one bit each.
    #[must_use]
    pub fn cost(self) -> Option<u64> {
        let Ok(cost) = self.ask_cost();
        cost
    }

    /// The goal at which [`path`](Self::path) ends, and its cost, in the memory of [`cost`](Self::cost).
    ///
    /// ```
    /// use flatsearch::{Search, from_fn};
    ///
    /// let halving = from_fn([100u32], |&n, out| out.push((), n / 2)).goal(|&n| n % 2 == 1);
    /// assert_eq!(Search::bfs(&halving).nearest_goal(), Some((25, 2)));
    /// ```
    #[must_use]
    pub fn nearest_goal(self) -> Option<(P::State, u64)> {
        let Ok(goal) = self.ask_nearest_goal();
        goal
    }

    /// The cost from the nearest start to every state that can be reached. Goals are ignored.
    ///
    /// See [`Distances`] for an example.
    #[must_use]
    pub fn distances(self) -> Distances<P::State>
    where
        E: Exhaustive<P>,
    {
        let Ok(field) = self.ask_field(Goals::Ignore);
        Distances::new(field)
    }

    /// Every state of one cost at a time, by rising cost, searching only as far as is read. Goals are
    /// ignored.
    ///
    /// See [`Layers`] for an example.
    pub fn layers(self) -> Layers<'a, P, E, Unlimited>
    where
        E: Exhaustive<P>,
    {
        self.ask_layers()
    }

    /// All the cheapest paths at once, or `None` if there is none. It expands each state twice.
    ///
    /// See [`ShortestPaths`] for an example.
    #[must_use]
    pub fn shortest_paths(self) -> Option<ShortestPaths<P::State>>
    where
        E: Exhaustive<P>,
    {
        let Ok(paths) = self.ask_shortest_paths();
        paths
    }
}

/// # Questions for a search that can be stopped
///
/// The same questions, after `max_states`, `timeout` or `watch`. `Ok(None)` is "no path", and `Err` says
/// which limit ended the search first. The limits cover the search, not the making of its answer.
///
/// ```compile_fail,E0308
/// # use flatsearch::{Search, from_fn};
/// let line = from_fn([0u8], |&n, out| out.push((), n / 2));
/// let cost: Option<u64> = Search::bfs(&line).max_states(9).cost(); // this is a Result
/// ```
impl<'a, P: Problem, E: Engine<P>, W: FnMut(&Stats) -> ControlFlow<()>> Search<'a, P, E, Limited<W>> {
    /// A cheapest path from a start to a goal.
    #[allow(clippy::type_complexity, reason = "an alias would hide the answer from the reader of the docs")]
    pub fn path(self) -> Result<Option<Path<P::State, P::Move>>, Stopped> {
        self.ask_path()
    }

    /// The cost of a cheapest path.
    pub fn cost(self) -> Result<Option<u64>, Stopped> {
        self.ask_cost()
    }

    /// The goal at which a cheapest path ends, and its cost.
    pub fn nearest_goal(self) -> Result<Option<(P::State, u64)>, Stopped> {
        self.ask_nearest_goal()
    }

    /// The cost from the nearest start to every state that can be reached.
    pub fn distances(self) -> Result<Distances<P::State>, Stopped>
    where
        E: Exhaustive<P>,
    {
        self.ask_field(Goals::Ignore).map(Distances::new)
    }

    /// Every state of one cost at a time. Each item is a `Result`, and an error is the last.
    pub fn layers(self) -> Layers<'a, P, E, Limited<W>>
    where
        E: Exhaustive<P>,
    {
        self.ask_layers()
    }

    /// All the cheapest paths at once.
    pub fn shortest_paths(self) -> Result<Option<ShortestPaths<P::State>>, Stopped>
    where
        E: Exhaustive<P>,
    {
        self.ask_shortest_paths()
    }
}
