//! The dense engine's loop: decode a batch of a layer, test it for goals, and pass on the index of each successor.

use super::sets::{Target, WORD, list_ones, set_each};
use crate::engine::expand::Expand;
use crate::problem::{Edge, Problem};
use crate::state::{Decode, State};
use alloc::vec::Vec;
use core::ops::Range;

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
    /// The place where the work stopped.
    pub end: usize,
    pub states: u64,
    /// The least index of those that were found to be goals.
    pub goal: Option<usize>,
    /// Whether a move led outside the bounds.
    pub has_strayed: bool,
}

impl Tally {
    pub fn and(self, other: Self) -> Self {
        Self {
            end: self.end.max(other.end),
            states: self.states + other.states,
            goal: self.goal.into_iter().chain(other.goal).min(),
            has_strayed: self.has_strayed | other.has_strayed,
        }
    }
}

#[inline]
pub fn decode<S: Decode>(index: usize, bounds: &S::Bounds) -> S {
    let state = S::from_flat_index(index, bounds)
        .filter(|state| !cfg!(debug_assertions) || state.flat_index(bounds) == Some(index));
    state.expect("a law of Decode is broken: from_flat_index must give back the state to which flat_index gave an index")
}

/// Some `places` of a layer, to be worked through for `fuel` states at most. A place is a bit of the layer or, if the
/// layer is narrow, of those of its words that are `listed`.
pub struct Scan<'a> {
    pub task: Task,
    pub layer: &'a [usize],
    pub listed: Option<&'a [usize]>,
    pub places: Range<usize>,
    pub fuel: usize,
}

impl Scan<'_> {
    #[inline(never)]
    pub fn run<P: Problem<State: Decode>>(mut self, problem: &P, target: &mut dyn Target) -> Tally {
        let (bounds, mut tally) = (problem.bounds(), Tally::default());
        let (mut indices, mut states, mut edges) = ([0; BATCH + WORD], Vec::new(), Vec::new());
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
                && let Some(place) = states.iter().position(|state| problem.is_goal(state))
            {
                tally.goal = Some(indices[place]);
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
                    tally.has_strayed |= !target.add(&indices[..rest.len()]);
                }
                edges.clear();
            }
        }
        Tally {
            end: self.places.start,
            ..tally
        }
    }

    /// Lists the indices of the next few states, and returns how many they are.
    fn next_batch(&mut self, indices: &mut [usize; BATCH + WORD]) -> usize {
        let (
            most,
            Range {
                start: mut place,
                end,
            },
        ) = (self.fuel.min(BATCH), self.places.clone());
        let mut len = 0;
        while place < end && len < most {
            let number = self
                .listed
                .map_or(place / WORD, |listed| listed[place / WORD]);
            let first = place - place % WORD;
            let word = self.layer[number]
                & usize::MAX << (place % WORD)
                & usize::MAX >> (first + WORD).saturating_sub(end);
            place = end.min(first + WORD);
            if word != 0 {
                len += list_ones(word, number * WORD, &mut indices[len..]);
                place = if len > most {
                    first + indices[most] % WORD
                } else {
                    place
                };
            } else if self.listed.is_none() {
                // Only a wide layer has empty words, and a thin one has many.
                place += WORD
                    * self.layer[place / WORD..end / WORD]
                        .iter()
                        .take_while(|&&word| word == 0)
                        .count();
            }
        }
        (self.places.start, self.fuel) = (place, self.fuel - len.min(most));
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
    indices
        .iter_mut()
        .zip(edges)
        .for_each(|(index, edge)| *index = edge.to.flat_index(bounds).unwrap_or(usize::MAX));
}
