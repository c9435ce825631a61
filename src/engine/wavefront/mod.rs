//! Breadth-first search over a lattice, with each layer held as 8×8 tiles of bits.
//!
//! There are no parents. A path is found backwards through the stored layers: a state of one layer was
//! reached by some step from the layer before, so steps need not be reversible.

mod kernel;
mod window;

use super::field::{Field, Parents};
use super::{Goals, Keep, Plan, Progress, Run, Stats, Survey};
use crate::lattice::{Address, Lattice, Packed, Piece, Placement, Route, Words};
use crate::store::{NOWHERE, Position, Positions};
use alloc::vec::Vec;
use core::ops::Range;
use kernel::{Patch, WordsOf};
use window::Window;

pub struct Wave<'a, P: Piece> {
    route: &'a Route<'a, P>,
    plan: Plan,
    window: Window<'a, P>,
    /// The layers that are kept. The last, from `layer_start` on, is the frontier.
    patches: Vec<Patch<WordsOf<P>>>,
    layer_start: usize,
    cost: u64,
    layer_reported: bool,
    /// The tiles from the first goal's to the last's.
    goal_tiles: Range<u32>,
    goal: Option<P::State>,
    /// How many states lie behind the frontier, if the plan counts them.
    behind: u64,
}

impl<'a, P: Piece> Wave<'a, P> {
    pub fn new(route: &'a Route<'a, P>, plan: Plan) -> Self {
        let mut patches = Vec::with_capacity(256);
        let window = Window::new(route, &mut patches);
        let tile = |goal: Option<&P::State>| route.lattice.address(*goal?).map(|at| at.tile as u32);
        let goal_tiles =
            tile(route.goals.first()).unwrap_or(0)..tile(route.goals.last()).map_or(0, |last| last + 1);

        Self {
            route,
            plan,
            window,
            patches,
            layer_start: 0,
            cost: 0,
            layer_reported: false,
            goal_tiles,
            goal: None,
            behind: 0,
        }
    }

    #[inline(always)]
    fn frontier(&self) -> &[Patch<WordsOf<P>>] {
        &self.patches[self.layer_start..]
    }

    /// Moves on by one layer or, in a corridor where nobody is looking, by many.
    #[inline(always)]
    fn step(&mut self) {
        let mut frontier = self.layer_start..self.patches.len();
        if self.plan.keep == Keep::Nothing && frontier.start > (2 * frontier.len()).max(128) {
            self.patches.drain(..frontier.start);
            frontier = 0..frontier.len();
        }
        let steps;
        (steps, self.layer_start) = if frontier.len() == 1 {
            let Plan { keep, by_layer, counted, max_cost, .. } = self.plan;
            let most = if by_layer || counted { 1 } else { max_cost - self.cost };
            self.window.follow_corridor(
                &mut self.patches,
                most,
                self.goal_tiles.clone(),
                keep != Keep::Nothing,
            )
        } else {
            self.window.step_wide(&mut self.patches, frontier.clone(), (self.cost + 1) as u32);
            (1, frontier.end)
        };
        self.cost += steps;
    }

    #[inline(always)]
    fn goal_in_frontier(&self) -> Option<P::State> {
        self.frontier()
            .iter()
            .filter(|patch| self.goal_tiles.contains(&patch.tile))
            .find_map(|patch| self.goal_in(patch))
    }

    #[inline(never)]
    fn goal_in(&self, patch: &Patch<WordsOf<P>>) -> Option<P::State> {
        let Route { lattice, goals, .. } = self.route;
        let first = goals
            .partition_point(|&goal| lattice.address(goal).is_some_and(|at| at.tile < patch.tile as usize));
        let in_tile =
            |&goal| lattice.address(goal).filter(|at| at.tile == patch.tile as usize).zip(Some(goal));
        goals[first..].iter().map_while(in_tile).find(|(at, _)| at.is_in(&patch.words)).map(|(_, goal)| goal)
    }

    fn append_states(&self, layer: &[Patch<WordsOf<P>>], states: &mut Vec<P::State>) {
        for patch in layer {
            self.route.lattice.unpack(patch.tile, &patch.words, |state| states.push(state));
        }
    }
}

