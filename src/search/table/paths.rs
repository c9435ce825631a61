//! Paths that follow the entries of a table, with no search.

use super::recipe::Measure;
use super::{Entry, Table};
use crate::engine::{Expand, Incoming, Path};
use crate::problem::{Cost, Problem, Reversible, Weighted};
use crate::search::{Search, from_fn::from_fn_mut};
use crate::state::{Hashed, State};
use crate::store::Interner;
use alloc::vec::Vec;
use core::cell::{LazyCell, RefCell};

impl<S: State, T: Entry> Table<S, T> {
    /// A cheapest path from a start to `state`. The `problem` must be the one that the table was built on, or last
    /// repaired for. It is `None` if `state` was not reached, or its way has changed since.
    ///
    /// It takes time in proportion to the path. Where the path has free moves, it also looks at the states that are as
    /// few free moves away.
    ///
    /// ```
    /// use flatsearch::{Search, from_fn};
    ///
    /// let roads = [(0, 1, 7), (0, 2, 2), (2, 1, 3)];
    /// let trips = from_fn([0u8], |&town, out| {
    ///     for (a, b, miles) in roads {
    ///         out.push_if(a == town, miles, b);
    ///         out.push_if(b == town, miles, a);
    ///     }
    /// });
    /// let trips = trips.within(0..3).undirected([]).weighted();
    /// let table = Search::dijkstra(&trips).table::<u8>()?;
    /// assert_eq!(table.path_to(&trips, &1).unwrap().states(), [0, 2, 1]);
    /// # Ok::<(), flatsearch::Stopped>(())
    /// ```
    #[must_use]
    pub fn path_to<P>(&self, problem: P, state: &S) -> Option<Path<S, P::Move>>
    where
        P: Weighted<State = S, Cost: Cost<Sum = u64>> + Reversible,
    {
        self.cost(state)?;
        let starts = LazyCell::new(|| Interner::from_iter(problem.starts()));
        let is_start = |state: &S| self.has_start_cost(state) && starts.number_of(state).is_some();
        let incoming = RefCell::new(Incoming::new());
        let paid_move_into =
            |state: &S| self.paid_move_into(&problem, state, &mut incoming.borrow_mut());

        // The path is made backwards.
        let mut states = Vec::from([state.clone()]);
        let mut moves = Vec::new();
        while let Some(last) = states.last().filter(|last| !is_start(last)) {
            if let Some((mv, from)) = paid_move_into(last) {
                moves.push(mv);
                states.push(from);
                continue;
            }
            // Free moves may go round in circles, so it takes a search to get out of them.
            let cost = self.cost(last);
            let free_moves = from_fn_mut([Hashed(last.clone())], |state, out| {
                for (mv, from, weight) in incoming
                    .borrow_mut()
                    .moves(&problem, state, |from| self.cost(from) == cost)
                {
                    out.push_if(self.recipe.after_move(0, weight) == 0, mv, Hashed(from));
                }
            });
            let is_way_out = |state: &Hashed<S>| is_start(state) || paid_move_into(state).is_some();
            let (free_states, free_moves) = Search::bfs(free_moves.goal(is_way_out))
                .path()?
                .into_parts();
            states.extend(free_states.into_iter().skip(1).map(|state| state.0));
            moves.extend(free_moves);
        }
        states.reverse();
        moves.reverse();
        let costs = states
            .iter()
            .map(|state| self.cost(state))
            .collect::<Option<_>>()?;
        Some(Path::with_costs(states, moves, costs).normalized())
    }

    /// Whether `state` costs just what it would as a start.
    fn has_start_cost(&self, state: &S) -> bool {
        state
            .flat_index(&self.bounds)
            .is_some_and(|index| self.cost(state) == Some(self.recipe.start_cost(index)))
    }

    /// A move that is not free and accounts for the cost of `state`, with the state that it leads from.
    fn paid_move_into<P>(
        &self,
        problem: &P,
        state: &S,
        incoming: &mut Incoming<P>,
    ) -> Option<(P::Move, S)>
    where
        P: Weighted<State = S, Cost: Cost<Sum = u64>> + Reversible,
    {
        let cost = self.cost(state)?;
        let is_cheaper = |from: &S| self.cost(from).is_some_and(|before| before < cost);
        incoming
            .moves(problem, state, is_cheaper)
            .find_map(|(mv, from, weight)| {
                let is_tight = self.recipe.after_move(self.cost(&from)?, weight) == cost;
                is_tight.then_some((mv, from))
            })
    }

    /// For a table that counts moves: a path with the fewest moves of `problem` from `state` to one that costs zero, or
    /// `None` if `state` was not reached. Each move is the first that lowers the cost by one.
    ///
    /// The table must come from the same problem if every move can be undone, or else from its reverse.
    ///
    /// # Panics
    ///
    /// If the table holds weights, or does not fit `problem`. For weights, use [`path_to`](Self::path_to).
    #[must_use]
    #[track_caller]
    pub fn walk_down<P: Problem<State = S>>(
        &self,
        problem: &P,
        state: S,
    ) -> Option<Path<S, P::Move>> {
        const LAW: &str = "a law of walk_down is broken: the table must count the moves of this problem; \
                           for a table of weights, use path_to";
        assert!(self.recipe.measure != Measure::Weights, "{LAW}");
        let cost = self.cost(&state)?;
        let mut states = Vec::from([state]);
        let mut moves = Vec::new();
        let mut edges = Vec::new();
        for left in (0..cost).rev() {
            let onward = problem
                .moves_from(&states[moves.len()], &mut edges)
                .drain(..);
            let lowest = onward.min_by_key(|edge| self.cost(&edge.to).unwrap_or(u64::MAX));
            let Some(edge) = lowest.filter(|edge| self.cost(&edge.to) == Some(left)) else {
                assert!(problem.has_failed(), "{LAW}");
                return None;
            };
            let (mv, to) = edge.into_parts();
            states.push(to);
            moves.push(mv);
        }
        Some(Path::counted(states, moves))
    }
}
