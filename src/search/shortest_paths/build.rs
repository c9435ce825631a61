//! Finds the moves that lie on a cheapest path, from the costliest layer back to the starts.
//!
//! A move is *tight* if it costs the difference between its ends. A state is *useful* if it is a cheapest
//! goal or has a tight move to a useful state. Paid moves lead to costlier layers, which are already decided;
//! free moves stay within a layer, and are followed backwards when the layer is done.

use super::{Node, ShortestPaths};
use crate::engine::{DistanceField, Expand, FieldIndex, Metric};
use crate::problem::{Arithmetic, Problem};
use crate::state::State;
use crate::store::narrow;
use alloc::vec::Vec;
use fixedbitset::FixedBitSet;

impl<S: State, C: Arithmetic> ShortestPaths<S, C> {
    /// `field` must end with the whole layer of the cheapest goal, if there is one.
    pub(in crate::search) fn within<P: Problem<State = S>, M: Metric<P, Sum = C>>(
        problem: &P,
        field: &DistanceField<S, C>,
    ) -> Option<Self> {
        let best = field.cost(field.positions().next_back()?);
        let is_goal = |at| field.cost(at) == best && problem.is_goal(field.state(at));
        // Few moves lead to a useful state, so that is asked first, and the answer is easy to predict.
        let mut edges = Vec::new();
        let mut tight_moves = |from, useful: &FixedBitSet, ends: &mut Vec<FieldIndex>| {
            ends.clear();
            if field.cost(from) < best || !M::IS_UNIT {
                for edge in problem.moves_from(field.state(from), &mut edges) {
                    if let Some(cost) = M::cost(problem, field.state(from), edge)
                        && let Some(end) = field.position(&edge.to)
                        && (useful[end.index()] || cost == C::zero())
                        && field.cost(from).plus(cost) == (field.cost(end), true)
                    {
                        ends.push(end);
                    }
                }
            }
        };

        let mut useful = FixedBitSet::with_capacity(field.len());
        let mut costliest_first = field.positions().rev().peekable();
        let mut ends = Vec::new();
        let mut free_moves = Vec::new();
        while let Some(cost) = costliest_first.peek().map(|&at| field.cost(at)) {
            while let Some(at) = costliest_first.next_if(|&at| field.cost(at) == cost) {
                tight_moves(at, &useful, &mut ends);
                if is_goal(at) || ends.iter().any(|end| useful[end.index()]) {
                    useful.insert(at.index());
                } else {
                    free_moves.extend(ends.iter().map(|&end| (end, at)));
                }
            }
            spread_backwards(&mut free_moves, &mut useful);
            if cost == best && useful.is_clear() {
                return None;
            }
        }

        let node = numbering(&useful);
        let distinct = |nodes: &mut Vec<Node>| {
            nodes.sort_unstable();
            nodes.dedup();
        };
        let unbeaten = |start| {
            field
                .position(&start)
                .filter(|&at| field.cost(at) == M::start_cost(problem, &start))
        };
        let count = useful.count_ones(..);
        let mut graph = Self {
            cost: best,
            states: Vec::with_capacity(count),
            starts: problem
                .starts()
                .into_iter()
                .filter_map(unbeaten)
                .filter_map(&node)
                .collect(),
            is_goal: Vec::with_capacity(count),
            first_target: Vec::with_capacity(count + 1),
            targets: Vec::with_capacity(count),
        };
        distinct(&mut graph.starts);
        graph.first_target.push(0);
        let mut nodes = Vec::new();
        for at in useful.ones().map(FieldIndex::after) {
            tight_moves(at, &useful, &mut ends);
            nodes.extend(ends.iter().copied().filter_map(&node));
            distinct(&mut nodes);
            graph.states.push(field.state(at).clone());
            graph.is_goal.push(is_goal(at));
            graph.targets.append(&mut nodes);
            graph.first_target.push(narrow(graph.targets.len()));
        }
        Some(graph)
    }
}

/// Gives each `useful` position its number among them.
fn numbering(useful: &FixedBitSet) -> impl Fn(FieldIndex) -> Option<Node> {
    const WORD: usize = usize::BITS as usize;
    let words = useful.as_slice();
    let before: Vec<Node> = words
        .iter()
        .scan(0, |total, word| {
            Some(core::mem::replace(total, *total + word.count_ones()))
        })
        .collect();
    move |at| {
        let word = at.index() / WORD;
        let bit = 1 << (at.index() % WORD);
        (words[word] & bit != 0).then(|| before[word] + (words[word] & (bit - 1)).count_ones())
    }
}

/// Makes useful each state with a chain of `(to, from)` moves to a useful one, and empties `moves`.
fn spread_backwards(moves: &mut Vec<(FieldIndex, FieldIndex)>, useful: &mut FixedBitSet) {
    moves.sort_unstable();
    let mut pending: Vec<FieldIndex> = moves
        .iter()
        .map(|&(to, _)| to)
        .filter(|&to| useful[to.index()])
        .collect();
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
