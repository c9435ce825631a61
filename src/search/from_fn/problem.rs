//! What makes closures a [`Problem`].

use super::FromFn;
use super::parts::{Backwards, Given, Goal, MoveIsCost, Moves, Undirected};
use crate::problem::{Cost, Problem, Reversible, Sink, Successors, Weighted};
use crate::state::{Bounds, State};
use alloc::vec::Vec;

impl<S: State, M, F: Moves<S, M>, G, C, const CONFINED: bool> FromFn<S, M, F, G, C, CONFINED> {
    /// Whether a path may lead on from `state`.
    fn may_visit(&self, state: &S) -> bool {
        let is_start = || self.each_start().any(|start| start == state);
        !CONFINED || self.is_within(state) || self.has_start_outside && is_start()
    }

    /// Has `moves_into` push the moves that lead to `state`, and drops those that no path may take.
    #[inline]
    fn push_moves_into(&self, state: &S, moves_into: &impl Moves<S, M>, out: &mut Sink<'_, M, S>) {
        if self.successors.has_failed() || CONFINED && !self.is_within(state) {
            return;
        }
        let first = out.edges.len();
        moves_into.push_all(state, out);
        if CONFINED {
            out.retain_from(first, |from| self.may_visit(from));
        }
    }

    /// Pushes each state from which a path may lead to `state`.
    #[inline]
    fn push_predecessors(
        &self,
        state: &S,
        moves_into: &impl Moves<S, M>,
        out: &mut impl Successors<(), S>,
    ) {
        let mut moves = Sink::new(Vec::new());
        self.push_moves_into(state, moves_into, &mut moves);
        for edge in moves.edges {
            out.push((), edge.to);
        }
    }
}

impl<S, M, F, G, C, const CONFINED: bool> Problem for FromFn<S, M, F, G, C, CONFINED>
where
    S: State<Bounds: Clone>,
    F: Moves<S, M>,
    G: Goal<S>,
{
    type State = S;
    type Move = M;

    fn bounds(&self) -> Bounds<S> {
        self.bounds.clone()
    }

    fn starts(&self) -> impl IntoIterator<Item = S> {
        self.each_start().cloned()
    }

    #[inline]
    fn is_goal(&self, state: &S) -> bool {
        !self.successors.has_failed() && self.goal.holds(state)
    }

    #[inline]
    fn successors(&self, state: &S, out: &mut impl Successors<M, S>) {
        out.with_sink(|sink| {
            let first = sink.edges.len();
            self.successors.push_all(state, sink);
            if CONFINED {
                sink.retain_from(first, |to| self.is_within(to));
            }
        });
    }

    fn has_failed(&self) -> bool {
        self.successors.has_failed()
    }
}

impl<S, M, F, G, C, K, const CONFINED: bool> Weighted for FromFn<S, M, F, G, Given<C>, CONFINED>
where
    S: State<Bounds: Clone>,
    F: Moves<S, M>,
    G: Goal<S>,
    C: Fn(&S, &M, &S) -> K,
    K: Cost,
{
    type Cost = K;

    #[inline]
    fn cost(&self, from: &S, mv: &M, to: &S) -> K {
        (self.cost.0)(from, mv, to)
    }
}

impl<S, M, F, G, const CONFINED: bool> Weighted for FromFn<S, M, F, G, MoveIsCost, CONFINED>
where
    S: State<Bounds: Clone>,
    M: Cost,
    F: Moves<S, M>,
    G: Goal<S>,
{
    type Cost = M;

    #[inline]
    fn cost(&self, _: &S, mv: &M, _: &S) -> M {
        *mv
    }
}

impl<S, M, F, C, const CONFINED: bool> Reversible for FromFn<S, M, F, Undirected<S>, C, CONFINED>
where
    S: State<Bounds: Clone>,
    F: Moves<S, M>,
{
    fn goals(&self) -> impl IntoIterator<Item = S> {
        self.goal
            .0
            .iter()
            .filter(|goal| self.may_visit(goal))
            .cloned()
    }

    #[inline]
    fn predecessors(&self, state: &S, out: &mut impl Successors<(), S>) {
        self.push_predecessors(state, &self.successors, out);
    }

    /// A move from a start that is outside the confines cannot be undone.
    fn is_undirected(&self) -> bool {
        !(CONFINED && self.has_start_outside)
    }
}

impl<S, M, F, B, C, const CONFINED: bool> Reversible
    for FromFn<S, M, F, Backwards<S, B>, C, CONFINED>
where
    S: State<Bounds: Clone>,
    F: Moves<S, M>,
    B: Fn(&S, &mut Sink<'_, M, S>),
{
    fn goals(&self) -> impl IntoIterator<Item = S> {
        let Backwards(Undirected(goals), _) = &self.goal;
        goals.iter().cloned()
    }

    #[inline]
    fn predecessors(&self, state: &S, out: &mut impl Successors<(), S>) {
        self.push_predecessors(state, &self.goal.1, out);
    }

    #[inline]
    fn moves_into(&self, state: &S, out: &mut impl Successors<M, S>) {
        out.with_sink(|sink| self.push_moves_into(state, &self.goal.1, sink));
    }
}
