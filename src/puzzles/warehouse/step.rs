//! One step of the player's.

use super::Floor;
use crate::grid::geometry::{Cell, Direction};
use crate::puzzles::text::MoveFault;
use core::fmt;

/// One step of the player's. It prints as a letter of `udlr`, or of `UDLR` if it pushes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    /// The way that the player goes.
    pub direction: Direction,
    /// Whether a box goes too.
    pub pushes: bool,
}

impl Move {
    /// The move in LURD notation.
    #[must_use]
    pub const fn letter(self) -> char {
        if self.pushes {
            self.direction.letter()
        } else {
            self.direction.letter().to_ascii_lowercase()
        }
    }

    /// The steps of a `walk`, and then of the `push` that it leads to.
    pub(crate) fn walk_and_push(
        walk: alloc::vec::Vec<Direction>,
        push: Direction,
    ) -> impl Iterator<Item = Self> + Clone {
        walk.into_iter()
            .map(|direction| Self {
                direction,
                pushes: false,
            })
            .chain([Self {
                direction: push,
                pushes: true,
            }])
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(f)
    }
}

impl Floor {
    /// The move by which `player` goes in `direction`, if it is legal, and is a push just if it `is_capital`.
    pub fn judge(
        &self,
        player: Cell,
        direction: Direction,
        is_capital: Option<bool>,
        has_box: impl Fn(Cell) -> bool,
    ) -> Result<Move, MoveFault> {
        let ahead = player.step(direction);
        let pushes = has_box(ahead);
        let entered = if pushes { ahead.step(direction) } else { ahead };
        match (self.contains(entered), pushes, is_capital) {
            (false, ..) if !self.size.contains(entered) => Err(MoveFault::OffBoard),
            (false, true, _) => Err(MoveFault::BoxBlocked),
            (false, false, _) => Err(MoveFault::Wall),
            _ if has_box(entered) => Err(MoveFault::TwoBoxes),
            (true, true, Some(false)) => Err(MoveFault::UnmarkedPush),
            (true, false, Some(true)) => Err(MoveFault::NothingToPush),
            _ => Ok(Move { direction, pushes }),
        }
    }
}
