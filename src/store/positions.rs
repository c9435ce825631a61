//! A store that tells where in its list a state is, with four bytes for each flat index.

use super::{Marks, Position, Store, copy_out, to_position};
use crate::state::State;
use alloc::vec;
use alloc::vec::Vec;

pub type Positions<S> = Store<S, Slots>;

/// Each slot is a position plus one, so that zeroed memory means "absent" and untouched pages cost nothing.
#[derive(Clone, Default)]
pub struct Slots(Vec<Position>);

impl Marks for Slots {
    const BITS: usize = Position::BITS as usize;

    fn unmarked(len: usize) -> Self {
        Self(vec![0; len])
    }

    #[inline]
    fn try_mark(&mut self, index: usize, position: Position) -> bool {
        self.0.get_mut(index).map(|slot| *slot = position + 1).is_some()
    }
}

impl<S: State> Positions<S> {
    /// Appends a new state, or returns the position that it already has.
    #[inline(always)]
    pub fn insert(&mut self, state: S) -> Option<Position> {
        match self.audited_index_of(&state).and_then(|index| self.marks.0.get_mut(index)) {
            Some(slot @ 0) => {
                *slot = to_position(self.states.len()) + 1;
                self.states.push(state);
                None
            }
            Some(slot) => Some(*slot - 1),
            None => self.insert_unslotted(copy_out(state)),
        }
    }

    #[inline(never)]
    fn insert_unslotted(&mut self, state: S) -> Option<Position> {
        self.insert_hashed(state)
    }

    #[inline(always)]
    pub fn position(&self, state: &S) -> Option<Position> {
        match self.index_of(state).and_then(|index| self.marks.0.get(index)) {
            Some(slot) => slot.checked_sub(1),
            None => self.find_hashed(state),
        }
    }
}
