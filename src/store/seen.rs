//! A store that answers only "seen before?", with one bit for each flat index.

use super::{Marks, Position, Positions, Store, hash_of, push_if};
use crate::state::State;
use alloc::vec::Vec;
use fixedbitset::FixedBitSet;

pub type Seen<S> = Store<S, FixedBitSet>;

const WORD: usize = usize::BITS as usize;

/// The word that holds `index`, and its bit there. `FixedBitSet::contains` would not do: it cannot tell
/// "not seen" from "past the end".
#[inline(always)]
fn locate(bits: &mut FixedBitSet, index: Option<usize>) -> Option<(&mut usize, usize)> {
    let index = index?;
    Some((bits.as_mut_slice().get_mut(index / WORD)?, index % WORD))
}

impl Marks for FixedBitSet {
    const BITS: usize = 1;

    fn unmarked(len: usize) -> Self {
        Self::with_capacity(len)
    }

    #[inline]
    fn try_mark(&mut self, index: usize, _: Position) -> bool {
        locate(self, Some(index)).map(|(word, bit)| *word |= 1 << bit).is_some()
    }
}

impl<S: State> Seen<S> {
    /// Appends `state` if it is legal and new.
    #[inline(always)]
    pub fn admit_if(&mut self, legal: bool, state: S) {
        let index = self.audited_index(legal, &state);
        if let Some((word, bit)) = locate(&mut self.marks, index) {
            let before = *word;
            *word = before | usize::from(legal) << bit;
            let fresh = *word != before;
            push_if(&mut self.states, fresh, state);
        } else if legal {
            self.insert_hashed(state);
        }
    }

    /// Admits a legal `state` if `now`. Otherwise it goes to `parked`, unmarked and with its parent, unless
    /// its bit shows that it has been seen.
    #[inline(always)]
    pub fn admit_or_park(
        &mut self,
        legal: bool,
        now: bool,
        (state, parent): (S, Position),
        parked: &mut Vec<(S, Position)>,
    ) {
        let index = self.audited_index(legal, &state);
        if let Some((word, bit)) = locate(&mut self.marks, index) {
            let fresh = legal & (*word >> bit & 1 == 0);
            *word |= usize::from(legal & now) << bit;
            push_if(&mut self.states, fresh & now, state.clone());
            push_if(parked, fresh & !now, (state, parent));
        } else if legal && now {
            self.insert_hashed(state);
        } else if legal {
            parked.push((state, parent));
        }
    }

    #[inline]
    pub fn contains(&self, state: &S) -> bool {
        match state.flat_index(&self.bounds) {
            Some(index) if index < self.marks.len() => self.marks.contains(index),
            _ => self.find_hashed(state, hash_of(state)).is_some(),
        }
    }

    /// Drops flat states from among the first `count`, when there are enough to pay for moving the rest,
    /// and returns how many went. They stay seen. Hashed states must stay, as the table points at them.
    #[inline]
    pub fn forget_first(&mut self, count: usize) -> usize {
        let at_least = count.saturating_sub(self.table.len());
        let before = self.states.len();
        if at_least < 1024 || at_least < before / 3 {
            return 0;
        }
        if self.table.is_empty() {
            self.states.drain(..count);
        } else {
            let mut places = 0..count;
            self.states.retain(|state| places.next().is_none() || state.flat_index(&self.bounds).is_none());
            self.reindex();
        }
        before - self.states.len()
    }

    /// The same states, each able to tell its position. None may have been forgotten.
    pub fn into_positions(self) -> Positions<S> {
        Store::assemble(self.bounds, self.states, self.table)
    }
}