fn count<W: Words>(patches: &[Patch<W>]) -> u64 {
    patches.iter().flat_map(|patch| patch.words.as_ref()).map(|word| u64::from(word.count_ones())).sum()
}

/// The states from which one step leads to `state`, open or not.
#[inline(always)]
fn predecessors<P: Piece>(state: P::State) -> impl Iterator<Item = P::State> {
    P::STEPS.iter().filter(move |step| step.to == state.pose()).map(move |step| step.before(state))
}

/// A state of `layer` from which one step leads to `state`.
#[inline]
fn step_back<P: Piece>(
    lattice: &Lattice<P>,
    layer: &[Patch<WordsOf<P>>],
    state: P::State,
) -> Option<P::State> {
    let tile = lattice.address(state)?.tile;
    let is_near = |patch: &&Patch<_>| {
        let apart = tile.abs_diff(patch.tile as usize);
        apart <= 1 || apart.abs_diff(lattice.stride()) <= 1
    };
    layer.iter().filter(is_near).find_map(|patch| {
        let is_in_patch = |at: Address| at.tile == patch.tile as usize && at.is_in(&patch.words);
        predecessors::<P>(state).find(|&before| lattice.address(before).is_some_and(is_in_patch))
    })
}

fn parent_by_cost<P: Piece>(field: &Field<P::State>, at: Position) -> Position {
    predecessors::<P>(*field.state(at))
        .filter_map(|before| field.store.position(&before))
        .find(|&before| field.cost(before) + 1 == field.cost(at))
        .unwrap_or(NOWHERE)
}

impl<P: Piece> Run for Wave<'_, P> {
    type State = P::State;

    #[inline(never)]
    fn advance(&mut self, fuel: &mut usize) -> Progress {
        loop {
            if self.frontier().is_empty() {
                self.cost = self.cost.saturating_sub(1);
                return Progress::Spent;
            }
            if self.plan.goals != Goals::Ignore
                && let goal @ Some(_) = self.goal_in_frontier()
                && self.plan.ends_at_goal(self.cost)
            {
                self.goal = goal;
                return Progress::Found;
            }
            if self.plan.by_layer && !core::mem::replace(&mut self.layer_reported, true) {
                return Progress::Layer;
            }
            if self.cost == self.plan.max_cost {
                return Progress::Spent;
            }
            if self.plan.counted {
                if *fuel == 0 {
                    return Progress::OutOfFuel;
                }
                let states = count(self.frontier());
                self.behind += states;
                *fuel = fuel.saturating_sub(usize::try_from(states).unwrap_or(usize::MAX));
            }
            self.layer_reported = false;
            self.step();
        }
    }

    fn stats(&self) -> Stats {
        // A layer has no order, so its goal counts as its first state.
        let frontier = if self.goal.is_some() { 1 } else { count(self.frontier()) };
        Stats { reached: self.behind + frontier, hashed: 0, cost: self.cost }
    }

    fn goal(&self) -> P::State {
        self.goal.expect("a goal was found")
    }

    fn into_states(self) -> Vec<P::State> {
        let mut state = self.goal();
        drop(self.window);
        let mut states = Vec::with_capacity(self.cost as usize + 1);
        states.push(state);
        for layer in self.patches[..self.layer_start].chunk_by(|a, b| a.layer == b.layer).rev() {
            state =
                step_back(self.route.lattice, layer, state).expect("each layer grows from the one before");
            states.push(state);
        }
        states.reverse();
        states
    }
}

impl<P: Piece> Survey for Wave<'_, P> {
    fn layer(&self) -> Vec<P::State> {
        let mut states = Vec::with_capacity(count(self.frontier()) as usize);
        self.append_states(self.frontier(), &mut states);
        states
    }

    fn into_field(self) -> Field<P::State> {
        let total = count(&self.patches) as usize;
        let (mut states, mut costs) = (Vec::with_capacity(total), Vec::with_capacity(total));
        for (layer, cost) in self.patches.chunk_by(|a, b| a.layer == b.layer).zip(0..) {
            self.append_states(layer, &mut states);
            costs.resize(states.len(), cost);
        }
        let store = Positions::of_distinct(P::State::bounds(self.route.lattice.size()), states);
        Field::in_order(store, costs, Parents::Derived(parent_by_cost::<P>))
    }
}
