//! What a depth-first search remembers: the path that it is on, and some of the states that it has left.
//!
//! The path ends every cycle, and the rest ends most transpositions.

use super::{hash_of, narrow};
use crate::problem::Arithmetic;
use alloc::vec::Vec;
use core::hash::Hash;
use core::mem::replace;

/// The buckets that a search begins with. They double as it goes, so a small one need not clear many.
const FEWEST_BUCKETS: usize = 64;

/// Only a long path takes more buckets than this, which fit the nearer caches.
const MOST_BUCKETS: usize = 4096;

/// Ends a chain.
const END: u32 = u32::MAX;

/// A state, and how it was reached.
pub struct Visit<S, C> {
    pub state: S,
    pub cost: C,
    /// How many moves lead to it.
    pub depth: u32,
    /// Whether no sum on the way has saturated.
    pub fits: bool,
}

/// A visit on the path, with the next older one in its bucket.
struct OnPath<S, C> {
    visit: Visit<S, C>,
    hash: u32,
    older: u32,
}

/// The visits whose states have the same low bits in their hash.
#[derive(Clone, Copy)]
struct Bucket {
    /// The depth of the newest that is on the path.
    newest: u32,
    /// The hash and the pass of the last that was left, which spare most looks at it.
    left_hash: u32,
    left_pass: u32,
}

pub struct Transpositions<S, C> {
    path: Vec<OnPath<S, C>>,
    buckets: Vec<Bucket>,
    /// By bucket, the last visit that was left.
    left: Vec<Option<Visit<S, C>>>,
    pass: u32,
    /// How many states have been entered since the buckets were last doubled.
    entered: usize,
}

impl<S, C> Default for Transpositions<S, C> {
    fn default() -> Self {
        Self {
            path: Vec::new(),
            buckets: Vec::new(),
            left: Vec::new(),
            pass: 0,
            entered: 0,
        }
    }
}

impl<S: Eq + Hash, C: Arithmetic> Transpositions<S, C> {
    /// Forgets everything, for another search.
    pub fn clear(&mut self) {
        self.path.clear();
        self.set_buckets(FEWEST_BUCKETS);
    }

    /// Forgets every visit, in time linear in the path.
    pub fn begin_pass(&mut self) {
        self.back_up(0);
        self.pass = self.pass.wrapping_add(1);
        if self.pass == 0 {
            self.clear();
        }
    }

    /// The visits from a start to the last that was entered.
    pub fn path(&self) -> impl DoubleEndedIterator<Item = &Visit<S, C>> {
        self.path.iter().map(|on_path| &on_path.visit)
    }

    /// Backs up to the parent of `visit`, and goes on to it unless its state has had as cheap a visit. It says whether
    /// it did.
    #[inline]
    pub fn enter(&mut self, visit: Visit<S, C>) -> bool {
        self.back_up(visit.depth as usize);
        if self.entered >= self.buckets.len() {
            self.grow();
        }
        let hash = hash_of(&visit.state) as u32;
        let index = hash as usize & (self.buckets.len() - 1);
        let bucket = &mut self.buckets[index];

        let mut depth = bucket.newest;
        while let Some(ancestor) = self.path.get(depth as usize) {
            if ancestor.hash == hash && ancestor.visit.state == visit.state {
                return false;
            }
            depth = ancestor.older;
        }
        if bucket.left_hash == hash
            && bucket.left_pass == self.pass
            && let Some(earlier) = &self.left[index]
            && earlier.state == visit.state
            && !visit.cost.precedes(earlier.cost)
            && (earlier.fits || !visit.fits)
        {
            return false;
        }
        let older = replace(&mut bucket.newest, visit.depth);
        self.path.push(OnPath { visit, hash, older });
        self.entered += 1;
        true
    }

    /// Leaves all but the first `len` visits of the path.
    #[inline]
    fn back_up(&mut self, len: usize) {
        while self.path.len() > len
            && let Some(OnPath { visit, hash, older }) = self.path.pop()
        {
            let index = hash as usize & (self.buckets.len() - 1);
            self.buckets[index] = Bucket {
                newest: older,
                left_hash: hash,
                left_pass: self.pass,
            };
            self.left[index] = Some(visit);
        }
    }

    #[cold]
    fn grow(&mut self) {
        self.entered = 0;
        narrow(self.path.len() + self.buckets.len());
        if self.buckets.len() < MOST_BUCKETS.max(2 * self.path.len()) {
            self.set_buckets(2 * self.buckets.len());
        }
    }

    /// Makes `len` buckets for the path, and forgets what has been left.
    fn set_buckets(&mut self, len: usize) {
        self.entered = 0;
        self.left.clear();
        self.left.resize_with(len, || None);
        self.buckets.clear();
        self.buckets.resize(
            len,
            Bucket {
                newest: END,
                left_hash: 0,
                left_pass: 0,
            },
        );
        for on_path in &mut self.path {
            let bucket = &mut self.buckets[on_path.hash as usize & (len - 1)];
            on_path.older = replace(&mut bucket.newest, on_path.visit.depth);
        }
    }
}
