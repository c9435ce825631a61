//! Dijkstra's algorithm.

use crate::engine::{CostOnly, Goals, Meeting, Plan, Progress, Serial};
use crate::problem::Arithmetic;
use crate::search::compat::Number;
use crate::search::compat::cheapest::Cheapest;
use crate::search::compat::number::{AnySum, MoveCosts};
use crate::search::compat::space::{Space, shared, to_first_goal, unwrapped};
use crate::store::SkipMoves;
use alloc::vec::Vec;
use core::fmt;
use core::hash::Hash;
use core::iter::FusedIterator;
#[cfg(feature = "std")]
use std::collections::HashMap;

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
/// If it meets a cost that is negative or NaN, or the path's cost overflows a built-in `C`.
#[must_use]
pub fn dijkstra<N, C, FN, IN, FS>(start: &N, successors: FN, success: FS) -> Option<(Vec<N>, C)>
where
    N: Eq + Hash + Clone,
    C: Number,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
    FS: FnMut(&N) -> bool,
{
    Cheapest::path(
        &Space::new(&[start], shared(successors), shared(success)),
        CostOnly,
        Serial,
    )
}

/// A cheapest path from `start` to `end`, by a search from both.
///
/// ```
/// let found = flatsearch::compat::dijkstra_bidirectional(&0, &2, |&n| [(n + 1, 5)], |&n| [(n - 1, 5)]);
/// assert_eq!(found, Some((vec![0, 1, 2], 10)));
/// ```
///
/// # Panics
///
/// If it meets a cost that is negative or NaN, or an overflow that could change the answer.
#[must_use]
pub fn dijkstra_bidirectional<N, C, FS, IS, FP, IP>(
    start: &N,
    end: &N,
    successors: FS,
    predecessors: FP,
) -> Option<(Vec<N>, C)>
where
    N: Eq + Hash + Clone,
    C: Number,
    FS: FnMut(&N) -> IS,
    IS: IntoIterator<Item = (N, C)>,
    FP: FnMut(&N) -> IP,
    IP: IntoIterator<Item = (N, C)>,
{
    let starts = [start];
    let ends = [end];
    let mut sides = Default::default();
    let forward = Space::new(&starts, shared(successors), |_| false);
    let backward = Space::new(&ends, shared(predecessors), |_| false);
    let mut meeting = Meeting::new::<_, _, MoveCosts>(
        &forward,
        &backward,
        &mut sides,
        to_first_goal(),
        AnySum::zero(),
    );
    while meeting.search_on::<_, _, MoveCosts>(&forward, &backward, &mut sides, &mut { usize::MAX })
        == Progress::OutOfFuel
    {}
    let cost = meeting.cost()?.0;
    let [mut states, rest] = sides
        .each_mut()
        .map(|side| meeting.half(side, SkipMoves).into_parts().0);
    states.extend(rest.into_iter().rev().skip(1));
    Some((unwrapped(states), cost))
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
#[must_use]
pub fn dijkstra_all<N, C, FN, IN>(start: &N, successors: FN) -> HashMap<N, (N, C)>
where
    N: Eq + Hash + Clone,
    C: Number,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
{
    dijkstra_partial(start, successors, |_| false).0
}

/// The same as [`dijkstra_all`], up to the first state for which `stop` is true, which it gives too.
///
/// The map also has the states that were found and not yet taken, with the best ways known so far.
///
/// ```
/// let (parents, end) = flatsearch::compat::dijkstra_partial(&0, |&n| [(n + 1, 2)], |&n| n == 3);
/// assert_eq!((parents[&3], end), ((2, 6), Some(3)));
/// ```
///
/// # Panics
///
/// As [`dijkstra`] does.
#[cfg(feature = "std")]
#[must_use]
pub fn dijkstra_partial<N, C, FN, IN, FS>(
    start: &N,
    successors: FN,
    stop: FS,
) -> (HashMap<N, (N, C)>, Option<N>)
where
    N: Eq + Hash + Clone,
    C: Number,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
    FS: FnMut(&N) -> bool,
{
    let starts = [start];
    let mut cheapest = Cheapest::new(to_first_goal());
    let space = Space::new(&starts, shared(successors), shared(stop));
    cheapest.start(&space, &mut CostOnly);
    let end = cheapest.finish(&space, &mut CostOnly, &mut Serial);
    if end.is_none() {
        cheapest.memory.check_overflow(&(), None);
    }
    cheapest.memory.settle_all();
    let nodes = cheapest.memory.records.marks.nodes.len();
    let mut parents = HashMap::with_capacity(nodes);
    for node in 0..nodes {
        if let Some(parent) = cheapest.parent(node) {
            parents.insert(
                cheapest.state(node).clone(),
                (cheapest.state(parent).clone(), cheapest.cost(node)),
            );
        }
    }
    (parents, end.map(|node| cheapest.state(node).clone()))
}

/// The path to `target` that `parents` give, from the first state that has none. See [`dijkstra_all`].
///
/// # Panics
///
/// If the parents go round a cycle.
#[cfg(feature = "std")]
#[must_use]
pub fn build_path<N, C>(target: &N, parents: &HashMap<N, (N, C)>) -> Vec<N>
where
    N: Eq + Hash + Clone,
{
    let back = core::iter::successors(Some(target), |state| {
        parents.get(state).map(|(parent, _)| parent)
    });
    let mut path = Vec::from_iter(back.take(parents.len() + 2).cloned());
    assert!(
        path.len() <= parents.len() + 1,
        "a law of build_path is broken: parents must not go round a cycle"
    );
    path.reverse();
    path
}

/// `start`, and then each state that can be reached from it, cheapest first.
///
/// A state is expanded as it is given, so the space may be endless. The iterator panics as [`dijkstra`] does.
///
/// ```
/// let sums = flatsearch::compat::dijkstra_reach(&0, |&n| [(n + 3, 3), (n + 5, 5)]);
/// assert!(sums.take(5).map(|item| item.total_cost).eq([0, 3, 5, 6, 8]));
/// ```
pub fn dijkstra_reach<N, C, FN, IN>(start: &N, mut successors: FN) -> DijkstraReachable<N, C, FN>
where
    N: Eq + Hash + Clone,
    C: Number,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
{
    let mut cheapest = Cheapest::new(Plan {
        goals: Goals::Ignore,
        ..to_first_goal()
    });
    cheapest.start(
        &Space::new(&[start], shared(&mut successors), |_| false),
        &mut CostOnly,
    );
    DijkstraReachable {
        successors,
        cheapest,
    }
}

/// The iterator that [`dijkstra_reach`] returns.
#[derive(Clone)]
#[must_use = "states are searched only as they are read"]
pub struct DijkstraReachable<N: Eq + Hash + Clone, C: Number, FN> {
    successors: FN,
    cheapest: Cheapest<N, C>,
}

/// A state that [`dijkstra_reach`] has reached.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DijkstraReachableItem<N, C> {
    /// The state.
    pub node: N,
    /// The one before it on a cheapest path. The start has none.
    pub parent: Option<N>,
    /// The cost of that path.
    pub total_cost: C,
}

