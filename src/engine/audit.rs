//! Catches a problem that breaks the laws of `Reversible`, which would otherwise lose paths in silence.

use super::expand::Expand;
use crate::problem::{Problem, Reversible};
use crate::store::Interner;
use alloc::vec::Vec;

/// The audit ends after it has checked this many moves, or has seen this many pushed, so that it stays quick.
const MOVES_CHECKED: usize = 64;
const MOVES_SEEN: usize = 4096;

const MIRROR: &str = "a law of Reversible is broken: predecessors must mirror successors, but a move is in \
                      only one of them (under `undirected`, can every move be undone?)";

/// In a debug build: checks that the first moves from the starts can be followed backwards.
pub fn audit_from_starts<P: Reversible>(problem: &P) {
    if cfg!(debug_assertions) {
        let forward = explore(problem, problem.starts(), successors, predecessors);
        assert!(
            forward.unmirrored.is_empty() || problem.has_failed(),
            "{MIRROR}"
        );
    }
}

/// In a debug build: checks that the goals are goals, and that the first moves from each end are mirrored.
///
/// A problem that names its predecessors may leave out moves that cannot join the two ends, as those change no answer.
pub fn audit_from_both_ends<P: Reversible>(problem: &P) {
    if !cfg!(debug_assertions) {
        return;
    }
    let mut goals = problem.goals().into_iter().take(MOVES_CHECKED);
    assert!(
        goals.all(|goal| problem.is_goal(&goal)) || problem.has_failed(),
        "a law of Reversible is broken: goals must list only states for which is_goal is true"
    );
    let forward = explore(problem, problem.starts(), successors, predecessors);
    let backward = explore(problem, problem.goals(), predecessors, successors);
    for (near, far) in [(&forward, &backward), (&backward, &forward)] {
        let matters = |state| problem.is_undirected() || far.states.number_of(state).is_some();
        assert!(
            !near.unmirrored.iter().any(matters) || problem.has_failed(),
            "{MIRROR}"
        );
    }
}

/// The states near one end.
struct Explored<S> {
    states: Interner<S>,
    /// The states to which a step led that could not be taken back.
    unmirrored: Vec<S>,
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

/// Goes `onward` from the states at one `end`, nearest first, and tries to take each step `back`.
fn explore<P: Reversible>(
    problem: &P,
    end: impl IntoIterator<Item = P::State>,
    onward: Neighbors<P>,
    back: Neighbors<P>,
) -> Explored<P::State> {
    let mut states = Interner::from_iter(end.into_iter().take(MOVES_CHECKED));
    let mut unmirrored = Vec::new();
    let mut expanded = 0;
    let mut checked = 0;
    let mut seen = 0;
    'audit: while let Some(state) = states.get(expanded).cloned() {
        expanded += 1;
        let neighbors = onward(problem, &state);
        seen += neighbors.len();
        for next in neighbors {
            if checked == MOVES_CHECKED || seen > MOVES_SEEN {
                break 'audit;
            }
            let ways_back = back(problem, &next);
            if !ways_back.contains(&state) {
                unmirrored.push(next.clone());
            }
            checked += 1;
            seen += ways_back.len();
            states.add(next);
        }
    }
    Explored { states, unmirrored }
}
