//! Jump points that are guided by landmarks, for as long as those suit the map.

use super::Landmarks;
use super::rows::Rows;
use super::towards::{MARGIN, Towards};
use crate::engine::{Heuristic, JumpPointsRun, Plan, Run};
use crate::grid::geometry::Cell;
use crate::grid::octile::{OctileMap, OnOctileMap};
use crate::problem::Seal;
use crate::search::Search;
use crate::search::engines::{Algorithm, Engine, Informed, JumpPoints};
use core::sync::atomic::Ordering::Relaxed;

impl Rows<Cell> {
    /// Whether no bound is too high on `map`. Only the first search of a map that has changed takes time to ask.
    #[inline]
    fn suit(&self, map: &OctileMap) -> bool {
        let verdict = |suits: bool| (map.fingerprint() as usize) << 1 | usize::from(suits);
        let last = self.last_verdict.load(Relaxed);
        if last == verdict(true) || last == verdict(false) {
            return last == verdict(true);
        }
        let suits = self.bounds == map.size()
            && match &self.open_cells {
                Some(known) => {
                    known.len() == map.open_words().len()
                        && map
                            .open_words()
                            .zip(known)
                            .all(|(now, then)| now & !then == 0)
                }
                None => self.are_consistent_on(map),
            };
        self.last_verdict.store(verdict(suits), Relaxed);
        suits
    }

    /// Whether every step on `map` stays in its region, and changes no distance by more than its length.
    fn are_consistent_on(&self, map: &OctileMap) -> bool {
        map.size()
            .cells()
            .filter(|&cell| map.is_open(cell))
            .all(|cell| {
                let (region, row) = self.get(&cell).unwrap_or_default();
                let mut is_consistent = true;
                map.for_each_step(cell, |is_legal, _, next| {
                    let (next_region, next_row) = self.get(&next).unwrap_or_default();
                    let length = cell.octile_distance(next) as f32;
                    let mut pairs = row.as_flattened().iter().zip(next_row.as_flattened());
                    let is_short =
                        |(near, far): (&f32, &f32)| *far <= (near + length) * (1.0 + MARGIN);
                    is_consistent &= !is_legal || next_region == region && pairs.all(is_short);
                });
                is_consistent
            })
    }
}

impl Heuristic<Cell, f64> for Towards<Cell> {
    #[inline]
    fn of(&mut self, cell: &Cell) -> f64 {
        // Every step on an octile map can be undone, so none leads into a region from outside.
        self.bound(cell).map_or(
            if self.region == 0 { 0.0 } else { f64::INFINITY },
            f64::from,
        )
    }
}

/// See [`Search::guided_by`].
#[derive(Clone, Debug)]
pub struct GuidedJumpPoints(Landmarks<Cell, f64>);

impl GuidedJumpPoints {
    fn guide(&self, trip: &impl OnOctileMap) -> Option<Towards<Cell>> {
        let Landmarks(rows, _) = &self.0;
        let (map, _, goal) = trip.parts(Seal);
        rows.suit(map).then(|| Towards::new(rows, &goal))
    }
}

impl<P: OnOctileMap> Engine<P> for GuidedJumpPoints {
    type Detached = JumpPointsRun;

    fn detach(run: Self::Run) -> JumpPointsRun {
        run.with_guide(None)
    }

    fn attach(self, trip: &P, run: JumpPointsRun) -> Self::Run {
        run.with_guide(self.guide(trip))
    }
}

impl<P: OnOctileMap> Informed<P> for GuidedJumpPoints {}

impl<P: OnOctileMap> Algorithm<P> for GuidedJumpPoints {
    type Sum = f64;
    type Memory = <Self::Run as Run<P>>::Memory;
    type Run = JumpPointsRun<Towards<Cell>>;

    fn begin(self, trip: &P, memory: &mut Self::Memory, plan: Plan<f64>) -> Self::Run {
        JumpPointsRun::begin(trip.parts(Seal), self.guide(trip), memory, plan)
    }
}

impl<'a, P: OnOctileMap, L> Search<'a, P, JumpPoints, L> {
    /// Guides jump points by `landmarks` too. Long trips are quicker, and a goal across the edge of a region that has
    /// landmarks is refused at once.
    ///
    /// Landmarks outlive new walls. If a wall has gone since they were built or [repaired](Landmarks::repair), or they
    /// are another map's, the search does without them.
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
        let Self {
            problem,
            max_cost,
            limits,
            memory,
            ..
        } = self;
        Search {
            problem,
            engine: GuidedJumpPoints(landmarks.clone()),
            max_cost,
            limits,
            memory,
        }
    }
}
