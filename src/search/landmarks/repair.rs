//! Repairing landmarks after some moves have changed.
//!
//! The bounds are admissible for as long as no move leaves its region, and none is cheaper than the difference between
//! the distances at its ends. A wall or a rise in cost breaks neither rule. So regions only grow and join, and distances
//! only fall.

use super::Landmarks;
use super::rows::{Rows, after_move, rounded_down};
use crate::engine::{Edges, Expand, Incoming, Metric, Stopped, Weights, audit_from_starts};
use crate::problem::{Cost, Reversible, Seal, Sum, Weighted};
use crate::search::spread::spread;
use crate::state::{Hashed, State};
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::cell::RefCell;

/// A repair gives way to a new build once it has expanded one state for each this many distances. It is slower for each,
/// so by then it has taken about as long as the build will.
const DISTANCES_FOR_AN_EXPANSION: usize = 3;

/// Scanning the regions of this many states takes about as long as expanding one.
const STATES_SCANNED_FOR_AN_EXPANSION: usize = 128;

/// So few expansions are quick, however small the map.
const LEAST_BUDGET: usize = 4096;

impl<S: State<Bounds: Clone>, C: Sum> Landmarks<S, C> {
    /// Makes the landmarks admissible for `problem`, for work in proportion to the distances that have fallen. If those
    /// are many it builds the landmarks again, so it never takes much longer than that.
    ///
    /// `problem` is the one that they were built on, as it is now. `changed` lists both ends of each move that has come,
    /// gone or changed its cost. On a grid, that is each changed cell and its neighbours. It may list others too, even
    /// outside the bounds.
    ///
    /// Distances never rise, so after much of a map has changed, new landmarks guide better. A clone or a heuristic from
    /// [`towards`](Self::towards) keeps the old distances, and while one lives a repair must copy them all.
    ///
    /// ```
    /// use flatsearch::grid::{Cell, OctileMap, Size};
    /// use flatsearch::{Landmarks, Search};
    ///
    /// let mut map = OctileMap::new(Size::new(9, 9), |cell| cell.col != 4);
    /// let (camp, door, target) = (Cell::new(0, 0), Cell::new(0, 4), Cell::new(0, 8));
    /// let mut landmarks = Landmarks::new(map.between(camp, camp), 4)?;
    ///
    /// map.set(door, true);
    /// landmarks.repair(map.between(camp, camp), door.neighbors8().into_iter().chain([door]))?;
    /// assert_eq!(Search::astar(map.between(camp, target), landmarks.towards(&target)).cost(), Some(8.0));
    /// # Ok::<(), flatsearch::Stopped>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`Landmarks::new`]. Every bound is then zero, until they are built again.
    pub fn repair<P>(
        &mut self,
        problem: P,
        changed: impl IntoIterator<Item = S>,
    ) -> Result<(), Stopped>
    where
        P: Weighted<State = S, Cost: Cost<Sum = C>> + Reversible,
    {
        audit_from_starts(&problem);
        let rows = Arc::make_mut(&mut self.0);
        rows.open_cells = problem.open_cells(Seal);
        *rows.last_verdict.get_mut() = 0;
        let has_same_len = S::flat_len(&problem.bounds()) == Some(rows.regions.len());
        let distances = rows.regions.len().saturating_mul(rows.lanes());
        let mut repair = Repair {
            problem: &problem,
            edges: Vec::new(),
            incoming: Incoming::new(),
            expanded: 0,
            budget: LEAST_BUDGET.max(distances / DISTANCES_FOR_AN_EXPANSION),
        };
        if has_same_len && repair.run(rows, changed).is_some() {
            return Ok(());
        }
        rows.regions.fill(0);
        *self = Self::new(problem, rows.count)?;
        Ok(())
    }
}

/// A method gives `None` if a new build must take over: the budget is spent, or a state is out of bounds.
struct Repair<'a, P: Weighted> {
    problem: &'a P,
    edges: Edges<P>,
    incoming: Incoming<P>,
    /// How many states have been expanded beside those that `incoming` counts, and how many may be in all.
    expanded: usize,
    budget: usize,
}

