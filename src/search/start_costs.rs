//! Starts that cost something.

use super::Search;
use super::engines::{Algorithm, TakesStartCosts};
use crate::problem::{Cost, Problem, Seal, Successors, SumOf, Weighted};
use crate::state::Bounds;
use core::fmt;

/// A problem with a cost for each start: see [`Search::start_costs`].
#[derive(Clone, Copy)]
pub struct StartCosts<P, F> {
    problem: P,
    cost: F,
}

impl<'a, P: Weighted, E: Algorithm<P>, L> Search<'a, P, E, L> {
    /// Gives each start a cost, which every path from it includes. It is for [`dijkstra`](Self::dijkstra) and
    /// [`astar`](Self::astar), and any question. A start that is cheaper to reach from another gets that cost instead.
    ///
    /// The laws of [`Weighted`] apply, and an infinite cost is no start. Where a recipe calls for negative costs, add
    /// the same amount to all. The [`grid`](crate::grid#a-flee-map) module shows a flee map.
    ///
    /// ```
    /// use flatsearch::{Search, from_fn};
    ///
    /// // There are inns at 0 and at 9, and the first charges more.
    /// let road = from_fn([0i32, 9], |&n, out| [n - 1, n + 1].into_iter().for_each(|to| out.push(1, to)));
    /// let night = Search::dijkstra(road.confined_to(0..10).weighted())
    ///     .start_costs(|&inn| if inn == 0 { 6 } else { 1 })
    ///     .distances();
    /// assert_eq!((night.get(&3), night.parent(&3)), (Some(7), Some(&4)));
    /// ```
    pub fn start_costs<K, F>(self, cost: F) -> Search<'a, StartCosts<P, F>, E, L>
    where
        K: Cost<Sum = SumOf<P>>,
        F: Fn(&P::State) -> K,
        E: TakesStartCosts
            + Algorithm<
                StartCosts<P, F>,
                Sum = <E as Algorithm<P>>::Sum,
                Memory = <E as Algorithm<P>>::Memory,
            >,
    {
        let Self {
            problem,
            engine,
            max_cost,
            limits,
            memory,
        } = self;
        Search {
            problem: StartCosts { problem, cost },
            engine,
            max_cost,
            limits,
            memory,
        }
    }
}

impl<P: Problem, F> Problem for StartCosts<P, F> {
    type State = P::State;
    type Move = P::Move;

    fn bounds(&self) -> Bounds<P::State> {
        self.problem.bounds()
    }

    fn starts(&self) -> impl IntoIterator<Item = P::State> {
        self.problem.starts()
    }

    #[inline]
    fn is_goal(&self, state: &P::State) -> bool {
        self.problem.is_goal(state)
    }

    #[inline]
    fn successors(&self, state: &P::State, out: &mut impl Successors<P::Move, P::State>) {
        self.problem.successors(state, out);
    }

    fn has_failed(&self) -> bool {
        self.problem.has_failed()
    }
}

impl<P: Weighted, K: Cost<Sum = SumOf<P>>, F: Fn(&P::State) -> K> Weighted for StartCosts<P, F> {
    type Cost = P::Cost;

    #[inline]
    fn cost(&self, from: &P::State, mv: &P::Move, to: &P::State) -> P::Cost {
        self.problem.cost(from, mv, to)
    }

    fn start_cost(&self, start: &P::State, seal: Seal) -> SumOf<P> {
        let cost = (self.cost)(start).checked(seal);
        cost.expect(
            "a law of Weighted is broken: a start's cost must never be negative or NaN, or above u64::MAX",
        )
    }
}

impl<P: fmt::Debug, F> fmt::Debug for StartCosts<P, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("StartCosts")
            .field(&self.problem)
            .finish_non_exhaustive()
    }
}
