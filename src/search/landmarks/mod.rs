//! Lower bounds from the distances to and from a few states, by the triangle inequality.

mod build;
mod graph;
mod rows;
#[cfg(feature = "serde")]
mod stored;

use super::Search;
use super::engines::{Algorithm, Engine, Informed, JumpPoints};
use crate::engine::{Heuristic, JumpPointsRun, Plan, Run, Stopped};
use crate::grid::geometry::Cell;
use crate::grid::octile::OnOctileMap;
use crate::problem::{Cost, Seal, Sum, Weighted};
use crate::state::State;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;
use rows::{Lanes, Rows};

/// The share by which a bound is lowered, so that the rounding of an `f32` never makes it too high.
const MARGIN: f32 = 1.0 / (1 << 20) as f32;

/// The distances between every state and a few far-flung ones: a strong heuristic for many trips over one map (ALT).
///
/// Each landmark takes two runs of Dijkstra's algorithm and eight bytes for each flat index, or half of that if every move
/// costs what its opposite does. Eight to sixteen suit most maps. A clone shares the memory, and the feature `serde`
/// saves them.
///
/// They stay admissible when walls are built or costs rise. When a wall goes or a cost falls, paths may be too dear or be
/// missed until they are built again, so build them with every door open. Of a pair of costs they bound the first part.
///
/// ```
/// use flatsearch::{Landmarks, Search, from_fn};
///
/// // A ring road, on which it is dearer to go backwards.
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
    /// It is zero for a state that the landmarks' starts did not reach. From one that they did, a goal in another region
    /// is refused at once. Near the goal a heuristic of your own may be better, so take the greater of the two.
    pub fn towards(&self, goal: &S) -> impl Fn(&S) -> C + Clone + use<S, C> {
        let towards = Towards::new(self, goal);
        move |state| C::at_least(towards.bound(state).unwrap_or(0.0))
    }
}

impl<S: State, C> Clone for Landmarks<S, C> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), PhantomData)
    }
}

impl<S: State, C> fmt::Debug for Landmarks<S, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Landmarks").field("count", &self.0.count).finish_non_exhaustive()
    }
}

/// The landmarks, as seen from one goal.
#[derive(Clone)]
pub struct Towards<S: State> {
    rows: Arc<Rows<S>>,
    region: u32,
    /// For each lane: a state whose distance is below the first, or above the second, is at least that far from the goal.
    spans: Vec<[Lanes; 2]>,
}

impl<S: State> Towards<S> {
    fn new<C>(Landmarks(rows, _): &Landmarks<S, C>, goal: &S) -> Self {
        let (region, row) = rows.get(goal).unwrap_or_default();
        let mut spans = alloc::vec![[[0.0; 4], [f32::INFINITY; 4]]; row.len()];
        for (lane, distance) in row.as_flattened().iter().enumerate() {
            let [low, high] = &mut spans[lane / 4];
            if lane < rows.count {
                low[lane % 4] = distance * (1.0 - MARGIN) - f32::MIN_POSITIVE;
            }
            if lane >= rows.count || rows.is_symmetric {
                high[lane % 4] = distance * (1.0 + MARGIN) + f32::MIN_POSITIVE;
            }
        }
        Self { rows: rows.clone(), region, spans }
    }

    /// `None` if `state` was not reached.
    #[inline]
    fn bound(&self, state: &S) -> Option<f32> {
        let (region, row) = self.rows.get(state)?;
        if region != self.region {
            return Some(f32::INFINITY);
        }
        // The difference of two infinities tells nothing, and is NaN, which this passes over.
        let greater = |best: f32, bound: f32| if bound > best { bound } else { best };
        let best = row.iter().zip(&self.spans).fold([0.0; 4], |best: Lanes, (distances, [low, high])| {
            core::array::from_fn(|lane| {
                greater(greater(best[lane], low[lane] - distances[lane]), distances[lane] - high[lane])
            })
        });
        Some(greater(greater(best[0], best[2]), greater(best[1], best[3])) * (1.0 - MARGIN))
    }
}

impl Heuristic<Cell, f64> for Towards<Cell> {
    #[inline]
    fn of(&mut self, cell: &Cell) -> f64 {
        // Every step on an octile map can be undone, so none leads into a region from outside.
        self.bound(cell).map_or(if self.region == 0 { 0.0 } else { f64::INFINITY }, f64::from)
    }
}

/// See [`Search::guided_by`].
#[derive(Clone, Debug)]
pub struct GuidedJumpPoints(Landmarks<Cell, f64>);

impl<P: OnOctileMap> Engine<P> for GuidedJumpPoints {}
impl<P: OnOctileMap> Informed<P> for GuidedJumpPoints {}

impl<P: OnOctileMap> Algorithm<P> for GuidedJumpPoints {
    type Sum = f64;
    type Memory = <Self::Run as Run<P>>::Memory;
    type Run = JumpPointsRun<Towards<Cell>>;

    fn begin(self, trip: &P, memory: &mut Self::Memory, plan: Plan<f64>) -> Self::Run {
        let parts = trip.parts(Seal);
        JumpPointsRun::begin(parts, Towards::new(&self.0, &parts.2), memory, plan)
    }
}

impl<'a, P: OnOctileMap, L> Search<'a, P, JumpPoints, L> {
    /// Steers jump points by `landmarks` too, which must have been built on this map, or on one with fewer walls. Long
    /// trips are quicker, and a goal across the edge of a region that has landmarks is refused at once.
    ///
    /// ```
    /// use flatsearch::grid::{Cell, OctileMap, Size};
    /// use flatsearch::{Landmarks, Search};
    ///
    /// let map = OctileMap::new(Size::new(50, 50), |cell| cell.col != 40);
    /// let camp = Cell::new(0, 0);
    /// let landmarks = Landmarks::new(map.between(camp, camp), 8)?;
    /// let length = |goal| Search::jump_points(map.between(camp, goal)).guided_by(&landmarks).cost();
    /// assert_eq!((length(Cell::new(30, 0)), length(Cell::new(0, 45))), (Some(30.0), None));
    /// # Ok::<(), flatsearch::Stopped>(())
    /// ```
    pub fn guided_by(self, landmarks: &Landmarks<Cell, f64>) -> Search<'a, P, GuidedJumpPoints, L> {
        let Self { problem, max_cost, limits, memory, .. } = self;
        Search { problem, engine: GuidedJumpPoints(landmarks.clone()), max_cost, limits, memory }
    }
}
