//! The interner's slots, which lead from a state's key to its number.
//!
//! A key is a hash, and then the slots are a table with linear probing; or it is an index in a bounding box, and then
//! they are a plain array. Unlike a general hash table, this one can fetch the slots of a whole batch at once.

use super::fields::{BoundingBox, Extents};
use super::quick_hash;
use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;
use core::hash::Hash;
use core::hint::{black_box, select_unpredictable};

/// A hash table has at least this many slots for each state, and grows by the same factor. Each collision is a
/// mispredicted branch, so a table that fits the cache is kept sparse.
const SPARSE: u64 = 4;
const DENSE: u64 = 2;

/// A search of fewer states than this is over before a box would repay the measuring.
const FEWEST_TO_BOX: usize = 256;

/// A box may have this many slots for each state. A slot has four bytes.
const BOX_SLOTS_A_STATE: u64 = 32;

/// The slots of the first hash table. Clearing these takes less time than a smaller table's collisions and rebuilding.
const FEWEST_SLOTS: u64 = 1024;

/// A table with more slots than this does not fit the nearer caches.
const CACHED_SLOTS: usize = 1 << 17;

/// A slot holds one more than a number in its low bits. The rest are a tag from the key, which spares most
/// comparisons of states. An empty slot is zero.
#[derive(Clone, Default)]
pub struct Slots {
    pub slots: Vec<u32>,
    /// A key's first slot is the key shifted right by this.
    shift: u32,
    tag_mask: u32,
    bounding_box: Option<Box<BoundingBox>>,
    /// How many states the table holds with few collisions.
    capacity: usize,
    /// The volume of the last box that was too large, or the maximum once a box has proved useless.
    refused: u64,
}

impl Slots {
    pub fn clear(&mut self) {
        self.slots.clear();
        self.bounding_box = None;
        self.capacity = 0;
        self.refused = 0;
    }

    #[inline]
    pub fn bounding_box(&self) -> Option<&BoundingBox> {
        self.bounding_box.as_deref()
    }

    #[inline]
    pub fn as_boxed(&mut self) -> Option<(&mut [u32], &BoundingBox)> {
        Some((&mut self.slots, self.bounding_box.as_deref()?))
    }

    /// Whether this is a hash table that does not fit the nearer caches.
    #[inline]
    pub fn is_large(&self) -> bool {
        self.slots.len() > CACHED_SLOTS && self.bounding_box.is_none()
    }

    #[inline]
    pub fn has_room(&self, held: usize) -> bool {
        held < self.capacity
    }

    /// The first slot for `key` that is empty or has its tag, and the number there or else `next`.
    #[inline]
    pub fn guess(&self, key: u64, next: usize) -> (usize, usize) {
        let at = self.seek(key, self.home(key));
        let number = (self.slots[at] & !self.tag_mask).wrapping_sub(1);
        (
            at,
            select_unpredictable(self.slots[at] == 0, next, number as usize),
        )
    }

    /// The first slot for `key` that is empty or has a number that `is_wanted`. A box has only one to try.
    #[inline]
    pub fn probe(&self, key: u64, is_wanted: impl Fn(usize) -> bool) -> Option<usize> {
        let mut at = self.seek(key, self.home(key));
        while self
            .number_in(at)
            .is_some_and(|number| !is_wanted(number as usize))
        {
            if self.bounding_box.is_some() {
                return None;
            }
            at = self.seek(key, self.after(at));
        }
        Some(at)
    }

    #[inline]
    pub fn number_in(&self, at: usize) -> Option<u32> {
        (self.slots[at] & !self.tag_mask).checked_sub(1)
    }

    #[inline]
    pub fn set(&mut self, at: usize, key: u64, number: usize) {
        self.slots[at] = key as u32 & self.tag_mask | (number as u32 + 1);
    }

    #[inline]
    fn home(&self, key: u64) -> usize {
        (key >> self.shift) as usize
    }

