//! Programs as people write them for `pathfinding`. Each runs on it and on `compat`, with nothing else changed.

use super::Runner::{Flatsearch, Pathfinding};
use super::hashed::{flips, shuffled, turns};
use super::maps::{Map, Rng};
use super::weighted::terrain;
use super::{Kind, Workload, workload};
use glam::IVec2;
use std::collections::BTreeSet;

/// A workload that runs `$program` with `$library` standing for each library in turn.
macro_rules! twins {
    ($name:literal, $($rest:tt)+) => {
        twins!(in Kind::Plain, $name, $($rest)+)
    };
    (in $kind:expr, $name:expr, $instances:expr, |$library:ident, $instance:pat_param| $program:expr) => {
        workload(
            $kind,
            $name,
            $instances,
            &[
                (Flatsearch, |$instance| {
                    use flatsearch::compat as $library;
                    Some($program as u64)
                }),
                (Pathfinding, |$instance| {
                    use pathfinding::prelude as $library;
                    Some($program as u64)
                }),
            ],
        )
    };
}

pub(super) use twins;

const WAYS: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];

/// The toll of the cell at `at`, if it is open.
fn toll(map: &Map, at: IVec2) -> Option<u32> {
    let at = (at.y * map.cols as i32 + at.x) as usize;
    map.cells()[at].then(|| map.tolls[at])
}

pub fn ends(map: &Map) -> [IVec2; 2] {
    [map.start, map.goal].map(|at| IVec2::new((at % map.cols) as i32, (at / map.cols) as i32))
}

pub fn steps(map: &Map, at: IVec2) -> impl Iterator<Item = (IVec2, u32)> {
    WAYS.into_iter()
        .filter_map(move |way| Some((at + way, toll(map, at + way)?)))
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Reindeer {
    at: IVec2,
    facing: IVec2,
}

fn trots(map: &Map, Reindeer { at, facing }: Reindeer) -> Vec<(Reindeer, usize)> {
    let mut next = vec![
        (
            Reindeer {
                at,
                facing: facing.perp(),
            },
            1000,
        ),
        (
            Reindeer {
                at,
                facing: -facing.perp(),
            },
            1000,
        ),
    ];
    next.extend(toll(map, at + facing).map(|_| {
        (
            Reindeer {
                at: at + facing,
                facing,
            },
            1,
        )
    }));
    next
}

/// A boat is slow to board, and quick on cheap cells.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Traveller {
    OnFoot(IVec2),
    Afloat { at: IVec2, fuel: u8 },
}

fn travels(map: &Map, traveller: Traveller) -> Vec<(Traveller, u32)> {
    match traveller {
        Traveller::OnFoot(at) => steps(map, at)
            .map(|(to, toll)| (Traveller::OnFoot(to), toll))
            .chain([(Traveller::Afloat { at, fuel: 3 }, 5)])
            .collect(),
        Traveller::Afloat { at, fuel } => {
            let rows = steps(map, at).filter(|step| fuel > 0 && step.1 < 7);
            rows.map(|(at, _)| (Traveller::Afloat { at, fuel: fuel - 1 }, 1))
                .chain([(Traveller::OnFoot(at), 1)])
                .collect()
        }
    }
}

/// Each vehicle of a Rush Hour board: whether it lies along a row, that row or column, and its length.
const VEHICLES: [(bool, u8, u8); 10] = [
    (true, 2, 2),
    (false, 0, 2),
    (false, 3, 3),
    (false, 5, 3),
    (true, 0, 2),
    (true, 5, 3),
    (true, 4, 2),
    (false, 2, 2),
    (true, 3, 2),
    (false, 4, 2),
];

