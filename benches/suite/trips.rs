//! Many trips over one map: landmarks, both ends, weights, several goals, and sight.

use super::Runner::{Flatsearch, OurAStar, OurDijkstra, OurJumps, Pathfinding, Petgraph};
use super::games::{by_jumps, by_peer, by_trip, total};
use super::maps::Rng;
use super::networks::Network;
use super::worlds::{World, caves, maze, rooms, streets};
use super::{Answer, Kind, Workload, workload};
use flatsearch::grid::{Cell, Grid};
use flatsearch::{Landmarks, Search, from_fn};
use pathfinding::prelude as pf;
use std::hint::black_box;

const LANDMARKS: usize = 16;

fn guided(network: Network) -> (Network, Landmarks<u32>) {
    let landmarks = Landmarks::new(network.trip(0, 0), LANDMARKS).expect("its states are flat");
    (network, landmarks)
}

fn by_landmarks((network, landmarks): &(Network, Landmarks<u32>)) -> Answer {
    network.total(|start, goal, workspace| {
        Search::astar(network.trip(start, goal), landmarks.towards(&goal))
            .reuse(workspace)
            .path()
            .map(|path| path.cost())
    })
}

fn by_distance((network, _): &(Network, Landmarks<u32>)) -> Answer {
    network.total(|start, goal, workspace| {
        let search = Search::astar(network.trip(start, goal), |&at| network.distance(at, goal));
        search.reuse(workspace).path().map(|path| path.cost())
    })
}

fn by_their_astar((network, _): &(Network, Landmarks<u32>)) -> Answer {
    network.total(|start, goal, _| {
        let found = pf::astar(
            &start,
            |&at| network.out_of(at),
            |&at| network.distance(at, goal),
            |&at| at == goal,
        );
        found.map(|(_, cost)| cost.into())
    })
}

type Guided = (World, Landmarks<Cell, f64>);

fn landmarks_of(world: &World) -> Landmarks<Cell, f64> {
    let starts = from_fn(world.trips.iter().map(|trip| trip.0), |&cell, out| {
        flatsearch::Problem::successors(&world.map.between(cell, cell), &cell, out);
    });
    let steps = starts
        .within(world.map.size())
        .with_cost(|from, _, &to| from.octile_distance(to));
    Landmarks::new(steps, LANDMARKS).expect("cells are flat")
}

fn guided_world(open: Grid<bool>) -> Guided {
    let world = World::new(open, 50, 512);
    let landmarks = landmarks_of(&world);
    (world, landmarks)
}

fn by_guided_steps((world, landmarks): &Guided) -> Answer {
    total(world, |start, goal| {
        let search = Search::astar(world.map.between(start, goal), landmarks.towards(&goal));
        search
            .reuse(&mut world.workspace.borrow_mut())
            .path()
            .map(|path| path.cost())
    })
}

fn by_guided_jumps((world, landmarks): &Guided) -> Answer {
    total(world, |start, goal| {
        let search = Search::jump_points(world.map.between(start, goal)).guided_by(landmarks);
        search
            .reuse(&mut world.workspace.borrow_mut())
            .path()
            .map(|path| path.cost())
    })
}

fn landmarks() -> Vec<Workload> {
    let on_network = |name, make| {
        workload(
            Kind::Landmarks,
            name,
            (1, make),
            &[
                (Flatsearch, by_landmarks),
                (Pathfinding, by_their_astar),
                (OurAStar, by_distance),
            ],
        )
    };
    let on_map = |name, make: fn(u64) -> Guided| {
        workload(
            Kind::GuidedJumps,
            name,
            (1, make),
            &[
                (Flatsearch, by_guided_jumps),
                (OurJumps, |map| by_jumps(&map.0)),
            ],
        )
    };
    let build = |name, make: fn(u64) -> Network| {
        workload(
            Kind::BuildingLandmarks,
            name,
            (1, make),
            &[(Flatsearch, |network| {
                Landmarks::new(network.trip(0, 0), LANDMARKS)
                    .ok()
                    .map(|built| built.towards(&1)(&0))
            })],
        )
    };
    vec![
        on_network("terrain 1024², 20 trips", |_| {
            guided(Network::terrain(1024))
        }),
        on_network("roads, 250,000 crossings, 20 trips", |_| {
            guided(Network::roads(500))
        }),
        workload(
            Kind::Landmarks,
            "rooms 512², 50 trips",
            (1, |_| guided_world(rooms(512))),
            &[
                (Flatsearch, by_guided_steps),
                (Pathfinding, |map| by_peer(&map.0)),
                (OurAStar, |map| by_trip(&map.0)),
            ],
        ),
        on_map("rooms 512², 50 trips", |_| guided_world(rooms(512))),
        on_map("maze 512², 50 trips", |_| guided_world(maze(512))),
        on_map("caves 512², 50 trips", |_| guided_world(caves(512))),
        on_map("streets 512², 50 trips", |_| guided_world(streets(512))),
        build("terrain 1024²", |_| Network::terrain(1024)),
        build("roads, 250,000 crossings", |_| Network::roads(500)),
        workload(
            Kind::BuildingLandmarks,
            "rooms 512²",
            (1, |_| World::new(rooms(512), 1, 512)),
            &[(Flatsearch, |world| {
                Some(landmarks_of(world).towards(&world.trips[0].1)(&world.trips[0].0) as u64)
            })],
        ),
    ]
}

