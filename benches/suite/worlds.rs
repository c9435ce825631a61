//! Seeded game maps, with trips across them. Each has a wall all round, so that no runner needs to check its edges.

use super::maps::{Map, Rng};
use flatsearch::grid::{Cell, Grid, OctileMap, Size};
use flatsearch::{Search, Workspace};
use std::cell::RefCell;

pub struct World {
    pub open: Grid<bool>,
    pub map: OctileMap,
    pub trips: Vec<(Cell, Cell)>,
    pub workspace: RefCell<Workspace>,
}

impl World {
    /// With `count` trips that can be made, whose ends lie at most `reach` rows and columns apart.
    pub fn new(inside: Grid<bool>, count: usize, reach: usize) -> Self {
        let Size { rows, cols } = inside.size();
        let mut rng = Rng::new(7);
        let open = Grid::from_fn(Size::new(rows + 2, cols + 2), |cell| {
            inside.get(cell.offset(-1, -1)) == Some(&true)
        });
        let map = OctileMap::from_grid(&open, |&open| open);
        let trip = || {
            let start = Cell::new(rng.below(rows), rng.below(cols));
            let [down, right] =
                [(); 2].map(|()| rng.below(2 * reach + 1) as isize - reach as isize);
            (start, start.offset(down, right))
        };
        // A short trip may not be a long way round.
        let most = if reach < rows {
            4.0 * reach as f64
        } else {
            f64::INFINITY
        };
        let can_be_made = |&(start, goal): &(Cell, Cell)| {
            Search::jump_points(map.between(start, goal))
                .max_cost(most)
                .cost()
                .is_some()
        };
        let trips = std::iter::repeat_with(trip)
            .filter(can_be_made)
            .take(count)
            .collect();
        Self {
            open,
            map,
            trips,
            workspace: RefCell::default(),
        }
    }

    /// With each goal walled in.
    pub fn walled_in(mut self) -> Self {
        for cell in self.trips.iter().flat_map(|(_, goal)| goal.neighbors8()) {
            self.open[cell] = false;
            self.map.set(cell, false);
        }
        self
    }
}

/// Square rooms, with a door in most walls.
pub fn rooms(side: usize) -> Grid<bool> {
    const ROOM: usize = 24;
    let mut rng = Rng::new(1);
    let mut open = Grid::from_fn(Size::new(side, side), |cell| {
        cell.row % ROOM > 0 && cell.col % ROOM > 0
    });
    for room in Size::new(side / ROOM, side / ROOM).cells() {
        let (row, col) = (room.row * ROOM, room.col * ROOM);
        for door in [
            Cell::new(row, col + 1 + rng.below(ROOM - 1)),
            Cell::new(row + 1 + rng.below(ROOM - 1), col),
        ] {
            open[door] = rng.below(5) > 0;
        }
    }
    open
}

/// A maze with thin walls, and corridors eight cells wide.
pub fn maze(side: usize) -> Grid<bool> {
    let plan = Map::maze(2 * (side / 9) + 1, 2);
    let shrunk = |place: usize| 2 + place / 9 * 2 + usize::from(place % 9 == 8);
    Grid::from_fn(Size::new(side, side), |cell| {
        plan.open[Cell::new(shrunk(cell.row), shrunk(cell.col))]
    })
}

/// Noise, magnified and then smoothed by majority vote.
pub fn caves(side: usize) -> Grid<bool> {
    let smooth = |open: Grid<bool>| {
        Grid::from_fn(open.size(), |cell| {
            open.neighbors8(cell).filter(|(_, open)| **open).count() + usize::from(open[cell]) >= 5
        })
    };
    let mut rng = Rng::new(3);
    let coarse = (0..4).fold(
        Grid::from_fn(Size::new(side / 4, side / 4), |_| rng.below(100) < 55),
        |open, _| smooth(open),
    );
    (0..4).fold(
        Grid::from_fn(Size::new(side, side), |cell| {
            coarse[Cell::new(cell.row / 4, cell.col / 4)]
        }),
        |open, _| smooth(open),
    )
}

/// Blocks of houses on a slanting plan, with here and there a square.
pub fn streets(side: usize) -> Grid<bool> {
    Grid::from_fn(Size::new(side, side), |Cell { row, col }| {
        let along = row + col / 6;
        let across = col + (side - row) / 6;
        let mut block = Rng::new((along / 40 * 1000 + across / 56) as u64);
        block.below(7) == 0 || along % 40 < 4 + block.below(8) || across % 56 < 4 + block.below(8)
    })
}

/// One cell in five is a wall.
pub fn scattered(side: usize) -> Grid<bool> {
    let mut rng = Rng::new(5);
    Grid::from_fn(Size::new(side, side), |_| rng.below(5) > 0)
}
