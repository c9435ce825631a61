//! Flat states with costs: 0-1 BFS, Dijkstra, A* and distance fields.

use super::Runner::{Flatsearch, Hand, Pathfinding};
use super::maps::Map;
use super::spaces::{BoxAndPlayer, Terrain, Walk};
use super::{Answer, Kind, Solver, Workload, hand, peer, workload};
use flatsearch::{
    Cost, Distances, Problem, Search, State, Successors, Weighted, ZeroOne, dijkstra, from_fn,
    zero_one_bfs,
};
use pathfinding::prelude as pf;
use std::ops::Range;

impl Weighted for Map {
    type Cost = u32;

    fn cost(&self, _: &u32, (): &(), &to: &u32) -> u32 {
        self.tolls[to as usize]
    }
}

pub fn closure(map: &Map) -> impl Weighted<State = u32, Cost = ZeroOne> {
    from_fn([map.start], |&at, out| {
        for to in map.beside(at) {
            out.push_if(map.cells()[to as usize], (), to);
        }
    })
    .within(map.bounds())
    .goal(|&at| at == map.goal)
    .with_cost(|_, (), &to| ZeroOne::from(map.tolls[to as usize] == 1))
}

impl Problem for BoxAndPlayer {
    type State = (u32, u32);
    type Move = ZeroOne;

    fn bounds(&self) -> (Range<u32>, Range<u32>) {
        (self.map.bounds(), self.map.bounds())
    }

    fn starts(&self) -> impl IntoIterator<Item = (u32, u32)> {
        [(self.box_at, self.player)]
    }

    fn is_goal(&self, &(box_at, _): &(u32, u32)) -> bool {
        box_at == self.target
    }

    fn successors(
        &self,
        &(box_at, player): &(u32, u32),
        out: &mut impl Successors<ZeroOne, (u32, u32)>,
    ) {
        let open = self.map.cells();
        for to in self.map.beside(player) {
            if to == box_at {
                out.push_if(
                    open[(2 * to - player) as usize],
                    ZeroOne::One,
                    (2 * to - player, to),
                );
            } else {
                out.push_if(open[to as usize], ZeroOne::Zero, (box_at, to));
            }
        }
    }
}

impl Weighted for BoxAndPlayer {
    type Cost = ZeroOne;

    fn cost(&self, _: &(u32, u32), &cost: &ZeroOne, _: &(u32, u32)) -> ZeroOne {
        cost
    }
}

fn pairs_dijkstra(map: &Map) -> Answer {
    let side = map.cols as i32;
    let [start, goal] = [map.start, map.goal].map(|at| map.cell(at));
    let walk = from_fn(
        [(start.row as i32, start.col as i32)],
        |&(row, col), out| {
            for (row, col) in [
                (row - 1, col),
                (row, col + 1),
                (row + 1, col),
                (row, col - 1),
            ] {
                let at = (row * side + col) as usize;
                out.push_if(map.cells()[at], map.tolls[at], (row, col));
            }
        },
    )
    .within((0..side, 0..side))
    .goal(|&at| at == (goal.row as i32, goal.col as i32))
    .with_cost(|_, &toll, _| toll);
    Search::dijkstra(&walk).cost()
}

/// The Manhattan distance to the goal, which lies below and to the right of every open cell.
pub fn steps_left(map: &Map) -> impl Fn(u32) -> u32 {
    let cols = map.cols;
    let goal = map.goal / map.cols + map.goal % map.cols;
    move |at| goal - (at / cols + at % cols)
}

fn total<S: State>(field: &Distances<S>) -> Answer {
    Some(field.iter().map(|(_, cost)| cost).sum())
}

pub fn terrain(rows: usize, cols: usize, most: usize, seed: u64) -> Map {
    Map::random(rows, cols, 10, seed).with_tolls(1..=most, seed)
}

/// A workload on maps with tolls, which `pathfinding` answers with Dijkstra's algorithm.
fn tolled(
    kind: Kind,
    name: &'static str,
    maps: (u64, fn(u64) -> Map),
    ours: fn(&Map) -> Answer,
    by_hand: fn(&Map) -> Answer,
) -> Workload {
    workload(
        kind,
        name,
        maps,
        &[
            (Flatsearch, ours),
            (Pathfinding, |map| peer::dijkstra(&Terrain(map))),
            (Hand, by_hand),
        ],
    )
}

fn zero_one() -> Vec<Workload> {
    let path = |name, maps| {
        tolled(
            Kind::ZeroOne,
            name,
            maps,
            |map| zero_one_bfs(&closure(map)).map(|path| path.cost()),
            |map| hand::zero_one::<true>(&Terrain(map)),
        )
    };
    let large: (u64, fn(u64) -> Map) = (1, |seed| {
        Map::random(1000, 1000, 10, seed).with_tolls(0..=1, seed)
    });
    vec![
        path("0-1 grid 1000², path, `from_fn`", large),
        tolled(
            Kind::ZeroOne,
            "0-1 grid 1000², cost, `from_fn`",
            large,
            |map| Search::zero_one_bfs(&closure(map)).cost(),
            |map| hand::zero_one::<false>(&Terrain(map)),
        ),
        path(
            "300 0-1 grids 30², path",
            (300, |seed| {
                Map::random(30, 30, 10, seed).with_tolls(0..=1, seed)
            }),
        ),
        workload(
            Kind::ZeroOne,
            "40 (box, player) boards 20², cost, trait, tuples",
            (40, |seed| BoxAndPlayer::new(20, seed)),
            &[
                (Flatsearch, |board| Search::zero_one_bfs(board).cost()),
                (Pathfinding, peer::dijkstra),
                (Hand, hand::zero_one::<false>),
            ],
        ),
    ]
}

