//! The dense engine's loop: decode a batch of a layer, test it for goals, and pass on the index of each successor.

use super::sets::{Target, WORD};
use crate::engine::expand::{Expand, small_buffer};
use crate::problem::{Edge, Problem};
use crate::state::{Decode, State};
use alloc::vec::Vec;
use core::ops::Range;

const BATCH: usize = 128;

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
        let (mut indices, mut states, mut edges) = (Vec::with_capacity(BATCH), Vec::new(), small_buffer());
        while self.next_batch(&mut indices) {
            states.clear();
            states.extend(indices.iter().map(|&index| decode::<P::State>(index, &bounds)));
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
                let set = set_bits(&bounds, &edges, target.words());
                indices.clear();
                indices.extend(
                    edges[set..].iter().map(|edge| edge.to.flat_index(&bounds).unwrap_or(usize::MAX)),
                );
                edges.clear();
                tally.has_strayed |= !target.add(&indices);
            }
        }
        Tally { end: self.places.start, ..tally }
    }

    /// Makes `indices` those of the next few states, and says whether there are any.
    fn next_batch(&mut self, indices: &mut Vec<usize>) -> bool {
        let (most, Range { start: mut place, end }) = (self.fuel.min(BATCH), self.places.clone());
        indices.clear();
        while place < end && indices.len() < most {
            let number = self.listed.map_or(place / WORD, |listed| listed[place / WORD]);
            let first = place - place % WORD;
            let mut word = self.layer[number]
                & usize::MAX << (place % WORD)
                & usize::MAX >> (first + WORD).saturating_sub(end);
            let count = (word.count_ones() as usize).min(most - indices.len());
            indices.extend((0..count).map(|_| {
                let bit = word.trailing_zeros() as usize;
                word &= word - 1;
                number * WORD + bit
            }));
            place = end.min(first + word.trailing_zeros() as usize);
            // Only a wide layer has empty words, and a thin one has many.
            if count == 0 && place < end && self.listed.is_none() {
                place +=
                    WORD * self.layer[place / WORD..end / WORD].iter().take_while(|&&word| word == 0).count();
            }
        }
        (self.places.start, self.fuel) = (place, self.fuel - indices.len());
        !indices.is_empty()
    }
}

/// Sets the bit of each of `edges` as far as the first that has none in `words`, and returns how many that was.
#[inline(never)]
fn set_bits<M, S: State>(bounds: &S::Bounds, edges: &[Edge<M, S>], words: &mut [usize]) -> usize {
    let set = |edge: &&Edge<M, S>| {
        edge.to
            .flat_index(bounds)
            .and_then(|index| words.get_mut(index / WORD).map(|word| *word |= 1 << (index % WORD)))
            .is_some()
    };
    edges.iter().take_while(set).count()
}
