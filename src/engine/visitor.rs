//! What watches a run settle its states.

use super::stopped::Stopped;
use crate::problem::Edge;
use alloc::vec::Vec;

/// Takes a batch of flat indices.
pub type OnBatch<'a> = &'a mut dyn FnMut(&[usize]) -> Result<(), Stopped>;

/// Is shown each state once, by rising cost.
pub trait Visitor<S, C> {
    const LOOKS: bool = true;

    fn visit<'a>(
        &mut self,
        cost: C,
        states: impl ExactSizeIterator<Item = &'a S>,
    ) -> Result<(), Stopped>
    where
        S: 'a;

    /// Is shown all the moves from some nodes, by an engine that has costs.
    #[inline]
    fn visit_moves<M>(&mut self, _edges: &[Edge<M, S>], _price: impl Fn(&Edge<M, S>) -> C) {}

    /// The same as [`visit`](Self::visit), for `count` states that the run holds only as their flat indices.
    fn visit_indices(
        &mut self,
        cost: C,
        _count: u64,
        batches: impl FnOnce(OnBatch<'_>) -> Result<(), Stopped>,
        decode: impl Fn(usize) -> S,
    ) -> Result<(), Stopped>
    where
        C: Copy,
    {
        batches(&mut |indices| {
            indices
                .iter()
                .try_for_each(|&index| self.visit(cost, core::iter::once(&decode(index))))
        })
    }
}

/// No visitor at all.
impl<S, C> Visitor<S, C> for () {
    const LOOKS: bool = false;

    fn visit<'a>(&mut self, _: C, _: impl Iterator<Item = &'a S>) -> Result<(), Stopped>
    where
        S: 'a,
    {
        Ok(())
    }
}

/// A list of the states.
impl<S: Clone, C> Visitor<S, C> for Vec<S> {
    fn visit<'a>(&mut self, _: C, states: impl Iterator<Item = &'a S>) -> Result<(), Stopped>
    where
        S: 'a,
    {
        self.extend(states.cloned());
        Ok(())
    }
}

/// Counts the states.
pub struct Count(pub u64);

impl<S, C> Visitor<S, C> for Count {
    fn visit<'a>(
        &mut self,
        _: C,
        states: impl ExactSizeIterator<Item = &'a S>,
    ) -> Result<(), Stopped>
    where
        S: 'a,
    {
        self.0 += states.len() as u64;
        Ok(())
    }

    fn visit_indices(
        &mut self,
        _: C,
        count: u64,
        _: impl FnOnce(OnBatch<'_>) -> Result<(), Stopped>,
        _: impl Fn(usize) -> S,
    ) -> Result<(), Stopped> {
        self.0 += count;
        Ok(())
    }
}
