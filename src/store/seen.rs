//! A store that answers only "seen before?", with one bit for each flat index.

use super::{Aside, Gate, Marks, Position, Positions, Store, push_if, with_fixed};
use crate::state::State;
use fixedbitset::FixedBitSet;

pub type Seen<S> = Store<S, FixedBitSet>;

impl Marks for FixedBitSet {
    const BITS: usize = 1;

    fn unmarked(len: usize) -> Self {
        Self::with_capacity(len)
    }

    #[inline]
    fn try_mark(&mut self, index: usize, _: Position) -> bool {
        (index < self.len()).then(|| self.insert(index)).is_some()
    }
}

impl<S: State> Seen<S> {
    /// Appends `state` if it is new, and says whether it was.
    #[inline(always)]
    pub fn admit(&mut self, state: S) -> bool {
        match self.audited_index_of(&state) {
            Some(index) if index < self.marks.len() => {
                let fresh = !self.marks.put(index);
                push_if(&mut self.states, fresh, state);
                fresh
            }
            _ => self.insert_hashed(state).is_none(),
        }
    }

    /// Lends `work` a gate, which it must close. `bounds` are a copy of the store's own.
    #[inline(always)]
    pub fn with_gate<R>(&mut self, bounds: &S::Bounds, work: impl FnOnce(Gate<'_, S>) -> R) -> R {
        let Self { states, marks, unmarked, .. } = self;
        let outcome = with_fixed(
            states,
            #[inline(always)]
            |queue| work(Gate { queue, words: marks.as_mut_slice(), bounds, unmarked }),
        );
        self.allocate_if_paid_for();
        outcome
    }

    #[inline(always)]
    pub fn has_set_aside(&self) -> bool {
        !self.unmarked.aside.is_empty()
    }

    /// Shows `deal` each state that a gate set aside, and makes room for the next gate.
    #[inline(always)]
    pub fn drain_aside(&mut self, mut deal: impl FnMut(&mut Self, Aside<S>)) {
        let mut aside = core::mem::take(&mut self.unmarked.aside);
        aside.drain(..).for_each(|entry| deal(self, entry));
        self.unmarked.aside = aside;
        self.states.reserve(1);
    }

    #[inline]
    pub fn contains(&self, state: &S) -> bool {
        match self.index_of(state) {
            Some(index) if index < self.marks.len() => self.marks.contains(index),
            _ => self.find_hashed(state).is_some(),
        }
    }

    /// Whether the indices of the latest states advance in a fixed pattern, as they do on open ground and in
    /// corridors. If so, the branches that admitted them are easy to predict.
    pub fn looks_regular(&self) -> bool {
        let Some(latest) = self.states.last_chunk::<32>() else { return false };
        let indices = latest.each_ref().map(|state| self.index_of(state).unwrap_or(0));
        let repeats = |five: &&[usize]| five[4].wrapping_sub(five[2]) == five[2].wrapping_sub(five[0]);
        indices.windows(5).filter(repeats).count() >= 22
    }

    /// Whether the first `count` states hold enough flat ones that dropping those pays for moving the rest.
    #[inline]
    pub fn is_worth_forgetting(&self, count: usize) -> bool {
        count.saturating_sub(self.hashed()) >= (self.states.len() / 3).max(1024)
    }

    /// Drops the flat states among the first `count`, and returns how many went. They stay seen. Hashed
    /// states must stay, as the table points at them.
    pub fn forget_first(&mut self, count: usize) -> usize {
        let before = self.states.len();
        if self.hashed() == 0 {
            self.states.drain(..count);
        } else {
            let mut places = 0..count;
            self.states
                .retain(|state| places.next().is_none() || state.flat_index(&self.unmarked.bounds).is_none());
            self.reindex();
        }
        before - self.states.len()
    }

    /// The same states, each able to tell its position. None may have been forgotten.
    pub fn into_positions(self) -> Positions<S> {
        Store::assemble(self.unmarked.bounds, self.states, self.unmarked.table)
    }
}
