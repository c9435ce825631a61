//! BFS on every core, against the same search on one.

use super::Runner::{Flatsearch, OneThread};
use super::hashed::{flips, shuffled};
use super::maps::Map;
use super::plain::{SOLVED, twists};
use super::{Answer, Kind, Workload, workload};
use flatsearch::{Hashed, Problem, Search, from_fn};

fn count(problem: impl Problem<State: Send + Sync, Move: Send> + Sync, is_parallel: bool) -> Answer {
    let counts =
        if is_parallel { Search::bfs(problem).parallel().counts() } else { Search::bfs(problem).counts() };
    Some(counts.iter().map(|(cost, count)| cost * count).sum())
}

/// A workload that counts the layers of `$problem`.
macro_rules! both_ways {
    ($name:literal, $instances:expr, |$instance:pat_param| $problem:expr) => {
        workload(
            Kind::Threads,
            $name,
            $instances,
            &[
                (Flatsearch, |$instance| count($problem, true)),
                (OneThread, |$instance| count($problem, false)),
            ],
        )
    };
}

pub fn all() -> Vec<Workload> {
    vec![
        both_ways!("2×2×2 cube, `[u8; 14]`", (1, |_| SOLVED), |&start| {
            from_fn([Hashed(start)], |cube, out| {
                twists(**cube).into_iter().for_each(|next| out.push((), Hashed(next)))
            })
        }),
        both_ways!("9 pancakes, `Vec<u8>`", (1, |seed| shuffled(9, seed)), |stack| {
            from_fn([stack.clone()], |stack, out| flips(stack).for_each(|next| out.push((), next)))
        }),
        both_ways!("random 3000², flat", (1, |seed| Map::random(3000, 3000, 30, seed)), |map| map),
        both_ways!("500 random 20², flat", (500, |seed| Map::random(20, 20, 25, seed)), |map| map),
    ]
}
