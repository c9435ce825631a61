//! Searches on every core, against the same search on one.

use super::Runner::{Flatsearch, OneThread, Pathfinding};
use super::hashed::{flips, shuffled};
use super::maps::Map;
use super::plain::{SOLVED, ends, steps, twists};
use super::weighted::terrain;
use super::{Answer, Kind, Workload, workload};
use flatsearch::{Hashed, Problem, Search, from_fn};
use glam::IVec2;
use std::hint::black_box;

fn count(
    problem: impl Problem<State: Send + Sync, Move: Send> + Sync,
    is_parallel: bool,
) -> Answer {
    let counts = if is_parallel {
        Search::bfs(problem).parallel().counts()
    } else {
        Search::bfs(problem).counts()
    };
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

/// The steps from `at`, after about two microseconds of work.
fn slow_steps(map: &Map, at: IVec2) -> impl Iterator<Item = (IVec2, u32)> {
    black_box((0..1500).fold(at.x as u64, |mixed, _| {
        (mixed ^ mixed >> 7).wrapping_mul(31)
    }));
    steps(map, at)
}

/// A workload that runs `$program` on `compat::parallel`, and on `pathfinding`.
macro_rules! parallel_twins {
    ($name:literal, $count:literal, $side:literal, |$library:ident, $map:ident, $ends:pat_param| $program:expr) => {
        workload(
            Kind::ParallelCalls,
            $name,
            ($count, |seed| terrain($side, $side, 9, seed)),
            &[
                (Flatsearch, |$map| {
                    use flatsearch::compat::parallel as $library;
                    let $ends = ends($map);
                    $program
                }),
                (Pathfinding, |$map| {
                    use pathfinding::prelude as $library;
                    let $ends = ends($map);
                    $program
                }),
            ],
        )
    };
}

pub fn all() -> Vec<Workload> {
    vec![
        parallel_twins!(
            "terrain 300², `bfs`",
            1,
            300,
            |library, map, [start, goal]| {
                let path = library::bfs(
                    &start,
                    |&at| slow_steps(map, at).map(|(to, _)| to),
                    |&at| at == goal,
                );
                Some(path?.len() as u64)
            }
        ),
        parallel_twins!(
            "terrain 300², `dijkstra`",
            1,
            300,
            |library, map, [start, goal]| {
                Some(
                    library::dijkstra(&start, |&at| slow_steps(map, at), |&at| at == goal)?
                        .1
                        .into(),
                )
            }
        ),
        parallel_twins!(
            "terrain 300², `astar`",
            1,
            300,
            |library, map, [start, goal]| {
                let left = |at: &IVec2| (goal - *at).abs().element_sum() as u32;
                Some(
                    library::astar(&start, |&at| slow_steps(map, at), left, |&at| at == goal)?
                        .1
                        .into(),
                )
            }
        ),
        parallel_twins!(
            "500 terrains 8², quick closures, `dijkstra`",
            500,
            8,
            |library, map, [start, goal]| {
                Some(
                    library::dijkstra(&start, |&at| steps(map, at), |&at| at == goal)?
                        .1
                        .into(),
                )
            }
        ),
        both_ways!("2×2×2 cube, `[u8; 14]`", (1, |_| SOLVED), |&start| {
            from_fn([Hashed(start)], |cube, out| {
                twists(**cube)
                    .into_iter()
                    .for_each(|next| out.push((), Hashed(next)))
            })
        }),
        both_ways!(
            "9 pancakes, `Vec<u8>`",
            (1, |seed| shuffled(9, seed)),
            |stack| {
                from_fn([stack.clone()], |stack, out| {
                    flips(stack).for_each(|next| out.push((), next))
                })
            }
        ),
        both_ways!(
            "random 3000², flat",
            (1, |seed| Map::random(3000, 3000, 30, seed)),
            |map| map
        ),
        both_ways!(
            "500 random 20², flat",
            (500, |seed| Map::random(20, 20, 25, seed)),
            |map| map
        ),
    ]
}