fn by_both_ends(network: &Network) -> Answer {
    network.total(|start, goal, workspace| {
        Search::bidirectional_dijkstra(network.trip(start, goal))
            .reuse(workspace)
            .path()
            .map(|path| path.cost())
    })
}

fn by_their_ends(network: &Network) -> Answer {
    network.total(|start, goal, _| {
        let found = pf::dijkstra_bidirectional(
            &start,
            &goal,
            |&at| network.out_of(at),
            |&at| network.in_to(at),
        );
        found.map(|(_, cost)| cost.into())
    })
}

fn both_ends() -> Vec<Workload> {
    type Both = (Network, petgraph::Graph<(), u32>);
    fn both(network: Network) -> Both {
        let arcs = (0..network.len())
            .flat_map(|from| network.out_of(from).map(move |(to, cost)| (from, to, cost)));
        let graph = petgraph::Graph::from_edges(arcs);
        (network, graph)
    }
    let by_petgraph = |(network, graph): &Both| {
        network.total(|start, goal, _| {
            petgraph::algo::bidirectional_dijkstra(graph, start.into(), goal.into(), |arc| {
                *arc.weight()
            })
            .map(u64::from)
        })
    };
    let row = |name, make: fn(u64) -> Both| {
        workload(
            Kind::BidirectionalDijkstra,
            name,
            (1, make),
            &[
                (Flatsearch, |both| by_both_ends(&both.0)),
                (Pathfinding, |both| by_their_ends(&both.0)),
                (Petgraph, by_petgraph),
            ],
        )
    };
    vec![
        row("random graph of 200,000 nodes, 200 trips", |_| {
            both(Network::random(200_000))
        }),
        row("roads, 250,000 crossings, 20 trips", |_| {
            both(Network::roads(500))
        }),
    ]
}

/// The 24-puzzle: the tile in each place, of which zero is the blank.
type Tiles = [u8; 25];

fn slides(tiles: &Tiles) -> impl Iterator<Item = (Tiles, u32)> + use<> {
    let blank = tiles.iter().position(|&tile| tile == 0).unwrap_or(0);
    let tiles = *tiles;
    let ways = [
        (blank >= 5, blank.wrapping_sub(5)),
        (blank % 5 > 0, blank.wrapping_sub(1)),
        (blank % 5 < 4, blank + 1),
        (blank < 20, blank + 5),
    ];
    ways.into_iter().filter(|way| way.0).map(move |(_, to)| {
        let mut next = tiles;
        next.swap(blank, to);
        (next, 1)
    })
}

fn manhattan(tiles: &Tiles) -> u32 {
    let apart = |(place, &tile): (u8, &u8)| {
        u32::from(tile > 0)
            * u32::from((place / 5).abs_diff(tile / 5) + (place % 5).abs_diff(tile % 5))
    };
    (0..).zip(tiles).map(apart).sum()
}

fn scrambled(seed: u64) -> Tiles {
    let mut rng = Rng::new(seed);
    (0..200).fold(std::array::from_fn(|place| place as u8), |tiles, _| {
        slides(&tiles)
            .nth(rng.below(4))
            .map_or(tiles, |next| next.0)
    })
}

/// The paths may differ, but each has the parity of the shortest.
fn weighted(&start: &Tiles) -> Answer {
    let puzzle = from_fn([start], |tiles, out| {
        slides(tiles).for_each(|(next, cost)| out.push(cost, next))
    });
    let search = Search::astar(puzzle.goal(|tiles| tiles.is_sorted()).weighted(), manhattan);
    search.weight(3.0).path().map(|path| path.cost() % 2)
}

fn their_weighted(start: &Tiles) -> Answer {
    pf::astar(
        start,
        slides,
        |tiles| 3 * manhattan(tiles),
        |tiles| tiles.is_sorted(),
    )
    .map(|(_, cost)| u64::from(cost) % 2)
}

