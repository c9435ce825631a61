//! The cost and the parent of every state that a search has settled.

use super::parallel_moves::CheaperMoves;
use super::stopped::Stopped;
use super::visitor::Visitor;
use crate::problem::{Arithmetic, Edge};
use crate::state::State;
use crate::store::{Interner, Lifespan, NO_PARENT, array_pays_at, narrow};
use alloc::vec;
use alloc::vec::Vec;

/// A state's position in a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct FieldIndex(u32);

impl FieldIndex {
    /// The position after `count` states.
    #[inline]
    pub fn after(count: usize) -> Self {
        Self(count as u32)
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

pub struct DistanceField<S: State, C> {
    bounds: S::Bounds,
    /// By position, and so by rising cost.
    states: Interner<S>,
    costs: Vec<C>,
    parents: Parents<S, C>,
    /// One more than the position of each flat index, or zero. If it is empty, states are looked up in the interner.
    positions: Vec<u32>,
    pub cheaper_moves: CheaperMoves,
}

#[derive(Clone)]
pub enum Parents<S: State, C> {
    Stored(Vec<u32>),
    /// Worked out from the costs when asked for.
    Derived(fn(&DistanceField<S, C>, FieldIndex) -> Option<FieldIndex>),
}

/// States and their costs, as a visitor is shown them.
pub struct Settled<S, C> {
    states: Vec<S>,
    costs: Vec<C>,
    pub cheaper_moves: CheaperMoves,
}

impl<S, C> Default for Settled<S, C> {
    fn default() -> Self {
        Self {
            states: Vec::new(),
            costs: Vec::new(),
            cheaper_moves: CheaperMoves::default(),
        }
    }
}

impl<S: State, C: Arithmetic> Visitor<S, C> for Settled<S, C> {
    fn visit<'a>(&mut self, cost: C, states: impl Iterator<Item = &'a S>) -> Result<(), Stopped>
    where
        S: 'a,
    {
        self.states.extend(states.cloned());
        self.costs.resize(self.states.len(), cost);
        Ok(())
    }

    #[inline]
    fn visit_moves<M>(&mut self, edges: &[Edge<M, S>], price: impl Fn(&Edge<M, S>) -> C) {
        self.cheaper_moves.note(edges, price);
    }
}

impl<S: State, C: Copy> Settled<S, C> {
    pub fn into_field(self, bounds: S::Bounds, parents: Parents<S, C>) -> DistanceField<S, C> {
        DistanceField::new(
            bounds,
            Interner::unindexed(self.states),
            self.costs,
            parents,
        )
    }
}

impl<S: State, C: Copy> DistanceField<S, C> {
    pub fn new(
        bounds: S::Bounds,
        mut states: Interner<S>,
        costs: Vec<C>,
        parents: Parents<S, C>,
    ) -> Self {
        let len = S::flat_len(&bounds).filter(|&len| {
            states.len() >= array_pays_at(len, u32::BITS as usize, Lifespan::OneSearch)
        });
        let mut positions = vec![0; len.unwrap_or(0)];
        let are_flat = states
            .iter()
            .zip(1..narrow(states.len()) + 1)
            .all(|(state, after)| {
                state
                    .flat_index(&bounds)
                    .and_then(|index| positions.get_mut(index))
                    .map(|at| *at = after)
                    .is_some()
            });
        if !are_flat {
            positions = Vec::new();
            states.index();
        }
        Self {
            bounds,
            states,
            costs,
            parents,
            positions,
            cheaper_moves: CheaperMoves::default(),
        }
    }

    pub fn len(&self) -> usize {
        self.costs.len()
    }

    pub fn positions(
        &self,
    ) -> impl DoubleEndedIterator<Item = FieldIndex> + ExactSizeIterator + Clone + use<S, C> {
        (0..self.len()).map(FieldIndex::after)
    }

    #[inline]
    pub fn position(&self, state: &S) -> Option<FieldIndex> {
        if self.positions.is_empty() {
            return self.states.number_of(state).map(FieldIndex);
        }
        self.positions
            .get(state.flat_index(&self.bounds)?)?
            .checked_sub(1)
            .map(FieldIndex)
    }

    /// By position.
    #[inline]
    pub fn states(&self) -> &[S] {
        &self.states
    }

    #[inline]
    pub fn state(&self, at: FieldIndex) -> &S {
        &self.states[at.index()]
    }

    #[inline]
    pub fn cost(&self, at: FieldIndex) -> C {
        self.costs[at.index()]
    }

    #[inline]
    pub fn parent(&self, at: FieldIndex) -> Option<FieldIndex> {
        match &self.parents {
            Parents::Stored(parents) => Some(parents[at.index()])
                .filter(|&up| up != NO_PARENT)
                .map(FieldIndex),
            Parents::Derived(parent) => parent(self, at),
        }
    }
}

impl<S: State<Bounds: Clone>, C: Clone> Clone for DistanceField<S, C> {
    fn clone(&self) -> Self {
        Self {
            bounds: self.bounds.clone(),
            states: self.states.clone(),
            costs: self.costs.clone(),
            parents: self.parents.clone(),
            positions: self.positions.clone(),
            cheaper_moves: self.cheaper_moves.clone(),
        }
    }
}
