//! Repairing a table after some moves have changed, by the algorithm of Ramalingam and Reps.
//!
//! First it forgets each cost that no move accounts for any longer, the lowest first. Every cost that is left can still
//! be had. Then Dijkstra's algorithm spreads from the edge of what was forgotten, and from the changes, for as far as it
//! lowers any cost.

use super::recipe::{Measure, Recipe};
use super::{Entry, Table};
use crate::engine::{Edges, Expand, Incoming, Metric, Queue, Stopped, Weights, audit_from_starts};
use crate::problem::{Cost, Reversible, Weighted};
use crate::search::Search;
use crate::search::spread::spread;
use crate::state::{Hashed, State};
use crate::store::Interner;
use alloc::vec::Vec;
use core::cell::Cell;

/// A repair gives way to a new search once it has expanded one state for each this many in the table. It is slower for
/// each, so by then it has taken about half as long as that search will.
const STATES_FOR_AN_EXPANSION: usize = 4;

/// Clearing this many entries takes about as long as searching one state.
const ENTRIES_FOR_A_STATE: usize = 64;

/// So few expansions are quick, however small the table.
const LEAST_BUDGET: usize = 256;

impl<S: State, T: Entry> Table<S, T> {
    /// Makes the table what a new search of `problem` would give, for work in proportion to the states whose way has
    /// changed. If those are many it does search anew, so it never takes much longer than that.
    ///
    /// `problem` is the one that the table was built on, as it is now. `changed` lists both ends of each move that has
    /// come, gone or changed its cost, and any state that is no longer a start. On a grid, that is each changed cell and
    /// its neighbours. It may list others too, even outside the bounds.
    ///
    /// The table keeps to the `max_cost` and `start_costs` that it was built with, and counts moves if it did before.
    /// One from [`from_vec`](Self::from_vec) is taken to hold the problem's weights.
    ///
    /// ```
    /// use flatsearch::{Search, from_fn};
    ///
    /// let road = |tolls: [u8; 4]| {
    ///     let steps = from_fn([0i8], |&at, out| [at - 1, at + 1].into_iter().for_each(|to| out.push((), to)));
    ///     steps.confined_to(0..4).undirected([]).with_cost(move |_, _, &to| tolls[to as usize])
    /// };
    /// let mut table = Search::dijkstra(road([1, 1, 1, 1])).table::<u16>()?;
    /// table.repair(road([1, 1, 9, 1]), [1, 2, 3])?;
    /// assert_eq!(table.as_slice(), [0, 1, 10, 11]);
    /// # Ok::<(), flatsearch::Stopped>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`Search::table`]. The table is then left with no costs, and the next repair fills it again.
    pub fn repair<P>(
        &mut self,
        problem: P,
        changed: impl IntoIterator<Item = S>,
    ) -> Result<(), Stopped>
    where
        P: Weighted<State = S, Cost: Cost<Sum = u64>> + Reversible,
    {
        audit_from_starts(&problem);
        let costs = &mut self.costs;
        let count_reached = || costs.iter().filter(|&&cost| cost != T::UNREACHED).count();
        let search_work =
            *self.reached.get_or_insert_with(count_reached) + costs.len() / ENTRIES_FOR_A_STATE;
        let has_same_len = S::flat_len(&problem.bounds()) == Some(costs.len());
        let entries = Entries {
            bounds: &self.bounds,
            costs: Cell::from_mut(&mut costs[..]).as_slice_of_cells(),
            recipe: &self.recipe,
        };
        let mut repair = Repair {
            problem: &problem,
            entries: &entries,
            edges: Vec::new(),
            incoming: Incoming::new(),
            expanded: 0,
            budget: LEAST_BUDGET.max(search_work / STATES_FOR_AN_EXPANSION),
        };
        if has_same_len && repair.run(changed).is_some() {
            return Ok(());
        }
        self.search_anew(&problem)
    }

    fn search_anew<P: Weighted<State = S, Cost: Cost<Sum = u64>>>(
        &mut self,
        problem: &P,
    ) -> Result<(), Stopped> {
        self.costs.fill(T::UNREACHED);
        self.reached = None;
        let max_cost = self.recipe.max_cost;
        let start_cost = |start: &S| {
            start
                .flat_index(&self.bounds)
                .map_or(0, |index| self.recipe.start_cost(index))
        };
        let Self { bounds, costs, .. } = if self.recipe.measure == Measure::Moves {
            Search {
                max_cost,
                ..Search::bfs(problem)
            }
            .table()?
        } else {
            Search {
                max_cost,
                ..Search::dijkstra(problem).start_costs(start_cost)
            }
            .table()?
        };
        self.bounds = bounds;
        self.costs = costs;
        Ok(())
    }
}

/// The entries of a table, which several closures may change.
struct Entries<'a, S: State, T> {
    bounds: &'a S::Bounds,
    costs: &'a [Cell<T>],
    recipe: &'a Recipe,
}

