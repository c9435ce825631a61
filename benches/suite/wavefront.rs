//! The wavefront. Its time includes building the lattice, from a closure.

use super::Runner::{Flatsearch, Hand, Pathfinding};
use super::maps::Map;
use super::spaces::{Jump, Walk};
use super::{Answer, Kind, Solver, Workload, hand, peer, workload};
use flatsearch::Search;
use flatsearch::grid::{Cell, Knight, Lattice, Piece, Route, Walker};

fn over<P: Piece<State = Cell>>(map: &Map, ask: impl Fn(&Route<'_, P>) -> Answer) -> Answer {
    let open = map.cells();
    let size = map.open.size();
    let lattice = Lattice::<P>::new(size, |cell| open[cell.row * size.cols + cell.col]);
    ask(&lattice.route([map.cell(map.start)], [map.cell(map.goal)]))
}

fn cost<P: Piece<State = Cell>>(map: &Map) -> Answer {
    over::<P>(map, |route| Search::wavefront(route).cost())
}

fn path<P: Piece<State = Cell>>(map: &Map) -> Answer {
    over::<P>(map, |route| {
        Search::wavefront(route).path().map(|path| path.cost())
    })
}

fn distances(map: &Map) -> Answer {
    over::<Walker>(map, |route| {
        Some(
            Search::wavefront(route)
                .distances()
                .iter()
                .map(|(_, cost)| cost)
                .sum(),
        )
    })
}

const WALKS: Solver<Map> = (Pathfinding, |map| peer::bfs(&Walk(map)));
const JUMPS: Solver<Map> = (Pathfinding, |map| peer::bfs(&Jump(map)));

const WALKER_COST: &[Solver<Map>] = &[
    (Flatsearch, cost::<Walker>),
    WALKS,
    (Hand, |map| hand::bfs_cost(&Walk(map))),
];
const WALKER_PATH: &[Solver<Map>] = &[
    (Flatsearch, path::<Walker>),
    WALKS,
    (Hand, |map| hand::bfs_path(&Walk(map))),
];
const KNIGHT_COST: &[Solver<Map>] = &[
    (Flatsearch, cost::<Knight>),
    JUMPS,
    (Hand, |map| hand::bfs_cost(&Jump(map))),
];
const KNIGHT_PATH: &[Solver<Map>] = &[
    (Flatsearch, path::<Knight>),
    JUMPS,
    (Hand, |map| hand::bfs_path(&Jump(map))),
];
const FIELD: &[Solver<Map>] = &[
    (Flatsearch, distances),
    (Pathfinding, |map| peer::distances(&Walk(map))),
    (Hand, |map| hand::bfs_distances(&Walk(map))),
];

pub fn all() -> Vec<Workload> {
    let large: (u64, fn(u64) -> Map) = (2, |seed| {
        Map::random(1000, 1000, 25 + 8 * seed as usize, seed)
    });
    let small: (u64, fn(u64) -> Map) = (36, |seed| {
        Map::random(100, 100, 25 + seed as usize % 9, seed)
    });
    let random = Kind::Wavefront;
    let other = Kind::WavefrontLimits;
    vec![
        workload(random, "2 maps 1000², `Walker`, cost", large, WALKER_COST),
        workload(random, "2 maps 1000², `Knight`, cost", large, KNIGHT_COST),
        workload(random, "2 maps 1000², `Walker`, path", large, WALKER_PATH),
        workload(random, "2 maps 1000², `Knight`, path", large, KNIGHT_PATH),
        workload(random, "36 maps 100², `Walker`, cost", small, WALKER_COST),
        workload(random, "36 maps 100², `Knight`, cost", small, KNIGHT_COST),
        workload(random, "36 maps 100², `Walker`, path", small, WALKER_PATH),
        workload(random, "36 maps 100², `Knight`, path", small, KNIGHT_PATH),
        workload(
            other,
            "open 1000², cost",
            (1, |seed| Map::random(1000, 1000, 0, seed)),
            WALKER_COST,
        ),
        workload(
            other,
            "4 mazes 701², cost",
            (4, |seed| Map::maze(701, seed)),
            WALKER_COST,
        ),
        workload(
            other,
            "one corridor 1001², cost",
            (1, |_| Map::lane(1001, 1)),
            WALKER_COST,
        ),
        workload(
            other,
            "one corridor 1001², path",
            (1, |_| Map::lane(1001, 1)),
            WALKER_PATH,
        ),
        workload(
            other,
            "64 maps 80×50, distances",
            (64, |seed| Map::random(50, 80, 25, seed)),
            FIELD,
        ),
    ]
}
