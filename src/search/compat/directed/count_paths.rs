//! Counting the paths of a graph with no cycle.

use crate::engine::{PathGraph, Uncountable, batch_room};
use crate::problem::push_if;
use crate::store::Interner;
use alloc::vec::Vec;
use core::hash::Hash;

/// How many sequences of moves lead from `start` to a state that is a `success`, and meet none before that.
///
/// ```
/// let climbs = |&stair: &u32| [stair + 1, stair + 2].into_iter().filter(|&next| next <= 10);
/// assert_eq!(flatsearch::compat::count_paths(0, climbs, |&stair| stair == 10), 89);
/// ```
///
/// # Panics
///
/// If it meets a cycle, or the count does not fit. [`count_paths`](crate::count_paths()) gives an error instead.
#[must_use]
pub fn count_paths<T, FN, IN, FS>(start: T, mut successors: FN, mut success: FS) -> usize
where
    T: Eq + Hash,
    FN: FnMut(&T) -> IN,
    IN: IntoIterator<Item = T>,
    FS: FnMut(&T) -> bool,
{
    // The engines need states that are `Clone`, so the graph is made here.
    let mut states = Interner::from_iter([start]);
    let mut graph = PathGraph::default();
    let mut unsifted = Vec::new();
    let mut node = 0;
    while let Some(state) = states.get(node) {
        if success(state) {
            graph.goals.push(node as u32);
        } else {
            successors(state).into_iter().for_each(|to| {
                push_if(&mut unsifted, true, to);
                push_if(&mut graph.arcs, true, [node as u32, 0]);
            });
        }
        node += 1;
        if node == states.len() || unsifted.len() >= batch_room::<T>() {
            let first = graph.arcs.len() - unsifted.len();
            let arcs = &mut graph.arcs[first..];
            states.add_all(&mut unsifted, |position, number| {
                arcs[position][1] = number as u32
            });
        }
    }
    graph.len = states.len();
    drop(states);

    let arcs = graph.arcs.len();
    let count = graph.count(0..1);
    // Counting drops the moves that a cycle leads to.
    let has_cycle = count == Err(Uncountable::Cycle) || graph.arcs.len() < arcs;
    assert!(
        !has_cycle,
        "a law of count_paths is broken: the graph must not contain a loop"
    );
    let count = count.ok().and_then(|count| usize::try_from(count).ok());
    count.expect("overflow: the number of paths does not fit in a usize")
}
