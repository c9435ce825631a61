//! One call for each engine's commonest question.

use super::Search;
use crate::engine::Path;
use crate::problem::{Cost, Problem, Reversible, Sum, Weighted, ZeroOne};

/// A path with the fewest moves, or `None` if no goal can be reached. Any costs are ignored.
///
/// This is `Search::bfs(problem).path()`; see [`Search::bfs`].
///
/// ```
/// use flatsearch::{bfs, from_fn};
///
/// let count = from_fn([1u32], |&n, out| {
///     out.push("+1", n + 1);
///     out.push("*3", n * 3);
/// });
/// assert_eq!(bfs(&count.goal(|&n| n == 10)).unwrap().states(), [1, 3, 9, 10]);
/// ```
#[must_use]
pub fn bfs<P: Problem>(problem: P) -> Option<Path<P::State, P::Move>> {
    Search::bfs(problem).path()
}

/// A cheapest path where each move costs zero or one, or `None` if no goal can be reached.
///
/// This is `Search::zero_one_bfs(problem).path()`; see [`Search::zero_one_bfs`].
///
/// ```
/// use flatsearch::{ZeroOne, from_fn, zero_one_bfs};
///
/// // Doubling is free.
/// let count = from_fn([1u32], |&n, out| {
///     out.push_if(n < 100, ZeroOne::Zero, n * 2);
///     out.push(ZeroOne::One, n + 1);
/// });
/// let count = count.goal(|&n| n == 42).with_cost(|_, &cost, _| cost);
/// assert_eq!(zero_one_bfs(&count).unwrap().cost(), 2);
/// ```
///
/// The costs must be [`ZeroOne`], so that a two cannot slip in:
///
/// ```
/// # use flatsearch::{ZeroOne, from_fn, zero_one_bfs};
/// zero_one_bfs(&from_fn([0u8], |&n, out| out.push((), n / 2)).with_cost(|_, _, _| ZeroOne::One));
/// ```
///
/// ```compile_fail,E0271
/// # use flatsearch::{from_fn, zero_one_bfs};
/// zero_one_bfs(&from_fn([0u8], |&n, out| out.push((), n / 2)).with_cost(|_, _, _| 1u8));
/// ```
#[must_use]
pub fn zero_one_bfs<P: Weighted<Cost = ZeroOne>>(problem: P) -> Option<Path<P::State, P::Move>> {
    Search::zero_one_bfs(problem).path()
}

/// A path with the fewest moves, found from both ends, or `None` if no goal can be reached.
///
/// This is `Search::bidirectional_bfs(problem).path()`; see [`Search::bidirectional_bfs`].
///
/// ```
/// use flatsearch::{Problem, Reversible, Successors, bidirectional_bfs};
///
/// /// Flip one bit at a time.
/// struct Bits(u32, u32);
///
/// impl Problem for Bits {
///     type State = u32;
///     type Move = ();
///     fn bounds(&self) -> std::ops::Range<u32> { 0..1 << 16 }
///     fn starts(&self) -> impl IntoIterator<Item = u32> { [self.0] }
///     fn is_goal(&self, &n: &u32) -> bool { n == self.1 }
///     fn successors(&self, &n: &u32, out: &mut impl Successors<(), u32>) {
///         (0..16).for_each(|bit| out.push((), n ^ 1 << bit));
///     }
/// }
///
/// impl Reversible for Bits {
///     fn goals(&self) -> impl IntoIterator<Item = u32> { [self.1] }
///     fn predecessors(&self, n: &u32, out: &mut impl Successors<(), u32>) { self.successors(n, out) }
/// }
///
/// assert_eq!(bidirectional_bfs(&Bits(0, 0b1011_0110)).unwrap().cost(), 5);
/// ```
#[must_use]
pub fn bidirectional_bfs<P: Reversible>(problem: P) -> Option<Path<P::State, P::Move>> {
    Search::bidirectional_bfs(problem).path()
}

/// A cheapest path, or `None` if no goal can be reached.
///
/// This is `Search::dijkstra(problem).path()`; see [`Search::dijkstra`].
///
/// ```
/// use flatsearch::{dijkstra, from_fn};
///
/// let hops = from_fn([0u8], |&n, out| {
///     out.push(1.0, n + 1);
///     out.push(1.5, n + 2);
/// });
/// assert_eq!(dijkstra(&hops.goal(|&n| n == 5).weighted()).unwrap().cost(), 4.0);
/// ```
#[must_use]
pub fn dijkstra<P: Weighted<Cost: Cost<Sum = C>>, C: Sum>(
    problem: P,
) -> Option<Path<P::State, P::Move, C>> {
    Search::dijkstra(problem).path()
}

/// A cheapest path, found with the help of a `heuristic` that is never too high, or `None` if no goal can be
/// reached.
///
/// This is `Search::astar(problem, heuristic).path()`; see [`Search::astar`].
///
/// ```
/// use flatsearch::{astar, from_fn};
///
/// let line = from_fn([0i32], |&n, out| [n - 1, n + 1].into_iter().for_each(|next| out.push(2, next)));
/// assert_eq!(astar(&line.goal(|&n| n == 50).weighted(), |n| 2 * n.abs_diff(50)).unwrap().cost(), 100);
/// ```
#[must_use]
pub fn astar<P: Weighted<Cost: Cost<Sum = K::Sum>>, K: Cost>(
    problem: P,
    heuristic: impl FnMut(&P::State) -> K,
) -> Option<Path<P::State, P::Move, K::Sum>> {
    Search::astar(problem, heuristic).path()
}
