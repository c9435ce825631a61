//! A search that runs only as far as it is read.

use super::engines::Exhaustive;
use super::limits::{Limited, Limits, Unlimited};
use super::{Stats, Stopped};
use crate::engine::{Progress, Run, Survey};
use crate::problem::Problem;
use alloc::vec::Vec;
use core::fmt;
use core::iter::FusedIterator;
use core::ops::ControlFlow;

/// An iterator of `(cost, states)`: the answer to [`Search::layers`](crate::Search::layers).
///
/// Costs that no state has are skipped. Of flat states, the breadth-first engines hold only the last two
/// layers and one bit each.
///
/// ```
/// use flatsearch::{Search, from_fn};
///
/// let tree = from_fn([1u64], |&n, out| {
///     out.push((), 2 * n);
///     out.push((), 2 * n + 1);
/// });
/// assert_eq!(Search::bfs(&tree).layers().nth(2), Some((2, vec![4, 5, 6, 7])));
/// ```
#[must_use = "layers are searched only as they are read"]
pub struct Layers<'a, P: Problem + 'a, E: Exhaustive<P>, L = Unlimited> {
    /// `None` once the search has ended.
    run: Option<E::Survey<'a>>,
    limits: L,
}

type Layer<P> = (u64, Vec<<P as Problem>::State>);

impl<'a, P: Problem, E: Exhaustive<P>, L: Limits> Layers<'a, P, E, L> {
    pub(super) fn new(run: E::Survey<'a>, limits: L) -> Self {
        Self { run: Some(run), limits }
    }

    fn try_next(&mut self) -> Option<Result<Layer<P>, L::Error>> {
        let run = self.run.as_mut()?;
        match self.limits.drive(run) {
            Ok(Progress::Layer) => Some(Ok((run.stats().cost, run.layer()))),
            end => {
                self.run = None;
                end.err().map(Err)
            }
        }
    }
}

impl<P: Problem, E: Exhaustive<P>> Iterator for Layers<'_, P, E, Unlimited> {
    type Item = (u64, Vec<P::State>);

    fn next(&mut self) -> Option<Self::Item> {
        self.try_next()?.ok()
    }
}

impl<P: Problem, E: Exhaustive<P>, W: FnMut(&Stats) -> ControlFlow<()>> Iterator
    for Layers<'_, P, E, Limited<W>>
{
    type Item = Result<(u64, Vec<P::State>), Stopped>;

    fn next(&mut self) -> Option<Self::Item> {
        self.try_next()
    }
}

impl<P: Problem, E: Exhaustive<P>, L> FusedIterator for Layers<'_, P, E, L> where Self: Iterator {}

impl<P: Problem, E: Exhaustive<P>, L> fmt::Debug for Layers<'_, P, E, L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Layers").field("stats", &self.run.as_ref().map(Run::stats)).finish_non_exhaustive()
    }
}
