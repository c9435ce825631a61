//! Each function of `compat` against its namesake, on many small maps and on one large one.

use super::Runner::{Flatsearch, Pathfinding};
use super::maps::Map;
use super::plain::{ends, steps, twins};
use super::weighted::terrain;
use super::{Kind, Workload, workload};
use glam::IVec2;
use std::ops::Add;

/// Two workloads for `$program`: terrains of a `$small` side, and one of a `$large` side.
macro_rules! both_sizes {
    ($name:literal, $small:literal, $large:literal, |$library:ident, $map:ident, $ends:pat_param| $program:expr) => {[
        twins!(
            in Kind::SmallCalls,
            concat!($name, ", 500 terrains ", $small, "²"),
            (500, |seed| terrain($small, $small, 9, seed)),
            |$library, $map| {
                let $ends = ends($map);
                $program
            }
        ),
        twins!(
            in Kind::LargeCalls,
            concat!($name, ", terrain ", $large, "²"),
            (1, |seed| terrain($large, $large, 9, seed)),
            |$library, $map| {
                let $ends = ends($map);
                $program
            }
        ),
    ]};
}

fn beside(map: &Map, at: IVec2) -> impl Iterator<Item = IVec2> {
    steps(map, at).map(|(to, _)| to)
}

/// The steps down and to the right, which make no cycle.
fn onward(map: &Map, at: IVec2) -> impl Iterator<Item = (IVec2, u32)> {
    steps(map, at).filter(move |(to, _)| to.cmpge(at).all())
}

/// Each cell from which a step leads to `at`, with that step's cost.
fn steps_into(map: &Map, at: IVec2) -> impl Iterator<Item = (IVec2, u32)> {
    let toll = map.tolls[(at.y * map.cols as i32 + at.x) as usize];
    beside(map, at).map(move |from| (from, toll))
}

fn manhattan(from: IVec2, to: IVec2) -> u32 {
    (to - from).abs().element_sum() as u32
}

/// A cost that is no built-in number.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Pence(u32);

impl Add for Pence {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl flatsearch::compat::num_traits::Zero for Pence {
    fn zero() -> Self {
        Self(0)
    }

