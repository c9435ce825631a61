//! Breadth-first search over a lattice, with each layer held as 8×8 tiles of bits.
//!
//! There are no parents. A path is found backwards through the stored layers: a state of one layer was
//! reached by some step from the layer before, so steps need not be reversible.

mod kernel;
mod window;

use super::field::{Field, Parents};
use super::{Goals, Keep, Plan, Progress, Run, Stats, Survey};
use crate::grid::{Address, Lattice, Packed, Piece, Placement, Route, Words};
use crate::store::{NOWHERE, Position, Positions};
use alloc::vec::Vec;
use kernel::{Patch, WordsOf, settle, spread};
use window::Window;

/// Up to this many tiles, a frontier is a corridor, where branches are predictable and save work.
const NARROW_FRONTIER: usize = 2;

pub struct Wave<'a, P: Piece> {
    route: &'a Route<'a, P>,
    plan: Plan,
    window: Window<P>,
    /// The layers that are kept. The last, from `layer_start` on, is the frontier.
    patches: Vec<Patch<WordsOf<P>>>,
    layer_start: usize,
    cost: u64,
    holds_goal: bool,
    layer_reported: bool,
    /// How many states lie behind the frontier, if the plan counts them.
    behind: u64,
    found: bool,
}

impl<'a, P: Piece> Wave<'a, P> {
    pub fn new(route: &'a Route<'a, P>, plan: Plan) -> Self {
        let starts = route.starts.iter().filter_map(|&start| route.lattice.address(start));
        let mut window = Window::new(route.lattice.stride());
        window.grow(route, starts.clone().map(|start| start.tile));
        let mut canvas = window.canvas(route.starts.len());
        for start in starts {
            let mut words = Words::EMPTY;
            start.put(&mut words, true);
            canvas.deposit::<false>(start.tile - canvas.first, Some(words));
        }
        let mut patches = Vec::with_capacity(64);
        let holds_goal = settle::<_, false>(canvas, 0, &mut patches);
        let (layer_start, cost, behind) = (0, 0, 0);
        Self {
            route,
            plan,
            window,
            patches,
            layer_start,
            cost,
            holds_goal,
            layer_reported: false,
            behind,
            found: false,
        }
    }

    #[inline(always)]
    fn frontier(&self) -> &[Patch<WordsOf<P>>] {
        &self.patches[self.layer_start..]
    }

    #[inline(always)]
    fn next_layer<const NARROW: bool>(&mut self) {
        let frontier = &self.patches[self.layer_start..];
        if self.window.safe_layers == 0 {
            self.window.grow(self.route, frontier.iter().map(|patch| patch.tile as usize));
        }
        self.window.safe_layers -= 1;
        let mut canvas = self.window.canvas(9 * frontier.len());
        spread::<P, NARROW>(&mut canvas, frontier);
        if self.plan.keep == Keep::Nothing {
            self.patches.clear();
        }
        (self.layer_start, self.cost) = (self.patches.len(), self.cost + 1);
        self.holds_goal = settle::<_, NARROW>(canvas, self.cost as u32, &mut self.patches);
    }

    #[inline(never)]
    fn next_wide_layer(&mut self) {
        self.next_layer::<false>();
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
            let width = self.frontier().len();
            if width == 0 {
                self.cost = self.cost.saturating_sub(1);
                return Progress::Spent;
            }
            if self.holds_goal && self.plan.goals != Goals::Ignore && self.plan.ends_at_goal(self.cost) {
                self.found = true;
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
            if width <= NARROW_FRONTIER { self.next_layer::<true>() } else { self.next_wide_layer() }
        }
    }

    fn stats(&self) -> Stats {
        // A layer has no order, so its goal counts as its first state.
        let frontier = if self.found { 1 } else { count(self.frontier()) };
        Stats { reached: self.behind + frontier, hashed: 0, cost: self.cost }
    }

    fn goal(&self) -> P::State {
        let mut goal = None;
        for &Patch { tile, mut words, .. } in self.frontier() {
            let goals = self.window.goals_in(tile).as_ref();
            words.as_mut().iter_mut().zip(goals).for_each(|(word, goals)| *word &= goals);
            self.route.lattice.unpack(tile, &words, |state| goal = goal.or(Some(state)));
        }
        goal.expect("a goal was found")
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
