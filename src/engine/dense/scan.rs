//! The dense engine's loop: decode each state of a layer, test it for a goal, and pass on the index of each successor.

use super::sets::{Sets, WORD, ones};
use crate::engine::expand::{Beside, Unit, for_each_move};
use crate::problem::Problem;
use crate::state::{Decode, State};
use core::ops::Range;

/// What is to be done with each state.
#[derive(Clone, Copy)]
pub struct Task {
    pub tests: bool,
    pub expands: bool,
}

/// What has been done of a layer.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    /// Where the work stopped: a word's number or, in a narrow layer, its place in the list.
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

#[inline(always)]
pub fn decode<S: Decode>(index: usize, bounds: &S::Bounds) -> S {
    let state = S::from_flat_index(index, bounds)
        .filter(|state| !cfg!(debug_assertions) || state.flat_index(bounds) == Some(index));
    state.expect("a law of Decode is broken: from_flat_index must give back the state to which flat_index gave an index")
}

/// Works through the `places` of a layer, for about `fuel` states. `word_at` gives the number and the bits of the word in
/// each. `add` is given each move's index, and says whether that lies within the sets.
#[inline(always)]
pub fn scan<P: Problem<State: Decode>>(
    problem: &P,
    task: Task,
    places: Range<usize>,
    word_at: impl Fn(usize) -> (usize, usize),
    fuel: usize,
    mut add: impl FnMut(bool, usize) -> bool,
) -> Tally {
    let (bounds, mut tally) = (problem.bounds(), Tally { end: places.start, ..Tally::default() });
    while tally.end < places.end && tally.states < fuel as u64 {
        let (number, word) = word_at(tally.end);
        tally.end += 1;
        for index in ones(number, word) {
            let state: P::State = decode(index, &bounds);
            tally.states += 1;
            if task.tests && problem.is_goal(&state) {
                return Tally { goal: Some(index), ..tally };
            } else if task.expands {
                for_each_move::<P, Unit>(
                    problem,
                    &state,
                    #[inline(always)]
                    |push, _| {
                        if !push.to.flat_index(&bounds).is_some_and(
                            #[inline(always)]
                            |index| add(push.legal, index),
                        ) {
                            tally.has_strayed |= push.legal;
                        }
                    },
                );
            }
        }
    }
    tally
}

/// Expands some `words` of a wide layer straight into `next`.
pub fn into_set<P: Problem<State: Decode>>(
    problem: &P,
    task: Task,
    layer: &[usize],
    words: Range<usize>,
    fuel: usize,
    next: &mut [usize],
) -> Tally {
    problem.beside(
        next,
        &mut (),
        #[inline(always)]
        |problem, next, ()| {
            scan(
                problem,
                task,
                words,
                |number| (number, layer[number]),
                fuel,
                #[inline(always)]
                |legal, index| {
                    next.get_mut(index / WORD)
                        .map(|word| *word |= usize::from(legal) << (index % WORD))
                        .is_some()
                },
            )
        },
    )
}

/// Expands a narrow layer, from the place `first` in its list.
pub fn narrow<P: Problem<State: Decode>>(
    problem: &P,
    task: Task,
    sets: &mut Sets,
    first: usize,
    fuel: usize,
) -> Tally {
    let (layer, listed, mut next) = sets.narrow();
    problem.beside(
        &mut next,
        &mut (),
        #[inline(always)]
        |problem, next, ()| {
            let word_at = |place: usize| (listed[place], layer[listed[place]]);
            scan(
                problem,
                task,
                first..listed.len(),
                word_at,
                fuel,
                #[inline(always)]
                |legal, index| !legal || next.add(index),
            )
        },
    )
}
