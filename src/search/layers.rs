//! A search that runs only as far as it is read.

use super::driver::Driver;
use super::engines::{Algorithm, Layered};
use super::limits::{Limits, Unlimited};
use crate::engine::{Count, Progress, Run, Visitor};
use crate::problem::Problem;
use alloc::vec::Vec;
use core::fmt;
use core::iter::FusedIterator;

/// An iterator of `(cost, states)`: the answer to [`Search::layers`](crate::Search::layers).
///
/// Costs that no state has are skipped. Of flat states, the breadth-first engines hold only the last two
/// layers and their marks. Under a limit each item is a `Result`, and an error is the last.
///
/// If the problem panics, the iterator cannot go on, and panics too if it is asked to.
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
pub struct Layers<'a, P: Problem, E: Algorithm<P>, L = Unlimited> {
    /// `None` once the search has ended.
    pub(super) driver: Option<Driver<'a, P, E, L>>,
}

impl<P: Problem, E: Layered<P>, L: Limits> Layers<'_, P, E, L> {
    /// Gives the size of each layer in place of its states: [`Search::counts`](crate::Search::counts), lazily.
    pub fn counts(mut self) -> impl Iterator<Item = L::Answer<(E::Sum, u64)>> {
        core::iter::from_fn(move || self.next_count().map(L::answer))
    }

    pub(super) fn next_count(&mut self) -> Option<Result<(E::Sum, u64), L::Error>> {
        Some(
            self.next_seen_by(Count(0))?
                .map(|(cost, Count(count))| (cost, count)),
        )
    }

    fn next_seen_by<V: Visitor<P::State, E::Sum>>(
        &mut self,
        mut visitor: V,
    ) -> Option<Result<(E::Sum, V), L::Error>> {
        let driver = self.driver.as_mut()?;
        let outcome = driver.drive(&mut visitor);
        if let Ok(Progress::Layer) = outcome {
            return Some(Ok((driver.run.cost(), visitor)));
        }
        self.driver = None;
        outcome.err().map(Err)
    }
}

impl<P: Problem, E: Layered<P>, L: Limits> Iterator for Layers<'_, P, E, L> {
    type Item = L::Answer<(E::Sum, Vec<P::State>)>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_seen_by(Vec::new()).map(L::answer)
    }
}

impl<P: Problem, E: Layered<P>, L: Limits> FusedIterator for Layers<'_, P, E, L> {}

impl<P: Problem, E: Algorithm<P>, L: Limits> fmt::Debug for Layers<'_, P, E, L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Layers")
            .field("stats", &self.driver.as_ref().map(Driver::stats))
            .finish_non_exhaustive()
    }
}
