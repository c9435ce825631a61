//! Who expands the states of a layer.

use crate::engine::expand::{Edges, Expand};
use crate::problem::Problem;
use crate::state::Bounds;
use crate::store::Visited;
use core::ops::Range;

/// The states at some `places` of the queue, which are of one layer.
pub struct Job<'a, P: Problem> {
    pub problem: &'a P,
    pub bounds: &'a Bounds<P::State>,
    pub visited: &'a mut Visited<P::State>,
    pub places: Range<usize>,
}

pub trait Expander<P: Problem>: Default {
    /// Adds what the first few states of `job` lead to, in their order, and returns how many that was.
    fn expand(&mut self, job: Job<'_, P>, edges: &mut Edges<P>, fuel: usize) -> usize;
}

/// The calling thread.
#[derive(Default)]
pub struct SerialExpander;

impl<P: Problem> Expander<P> for SerialExpander {
    #[inline]
    fn expand(
        &mut self,
        Job { problem, bounds, visited, places }: Job<'_, P>,
        edges: &mut Edges<P>,
        fuel: usize,
    ) -> usize {
        let expanded = problem.expand_first(&visited.states()[places.clone()], edges, fuel);
        visited.add_all(bounds, edges, places.start);
        expanded
    }
}
