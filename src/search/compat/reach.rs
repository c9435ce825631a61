//! Every state in turn, by breadth-first search.

use super::space::Space;
use crate::engine::{BfsRun, Plan, Progress};
use crate::state::Hashed;
use crate::store::{Tree, Visited};
use core::fmt;
use core::hash::Hash;
use core::iter::FusedIterator;

/// `start`, and then each state that can be reached from it, nearest first.
///
/// It is lazy, so the space may be endless. It searches ahead by at most as many states as it has given.
///
/// ```
/// use flatsearch::compat::bfs_reach;
///
/// assert!(bfs_reach(1, |&n| [2 * n, 3 * n]).take(6).eq([1, 2, 3, 4, 6, 9]));
/// ```
pub fn bfs_reach<N, FN, IN>(start: N, successors: FN) -> BfsReachable<N, FN>
where
    N: Eq + Hash + Clone,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = N>,
{
    let mut visited = Visited::default();
    let mut run = BfsRun::empty((), &mut visited, Plan::default());
    run.start_from(&mut visited, [Hashed(start)]);
    BfsReachable { successors, run, visited, given: 0, is_spent: false }
}

/// The iterator that [`bfs_reach`] returns.
#[must_use = "states are searched only as they are read"]
pub struct BfsReachable<N: Eq + Hash + Clone, FN> {
    successors: FN,
    run: BfsRun<Hashed<N>>,
    /// It forgets no state, as none is flat.
    visited: Visited<Hashed<N>, ()>,
    given: usize,
    is_spent: bool,
}

impl<N: Eq + Hash + Clone, FN> BfsReachable<N, FN> {
    /// How many states have been found and not yet given.
    #[must_use]
    pub fn remaining_nodes_low_bound(&self) -> usize {
        self.visited.len() - self.given
    }
}

impl<N: Eq + Hash + Clone, FN: FnMut(&N) -> IN, IN: IntoIterator<Item = N>> BfsReachable<N, FN> {
    #[inline(never)]
    fn find_more(&mut self) {
        let successors = |from: &N| (self.successors)(from).into_iter().map(|to| (to, ()));
        let space = Space::new(None, successors, |_: &N| false);
        while self.visited.len() == self.given && !self.is_spent {
            let mut fuel = self.given.clamp(1, 1024);
            let progress = self.run.advance_until(&space, &mut self.visited, &mut fuel, &mut (), |_| false);
            self.is_spent = progress == Progress::Spent;
        }
    }
}

impl<N: Eq + Hash + Clone, FN: FnMut(&N) -> IN, IN: IntoIterator<Item = N>> Iterator for BfsReachable<N, FN> {
    type Item = N;

    #[inline]
    fn next(&mut self) -> Option<N> {
        if self.remaining_nodes_low_bound() == 0 {
            self.find_more();
        }
        let state = (self.given < self.visited.len()).then(|| self.visited.state(self.given))?;
        self.given += 1;
        Some(state.0.clone())
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.remaining_nodes_low_bound(), None)
    }
}

impl<N: Eq + Hash + Clone, FN: FnMut(&N) -> IN, IN: IntoIterator<Item = N>> FusedIterator
    for BfsReachable<N, FN>
{
}

impl<N: Eq + Hash + Clone, FN> fmt::Debug for BfsReachable<N, FN> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BfsReachable").field("given", &self.given).finish_non_exhaustive()
    }
}
