//! Lower bounds from the distances to and from a few states, by the triangle inequality.

mod build;
mod graph;
mod guided;
mod repair;
mod rows;
#[cfg(feature = "serde")]
mod stored;
mod towards;

use super::Search;
use crate::engine::Stopped;
use crate::problem::{Cost, Sum, Weighted};
use crate::state::State;
use alloc::sync::Arc;
use core::fmt;
use core::marker::PhantomData;
use rows::Rows;
use towards::Towards;

pub use guided::GuidedJumpPoints;

/// The distances between every state and a few far-flung ones: a strong heuristic for many trips over one map (ALT).
///
/// Each landmark takes two runs of Dijkstra's algorithm and eight bytes for each flat index, or half of that if every move
/// costs what its opposite does. Eight to sixteen suit most maps. A clone shares the memory, and the feature `serde`
/// saves them.
///
/// They stay admissible when walls are built or costs rise. When a wall goes or a cost falls, [`repair`](Self::repair)
/// them, or paths may be too expensive or be missed. Of a pair of costs they bound the first part.
///
/// ```
/// use flatsearch::{Landmarks, Search, from_fn};
///
/// // A ring road, on which it is costlier to go backwards.
/// let ring = |start: u32| {
///     let moves = from_fn([start], |&at, out| [(2, 1), (5, 999)].into_iter().for_each(|(toll, by)| out.push(toll, (at + by) % 1000)));
///     moves.within(0..1000).weighted()
/// };
/// let landmarks = Landmarks::new(ring(0), 4)?;
/// let trip = ring(300).goal(|&at| at == 200);
/// assert_eq!(Search::astar(trip, landmarks.towards(&200)).cost(), Some(500));
/// # Ok::<(), flatsearch::Stopped>(())
/// ```
pub struct Landmarks<S: State, C = u64>(Arc<Rows<S>>, PhantomData<C>);

impl<S: State, C: Sum> Landmarks<S, C> {
    /// Picks `count` landmarks, farthest first, among the states that the starts of `problem` reach. For a map of several
    /// regions, give a start in each. To set limits, use [`Search::landmarks`].
    ///
    /// # Errors
    ///
    /// If a state [has no flat index](Stopped::OutOfBounds), or the bounds are [too large](Stopped::OutOfMemory).
    pub fn new<P>(problem: P, count: usize) -> Result<Self, Stopped>
    where
        P: Weighted<State = S, Cost: Cost<Sum = C>>,
    {
        Search::dijkstra(problem).landmarks(count)
    }

    /// The bounds of the problem that they were built on.
    #[must_use]
    pub fn bounds(&self) -> &S::Bounds {
        &self.0.bounds
    }

    /// A heuristic for [`astar`](Search::astar) to `goal`, on a problem with the same moves and any starts.
    ///
    /// It is zero for a goal outside their bounds, and for a state that their starts did not reach. From one that they
    /// did, a goal in another region is refused at once. Near the goal a heuristic of your own may be better, so take the greater of the two.
    pub fn towards(&self, goal: &S) -> impl Fn(&S) -> C + Clone + use<S, C> {
        let is_within = goal.flat_index(self.bounds()).is_some();
        let towards = is_within.then(|| Towards::new(&self.0, goal));
        move |state| {
            C::at_least(
                towards
                    .as_ref()
                    .and_then(|towards| towards.bound(state))
                    .unwrap_or(0.0),
            )
        }
    }
}

impl<S: State, C> Clone for Landmarks<S, C> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), PhantomData)
    }
}

impl<S: State, C> fmt::Debug for Landmarks<S, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Landmarks")
            .field("count", &self.0.count)
            .finish_non_exhaustive()
    }
}
