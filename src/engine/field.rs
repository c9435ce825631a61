//! The cost and the parent of every state that a search has settled.

use super::trail::{Position, Trail};
use super::{Stopped, Witness};
use crate::state::State;
use crate::store::{Access, Both, Marks, Plain, Pool, narrow, with_access};
use alloc::vec::Vec;
use core::ops::ControlFlow;

pub struct Field<S: State, C> {
    bounds: S::Bounds,
    /// Each state's position plus one, so that a blank mark means "not reached".
    positions: Marks<S, Plain<u32>>,
    /// By position, and so by rising cost.
    items: Both<Vec<S>, Vec<u32>>,
    costs: Vec<C>,
    parents: Parents<S, C>,
}

#[derive(Clone)]
pub enum Parents<S: State, C> {
    Stored(Trail),
    /// Worked out from the costs when asked for.
    Derived(fn(&Field<S, C>, Position) -> Option<Position>),
}

/// A field, while its search runs.
pub struct Draft<S, C> {
    items: Both<Vec<S>, Vec<u32>>,
    costs: Vec<C>,
}

impl<S: State, C: Copy> Witness<S, C> for Draft<S, C> {
    #[inline(always)]
    fn see<'a>(
        &mut self,
        cost: C,
        mut states: impl ExactSizeIterator<Item = (&'a S, Option<u32>)>,
    ) -> ControlFlow<Stopped>
    where
        S: 'a,
    {
        self.costs.resize(self.costs.len() + states.len(), cost);
        match states.next() {
            Some((_, Some(first))) => {
                self.items.hashed.push(first);
                self.items.hashed.extend(states.filter_map(|(_, number)| number));
            }
            Some((first, None)) => {
                self.items.flat.push(first.clone());
                self.items.flat.extend(states.map(|(state, _)| state.clone()));
            }
            None => {}
        }
        ControlFlow::Continue(())
    }
}

impl<S: State, C> Draft<S, C> {
    pub fn new() -> Self {
        Self {
            items: Both { flat: Vec::with_capacity(256), hashed: Vec::new() },
            costs: Vec::with_capacity(256),
        }
    }

    pub fn finish(self, bounds: S::Bounds, pool: Pool<S>, parents: Parents<S, C>) -> Field<S, C> {
        let Self { items, costs } = self;
        let mut positions = Marks::over(&bounds, pool, costs.len());
        with_access!(positions.way(&bounds), &items, |mut access, items| {
            items
                .iter()
                .zip(1..narrow(costs.len()) + 1)
                .for_each(|(item, after)| *access.mark(item).0 = after);
        });
        Field { bounds, positions, items, costs, parents }
    }
}

impl<S: State, C: Copy> Field<S, C> {
    pub fn len(&self) -> usize {
        self.costs.len()
    }

    pub fn positions(
        &self,
    ) -> impl DoubleEndedIterator<Item = Position> + ExactSizeIterator + Clone + use<S, C> {
        (0..self.len()).map(|count| Position::after(count as u64))
    }

    #[inline]
    pub fn position(&self, state: &S) -> Option<Position> {
        let (after, _) = self.positions.get(&self.bounds, state);
        after.checked_sub(1).map(|count| Position::after(count.into()))
    }

    #[inline]
    pub fn state(&self, at: Position) -> &S {
        self.items
            .flat
            .get(at.index())
            .unwrap_or_else(|| &self.positions.pool()[self.items.hashed[at.index()] as usize])
    }

    #[inline]
    pub fn cost(&self, at: Position) -> C {
        self.costs[at.index()]
    }

    #[inline]
    pub fn parent(&self, at: Position) -> Option<Position> {
        match &self.parents {
            Parents::Stored(trail) => trail.link(at).parent(),
            Parents::Derived(parent) => parent(self, at),
        }
    }
}

impl<S: State<Bounds: Clone>, C: Clone> Clone for Field<S, C> {
    fn clone(&self) -> Self {
        Self {
            bounds: self.bounds.clone(),
            positions: self.positions.clone(),
            items: self.items.clone(),
            costs: self.costs.clone(),
            parents: self.parents.clone(),
        }
    }
}
