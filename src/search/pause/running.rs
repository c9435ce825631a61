//! A paused search that keeps its problem.

use super::{Status, paused_plan};
use crate::engine::{Keep, Path, Stats};
use crate::problem::Problem;
use crate::search::Search;
use crate::search::driver::Driver;
use crate::search::engines::{Algorithm, Engine};
use crate::search::limits::{Limits, Unlimited};
use crate::store::Lifespan;
use alloc::boxed::Box;
use core::fmt;
use core::task::Poll;

/// A search for a path that can be kept between frames, sent to another thread or, with `std`, be a component in an
/// ECS: see [`Search::start`].
///
/// Its type names neither the engine nor the problem. `S`, `M` and `C` are those of its [`Path`], and `L` is
/// [`Limited`](crate::limits::Limited) if it has a limit. It is `'static` if it owns its problem.
///
/// If the problem changes between steps, it does as [`Paused`](super::Paused#when-the-problem-changes) does. That is
/// easier to use with a world that changes, since it borrows nothing.
///
/// ```
/// use flatsearch::{Running, Search, from_fn};
/// use std::task::Poll;
///
/// struct Unit {
///     planning: Running<'static, i32, u32>,
/// }
///
/// let road = from_fn([0i32], |&n, out| [n - 1, n + 1].into_iter().for_each(|next| out.push(1, next)));
/// let mut unit = Unit { planning: Search::astar(road.goal(|&n| n == 5000).weighted(), |n| n.abs_diff(5000)).start() };
/// let path = loop {
///     match unit.planning.step(1000) {
///         Poll::Ready(path) => break path,
///         // Meanwhile the unit can set off the right way.
///         Poll::Pending => assert!(*unit.planning.closest().unwrap().goal() > 0),
///     }
/// };
/// assert_eq!(path.unwrap().cost(), 5000);
/// ```
#[must_use = "a running search advances only when it is stepped"]
pub struct Running<'a, S, M, C = u64, L: Limits = Unlimited> {
    driver: Exclusive<Box<dyn Erased<S, M, C, L::Error> + Send + 'a>>,
    stats: Stats,
    stopped: Option<L::Error>,
}

impl<S, M, C, L: Limits> Running<'_, S, M, C, L> {
    /// Searches on for about that many `states` or, in the wavefront, for at least one layer. Once the answer is
    /// ready, each further call gives it again.
    ///
    /// # Panics
    ///
    /// As a question does, and if an earlier step panicked.
    pub fn step(&mut self, states: u64) -> Poll<L::Answer<Option<Path<S, M, C>>>> {
        if let Some(error) = self.stopped {
            return Poll::Ready(L::answer(Err(error)));
        }
        let driver = exclusive(&mut self.driver);
        let answer = driver.step(states);
        self.stats = driver.stats();
        if let Poll::Ready(Err(error)) = answer {
            self.stopped = Some(error);
        }
        answer.map(L::answer)
    }

    /// How far it has come.
    #[must_use]
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// The path to a goal, once one is found. Until then, and if there is none, A* and jump points give what
    /// [`Search::closest`] would if a limit had stopped it here, and the other engines give `None`. If a change has
    /// cut that path and it cannot be mended, this is the part before the break.
    #[must_use]
    pub fn closest(&mut self) -> Option<Path<S, M, C>> {
        exclusive(&mut self.driver).closest()
    }
}

impl<S, M, C, L: Limits> fmt::Debug for Running<'_, S, M, C, L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Running")
            .field("stats", &self.stats())
            .finish_non_exhaustive()
    }
}

/// # Pausing, with a problem that is kept
impl<'a, P: Problem, E: Algorithm<P>, L: Limits> Search<'a, P, E, L> {
    /// Begins a search for a [`path`](Self::path), to be advanced by [`Running::step`]. A `timeout` counts from
    /// the first step, and through the pauses.
    ///
    /// The bounds hold if the problem, its states, its moves and any closures are `Send`. See [`Running`] for an example.
    pub fn start(self) -> Running<'a, P::State, P::Move, E::Sum, L::Erased>
    where
        P: Problem<State: Send> + Send + 'a,
        E: Engine<P, Run: Send, Memory: Send> + 'a,
        L: Send + 'a,
    {
        let status = Status::new(self.max_cost);
        let lifespan = if self.memory.is_some() {
            Lifespan::Reused
        } else {
            Lifespan::Paused
        };
        let driver = self.begin(|plan| paused_plan(plan, Keep::Closest, lifespan));
        Running {
            stats: driver.stats(),
            driver: Exclusive::new(Box::new((driver, status))),
            stopped: None,
        }
    }
}

/// What is never shared is `Sync`, whatever it holds. A mutex that is never locked is the safe way to say so.
#[cfg(feature = "std")]
type Exclusive<T> = std::sync::Mutex<T>;
#[cfg(not(feature = "std"))]
type Exclusive<T> = core::cell::RefCell<T>;

fn exclusive<T>(cell: &mut Exclusive<T>) -> &mut T {
    #[cfg(feature = "std")]
    return cell
        .get_mut()
        .unwrap_or_else(std::sync::PoisonError::into_inner);
    #[cfg(not(feature = "std"))]
    cell.get_mut()
}

/// A driver and its status, whatever their engine and their problem.
trait Erased<S, M, C, Error> {
    fn step(&mut self, states: u64) -> Poll<Result<Option<Path<S, M, C>>, Error>>;
    fn closest(&mut self) -> Option<Path<S, M, C>>;
    fn stats(&self) -> Stats;
}

impl<P: Problem, E: Engine<P>, L: Limits> Erased<P::State, P::Move, E::Sum, L::Error>
    for (Driver<'_, P, E, L>, Status<P::State, E::Sum>)
{
    fn step(
        &mut self,
        states: u64,
    ) -> Poll<Result<Option<Path<P::State, P::Move, E::Sum>>, L::Error>> {
        let (driver, status) = self;
        driver.step(status, states)
    }

    fn closest(&mut self) -> Option<Path<P::State, P::Move, E::Sum>> {
        let (driver, status) = self;
        driver.closest(status)
    }

    fn stats(&self) -> Stats {
        self.0.stats()
    }
}
