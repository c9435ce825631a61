//! Memory that one search leaves for the next.

use super::Search;
use super::engines::Algorithm;
use crate::problem::Problem;
use alloc::boxed::Box;
use alloc::vec::Vec;
use core::any::Any;
use core::fmt;

/// Memory that one search leaves for the next: pass it to [`Search::reuse`].
///
/// Once it has grown to fit, a search that reaches k states takes time in k, whatever its bounds. Besides its
/// answer it allocates only scratch, such as a buffer for a batch of moves. One workspace serves any engines, problems and
/// bounds, and no search can tell what an earlier one did, even if that was stopped or panicked.
///
/// It keeps a separate store for each engine and type of state and move. The first search allocates the marks for all of
/// its bounds, if they come to at most 64 MiB.
///
/// ```
/// use flatsearch::grid::{Cell, Size};
/// use flatsearch::{Search, Workspace, from_fn};
///
/// let (map, mut workspace) = (Size::new(1000, 1000), Workspace::new());
/// for unit in 0..100 {
///     let (start, goal) = (Cell::new(unit, 0), Cell::new(unit + 3, 4));
///     let walk = from_fn([start], |cell, out| {
///         cell.neighbors().into_iter().for_each(|next| out.push(1, next));
///     });
///     let walk = walk.confined_to(map).goal(|&cell| cell == goal).weighted();
///     assert_eq!(Search::astar(walk, |cell| cell.manhattan(goal)).reuse(&mut workspace).cost(), Some(7));
/// }
/// workspace.clear(); // the level is over
/// ```
#[derive(Default)]
pub struct Workspace {
    memories: Vec<Box<dyn Any + Send + Sync>>,
}

impl Workspace {
    /// A workspace that has no memory yet.
    #[must_use]
    pub const fn new() -> Self {
        Self {
            memories: Vec::new(),
        }
    }

    /// Gives all of its memory back, with any states that the last searches left in it.
    pub fn clear(&mut self) {
        *self = Self::new();
    }

    pub(super) fn memory<M: Any + Default + Send + Sync>(&mut self) -> &mut M {
        let position = self
            .memories
            .iter()
            .position(|memory| memory.is::<M>())
            .unwrap_or_else(|| {
                self.memories.push(Box::new(M::default()));
                self.memories.len() - 1
            });
        self.memories[position]
            .downcast_mut()
            .expect("it was found by its type")
    }
}

impl fmt::Debug for Workspace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Workspace").finish_non_exhaustive()
    }
}

/// # Memory
impl<P: Problem, E: Algorithm<P>, L> Search<'_, P, E, L> {
    /// Works in the memory of `workspace`, and leaves it there for the next search.
    ///
    /// The bound holds if the states and the moves are `Send`, `Sync` and `'static`. See [`Workspace`] for an example.
    pub fn reuse(self, workspace: &mut Workspace) -> Search<'_, P, E, L>
    where
        E::Memory: Send + Sync + 'static,
    {
        let Self {
            problem,
            engine,
            max_cost,
            limits,
            ..
        } = self;
        Search {
            problem,
            engine,
            max_cost,
            limits,
            memory: Some(workspace.memory()),
        }
    }
}