impl<P: Weighted + Reversible> Repair<'_, P> {
    fn run(
        &mut self,
        rows: &mut Rows<P::State>,
        changed: impl IntoIterator<Item = P::State>,
    ) -> Option<()> {
        let mut seeds = Vec::from_iter(
            changed
                .into_iter()
                .filter(|state| rows.get(state).is_some()),
        );
        if seeds.len().saturating_mul(rows.lanes()) > self.budget {
            return None;
        }
        self.extend_regions(rows, &mut seeds)?;
        (0..rows.lanes()).try_for_each(|lane| self.lower_lane(rows, lane, &seeds))
    }

    /// Adds to the regions whatever `seeds` now lead to, at infinite distances, and joins the regions that meet. Where
    /// a new state leads to an old one, that becomes a seed too.
    fn extend_regions(
        &mut self,
        rows: &mut Rows<P::State>,
        seeds: &mut Vec<P::State>,
    ) -> Option<()> {
        let mut pending = Vec::from_iter(seeds.iter().map(|seed| (seed.clone(), false)));
        while let Some((state, is_new)) = pending.pop() {
            self.expanded += 1;
            let from = rows.index(&state)?;
            for edge in self.problem.moves_from(&state, &mut self.edges).drain(..) {
                if Weights::cost(self.problem, &state, &edge).is_none() {
                    continue;
                }
                let to = rows.index(&edge.to)?;
                if rows.regions[to] == 0 {
                    rows.annex(to, rows.regions[from]);
                    pending.push((edge.to, true));
                    continue;
                }
                if rows.regions[to] != rows.regions[from] {
                    rows.join(rows.regions[from], rows.regions[to]);
                    self.expanded += rows.regions.len() / STATES_SCANNED_FOR_AN_EXPANSION;
                }
                if is_new && rows.row(to).iter().any(|distance| distance.is_finite()) {
                    seeds.push(edge.to);
                }
            }
            self.check_budget()?;
        }
        Some(())
    }

    /// Spreads the falls in the distances from one landmark, or to it.
    fn lower_lane(
        &mut self,
        rows: &mut Rows<P::State>,
        lane: usize,
        seeds: &[P::State],
    ) -> Option<()> {
        // Where one distance serves for both ways, it must hold for the cheaper of the two.
        let goes_forwards = lane < rows.count;
        let goes_backwards = !goes_forwards || rows.is_symmetric;
        let problem = self.problem;
        let rows = RefCell::new(rows);
        let distance_of = |state: &P::State| {
            rows.borrow()
                .get(state)
                .map(|(_, row)| row.as_flattened()[lane])
        };
        let is_joined = |state: &&P::State| distance_of(state).is_some_and(f32::is_finite);
        let seeds = Vec::from_iter(seeds.iter().filter(is_joined).cloned());

        // The bits of the distances order as the distances do.
        let label = |state: &P::State| distance_of(state).map_or(0, f32::to_bits).into();
        spread(&seeds, label, |state, lowered| {
            let distance = distance_of(state)?;
            let is_further =
                |other: &P::State| distance_of(other).is_some_and(|known| known > distance);
            let mut offer = |other: P::State, cost: f64| {
                let offer = after_move(distance, rounded_down(cost));
                let is_lower = rows.borrow_mut().lower(&other, lane, offer);
                lowered.push_if(
                    is_lower,
                    (offer.to_bits() - distance.to_bits()).into(),
                    Hashed(other),
                );
            };
            if goes_forwards {
                self.expanded += 1;
                for edge in problem.moves_from(state, &mut self.edges).drain(..) {
                    if let Some(cost) = Weights::cost(problem, state, &edge) {
                        offer(edge.to, cost.leading());
                    }
                }
            }
            if goes_backwards {
                for (_, from, cost) in self.incoming.moves(problem, state, is_further) {
                    offer(from, cost.leading());
                }
            }
            self.check_budget()
        })
    }

    fn check_budget(&self) -> Option<()> {
        (self.expanded + self.incoming.expanded <= self.budget).then_some(())
    }
}

impl<S: State> Rows<S> {
    fn index(&self, state: &S) -> Option<usize> {
        state
            .flat_index(&self.bounds)
            .filter(|&index| index < self.regions.len())
    }

    /// Moves a flat index to `region`, none of whose landmarks it is yet known to be joined to.
    fn annex(&mut self, index: usize, region: u32) {
        self.regions[index] = region;
        self.row_mut(index).fill(f32::INFINITY);
    }

    /// Makes one region of two. It keeps the landmarks of the larger, so that a pocket does not spoil those of a map.
    fn join(&mut self, a: u32, b: u32) {
        let size = |region: u32| {
            self.regions
                .iter()
                .filter(|&&other| other == region)
                .count()
        };
        let (smaller, larger) = if size(a) < size(b) { (a, b) } else { (b, a) };
        for index in 0..self.regions.len() {
            if self.regions[index] == smaller {
                self.annex(index, larger);
            }
        }
    }

    /// Gives `state` this `distance` if it is in a region and that is lower, and says whether it did.
    #[inline]
    fn lower(&mut self, state: &S, lane: usize, distance: f32) -> bool {
        let Some(index) = self.index(state).filter(|&index| self.regions[index] != 0) else {
            return false;
        };
        let known = &mut self.row_mut(index)[lane];
        let is_lower = distance < *known;
        *known = distance.min(*known);
        is_lower
    }
}
