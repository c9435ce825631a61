//! What watches a run settle its states.

use super::Stopped;
use alloc::vec::Vec;
use core::ops::ControlFlow;

/// Is shown each state of a [`Survey`](super::Survey) once, by rising cost, which is also the order of their positions.
#[doc(hidden)]
pub trait Witness<S, C> {
    const LOOKS: bool = true;

    /// Each state comes with its number, if the run holds its states by their numbers in the pool.
    fn see<'a>(
        &mut self,
        cost: C,
        states: impl ExactSizeIterator<Item = (&'a S, Option<u32>)>,
    ) -> ControlFlow<Stopped>
    where
        S: 'a;

    /// The same, for `count` states that the run holds only as their flat indices.
    fn see_indices(
        &mut self,
        cost: C,
        _count: u64,
        mut indices: impl Iterator<Item = usize>,
        decode: impl Fn(usize) -> S,
    ) -> ControlFlow<Stopped>
    where
        C: Copy,
    {
        indices.try_for_each(|index| self.see(cost, core::iter::once((&decode(index), None))))
    }
}

/// Nobody.
impl<S, C> Witness<S, C> for () {
    const LOOKS: bool = false;

    #[inline(always)]
    fn see<'a>(&mut self, _: C, _: impl Iterator<Item = (&'a S, Option<u32>)>) -> ControlFlow<Stopped>
    where
        S: 'a,
    {
        ControlFlow::Continue(())
    }
}

/// A list of the states.
impl<S: Clone, C> Witness<S, C> for Vec<S> {
    #[inline(always)]
    fn see<'a>(&mut self, _: C, states: impl Iterator<Item = (&'a S, Option<u32>)>) -> ControlFlow<Stopped>
    where
        S: 'a,
    {
        self.extend(states.map(|(state, _)| state.clone()));
        ControlFlow::Continue(())
    }
}

/// Their number.
pub struct Count(pub u64);

impl<S, C> Witness<S, C> for Count {
    #[inline(always)]
    fn see<'a>(
        &mut self,
        _: C,
        states: impl ExactSizeIterator<Item = (&'a S, Option<u32>)>,
    ) -> ControlFlow<Stopped>
    where
        S: 'a,
    {
        self.0 += states.len() as u64;
        ControlFlow::Continue(())
    }

    fn see_indices(
        &mut self,
        _: C,
        count: u64,
        _: impl Iterator<Item = usize>,
        _: impl Fn(usize) -> S,
    ) -> ControlFlow<Stopped> {
        self.0 += count;
        ControlFlow::Continue(())
    }
}
