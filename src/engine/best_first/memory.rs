//! All that a best-first search allocates.

use super::relax::{BatchCosts, Overflows};
use crate::engine::queue::{Queue, Ties};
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
        Some(C::load(
            self.records.marks.get(bounds, state)?,
            &self.records.wide,
        ))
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
    pub(super) fn put_costliest_first(&mut self, ties: Ties<C>) {
        self.queue.sort_ties(ties, |way| way.cost);
    }

    /// Makes a node of each way that waits, out of its turn. That ends the search.
    pub fn settle_all(&mut self) {
        for (_, way) in self.drain_queue() {
            let cost = self.records.node_cost(way.cost);
            self.records.marks.add_node(way, cost);
        }
    }

    /// Queues, as if they were starts, the states that only ways which overflowed have led to. It says whether
    /// there are any. The search then tells what can be reached, but no longer at what cost.
    #[cold]
    pub fn queue_overflowed(&mut self, bounds: &S::Bounds) -> bool {
        let Some(overflows) = self.overflows.0.take() else {
            return false;
        };
        let Records { marks, wide } = &mut self.records;
        for state in overflows.0.into_states() {
            let offer =
                |mark: &mut C::Mark| *mark == C::Mark::default() && C::zero().offer(mark, wide);
            if let Some(way) = marks.add_start(bounds, state, C::zero(), offer) {
                self.queue.push(way.cost, way);
            }
        }
        self.queue.open().is_some()
    }

    /// Panics if the cheapest way to some state has overflowed, and would have cost less than `limit`.
    #[inline]
    pub fn check_overflow(&self, bounds: &S::Bounds, limit: Option<C>) {
        self.overflows
            .check(limit, |state| self.cost_of(bounds, state));
    }
}
