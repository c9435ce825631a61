//! A*.

use crate::engine::{Goals, Keep, Plan, Priority, Serial};
use crate::problem::Arithmetic;
use crate::search::compat::Number;
use crate::search::compat::cheapest::{Cheapest, Estimated};
use crate::search::compat::number::{AnySum, MoveCosts};
use crate::search::compat::space::{Space, shared};
use crate::search::shortest_paths::{ShortestPaths, Walk};
use crate::state::Hashed;
use crate::store::Interner;
use alloc::vec::Vec;
use core::cell::Cell;
use core::fmt;
use core::hash::Hash;
use core::iter::{FusedIterator, once};

/// The same as [`dijkstra`](crate::compat::dijkstra()), guided by a `heuristic` that is never above the cost from a
/// state to the nearest goal. It may be negative.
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
#[must_use]
pub fn astar<N, C, FN, IN, FH, FS>(
    start: &N,
    successors: FN,
    heuristic: FH,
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
    Cheapest::path(
        &Space::new(&[start], shared(successors), shared(success)),
        Estimated(heuristic),
        Serial,
    )
}

/// Every cheapest path, lazily, and what each costs. No path visits a state twice.
///
/// It expands states again, so `successors` must give the same each time.
///
/// ```
/// let blocks = |&(x, y): &(u8, u8)| [((x + 1, y), 1), ((x, y + 1), 1)];
/// let (paths, cost) = flatsearch::compat::astar_bag(&(0, 0), blocks, |_| 0, |&at| at == (2, 2)).unwrap();
/// assert_eq!((paths.count(), cost), (6, 4));
/// ```
#[must_use]
pub fn astar_bag<N, C, FN, IN, FH, FS>(
    start: &N,
    successors: FN,
    heuristic: FH,
    success: FS,
) -> Option<(AstarSolution<N>, C)>
where
    N: Eq + Hash + Clone,
    C: Number,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
    FH: FnMut(&N) -> C,
    FS: FnMut(&N) -> bool,
{
    let starts = [start];
    let successors = shared(successors);
    let tested = Cell::new(0);
    let success = shared(success);
    let counted_success = |state: &N| {
        tested.update(|count| count + 1);
        success(state)
    };
    let plan = Plan {
        goals: Goals::FinishLayer,
        keep: Keep::Field,
        ..Plan::default()
    };
    let mut cheapest = Cheapest::new(plan);
    let space = Space::new(&starts, &successors, counted_success);
    let nodes = cheapest.find_goal(&space, &mut Exact(heuristic), &mut Serial)?;

    // The search has tested each node up to the first goal. None is tested twice, as `success` may keep state.
    let later_goals = (tested.get()..nodes)
        .map(|node| cheapest.state(node))
        .filter(|state| success(state));
    let first_goal = cheapest.state(tested.get() - 1);
    let goals = Interner::from_iter(once(first_goal).chain(later_goals).cloned());
    let space = Space::new(&starts, &successors, |state| {
        goals.number_of(state).is_some()
    });
    let field = cheapest.memory.records.field_to_goal(&space);
    drop(cheapest);
    let (graph, cost) = ShortestPaths::within::<_, MoveCosts>(&space, &field)?.without_cost();
    Some((
        AstarSolution {
            walk: Walk::new(&graph),
            graph,
        },
        cost.0,
    ))
}

/// Paths that tie must tie exactly, so these keys excuse no rounding.
struct Exact<H>(H);

impl<N, C: Number, H: FnMut(&N) -> C> Priority<Hashed<N>, AnySum<C>> for Exact<H> {
    const IS_COST: bool = false;

    #[inline]
    fn key(&mut self, state: &Hashed<N>, cost: AnySum<C>, _: AnySum<C>) -> Option<AnySum<C>> {
        Some(cost.plus(AnySum::estimate((self.0)(state))).0)
    }

    fn start_key(&mut self, _: &Hashed<N>, cost: AnySum<C>) -> Option<AnySum<C>> {
        Some(cost)
    }
}

/// The same as [`astar_bag`], with the paths collected. They may be very many.
#[must_use]
pub fn astar_bag_collect<N, C, FN, IN, FH, FS>(
    start: &N,
    successors: FN,
    heuristic: FH,
    success: FS,
) -> Option<(Vec<Vec<N>>, C)>
where
    N: Eq + Hash + Clone,
    C: Number,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
    FH: FnMut(&N) -> C,
    FS: FnMut(&N) -> bool,
{
    astar_bag(start, successors, heuristic, success).map(|(paths, cost)| (paths.collect(), cost))
}

/// The iterator of paths that [`astar_bag`] returns.
#[derive(Clone)]
#[must_use = "paths are made only as they are read"]
pub struct AstarSolution<N> {
    graph: ShortestPaths<Hashed<N>, ()>,
    walk: Walk,
}

impl<N: Clone> Iterator for AstarSolution<N> {
    type Item = Vec<N>;

    fn next(&mut self) -> Option<Vec<N>> {
        Some(
            self.walk
                .next(&self.graph)?
                .map(|state| state.0.clone())
                .collect(),
        )
    }
}

impl<N: Clone> FusedIterator for AstarSolution<N> {}

impl<N> fmt::Debug for AstarSolution<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AstarSolution")
            .field("states", &self.graph.states().len())
            .finish_non_exhaustive()
    }
}
