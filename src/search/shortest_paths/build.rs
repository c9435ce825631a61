//! Finds the moves that lie on a cheapest path, from the dearest layer back to the starts.
//!
//! A move is *tight* if it costs the difference between its ends. A state is *useful* if it is a cheapest
//! goal or has a tight move to a useful state. Paid moves lead to dearer layers, which are already decided;
//! free moves stay within a layer, and are followed backwards when the layer is done.

use super::{Node, ShortestPaths};
use crate::engine::{Field, Metric, for_each_move};
use crate::problem::Problem;
use crate::state::State;
use crate::store::Position;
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

impl<S: State> ShortestPaths<S> {
    /// `field` must end with the whole layer of the cheapest goal, if there is one.
    pub(in crate::search) fn within<P: Problem<State = S>, M: Metric<P>>(
        problem: &P,
        field: &Field<S>,
    ) -> Option<Self> {
        let best = field.cost(*field.order.last()?);
        let mut useful = FixedBitSet::with_capacity(field.costs.len());
        let (mut candidates, mut targets, mut free_moves) = (Vec::new(), Vec::new(), Vec::new());
        for layer in field.order.chunk_by(|&a, &b| field.cost(a) == field.cost(b)).rev() {
            let cost = field.cost(layer[0]);
            for &at in layer.iter().rev() {
                let is_goal = cost == best && problem.is_goal(field.state(at));
                let first = targets.len();
                useful.set(at as usize, is_goal);
                if cost < best || !M::UNIT {
                    for_each_move::<P, M>(problem, field.state(at), |step, _, to| {
                        let Some(to) = field.store.position(&to) else { return };
                        if (step == 0 || useful[to as usize])
                            && cost.checked_add(step) == Some(field.cost(to))
                        {
                            targets.push(to);
                            if step == 0 { free_moves.push((to, at)) } else { useful.insert(at as usize) }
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
        candidates.retain(|candidate| useful[candidate.at as usize]);
        candidates.reverse();
        let starts = problem.starts().into_iter().filter_map(|start| field.store.position(&start));
        Some(Self::renumbered(field, best, starts, &candidates, &targets))
    }

    /// The graph of the `useful` states alone.
    fn renumbered(
        field: &Field<S>,
        cost: u64,
        starts: impl Iterator<Item = Position>,
        useful: &[Candidate],
        targets: &[Position],
    ) -> Self {
        // A node plus one, or zero for a state that is left out.
        let mut numbers: Vec<Node> = vec![0; field.costs.len()];
        useful.iter().zip(1..).for_each(|(candidate, number)| numbers[candidate.at as usize] = number);
        let node = |at: Position| numbers[at as usize].checked_sub(1);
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
        moves.iter().map(|&(to, _)| to).filter(|&to| useful[to as usize]).collect();
    pending.dedup();
    while let Some(state) = pending.pop() {
        let first = moves.partition_point(|&(to, _)| to < state);
        for &(_, from) in moves[first..].iter().take_while(|&&(to, _)| to == state) {
            if !useful.put(from as usize) {
                pending.push(from);
            }
        }
    }
    moves.clear();
}
