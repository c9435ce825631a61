//! The dense engine's loop: decode each state of a layer, test it for a goal, and pass on the index of each successor.

use super::sets::{WORD, indices_in};
use crate::engine::expand::{Beside, Unit, for_each_move};
use crate::problem::Problem;
use crate::state::{Decode, State};
use alloc::vec::Vec;
use core::ops::Range;

/// The bits of a set larger than this are set about a batch at a time, so that their cache misses overlap.
const CACHED_BYTES: usize = 8 << 20;
const BATCH: usize = 512;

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

/// Where the indices that moves lead to are put.
pub trait Target {
    /// A set in which bits may be set one at a time. It is empty if all should come in batches.
    fn near(&mut self) -> &mut [usize] {
        &mut []
    }

    /// Adds `indices`, and says whether they all lie within the sets.
    fn add(&mut self, indices: &[usize]) -> bool;
}

impl Target for &mut [usize] {
    fn near(&mut self) -> &mut [usize] {
        if size_of_val(*self) <= CACHED_BYTES { self } else { &mut [] }
    }

    fn add(&mut self, indices: &[usize]) -> bool {
        indices
            .iter()
            .all(|index| self.get_mut(index / WORD).map(|word| *word |= 1 << (index % WORD)).is_some())
    }
}

/// Works through some `places` of a layer, for about `fuel` states. A place is the number of a word or, if the layer is
/// narrow, a place in the list of them.
pub fn scan<P: Problem<State: Decode>>(
    problem: &P,
    task: Task,
    (layer, listed): (&[usize], Option<&[usize]>),
    places: Range<usize>,
    fuel: usize,
    target: &mut dyn Target,
) -> Tally {
    let (mut tally, mut batch) = (Tally { end: places.start, ..Tally::default() }, Vec::new());
    let end = places.end;
    while tally.end < end && tally.states < fuel as u64 && tally.goal.is_none() {
        tally = problem.beside(
            target.near(),
            &mut batch,
            #[inline(always)]
            move |problem, near, batch| {
                let (bounds, mut tally) = (problem.bounds(), tally);
                while tally.end < end && tally.states < fuel as u64 && batch.len() < BATCH {
                    let number = listed.map_or(tally.end, |listed| listed[tally.end]);
                    tally.end += 1;
                    // Only a wide layer has empty words, and a thin one has many.
                    if layer[number] == 0 {
                        tally.end += layer[tally.end..end].iter().take_while(|&&word| word == 0).count();
                    }
                    for index in indices_in(number, layer[number]) {
                        let state: P::State = decode(index, &bounds);
                        tally.states += 1;
                        if task.tests && problem.is_goal(&state) {
                            return Tally { goal: Some(index), ..tally };
                        } else if task.expands {
                            for_each_move::<P, Unit>(
                                problem,
                                &state,
                                #[inline(always)]
                                |push, _| match push.to.flat_index(&bounds) {
                                    Some(to) if to / WORD < near.len() => {
                                        near[to / WORD] |= usize::from(push.legal) << (to % WORD)
                                    }
                                    to if push.legal => batch.push(to.unwrap_or(usize::MAX)),
                                    _ => {}
                                },
                            );
                        }
                    }
                }
                tally
            },
        );
        tally.has_strayed |= !target.add(&batch);
        batch.clear();
    }
    tally
}
