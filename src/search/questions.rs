//! The questions. Each is written once, for any engine and any limits.

use super::driver::Driver;
use super::engines::{Algorithm, Engine, Exhaustive, Informed, Layered};
use super::limits::Limits;
use super::table::filling::Filling;
use super::table::recipe::Recipe;
use super::table::{Entry, Table};
use super::{Distances, Layers, Search, ShortestPaths, Stopped};
use crate::engine::{Goals, Keep, Path, Plan, Progress, Run, Settle, Trace};
use crate::problem::{ExactSum, Problem};
use alloc::vec::Vec;

/// # Questions about a goal
///
/// `L::Answer<T>` is plain `T` or, after `max_states`, `timeout` or `watch`, a `Result<T, Stopped>`. There
/// `Ok(None)` is "no path", and `Err` says which limit ended the search first. The limits cover the search,
/// not the making of its answer.
///
/// ```
/// # use flatsearch::{Search, Stopped, from_fn};
/// let line = from_fn([0u8], |&n, out| out.push((), n / 2));
/// let cost: Result<Option<u64>, Stopped> = Search::bfs(&line).max_states(9).cost();
/// ```
///
/// ```compile_fail,E0308
/// # use flatsearch::{Search, Stopped, from_fn};
/// let line = from_fn([0u8], |&n, out| out.push((), n / 2));
/// let cost: Option<u64> = Search::bfs(&line).max_states(9).cost();
/// ```
impl<'a, P: Problem, E: Algorithm<P>, L: Limits> Search<'a, P, E, L> {
    /// A cheapest path from a start to a goal, or `None` if there is none.
    ///
    /// Besides the memory of [`cost`](Self::cost) and the path itself, it keeps each state that it has expanded, with
    /// a move and 4 to 20 bytes more, in lists that grow by doubling. IDA* needs nothing more.
    #[must_use]
    pub fn path(self) -> L::Answer<Option<Path<P::State, P::Move, E::Sum>>>
    where
        E: Engine<P>,
    {
        self.at_goal(Keep::Path, Driver::path)
    }

    /// The cost of a cheapest path, or `None` if there is none.
    ///
    /// Of flat states it holds only the frontier, and a mark for each index: a bit for BFS, a byte for 0-1 BFS, and
    /// for Dijkstra and A* four bytes for a whole cost below 2^32, eight for a float, or else 16. A bidirectional
    /// search holds that much for each side. Hashed states are all kept.
    #[must_use]
    pub fn cost(self) -> L::Answer<Option<E::Sum>> {
        self.at_goal(Keep::Cost, |driver| driver.run.cost())
    }

    /// The goal at which [`path`](Self::path) ends, and its cost, in the memory of [`cost`](Self::cost). A
    /// bidirectional search needs that of `path` on its backward side.
    ///
    /// ```
    /// use flatsearch::{Search, from_fn};
    ///
    /// let halving = from_fn([100u32], |&n, out| out.push((), n / 2)).goal(|&n| n % 2 == 1);
    /// assert_eq!(Search::bfs(&halving).nearest_goal(), Some((25, 2)));
    /// ```
    #[must_use]
    pub fn nearest_goal(self) -> L::Answer<Option<(P::State, E::Sum)>> {
        self.at_goal(
            Keep::Goal,
            |Driver {
                 problem,
                 run,
                 memory,
                 ..
             }| { (run.goal(problem, memory.get_mut()), run.cost()) },
        )
    }

    fn at_goal<T>(
        self,
        keep: Keep,
        read: impl FnOnce(&mut Driver<'a, P, E, L>) -> T,
    ) -> L::Answer<Option<T>> {
        let mut driver = self.begin(|plan| Plan {
            goals: Goals::StopAtFirst,
            keep,
            ..plan
        });
        L::answer(
            driver
                .drive(&mut ())
                .map(|end| (end == Progress::Found).then(|| read(&mut driver))),
        )
    }
}

impl<P: Problem, E: Algorithm<P>, L: Limits> Search<'_, P, E, L> {
    /// A cheapest path to a goal or, failing that, a path to the expanded state with the least heuristic, and of those
    /// the cheapest. It is `None` only if there is no start. Where jump points find no way, plain A* takes over.
    ///
    /// A limit is no error here: it only ends the search early. To tell whether one did, ask
    /// [`try_closest`](Self::try_closest). To tell whether the path is whole, look at its [`goal`](Path::goal).
    ///
    /// ```
    /// use flatsearch::{Search, from_fn};
    ///
    /// // The bridge is out at 40.
    /// let road = from_fn([0u32], |&n, out| out.push_if(n < 39, 1, n + 1)).goal(|&n| n == 99).weighted();
    /// let search = Search::astar(&road, |&n| 99 - n);
    /// assert_eq!(search.clone().closest().unwrap().goal(), &39);
    /// assert_eq!(search.max_cost(12).closest().unwrap().goal(), &12);
    /// ```
    #[must_use]
    pub fn closest(self) -> Option<Path<P::State, P::Move, E::Sum>>
    where
        E: Informed<P>,
    {
        self.try_closest().0
    }

