//! The dense engine's loop: decode a batch of a layer, test it for goals, and pass on the index of each successor.

use super::sets::{Target, WORD, list_ones, set_each};
use crate::engine::expand::Expand;
use crate::problem::{Edge, Problem};
use crate::state::{Decode, State};
use alloc::vec::Vec;
use core::ops::Range;

/// How many states are decoded at a time: enough to spread the cost of each stage, within the nearest cache.
const BATCH: usize = 128;

/// In a larger set than this, bits are set in a loop of their own, which is short enough for many cache misses to overlap.
const CACHED_BITS: usize = 1 << 25;

/// What is to be done with each state.
#[derive(Clone, Copy)]
pub struct Task {
    pub tests: bool,
    pub expands: bool,
}

/// What has been done of a layer.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    /// The position where the work stopped.
    pub end: usize,
    pub states: u64,
    /// The least index of those that were found to be goals.
    pub goal: Option<usize>,
    /// Whether a move led outside the bounds.
    pub has_left_bounds: bool,
}

impl Tally {
    pub fn and(self, other: Self) -> Self {
        Self {
            end: self.end.max(other.end),
            states: self.states + other.states,
            goal: self.goal.into_iter().chain(other.goal).min(),
            has_left_bounds: self.has_left_bounds | other.has_left_bounds,
        }
    }
}

#[inline]
pub fn decode<S: Decode>(index: usize, bounds: &S::Bounds) -> S {
    let state = S::from_flat_index(index, bounds)
        .filter(|state| !cfg!(debug_assertions) || state.flat_index(bounds) == Some(index));
    state.expect("a law of Decode is broken: from_flat_index must give back the state to which flat_index gave an index")
}

/// Some `positions` of a layer, to be worked through for `fuel` states at most. A position is a bit of the layer or, if the
/// layer is narrow, of those of its words that are `listed`.
pub struct Scan<'a> {
    pub task: Task,
    pub layer: &'a [usize],
    pub listed: Option<&'a [usize]>,
    pub positions: Range<usize>,
    pub fuel: usize,
}

impl Scan<'_> {
    #[inline(never)]
    pub fn run<P: Problem<State: Decode>>(mut self, problem: &P, target: &mut dyn Target) -> Tally {
        let bounds = problem.bounds();
        let mut tally = Tally::default();
        let mut indices = [0; BATCH + WORD];
        let mut states = Vec::new();
        let mut edges = Vec::new();
        let is_cached = self.layer.len() * WORD <= CACHED_BITS;
        while let len @ 1.. = self.next_batch(&mut indices) {
            states.clear();
            states.extend(
                indices[..len]
                    .iter()
                    .map(|&index| decode::<P::State>(index, &bounds)),
            );
            tally.states += states.len() as u64;
            if self.task.tests
                && let Some(position) = states.iter().position(|state| problem.is_goal(state))
            {
                tally.goal = Some(indices[position]);
                break;
            }
            let mut expanded = if self.task.expands { 0 } else { states.len() };
            while expanded < states.len() {
                expanded += problem.expand_first(&states[expanded..], &mut edges, usize::MAX);
                let set = if is_cached {
                    set_bits(&bounds, &edges, target.words())
                } else {
                    0
                };
                for rest in edges[set..].chunks(indices.len()) {
                    list_indices(&bounds, rest, &mut indices);
                    tally.has_left_bounds |= !target.add(&indices[..rest.len()]);
                }
                edges.clear();
            }
        }
        Tally {
            end: self.positions.start,
            ..tally
        }
    }

    /// Lists the indices of the next few states, and returns how many they are.
    fn next_batch(&mut self, indices: &mut [usize; BATCH + WORD]) -> usize {
        let most = self.fuel.min(BATCH);
        let Range {
            start: mut position,
            end,
        } = self.positions.clone();
        let mut len = 0;
        while position < end && len < most {
            let number = self
                .listed
                .map_or(position / WORD, |listed| listed[position / WORD]);
            let first = position - position % WORD;
            let word = self.layer[number]
                & usize::MAX << (position % WORD)
                & usize::MAX >> (first + WORD).saturating_sub(end);
            position = end.min(first + WORD);
            if word != 0 {
                len += list_ones(word, number * WORD, &mut indices[len..]);
                position = if len > most {
                    first + indices[most] % WORD
                } else {
                    position
                };
            } else if self.listed.is_none() {
                // Only a wide layer has empty words, and a thin one has many.
                position += WORD
                    * self.layer[position / WORD..end / WORD]
                        .iter()
                        .take_while(|&&word| word == 0)
                        .count();
            }
        }
        self.positions.start = position;
        self.fuel -= len.min(most);
        len.min(most)
    }
}

/// Sets the bit of each of `edges` as [`set_each`] does.
#[inline(never)]
fn set_bits<M, S: State>(bounds: &S::Bounds, edges: &[Edge<M, S>], words: &mut [usize]) -> usize {
    set_each(words, edges, |edge| edge.to.flat_index(bounds))
}

/// Lists the index of each of `edges`, or else one that no set has.
#[inline(never)]
fn list_indices<M, S: State>(bounds: &S::Bounds, edges: &[Edge<M, S>], indices: &mut [usize]) {
    for (index, edge) in indices.iter_mut().zip(edges) {
        *index = edge.to.flat_index(bounds).unwrap_or(usize::MAX);
    }
}