    fn is_zero(&self) -> bool {
        self.0 == 0
    }
}

fn without_costs() -> Vec<[Workload; 2]> {
    vec![
        both_sizes!("`bfs`", 8, 500, |library, map, [start, goal]| {
            library::bfs(&start, |&at| beside(map, at), |&at| at == goal)
                .map_or(0, |path| path.len())
        }),
        both_sizes!("`bfs_loop`", 8, 500, |library, map, [start, goal]| {
            let next = |&at: &IVec2| {
                onward(map, at)
                    .map(|(to, _)| to)
                    .chain((at == goal).then_some(start))
            };
            library::bfs_loop(&start, next).map_or(0, |path| path.len())
        }),
        both_sizes!("`bfs_reach`", 8, 500, |library, map, [start, _]| {
            library::bfs_reach(start, |&at| beside(map, at)).count()
        }),
        both_sizes!(
            "`bfs_bidirectional`",
            8,
            500,
            |library, map, [start, goal]| {
                let next = |&at: &IVec2| beside(map, at);
                library::bfs_bidirectional(&start, &goal, next, next).map_or(0, |path| path.len())
            }
        ),
        both_sizes!("`dfs`", 8, 500, |library, map, [start, goal]| {
            let corner = IVec2::new(start.x, goal.y);
            library::dfs(start, |&at| beside(map, at), |&at| at == corner)
                .map_or(0, |path| path.len())
        }),
        both_sizes!("`dfs_reach`", 8, 500, |library, map, [start, _]| {
            library::dfs_reach(start, |&at| beside(map, at)).count()
        }),
        both_sizes!("`iddfs`", 4, 9, |library, map, [start, goal]| {
            library::iddfs(start, |&at| beside(map, at), |&at| at == goal)
                .map_or(0, |path| path.len())
        }),
        both_sizes!("`count_paths`", 8, 500, |library, map, [start, _]| {
            // Few paths reach this goal, so their number fits, but every cell is searched.
            let next = |&at: &IVec2| onward(map, at).map(|(to, _)| to);
            library::count_paths(start, next, |&at| at == start + IVec2::new(3, 7))
        }),
    ]
}

fn with_costs() -> Vec<[Workload; 2]> {
    vec![
        both_sizes!("`dijkstra`", 8, 500, |library, map, [start, goal]| {
            library::dijkstra(&start, |&at| steps(map, at), |&at| at == goal)
                .map_or(0, |found| found.1)
        }),
        both_sizes!("`dijkstra`, a cost of one's own", 8, 500, |library,
                                                                map,
                                                                [
            start,
            goal,
        ]| {
            let next = |&at: &IVec2| steps(map, at).map(|(to, toll)| (to, Pence(toll)));
            library::dijkstra(&start, next, |&at| at == goal).map_or(0, |found| found.1.0)
        }),
        both_sizes!("`dijkstra_all`", 8, 500, |library, map, [start, goal]| {
            library::dijkstra_all(&start, |&at| steps(map, at))[&goal].1
        }),
        both_sizes!("`dijkstra_partial` and `build_path`", 8, 500, |library,
                                                                    map,
                                                                    [
            start,
            goal,
        ]| {
            let (parents, _) =
                library::dijkstra_partial(&start, |&at| steps(map, at), |&at| at == goal);
            library::build_path(&goal, &parents)
                .last()
                .map_or(0, |end| parents[end].1)
        }),
        both_sizes!("`dijkstra_reach`", 8, 500, |library, map, [start, _]| {
            library::dijkstra_reach(&start, |&at| steps(map, at))
                .map(|item| item.total_cost)
                .sum::<u32>()
        }),
        both_sizes!(
            "`dijkstra_bidirectional`",
            8,
            500,
            |library, map, [start, goal]| {
                library::dijkstra_bidirectional(
                    &start,
                    &goal,
                    |&at| steps(map, at),
                    |&at| steps_into(map, at),
                )
                .map_or(0, |found| found.1)
            }
        ),
        both_sizes!("`yen`", 5, 40, |library, map, [start, goal]| {
            let paths = library::yen(&start, |&at| steps(map, at), |&at| at == goal, 5);
            paths.iter().map(|found| found.1).sum::<u32>()
        }),
    ]
}

fn with_heuristics() -> Vec<[Workload; 2]> {
    vec![
        both_sizes!("`astar`", 8, 500, |library, map, [start, goal]| {
            library::astar(
                &start,
                |&at| steps(map, at),
                |&at| manhattan(at, goal),
                |&at| at == goal,
            )
            .map_or(0, |found| found.1)
        }),
        both_sizes!("`astar_bag`", 8, 500, |library, map, [start, goal]| {
            library::astar_bag(
                &start,
                |&at| steps(map, at),
                |&at| manhattan(at, goal),
                |&at| at == goal,
            )
            .map_or(0, |(paths, cost)| paths.take(10).count() as u32 + cost)
        }),
        both_sizes!(
            "`astar_bag_collect`",
            8,
            60,
            |library, map, [start, goal]| {
                library::astar_bag_collect(
                    &start,
                    |&at| steps(map, at),
                    |&at| manhattan(at, goal),
                    |&at| at == goal,
                )
                .map_or(0, |(paths, cost)| paths.len() as u32 + cost)
            }
        ),
        both_sizes!("`fringe`", 8, 150, |library, map, [start, goal]| {
            library::fringe(
                &start,
                |&at| steps(map, at),
                |&at| manhattan(at, goal),
                |&at| at == goal,
            )
            .map_or(0, |found| found.1)
        }),
        both_sizes!("`idastar`", 4, 9, |library, map, [start, goal]| {
            library::idastar(
                &start,
                |&at| steps(map, at),
                |&at| manhattan(at, goal),
                |&at| at == goal,
            )
            .map_or(0, |found| found.1)
        }),
    ]
}

pub fn all() -> Vec<Workload> {
    let pairs = [without_costs(), with_costs(), with_heuristics()]
        .into_iter()
        .flatten();
    let (mut small, large): (Vec<_>, Vec<_>) = pairs.map(|[small, large]| (small, large)).unzip();
    small.extend(large);
    small
}
