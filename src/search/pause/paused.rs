//! A paused search that borrows nothing.

use super::{Status, paused_plan};
use crate::engine::{Keep, Path, Stats};
use crate::problem::Problem;
use crate::search::Search;
use crate::search::driver::{Driver, Lease};
use crate::search::engines::Engine;
use crate::search::limits::Limits;
use crate::search::workspace::Workspace;
use crate::store::Lifespan;
use alloc::boxed::Box;
use core::any::Any;
use core::fmt;
use core::task::Poll;

/// How far one search for a path has come: pass it to [`Search::resume`] on each frame.
///
/// It borrows nothing, and is `Send` and `Sync`, so it can be a component in an ECS. A short trip holds kilobytes,
/// however large its bounds, and each trip reuses the memory of those before it.
///
/// ```
/// use flatsearch::grid::{Cell, OctileMap, Size};
/// use flatsearch::{Paused, Search};
/// use std::task::Poll;
///
/// let mut map = OctileMap::new(Size::new(50, 50), |_| true);
/// let (unit, target) = (Cell::new(0, 0), Cell::new(0, 49));
/// let mut planning = Paused::new();
/// let path = loop {
///     let search = Search::astar(map.between(unit, target), |cell| cell.octile_distance(target));
///     match search.resume(&mut planning, 20) {
///         Poll::Ready(path) => break path.unwrap(),
///         Poll::Pending => map.set(Cell::new(0, 2), false), // a wall, where the search has been already
///     }
/// };
/// assert!(path.states().iter().all(|&cell| map.is_open(cell)));
/// planning.reset(); // for the next trip
/// ```
///
/// # When the problem changes
///
/// A search goes on with what it knew, and the path that it gives is legal now, with the present costs. If a change has
/// cut that path, or moved its start or its goal, the search mends it by a detour to any later state. It begins again
/// only if it finds none nearby, or the result is past `max_cost`. Each time it does, it allows longer detours, so it
/// ends however the walls move.
///
/// After a change, the path may not be the cheapest. `None` means that no way was open for the whole of the search.
#[derive(Default)]
pub struct Paused {
    /// The run and its status, unless a search has yet to begin.
    progress: Option<Box<dyn Any + Send + Sync>>,
    workspace: Workspace,
    stats: Stats,
}

impl Paused {
    /// A search that has yet to begin, and has no memory.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Forgets the search and keeps its memory, for another trip.
    pub fn reset(&mut self) {
        self.progress = None;
        self.stats = Stats::default();
    }

    /// How far the search has come.
    #[must_use]
    pub fn stats(&self) -> Stats {
        self.stats
    }
}

impl fmt::Debug for Paused {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Paused")
            .field("stats", &self.stats)
            .finish_non_exhaustive()
    }
}

/// # Pausing, with a problem that is lent
impl<P: Problem, E: Engine<P>, L: Limits> Search<'_, P, E, L> {
    /// Goes on with the search for a [`path`](Self::path) that is in `paused`, for about that many `states`. See
    /// [`Paused`] for an example.
    ///
    /// Once the answer is ready, each further call gives it again, mended if it must be, until [`Paused::reset`]. The
    /// search begins anew if it is of another engine or type of state, or the last call panicked.
    ///
    /// The first call fixes `max_cost` and `weight`. The other limits end only their own call, so a `timeout` can be a
    /// frame's budget. It uses no [`Workspace`]. The bounds hold if the states and the moves are `Send`, `Sync` and
    /// `'static`.
    pub fn resume(
        self,
        paused: &mut Paused,
        states: u64,
    ) -> Poll<L::Answer<Option<Path<P::State, P::Move, E::Sum>>>>
    where
        P::State: Send + Sync + 'static,
        E::Detached: Send + Sync + 'static,
        E::Memory: Send + Sync + 'static,
    {
        let Self {
            problem,
            engine,
            max_cost,
            limits,
            ..
        } = self;
        let memory = paused.workspace.memory::<E::Memory>();
        let progress = paused
            .progress
            .take()
            .and_then(|progress| progress.downcast().ok());
        let (mut driver, mut status) = match progress.map(|progress| *progress) {
            Some((detached, status)) => {
                let run = engine.attach(&problem, detached);
                (
                    Driver::<P, E, L>::new(problem, run, Lease::Lent(memory), limits),
                    status,
                )
            }
            None => {
                let search = Search {
                    problem,
                    engine,
                    max_cost,
                    limits,
                    memory: Some(memory),
                };
                (
                    search.begin(|plan| paused_plan(plan, Keep::Path, Lifespan::Paused)),
                    Status::new(max_cost),
                )
            }
        };
        let answer = driver.step(&mut status, states);
        paused.stats = driver.stats();
        paused.progress = Some(Box::new((E::detach(driver.run), status)));
        answer.map(L::answer)
    }
}
