//! Breadth-first search over a lattice, with each layer held as 8×8 tiles of bits.
//!
//! There are no parents. A path is found backwards through the stored layers: a state of one layer was
//! reached by some step from the layer before, so steps need not be reversible.

mod kernel;
mod retrace;
mod window;

use super::expand::Unit;
use super::field::{DistanceField, Parents, Settled};
use super::path::Path;
use super::run::{Goals, Keep, Plan, Progress, Run, Settle, Stats, Trace};
use super::visitor::Visitor;
use crate::grid::geometry::Size;
use crate::grid::lattice::{OnLattice, Piece, Placement, Route, Step, Words};
use crate::problem::Seal;
use alloc::vec::Vec;
use core::ops::Range;
use kernel::{FIRST_ROOM, Patch};
use window::Window;

pub struct Memory<S: Placement> {
    window: Window<S::Words>,
    /// The layers that are kept. The last is the frontier.
    patches: Vec<Patch<S::Words>>,
    /// The frontier's states, for a visitor.
    unpacked: Vec<S>,
}

impl<S: Placement> Default for Memory<S> {
    fn default() -> Self {
        Self {
            window: Window::default(),
            patches: Vec::with_capacity(FIRST_ROOM),
            unpacked: Vec::new(),
        }
    }
}

pub struct WavefrontRun<S> {
    plan: Plan<u64>,
    /// The size of the lattice. A paused search may be resumed on another.
    size: Size,
    /// Where the frontier starts among the patches.
    layer_start: usize,
    cost: u64,
    is_shown: bool,
    /// The tiles from the first goal's to the last's.
    goal_tiles: Range<u32>,
    goal: Option<S>,
    /// How many states lie behind the frontier, if the plan counts them.
    behind: u64,
}

impl<S: Placement> WavefrontRun<S> {
    pub fn begin<P: Piece<State = S>>(
        route: &Route<'_, P>,
        memory: &mut Memory<S>,
        plan: Plan<u64>,
    ) -> Self {
        memory.patches.clear();
        memory.window.begin(route, &mut memory.patches);
        let tile = |goal: Option<&S>| route.lattice.address(*goal?).map(|at| at.tile as u32);
        let goal_tiles = tile(route.goals.first()).unwrap_or(0)
            ..tile(route.goals.last()).map_or(0, |last| last + 1);
        Self {
            plan,
            size: route.lattice.size(),
            layer_start: 0,
            cost: 0,
            is_shown: false,
            goal_tiles,
            goal: None,
            behind: 0,
        }
    }

    /// Moves on by one layer or, in a corridor where nobody `is_watched`, by many.
    #[inline]
    fn step<P: Piece<State = S>>(
        &mut self,
        route: &Route<'_, P>,
        memory: &mut Memory<S>,
        is_watched: bool,
    ) {
        let Memory {
            window, patches, ..
        } = memory;
        let mut frontier = self.layer_start..patches.len();
        let keeps = self.plan.keep >= Keep::Path && self.plan.goals == Goals::StopAtFirst;
        if !keeps && frontier.start > (2 * frontier.len()).max(FIRST_ROOM / 2) {
            patches.drain(..frontier.start);
            frontier = 0..frontier.len();
        }
        let steps;
        (steps, self.layer_start) = if frontier.len() == 1 {
            let most = if is_watched {
                1
            } else {
                self.plan.max_cost.unwrap_or(u64::MAX) - self.cost
            };
            window.follow_corridor(route.lattice, patches, most, self.goal_tiles.clone(), keeps)
        } else {
            window.step_wide(
                route.lattice,
                patches,
                frontier.clone(),
                (self.cost + 1) as u32,
            );
            (1, frontier.end)
        };
        self.cost += steps;
    }
}

#[inline(never)]
fn goal_in<P: Piece>(route: &Route<'_, P>, patch: &Patch<impl Words>) -> Option<P::State> {
    let Route { lattice, goals, .. } = route;
    let first = goals.partition_point(|&goal| {
        lattice
            .address(goal)
            .is_some_and(|at| at.tile < patch.tile as usize)
    });
    let in_tile = |&goal| {
        lattice
            .address(goal)
            .filter(|at| at.tile == patch.tile as usize)
            .zip(Some(goal))
    };
    goals[first..]
        .iter()
        .map_while(in_tile)
        .find(|(at, _)| at.is_in(&patch.words))
        .map(|(_, goal)| goal)
}

