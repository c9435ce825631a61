//! A priority queue for keys that seldom fall: a radix heap with 64 buckets to a level.
//!
//! A key is filed under the highest six-bit digit in which it differs from the *floor*, the last key taken.
//! Level zero thus has a bucket for each exact key, and with small costs both ends of the queue take
//! constant time. When it runs dry, the lowest bucket above it is filed again under a new floor. Equal keys
//! leave newest first, which takes A* straight across a plateau.

use crate::store::{Position, to_position};
use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

const DIGIT: u32 = 6;
const BUCKETS: usize = 1 << DIGIT;
const LEVELS: usize = u64::BITS.div_ceil(DIGIT) as usize;

/// An index into `entries`. Buckets are linked lists in one arena, so a small search allocates little.
type Link = u32;
const END: Link = Link::MAX;

#[derive(Clone, Copy)]
struct Entry {
    key: u64,
    item: Position,
    next: Link,
}

pub struct Queue {
    floor: u64,
    heads: [[Link; BUCKETS]; LEVELS],
    /// A bit for each bucket that holds something.
    occupied: [u64; LEVELS],
    entries: Vec<Entry>,
    free: Link,
    /// Keys under the floor, which only an inconsistent estimate produces.
    below: BinaryHeap<Reverse<(u64, Position)>>,
}

impl Queue {
    pub fn new() -> Self {
        Self {
            floor: 0,
            heads: [[END; BUCKETS]; LEVELS],
            occupied: [0; LEVELS],
            entries: Vec::with_capacity(64),
            free: END,
            below: BinaryHeap::new(),
        }
    }

    #[inline(always)]
    pub fn push(&mut self, key: u64, item: Position) {
        if key < self.floor {
            return self.push_below(key, item);
        }
        if self.free == END {
            self.grow();
        }
        let link = self.free;
        let entry = &mut self.entries[link as usize];
        self.free = entry.next;
        (entry.key, entry.item) = (key, item);
        self.file(link, key);
    }

    /// Takes an item with the least key.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<(u64, Position)> {
        if !self.below.is_empty() {
            return self.pop_below();
        }
        if self.occupied[0] == 0 {
            self.refill()?;
        }
        let digit = self.occupied[0].trailing_zeros() as usize % BUCKETS;
        let link = self.heads[0][digit];
        let entry = &mut self.entries[link as usize];
        self.heads[0][digit] = entry.next;
        self.occupied[0] ^= u64::from(entry.next == END) << digit;
        (entry.next, self.free) = (self.free, link);
        self.floor = entry.key;
        Some((entry.key, entry.item))
    }

    /// Whether an item is waiting under the last key taken.
    #[inline]
    pub fn has_tie(&self) -> bool {
        self.heads[0][self.floor as usize % BUCKETS] != END
    }

    #[inline(always)]
    fn file(&mut self, link: Link, key: u64) {
        let level = ((key ^ self.floor) | 1).ilog2() / DIGIT;
        let digit = (key >> (level * DIGIT)) as usize % BUCKETS;
        self.entries[link as usize].next = core::mem::replace(&mut self.heads[level as usize][digit], link);
        self.occupied[level as usize] |= 1 << digit;
    }

    /// Spreads the lowest bucket over the levels below it. Its least key lands on level zero.
    fn refill(&mut self) -> Option<()> {
        let level = self.occupied.iter().position(|&buckets| buckets != 0)?;
        let digit = self.occupied[level].trailing_zeros() as usize;
        self.occupied[level] ^= 1 << digit;
        let mut link = core::mem::replace(&mut self.heads[level][digit], END);
        let bucket = core::iter::successors(self.entries.get(link as usize), |entry| {
            self.entries.get(entry.next as usize)
        });
        self.floor = bucket.map(|entry| entry.key).min()?;
        while let Some(&Entry { key, next, .. }) = self.entries.get(link as usize) {
            self.file(link, key);
            link = next;
        }
        Some(())
    }

    fn grow(&mut self) {
        self.free = to_position(self.entries.len());
        self.entries.push(Entry { key: 0, item: 0, next: END });
    }

    #[cold]
    fn push_below(&mut self, key: u64, item: Position) {
        self.below.push(Reverse((key, item)));
    }

    #[cold]
    fn pop_below(&mut self) -> Option<(u64, Position)> {
        self.below.pop().map(|Reverse(least)| least)
    }
}
