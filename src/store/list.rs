//! A list that a loop can append to without a branch, with its length in a register.
//!
//! A `Vec` that may grow escapes to the allocator, so the compiler reloads it after every write. This list keeps
//! fillers past its end instead, and lends them out as a plain slice. That is worth a quarter of "random 1000², cost".

use alloc::vec::Vec;
use core::ops::Deref;

const ROOM: usize = 256;

pub struct List<T> {
    slots: Vec<T>,
    len: usize,
    /// What was pushed to a full tape.
    spilled: Vec<T>,
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self { slots: Vec::new(), len: 0, spilled: Vec::new() }
    }
}

impl<T> Deref for List<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.slots[..self.len]
    }
}

impl<T: Clone> List<T> {
    pub fn clear(&mut self) {
        self.len = 0;
        self.spilled.clear();
    }

    /// Lends `work` the list as a tape, with room for more unless the list is empty.
    #[inline(always)]
    pub fn with_tape<R>(&mut self, work: impl FnOnce(&mut Tape<'_, T>) -> R) -> R {
        if self.slots.len() < self.len + ROOM.min(4 * self.len) {
            self.make_room();
        }
        let mut tape = Tape { slots: &mut self.slots, len: self.len, spilled: &mut self.spilled };
        let outcome = work(&mut tape);
        self.len = tape.len;
        if !self.spilled.is_empty() {
            self.slots.append(&mut self.spilled);
            self.len = self.slots.len();
        }
        outcome
    }

    /// The first fillers are few, for the sake of tiny searches. They are copied in blocks.
    #[inline(never)]
    fn make_room(&mut self) {
        let room = if self.len < 8 { 32 } else { ROOM + self.len.min(4096) };
        self.slots.reserve(self.len + room - self.slots.len());
        while let missing @ 1.. = self.len + room - self.slots.len() {
            self.slots.extend_from_within(..missing.min(self.slots.len()));
        }
    }

    /// `count` must be at least half of the length.
    pub fn drop_front(&mut self, count: usize) {
        let (dropped, kept) = self.slots[..self.len].split_at_mut(count);
        dropped[..kept.len()].clone_from_slice(kept);
        self.len -= count;
    }
}

pub struct Tape<'a, T> {
    slots: &'a mut [T],
    pub len: usize,
    spilled: &'a mut Vec<T>,
}

impl<T> Deref for Tape<'_, T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.slots[..self.len]
    }
}

impl<T: Clone> Tape<'_, T> {
    /// Once there is none, the tape may lack what has been pushed, until it is given back.
    #[inline(always)]
    pub fn room(&self) -> usize {
        self.slots.len() - self.len
    }

    /// The item at `place`, which must be below the length. That is not checked.
    #[inline(always)]
    pub fn slot(&self, place: usize) -> &T {
        &self.slots[place]
    }

    /// The item is always written, and `keep` only moves the length, so there is no branch to mispredict.
    #[inline(always)]
    pub fn push_if(&mut self, keep: bool, item: T) {
        #[cold]
        #[inline(never)]
        fn spill<T>(spilled: &mut Vec<T>, keep: bool, item: T) {
            spilled.extend(keep.then_some(item));
        }

        match self.slots.get_mut(self.len) {
            Some(slot) => (*slot, self.len) = (item, self.len + usize::from(keep)),
            // A copy: were the item's own address to escape, the quick path too would build it in memory.
            None => spill(self.spilled, keep, item.clone()),
        }
    }
}
