//! The interner's slots, which lead from a state's key to its number.
//!
//! A key is a hash, and then the slots are a table with linear probing; or it is an index in a bounding box, and then
//! they are a plain array. Unlike a general hash table, this one can fetch the slots of a whole batch at once.

use super::fields::{BoundingBox, Extents};
use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;
use core::hint::{black_box, select_unpredictable};

/// A box may have this many slots for nothing, and this many more for each state.
const FREE_SLOTS: u64 = 4096;
const SLOTS_A_STATE: u64 = 24;

/// A table with more slots than this does not fit the nearer caches.
const CACHED_SLOTS: usize = 1 << 17;

/// How a key leads to a slot, and what the slot then holds: one more than a number in its low bits, and in the rest a
/// tag from the key, which spares most comparisons of states. An empty slot is zero.
#[derive(Clone, Copy, Default)]
pub struct SlotFormat {
    shift: u32,
    tag_mask: u32,
}

impl SlotFormat {
    #[inline]
    pub fn home(self, key: u64) -> usize {
        (key >> self.shift) as usize
    }

    #[inline]
    pub fn slot(self, key: u64, number: usize) -> u32 {
        key as u32 & self.tag_mask | (number as u32 + 1)
    }

    /// The first of `slots` from `at` on that is empty or has the tag of `key`.
    #[inline]
    pub fn seek(self, slots: &[u32], key: u64, mut at: usize) -> usize {
        // One test for both ways of ending, so that only a collision is mispredicted.
        while ((slots[at] ^ key as u32) & self.tag_mask).min(slots[at]) != 0 {
            at = (at + 1) & (slots.len() - 1);
        }
        at
    }

    /// `u32::MAX` if `slot` is empty.
    #[inline]
    pub fn number_in(self, slot: u32) -> u32 {
        (slot & !self.tag_mask).wrapping_sub(1)
    }

    /// The number in a filled `slot`, if its tag is that of `key`.
    #[inline]
    pub fn number(self, key: u64, slot: u32) -> Option<usize> {
        ((slot ^ key as u32) & self.tag_mask == 0).then(|| (slot & !self.tag_mask) as usize - 1)
    }
}

#[derive(Clone, Default)]
pub struct Slots {
    pub slots: Vec<u32>,
    pub format: SlotFormat,
    /// The box is kept when it is not in use, for its memory.
    bounds: Option<Box<BoundingBox>>,
    is_boxed: bool,
    /// How many states it holds with few collisions, and how many at most.
    roomy: usize,
    full: usize,
    /// The volume of the last box that was too large, or the maximum once a box has proved useless.
    refused: u64,
}

impl Slots {
    pub fn clear(&mut self) {
        self.slots.clear();
        (self.is_boxed, self.roomy, self.full, self.refused) = (false, 0, 0, 0);
    }

    #[inline]
    pub fn bounds(&self) -> Option<&BoundingBox> {
        self.bounds.as_deref().filter(|_| self.is_boxed)
    }

    /// Whether it fits the nearer caches.
    #[inline]
    pub fn is_cached(&self) -> bool {
        self.slots.len() <= CACHED_SLOTS
    }

    /// Whether it can take `more` states besides the `held`.
    #[inline]
    pub fn has_room(&self, held: usize, more: usize) -> bool {
        held < self.roomy && held + more <= self.full
    }

    /// Whether it is worth measuring `states` states for a box.
    pub fn may_box(&self, states: usize) -> bool {
        states >= 32 && self.refused <= most_slots(states)
    }

    /// Notes that two states have the same fields, so their `Hash` leaves something out.
    pub fn give_up_boxes(&mut self) {
        self.refused = u64::MAX;
    }

    /// Becomes an empty array for a box round `all`, if that is small enough for `states` states, and says so.
    pub fn make_boxed(&mut self, all: &Extents, earlier: &Extents, states: usize) -> bool {
        let (bounds, volume) = BoundingBox::round(all, earlier);
        if volume > most_slots(states) {
            self.refused = volume / 2;
            return false;
        }
        **self.bounds.get_or_insert_default() = bounds;
        (self.is_boxed, self.format, self.roomy, self.full) =
            (true, SlotFormat::default(), usize::MAX, usize::MAX);
        self.blank(volume as usize);
        true
    }

    /// Becomes an empty hash table for `held` states and `more`.
    pub fn make_hashed(&mut self, held: usize, more: usize) {
        // Each collision is a mispredicted branch, so a table that fits the cache is kept emptier.
        let slots_a_state = if held > 0 && 8 * held <= CACHED_SLOTS { 4 } else { 2 };
        let wanted = (slots_a_state * (if held < 4096 { 2 * held } else { held + 1 }) as u64)
            .max((held + more) as u64 * 5 / 4);
        let len = wanted.clamp(128, 1 << 32).next_power_of_two();
        self.format = SlotFormat { shift: 64 - len.ilog2(), tag_mask: !((len - 1) as u32) };
        let len = usize::try_from(len).expect("capacity overflow");
        let is_largest = self.format.tag_mask == 0;
        self.full = if is_largest { len - 1 } else { len - len / 8 };
        self.roomy = if is_largest { self.full } else { len / slots_a_state as usize };
        self.is_boxed = false;
        self.blank(len);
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

    /// Reads the home slot of each key, so that their cache misses overlap.
    fn fetch(&self, keys: &[u64]) {
        if self.slots.len() > CACHED_SLOTS && !self.is_boxed {
            black_box(keys.iter().fold(0, |all, &key| all | self.slots[self.format.home(key)]));
        }
    }

    /// Gives each of `keys`, which are places in the box, its number, with new ones from `held` on. It lists where each
    /// of those first comes, and returns how many they are.
    pub fn enter_boxed(
        &mut self,
        keys: &[u64],
        held: usize,
        numbers: &mut [u32],
        firsts: &mut [u32],
    ) -> usize {
        let (slots, mut new) = (&mut self.slots[..], 0);
        for (place, (&key, number)) in keys.iter().zip(numbers).enumerate() {
            let slot = &mut slots[key as usize];
            let is_new = *slot == 0;
            *slot = select_unpredictable(is_new, (held + new + 1) as u32, *slot);
            (*number, firsts[new]) = (*slot - 1, place as u32);
            new += usize::from(is_new);
        }
        new
    }

    /// Gives each of `keys` the first number that has its tag, or else `u32::MAX`.
    pub fn guess(&self, keys: &[u64], numbers: &mut [u32]) {
        self.fetch(keys);
        let (slots, format) = (&self.slots[..], self.format);
        for (&key, number) in keys.iter().zip(numbers) {
            *number = format.number_in(slots[format.seek(slots, key, format.home(key))]);
        }
    }

    /// Enters different states, numbered from `first`. It fails if two share a place in the box.
    pub fn fill(&mut self, keys: &[u64], first: usize) -> bool {
        self.fetch(keys);
        for (number, &key) in (first..).zip(keys) {
            let mut at = self.format.home(key);
            while self.slots[at] != 0 {
                if self.is_boxed {
                    return false;
                }
                at = (at + 1) & (self.slots.len() - 1);
            }
            self.slots[at] = self.format.slot(key, number);
        }
        true
    }
}

fn most_slots(states: usize) -> u64 {
    (FREE_SLOTS + SLOTS_A_STATE * states as u64).min(1 << 30).min(isize::MAX as u64 / 32)
}
