//! The quick way into a [`Seen`](super::Seen), for a run of pushes.
//!
//! A gate always writes a flat state to the queue, and moves the length on only if the state is legal and
//! new, so there is no branch to mispredict. Everything else is one call out of line, which keeps a push
//! small enough that the loops of a user's `successors` are still unrolled.

use super::{FixedVec, Position, Unmarked, copy_out};
use crate::state::State;

const WORD: usize = usize::BITS as usize;

/// A state that a gate could not deal with. So is every state after it, which keeps their order.
#[derive(Clone)]
pub struct Aside<S> {
    pub state: S,
    pub parent: Position,
    /// Whether it is to be admitted now, rather than parked.
    pub now: bool,
}

/// A state that is written and not kept is never dropped, so one that owns memory may only be set aside.
pub struct Gate<'a, S: State> {
    pub(super) queue: FixedVec<'a, S>,
    pub(super) words: &'a mut [usize],
    pub(super) bounds: &'a S::Bounds,
    pub(super) unmarked: &'a mut Unmarked<S>,
}

impl<S: State> Gate<'_, S> {
    #[inline(always)]
    pub fn queue(&self) -> &[S] {
        self.queue.as_slice()
    }

    /// Says which state the next pushes come from.
    #[inline(always)]
    pub fn set_parent(&mut self, parent: Position) {
        self.unmarked.parent = parent;
    }

    #[inline(always)]
    pub fn has_set_aside(&self) -> bool {
        !self.unmarked.aside.is_empty()
    }

    /// The queue, and a way to set states aside while it is borrowed.
    #[inline(always)]
    pub fn split(&mut self) -> (&[S], impl FnMut(bool, S)) {
        (self.queue.as_slice(), |now, state| self.unmarked.set_aside(now, state))
    }

    /// Admits `state` if it is legal and new. Where branches can be predicted, it is quicker to `BRANCH`
    /// past the work.
    #[inline(always)]
    pub fn admit_if<const BRANCH: bool>(&mut self, legal: bool, state: S) {
        if BRANCH && !legal {
            return;
        }
        if self.queue.has_room()
            && let Some(index) = self.unmarked.audit.index_of(legal, &state, self.bounds)
            && let Some(word) = self.words.get_mut(index / WORD)
        {
            let before = *word;
            if BRANCH && before >> (index % WORD) & 1 == 1 {
                return;
            }
            *word = before | usize::from(legal) << (index % WORD);
            return self.queue.push_if(BRANCH || *word != before, state);
        }
        self.queue.out_of_line(self.unmarked, legal, copy_out(state), |queue, unmarked, legal, state| {
            if legal {
                unmarked.admit(queue, state);
            }
        });
    }

    /// Admits a new `state` if `now`. Otherwise it is parked with its parent, and not marked.
    #[inline(always)]
    pub fn admit_or_park(&mut self, now: bool, state: S, parked: &mut FixedVec<'_, (S, Position)>) {
        let parent = self.unmarked.parent;
        if parked.has_room()
            && let Some(index) = self.unmarked.audit.index_of(true, &state, self.bounds)
            && self.queue.has_room()
            && let Some(word) = self.words.get_mut(index / WORD)
        {
            let fresh = *word >> (index % WORD) & 1 == 0;
            *word |= usize::from(now) << (index % WORD);
            self.queue.push_if(fresh & now, state.clone());
            return parked.push_if(fresh & !now, (state, parent));
        }
        // Once one state is set aside the rest must follow it, to keep their order.
        self.queue.out_of_line(self.unmarked, now, copy_out(state), |_, unmarked, now, state| {
            unmarked.set_aside(now, state)
        });
        self.words = &mut [];
    }

    /// This gate by value, which lets a type with only one lifetime hold it.
    #[inline(always)]
    pub fn reborrow(&mut self) -> Gate<'_, S> {
        let Self { queue, words, bounds, unmarked } = self;
        Gate { queue: queue.reborrow(), words, bounds, unmarked }
    }

    /// Makes what was admitted part of the queue.
    #[inline(always)]
    pub fn close(self) {
        self.queue.commit();
    }
}

impl<S: State> Unmarked<S> {
    #[inline(always)]
    fn set_aside(&mut self, now: bool, state: S) {
        self.aside.push(Aside { state, parent: self.parent, now });
    }

    /// Admits a state that has no bit, or sets aside any state if there is no room.
    #[inline(always)]
    fn admit(&mut self, queue: &mut FixedVec<'_, S>, state: S) {
        if !queue.has_room() {
            self.set_aside(true, state);
        } else if self.find_or_add(queue.as_slice(), &state).is_none() {
            queue.push_if(true, state);
        }
    }
}
