//! What can be known about a level before it is searched: its squares, and how far a lone box is from each goal.

use super::Position;
use crate::grid::geometry::{Cell, Direction};
use crate::puzzles::warehouse::{Floor, Sides, Spot};
use crate::search::{Search, from_fn::from_fn};
use alloc::vec;
use alloc::vec::Vec;

/// The number of a cell that the player could reach if there were no boxes. They count from one.
pub type Square = u16;

/// Stands for every other cell.
pub const WALL: Square = 0;

/// A box: four times its square, plus the first of its sides that the player could reach if it were alone. Pushing
/// other boxes never changes that.
pub type Crate = u16;

pub const UNREACHABLE: u16 = u16::MAX;

/// With more boxes than this, matching them takes too long, and each is only sent to its nearest goal.
const MOST_MATCHED: usize = 100;

#[derive(Clone, Debug)]
pub struct Analysis {
    /// By square: its cell, the squares beside it, and whether it is a goal.
    pub cells: Vec<Cell>,
    pub next: Vec<[Square; 4]>,
    pub is_goal: Vec<bool>,
    /// For a box on each square, the crate that it is with the player on each side.
    pub crates: Vec<[Crate; 4]>,
    /// By crate, the pushes to the nearest goal.
    pub nearest: Vec<u16>,
    /// By crate and then by goal, the pushes to it. It is empty if boxes are not matched.
    pub pushes: Vec<u16>,
    /// The player's square and the boxes, unless something out of the player's reach makes the level impossible.
    pub start: Option<(Square, Vec<Crate>)>,
}

#[inline]
pub fn square_of(a_box: Crate) -> usize {
    usize::from(a_box / 4)
}

impl Analysis {
    #[inline]
    pub fn new(floor: &Floor, start: &Position, goals: &[Cell]) -> Self {
        let player = floor.spot(start.player);
        let walk = from_fn([player], |&spot, out| {
            for next in Direction::ALL.map(|way| floor.step(spot, way)) {
                out.push_if(floor.is_open(next), (), next);
            }
        });
        let mut spots: Vec<Spot> = Search::bfs(walk.within(0..floor.open.len() as Spot))
            .layers()
            .flat_map(|(_, spots)| spots)
            .collect();
        spots.sort_unstable();
        let mut squares = vec![WALL; floor.open.len()];
        for (&spot, square) in spots.iter().zip(1..) {
            squares[spot as usize] = square;
        }
        let square = |spot: Spot| squares[spot as usize];
        let sides = Sides::new(floor);
        let crate_at = |spot, side| 4 * square(spot) + sides.region(spot, side) as Crate;

        let mut analysis = Self {
            cells: by_square(&spots, |spot| floor.cell(spot)),
            next: by_square(&spots, |spot| {
                Direction::ALL.map(|way| square(floor.step(spot, way)))
            }),
            is_goal: by_square(&spots, |spot| {
                goals.binary_search(&floor.cell(spot)).is_ok()
            }),
            crates: by_square(&spots, |spot| {
                Direction::ALL.map(|side| crate_at(spot, side))
            }),
            nearest: Vec::new(),
            pushes: Vec::new(),
            start: None,
        };
        analysis.measure();

        let is_shut_away = |cell: &&Cell| square(floor.spot(**cell)) == WALL;
        if start
            .boxes
            .iter()
            .filter(is_shut_away)
            .eq(goals.iter().filter(is_shut_away))
        {
            let spots = start.boxes.iter().map(|&cell| floor.spot(cell));
            let boxes = spots
                .filter(|&spot| square(spot) != WALL)
                .filter_map(|spot| Some(crate_at(spot, floor.nearest_side(player, spot)?)));
            analysis.start = Some((square(player), boxes.collect()));
        }
        analysis
    }

    #[inline]
    fn measure(&mut self) {
        let goals: Vec<usize> = (0..self.is_goal.len())
            .filter(|&square| self.is_goal[square])
            .collect();
        self.nearest = self.pushes_to(&goals);
        if goals.len() <= MOST_MATCHED {
            self.pushes = vec![UNREACHABLE; self.nearest.len() * goals.len()];
            for (column, goal) in goals.chunks(1).enumerate() {
                let pushes = self.pushes_to(goal);
                for (entry, pushes) in self.pushes[column..]
                    .iter_mut()
                    .step_by(goals.len())
                    .zip(pushes)
                {
                    *entry = pushes;
                }
            }
        }
    }

    /// By crate, the pushes to the nearest of `goals`, found by pulling a box away from them.
    #[inline]
    fn pushes_to(&self, goals: &[usize]) -> Vec<u16> {
        let pulls = from_fn(
            goals.iter().flat_map(|&goal| self.crates[goal]),
            |&a_box, out| {
                for side in 0..4 {
                    let to = usize::from(self.next[square_of(a_box)][side]);
                    out.push_if(
                        self.crates[square_of(a_box)][side] == a_box && self.next[to][side] != WALL,
                        (),
                        self.crates[to][side],
                    );
                }
            },
        );
        let mut pushes = vec![UNREACHABLE; 4 * self.next.len()];
        for (cost, crates) in Search::bfs(pulls.within(0..pushes.len() as Crate)).layers() {
            for a_box in crates {
                pushes[usize::from(a_box)] = cost as u16;
            }
        }
        pushes
    }

    /// The box on `square` after a push `way`, unless that is into a wall or where it could reach no goal.
    #[inline]
    pub fn pushed(&self, square: usize, way: usize) -> Option<Crate> {
        let to = usize::from(self.next[square][way]);
        Some(self.crates[to][way ^ 2])
            .filter(|&a_box| self.nearest[usize::from(a_box)] != UNREACHABLE)
    }
}

/// A value for the wall, and then one for each spot.
fn by_square<T: Default>(spots: &[Spot], value: impl Fn(Spot) -> T) -> Vec<T> {
    core::iter::once(T::default())
        .chain(spots.iter().map(|&spot| value(spot)))
        .collect()
}
