//! The cost and the parent of every state that a search has settled.

use super::trace;
use crate::state::State;
use crate::store::{NOWHERE, Position, Positions, to_position};
use alloc::vec::Vec;

pub struct Field<S: State> {
    pub store: Positions<S>,
    /// By position.
    pub costs: Vec<u64>,
    pub parents: Parents<S>,
    /// The positions of the settled states, by rising cost.
    pub order: Vec<Position>,
}

#[derive(Clone)]
pub enum Parents<S: State> {
    Stored(Vec<Position>),
    /// Worked out from the costs when asked for.
    Derived(fn(&Field<S>, Position) -> Position),
}

impl<S: State> Field<S> {
    /// A field whose states are stored by rising cost.
    pub fn in_order(store: Positions<S>, costs: Vec<u64>, parents: Parents<S>) -> Self {
        let order = (0..to_position(costs.len())).collect();
        Self { store, costs, parents, order }
    }

    #[inline]
    pub fn state(&self, at: Position) -> &S {
        &self.store.states()[at as usize]
    }

    #[inline]
    pub fn cost(&self, at: Position) -> u64 {
        self.costs[at as usize]
    }

    #[inline]
    pub fn parent(&self, at: Position) -> Option<Position> {
        let parent = match &self.parents {
            Parents::Stored(parents) => parents[at as usize],
            Parents::Derived(parent) => parent(self, at),
        };
        (parent != NOWHERE).then_some(parent)
    }

    pub fn states_to(&self, end: Position) -> Vec<S> {
        trace(end, |at| self.parent(at).unwrap_or(NOWHERE), |at| self.state(at).clone())
    }
}

impl<S: State<Bounds: Clone>> Clone for Field<S> {
    fn clone(&self) -> Self {
        let Self { store, costs, parents, order } = self;
        Self { store: store.clone(), costs: costs.clone(), parents: parents.clone(), order: order.clone() }
    }
}