impl<N, C, FN, IN> Iterator for DijkstraReachable<N, C, FN>
where
    N: Eq + Hash + Clone,
    C: Number,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
{
    type Item = DijkstraReachableItem<N, C>;

    fn next(&mut self) -> Option<Self::Item> {
        let Self {
            successors,
            cheapest,
        } = self;
        let node = cheapest.search.expanded;
        // The least fuel expands one state.
        cheapest.advance(
            &Space::new(&[], shared(successors), |_| false),
            &mut CostOnly,
            &mut Serial,
            1,
        );
        if cheapest.search.expanded == node {
            cheapest.memory.check_overflow(&(), None);
            return None;
        }
        Some(DijkstraReachableItem {
            node: cheapest.state(node).clone(),
            parent: cheapest
                .parent(node)
                .map(|parent| cheapest.state(parent).clone()),
            total_cost: cheapest.cost(node),
        })
    }
}

impl<N, C, FN, IN> FusedIterator for DijkstraReachable<N, C, FN>
where
    N: Eq + Hash + Clone,
    C: Number,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
{
}

impl<N: Eq + Hash + Clone, C: Number, FN> fmt::Debug for DijkstraReachable<N, C, FN> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DijkstraReachable")
            .field("given", &self.cheapest.search.expanded)
            .finish_non_exhaustive()
    }
}
