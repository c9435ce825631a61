//! What a search with costs remembers: a mark for each state that it has reached, and its nodes.

use super::nodes::{Nodes, Way, is_always_carried, is_small};
use super::numbering::{Lifespan, Numbering};
use super::tree::Link;
use super::{Touched, Tree, narrow};
use crate::state::State;
use alloc::vec;
use alloc::vec::Vec;
use core::mem::take;

/// The marks that a search begins with, if it is not flat.
const FEWEST_MARKS: usize = 192;

/// Housekeeping is done once in this many ways, so that it costs next to nothing.
const MOST_WAYS_UNTIDY: usize = 4096;

/// `K` is a mark, whose default stands for "not reached". `N` is the cost of a node.
#[derive(Clone)]
pub struct Marks<S, M, K, N> {
    pub(super) numbering: Numbering<S>,
    /// By number. The array may be longer than the numbers, with blanks.
    pub(super) marks: Vec<K>,
    pub(super) touched: Touched,
    pub(super) reached: u64,
    pub nodes: Nodes<S, M, N>,
    keeps_tree: bool,
    /// Whether to make room for a large tree as soon as the search is flat.
    reserves_tree: bool,
}

impl<S, M, K, N> Default for Marks<S, M, K, N> {
    fn default() -> Self {
        Self {
            numbering: Numbering::default(),
            marks: Vec::new(),
            touched: Touched::default(),
            reached: 0,
            nodes: Nodes::default(),
            keeps_tree: false,
            reserves_tree: false,
        }
    }
}

/// Every method must be given the bounds of the last [`reset`](Self::reset).
impl<S: State, M, K: Copy + Default + PartialEq, N> Marks<S, M, K, N> {
    /// Forgets every state.
    #[inline]
    pub fn reset(&mut self, bounds: &S::Bounds, keeps_tree: bool, lifespan: Lifespan) {
        let used = self.numbering.len().min(self.marks.len());
        self.touched.wipe(&mut self.marks[..used]);
        self.touched.reset(lifespan == Lifespan::Reused);
        self.numbering.reset(bounds, 8 * size_of::<K>(), lifespan);
        self.reached = 0;
        self.nodes.clear();
        self.keeps_tree = keeps_tree;
        self.reserves_tree = keeps_tree && lifespan != Lifespan::Paused;
        if self.numbering.is_flat {
            self.allocate();
        }
    }

    fn allocate(&mut self) {
        if self.marks.len() < self.numbering.flat_len {
            // The old marks go first. Memory that is asked for as zeros is cleared only as it is used.
            self.marks = Vec::new();
            self.marks = vec![K::default(); self.numbering.flat_len];
        }
        if self.reserves_tree {
            self.nodes.reserve(self.numbering.flat_len);
        }
    }

    /// Whether every node is kept. If not, the engine forgets those that it has expanded.
    #[inline]
    pub fn keeps_tree(&self) -> bool {
        self.keeps_tree
    }

    /// How many states have a mark.
    #[inline]
    pub fn reached(&self) -> u64 {
        self.reached
    }

    pub fn count_out_of_bounds(&mut self, bounds: &S::Bounds) {
        self.numbering.count_out_of_bounds(bounds);
    }

    pub fn out_of_bounds(&self) -> u64 {
        self.numbering.out_of_bounds()
    }

    pub fn interned(&self) -> u64 {
        self.numbering.interner.len() as u64
    }

    /// The mark of `state`, if it has been reached.
    #[inline]
    pub fn get(&self, bounds: &S::Bounds, state: &S) -> Option<K> {
        let mark = *self.marks.get(self.numbering.number_of(bounds, state)?)?;
        (mark != K::default()).then_some(mark)
    }

    #[inline]
    pub fn mark_of<T>(&mut self, way: &Way<S, M, T>) -> &mut K {
        &mut self.marks[way.number as usize]
    }

    #[inline]
    pub fn state_of<'a, T>(&'a self, way: &'a Way<S, M, T>) -> &'a S {
        way.state(&self.numbering.interner)
    }

