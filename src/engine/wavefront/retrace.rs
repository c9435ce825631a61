//! The way back through a wave's layers.

use super::kernel::{Patch, WordsOf};
use crate::engine::field::{DistanceField, FieldIndex};
use crate::engine::path::Path;
use crate::grid::lattice::{Address, Lattice, Piece, Placement, Step};
use alloc::vec;

/// The steps that lead to `state`, each with where it starts, open or not.
#[inline]
fn predecessors<P: Piece>(state: P::State) -> impl Iterator<Item = (Step, P::State)> {
    P::STEPS
        .iter()
        .filter(move |step| step.to == state.pose())
        .map(move |&step| (step, step.before(state)))
}

/// A step that leads to `state` from a state of `layer`.
#[inline]
fn step_back<P: Piece>(
    lattice: &Lattice<P>,
    layer: &[Patch<WordsOf<P>>],
    state: P::State,
) -> Option<(Step, P::State)> {
    let within = |patch: &Patch<_>| {
        let is_in_patch = |at: Address| at.tile == patch.tile as usize && at.is_in(&patch.words);
        predecessors::<P>(state)
            .find(|&(_, before)| lattice.address(before).is_some_and(is_in_patch))
    };
    if let [patch] = layer {
        return within(patch);
    }
    let tile = lattice.address(state)?.tile;
    let is_near = |patch: &&Patch<_>| {
        let apart = tile.abs_diff(patch.tile as usize);
        apart <= 1 || apart.abs_diff(lattice.stride()) <= 1
    };
    layer.iter().filter(is_near).find_map(within)
}

/// A path to `goal` through `layers`, of which there are `cost`.
pub fn path<P: Piece>(
    lattice: &Lattice<P>,
    layers: &[Patch<WordsOf<P>>],
    goal: P::State,
    cost: usize,
) -> Path<P::State, Step> {
    let mut states = vec![goal; cost + 1];
    let mut steps = vec![Step::by(0, 0); cost];
    let mut state = goal;
    for (layer, position) in layers
        .chunk_by(|a, b| a.layer == b.layer)
        .rev()
        .zip((0..cost).rev())
    {
        (steps[position], state) =
            step_back(lattice, layer, state).expect("each layer grows from the one before");
        states[position] = state;
    }
    Path::counted(states, steps)
}

pub fn parent_by_cost<P: Piece>(
    field: &DistanceField<P::State, u64>,
    at: FieldIndex,
) -> Option<FieldIndex> {
    predecessors::<P>(*field.state(at))
        .filter_map(|(_, before)| field.position(&before))
        .find(|&before| field.cost(before) + 1 == field.cost(at))
}
