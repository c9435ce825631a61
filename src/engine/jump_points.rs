//! A* over the jump points of an eight-way map, with the cells between them filled in afterwards.
//!
//! Jumps pass most cells by. So if the closest cell is wanted and the goal cannot be reached, plain A* takes over.

use super::best_first::{BestFirstRun, Memory};
use super::expand::Metric;
use super::heuristic::{Heuristic, NoHeuristic};
use super::path::Path;
use super::run::{Keep, Plan, Progress, Run, Stats, Trace};
use super::visitor::Visitor;
use crate::grid::geometry::Cell;
use crate::grid::lattice::Step;
use crate::grid::octile::{Jump, Jumps, OctileMap, OnOctileMap, cells_along};
use crate::problem::{Edge, Seal, Sum};
use alloc::vec::Vec;

type Parts<'a> = (&'a OctileMap, Cell, Cell);
type JumpMemory = Memory<Jump, (), f64>;

/// The goal, and any bound on the way there besides the octile distance.
struct ToGoal<G>(Cell, Option<G>);

impl<G: Heuristic<Cell, f64>> Heuristic<Jump, f64> for ToGoal<G> {
    #[inline]
    fn of(&mut self, jump: &Jump) -> f64 {
        let (cell, guide) = (jump.cell(), self.1.as_mut().filter(|_| !G::IS_ZERO));
        let straight = cell.octile_distance(self.0);
        guide.map_or(straight, |guide| guide.of(&cell).min_max(straight).1)
    }
}

/// The length of a step.
pub struct Length;

impl<T: OnOctileMap> Metric<T> for Length {
    type Sum = f64;
    const IS_UNIT: bool = false;

    fn price(_: &T, from: &Cell, edge: &Edge<Step, Cell>) -> f64 {
        from.octile_distance(edge.to)
    }
}

pub struct JumpPointsRun<G = NoHeuristic> {
    guide: G,
    plan: Plan<f64>,
    astar: BestFirstRun<Jump, f64, ToGoal<G>>,
    /// Whether it goes a step at a time.
    is_walking: bool,
}

impl<G: Heuristic<Cell, f64> + Clone> JumpPointsRun<G> {
    #[inline]
    pub fn begin(trip: Parts<'_>, guide: G, memory: &mut JumpMemory, plan: Plan<f64>) -> Self {
        Self::begin_as(false, trip, guide, memory, plan)
    }

    #[inline]
    fn begin_as(
        is_walking: bool,
        trip: Parts<'_>,
        guide: G,
        memory: &mut JumpMemory,
        plan: Plan<f64>,
    ) -> Self {
        let astar = BestFirstRun::begin(
            &Jumps::new(trip, is_walking),
            // A guide may say no more than that the goal is out of reach, which tells no cell from another.
            ToGoal(trip.2, (!is_walking).then(|| guide.clone())),
            memory,
            plan,
        );
        let has_no_start = memory.records.marks.reached() == 0;
        if has_no_start && !is_walking && plan.keep == Keep::Closest {
            return Self::begin_as(true, trip, guide, memory, plan);
        }
        Self { guide, plan, astar, is_walking }
    }

    #[inline]
    fn advance(&mut self, trip: Parts<'_>, memory: &mut JumpMemory, fuel: &mut usize) -> Progress {
        let progress = self.astar.advance(&Jumps::new(trip, self.is_walking), memory, fuel, &mut ());
        if progress != Progress::Spent || self.is_walking || self.plan.keep != Keep::Closest {
            return progress;
        }
        *self = Self::begin_as(true, trip, self.guide.clone(), memory, self.plan);
        self.advance(trip, memory, fuel)
    }

    #[inline]
    fn path(&self, trip: Parts<'_>, memory: &mut JumpMemory) -> Path<Cell, Step, f64> {
        let route = self.astar.route(&Jumps::new(trip, self.is_walking), memory);
        let (jumps, so_far) = (route.states(), route.costs());
        let hops = || jumps.array_windows().map(|&[from, to]| cells_along(from, to));
        let len: usize = hops().map(|hop| hop.len()).sum();
        let (mut cells, mut steps, mut costs) =
            (Vec::with_capacity(len + 1), Vec::with_capacity(len), Vec::with_capacity(len + 1));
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
        self.astar.find_closest(&Jumps::new(trip.parts(Seal), self.is_walking), memory)
    }

    fn begin_again(&mut self, trip: &T, memory: &mut JumpMemory) {
        *self = Self::begin(trip.parts(Seal), self.guide.clone(), memory, self.plan);
    }
}
