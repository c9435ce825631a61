//! What each start reaches that no earlier one did.

use super::Search;
use super::driver::Driver;
use super::engines::{Algorithm, Bfs};
use super::from_fn::from_fn;
use super::limits::{Limits, Unlimited};
use crate::engine::{Plan, Resume};
use crate::grid::geometry::Grid;
use crate::problem::Problem;
use alloc::vec::{IntoIter, Vec};
use core::fmt;
use core::iter::FusedIterator;

/// An iterator of lists of states: the answer to [`Search::regions`].
#[must_use = "regions are searched only as they are read"]
pub struct Regions<'a, P: Problem<State: 'a, Move: 'a>, L = Unlimited, E: Algorithm<P> = Bfs> {
    driver: Driver<'a, P, E, L>,
    starts: IntoIter<P::State>,
}

impl<'a, P: Problem, E: Algorithm<P, Run: Resume<P>>, L: Limits> Search<'a, P, E, L> {
    /// In `bfs`, for each start that has not been reached yet: that start, and then all that it newly reaches, nearest
    /// first. Where every move can be undone, these are the connected components. Goals are ignored.
    ///
    /// It searches only as far as is read. `max_cost` counts from each region's own start, and the other limits cover
    /// all regions together: under one, each item is a `Result`, and an error is the last.
    ///
    /// ```
    /// use flatsearch::{Search, from_fn};
    ///
    /// let doubling = from_fn(0..7u8, |&n, out| out.push((), 2 * n % 7)).within(0..7);
    /// assert!(Search::bfs(&doubling).regions().eq([vec![0], vec![1, 2, 4], vec![3, 6, 5]]));
    /// ```
    pub fn regions(self) -> Regions<'a, P, L, E> {
        let starts = Vec::from_iter(self.problem.starts()).into_iter();
        Regions {
            driver: self.begin(|plan| Plan {
                is_visited: true,
                waits_for_starts: true,
                ..plan
            }),
            starts,
        }
    }
}

impl<P: Problem, L: Limits, E: Algorithm<P, Run: Resume<P>>> Regions<'_, P, L, E> {
    /// Adds the next region to `states`.
    fn next_into(&mut self, states: &mut Vec<P::State>) -> Option<Result<(), L::Error>> {
        let Driver { run, memory, .. } = &mut self.driver;
        self.starts
            .any(|start| run.resume_from(memory.get_mut(), start))
            .then_some(())?;
        Some(
            self.driver
                .drive(states)
                .map(drop)
                .inspect_err(|_| self.starts = IntoIter::default()),
        )
    }
}

impl<P: Problem, L: Limits, E: Algorithm<P, Run: Resume<P>>> Iterator for Regions<'_, P, L, E> {
    type Item = L::Answer<Vec<P::State>>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut states = Vec::new();
        Some(L::answer(self.next_into(&mut states)?.map(|()| states)))
    }
}

impl<P: Problem, L: Limits, E: Algorithm<P, Run: Resume<P>>> FusedIterator
    for Regions<'_, P, L, E>
{
}

impl<P: Problem, L: Limits, E: Algorithm<P>> fmt::Debug for Regions<'_, P, L, E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Regions")
            .field("stats", &self.driver.stats())
            .finish_non_exhaustive()
    }
}

impl<T> Grid<T> {
    /// Gives each cell the number of its region, from 0 in reading order. Two cells that share a side are in one
    /// region if their values are `joined`, which must not depend on their order.
    ///
    /// ```
    /// use flatsearch::grid::Grid;
    ///
    /// let garden: Grid<char> = "aab\nbab\nbba".parse()?;
    /// assert_eq!(garden.label_regions(|a, b| a == b).to_string(), "001\n201\n223\n");
    /// # Ok::<(), flatsearch::grid::BoardError>(())
    /// ```
    #[must_use]
    pub fn label_regions(&self, joined: impl Fn(&T, &T) -> bool) -> Grid<usize> {
        let values = self.as_slice();
        let cols = self.size().cols;
        let sides = from_fn(0..values.len(), |&at, out| {
            let left = at - usize::from(at % cols > 0);
            let right = at + usize::from(at % cols + 1 < cols);
            for next in [at.wrapping_sub(cols), left, right, at + cols] {
                out.push_if(
                    next != at
                        && values
                            .get(next)
                            .is_some_and(|value| joined(&values[at], value)),
                    (),
                    next,
                );
            }
        });
        let mut regions = Search::bfs(sides.within(0..values.len())).regions();
        let mut labels = self.map(|_| 0);
        let mut region = Vec::new();
        let mut label = 0;
        while regions.next_into(&mut region).is_some() {
            for at in region.drain(..) {
                labels.as_mut_slice()[at] = label;
            }
            label += 1;
        }
        labels
    }
}
