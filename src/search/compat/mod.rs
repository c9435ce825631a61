//! The six most used functions of [`pathfinding`](https://docs.rs/pathfinding) 4, on this crate's engines.
//!
//! Change one `use` line, and leave the rest as it is. A state is any type that is `Clone + Eq + Hash`.
//!
//! ```
//! use flatsearch::compat::bfs; // was pathfinding::prelude::bfs
//!
//! #[derive(Clone, Debug, PartialEq, Eq, Hash)]
//! struct Square(i32, i32);
//!
//! let jumps = |&Square(x, y): &Square| {
//!     [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)].map(|(dx, dy)| Square(x + dx, y + dy))
//! };
//! assert_eq!(bfs(&Square(1, 1), jumps, |at| *at == Square(4, 6)).unwrap().len(), 5);
//! ```
//!
//! # What differs
//!
//! - Among equally cheap paths, [`dijkstra`] and [`astar`] may choose another.
//! - A cost is a built-in [`Number`], and floats need no wrapper. It must not be negative.
//! - `bfs` takes one start.
//!
//! # Going further
//!
//! [`from_fn`](crate::from_fn) and [`Search`](crate::Search) take much the same closures. They add moves, limits,
//! threads, many more questions and, if you can give bounds for the states, up to several times the speed.

mod reach;
mod space;

use crate::engine::{BestFirstRun, BfsRun, Goals, Heuristic, Keep, NoHeuristic, Plan, Progress, Run, Trace};
use crate::problem::{Cost, Weighted};
use crate::state::Hashed;
use crate::store::Tree;
use alloc::vec::Vec;
use core::hash::Hash;
use space::Space;
#[cfg(feature = "std")]
use std::collections::HashMap;

pub use crate::problem::Number;
pub use reach::{BfsReachable, bfs_reach};

fn to_first_goal<C>() -> Plan<C> {
    Plan { goals: Goals::StopAtFirst, keep: Keep::Path, ..Plan::default() }
}

fn unwrapped<N>(states: Vec<Hashed<N>>) -> Vec<N> {
    states.into_iter().map(|state| state.0).collect()
}

/// The states of a path with the fewest moves from `start` to one that is a `success`, both included.
///
/// See the [module](self) for an example.
pub fn bfs<N, FN, IN, FS>(start: &N, mut successors: FN, success: FS) -> Option<Vec<N>>
where
    N: Eq + Hash + Clone,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = N>,
    FS: FnMut(&N) -> bool,
{
    let space = Space::new(Some(start), |from: &N| successors(from).into_iter().map(|to| (to, ())), success);
    let mut visited = Default::default();
    let mut run = BfsRun::<_>::begin(&space, &mut visited, to_first_goal());
    (run.finish(&space, &mut visited) == Progress::Found)
        .then(|| unwrapped(run.route(&space, &mut visited).into_parts().0))
}

/// A cheapest path from `start` to a state that is a `success`, both included, and its cost.
///
/// ```
/// use flatsearch::compat::dijkstra;
///
/// let hops = |&n: &u32| [(n + 1, 1.0), (n + 2, 1.5)];
/// assert_eq!(dijkstra(&0, hops, |&n| n == 4), Some((vec![0, 2, 4], 3.0)));
/// ```
///
/// # Panics
///
/// If it meets a cost that is negative or NaN, or the path's cost overflows `C`.
pub fn dijkstra<N, C, FN, IN, FS>(start: &N, successors: FN, success: FS) -> Option<(Vec<N>, C)>
where
    N: Eq + Hash + Clone,
    C: Number,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
    FS: FnMut(&N) -> bool,
{
    cheapest(&Space::new(Some(start), successors, success), NoHeuristic)
}

/// The same as [`dijkstra`], steered by a `heuristic` that is never above the cost from a state to the nearest goal.
///
/// ```
/// use flatsearch::compat::astar;
///
/// let steps = |&n: &i16| [(n - 1, 2), (n + 1, 2)];
/// assert_eq!(astar(&0, steps, |n| 2 * (3 - n).abs(), |&n| n == 3), Some((vec![0, 1, 2, 3], 6)));
/// ```
///
/// # Panics
///
/// As `dijkstra` does.
pub fn astar<N, C, FN, IN, FH, FS>(
    start: &N,
    successors: FN,
    mut heuristic: FH,
    success: FS,
) -> Option<(Vec<N>, C)>
where
    N: Eq + Hash + Clone,
    C: Number,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
    FH: FnMut(&N) -> C,
    FS: FnMut(&N) -> bool,
{
    cheapest(&Space::new(Some(start), successors, success), |state: &Hashed<N>| heuristic(state))
}

fn cheapest<N: Eq + Hash + Clone, C: Number>(
    space: &impl Weighted<State = Hashed<N>, Cost = C>,
    heuristic: impl Heuristic<Hashed<N>, <C as Cost>::Sum>,
) -> Option<(Vec<N>, C)> {
    let mut memory = Default::default();
    let mut run = BestFirstRun::<_, _, _>::begin(space, heuristic, &mut memory, to_first_goal());
    let route = (run.finish(space, &mut memory) == Progress::Found).then(|| run.route(space, &mut memory))?;
    let cost = C::from_sum(route.cost());
    Some((unwrapped(route.into_parts().0), cost))
}

/// Each state that can be reached from `start`, but for `start` itself, with its parent and its least cost.
///
/// ```
/// use flatsearch::compat::{build_path, dijkstra_all};
///
/// let parents = dijkstra_all(&1, |&n: &u32| [(2 * n, 10), (2 * n + 1, 10)].into_iter().filter(|step| step.0 < 10));
/// assert_eq!((parents.len(), parents[&9]), (8, (4, 30)));
/// assert_eq!(build_path(&9, &parents), [1, 2, 4, 9]);
/// ```
///
/// # Panics
///
/// As [`dijkstra`] does.
#[cfg(feature = "std")]
pub fn dijkstra_all<N, C, FN, IN>(start: &N, successors: FN) -> HashMap<N, (N, C)>
where
    N: Eq + Hash + Clone,
    C: Number,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
{
    let (space, mut memory) = (Space::new(Some(start), successors, |_: &N| false), Default::default());
    let plan = Plan { keep: Keep::Field, ..Plan::default() };
    BestFirstRun::<_, _, _>::begin(&space, NoHeuristic, &mut memory, plan).finish(&space, &mut memory);
    let (records, nodes) = (&memory.records, &memory.records.marks);
    let mut parents = HashMap::with_capacity(nodes.nodes.len());
    for node in 1..nodes.nodes.len() {
        let (parent, cost) = (nodes.nodes.link(node).parent(), C::from_sum(records.cost(node)));
        parents.insert(nodes.state(node).0.clone(), (nodes.state(parent as usize).0.clone(), cost));
    }
    parents
}

/// The path to `target` that `parents` give, from the first state that has none. See [`dijkstra_all`].
///
/// # Panics
///
/// If the parents go round a cycle.
#[cfg(feature = "std")]
pub fn build_path<N, C>(target: &N, parents: &HashMap<N, (N, C)>) -> Vec<N>
where
    N: Eq + Hash + Clone,
{
    let back = core::iter::successors(Some(target), |state| parents.get(state).map(|(parent, _)| parent));
    let mut path = Vec::from_iter(back.take(parents.len() + 2).cloned());
    assert!(
        path.len() <= parents.len() + 1,
        "a law of build_path is broken: parents must not go round a cycle"
    );
    path.reverse();
    path
}