    #[inline]
    fn after(&self, at: usize) -> usize {
        (at + 1) & (self.slots.len() - 1)
    }

    /// The first slot from `at` on that is empty or has the tag of `key`.
    #[inline]
    fn seek(&self, key: u64, mut at: usize) -> usize {
        // One test for both ways of ending, so that only a collision is mispredicted.
        while ((self.slots[at] ^ key as u32) & self.tag_mask).min(self.slots[at]) != 0 {
            at = self.after(at);
        }
        at
    }

    /// Whether it is worth measuring `states` states for a box.
    pub fn may_box(&self, states: usize) -> bool {
        states >= FEWEST_TO_BOX && self.refused <= most_box_slots(states)
    }

    /// Notes that two states have the same fields, so their `Hash` leaves something out.
    pub fn give_up_boxes(&mut self) {
        self.refused = u64::MAX;
    }

    /// Becomes an empty array for a box round `all`, if that is small enough for `states` states, and says so.
    pub fn make_boxed(&mut self, all: &Extents, earlier: &Extents, states: usize) -> bool {
        let (bounding_box, volume) = BoundingBox::round(all, earlier);
        if volume > most_box_slots(states) {
            self.refused = volume / 2;
            return false;
        }
        self.bounding_box = Some(Box::new(bounding_box));
        self.shift = 0;
        self.tag_mask = 0;
        self.capacity = usize::MAX;
        self.blank(volume as usize);
        true
    }

    /// Becomes an empty hash table for `held` states and more.
    pub fn make_hashed(&mut self, held: usize) {
        let slots_a_state = if SPARSE * SPARSE * held as u64 <= CACHED_SLOTS as u64 {
            SPARSE
        } else {
            DENSE
        };
        let wanted = slots_a_state * slots_a_state * held as u64;
        let len = 1u64 << wanted.clamp(FEWEST_SLOTS, 1 << u32::BITS).ilog2();
        self.bounding_box = None;
        self.shift = u64::BITS - len.ilog2();
        self.tag_mask = !((len - 1) as u32);
        self.capacity = if self.tag_mask == 0 {
            len - 4
        } else {
            len / slots_a_state
        } as usize;
        self.blank(usize::try_from(len).expect("capacity overflow"));
    }

    fn blank(&mut self, len: usize) {
        if len <= self.slots.capacity() {
            self.slots.clear();
            self.slots.resize(len, 0);
        } else {
            // The old slots go first, so the two are never held together.
            self.slots = Vec::new();
            self.slots = vec![0; len];
        }
    }

    /// If the table is large, fills `hashes` with those of `states`, and fetches their slots. Otherwise it empties them.
    #[inline]
    pub fn fetch_states<'a, S: Hash + 'a>(
        &self,
        states: impl Iterator<Item = &'a S>,
        hashes: &mut Vec<u64>,
    ) {
        hashes.clear();
        if self.is_large() {
            hashes.extend(states.map(quick_hash));
            self.fetch(hashes);
        }
    }

    /// Reads the first slot of each key, so that their cache misses overlap.
    pub fn fetch(&self, keys: &[u64]) {
        black_box(
            keys.iter()
                .fold(0, |all, &key| all | self.slots[self.home(key)]),
        );
    }

    /// Enters different states, numbered from `first`. It fails if two have the same index in the box.
    pub fn fill(&mut self, keys: &[u64], first: usize) -> bool {
        if self.is_large() {
            self.fetch(keys);
        }
        for (number, &key) in (first..).zip(keys) {
            let Some(at) = self.probe(key, |_| false) else {
                return false;
            };
            self.set(at, key, number);
        }
        true
    }
}

/// The most slots that a box for `states` states may have. The caps keep it within any address space.
fn most_box_slots(states: usize) -> u64 {
    (BOX_SLOTS_A_STATE * states as u64)
        .min(1 << 30)
        .min(isize::MAX as u64 / 32)
}
