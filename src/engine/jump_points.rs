//! A* over the jump points of an eight-way map, with the cells between them filled in afterwards.
//!
//! Jumps pass most cells by, and trust the map to stay as it is. So if they do not reach the goal, and either the closest
//! cell is wanted or the map has changed during a pause, plain A* takes over.

use super::best_first::{BestFirstRun, Memory};
use super::expand::Metric;
use super::heuristic::{Heuristic, NoHeuristic};
use super::path::Path;
use super::run::{Keep, Plan, Progress, Run, Stats, Trace};
use super::visitor::Visitor;
use crate::grid::geometry::{Cell, Size};
use crate::grid::lattice::Step;
use crate::grid::octile::{Jump, Jumps, OctileMap, OnOctileMap, cells_along};
use crate::problem::{Edge, Seal, Sum};
use alloc::vec::Vec;
use core::mem::replace;

type Parts<'a> = (&'a OctileMap, Cell, Cell);
type JumpMemory = Memory<Jump, (), f64>;

/// The goal, and any bound on the way there besides the octile distance.
struct ToGoal<G> {
    goal: Cell,
    guide: Option<G>,
}

impl<G: Heuristic<Cell, f64>> Heuristic<Jump, f64> for ToGoal<G> {
    #[inline]
    fn of(&mut self, jump: &Jump) -> f64 {
        let cell = jump.cell();
        let straight = cell.octile_distance(self.goal);
        let guide = self.guide.as_mut().filter(|_| !G::IS_ZERO);
        guide.map_or(straight, |guide| guide.of(&cell).min_max(straight).1)
    }
}

/// The length of a step.
pub struct Length;

impl<T: OnOctileMap> Metric<T> for Length {
    type Sum = f64;
    const IS_UNIT: bool = false;

    fn rounding() -> f64 {
        <f64 as Sum>::ROUNDING
    }

    fn price(_: &T, from: &Cell, edge: &Edge<Step, Cell>) -> f64 {
        from.octile_distance(edge.to)
    }
}

pub struct JumpPointsRun<G = NoHeuristic> {
    guide: Option<G>,
    plan: Plan<f64>,
    astar: BestFirstRun<Jump, f64, ToGoal<G>>,
    /// Whether plain A* has taken over, and goes a step at a time.
    is_walking: bool,
    /// The map as it was at the beginning.
    size: Size,
    fingerprint: u64,
    /// Whether the map or the goal has been seen to change since then.
    has_changed: bool,
}

impl<G: Heuristic<Cell, f64> + Clone> JumpPointsRun<G> {
    #[inline]
    pub fn begin(
        trip: Parts<'_>,
        guide: Option<G>,
        memory: &mut JumpMemory,
        plan: Plan<f64>,
    ) -> Self {
        Self::begin_as(false, trip, guide, memory, plan)
    }

    #[inline]
    fn begin_as(
        is_walking: bool,
        trip: Parts<'_>,
        guide: Option<G>,
        memory: &mut JumpMemory,
        plan: Plan<f64>,
    ) -> Self {
        let (map, _, goal) = trip;
        // A guide may say no more than that the goal is out of reach, which tells no cell from another.
        let heuristic = ToGoal {
            goal,
            guide: guide.clone().filter(|_| !is_walking),
        };
        let astar = BestFirstRun::begin(&Jumps::new(trip, is_walking), heuristic, memory, plan);
        let has_no_start = memory.records.marks.reached() == 0;
        if has_no_start && !is_walking && plan.keep == Keep::Closest {
            return Self::begin_as(true, trip, guide, memory, plan);
        }
        Self {
            guide,
            plan,
            astar,
            is_walking,
            size: map.size(),
            fingerprint: map.fingerprint(),
            has_changed: false,
        }
    }

