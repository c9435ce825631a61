//! A priority queue that gives its items in exact order of key, and of those that tie the newest first.
//!
//! It is a radix heap. An item waits in the bucket for the highest digit in which its key differs from the
//! *floor*, which no key in a bucket is below. Opening a bucket raises the floor and moves its items to lower
//! buckets, so an item moves once for each digit at most. A bucket of the lowest level holds only ties.
//!
//! A binary heap beside it takes the keys that are below the floor and those that have no bits.

use crate::problem::{Arithmetic, push_if};
use crate::store::narrow;
use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Ordering;
use core::mem::replace;

/// A digit is a byte of the key, and a level has a bucket for each value of its digit.
const DIGIT_BITS: usize = 8;
const DIGITS: usize = 1 << DIGIT_BITS;
const BUCKETS: usize = DIGITS * 64 / DIGIT_BITS;

/// Slots are added this many at a time, so that a queue which grows seldom mispredicts.
const MORE_SLOTS: usize = 16;

/// Ends a list of slots.
const END: u32 = u32::MAX;

/// Buckets are linked lists in one array of these, and so are the free slots.
#[derive(Clone)]
struct Slot<K, T> {
    key: K,
    next: u32,
    item: Option<T>,
}

/// The items that have the least key.
#[derive(Clone, Copy)]
pub struct Ties<K> {
    pub key: K,
    /// The floor's bucket. If there is no such bucket, they are on the heap.
    bucket: usize,
}

#[derive(Clone)]
pub struct Queue<K, T> {
    slots: Vec<Slot<K, T>>,
    first_free: u32,
    heap: BinaryHeap<Entry<K>>,
    /// How many entries the heap has had.
    pushes: u32,
    floor: u64,
    /// Items that tie with the floor, newer than any in its bucket, and their key.
    stack: Vec<T>,
    stack_key: K,
    /// The newest slot in each bucket, for as many levels as have been needed.
    buckets: Vec<u32>,
    /// A bit for each bucket that has items. That of the floor's bucket stays until the floor is raised.
    filled: [u64; BUCKETS / 64],
    /// A bit for each of those words that is not zero.
    filled_words: u32,
}

impl<K: Arithmetic, T> Default for Queue<K, T> {
    fn default() -> Self {
        Self {
            slots: Vec::new(),
            first_free: END,
            heap: BinaryHeap::new(),
            pushes: 0,
            floor: 0,
            stack: Vec::new(),
            stack_key: K::zero(),
            buckets: Vec::new(),
            filled: [0; _],
            filled_words: 0,
        }
    }
}

impl<K: Arithmetic, T> Queue<K, T> {
    #[inline]
    pub fn clear(&mut self) {
        self.slots.clear();
        self.first_free = END;
        self.heap.clear();
        self.pushes = 0;
        self.floor = 0;
        self.stack.clear();
        self.buckets.clear();
        if replace(&mut self.filled_words, 0) != 0 {
            self.filled.fill(0);
        }
    }

    /// About the most items that it has held since it was cleared.
    pub fn most_held(&self) -> usize {
        self.slots.len() + self.stack.len()
    }

    /// The items, in no order.
    pub fn items(&mut self) -> impl Iterator<Item = &mut T> {
        self.slots
            .iter_mut()
            .filter_map(|slot| slot.item.as_mut())
            .chain(&mut self.stack)
    }

    /// [`push`](Self::push), for a key that often ties with the last that was opened. The processor can guess which
    /// item will be next without waiting for its key, which saves A* a tenth on a grid of unit costs.
    #[inline(always)]
    pub fn push_likely_tie(&mut self, key: K, item: T) {
        if key.bits() == Some(self.floor) {
            self.stack_key = key;
            push_if(&mut self.stack, true, item);
        } else {
            self.push(key, item);
        }
    }

    /// As a call, this would take a tenth more of "terrain 1000², path".
    #[inline(always)]
    pub fn push(&mut self, key: K, item: T) {
        while self.first_free as usize >= self.slots.len() {
            self.add_slots(key);
        }
        let at = self.first_free;
        let slot = &mut self.slots[at as usize];
        slot.key = key;
        slot.item = Some(item);
        self.first_free = slot.next;
        self.link(key, at);
    }