fn drives(places: [u8; 10]) -> impl Iterator<Item = [u8; 10]> {
    let cells = |car: usize, place: u8| {
        let (is_across, line, len) = VEHICLES[car];
        (place..place + len).fold(0u64, |cells, at| {
            cells
                | 1 << if is_across {
                    6 * line + at
                } else {
                    6 * at + line
                }
        })
    };
    let taken = (0..10).fold(0, |taken, car| taken | cells(car, places[car]));
    (0..20).filter_map(move |turn| {
        let car = turn / 2;
        let mut next = places;
        next[car] = places[car]
            .checked_add_signed([-1, 1][turn % 2])
            .filter(|place| place + VEHICLES[car].2 <= 6)?;
        (cells(car, next[car]) & taken & !cells(car, places[car]) == 0).then_some(next)
    })
}

/// Klotski: each cell has the shape whose top left is there (1 to 4), the rest of a piece (5), or nothing.
const KLOTSKI: [u8; 20] = [2, 4, 5, 2, 5, 5, 5, 5, 2, 3, 5, 2, 5, 1, 1, 5, 1, 0, 0, 1];

fn shoves(board: &[u8; 20]) -> Vec<[u8; 20]> {
    let mut next = Vec::new();
    for (at, &shape) in board
        .iter()
        .enumerate()
        .filter(|(_, shape)| (1..5).contains(*shape))
    {
        let (parts, rows, cols): (&[usize], _, _) = [
            (&[0][..], 1, 1),
            (&[0, 4], 2, 1),
            (&[0, 1], 1, 2),
            (&[0, 1, 4, 5], 2, 2),
        ][usize::from(shape) - 1];
        let ways = [
            (at >= 4, at.wrapping_sub(4)),
            (at / 4 + rows < 5, at + 4),
            (at % 4 > 0, at.wrapping_sub(1)),
            (at % 4 + cols < 4, at + 1),
        ];
        let mut lifted = *board;
        parts.iter().for_each(|part| lifted[at + part] = 0);
        for (_, to) in ways
            .into_iter()
            .filter(|&(fits, to)| fits && parts.iter().all(|part| lifted[to + part] == 0))
        {
            let mut moved = lifted;
            parts
                .iter()
                .for_each(|&part| moved[to + part] = if part == 0 { shape } else { 5 });
            next.push(moved);
        }
    }
    next
}

/// A 2×2×2 cube with one corner held still: each other corner's piece, and then its twist.
pub type Cube = [u8; 14];
pub const SOLVED: Cube = [0, 1, 2, 3, 4, 5, 6, 0, 0, 0, 0, 0, 0, 0];

pub fn twists(cube: Cube) -> [Cube; 6] {
    const FACES: [([usize; 4], [u8; 4]); 3] = [
        ([0, 1, 2, 3], [0; 4]),
        ([0, 3, 6, 4], [2, 1, 2, 1]),
        ([0, 4, 5, 1], [1, 2, 1, 2]),
    ];
    std::array::from_fn(|turn| {
        let (corners, twists) = FACES[turn / 2];
        let mut next = cube;
        for place in 0..4 {
            let (to, from) = (corners[place], corners[(place + 1 + 2 * (turn % 2)) % 4]);
            (next[to], next[7 + to]) = (cube[from], (cube[7 + from] + twists[place]) % 3);
        }
        next
    })
}

fn pours((small, big): (u32, u32), (few, many): (u32, u32)) -> [(u32, u32); 6] {
    let into_big = small.min(many - big);
    let into_small = big.min(few - small);
    [
        (few, big),
        (small, many),
        (0, big),
        (small, 0),
        (small - into_big, big + into_big),
        (small + into_small, big - into_small),
    ]
}

/// Each node's edges, to anywhere.
pub fn random_graph(nodes: usize, seed: u64) -> Vec<Vec<(usize, u64)>> {
    let mut rng = Rng::new(seed);
    (0..nodes)
        .map(|_| {
            (0..4)
                .map(|_| (rng.below(nodes), 1 + rng.below(1000) as u64))
                .collect()
        })
        .collect()
}

