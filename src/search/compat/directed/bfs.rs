//! Breadth-first search.

use crate::engine::{BfsRun, BidirectionalRun, Progress, Run, Trace, batch_room};
use crate::problem::{Problem, Successors, push_if};
use crate::search::compat::NodeRefs;
use crate::search::compat::space::{Space, TwoWay, to_first_goal, unweighted, unwrapped};
use crate::state::Hashed;
use crate::store::{Interner, SkipMoves};
use alloc::vec;
use alloc::vec::Vec;
use core::cell::{OnceCell, RefCell};
use core::fmt;
use core::hash::Hash;
use core::hint::cold_path;
use core::iter::FusedIterator;

/// The states of a path with the fewest moves from `start` to one that is a `success`, both included.
///
/// Each successor is tested as it is read, and none is read after a goal. For several starts, see [`NodeRefs`].
///
/// ```
/// let multiples = |&n: &u64| (2..).map(move |times| n * times);
/// assert_eq!(flatsearch::compat::bfs(&3, multiples, |&n| n == 21), Some(vec![3, 21]));
/// ```
#[must_use]
pub fn bfs<'a, N, S, FN, IN, FS>(start: S, successors: FN, mut success: FS) -> Option<Vec<N>>
where
    N: Eq + Hash + Clone + 'a,
    S: Into<NodeRefs<'a, N>>,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = N>,
    FS: FnMut(&N) -> bool,
{
    let starts = start.into();
    if let Some(&goal) = starts.iter().find(|start| success(start)) {
        return Some(vec![goal.clone()]);
    }
    to_successor(&starts, successors, success)
}

/// A shortest path that leaves `start` and comes back, so that it is listed at both ends. Of several starts, the path
/// may come back to any.
///
/// ```
/// assert_eq!(flatsearch::compat::bfs_loop(&1, |&n| [2 * n % 7]), Some(vec![1, 2, 4, 1]));
/// ```
#[must_use]
pub fn bfs_loop<'a, N, S, FN, IN>(start: S, successors: FN) -> Option<Vec<N>>
where
    N: Eq + Hash + Clone + 'a,
    S: Into<NodeRefs<'a, N>>,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = N>,
{
    let starts = start.into();
    to_successor(&starts, successors, |state| starts.contains(state))
}

/// A shortest path that ends with a move to a `success`, whether that state is new or not.
fn to_successor<N: Eq + Hash + Clone, IN: IntoIterator<Item = N>>(
    starts: &[&N],
    successors: impl FnMut(&N) -> IN,
    success: impl FnMut(&N) -> bool,
) -> Option<Vec<N>> {
    let space = Eager {
        starts,
        closures: RefCell::new((successors, success)),
        last_move: OnceCell::new(),
    };
    let mut visited = Default::default();
    let mut run = BfsRun::<_>::begin(&space, &mut visited, to_first_goal());
    run.finish(&space, &mut visited);
    let (from, goal) = space.last_move.into_inner()?;
    let mut path = unwrapped(run.trace_to(&mut visited, &from, SkipMoves).into_parts().0);
    path.push(goal);
    Some(path)
}

/// Tests each successor as it is read. After a goal it calls no closure, and ends the search at the next state.
struct Eager<'a, N, FN, FS> {
    starts: &'a [&'a N],
    /// `successors` and `success`.
    closures: RefCell<(FN, FS)>,
    last_move: OnceCell<(Hashed<N>, N)>,
}

impl<N, FN, IN, FS> Problem for Eager<'_, N, FN, FS>
where
    N: Eq + Hash + Clone,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = N>,
    FS: FnMut(&N) -> bool,
{
    type State = Hashed<N>;
    type Move = ();

    fn bounds(&self) {}

    fn starts(&self) -> impl IntoIterator<Item = Hashed<N>> {
        self.starts.iter().map(|&start| Hashed(start.clone()))
    }

    #[inline]
    fn is_goal(&self, _: &Hashed<N>) -> bool {
        self.last_move.get().is_some()
    }

    #[inline]
    fn successors(&self, from: &Hashed<N>, out: &mut impl Successors<(), Hashed<N>>) {
        if self.last_move.get().is_some() {
            return;
        }
        let (successors, success) = &mut *self.closures.borrow_mut();
        for to in successors(from) {
            if success(&to) {
                cold_path();
                self.last_move.get_or_init(|| (from.clone(), to));
                return;
            }
            out.push((), Hashed(to));
        }
    }
}

