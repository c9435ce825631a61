//! A search that is advanced a little at a time.

use super::Search;
use super::driver::Driver;
use super::engines::{Algorithm, Engine};
use super::limits::{Limits, Unlimited};
use crate::engine::{Goals, IMPURE, Keep, Path, Plan, Progress, Stats, Trace};
use crate::problem::Problem;
use alloc::boxed::Box;
use core::fmt;
use core::task::Poll;

/// A search for a path that can be kept between frames, sent to another thread or, with `std`, be a component in an
/// ECS: see [`Search::start`].
///
/// Its type names neither the engine nor the problem. `S`, `M` and `C` are those of its [`Path`], and `L` is
/// [`Limited`](super::limits::Limited) if it has a limit. It is `'static` if it owns its problem.
///
/// The problem may change between steps. The search goes on with what it knew, so it may miss a way that has opened, and
/// its path has the costs that it found. If a change has cut that path, it begins again.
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
    progress: Result<Progress, L::Error>,
    /// Whether the search has yet to take a step, and so has seen no other problem than the present one.
    is_fresh: bool,
}

impl<S, M, C, L: Limits> Running<'_, S, M, C, L> {
    /// Searches on for about that many `states` or, in the wavefront, for at least one layer. Once the answer is
    /// ready, each further call gives it again.
    ///
    /// # Panics
    ///
    /// As a question does, and if an earlier step panicked.
    pub fn step(&mut self, states: u64) -> Poll<L::Answer<Option<Path<S, M, C>>>> {
        let was_fresh = core::mem::take(&mut self.is_fresh);
        if let Ok(Progress::OutOfFuel) = self.progress {
            self.progress = exclusive(&mut self.driver).step(usize::try_from(states).unwrap_or(usize::MAX));
            self.stats = exclusive(&mut self.driver).stats();
        }
        match self.progress {
            Ok(Progress::OutOfFuel) => Poll::Pending,
            Ok(Progress::Found) => {
                let path = self.path_or_begin_again();
                assert!(path.is_some() || !was_fresh, "{IMPURE}");
                path.map_or(Poll::Pending, |path| Poll::Ready(L::answer(Ok(Some(path)))))
            }
            end => Poll::Ready(L::answer(end.map(|_| None))),
        }
    }

    fn path_or_begin_again(&mut self) -> Option<Path<S, M, C>> {
        let path = exclusive(&mut self.driver).path();
        if path.is_none() {
            exclusive(&mut self.driver).begin_again();
            self.progress = self.progress.and(Ok(Progress::OutOfFuel));
        }
        path
    }

    /// How far it has come.
    #[must_use]
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// The path to a goal, once one is found. Until then, and if there is none, A* and jump points give what
    /// [`Search::closest`] would if a limit had stopped it here, and the other engines give `None`.
    #[must_use]
    pub fn closest(&mut self) -> Option<Path<S, M, C>> {
        while matches!(self.progress, Ok(Progress::Found)) || exclusive(&mut self.driver).has_closest() {
            // A search that has begun again has only its starts, and the way to those cannot be cut.
            if let path @ Some(_) = self.path_or_begin_again() {
                return path;
            }
        }
        None
    }
}

impl<S, M, C, L: Limits> fmt::Debug for Running<'_, S, M, C, L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Running").field("stats", &self.stats()).finish_non_exhaustive()
    }
}

/// # Pausing
impl<'a, P: Problem, E: Algorithm<P>, L: Limits> Search<'a, P, E, L> {
    /// Begins a search for a [`path`](Self::path), to be advanced by [`Running::step`]. A `timeout` counts from
    /// the first step, and through the pauses.
    ///
    /// The bounds hold if the problem, its states, its moves and any closures are `Send`. See [`Running`] for an example.
    pub fn start(self) -> Running<'a, P::State, P::Move, E::Sum, L::Erased>
    where
        P: Send + 'a,
        E: Engine<P, Run: Send, Memory: Send> + 'a,
        L: Send + 'a,
    {
        let driver = self.begin(|plan| Plan {
            goals: Goals::StopAtFirst,
            keep: Keep::Closest,
            is_counted: true,
            ..plan
        });
        Running {
            stats: driver.stats(),
            driver: Exclusive::new(Box::new(driver)),
            progress: Ok(Progress::OutOfFuel),
            is_fresh: true,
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
    return cell.get_mut().unwrap_or_else(std::sync::PoisonError::into_inner);
    #[cfg(not(feature = "std"))]
    cell.get_mut()
}

trait Erased<S, M, C, Error> {
    fn step(&mut self, fuel: usize) -> Result<Progress, Error>;
    fn stats(&self) -> Stats;
    fn path(&mut self) -> Option<Path<S, M, C>>;
    fn has_closest(&mut self) -> bool;
    fn begin_again(&mut self);
}

impl<P: Problem, E: Engine<P>, L: Limits> Erased<P::State, P::Move, E::Sum, L::Error>
    for Driver<'_, P, E, L>
{
    fn step(&mut self, fuel: usize) -> Result<Progress, L::Error> {
        self.drive_for(fuel, &mut ())
    }

    fn stats(&self) -> Stats {
        Driver::stats(self)
    }

    fn path(&mut self) -> Option<Path<P::State, P::Move, E::Sum>> {
        let route = self.run.route(&self.problem, self.memory.get_mut());
        route.with_moves::<P, <E::Run as Trace<P>>::Metric>(&self.problem)
    }

    fn has_closest(&mut self) -> bool {
        self.run.find_closest(&self.problem, self.memory.get_mut())
    }

    fn begin_again(&mut self) {
        self.run.begin_again(&self.problem, self.memory.get_mut());
    }
}
