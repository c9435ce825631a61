//! A priority queue for totals that seldom fall.
//!
//! Totals a little above the least go to a ring of buckets, unordered, and a bucket is sorted only when its
//! turn comes. Any other total, far above or below, goes to a binary heap. When that happens often, the
//! buckets are given a width that suits what is waiting. The order is exact whatever the width.

use super::entry::Entry;
use super::ring::{BUCKETS, Ring};
use super::sorter::Sorter;
use crate::engine::trail::Link;
use crate::problem::Sum;
use crate::store::push_if;
use alloc::collections::BinaryHeap;
use alloc::vec::Vec;

pub struct Queue<I, C, const ESTIMATES: usize> {
    /// The bucket whose turn it is. The ring holds only later ones.
    floor: u64,
    /// A bucket's width, as a power of two.
    width: i32,
    /// Sorted, with the next entry last.
    ready: Vec<Entry<I, C, ESTIMATES>>,
    ring: Ring<Entry<I, C, ESTIMATES>>,
    heap: BinaryHeap<Entry<I, C, ESTIMATES>>,
    sorter: Sorter<Entry<I, C, ESTIMATES>>,
    pub pushes: u64,
    /// How many entries have gone to the heap, and at what number the width is next looked at.
    misses: u64,
    patience: u64,
}

impl<I, C: Sum, const ESTIMATES: usize> Default for Queue<I, C, ESTIMATES> {
    fn default() -> Self {
        let (ready, ring, heap, sorter) = Default::default();
        Self { floor: 0, width: 0, ready, ring, heap, sorter, pushes: 0, misses: 0, patience: 0 }
    }
}

impl<I: Clone, C: Sum, const ESTIMATES: usize> Queue<I, C, ESTIMATES> {
    /// Empties the queue. It must be called before the first push.
    pub fn reset(&mut self) {
        (self.floor, self.width, self.pushes, self.misses, self.patience) = (0, C::FIRST_WIDTH, 0, 0, 16);
        self.ready.clear();
        self.ready.reserve(32);
        self.ring.reset();
        self.heap.clear();
    }

    /// It is a call, with the entry in parts, so that a loop over moves stays small enough to be unrolled.
    #[inline(never)]
    pub fn push(&mut self, total: [C; ESTIMATES], cost: C, link: Link, item: I) {
        let entry = Entry { total, cost, link, item };
        let bucket = entry.total().bucket(self.width);
        self.pushes += 1;
        if is_ahead(bucket, self.floor) {
            self.ring.push(bucket, entry);
        } else if bucket <= self.floor && self.ready.last().is_none_or(|last| !last.precedes(&entry)) {
            push_if(&mut self.ready, true, entry);
        } else {
            let Entry { total, cost, link, item } = entry;
            self.push_elsewhere(total, cost, link, item);
        }
    }

    #[inline(never)]
    fn push_elsewhere(&mut self, total: [C; ESTIMATES], cost: C, link: Link, item: I) {
        const NEAR_THE_END: usize = 8;
        let entry = Entry { total, cost, link, item };
        if entry.total().bucket(self.width) <= self.floor {
            let better =
                self.ready.iter().rev().take(NEAR_THE_END).take_while(|other| other.precedes(&entry)).count();
            if better < NEAR_THE_END {
                return self.ready.insert(self.ready.len() - better, entry);
            }
        }
        self.heap.push(entry);
        self.misses += 1;
        if self.misses >= self.patience {
            let all = self.take_all();
            self.refill(all);
        }
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<Entry<I, C, ESTIMATES>> {
        if self.ready.is_empty() || !self.heap.is_empty() {
            self.make_ready();
        }
        self.ready.pop()
    }

    /// Whether another entry has `total`, as did the last.
    #[inline(always)]
    pub fn has_tie(&self, total: C) -> bool {
        self.ready.last().into_iter().chain(self.heap.peek()).any(|next| next.total() == total)
    }

    /// Puts the next entry, if there is one, at the end of `ready`.
    #[inline(never)]
    fn make_ready(&mut self) {
        if self.ready.is_empty() {
            let in_heap = self.heap.peek().map(|top| top.total().bucket(self.width));
            match self.ring.first_from(self.floor) {
                Some(bucket) if in_heap.is_none_or(|other| bucket <= other) => {
                    self.floor = bucket;
                    self.ring.drain_into(bucket, &mut self.ready);
                    let is_one_total = C::WIDTH_OF_ONE == Some(self.width);
                    if !is_one_total
                        || (ESTIMATES > 0 && !self.sorter.sort(&mut self.ready, |entry| entry.cost.bucket(0)))
                    {
                        self.ready.sort_unstable();
                    }
                }
                _ => self.floor = self.floor.max(in_heap.unwrap_or(0)),
            }
        }
        if self.heap.peek().is_some_and(|top| self.ready.last().is_none_or(|last| top.precedes(last))) {
            self.ready.extend(self.heap.pop());
        }
    }

    /// Empties the queue, which must then be [refilled](Self::refill).
    #[cold]
    pub fn take_all(&mut self) -> Vec<Entry<I, C, ESTIMATES>> {
        let mut all = core::mem::take(&mut self.heap).into_vec();
        all.append(&mut self.ready);
        while let Some(bucket) = self.ring.first_from(self.floor) {
            self.ring.drain_into(bucket, &mut all);
        }
        all
    }

    /// Queues `all`, in buckets of a width that suits them.
    #[cold]
    pub fn refill(&mut self, mut all: Vec<Entry<I, C, ESTIMATES>>) {
        if let Some(least) = all.iter().max().map(Entry::total) {
            // The dearest tenth is left out, so that a few far totals cannot crowd the rest together.
            let (tenth, buckets) = (all.len() / 10, (4 * all.len()).clamp(16, BUCKETS / 2));
            let span = all.select_nth_unstable(tenth).1.total().magnitude() - least.magnitude();
            if span > 0.0 {
                let log = (span.to_bits() >> 52) as i32 - 1023;
                self.width = (log + 1 - buckets.ilog2() as i32).max(C::NARROWEST);
            }
            self.floor = least.bucket(self.width);
        }
        self.patience = self.misses * 2 + all.len() as u64;
        let (floor, width) = (self.floor, self.width);
        for entry in all.extract_if(.., |entry| is_ahead(entry.total().bucket(width), floor)) {
            self.ring.push(entry.total().bucket(width), entry);
        }
        self.heap = all.into();
    }
}

/// Whether `bucket` belongs in the ring.
#[inline(always)]
fn is_ahead(bucket: u64, floor: u64) -> bool {
    bucket.saturating_sub(floor).wrapping_sub(1) < BUCKETS as u64 - 1
}
