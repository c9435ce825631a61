//! A board as a search problem: a push costs one, and walking costs nothing.
//!
//! The sides of the box that the player can walk between are one state, so most cells have only one.

use super::Board;
use crate::grid::geometry::{Cell, Direction};
use crate::problem::{Problem, Successors, Weighted, ZeroOne};
use crate::puzzles::warehouse::Spot;
use crate::state::{Decode, State};

/// The state of a search over a [`Board`]: the box's cell, and the sides of it that the player can reach.
///
/// It means something only to its own board; see [`Board::box_cell`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stance(u32);

impl Stance {
    /// The board as given, before the player has come to the box. Spot zero is a wall, so this is no other.
    const START: Self = Self(0);

    #[inline]
    fn new(box_at: Spot, side: Direction) -> Self {
        Self(box_at << 2 | side as u32)
    }

    #[inline]
    fn spot(self) -> Spot {
        self.0 >> 2
    }

    /// The side of the box that the player is on, or that stands for all within reach. `None` at the start.
    #[inline]
    fn side(self) -> Option<Direction> {
        (self != Self::START).then_some(Direction::numbered(self.0 as usize))
    }
}

/// The bounds are the number of stances. The index is four times the box's place in the board, counted row by row with
/// a wall above and to the left, plus the number of a side; or zero at the start.
impl State for Stance {
    type Bounds = usize;

    #[inline]
    fn flat_len(&count: &usize) -> Option<usize> {
        Some(count)
    }

    #[inline]
    fn flat_index(&self, &count: &usize) -> Option<usize> {
        Some(self.0 as usize).filter(|&index| index < count)
    }
}

impl Decode for Stance {
    #[inline]
    fn from_flat_index(index: usize, &count: &usize) -> Option<Self> {
        u32::try_from(index)
            .ok()
            .filter(|_| index < count)
            .map(Self)
    }
}

/// A move in a search over a [`Board`]. For single steps, see [`Solution::moves`](super::Solution::moves).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// The player walks up to the box.
    Approach,
    /// The player walks round the box if need be, and pushes it this way.
    Push(Direction),
}

impl Board {
    /// Where the box is in `stance`, which must come from a search over this board.
    #[must_use]
    pub fn box_cell(&self, stance: Stance) -> Cell {
        self.floor.cell(self.box_spot(stance))
    }

    #[inline]
    fn box_spot(&self, stance: Stance) -> Spot {
        if stance == Stance::START {
            self.box_at
        } else {
            stance.spot()
        }
    }

    /// The stance with the box at `box_at` and the player on `side` of it.
    #[inline]
    fn stance(&self, box_at: Spot, side: Direction) -> Stance {
        Stance::new(box_at, self.sides.region(box_at, side))
    }

    /// Shows `visit` each push, for a player on `side`: whether it is legal, its way, and where the box ends.
    #[inline]
    pub(super) fn for_each_push(
        &self,
        box_at: Spot,
        side: Direction,
        mut visit: impl FnMut(bool, Direction, Spot),
    ) {
        let region = |side| self.sides.region(box_at, side);
        for way in Direction::ALL {
            let ahead = self.floor.step(box_at, way);
            visit(
                (region(way.opposite()) == region(side)) & self.sides.is_open(ahead),
                way,
                ahead,
            );
        }
    }

    /// A side of the box that the player can reach from the start.
    #[cold]
    #[inline]
    pub(super) fn first_side(&self) -> Option<Direction> {
        self.floor.reachable_side(self.player, self.box_at)
    }
}

impl Problem for Board {
    type State = Stance;
    type Move = Action;

    fn bounds(&self) -> usize {
        4 * self.floor.open.len()
    }

    fn starts(&self) -> impl IntoIterator<Item = Stance> {
        [Stance::START]
    }

    #[inline]
    fn is_goal(&self, &stance: &Stance) -> bool {
        self.box_spot(stance) == self.target
    }

    #[inline]
    fn successors(&self, &stance: &Stance, out: &mut impl Successors<Action, Stance>) {
        let Some(side) = stance.side() else {
            if let Some(side) = self.first_side() {
                out.push(Action::Approach, self.stance(self.box_at, side));
            }
            return;
        };
        self.for_each_push(stance.spot(), side, |legal, way, ahead| {
            out.push_if(legal, Action::Push(way), self.stance(ahead, way.opposite()))
        });
    }
}

impl Weighted for Board {
    type Cost = ZeroOne;

    #[inline]
    fn cost(&self, _: &Stance, action: &Action, _: &Stance) -> ZeroOne {
        matches!(action, Action::Push(_)).into()
    }
}
