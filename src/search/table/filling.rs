//! A table, while its search runs.

use super::recipe::Recipe;
use super::{Entry, Table};
use crate::engine::{OnBatch, Stopped, Visitor};
use crate::state::State;
use alloc::vec::Vec;

/// Under a limit, each state that is reached pays for this many entries, which take about as long to fill as it did.
const ENTRIES_A_STATE: u64 = 256;

pub struct Filling<S: State, T> {
    table: Table<S, T>,
    len: usize,
    /// Until the table is allocated: each index that has been reached, with its cost.
    early: Vec<(usize, T)>,
}

impl<S: State, T: Entry> Filling<S, T> {
    /// A search that `may_stop` could be spared the table. Any other learns at once if it cannot be had.
    pub fn new(bounds: S::Bounds, recipe: Recipe, may_stop: bool) -> Result<Self, Stopped> {
        let len = S::flat_len(&bounds).ok_or(Stopped::OutOfBounds)?;
        let mut filling = Self {
            table: Table {
                bounds,
                costs: Vec::new(),
                recipe,
                reached: None,
            },
            len,
            early: Vec::new(),
        };
        if !may_stop {
            filling.allocate()?;
        }
        Ok(filling)
    }

    pub fn finish(mut self) -> Result<Table<S, T>, Stopped> {
        self.allocate().map(|()| self.table)
    }

    fn allocate(&mut self) -> Result<(), Stopped> {
        let costs = &mut self.table.costs;
        costs
            .try_reserve_exact(self.len - costs.len())
            .map_err(|_| Stopped::OutOfMemory)?;
        costs.resize(self.len, T::UNREACHED);
        for (index, entry) in core::mem::take(&mut self.early) {
            costs[index] = entry;
        }
        Ok(())
    }

    /// Allocates the table, if `count` more states pay for it.
    fn expect(&mut self, count: u64) -> Result<(), Stopped> {
        let pays = self.table.costs.is_empty()
            && self.early.len() as u64 + count >= self.len as u64 / ENTRIES_A_STATE;
        if pays { self.allocate() } else { Ok(()) }
    }

    fn fill<I>(
        &mut self,
        cost: u64,
        items: impl Iterator<Item = I>,
        index: impl Fn(I, &S::Bounds) -> Option<usize>,
    ) -> Result<(), Stopped> {
        let Table { bounds, costs, .. } = &mut self.table;
        let len = self.len;
        let costs = &mut costs[..];
        let entry = T::try_from(cost)
            .ok()
            .filter(|&entry| entry != T::UNREACHED);
        for item in items {
            let index = index(item, bounds)
                .filter(|&index| index < len)
                .ok_or(Stopped::OutOfBounds)?;
            let entry = entry.ok_or(Stopped::TooCostly)?;
            match costs.get_mut(index) {
                Some(slot) => *slot = entry,
                None => self.early.push((index, entry)),
            }
        }
        Ok(())
    }
}

impl<S: State, T: Entry> Visitor<S, u64> for Filling<S, T> {
    fn visit<'a>(
        &mut self,
        cost: u64,
        states: impl ExactSizeIterator<Item = &'a S>,
    ) -> Result<(), Stopped>
    where
        S: 'a,
    {
        self.expect(states.len() as u64)?;
        self.fill(cost, states, S::flat_index)
    }

    fn visit_indices(
        &mut self,
        cost: u64,
        count: u64,
        batches: impl FnOnce(OnBatch<'_>) -> Result<(), Stopped>,
        _: impl Fn(usize) -> S,
    ) -> Result<(), Stopped> {
        self.expect(count)?;
        batches(&mut |indices| self.fill(cost, indices.iter(), |&index, _| Some(index)))
    }
}