    /// The same as [`closest`](Self::closest), and the limit that ended the search early, if `max_states`, `timeout` or
    /// `watch` did.
    ///
    /// ```
    /// use flatsearch::{Search, Stopped, from_fn};
    ///
    /// let road = from_fn([0u32], |&n, out| out.push_if(n < 39, 1, n + 1)).goal(|&n| n == 99).weighted();
    /// let search = Search::astar(&road, |&n| 99 - n);
    /// assert_eq!(search.clone().max_states(20).try_closest().1, Err(Stopped::MaxStates));
    /// assert_eq!(search.max_states(50).try_closest().1, Ok(())); // this is as close as it gets
    /// ```
    pub fn try_closest(self) -> (Option<Path<P::State, P::Move, E::Sum>>, Result<(), Stopped>)
    where
        E: Informed<P>,
    {
        let mut driver = self.begin(|plan| Plan {
            goals: Goals::StopAtFirst,
            keep: Keep::Closest,
            ..plan
        });
        let end = driver.drive(&mut ()).map_err(Into::into);
        let has_path = end == Ok(Progress::Found)
            || driver
                .run
                .find_closest(&driver.problem, driver.memory.get_mut());
        (has_path.then(|| driver.path()), end.map(drop))
    }
}

/// # Questions about every state
///
/// These need an engine that settles states by rising cost. Those that group states by cost need exact ties
/// too, so with floats they do not compile:
///
/// ```
/// # use flatsearch::{Search, from_fn};
/// Search::dijkstra(from_fn([0u8], |&n, out| out.push(1, n / 2)).weighted()).layers();
/// ```
///
/// ```compile_fail,E0277
/// # use flatsearch::{Search, from_fn};
/// Search::dijkstra(from_fn([0u8], |&n, out| out.push(1.0, n / 2)).weighted()).layers();
/// ```
impl<'a, P: Problem, E: Algorithm<P>, L: Limits> Search<'a, P, E, L> {
    /// The cost from the nearest start to every state that can be reached. Goals are ignored.
    ///
    /// See [`Distances`] for an example.
    #[must_use]
    pub fn distances(self) -> L::Answer<Distances<P::State, E::Sum>>
    where
        E: Exhaustive<P>,
    {
        L::answer(
            self.settle(Goals::Ignore)
                .map(|(_, _, field)| Distances::new(field)),
        )
    }

    /// Every state of one cost at a time, by rising cost, searching only as far as is read. Goals are
    /// ignored.
    ///
    /// See [`Layers`] for an example.
    pub fn layers(self) -> Layers<'a, P, E, L>
    where
        E: Layered<P>,
        E::Sum: ExactSum,
    {
        Layers {
            driver: Some(self.begin(|plan| Plan {
                is_visited: true,
                by_layer: true,
                ..plan
            })),
        }
    }

    /// Each cost that some state has, rising, with how many states have it. Goals are ignored.
    ///
    /// ```
    /// use flatsearch::{Search, from_fn};
    ///
    /// let lamps = from_fn([0u8], |&lit, out| (0..4).for_each(|lamp| out.push((), lit ^ 1 << lamp)));
    /// assert_eq!(Search::bfs(&lamps).counts(), [(0, 1), (1, 4), (2, 6), (3, 4), (4, 1)]);
    /// ```
    #[must_use]
    pub fn counts(self) -> L::Answer<Vec<(E::Sum, u64)>>
    where
        E: Layered<P>,
        E::Sum: ExactSum,
    {
        let mut layers = self.layers();
        L::answer(core::iter::from_fn(|| layers.next_count()).collect())
    }

    /// The cost from the nearest start to every state, by flat index, as a `u8`, `u16` or `u32`. Goals are ignored.
    ///
    /// Under a limit, the table is allocated only once the search has reached enough states to pay for it, or has ended.
    /// See [`Table`] for an example.
    ///
    /// # Errors
    ///
    /// At a limit; or if a state [has no flat index](Stopped::OutOfBounds), a cost is
    /// [`T::MAX` or more](Stopped::TooCostly), or the table [cannot be allocated](Stopped::OutOfMemory).
    pub fn table<T: Entry>(mut self) -> Result<Table<P::State, T>, Stopped>
    where
        E: Layered<P, Sum = u64>,
    {
        let recipe = Recipe::new::<P, <E::Run as Settle<P>>::Metric>(&self.problem, self.max_cost);
        let may_stop = self
            .limits
            .parts()
            .is_some_and(|(limits, _)| limits.may_stop());
        let mut table = Filling::new(self.problem.bounds(), recipe, may_stop)?;
        match self
            .begin(|plan| Plan {
                is_visited: true,
                ..plan
            })
            .drive(&mut table)
            .map_err(Into::into)?
        {
            Progress::Failed(failure) => Err(failure),
            _ => table.finish(),
        }
    }

    /// All the cheapest paths at once, or `None` if there is none. It expands each state about twice, and those
    /// on the paths a third time. A* can answer it too, and then ignores any `weight`.
    ///
    /// See [`ShortestPaths`] for an example.
    #[must_use]
    pub fn shortest_paths(self) -> L::Answer<Option<ShortestPaths<P::State, E::Sum>>>
    where
        E::Run: Settle<P>,
        E::Sum: ExactSum,
    {
        L::answer(self.settle(Goals::FinishLayer).map(|(problem, _, field)| {
            ShortestPaths::within::<P, <E::Run as Settle<P>>::Metric>(&problem, &field)
        }))
    }
}