fn is_target(at: &u32) -> bool {
    at.wrapping_mul(0x9E37_79B9) < u32::MAX / 4000
}

fn three_nearest(network: &Network) -> Answer {
    network.total(|start, _, workspace| {
        let search = Search::dijkstra(network.from(start, is_target)).reuse(workspace);
        search.goal_paths().nth(2).map(|path| path.cost())
    })
}

/// A network, and for each trip the third nearest target.
fn with_thirds(mut network: Network) -> Network {
    let third = |start| {
        Search::dijkstra(network.from(start, is_target))
            .goal_paths()
            .nth(2)
            .map(|path| *path.goal())
    };
    network.trips = network
        .trips
        .iter()
        .filter_map(|&(start, _)| Some((start, third(start)?)))
        .collect();
    network
}

fn by_dijkstra(network: &Network) -> Answer {
    network.total(|start, goal, workspace| {
        Search::dijkstra(network.trip(start, goal))
            .reuse(workspace)
            .path()
            .map(|path| path.cost())
    })
}

fn with_fee(network: &Network) -> Answer {
    network.total(|start, goal, workspace| {
        let search = Search::dijkstra(network.trip(start, goal))
            .start_costs(|_| 7)
            .reuse(workspace);
        search.path().map(|path| path.cost() - 7)
    })
}

type Walked = (World, Vec<Vec<Cell>>);

fn walked(open: Grid<bool>) -> Walked {
    let world = World::new(open, 50, 512);
    let paths = world
        .trips
        .iter()
        .filter_map(|&(start, goal)| Search::jump_points(world.map.between(start, goal)).path());
    let paths = paths.map(|path| path.into_parts().0).collect();
    (world, paths)
}

fn others() -> Vec<Workload> {
    // Smoothing is timed against the searches that found its paths. Both give how many trips end at their goals.
    let smooth = |(world, paths): &Walked| {
        Some(
            paths
                .iter()
                .zip(&world.trips)
                .filter(|(path, trip)| world.map.smooth(path).last() == Some(&trip.1))
                .count() as u64,
        )
    };
    let search = |(world, _): &Walked| {
        let ends = |&&(start, goal): &&(Cell, Cell)| {
            let path = Search::jump_points(world.map.between(start, goal))
                .reuse(&mut world.workspace.borrow_mut())
                .path();
            path.is_some_and(|path| *path.goal() == goal)
        };
        Some(world.trips.iter().filter(ends).count() as u64)
    };
    let smoothing = |name, make: fn(u64) -> Walked| {
        workload(
            Kind::Games,
            name,
            (1, make),
            &[(Flatsearch, smooth), (OurJumps, search)],
        )
    };
    vec![
        workload(
            Kind::Games,
            "20 24-puzzles, `weight(3.0)`",
            (20, scrambled),
            &[(Flatsearch, weighted), (Pathfinding, their_weighted)],
        ),
        workload(
            Kind::Games,
            "terrain 512², 20 trips, `start_costs`",
            (1, |_| Network::terrain(512)),
            &[(Flatsearch, with_fee), (OurDijkstra, by_dijkstra)],
        ),
        workload(
            Kind::Games,
            "terrain 512², the three nearest targets against the third alone, `goal_paths`",
            (1, |_| with_thirds(Network::terrain(512))),
            &[(Flatsearch, three_nearest), (OurDijkstra, by_dijkstra)],
        ),
        smoothing("rooms 512², 50 paths, `smooth`", |_| walked(rooms(512))),
        smoothing("streets 512², 50 paths, `smooth`", |_| {
            walked(streets(512))
        }),
        smoothing("maze 512², 50 paths, `smooth`", |_| walked(maze(512))),
        workload(
            Kind::Games,
            "streets 512², 10,000 calls of `sees`",
            (1, |_| World::new(streets(512), 10_000, 30)),
            &[(Flatsearch, |world| {
                Some(
                    world
                        .trips
                        .iter()
                        .filter(|trip| world.map.sees(trip.0, trip.1))
                        .count() as u64,
                )
            })],
        ),
        workload(
            Kind::Games,
            "caves 512², `for_unit(3)`",
            (1, |_| World::new(caves(512), 0, 0)),
            &[(Flatsearch, |world| {
                Some(
                    black_box(world.map.for_unit(3))
                        .is_open(Cell::new(99, 99))
                        .into(),
                )
            })],
        ),
    ]
}

pub fn all() -> Vec<Workload> {
    [landmarks(), both_ends(), others()]
        .into_iter()
        .flatten()
        .collect()
}
