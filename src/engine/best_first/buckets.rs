//! The queue of a best-first search: a ring of buckets with no order inside, as in delta-stepping.
//!
//! The least bucket is given out as it lies, if the caller can bear that much disorder. If not, it is passed through a
//! quickheap. So the buckets' width affects only speed, and it is fitted to the keys now and then.

use super::quickheap::{Item, QuickHeap, SMALL, gather_least};
use crate::engine::weighted::BATCH;
use crate::problem::Sum;
use alloc::vec::Vec;
use core::mem::take;

const BUCKETS: usize = 16;

/// Fewer items than this all go to one bucket.
const FEW: usize = 10;

/// How many items may be taken out of order.
#[derive(Clone, Copy)]
pub struct Slack {
    /// From one bucket, and from one whose keys are all equal.
    pub bucket: usize,
    pub ties: usize,
    /// Whether the least key must be known, and not only a bound on it.
    pub needs_least: bool,
    /// The most that may be taken at once.
    pub batch: usize,
}

pub struct Buckets<C: Sum> {
    ring: [Vec<Item<C>>; BUCKETS],
    /// A bucket's width, as a power of two, and the number of the least bucket. Any lower key goes there too.
    width: i32,
    current: u64,
    /// The least key of that bucket when it was first taken from as it lay, and how many items have been taken from it.
    least: Option<C>,
    taken: usize,
    /// What has been moved from it to be put in order.
    heap: QuickHeap<C>,
    /// What lies past the ring, and its least bucket.
    far: Vec<Item<C>>,
    least_far: u64,
    len: usize,
    /// Since the width was fitted: how many items have been pushed, and how many far ones have been looked at.
    pushed: usize,
    scanned: usize,
    /// How many of those came before, in all.
    earlier: usize,
}

impl<C: Sum> Default for Buckets<C> {
    fn default() -> Self {
        let (ring, width, least, taken, heap, far, len, pushed, scanned, earlier) = Default::default();
        let (current, least_far) = (u64::MAX, u64::MAX);
        Self { ring, width, current, least, taken, heap, far, least_far, len, pushed, scanned, earlier }
    }
}

