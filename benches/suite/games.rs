//! Eight-way trips over game maps, by A* and by jump points, with a workspace.

use super::Runner::{Flatsearch, GridPathfinding, OurAStar, Pathfinding};
use super::worlds::{World, caves, maze, rooms, scattered, streets};
use super::{Answer, Kind, Solver, Workload, workload};
use flatsearch::grid::{Cell, Grid, OctileMap};
use flatsearch::{Search, from_fn};
use grid_pathfinding::PathingGrid;
use grid_util::grid::ValueGrid;
use grid_util::point::Point;
use std::f64::consts::SQRT_2;
use std::hint::black_box;

/// The trips' lengths together, in thousandths.
pub fn total(world: &World, mut length: impl FnMut(Cell, Cell) -> Option<f64>) -> Answer {
    Some(
        world
            .trips
            .iter()
            .filter_map(|&(start, goal)| length(start, goal))
            .map(|length| (1000.0 * length).round() as u64)
            .sum(),
    )
}

/// Shows `visit` each step from the cell numbered `at`: whether it is legal, its length, and where it leads.
#[inline(always)]
fn steps<C: Copy>(
    open: &Grid<bool>,
    at: u32,
    [straight, diagonal]: [C; 2],
    mut visit: impl FnMut(bool, C, u32),
) {
    let cols = open.size().cols as u32;
    let open = open.as_slice();
    let sides = [at - cols, at + 1, at + cols, at - 1];
    let is_open = sides.map(|to| open[to as usize]);
    for side in 0..4 {
        let corner = sides[side] + sides[(side + 1) % 4] - at;
        visit(is_open[side], straight, sides[side]);
        visit(
            is_open[side] & is_open[(side + 1) % 4] & open[corner as usize],
            diagonal,
            corner,
        );
    }
}

/// A trip's ends as numbers, and the heuristic for a number.
#[inline(always)]
fn numbered(world: &World, start: Cell, goal: Cell) -> (u32, u32, impl Fn(&u32) -> f64) {
    let cols = world.open.size().cols as u32;
    let number = |cell: Cell| cell.row as u32 * cols + cell.col as u32;
    (number(start), number(goal), move |&at| {
        Cell::new((at / cols) as usize, (at % cols) as usize).octile_distance(goal)
    })
}

fn by_closure(world: &World) -> Answer {
    total(world, |start, goal| {
        let (start, goal, heuristic) = numbered(world, start, goal);
        let walk = from_fn([start], |&at, out| {
            steps(&world.open, at, [1.0, SQRT_2], |legal, length, to| {
                out.push_if(legal, length, to)
            })
        });
        let walk = walk
            .within(0..world.open.as_slice().len() as u32)
            .goal(|&at| at == goal)
            .weighted();
        Search::astar(walk, heuristic)
            .reuse(&mut world.workspace.borrow_mut())
            .path()
            .map(|path| path.cost())
    })
}

pub fn by_trip(world: &World) -> Answer {
    total(world, |start, goal| {
        let search = Search::astar(world.map.between(start, goal), |cell| {
            cell.octile_distance(goal)
        });
        search
            .reuse(&mut world.workspace.borrow_mut())
            .path()
            .map(|path| path.cost())
    })
}

pub fn by_jumps(world: &World) -> Answer {
    total(world, |start, goal| {
        Search::jump_points(world.map.between(start, goal))
            .reuse(&mut world.workspace.borrow_mut())
            .path()
            .map(|path| path.cost())
    })
}

/// `pathfinding` is twice as fast with whole costs as with floats. The ratio of these is √2 to ten digits.
const STRAIGHT: u64 = 80_782;
const DIAGONAL: u64 = 114_243;

pub fn by_peer(world: &World) -> Answer {
    let cols = world.open.size().cols as u32;
    total(world, |start, goal| {
        let (from, to, _) = numbered(world, start, goal);
        let successors = |&at: &u32| {
            let mut moves = [(0, 0); 8];
            let mut len = 0;
            steps(
                &world.open,
                at,
                [STRAIGHT, DIAGONAL],
                #[inline(always)]
                |legal, length, to| {
                    (moves[len % 8], len) = ((to, length), len + usize::from(legal))
                },
            );
            (0..len).map(move |place| moves[place % 8])
        };
        let heuristic = |&at: &u32| {
            let (rows, cols) = (
                (at / cols).abs_diff(goal.row as u32),
                (at % cols).abs_diff(goal.col as u32),
            );
            STRAIGHT * u64::from(rows.max(cols)) + (DIAGONAL - STRAIGHT) * u64::from(rows.min(cols))
        };
        let (cells, length) =
            pathfinding::prelude::astar(&from, successors, heuristic, |&at| at == to)?;
        let diagonals = (length - STRAIGHT * (cells.len() as u64 - 1)) / (DIAGONAL - STRAIGHT);
        Some((cells.len() as u64 - 1 - diagonals) as f64 + SQRT_2 * diagonals as f64)
    })
}