    /// Makes the slot `at` the newest of those that have `key`.
    #[inline(always)]
    fn link(&mut self, key: K, at: u32) {
        if let Some(bits) = key.bits().filter(|&bits| bits >= self.floor)
            && let bucket = bucket_of(bits, self.floor)
            && let Some(newest) = self.buckets.get_mut(bucket)
        {
            self.slots[at as usize].next = replace(newest, at);
            self.note_filled(bucket);
        } else {
            self.link_elsewhere(key, at);
        }
    }

    /// Puts the slot `at` on the heap, or else in a level that is new.
    #[inline(never)]
    fn link_elsewhere(&mut self, key: K, at: u32) {
        if key.bits().is_some_and(|bits| bits >= self.floor) {
            self.slots[at as usize].next = END;
            return self.link_all(at);
        }
        self.pushes = self.pushes.wrapping_add(1);
        self.heap.push(Entry {
            key,
            age: self.pushes,
            slot: at,
        });
    }

    /// The items that tie for the least key. As calls, this and `pop` would slow a batch of one, as in a corridor.
    #[inline(always)]
    pub fn open(&mut self) -> Option<Ties<K>> {
        let on_heap = self.heap.peek().map(|entry| Ties {
            key: entry.key,
            bucket: usize::MAX,
        });
        // A key that has bits is on the heap only if it is below all the rest that have.
        if on_heap.is_some_and(|ties| ties.key.bits().is_some()) {
            return on_heap;
        }
        let mut key = self.stack_key;
        if self.stack.is_empty() {
            let newest = self
                .buckets
                .get(self.floor as usize % DIGITS)
                .copied()
                .filter(|&at| at != END);
            let Some(newest) = newest.or_else(|| self.raise_floor()) else {
                return on_heap;
            };
            key = self.slots[newest as usize].key;
        }
        Some(
            on_heap
                .filter(|ties| ties.key.precedes(key))
                .unwrap_or(Ties {
                    key,
                    bucket: self.floor as usize % DIGITS,
                }),
        )
    }

    /// The newest of `ties`. Nothing may have been pushed since they were opened.
    #[inline(always)]
    pub fn pop(&mut self, ties: Ties<K>) -> Option<T> {
        if ties.bucket < DIGITS && !self.stack.is_empty() {
            self.stack.pop()
        } else {
            self.pop_unstacked(ties)
        }
    }

    /// [`pop`](Self::pop), for a queue that has had no [likely tie](Self::push_likely_tie).
    #[inline(always)]
    pub fn pop_unstacked(&mut self, ties: Ties<K>) -> Option<T> {
        let at = self.unlink(ties)?;
        let slot = &mut self.slots[at as usize];
        slot.next = replace(&mut self.first_free, at);
        slot.item.take()
    }

    /// Reorders those of `ties` that are not on the stack, so that the item of the highest `rank` comes first.
    pub fn sort_ties(&mut self, ties: Ties<K>, rank: impl Fn(&T) -> K) {
        // A second queue sorts in linear time. It holds only slot numbers, so no item moves.
        let mut by_rank = Queue::default();
        while let Some(at) = self.unlink(ties) {
            if let Some(item) = &self.slots[at as usize].item {
                by_rank.push(rank(item), at);
            }
        }
        while let Some(equals) = by_rank.open() {
            while let Some(at) = by_rank.pop_unstacked(equals) {
                self.link(ties.key, at);
            }
        }
    }

    /// Takes the newest slot of `ties` out of its bucket, or off the heap.
    #[inline(always)]
    fn unlink(&mut self, ties: Ties<K>) -> Option<u32> {
        if let Some(newest) = self.buckets.get_mut(ties.bucket) {
            let older = self.slots.get(*newest as usize)?.next;
            return Some(replace(newest, older));
        }
        self.heap.peek().filter(|entry| entry.key == ties.key)?;
        Some(self.heap.pop()?.slot)
    }

