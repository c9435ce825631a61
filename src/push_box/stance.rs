//! A board as a search problem: a push costs one, and going round the box costs nothing.

use super::Board;
use super::floor::Spot;
use crate::grid::{Cell, Direction};
use crate::problem::{Problem, Successors, Weighted, ZeroOne};
use crate::state::State;

/// The state of a search over a [`Board`]: the box's cell, and the side of it that the player is on.
///
/// It means something only to its own board; see [`Board::box_cell`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stance(u32);

impl Stance {
    /// The board as given, before the player has come to the box. Spot zero is a wall, so this is no other.
    pub(super) const START: Self = Self(0);

    #[inline(always)]
    pub(super) fn new(box_at: Spot, side: Direction) -> Self {
        Self(box_at << 2 | side as u32)
    }

    #[inline(always)]
    fn spot(self) -> Spot {
        self.0 >> 2
    }

    /// The side of the box that the player is on, or `None` at the start.
    #[inline(always)]
    #[must_use]
    pub fn side(self) -> Option<Direction> {
        (self != Self::START).then_some(Direction::numbered(self.0 as usize))
    }
}

/// The bounds are the number of stances.
impl State for Stance {
    type Bounds = usize;

    #[inline(always)]
    fn flat_len(&count: &usize) -> Option<usize> {
        Some(count)
    }

    #[inline(always)]
    fn flat_index(&self, &count: &usize) -> Option<usize> {
        Some(self.0 as usize).filter(|&index| index < count)
    }
}

/// A move in a search over a [`Board`]. For single steps, see [`Solution::moves`](super::Solution::moves).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// The player walks to this side of the box.
    WalkTo(Direction),
    /// The player pushes the box this way.
    Push(Direction),
}

impl Board {
    /// Where the box is in `stance`, which must come from a search over this board.
    #[must_use]
    pub fn box_cell(&self, stance: Stance) -> Cell {
        self.floor.cell(self.box_spot(stance))
    }

    #[inline(always)]
    pub(super) fn box_spot(&self, stance: Stance) -> Spot {
        if stance == Stance::START { self.box_at } else { stance.spot() }
    }

    /// Whether the box can be pushed from `side`, and the stance after that.
    #[inline(always)]
    pub(super) fn push_from(&self, box_at: Spot, side: Direction) -> (bool, Stance) {
        let ahead = self.floor.step(box_at, side.opposite());
        (self.floor.is_open(ahead), Stance::new(ahead, side))
    }

    /// A side of the box that the player can reach from the start. The rest are free moves from there.
    #[cold]
    pub(super) fn first_side(&self) -> Option<Direction> {
        self.floor.nearest_side(self.player, self.box_at)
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

    #[inline(always)]
    fn is_goal(&self, &stance: &Stance) -> bool {
        self.box_spot(stance) == self.target
    }

    #[inline(always)]
    fn successors(&self, &stance: &Stance, out: &mut impl Successors<Action, Stance>) {
        let Some(side) = stance.side() else {
            if let Some(side) = self.first_side() {
                out.push(Action::WalkTo(side), Stance::new(self.box_at, side));
            }
            return;
        };
        let (legal, pushed) = self.push_from(stance.spot(), side);
        out.push_if(legal, Action::Push(side.opposite()), pushed);
        // One free move is enough: the sides within reach form a ring.
        let next = self.sides.next(stance.spot(), side);
        out.push_if(next != side, Action::WalkTo(next), Stance::new(stance.spot(), next));
    }
}

impl Weighted for Board {
    type Cost = ZeroOne;

    #[inline(always)]
    fn cost(&self, _: &Stance, action: &Action, _: &Stance) -> ZeroOne {
        matches!(action, Action::Push(_)).into()
    }
}