    /// The state of each node.
    #[inline]
    pub fn states<'a>(&'a self) -> impl Fn(usize) -> &'a S + Copy {
        self.nodes.states(&self.numbering.interner)
    }

    /// A copy of `state` for a way to carry, unless the interner's will do.
    #[inline]
    pub(super) fn carried(&self, state: &S) -> Option<S> {
        ((const { is_small::<S>() }) || self.numbering.is_flat).then(|| state.clone())
    }

    /// Makes `way` the next node. An engine must add all of its nodes by this, or none.
    #[inline(always)]
    pub fn add_node<T>(&mut self, mut way: Way<S, M, T>, cost: N) {
        if const { !is_always_carried::<S>() } && self.numbering.flat_len == 0 {
            way.state = None;
        }
        self.nodes.push_if(true, way, cost);
    }

    /// A way to `start`, if `offer` says that it has bettered the mark.
    pub fn add_start<T>(
        &mut self,
        bounds: &S::Bounds,
        start: S,
        cost: T,
        offer: impl FnOnce(&mut K) -> bool,
    ) -> Option<Way<S, M, T>> {
        self.numbering.audit(bounds, core::iter::once(&start));
        let is_listed = self.touched.suspend();
        let number = self.numbering.number(bounds, start.clone());
        let is_kept = offer(self.reach(number as usize));
        if is_listed {
            self.touched.add_if(true, number);
            self.touched.resume(self.numbering.len() / 2);
        }
        let state = self.carried(&start);
        is_kept.then_some(Way {
            cost,
            step: None,
            number,
            state,
        })
    }

    /// The mark of `number`, which is about to be offered a way.
    #[inline]
    pub(super) fn reach(&mut self, number: usize) -> &mut K {
        if number >= self.marks.len() {
            self.lengthen(number);
        }
        self.reached += u64::from(self.marks[number] == K::default());
        &mut self.marks[number]
    }

    /// Adds blank marks to well past `number`. Only the interned part of the array grows, so only that is doubled.
    #[cold]
    pub(super) fn lengthen(&mut self, number: usize) {
        let len = number + self.numbering.interner.len().max(FEWEST_MARKS);
        self.marks.reserve_exact(len - self.marks.len());
        self.marks.resize(len, K::default());
    }

    /// How many more ways may be kept before it is time to [tidy](Self::tidy).
    #[inline]
    pub fn until_tidy(&self) -> usize {
        self.numbering.until_flat().clamp(1, MOST_WAYS_UNTIDY)
    }

    /// Between batches: turns flat if that has come to pay. `ways` must show the closure
    /// that it is given every way that the engine holds.
    #[inline]
    pub fn tidy<T>(
        &mut self,
        bounds: &S::Bounds,
        ways: impl FnOnce(&mut dyn FnMut(&mut Way<S, M, T>)),
    ) {
        narrow(self.nodes.len() + MOST_WAYS_UNTIDY);
        let Some(states) = S::flat_len(bounds).and_then(|_| self.numbering.turn_flat()) else {
            return;
        };
        self.renumber(bounds, &states);
        ways(&mut |way| {
            let state = way
                .state
                .get_or_insert_with(|| states[way.number as usize].clone());
            way.number = self.numbering.number(bounds, state.clone());
        });
    }

    /// Moves the marks of `states`, which were interned, to their flat indices.
    #[cold]
    fn renumber(&mut self, bounds: &S::Bounds, states: &[S]) {
        self.touched.reset(false);
        let old_marks = Vec::from_iter(self.marks.iter_mut().take(states.len()).map(take));
        self.allocate();
        self.reached = 0;
        for (state, mark) in states.iter().zip(old_marks) {
            let number = self.numbering.number(bounds, state.clone());
            *self.reach(number as usize) = mark;
        }
        self.nodes.carry(states);
    }
}

impl<S: State, M, K: Copy + Default + PartialEq, N> Tree for Marks<S, M, K, N> {
    type State = S;
    type Move = M;
    type Cost = N;

    #[inline]
    fn state(&self, node: usize) -> &S {
        self.states()(node)
    }

    #[inline]
    fn link(&mut self, node: usize) -> &mut Link<M, N> {
        self.nodes.link_mut(node)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each search reaches `len` states within `bounds`.
    fn wipes_the_last_mark(searches: [(u32, core::ops::Range<u32>); 2]) -> bool {
        let mut marks = Marks::<u32, (), u8, ()>::default();
        for (len, bounds) in searches {
            marks.reset(&bounds, false, Lifespan::Reused);
            for state in 0..len {
                marks.add_start(&bounds, state, (), |mark| core::mem::replace(mark, 1) == 0);
            }
        }
        *marks.marks.last_mut().unwrap() = 1;
        marks.reset(&(0..0), false, Lifespan::Reused);
        marks.marks.last() == Some(&0)
    }

    #[test]
    fn a_tiny_search_does_not_wipe_what_a_large_one_allocated() {
        assert!(wipes_the_last_mark([(3, 0..3), (9999, 0..9999)]));
        assert!(!wipes_the_last_mark([(9999, 0..9999), (3, 0..3)]));
        assert!(!wipes_the_last_mark([(9999, 0..9999), (3, 0..9999)]));
        assert!(!wipes_the_last_mark([(9999, 0..0), (3, 0..0)]));
    }
}
