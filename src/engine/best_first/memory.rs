//! All that a best-first search allocates.

use super::queue::{Queue, Ties};
use super::relax::{BatchCosts, Overflows};
use crate::engine::records::Records;
use crate::engine::run::Plan;
use crate::problem::Arithmetic;
use crate::state::State;
use crate::store::{Buffers, Way};
use alloc::vec::Vec;

#[derive(Clone)]
pub struct Memory<S, M, C: Arithmetic> {
    /// A state's mark is the least cost known for it.
    pub records: Records<S, M, C::Mark, C>,
    pub(super) queue: Queue<C, Way<S, M, C>>,
    pub(super) overflows: Overflows<S, C>,
    pub(super) batch_costs: BatchCosts<C>,
    pub(super) buffers: Buffers<S, M, C>,
}

impl<S, M, C: Arithmetic> Default for Memory<S, M, C> {
    fn default() -> Self {
        Self {
            records: Records::default(),
            queue: Queue::default(),
            overflows: Overflows(None),
            batch_costs: [C::zero(); _],
            buffers: Buffers::default(),
        }
    }
}

impl<S: State, M, C: Arithmetic> Memory<S, M, C> {
    pub(super) fn reset(&mut self, bounds: &S::Bounds, plan: &Plan<C>) {
        self.records.reset(bounds, plan);
        self.queue.clear();
        self.overflows = Overflows(None);
        self.buffers.edges.clear();
    }

    /// The least cost known for `state`.
    #[inline]
    pub fn cost_of(&self, bounds: &S::Bounds, state: &S) -> Option<C> {
        Some(C::load(self.records.marks.get(bounds, state)?, &self.records.wide))
    }

    /// Whether no cheaper way to the same state has been found since `way`.
    #[inline]
    pub(super) fn is_current(&mut self, way: &Way<S, M, C>) -> bool {
        C::load(*self.records.marks.mark_of(way), &self.records.wide) == way.cost
    }

    /// Empties the queue, and gives its current ways with their keys, in the order that they would be taken.
    #[cold]
    pub(super) fn drain_queue(&mut self) -> Vec<(C, Way<S, M, C>)> {
        let mut ways = Vec::new();
        while let Some(ties) = self.queue.open() {
            while let Some(way) = self.queue.pop(ties) {
                if self.is_current(&way) {
                    ways.push((ties.key, way));
                }
            }
        }
        self.queue.clear();
        ways
    }

    /// Reorders `ties`, so that the way that has cost most comes first. It has the lowest heuristic.
    #[cold]
    pub(super) fn put_dearest_first(&mut self, ties: Ties<C>) {
        // A second queue sorts in linear time, and adds nothing to a program's build.
        let mut by_cost = Queue::default();
        while let Some(way) = self.queue.pop(ties) {
            by_cost.push(way.cost, way);
        }
        while let Some(equals) = by_cost.open() {
            while let Some(way) = by_cost.pop(equals) {
                self.queue.push(ties.key, way);
            }
        }
    }

    /// Makes a node of the way that waits for `state`, out of its turn, and gives that node. It ends the search.
    pub(super) fn settle_early(&mut self, state: &S) -> usize {
        let mut ways = self.drain_queue().into_iter().map(|(_, way)| way);
        let way = ways.find(|way| self.records.marks.state_of(way) == state);
        let way = way.expect("a law of State is broken: flat_index gave two states the same index");
        let cost = self.records.node_cost(way.cost);
        self.records.marks.nodes.push_if(true, way, cost);
        self.records.marks.nodes.len() - 1
    }

    /// Panics if the cheapest way to some state has overflowed, and would have cost less than `limit`.
    #[inline]
    pub fn check_overflow(&self, bounds: &S::Bounds, limit: Option<C>) {
        self.overflows.check(limit, |state| self.cost_of(bounds, state));
    }
}