impl<C: Sum> Buckets<C> {
    pub fn clear(&mut self) {
        self.ring.iter_mut().for_each(Vec::clear);
        self.heap.clear();
        self.far.clear();
        (self.current, self.least_far) = (u64::MAX, u64::MAX);
        (self.width, self.least, self.taken, self.len, self.pushed, self.scanned, self.earlier) =
            Default::default();
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn extend(&mut self, items: impl Iterator<Item = Item<C>>) {
        let (width, current, mut count) = (self.width, self.current, 0);
        for item in items {
            let number = item.key.bucket(width).max(current);
            let bucket = &mut self.ring[number as usize % BUCKETS];
            if number - current < BUCKETS as u64 && bucket.len() < bucket.capacity() {
                bucket.push(item);
            } else {
                self.push_slowly(number, item.key, item.tie, item.node);
            }
            count += 1;
        }
        (self.len, self.pushed) = (self.len + count, self.pushed + count);
    }

    #[cold]
    #[inline(never)]
    fn push_slowly(&mut self, number: u64, key: C, tie: u32, node: u32) {
        let is_far = number - self.current >= BUCKETS as u64;
        self.least_far = if is_far { self.least_far.min(number) } else { self.least_far };
        let list = if is_far { &mut self.far } else { &mut self.ring[number as usize % BUCKETS] };
        list.reserve(32.max(self.len / BUCKETS).min(1024));
        list.push(Item { key, tie, node });
    }

    /// Takes the only item, if there is just one and it lies in the least bucket.
    #[inline]
    pub fn take_only(&mut self) -> Option<Item<C>> {
        let only = (self.len == 1).then(|| self.ring[self.current as usize % BUCKETS].pop())??;
        (self.len, self.taken, self.least) = (0, 0, None);
        Some(only)
    }

    /// Opens the next bucket if the least is spent. It says whether there are any items.
    #[inline]
    pub fn open(&mut self, slack: Slack) -> bool {
        if self.len == 0 {
            return false;
        }
        if self.pushed + self.scanned > self.len + FEW + self.earlier.min(15 * self.len + 64)
            && (self.len >= FEW || self.current < u64::MAX)
        {
            self.fit(slack.bucket);
        }
        if self.heap.len() == 0 && self.ring[self.current as usize % BUCKETS].is_empty() {
            while self.ring[self.current as usize % BUCKETS].is_empty() {
                self.current = if self.len == self.far.len() { self.least_far } else { self.current + 1 };
                if self.current == self.least_far {
                    self.bring_nearer();
                }
            }
            (self.taken, self.least) = (0, None);
        }
        true
    }

    /// Shows `read` a batch from the open bucket as it lies, and gives a key that none in it was below at first.
    /// It takes nothing if that needs more `slack`.
    #[inline]
    pub fn take_loosely(&mut self, slack: Slack, read: impl FnOnce(&[Item<C>])) -> Option<C> {
        let is_known = C::IS_WHOLE && self.current < u64::MAX;
        let bucket = &mut self.ring[self.current as usize % BUCKETS];
        if self.heap.len() > 0
            || self.taken + bucket.len() > if is_known && self.width == 0 { slack.ties } else { slack.bucket }
        {
            return None;
        }
        if self.least.is_none() && is_known && (self.width == 0 || !slack.needs_least) {
            self.least = Some(C::of_moves(self.current << self.width));
        } else if self.least.is_none() {
            self.least =
                bucket.iter().map(|item| item.key).reduce(|least, key| if key < least { key } else { least });
        }
        // The newest first, which keeps a search in the cache and takes A* deep.
        let (len, rest) = (bucket.len().min(slack.batch), bucket.len().saturating_sub(slack.batch));
        read(&bucket[rest..]);
        bucket.truncate(rest);
        (self.len, self.taken) = (self.len - len, self.taken + len);
        self.least
    }

    /// Shows `read` a batch from the open bucket, as [`QuickHeap::take`] does.
    #[inline]
    pub fn take_in_order(&mut self, any: usize, ties: usize, mut read: impl FnMut(&[Item<C>])) {
        let (bucket, mut count) = (&mut self.ring[self.current as usize % BUCKETS], 0);
        if self.heap.len() == 0 && bucket.len() <= SMALL && any <= 2 {
            count = gather_least(bucket, ties);
            read(&bucket[bucket.len() - count..]);
            bucket.truncate(bucket.len() - count);
        } else {
            self.heap.append(bucket);
            self.heap.take(any, ties, |items| {
                count = items.len();
                read(items);
            });
        }
        (self.len, self.taken, self.least) = (self.len - count, self.taken + count, None);
    }

    #[cold]
    fn bring_nearer(&mut self) {
        let far = take(&mut self.far);
        (self.len, self.scanned, self.least_far) = (self.len - far.len(), self.scanned + far.len(), u64::MAX);
        self.put_back(far);
    }

    #[inline(never)]
    fn put_back(&mut self, items: Vec<Item<C>>) {
        let pushed = self.pushed;
        self.extend(items.into_iter());
        self.pushed = pushed;
    }

    /// Picks the greatest width at which the least bucket would hold well under `slack` items, unless the ring would
    /// then leave out too many.
    #[cold]
    fn fit(&mut self, slack: usize) {
        let (mut least, mut most) = (f64::MAX, 0.0);
        self.for_each(|item| (least, most) = (item.key.leading().min(least), item.key.leading().max(most)));
        // How many keys lie above the least by each power of two, from the highest down.
        let (top, mut counts) = (exponent(most - least), [0; 32]);
        self.for_each(|item| counts[(top - exponent(item.key.leading() - least)).min(31) as usize] += 1);
        let width_for = |outside: usize| {
            let mut above = 0;
            top + 1
                - counts[..31].iter().take_while(|&count| (above += count, above).1 <= outside).count() as i32
        };
        let by_slack =
            width_for(self.len.saturating_sub((slack / 2).min(self.len / 2).min(BATCH).max(counts[31]) + 1))
                - 1;
        let by_span = width_for(if self.scanned > self.pushed { 0 } else { self.len / 16 }) + 1
            - BUCKETS.ilog2() as i32;
        let width = by_slack.max(by_span).max(exponent(most) - 50).max(C::FINEST);

        self.earlier += take(&mut self.pushed) + take(&mut self.scanned);
        let is_few = self.len < FEW || most == least;
        if is_few != (self.current == u64::MAX)
            || !is_few && width.abs_diff(self.width) > u32::from(self.len < BATCH)
        {
            let mut all = Vec::with_capacity(self.len);
            self.drain_into(&mut all);
            let numbers = all.iter().map(|item| item.key.bucket(width));
            (self.width, self.current) = (width, numbers.min().filter(|_| !is_few).unwrap_or(u64::MAX));
            self.put_back(all);
        }
    }

    #[inline]
    pub fn for_each(&mut self, mut visit: impl FnMut(&mut Item<C>)) {
        for list in self.ring.iter_mut().chain([&mut self.far]).chain(self.heap.lists()) {
            list.iter_mut().for_each(&mut visit);
        }
    }

    /// Empties the queue into `all`.
    pub fn drain_into(&mut self, all: &mut Vec<Item<C>>) {
        self.for_each(|item| all.push(*item));
        let earlier = self.earlier;
        self.clear();
        self.earlier = earlier;
    }
}

/// The logarithm to base two, rounded down.
fn exponent(value: f64) -> i32 {
    (value.to_bits() >> 52) as i32 - 1023
}

#[cfg(test)]
mod tests {
    use super::{Buckets, Item, Slack};
    use alloc::collections::BTreeSet;
    use alloc::vec::Vec;

    /// Mostly small steps and now and then a great one, so that items wait in the ring, past it, and in every pile.
    #[test]
    fn with_no_slack_each_batch_has_only_the_least_items() {
        for mut seed in 0..300u64 {
            let (small, rarity, ties) = (1 << (seed % 11), 2 << (seed % 7), 1 + seed % 3);
            let mut below = |bound: u64| {
                seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
                (seed >> 33) % bound
            };
            let (mut queue, mut model, mut least, mut node) =
                (Buckets::<u64>::default(), BTreeSet::new(), 0u64, 0);
            for round in 0..1500 {
                for _ in 0..below(if round < 400 { 8 } else { 3 }) {
                    let step = if below(rarity) == 0 { small << 6 } else { small };
                    let (key, tie) = (least.saturating_sub(below(2)) + below(step), 1 + below(ties) as u32);
                    node += 1;
                    model.insert((key, tie, node));
                    queue.extend([Item { key, tie, node }].into_iter());
                }
                let (slack, mut batch) =
                    (Slack { bucket: 1, ties: 1, needs_least: true, batch: 3 }, Vec::new());
                assert_eq!(queue.open(slack), !model.is_empty());
                let Some(&(key, tie, _)) = model.first() else { continue };
                queue.take_in_order(1, slack.batch, |items| batch.extend_from_slice(items));
                assert!((1..=slack.batch).contains(&batch.len()));
                assert!(batch.iter().all(|item| model.remove(&(key, tie, item.node))));
                least = key;
            }
        }
    }
}
