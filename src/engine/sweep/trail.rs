//! What a path needs of the states behind the frontier, when they are larger than their indices.
//!
//! Fresh pages are the dearest part of a large search. A state that has been expanded is needed only if it
//! turns out to lie on the path, and its index is enough to pick it out from its parent's successors.

use crate::engine::metric::{Unit, for_each_move};
use crate::problem::Problem;
use crate::state::State;
use crate::store::{Position, Seen};
use alloc::vec::Vec;

/// The flat index of each state that has been dropped from the queue, by position.
#[derive(Default)]
pub struct Trail(Vec<u32>);

impl Trail {
    /// Whether states can be dropped from `seen` in favour of their indices, with a gain.
    pub fn suits<S: State>(seen: &Seen<S>) -> bool {
        size_of::<S>() > size_of::<u32>()
            && seen.hashed() == 0
            && seen.flat_len().is_some_and(|len| u32::try_from(len).is_ok())
    }

    /// Notes the indices of the first `count` states, which are about to be dropped.
    pub fn record<S: State>(&mut self, seen: &Seen<S>, count: usize) {
        self.0.extend(seen.states()[..count].iter().map(|state| seen.index_of(state).unwrap_or(0) as u32));
    }

    /// The states at `positions`, which run from a start along a path.
    pub fn replay<P: Problem>(
        &self,
        problem: &P,
        seen: &Seen<P::State>,
        positions: &[Position],
    ) -> Vec<P::State> {
        let mut states: Vec<P::State> = Vec::with_capacity(positions.len());
        for &at in positions {
            let Some(&index) = self.0.get(at as usize) else {
                states.push(seen.states()[at as usize - self.0.len()].clone());
                continue;
            };
            let is_it = |state: &P::State| seen.index_of(state) == Some(index as usize);
            let mut found = None;
            match states.last() {
                None => found = problem.starts().into_iter().find(is_it),
                Some(from) => for_each_move::<P, Unit>(problem, from, |_, _, to| {
                    if is_it(&to) {
                        found = Some(to);
                    }
                }),
            }
            states.push(found.expect(crate::problem::IMPURE));
        }
        states
    }
}