fn count<W: Words>(patches: &[Patch<W>]) -> u64 {
    patches
        .iter()
        .flat_map(|patch| patch.words.as_ref())
        .map(|word| u64::from(word.count_ones()))
        .sum()
}

impl<R: OnLattice> Run<R> for WavefrontRun<R::State> {
    type Sum = u64;
    type Memory = Memory<R::State>;

    fn advance<V: Visitor<R::State, u64>>(
        &mut self,
        route: &R,
        memory: &mut Self::Memory,
        fuel: &mut usize,
        visitor: &mut V,
    ) -> Progress {
        let route = route.route(Seal);
        if route.lattice.size() != self.size {
            *self = Self::begin(route, memory, self.plan);
        }
        loop {
            let frontier = &memory.patches[self.layer_start..];
            if frontier.is_empty() {
                self.cost = self.cost.saturating_sub(1);
                return Progress::Spent;
            }
            let mut near_goals = frontier
                .iter()
                .filter(|patch| self.goal_tiles.contains(&patch.tile));
            if self.plan.goals != Goals::Ignore
                && let goal @ Some(_) = near_goals.find_map(|patch| goal_in(route, patch))
                && self.plan.at_goal(self.cost).is_some()
            {
                self.goal = goal;
                return Progress::Found;
            }
            if V::LOOKS && !core::mem::replace(&mut self.is_shown, true) {
                let held = &mut memory.unpacked;
                held.clear();
                for patch in frontier {
                    route
                        .lattice
                        .unpack(patch.tile, &patch.words, |state| held.push(state));
                }
                if let Err(failure) = visitor.visit(self.cost, held.iter()) {
                    return Progress::Failed(failure);
                }
                if self.plan.by_layer {
                    return Progress::Layer;
                }
            }
            if Some(self.cost) == self.plan.max_cost {
                return Progress::Spent;
            }
            if self.plan.is_counted {
                if *fuel == 0 {
                    return Progress::OutOfFuel;
                }
                let states = count(frontier);
                self.behind += states;
                *fuel = fuel.saturating_sub(usize::try_from(states).unwrap_or(usize::MAX));
            }
            self.is_shown = false;
            self.step(route, memory, V::LOOKS || self.plan.is_counted);
        }
    }

    fn stats(&self, memory: &Self::Memory) -> Stats {
        // A layer has no order, so its goal counts as its first state.
        let frontier = if self.goal.is_some() {
            1
        } else {
            count(&memory.patches[self.layer_start..])
        };
        Stats {
            reached: self.behind + frontier,
            cost: self.cost,
            ..Stats::default()
        }
    }

    fn cost(&self) -> u64 {
        self.cost
    }

    fn goal(&self, _: &R, _: &mut Self::Memory) -> R::State {
        self.goal.expect("a goal was found")
    }
}

impl<R: OnLattice> Trace<R> for WavefrontRun<R::State> {
    type Metric = Unit;

    fn path(&self, route: &R, memory: &mut Self::Memory) -> Path<R::State, Step> {
        let layers = &memory.patches[..self.layer_start];
        let goal = self.goal.expect("a goal was found");
        retrace::path(route.route(Seal).lattice, layers, goal, self.cost as usize)
    }

    fn route(&self, route: &R, memory: &mut Self::Memory) -> Path<R::State, ()> {
        self.path(route, memory).into_route()
    }

    fn begin_again(&mut self, route: &R, memory: &mut Self::Memory) {
        *self = Self::begin(route.route(Seal), memory, self.plan);
    }
}

impl<R: OnLattice> Settle<R> for WavefrontRun<R::State> {
    type Metric = Unit;

    fn field(
        &self,
        route: &R,
        _: &mut Self::Memory,
        visited: Settled<R::State, u64>,
    ) -> DistanceField<R::State, u64> {
        visited.into_field(
            route.bounds(),
            Parents::Derived(retrace::parent_by_cost::<R::Piece>),
        )
    }
}
