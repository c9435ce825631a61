//! What each start reaches that no earlier one did.

use super::Search;
use super::driver::Driver;
use super::engines::Algorithm;
use super::from_fn::from_fn;
use super::limits::{Limits, Unlimited};
use crate::engine::{BfsRun, Expander, Plan, SerialExpander};
use crate::grid::geometry::Grid;
use crate::problem::Problem;
use crate::store::Visited;
use alloc::vec::{IntoIter, Vec};
use core::fmt;
use core::iter::FusedIterator;
use core::marker::PhantomData;

/// An iterator of lists of states: the answer to [`Search::regions`].
#[must_use = "regions are searched only as they are read"]
pub struct Regions<'a, P: Problem<State: 'a>, L = Unlimited, T: Expander<P> = SerialExpander> {
    driver: Driver<'a, P, Unstarted<T>, L>,
    starts: IntoIter<P::State>,
}

/// Breadth-first search that is given its starts later.
struct Unstarted<T>(PhantomData<T>);

impl<P: Problem, T: Expander<P>> Algorithm<P> for Unstarted<T> {
    type Sum = u64;
    type Memory = Visited<P::State>;
    type Run = BfsRun<P::State, T>;

    fn begin(self, problem: &P, memory: &mut Self::Memory, plan: Plan<u64>) -> Self::Run {
        BfsRun::empty(problem.bounds(), memory, plan)
    }
}

impl<'a, P: Problem, E, L: Limits, T: Expander<P>> Search<'a, P, E, L>
where
    E: Algorithm<P, Sum = u64, Memory = Visited<P::State>, Run = BfsRun<P::State, T>>,
{
    /// In breadth-first search, for each start that has not been reached yet: that start, and then all that it newly reaches, nearest first.
    /// Where every move can be undone, these are the connected components. Goals are ignored.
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
    pub fn regions(self) -> Regions<'a, P, L, T> {
        let Self { problem, max_cost, limits, memory, .. } = self;
        let starts = Vec::from_iter(problem.starts()).into_iter();
        Regions {
            driver: Search { problem, engine: Unstarted(PhantomData), max_cost, limits, memory }
                .begin(|plan| Plan { is_visited: true, ..plan }),
            starts,
        }
    }
}

impl<P: Problem, L: Limits, T: Expander<P>> Regions<'_, P, L, T> {
    /// Adds the next region to `states`.
    fn next_into(&mut self, states: &mut Vec<P::State>) -> Option<Result<(), L::Error>> {
        let Driver { run, memory, .. } = &mut self.driver;
        let memory = memory.get_mut();
        let start = self.starts.find(|start| !run.has_reached(memory, start))?;
        run.start_from(memory, [start]);
        Some(self.driver.drive(states).map(drop).inspect_err(|_| self.starts = IntoIter::default()))
    }
}

impl<P: Problem, L: Limits, T: Expander<P>> Iterator for Regions<'_, P, L, T> {
    type Item = L::Answer<Vec<P::State>>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut states = Vec::new();
        Some(L::answer(self.next_into(&mut states)?.map(|()| states)))
    }
}

impl<P: Problem, L: Limits, T: Expander<P>> FusedIterator for Regions<'_, P, L, T> {}

impl<P: Problem, L: Limits, T: Expander<P>> fmt::Debug for Regions<'_, P, L, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Regions").field("stats", &self.driver.stats()).finish_non_exhaustive()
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
        let (values, cols) = (self.as_slice(), self.size().cols);
        let floods = from_fn(0..values.len(), |&at, out| {
            let (left, right) = (at - usize::from(at % cols > 0), at + usize::from(at % cols + 1 < cols));
            for next in [at.wrapping_sub(cols), left, right, at + cols] {
                out.push_if(
                    next != at && values.get(next).is_some_and(|value| joined(&values[at], value)),
                    (),
                    next,
                );
            }
        });
        let mut regions = Search::bfs(floods.within(0..values.len())).regions();
        let (mut labels, mut region, mut label) = (self.map(|_| 0), Vec::new(), 0);
        while regions.next_into(&mut region).is_some() {
            region.drain(..).for_each(|at| labels.as_mut_slice()[at] = label);
            label += 1;
        }
        labels
    }
}