impl<S: State, T: Entry> Entries<'_, S, T> {
    #[inline]
    fn entry(&self, state: &S) -> Option<&Cell<T>> {
        self.costs.get(state.flat_index(self.bounds)?)
    }

    #[inline]
    fn cost(&self, state: &S) -> Option<u64> {
        Some(self.entry(state)?.get())
            .filter(|&cost| cost != T::UNREACHED)
            .map(Into::into)
    }

    fn start_cost(&self, start: &S) -> u64 {
        start
            .flat_index(self.bounds)
            .map_or(0, |index| self.recipe.start_cost(index))
    }

    /// Gives `state` this `cost` if that is lower, and says whether it did. It is `None` if the table cannot hold it.
    #[inline]
    fn lower(&self, state: &S, cost: u64) -> Option<bool> {
        if !self.recipe.allows(cost) || self.cost(state).is_some_and(|known| known <= cost) {
            return Some(false);
        }
        let cost = T::try_from(cost)
            .ok()
            .filter(|&cost| cost != T::UNREACHED)?;
        self.entry(state)?.set(cost);
        Some(true)
    }
}

/// A method gives `None` if a new search must take over: the budget is spent, or a cost does not fit the table.
struct Repair<'a, P: Weighted, T> {
    problem: &'a P,
    entries: &'a Entries<'a, P::State, T>,
    edges: Edges<P>,
    incoming: Incoming<P>,
    /// How many states have been expanded beside those that `incoming` counts, and how many may be in all.
    expanded: usize,
    budget: usize,
}

impl<P: Weighted<Cost: Cost<Sum = u64>> + Reversible, T: Entry> Repair<'_, P, T> {
    fn run(&mut self, changed: impl IntoIterator<Item = P::State>) -> Option<()> {
        let problem = self.problem;
        let entries = self.entries;
        let starts = Interner::from_iter(problem.starts());
        let mut seeds = Vec::from_iter(
            changed
                .into_iter()
                .filter(|state| entries.cost(state).is_some()),
        );
        if seeds.len() > self.budget {
            return None;
        }
        let forgotten = self.forget_unsupported(&seeds, &starts)?;
        seeds.retain(|state| entries.cost(state).is_some());

        // Every offer is worked out before any is entered, so that only the edge of what was forgotten gets one.
        let mut offers = Vec::from_iter(
            starts
                .iter()
                .map(|start| (start.clone(), entries.start_cost(start))),
        );
        for state in forgotten {
            self.check_budget()?;
            offers.extend(
                self.cheapest_way_in(&state, u64::MAX)
                    .map(|cost| (state, cost)),
            );
        }
        for (state, cost) in offers {
            if entries.lower(&state, cost)? {
                seeds.push(state);
            }
        }

        let label = |state: &P::State| entries.cost(state).unwrap_or(u64::MAX);
        spread(&seeds, label, |state, lowered| {
            let cost = label(state);
            self.expanded += 1;
            for edge in problem.moves_from(state, &mut self.edges).drain(..) {
                let offer = entries
                    .recipe
                    .after_move(cost, Weights::price(problem, state, &edge));
                lowered.push_if(
                    entries.lower(&edge.to, offer)?,
                    offer - cost,
                    Hashed(edge.to),
                );
            }
            self.check_budget()
        })
    }

    /// Forgets the cost of each state that is neither a start nor has a paid move to account for it, and gives those
    /// states. A free move does not count, as a cycle of them would account for itself.
    fn forget_unsupported(
        &mut self,
        changed: &[P::State],
        starts: &Interner<P::State>,
    ) -> Option<Vec<P::State>> {
        let problem = self.problem;
        let entries = self.entries;
        let mut doubtful = Queue::default();
        for state in changed {
            doubtful.push(entries.cost(state)?, state.clone());
        }
        let mut supported = Interner::default();
        let mut forgotten = Vec::new();
        while let Some(ties) = doubtful.open() {
            let state = doubtful.pop(ties)?;
            let cost = ties.key;
            if entries.cost(&state).is_none() || supported.number_of(&state).is_some() {
                continue;
            }
            self.check_budget()?;
            let is_start = entries.start_cost(&state) <= cost && starts.number_of(&state).is_some();
            if is_start
                || self
                    .cheapest_way_in(&state, cost)
                    .is_some_and(|offer| offer <= cost)
            {
                supported.add(state);
                continue;
            }
            entries.entry(&state)?.set(T::UNREACHED);
            self.expanded += 1;
            for edge in problem.moves_from(&state, &mut self.edges).drain(..) {
                let offer = entries
                    .recipe
                    .after_move(cost, Weights::price(problem, &state, &edge));
                if let Some(known) = entries.cost(&edge.to).filter(|&known| offer <= known) {
                    doubtful.push(known, edge.to);
                }
            }
            forgotten.push(state);
        }
        Some(forgotten)
    }

    /// The least cost of `state` by a move from one that costs less than `limit`, if there is such a move.
    fn cheapest_way_in(&mut self, state: &P::State, limit: u64) -> Option<u64> {
        let entries = self.entries;
        let is_below_limit = |from: &P::State| entries.cost(from).is_some_and(|cost| cost < limit);
        let moves = self.incoming.moves(self.problem, state, is_below_limit);
        moves
            .filter_map(|(_, from, weight)| {
                Some(entries.recipe.after_move(entries.cost(&from)?, weight))
            })
            .min()
    }

    fn check_budget(&self) -> Option<()> {
        (self.expanded + self.incoming.expanded <= self.budget).then_some(())
    }
}
