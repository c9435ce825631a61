//! `bfs`, `dijkstra` and `astar` on every thread of rayon's current pool, for closures that are `Fn + Sync`.
//!
//! The threads share out the states that tie: a layer in BFS, those of one cost in Dijkstra's algorithm, and up to 32
//! of one total in A*. So they gain most where `successors` is slow and many costs are equal. Ties that are less than
//! about 16 µs of work stay on the calling thread. The path is the same for any number of threads.
//!
//! ```
//! use flatsearch::compat::parallel;
//!
//! let flips = |&lit: &u32| (0..12).map(move |lamp| (lit ^ 1 << lamp, 2));
//! assert_eq!(parallel::dijkstra(&0, flips, |&lit| lit == 0xFFF).unwrap().1, 24);
//! ```

use super::cheapest::{Cheapest, Estimated};
use super::space::{Space, unweighted, unwrapped};
use super::{NodeRefs, Number};
use crate::engine::{CostOnly, Threads};
use crate::search::Search;
use alloc::vec::Vec;
use core::hash::Hash;

/// [`compat::bfs`](super::bfs()) on every core. It reads all the successors of a state before it tests any.
pub fn bfs<'a, N, S, FN, IN, FS>(start: S, successors: FN, success: FS) -> Option<Vec<N>>
where
    N: Eq + Hash + Clone + Send + Sync + 'a,
    S: Into<NodeRefs<'a, N>>,
    FN: Fn(&N) -> IN + Sync,
    IN: IntoIterator<Item = N>,
    FS: Fn(&N) -> bool + Sync,
{
    let starts = start.into();
    let space = Space::new(&starts, |from| unweighted(successors(from)), success);
    Some(unwrapped(
        Search::bfs(space).parallel().path()?.into_parts().0,
    ))
}

/// [`compat::dijkstra`](super::dijkstra()) on every core.
pub fn dijkstra<N, C, FN, IN, FS>(start: &N, successors: FN, success: FS) -> Option<(Vec<N>, C)>
where
    N: Eq + Hash + Clone + Send + Sync,
    C: Number + Send,
    FN: Fn(&N) -> IN + Sync,
    IN: IntoIterator<Item = (N, C)>,
    FS: Fn(&N) -> bool + Sync,
{
    Cheapest::path(
        &Space::new(&[start], successors, success),
        CostOnly,
        Threads::default(),
    )
}

/// [`compat::astar`](super::astar()) on every core. The heuristic is called on the calling thread.
pub fn astar<N, C, FN, IN, FH, FS>(
    start: &N,
    successors: FN,
    heuristic: FH,
    success: FS,
) -> Option<(Vec<N>, C)>
where
    N: Eq + Hash + Clone + Send + Sync,
    C: Number + Send,
    FN: Fn(&N) -> IN + Sync,
    IN: IntoIterator<Item = (N, C)>,
    FH: FnMut(&N) -> C,
    FS: Fn(&N) -> bool + Sync,
{
    Cheapest::path(
        &Space::new(&[start], successors, success),
        Estimated(heuristic),
        Threads::default(),
    )
}