/// A path with the fewest moves from `start` to `end`, by a search from both.
///
/// ```
/// let path = flatsearch::compat::bfs_bidirectional(&0, &3, |&n| [n + 1], |&n| [n - 1]);
/// assert_eq!(path, Some(vec![0, 1, 2, 3]));
/// ```
#[must_use]
pub fn bfs_bidirectional<'a, N, S, E, FNS, FNP, IN>(
    start: S,
    end: E,
    successors_fn: FNS,
    predecessors_fn: FNP,
) -> Option<Vec<N>>
where
    N: Eq + Hash + Clone + 'a,
    E: Into<NodeRefs<'a, N>>,
    S: Into<NodeRefs<'a, N>>,
    FNS: Fn(&N) -> IN,
    FNP: Fn(&N) -> IN,
    IN: IntoIterator<Item = N>,
{
    let starts = start.into();
    let ends = end.into();
    let space = TwoWay {
        forward: Space::new(
            &starts,
            |from| unweighted(successors_fn(from)),
            |state| ends.contains(state),
        ),
        backward: Space::new(&ends, |to| unweighted(predecessors_fn(to)), |_| false),
    };
    let mut sides = Default::default();
    let mut run = BidirectionalRun::begin(&space, &mut sides, to_first_goal());
    let is_found = run.finish(&space, &mut sides) == Progress::Found;
    is_found.then(|| unwrapped(run.route(&space, &mut sides).into_parts().0))
}

/// `start`, and then each state that can be reached from it, nearest first.
///
/// A state is expanded as it is given, so the space may be endless.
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
    BfsReachable {
        successors,
        states: Interner::from_iter([start]),
        given: 0,
        unsifted: Vec::new(),
    }
}

/// The iterator that [`bfs_reach`] returns.
#[derive(Clone)]
#[must_use = "states are searched only as they are read"]
pub struct BfsReachable<N, FN> {
    successors: FN,
    /// In the order that they came, so this is the queue too.
    states: Interner<N>,
    given: usize,
    /// Successors wait here until they make a batch, or are needed.
    unsifted: Vec<N>,
}

impl<N: Eq + Hash, FN> BfsReachable<N, FN> {
    /// How many states have been found and not yet given.
    #[must_use]
    pub fn remaining_nodes_low_bound(&self) -> usize {
        let unknown = self
            .unsifted
            .iter()
            .filter(|state| self.states.number_of(state).is_none());
        self.states.len() - self.given + Interner::from_iter(unknown).len()
    }
}

impl<N: Eq + Hash + Clone, FN> BfsReachable<N, FN> {
    #[inline(never)]
    fn sift(&mut self) {
        if let Some(mut states) = self.states.boxed() {
            let added = self
                .unsifted
                .iter()
                .map_while(|state| states.add(state))
                .count();
            self.unsifted.drain(..added);
        }
        self.states.add_all(&mut self.unsifted, |_, _| {});
    }
}

impl<N: Eq + Hash + Clone, FN: FnMut(&N) -> IN, IN: IntoIterator<Item = N>> Iterator
    for BfsReachable<N, FN>
{
    type Item = N;

    #[inline]
    fn next(&mut self) -> Option<N> {
        if self.given == self.states.len() || self.unsifted.len() >= batch_room::<N>() {
            self.sift();
        }
        let state = self.states.get(self.given)?;
        self.given += 1;
        let unsifted = &mut self.unsifted;
        (self.successors)(state)
            .into_iter()
            .for_each(|to| push_if(unsifted, true, to));
        Some(state.clone())
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.states.len() - self.given, None)
    }
}

impl<N: Eq + Hash + Clone, FN: FnMut(&N) -> IN, IN: IntoIterator<Item = N>> FusedIterator
    for BfsReachable<N, FN>
{
}

impl<N, FN> fmt::Debug for BfsReachable<N, FN> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BfsReachable")
            .field("given", &self.given)
            .finish_non_exhaustive()
    }
}
