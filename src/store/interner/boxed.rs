//! Adding states to an interner that has a bounding box, in a loop that calls nothing.

use super::Interner;
use super::fields::BoundingBox;
use crate::problem::{is_plain, push_if};
use alloc::vec::Vec;
use core::hash::Hash;
use core::hint::select_unpredictable;
use core::mem::take;

/// The parts of an interner, held by value so that they stay in registers. Dropping it puts the states back.
pub struct Boxed<'a, S> {
    pub states: Vec<S>,
    home: &'a mut Vec<S>,
    slots: &'a mut [u32],
    bounding_box: &'a BoundingBox,
}

impl<S> Interner<S> {
    #[inline]
    pub fn has_box(&self) -> bool {
        (const { is_plain::<S>() }) && self.table.bounding_box().is_some()
    }

    /// It is `None` unless the interner has a bounding box.
    #[inline]
    pub fn boxed(&mut self) -> Option<Boxed<'_, S>> {
        let (slots, bounding_box) = self
            .table
            .as_boxed()
            .filter(|_| const { is_plain::<S>() })?;
        Some(Boxed {
            states: take(&mut self.states),
            home: &mut self.states,
            slots,
            bounding_box,
        })
    }
}

impl<S: Eq + Hash + Clone> Boxed<'_, S> {
    /// The number of `state`, and whether it is new, with no branch on that. It is `None`, and adds nothing, if
    /// `state` is outside the box or collides with another, or the list of states is full.
    #[inline]
    pub fn add(&mut self, state: &S) -> Option<(usize, bool)> {
        let slot = self
            .slots
            .get_mut(self.bounding_box.index(state)? as usize)?;
        let len = self.states.len();
        let is_new = *slot == 0;
        let known = self.states.get(slot.saturating_sub(1) as usize)?;
        // A new state is compared with itself, which ends as a right guess does.
        if select_unpredictable(is_new, state, known) != state || len == self.states.capacity() {
            return None;
        }
        *slot = select_unpredictable(is_new, len as u32 + 1, *slot);
        push_if(&mut self.states, is_new, state.clone());
        Some((*slot as usize - 1, is_new))
    }
}

impl<S> Drop for Boxed<'_, S> {
    #[inline]
    fn drop(&mut self) {
        core::mem::swap(self.home, &mut self.states);
    }
}
