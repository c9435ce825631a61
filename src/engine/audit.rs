//! Catches a problem that breaks the laws of `Reversible`, which would otherwise lose paths in silence.

use super::expand::Expand;
use crate::problem::{Problem, Reversible};
use crate::store::Interner;
use alloc::vec::Vec;

/// The audit ends after it has checked this many moves, or has seen this many pushed, so that it stays quick.
const MOVES_CHECKED: usize = 64;
const MOVES_SEEN: usize = 4096;

/// In a debug build: checks that the moves which lead on from the starts can be followed backwards.
pub fn audit_from_starts<P: Reversible>(problem: &P) {
    if cfg!(debug_assertions) {
        audit(problem, problem.starts(), successors, predecessors);
    }
}

/// In a debug build: checks the same, and that the goals are goals, and that the moves which lead to them exist.
pub fn audit_from_both_ends<P: Reversible>(problem: &P) {
    if cfg!(debug_assertions) {
        let are_goals = problem
            .goals()
            .into_iter()
            .take(MOVES_CHECKED)
            .all(|goal| problem.is_goal(&goal));
        assert!(
            are_goals || problem.has_failed(),
            "a law of Reversible is broken: goals must list only states for which is_goal is true"
        );
        audit_from_starts(problem);
        audit(problem, problem.goals(), predecessors, successors);
    }
}

type Neighbors<P> = fn(&P, &<P as Problem>::State) -> Vec<<P as Problem>::State>;

fn successors<P: Reversible>(problem: &P, state: &P::State) -> Vec<P::State> {
    problem
        .moves_from(state, &mut Vec::new())
        .drain(..)
        .map(|edge| edge.to)
        .collect()
}

fn predecessors<P: Reversible>(problem: &P, state: &P::State) -> Vec<P::State> {
    if problem.is_undirected() {
        return successors(problem, state);
    }
    let mut earlier = Vec::new();
    problem.predecessors(state, &mut earlier);
    earlier.into_iter().map(|((), from)| from).collect()
}

/// Goes `onward` from the states at one `end`, nearest first, and checks that each step can be taken `back`.
fn audit<P: Reversible>(
    problem: &P,
    end: impl IntoIterator<Item = P::State>,
    onward: Neighbors<P>,
    back: Neighbors<P>,
) {
    let mut states = Interner::from_iter(end.into_iter().take(MOVES_CHECKED));
    let mut expanded = 0;
    let mut checked = 0;
    let mut seen = 0;
    while let Some(state) = states.get(expanded).cloned() {
        expanded += 1;
        let neighbors = onward(problem, &state);
        seen += neighbors.len();
        for next in neighbors {
            if checked == MOVES_CHECKED || seen > MOVES_SEEN {
                return;
            }
            let ways_back = back(problem, &next);
            assert!(
                ways_back.contains(&state) || problem.has_failed(),
                "a law of Reversible is broken: predecessors must mirror successors, but a move is in only one of them \
                 (under `undirected`, can every move be undone?)"
            );
            checked += 1;
            seen += ways_back.len();
            states.add(next);
        }
    }
}