fn on_maps() -> Vec<Workload> {
    vec![
        twins!(
            "2,000 rooms 8², `IVec2`, `bfs`",
            (2000, |seed| terrain(8, 8, 9, seed)),
            |library, map| {
                let [start, goal] = ends(map);
                library::bfs(
                    &start,
                    |&at| steps(map, at).map(|step| step.0),
                    |&at| at == goal,
                )
                .map_or(0, |path| path.len())
            }
        ),
        twins!(
            "20 terrains 100², `IVec2`, `astar`",
            (20, |seed| terrain(100, 100, 9, seed)),
            |library, map| {
                let [start, goal] = ends(map);
                let left = |at: &IVec2| (goal - *at).abs().element_sum() as u32;
                library::astar(&start, |&at| steps(map, at), left, |&at| at == goal)
                    .map_or(0, |found| found.1)
            }
        ),
        twins!(
            "terrain 2300² (5 million states), `IVec2`, `dijkstra`",
            (1, |seed| terrain(2300, 2300, 9, seed)),
            |library, map| {
                let [start, goal] = ends(map);
                library::dijkstra(&start, |&at| steps(map, at), |&at| at == goal)
                    .map_or(0, |found| found.1)
            }
        ),
        twins!(
            "4 terrains 140², a struct that turns, `dijkstra`",
            (4, |seed| terrain(140, 140, 9, seed)),
            |library, map| {
                let [at, goal] = ends(map);
                library::dijkstra(
                    &Reindeer {
                        at,
                        facing: IVec2::X,
                    },
                    |&deer| trots(map, deer),
                    |deer| deer.at == goal,
                )
                .map_or(0, |found| found.1)
            }
        ),
        twins!(
            "terrain 200², an enum with data, `dijkstra`",
            (1, |seed| terrain(200, 200, 9, seed)),
            |library, map| {
                let [start, goal] = ends(map).map(Traveller::OnFoot);
                library::dijkstra(
                    &start,
                    |&traveller| travels(map, traveller),
                    |&at| at == goal,
                )
                .map_or(0, |found| found.1)
            }
        ),
        twins!(
            "20 terrains 100², `IVec2`, `dijkstra_all`",
            (20, |seed| terrain(100, 100, 9, seed)),
            |library, map| {
                library::dijkstra_all(&ends(map)[0], |&at| steps(map, at))
                    .values()
                    .map(|way| way.1)
                    .sum::<u32>()
            }
        ),
        twins!(
            "terrain 300², `[i16; 2]`, `dijkstra`",
            (1, |seed| terrain(300, 300, 9, seed)),
            |library, map| {
                let [start, goal] = ends(map).map(|at| [at.x as i16, at.y as i16]);
                let next = |&[x, y]: &[i16; 2]| {
                    steps(map, IVec2::new(x.into(), y.into()))
                        .map(|(to, toll)| ([to.x as i16, to.y as i16], toll))
                };
                library::dijkstra(&start, next, |&at| at == goal).map_or(0, |found| found.1)
            }
        ),
        twins!(
            "random graph of 200,000 nodes, `usize`, `dijkstra`",
            (1, |seed| random_graph(200_000, seed)),
            |library, graph| {
                library::dijkstra(&0, |&at| graph[at].iter().copied(), |&at| at == 1)
                    .map_or(0, |found| found.1)
            }
        ),
    ]
}

