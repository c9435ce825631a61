//! Finds the moves that lie on a cheapest path, from the dearest layer back to the starts.
//!
//! A move is *tight* if it costs the difference between its ends. A state is *useful* if it is a cheapest
//! goal or has a tight move to a useful state. Paid moves lead to dearer layers, which are already decided;
//! free moves stay within a layer, and are followed backwards when the layer is done.

use super::{Node, ShortestPaths};
use crate::engine::{Field, Metric, Position, for_each_move};
use crate::problem::{ExactSum, Problem};
use crate::state::State;
use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;
use fixedbitset::FixedBitSet;

/// A state that may be useful, and where its tight moves are listed.
struct Candidate {
    at: Position,
    is_goal: bool,
    targets: Range<usize>,
}

impl<S: State, C: ExactSum> ShortestPaths<S, C> {
    /// `field` must end with the whole layer of the cheapest goal, if there is one.
    pub(in crate::search) fn within<P: Problem<State = S>, M: Metric<P, Sum = C>>(
        problem: &P,
        field: &Field<S, C>,
    ) -> Option<Self> {
        let mut dearest_first = field.positions().rev().peekable();
        let best = field.cost(*dearest_first.peek()?);
        let mut useful = FixedBitSet::with_capacity(field.len());
        let (mut candidates, mut targets, mut free_moves) = (Vec::new(), Vec::new(), Vec::new());
        while let Some(cost) = dearest_first.peek().map(|&at| field.cost(at)) {
            while let Some(at) = dearest_first.next_if(|&at| field.cost(at) == cost) {
                let is_goal = cost == best && problem.is_goal(field.state(at));
                let first = targets.len();
                useful.set(at.index(), is_goal);
                if cost < best || !M::UNIT {
                    for_each_move::<P, M>(problem, field.state(at), |push, _| {
                        let Some(to) = push.legal.then(|| field.position(&push.to)).flatten() else { return };
                        let is_free = push.cost == C::default();
                        if (is_free || useful[to.index()]) && cost.plus(push.cost) == (field.cost(to), true) {
                            targets.push(to);
                            if is_free { free_moves.push((to, at)) } else { useful.insert(at.index()) }
                        }
                    });
                }
                if is_goal || targets.len() > first {
                    candidates.push(Candidate { at, is_goal, targets: first..targets.len() });
                }
            }
            spread_backwards(&mut free_moves, &mut useful);
            if cost == best && useful.is_clear() {
                return None;
            }
        }
        candidates.retain(|candidate| useful[candidate.at.index()]);
        candidates.reverse();
        let starts = problem.starts().into_iter().filter_map(|start| field.position(&start));
        Some(Self::renumbered(field, best, starts, &candidates, &targets))
    }

    /// The graph of the `useful` states alone.
    fn renumbered(
        field: &Field<S, C>,
        cost: C,
        starts: impl Iterator<Item = Position>,
        useful: &[Candidate],
        targets: &[Position],
    ) -> Self {
        // A node plus one, or zero for a state that is left out.
        let mut numbers: Vec<Node> = vec![0; field.len()];
        useful.iter().zip(1..).for_each(|(candidate, number)| numbers[candidate.at.index()] = number);
        let node = |at: Position| numbers[at.index()].checked_sub(1);
        let distinct = |nodes: &mut Vec<Node>| {
            nodes.sort_unstable();
            nodes.dedup();
        };

        let mut graph = Self {
            cost,
            states: useful.iter().map(|candidate| field.state(candidate.at).clone()).collect(),
            starts: starts.filter_map(node).collect(),
            is_goal: useful.iter().map(|candidate| candidate.is_goal).collect(),
            first_target: vec![0],
            targets: Vec::new(),
        };
        distinct(&mut graph.starts);
        let mut nodes = Vec::new();
        for candidate in useful {
            nodes.extend(targets[candidate.targets.clone()].iter().copied().filter_map(node));
            distinct(&mut nodes);
            graph.targets.append(&mut nodes);
            graph.first_target.push(graph.targets.len());
        }
        graph
    }
}

/// Makes useful each state with a chain of `(to, from)` moves to a useful one, and empties `moves`.
fn spread_backwards(moves: &mut Vec<(Position, Position)>, useful: &mut FixedBitSet) {
    moves.sort_unstable();
    let mut pending: Vec<Position> =
        moves.iter().map(|&(to, _)| to).filter(|&to| useful[to.index()]).collect();
    pending.dedup();
    while let Some(state) = pending.pop() {
        let first = moves.partition_point(|&(to, _)| to < state);
        for &(_, from) in moves[first..].iter().take_while(|&&(to, _)| to == state) {
            if !useful.put(from.index()) {
                pending.push(from);
            }
        }
    }
    moves.clear();
}
