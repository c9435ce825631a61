//! Every cheapest path at once, and search from both ends.

use super::Runner::{Flatsearch, Pathfinding};
use super::maps::Map;
use super::spaces::{Terrain, Walk};
use super::{Answer, Kind, Workload, peer, workload};
use flatsearch::{Problem, Reversible, Search, Successors, bidirectional_bfs};
use pathfinding::prelude as pf;

impl Reversible for Map {
    fn goals(&self) -> impl IntoIterator<Item = u32> {
        [self.goal]
    }

    fn predecessors(&self, at: &u32, out: &mut impl Successors<(), u32>) {
        self.successors(at, out);
    }
}

fn count_paths(map: &Map) -> Answer {
    Search::dijkstra(map)
        .shortest_paths()
        .map(|all| all.paths().count() as u64)
}

fn count_bag(map: &Map) -> Answer {
    let (paths, _) = pf::astar_bag(
        &map.start,
        |&at| peer::priced(&Terrain(map), at),
        |_| 0,
        |&at| at == map.goal,
    )?;
    Some(paths.count() as u64)
}

fn meet(map: &Map) -> Answer {
    let next = |&at: &u32| peer::next(&Walk(map), at);
    peer::moves_in(pf::bfs_bidirectional(&map.start, &map.goal, next, next))
}

pub fn all() -> Vec<Workload> {
    vec![
        workload(
            Kind::Questions,
            "4 terrains 200², `shortest_paths` against `astar_bag`",
            (4, |seed| {
                Map::random(200, 200, 10, seed).with_tolls(1..=99, seed)
            }),
            &[(Flatsearch, count_paths), (Pathfinding, count_bag)],
        ),
        workload(
            Kind::Questions,
            "random 1000², bidirectional",
            (1, |seed| Map::random(1000, 1000, 30, seed)),
            &[
                (Flatsearch, |map| {
                    bidirectional_bfs(map).map(|path| path.cost())
                }),
                (Pathfinding, meet),
            ],
        ),
    ]
}