fn best_first() -> Vec<Workload> {
    let path = |name, maps| {
        let ours = |map: &Map| Search::dijkstra(map).path().map(|path| path.cost());
        tolled(Kind::Dijkstra, name, maps, ours, |map| {
            hand::astar::<true>(&Terrain(map), |_| 0)
        })
    };
    let astar = |name, maps| {
        let ours = |map: &Map| {
            let heuristic = steps_left(map);
            Search::astar(map, |&at| heuristic(at))
                .path()
                .map(|path| path.cost())
        };
        let theirs = |map: &Map| peer::astar(&Terrain(map), steps_left(map));
        let by_hand = |map: &Map| hand::astar::<true>(&Terrain(map), steps_left(map));
        workload(
            Kind::AStar,
            name,
            maps,
            &[(Flatsearch, ours), (Pathfinding, theirs), (Hand, by_hand)],
        )
    };
    let large: (u64, fn(u64) -> Map) = (1, |seed| terrain(1000, 1000, 9, seed));
    let small: (u64, fn(u64) -> Map) = (200, |seed| terrain(30, 30, 9, seed));
    vec![
        path("terrain 1000², costs to 9, path, trait", large),
        tolled(
            Kind::Dijkstra,
            "terrain 1000², cost, `from_fn`, `(i32, i32)`",
            large,
            pairs_dijkstra,
            |map| hand::astar::<false>(&Terrain(map), |_| 0),
        ),
        path(
            "terrain 500², costs to a million, path",
            (1, |seed| terrain(500, 500, 1_000_000, seed)),
        ),
        path("200 terrains 30², path", small),
        astar("terrain 1000², path", large),
        astar("200 terrains 30², path", small),
        astar(
            "8 random 500², unit costs, path",
            (8, |seed| {
                Map::random(500, 500, 30, seed).with_tolls(1..=1, seed)
            }),
        ),
    ]
}

fn distances() -> Vec<Workload> {
    let field = |name, maps: (u64, fn(u64) -> Map)| {
        let ours = |map: &Map| total(&Search::bfs(map).distances());
        let theirs = |map: &Map| peer::distances(&Walk(map));
        let by_hand = |map: &Map| hand::bfs_distances(&Walk(map));
        workload(
            Kind::Distances,
            name,
            maps,
            &[(Flatsearch, ours), (Pathfinding, theirs), (Hand, by_hand)],
        )
    };
    vec![
        field(
            "64 maps 80×50, BFS",
            (64, |seed| Map::random(50, 80, 25, seed)),
        ),
        field(
            "random 1000², BFS",
            (1, |seed| Map::random(1000, 1000, 30, seed)),
        ),
        workload(
            Kind::Distances,
            "64 terrains 80×50, Dijkstra",
            (64, |seed| terrain(50, 80, 9, seed)),
            &[
                (Flatsearch, |map| total(&Search::dijkstra(map).distances())),
                (Pathfinding, |map| peer::distances(&Terrain(map))),
                (Hand, |map| hand::dijkstra_distances(&Terrain(map))),
            ],
        ),
    ]
}

/// Square roots of the tolls; and the number of the dearest tolls, with their sum to break ties.
fn other_costs() -> Vec<Workload> {
    fn priced<C: Cost>(map: &Map, price: impl Fn(u32) -> C) -> Option<C::Sum> {
        let walk = from_fn([map.start], |at, out| map.successors(at, out)).within(map.bounds());
        let walk = walk
            .goal(|at| map.is_goal(at))
            .with_cost(|_, (), &to| price(map.tolls[to as usize]));
        dijkstra(&walk).map(|path| path.cost())
    }
    fn theirs<C: Copy + Ord + pathfinding::num_traits::Zero>(
        map: &Map,
        price: impl Fn(u32) -> C + Copy,
    ) -> Option<C> {
        let next =
            |&at: &u32| peer::priced(&Terrain(map), at).map(move |(to, toll)| (to, price(toll)));
        pf::dijkstra(&map.start, next, |&at| at == map.goal).map(|(_, cost)| cost)
    }
    // `pathfinding` is faster with whole costs, so it counts in millionths.
    let floats: [Solver<Map>; 2] = [
        (Flatsearch, |map| {
            priced(map, |toll| f64::from(toll).sqrt()).map(|cost| cost.round() as u64)
        }),
        (Pathfinding, |map| {
            theirs(map, |toll| (1e6 * f64::from(toll).sqrt()) as u32)
                .map(|cost| (f64::from(cost) / 1e6).round() as u64)
        }),
    ];
    // `pathfinding` cannot add pairs, so it packs each into an integer.
    let pairs: [Solver<Map>; 2] = [
        (Flatsearch, |map| {
            priced(map, |toll| (toll / 9, toll)).map(|(dearest, sum)| dearest << 32 | sum)
        }),
        (Pathfinding, |map| {
            theirs(map, |toll| u64::from(toll / 9) << 32 | u64::from(toll))
        }),
    ];
    let maps: (u64, fn(u64) -> Map) = (1, |seed| terrain(500, 500, 9, seed));
    vec![
        workload(
            Kind::OtherCosts,
            "terrain 500², floats, path",
            maps,
            &floats,
        ),
        workload(
            Kind::OtherCosts,
            "terrain 500², pairs whose first part is mostly zero, path",
            maps,
            &pairs,
        ),
    ]
}

pub fn all() -> Vec<Workload> {
    [zero_one(), best_first(), other_costs(), distances()]
        .into_iter()
        .flatten()
        .collect()
}
