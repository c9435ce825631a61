//! A priority queue for keys that seldom fall.
//!
//! The *floor* is the highest key taken so far. Keys a little above it go to a ring with a bucket for each,
//! where both ends of the queue take constant time. Any other key, far above or below, goes to a binary
//! heap. Equal keys leave the ring newest first, which takes A* straight across a plateau.

use crate::store::{Position, to_position};
use alloc::boxed::Box;
use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

const BUCKETS: usize = 2048;
const WORDS: usize = BUCKETS / 64;

/// An index into `entries`. Buckets are linked lists in one arena, so a small search allocates little.
type Link = u32;
const END: Link = Link::MAX;

#[derive(Clone, Copy)]
struct Entry {
    item: Position,
    next: Link,
}

pub struct Queue {
    floor: u64,
    heads: Box<[Link; BUCKETS]>,
    /// A bit for each bucket that holds something, and perhaps for the floor's.
    occupied: [u64; WORDS],
    entries: Vec<Entry>,
    free: Link,
    /// The key in the high half and the item in the low, so that a comparison has no branch.
    heap: BinaryHeap<Reverse<u128>>,
}

#[inline(always)]
fn bucket_of(key: u64) -> usize {
    key as usize % BUCKETS
}

impl Queue {
    pub fn new() -> Self {
        let (heads, entries) = (Box::new([END; BUCKETS]), Vec::with_capacity(128));
        Self { floor: 0, heads, occupied: [0; WORDS], entries, free: END, heap: BinaryHeap::new() }
    }

    #[inline(always)]
    pub fn push(&mut self, key: u64, item: Position) {
        if key.checked_sub(self.floor).is_none_or(|above| above >= BUCKETS as u64) {
            return self.push_to_heap(key, item);
        }
        let bucket = bucket_of(key);
        let (link, entry) = (self.free, Entry { item, next: self.heads[bucket] });
        self.heads[bucket] = match self.entries.get_mut(link as usize) {
            Some(free) => {
                self.free = core::mem::replace(free, entry).next;
                link
            }
            None => self.append(entry),
        };
        self.occupied[bucket / 64] |= 1 << (bucket % 64);
    }

    /// Takes an item with the least key.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<(u64, Position)> {
        if self.heads[bucket_of(self.floor)] == END
            || self.least_in_heap().is_some_and(|key| key < self.floor)
        {
            match (self.least_in_ring(), self.least_in_heap()) {
                (Some(key), in_heap) if in_heap.is_none_or(|other| key <= other) => self.floor = key,
                _ => return self.pop_from_heap(),
            }
        }
        let head = &mut self.heads[bucket_of(self.floor)];
        let (link, entry) = (*head, &mut self.entries[*head as usize]);
        *head = entry.next;
        (entry.next, self.free) = (self.free, link);
        Some((self.floor, entry.item))
    }

    /// Whether an item is waiting with the floor as its key. No key may have fallen.
    #[inline]
    pub fn has_tie(&self) -> bool {
        self.heads[bucket_of(self.floor)] != END || self.least_in_heap() == Some(self.floor)
    }

    #[inline(always)]
    fn least_in_heap(&self) -> Option<u64> {
        self.heap.peek().map(|Reverse(least)| (least >> 64) as u64)
    }

    #[inline]
    fn least_in_ring(&mut self) -> Option<u64> {
        let first = bucket_of(self.floor);
        if self.heads[first] == END {
            self.occupied[first / 64] &= !(1 << (first % 64));
        }
        let in_first_word = self.occupied[first / 64] >> (first % 64);
        if in_first_word != 0 {
            return Some(self.floor + u64::from(in_first_word.trailing_zeros()));
        }
        // Round the ring and into the first word again, for the buckets before `first`.
        (1..=WORDS).find_map(|ahead| {
            let word = self.occupied[(first / 64 + ahead) % WORDS];
            (word != 0)
                .then(|| self.floor + (64 * ahead - first % 64) as u64 + u64::from(word.trailing_zeros()))
        })
    }

    #[cold]
    fn append(&mut self, entry: Entry) -> Link {
        self.entries.push(entry);
        to_position(self.entries.len() - 1)
    }

    fn push_to_heap(&mut self, key: u64, item: Position) {
        self.heap.push(Reverse(u128::from(key) << 64 | u128::from(!item)));
    }

    fn pop_from_heap(&mut self) -> Option<(u64, Position)> {
        let Reverse(least) = self.heap.pop()?;
        let key = (least >> 64) as u64;
        self.floor = self.floor.max(key);
        Some((key, !(least as Position)))
    }
}
