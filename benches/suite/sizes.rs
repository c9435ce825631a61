//! Searches so small that setting up is most of the work, so narrow that a batch is one state, and so large
//! that no cache holds them.

use super::Runner::{Flatsearch, Hand, Pathfinding};
use super::maps::Map;
use super::spaces::{Terrain, Walk};
use super::weighted::{closure, steps_left, terrain};
use super::{Kind, Solver, Workload, hand, peer, workload};
use flatsearch::{astar, bfs, dijkstra, zero_one_bfs};

const BFS: &[Solver<Map>] = &[
    (Flatsearch, |map| bfs(map).map(|path| path.cost())),
    (Pathfinding, |map| peer::bfs(&Walk(map))),
    (Hand, |map| hand::bfs_path(&Walk(map))),
];

const ZERO_ONE: &[Solver<Map>] = &[
    (Flatsearch, |map| {
        zero_one_bfs(&closure(map)).map(|path| path.cost())
    }),
    (Pathfinding, |map| peer::dijkstra(&Terrain(map))),
    (Hand, |map| hand::zero_one::<true>(&Terrain(map))),
];

const DIJKSTRA: &[Solver<Map>] = &[
    (Flatsearch, |map| dijkstra(map).map(|path| path.cost())),
    (Pathfinding, |map| peer::dijkstra(&Terrain(map))),
    (Hand, |map| hand::astar::<true>(&Terrain(map), |_| 0)),
];

const ASTAR: &[Solver<Map>] = &[
    (Flatsearch, |map| {
        let heuristic = steps_left(map);
        astar(map, |&at| heuristic(at)).map(|path| path.cost())
    }),
    (Pathfinding, |map| {
        peer::astar(&Terrain(map), steps_left(map))
    }),
    (Hand, |map| {
        hand::astar::<true>(&Terrain(map), steps_left(map))
    }),
];

pub fn all() -> Vec<Workload> {
    let tiny: (u64, fn(u64) -> Map) = (5000, |seed| terrain(4, 4, 9, seed));
    let huge: (u64, fn(u64) -> Map) = (1, |seed| terrain(3200, 3200, 9, seed));
    let binary: (u64, fn(u64) -> Map) = (1, |seed| {
        Map::random(3200, 3200, 10, seed).with_tolls(0..=1, seed)
    });
    let corridor: (u64, fn(u64) -> Map) = (1, |seed| Map::lane(401, 1).with_tolls(1..=9, seed));
    vec![
        workload(Kind::Tiny, "5,000 terrains 4², BFS, path", tiny, BFS),
        workload(
            Kind::Tiny,
            "5,000 terrains 4², Dijkstra, path",
            tiny,
            DIJKSTRA,
        ),
        workload(
            Kind::Narrow,
            "corridor 401², Dijkstra, path",
            corridor,
            DIJKSTRA,
        ),
        workload(Kind::Narrow, "corridor 401², A-star, path", corridor, ASTAR),
        workload(Kind::Huge, "terrain 3200², BFS, path", huge, BFS),
        workload(Kind::Huge, "0-1 grid 3200², path", binary, ZERO_ONE),
        workload(Kind::Huge, "terrain 3200², Dijkstra, path", huge, DIJKSTRA),
        workload(Kind::Huge, "terrain 3200², A-star, path", huge, ASTAR),
    ]
}