    /// The floor's bucket is empty. This raises the floor to the least key in any bucket, and gives the
    /// newest slot that has it.
    #[inline]
    fn raise_floor(&mut self) -> Option<u32> {
        self.note_empty(self.floor as usize % DIGITS);
        let word = self.filled_words.lowest_one()?;
        let bucket = 64 * word as usize + self.filled[word as usize].trailing_zeros() as usize;
        if bucket < DIGITS {
            self.floor = self.floor & !(DIGITS as u64 - 1) | bucket as u64;
        } else {
            self.redistribute(bucket);
        }
        Some(self.buckets[self.floor as usize % DIGITS])
    }

    /// Raises the floor to the least key of `bucket`, whose items then belong in lower buckets.
    #[inline(never)]
    fn redistribute(&mut self, bucket: usize) {
        self.note_empty(bucket);
        let mut at = replace(&mut self.buckets[bucket], END);
        if let Some(bits) = self.common_bits(at) {
            // Ties stay together and in order, so the list moves whole.
            self.floor = bits;
            self.buckets[bits as usize % DIGITS] = at;
            return self.note_filled(bits as usize % DIGITS);
        }
        let mut oldest = END;
        self.floor = u64::MAX;
        while let Some(slot) = self.slots.get_mut(at as usize) {
            self.floor = self.floor.min(slot.key.bits().unwrap_or(u64::MAX));
            let older = replace(&mut slot.next, oldest);
            oldest = replace(&mut at, older);
        }
        self.link_all(oldest);
    }

    /// The bits of the key of the slot `at`, if all the rest of its list have that key too.
    #[inline]
    fn common_bits(&self, at: u32) -> Option<u64> {
        let mut slot = &self.slots[at as usize];
        let bits = slot.key.bits();
        while let Some(older) = self.slots.get(slot.next as usize) {
            if older.key.bits() != bits {
                return None;
            }
            slot = older;
        }
        bits
    }

    /// Puts each slot of a list in its bucket. The list begins with the `oldest`, so that ties keep their order.
    #[inline]
    fn link_all(&mut self, mut oldest: u32) {
        while let Some(slot) = self.slots.get_mut(oldest as usize) {
            let bucket = bucket_of(slot.key.bits().unwrap_or(u64::MAX), self.floor);
            if bucket >= self.buckets.len() {
                self.buckets
                    .resize((bucket + 1).next_multiple_of(DIGITS), END);
            }
            oldest = replace(&mut slot.next, replace(&mut self.buckets[bucket], oldest));
            self.note_filled(bucket);
        }
    }

    #[inline]
    fn note_filled(&mut self, bucket: usize) {
        self.filled[bucket / 64] |= 1 << (bucket % 64);
        self.filled_words |= 1 << (bucket / 64);
    }

    #[inline]
    fn note_empty(&mut self, bucket: usize) {
        self.filled[bucket / 64] &= !(1 << (bucket % 64));
        self.filled_words &= !(u32::from(self.filled[bucket / 64] == 0) << (bucket / 64));
    }

    /// `key` only fills their room.
    #[cold]
    fn add_slots(&mut self, key: K) {
        self.first_free = self.slots.len() as u32;
        // The last links to one past the end, which is where any more will begin.
        let end = narrow(self.slots.len() + MORE_SLOTS);
        self.slots.extend((self.first_free..end).map(|at| Slot {
            key,
            next: at + 1,
            item: None,
        }));
    }
}

#[inline]
fn bucket_of(bits: u64, floor: u64) -> usize {
    let shift = ((bits ^ floor) | 1).ilog2() as usize & !(DIGIT_BITS - 1);
    shift * (DIGITS / DIGIT_BITS) + (bits >> shift) as usize % DIGITS
}

/// The greatest entry has the least key, and of those is the newest.
#[derive(Clone)]
struct Entry<K> {
    key: K,
    age: u32,
    slot: u32,
}

impl<K: Arithmetic> Ord for Entry<K> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.key
            .precedes(other.key)
            .cmp(&other.key.precedes(self.key))
            .then(self.age.cmp(&other.age))
    }
}

impl<K: Arithmetic> PartialOrd for Entry<K> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }

    /// All that the heap asks, with no branch.
    #[inline]
    fn le(&self, other: &Self) -> bool {
        other.key.precedes(self.key) | (!self.key.precedes(other.key) & (self.age <= other.age))
    }
}

impl<K: Arithmetic> PartialEq for Entry<K> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<K: Arithmetic> Eq for Entry<K> {}
