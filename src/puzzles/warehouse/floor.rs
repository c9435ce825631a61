//! The floor as one flat array with walls all round it, and the player's walks over it.

use crate::grid::geometry::{Cell, Direction, Grid, Size};
use crate::grid::lattice::{Lattice, Walker};
use crate::problem::{Problem, Successors};
use crate::search::{Search, bfs};
use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

/// An index into the floor. The limit on a board's cells keeps four times this within a `u32`.
pub type Spot = u32;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Floor {
    pub size: Size,
    /// A row of wall above and below, and one wall between the end of a row and the start of the next.
    pub open: Vec<bool>,
    /// What a step in each direction adds to a spot, wrapping.
    offsets: [Spot; 4],
}

impl Floor {
    pub fn new<T>(tiles: &Grid<T>, is_open: impl Fn(&T) -> bool) -> Self {
        let size = tiles.size();
        let stride = size.cols + 1;
        let mut open = vec![false; (size.rows + 2) * stride + 1];
        for (open, row) in open[stride + 1..].chunks_mut(stride).zip(tiles.rows()) {
            for (open, tile) in open.iter_mut().zip(row) {
                *open = is_open(tile);
            }
        }
        let offset = |direction: Direction| {
            (direction.offset().0 * stride as isize + direction.offset().1) as Spot
        };
        Self {
            size,
            open,
            offsets: Direction::ALL.map(offset),
        }
    }

    pub fn stride(&self) -> usize {
        self.size.cols + 1
    }

    /// `cell` must be on the board.
    pub fn spot(&self, cell: Cell) -> Spot {
        ((cell.row + 1) * self.stride() + cell.col + 1) as Spot
    }

    /// `spot` must be on the board.
    pub fn cell(&self, spot: Spot) -> Cell {
        Cell::new(
            spot as usize / self.stride() - 1,
            spot as usize % self.stride() - 1,
        )
    }

    /// Whether `cell` is on the board and not a wall.
    pub fn contains(&self, cell: Cell) -> bool {
        self.size.contains(cell) && self.is_open(self.spot(cell))
    }

    #[inline]
    pub fn is_open(&self, spot: Spot) -> bool {
        self.open[spot as usize]
    }

    #[inline]
    pub fn step(&self, spot: Spot, direction: Direction) -> Spot {
        spot.wrapping_add(self.offsets[direction as usize])
    }

    /// A side of the box that the player can reach, if there is one.
    #[inline]
    pub fn reachable_side(&self, player: Spot, box_at: Spot) -> Option<Direction> {
        self.head_for(player, box_at)
            .or_else(|| self.nearest_side(player, box_at))
    }

    /// The side at which the player meets the box by always taking the step that leads most directly there, and never
    /// the one back. On open floor that mostly works, in a tenth of the time of a search.
    fn head_for(&self, mut player: Spot, box_at: Spot) -> Option<Direction> {
        use Direction::{Down, Left, Right, Up};
        let from = self.cell(player);
        let to = self.cell(box_at);
        let mut last = player;
        let (mut rows, mut cols) = (
            to.row as isize - from.row as isize,
            to.col as isize - from.col as isize,
        );
        for _ in 0..2 * from.manhattan(to) + 4 {
            let vertical = if rows < 0 { Up } else { Down };
            let horizontal = if cols < 0 { Left } else { Right };
            let (best, next) = if rows.abs() > cols.abs() {
                (vertical, horizontal)
            } else {
                (horizontal, vertical)
            };
            let is_free = |&way: &Direction| {
                self.is_open(self.step(player, way)) & (self.step(player, way) != last)
            };
            let way = [best, next, next.opposite()].into_iter().find(is_free)?;
            last = player;
            player = self.step(player, way);
            rows -= way.offset().0;
            cols -= way.offset().1;
            if player == box_at {
                return Some(way.opposite());
            }
        }
        None
    }

    /// The side of the box that is nearest to the player, if any can be reached.
    #[inline]
    pub fn nearest_side(&self, player: Spot, box_at: Spot) -> Option<Direction> {
        let player = self.cell(player);
        let box_at = self.cell(box_at);
        let mut map = Lattice::<Walker>::from_rows(self.size, |row, _, cells| {
            cells.copy_from_slice(
                &self.open[self.spot(Cell::new(row, 0)) as usize..][..cells.len()],
            );
        });
        map.set(box_at, false);
        let (end, _) =
            Search::wavefront(&map.route([player], box_at.neighbors())).nearest_goal()?;
        Direction::ALL
            .into_iter()
            .find(|&side| box_at.step(side) == end)
    }

    /// A shortest walk to one side of the box at `box_at`, which the player must be able to reach.
    pub fn walk(
        &self,
        player: Spot,
        box_at: Spot,
        side: Direction,
        has_box: impl Fn(Spot) -> bool,
    ) -> Vec<Direction> {
        let end = self.step(box_at, side);
        if player == end {
            return Vec::new();
        }
        // Most walks just round one corner of the box.
        for across in [side.turn_left(), side.turn_right()] {
            let corner = self.step(player, side);
            if player == self.step(box_at, across) && self.is_open(corner) && !has_box(corner) {
                return vec![side, across.opposite()];
            }
        }
        let walk = bfs(&Walk {
            floor: self,
            player,
            has_box,
            end,
        });
        walk.expect("the search sends the player only to sides within reach")
            .into_parts()
            .1
    }
}

/// The player's way to `end`, without moving a box.
struct Walk<'a, F> {
    floor: &'a Floor,
    player: Spot,
    has_box: F,
    end: Spot,
}

impl<F: Fn(Spot) -> bool> Problem for Walk<'_, F> {
    type State = Spot;
    type Move = Direction;

    fn bounds(&self) -> Range<Spot> {
        0..self.floor.open.len() as Spot
    }

    fn starts(&self) -> impl IntoIterator<Item = Spot> {
        [self.player]
    }

    #[inline]
    fn is_goal(&self, spot: &Spot) -> bool {
        *spot == self.end
    }

    #[inline]
    fn successors(&self, &spot: &Spot, out: &mut impl Successors<Direction, Spot>) {
        for direction in Direction::ALL {
            let next = self.floor.step(spot, direction);
            out.push_if(
                self.floor.is_open(next) & !(self.has_box)(next),
                direction,
                next,
            );
        }
    }
}