    pub fn with_guide<F: Clone>(mut self, guide: Option<F>) -> JumpPointsRun<F> {
        let goal = self.astar.heuristic_mut().goal;
        let Self {
            plan,
            astar,
            is_walking,
            size,
            fingerprint,
            has_changed,
            ..
        } = self;
        let astar = astar.with_heuristic(ToGoal {
            goal,
            guide: guide.clone().filter(|_| !is_walking),
        });
        JumpPointsRun {
            guide,
            plan,
            astar,
            is_walking,
            size,
            fingerprint,
            has_changed,
        }
    }

    #[inline]
    fn advance(&mut self, trip: Parts<'_>, memory: &mut JumpMemory, fuel: &mut usize) -> Progress {
        let (map, _, goal) = trip;
        if map.size() != self.size {
            self.restart(false, trip, memory);
        }
        let last_goal = replace(&mut self.astar.heuristic_mut().goal, goal);
        self.has_changed |= goal != last_goal || map.fingerprint() != self.fingerprint;

        let progress =
            self.astar
                .advance(&Jumps::new(trip, self.is_walking), memory, fuel, &mut ());
        let must_walk = self.plan.keep == Keep::Closest || self.has_changed;
        if progress != Progress::Spent || self.is_walking || !must_walk {
            return progress;
        }
        self.restart(true, trip, memory);
        self.advance(trip, memory, fuel)
    }

    #[cold]
    fn restart(&mut self, is_walking: bool, trip: Parts<'_>, memory: &mut JumpMemory) {
        *self = Self::begin_as(is_walking, trip, self.guide.take(), memory, self.plan);
    }

    #[inline]
    fn path(&self, trip: Parts<'_>, memory: &mut JumpMemory) -> Path<Cell, Step, f64> {
        let route = self.astar.route(&Jumps::new(trip, self.is_walking), memory);
        let jumps = route.states();
        let so_far = route.costs();
        let hops = || {
            jumps
                .array_windows()
                .map(|&[from, to]| cells_along(from, to))
        };
        let len: usize = hops().map(|hop| hop.len()).sum();
        let mut cells = Vec::with_capacity(len + 1);
        let mut steps = Vec::with_capacity(len);
        let mut costs = Vec::with_capacity(len + 1);
        cells.push(jumps[0].cell());
        costs.push(0.0);
        for (hop, before) in hops().zip(so_far) {
            for (step, cell, cost) in hop {
                steps.push(step);
                cells.push(cell);
                costs.push(before + cost);
            }
        }
        Path::with_costs(cells, steps, costs).normalized()
    }
}

impl<T: OnOctileMap, G: Heuristic<Cell, f64> + Clone> Run<T> for JumpPointsRun<G> {
    type Sum = f64;
    type Memory = JumpMemory;

    fn advance<V: Visitor<Cell, f64>>(
        &mut self,
        trip: &T,
        memory: &mut JumpMemory,
        fuel: &mut usize,
        _: &mut V,
    ) -> Progress {
        self.advance(trip.parts(Seal), memory, fuel)
    }

    fn stats(&self, memory: &JumpMemory) -> Stats {
        Run::<Jumps<'_>>::stats(&self.astar, memory)
    }

    fn cost(&self) -> f64 {
        Run::<Jumps<'_>>::cost(&self.astar)
    }

    fn goal(&self, trip: &T, _: &mut JumpMemory) -> Cell {
        trip.parts(Seal).2
    }
}

impl<T: OnOctileMap, G: Heuristic<Cell, f64> + Clone> Trace<T> for JumpPointsRun<G> {
    type Metric = Length;

    fn path(&self, trip: &T, memory: &mut JumpMemory) -> Path<Cell, Step, f64> {
        self.path(trip.parts(Seal), memory)
    }

    fn route(&self, trip: &T, memory: &mut JumpMemory) -> Path<Cell, (), f64> {
        self.path(trip.parts(Seal), memory).into_route()
    }

    fn find_closest(&mut self, trip: &T, memory: &mut JumpMemory) -> bool {
        self.astar
            .find_closest(&Jumps::new(trip.parts(Seal), self.is_walking), memory)
    }

    fn begin_again(&mut self, trip: &T, memory: &mut JumpMemory) {
        self.restart(false, trip.parts(Seal), memory);
    }
}