fn puzzles() -> Vec<Workload> {
    vec![
        twins!(
            "1,000 pairs of jugs (50 states), tuples, `bfs`",
            (1000, |seed| (7 + seed as u32 % 5, 13 + seed as u32 % 4 * 2)),
            |library, &sizes| {
                library::bfs(&(0, 0), |&jugs| pours(jugs, sizes), |jugs| jugs.1 == 1)
                    .map_or(0, |path| path.len())
            }
        ),
        twins!(
            "Rush Hour, `[u8; 10]`, `bfs_reach`",
            (1, |_| [1, 1, 0, 0, 0, 2, 0, 3, 0, 3]),
            |library, &start| { library::bfs_reach(start, |&places| drives(places)).count() }
        ),
        twins!(
            "Klotski, `[u8; 20]`, `bfs`",
            (1, |_| KLOTSKI),
            |library, start| library::bfs(start, shoves, |board| board[13] == 4)
                .map_or(0, |path| path.len())
        ),
        twins!(
            "2×2×2 cube (3.7 million states), `[u8; 14]`, `bfs_reach`",
            (1, |_| SOLVED),
            |library, &start| { library::bfs_reach(start, |&cube| twists(cube)).count() }
        ),
        twins!(
            "lock of 5 wheels, `String`, `bfs`",
            (1, |_| String::from("45654")),
            |library, goal| {
                library::bfs(
                    &"00000".to_string(),
                    |code| Vec::from_iter(turns(code)),
                    |code| code == goal,
                )
                .map_or(0, |path| path.len())
            }
        ),
        twins!(
            "4 stacks of 8 pancakes, `Vec<u8>`, `bfs`",
            (4, |seed| shuffled(8, seed)),
            |library, stack| {
                library::bfs(
                    stack,
                    |stack| Vec::from_iter(flips(stack)),
                    |stack| stack.is_sorted(),
                )
                .map_or(0, |path| path.len())
            }
        ),
        twins!(
            "12 errands, `(u8, BTreeSet<u8>)`, `dijkstra`",
            (1, |_| 12u8),
            |library, &count| {
                let visits = |(at, done): &(u8, BTreeSet<u8>)| {
                    let visit = |to: u8| {
                        (
                            (to, done.iter().copied().chain([to]).collect()),
                            1 + u32::from(at ^ to) * 37 % 23,
                        )
                    };
                    Vec::from_iter((0..count).filter(|to| !done.contains(to)).map(visit))
                };
                library::dijkstra(&(0, BTreeSet::new()), visits, |state| {
                    state.1.len() == usize::from(count)
                })
                .map_or(0, |found| found.1)
            }
        ),
    ]
}

/// The places at which the line that begins with the word `first` may end, each with the square of its slack.
fn line_ends(words: &[usize], first: usize) -> Vec<(usize, usize)> {
    const WIDTH: usize = 60;
    let mut ends = Vec::new();
    let mut used = 0;
    for (last, letters) in words.iter().enumerate().skip(first) {
        used += letters + 1;
        let Some(slack) = WIDTH.checked_sub(used) else {
            break;
        };
        ends.push((last + 1, slack * slack));
    }
    ends
}

fn words(seed: u64) -> Vec<usize> {
    let mut rng = Rng::new(seed);
    (0..20 + rng.below(60)).map(|_| 1 + rng.below(9)).collect()
}

/// Programs that make many searches of a few dozen states.
fn small() -> Vec<Workload> {
    vec![
        twins!(
            "1,000 paragraphs to wrap, `usize`, `dijkstra`",
            (1000, words),
            |library, words| {
                library::dijkstra(
                    &0,
                    |&first| line_ends(words, first),
                    |&end| end == words.len(),
                )
                .map_or(0, |found| found.1)
            }
        ),
        twins!(
            "1,000 networks of 30 nodes, `usize`, `dijkstra`",
            (1000, |seed| random_graph(30, seed)),
            |library, graph| {
                library::dijkstra(&0, |&at| graph[at].iter().copied(), |&at| at == 1)
                    .map_or(0, |found| found.1)
            }
        ),
        twins!(
            "2,000 rooms 8², `[i16; 2]`, `astar`",
            (2000, |seed| terrain(8, 8, 9, seed)),
            |library, map| {
                let [start, goal] = ends(map).map(|at| [at.x as i16, at.y as i16]);
                let next = |&[x, y]: &[i16; 2]| {
                    steps(map, IVec2::new(x.into(), y.into()))
                        .map(|(to, toll)| ([to.x as i16, to.y as i16], toll))
                };
                let left =
                    |&[x, y]: &[i16; 2]| u32::from(x.abs_diff(goal[0]) + y.abs_diff(goal[1]));
                library::astar(&start, next, left, |&at| at == goal).map_or(0, |found| found.1)
            }
        ),
    ]
}

pub fn all() -> Vec<Workload> {
    [on_maps(), puzzles(), small()]
        .into_iter()
        .flatten()
        .collect()
}