/// A world as `grid_pathfinding` holds it too, with the right length of each trip.
struct Both(World, PathingGrid, Vec<Option<f64>>);

impl Both {
    fn new(world: World) -> Self {
        let size = world.open.size();
        let mut grid = PathingGrid::new(size.cols, size.rows, false);
        // It is faster without.
        grid.improved_pruning = false;
        world
            .open
            .iter()
            .filter(|(_, open)| !**open)
            .for_each(|(cell, _)| grid.set(cell.col as i32, cell.row as i32, true));
        grid.generate_components();
        let lengths = world
            .trips
            .iter()
            .map(|&(start, goal)| Search::jump_points(world.map.between(start, goal)).cost())
            .collect();
        Self(world, grid, lengths)
    }

    /// It cuts corners, so its paths are only held to take no more steps than the right ones are long.
    fn by_grid_pathfinding(&self) -> Answer {
        let point = |cell: Cell| Point::new(cell.col as i32, cell.row as i32);
        let mut lengths = self.2.iter();
        total(&self.0, |start, goal| {
            let path = self
                .1
                .get_path_single_goal(point(start), point(goal), false);
            let length = *lengths.next()?;
            assert_eq!(
                path.map(|path| path.len() as f64 - 1.0 <= length.unwrap_or(0.0)),
                length.map(|_| true)
            );
            length
        })
    }
}

type Worlds<T> = (u64, fn(u64) -> T);

fn floats() -> Vec<Workload> {
    let row = |name, worlds: Worlds<World>, ours: fn(&World) -> Answer| {
        workload(
            Kind::Floats,
            name,
            worlds,
            &[(Flatsearch, ours), (Pathfinding, by_peer)],
        )
    };
    vec![
        row(
            "rooms 512², 20 long trips, `from_fn`",
            (1, |_| World::new(rooms(512), 20, 512)),
            by_closure,
        ),
        row(
            "rooms 512², 2,000 short trips, `from_fn`",
            (1, |_| World::new(rooms(512), 2000, 12)),
            by_closure,
        ),
        row(
            "maze 512², 10 long trips, `Trip`",
            (1, |_| World::new(maze(512), 10, 512)),
            by_trip,
        ),
        row(
            "maze 512², 2,000 short trips, `Trip`",
            (1, |_| World::new(maze(512), 2000, 12)),
            by_trip,
        ),
    ]
}

fn jump_points() -> Vec<Workload> {
    const SOLVERS: &[Solver<Both>] = &[
        (Flatsearch, |both| by_jumps(&both.0)),
        (Pathfinding, |both| by_peer(&both.0)),
        (GridPathfinding, Both::by_grid_pathfinding),
        (OurAStar, |both| by_trip(&both.0)),
    ];
    let usual =
        |name, worlds: Worlds<Both>| workload(Kind::JumpPoints, name, worlds, &SOLVERS[..3]);
    let other = |name, worlds: Worlds<Both>| workload(Kind::JumpPointLimits, name, worlds, SOLVERS);
    let build = |open: &Grid<bool>| {
        Some(
            black_box(OctileMap::from_grid(open, |&open| open))
                .size()
                .rows as u64,
        )
    };
    let set = |map: &std::cell::RefCell<OctileMap>| {
        let mut map = map.borrow_mut();
        let door = |n: usize| Cell::new(n * 37 % 512, n * 101 % 512);
        (0..1000).for_each(|n| map.set(door(n), n % 2 == 0));
        Some(map.is_open(door(998)).into())
    };
    vec![
        usual(
            "rooms 512², 20 trips",
            (1, |_| Both::new(World::new(rooms(512), 20, 512))),
        ),
        usual(
            "maze 512², 10 trips",
            (1, |_| Both::new(World::new(maze(512), 10, 512))),
        ),
        usual(
            "caves 512², 20 trips",
            (1, |_| Both::new(World::new(caves(512), 20, 512))),
        ),
        usual(
            "streets 512², 20 trips",
            (1, |_| Both::new(World::new(streets(512), 20, 512))),
        ),
        other(
            "single walls 512², 20 trips",
            (1, |_| Both::new(World::new(scattered(512), 20, 512))),
        ),
        other(
            "streets 512², 2,000 trips of a few cells",
            (1, |_| Both::new(World::new(streets(512), 2000, 5))),
        ),
        other(
            "rooms 512², 3 goals that are walled in",
            (1, |_| Both::new(World::new(rooms(512), 3, 512).walled_in())),
        ),
        other(
            "streets 4096², 2 trips",
            (1, |_| Both::new(World::new(streets(4096), 2, 4096))),
        ),
        workload(
            Kind::JumpPointLimits,
            "building a map of 512²",
            (1, |_| caves(512)),
            &[(Flatsearch, build)],
        ),
        workload(
            Kind::JumpPointLimits,
            "1,000 calls of `set`",
            (1, |_| World::new(caves(512), 0, 0).map.into()),
            &[(Flatsearch, set)],
        ),
    ]
}

pub fn all() -> Vec<Workload> {
    floats().into_iter().chain(jump_points()).collect()
}
