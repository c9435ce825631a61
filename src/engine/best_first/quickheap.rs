//! A priority queue that gives its least items a batch at a time: a quickheap.
//!
//! Items lie unordered in piles, between pivots. Only the lowest pile is ever split, as quicksort would split it, and
//! only until it is the size of a batch. Nothing branches on a comparison.

use crate::problem::Sum;
use alloc::vec::Vec;
use core::hint::select_unpredictable;

const MOST_PILES: usize = 24;

/// A pile of up to this many is searched for its least items, and not split.
pub const SMALL: usize = 16;

#[derive(Clone, Copy, Default)]
pub struct Item<C> {
    pub key: C,
    /// Among equal keys, the lower comes first. It is never zero.
    pub tie: u32,
    pub node: u32,
}

impl<C: Sum> Item<C> {
    #[inline]
    fn rank(&self) -> C::Rank {
        self.key.rank(self.tie)
    }

    /// The rank just before its own.
    #[inline]
    fn before(&self) -> C::Rank {
        self.key.rank(self.tie - 1)
    }
}

struct Pile<C: Sum> {
    items: Vec<Item<C>>,
    /// Its items, and those of all lower piles, rank at most this. The highest pile has no such bound.
    pivot: C::Rank,
    /// Whether all that it can hold has that very rank.
    is_level: bool,
}

#[derive(Default)]
pub struct QuickHeap<C: Sum> {
    /// The highest first. Those past `used` are kept for their memory.
    piles: Vec<Pile<C>>,
    used: usize,
    len: usize,
    /// Picks the pivots.
    seed: u32,
}

impl<C: Sum> QuickHeap<C> {
    pub fn clear(&mut self) {
        self.piles[..self.used].iter_mut().for_each(|pile| pile.items.clear());
        (self.used, self.len, self.seed) = (0, 0, 0);
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Takes over all of `items`.
    pub fn append(&mut self, items: &mut Vec<Item<C>>) {
        if self.len == 0 {
            (self.used, self.len) = (0, items.len());
            return core::mem::swap(self.add_pile(C::default().rank(0)), items);
        }
        self.len += items.len();
        let piles = &mut self.piles[..self.used];
        for item in items.drain(..) {
            let place = piles[1..].iter().filter(|pile| item.rank() <= pile.pivot).count();
            piles[place].items.push(item);
        }
    }

    /// Shows `read` some of the least items, the very least among them, and drops them. They are at most `any`, or
    /// `ties` if they all have one rank. There must be an item.
    pub fn take(&mut self, any: usize, ties: usize, read: impl FnOnce(&[Item<C>])) {
        let count = self.gather(any, ties);
        let Pile { items, is_level, .. } = &mut self.piles[self.used - 1];
        let rest = items.len() - count;
        let below = is_level.then(|| items[rest].before());
        read(&items[rest..]);
        items.truncate(rest);
        self.len -= count;
        // What ranks lower must not come into a level pile.
        below.map(|pivot| self.add_pile(pivot));
    }

    /// Brings such items to the end of the lowest pile, and returns how many they are.
    #[inline(never)]
    fn gather(&mut self, any: usize, ties: usize) -> usize {
        loop {
            let Pile { items, is_level, .. } = &mut self.piles[self.used - 1];
            if items.is_empty() {
                self.used -= 1;
            } else if *is_level || items.len() <= any {
                return items.len().min(ties.max(any));
            } else if items.len() <= SMALL && any <= 2 {
                return gather_least(items, ties);
            } else {
                self.split();
            }
        }
    }

    /// Moves about the lower half of the lowest pile to a new one.
    fn split(&mut self) {
        self.seed = self.seed.wrapping_mul(0x2C92_77B5).wrapping_add(0xAC56_4B05);
        let pile = &self.piles[self.used - 1].items;
        let first = ((u64::from(self.seed) * (pile.len() as u64 / 3)) >> 32) as usize;
        let [a, b, c] = [0, pile.len() / 3, pile.len() * 2 / 3].map(|offset| pile[first + offset].rank());
        let (least, middle, most) = (a.min(b).min(c), a.min(b).max(a.max(b).min(c)), a.max(b).max(c));
        let has_lower = least == most && pile.iter().any(|item| item.rank() < least);
        let is_level = least == most && !has_lower;
        let pivot = if has_lower {
            pile[first].before()
        } else if middle < most {
            middle
        } else {
            least
        };

        self.add_pile(pivot);
        let [.., high, low] = &mut self.piles[..self.used] else { unreachable!("a pile was added") };
        low.is_level = is_level;
        low.items.extend_from_slice(&high.items);
        let (highs, lows, mut moved) = (&mut high.items[..], &mut low.items[..], 0);
        for place in 0..highs.len() {
            let item = highs[place];
            (highs[place - moved], lows[moved]) = (item, item);
            moved += usize::from(item.rank() <= pivot);
        }
        high.items.truncate(high.items.len() - moved);
        low.items.truncate(moved);
    }

    /// Adds an empty pile below the rest, for ranks up to `pivot`.
    fn add_pile(&mut self, pivot: C::Rank) -> &mut Vec<Item<C>> {
        if self.used == MOST_PILES {
            self.merge_two();
        } else if self.used == self.piles.len() {
            self.piles.push(Pile { items: Vec::new(), pivot, is_level: false });
        }
        let pile = &mut self.piles[self.used];
        (pile.pivot, pile.is_level, self.used) = (pivot, false, self.used + 1);
        &mut pile.items
    }

    /// Merges the two neighbouring piles that hold the least, leaving the lowest alone.
    #[cold]
    fn merge_two(&mut self) {
        let len = |place: usize| self.piles[place].items.len();
        let upper = (0..self.used - 2).min_by_key(|&place| len(place) + len(place + 1)).unwrap_or(0);
        let [into, from, ..] = &mut self.piles[upper..] else { unreachable!("there are many piles") };
        into.items.append(&mut from.items);
        into.is_level = false;
        self.used -= 1;
        (upper + 1..self.used).for_each(|place| self.piles.swap(place, place + 1));
    }

    pub fn lists(&mut self) -> impl Iterator<Item = &mut Vec<Item<C>>> {
        self.piles[..self.used].iter_mut().map(|pile| &mut pile.items)
    }
}

/// Brings up to `most` of the least of `items`, which all have one rank, to its end, and returns how many they are. It
/// prefers the newest, which takes A* deep.
pub fn gather_least<C: Sum>(items: &mut [Item<C>], most: usize) -> usize {
    let (mut least, mut newest, mut ties, last) = (items[0].rank(), 0, 0, items.len() - 1);
    for (place, rank) in items.iter().map(Item::rank).enumerate() {
        ties = select_unpredictable(rank < least, 0, ties) + usize::from(rank <= least);
        (least, newest) = select_unpredictable(rank <= least, (rank, place), (least, newest));
    }
    items.swap(newest, last);
    let mut count = 1;
    for place in (0..if ties.min(most) > 1 { newest } else { 0 }).rev() {
        let is_taken = (items[place].rank() == least) & (count < most);
        items.swap(place, select_unpredictable(is_taken, last - count, place));
        count += usize::from(is_taken);
    }
    count
}
