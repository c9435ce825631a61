//! Moves written as letters, and what can be wrong with one.

use crate::geometry::Direction;
use core::fmt;

/// The first illegal move in a string of moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MoveError {
    /// Which move it is, from one.
    pub number: usize,
    /// How it was written.
    pub letter: char,
    /// Why it is illegal.
    pub fault: MoveFault,
}

/// The cause of a [`MoveError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MoveFault {
    /// The letter is not one of `UDLR` or `udlr`.
    UnknownLetter,
    /// The block, the player or the box would leave the board.
    OffBoard,
    /// Part of the block would be over a hole.
    Hole,
    /// The block would stand on a fragile tile.
    Fragile,
    /// The player would walk into a wall.
    Wall,
    /// The box would be pushed into a wall.
    BoxBlocked,
    /// A capital letter, with no box in the way.
    NothingToPush,
    /// A small letter, with the box in the way.
    UnmarkedPush,
}

impl fmt::Display for MoveFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::UnknownLetter => "a move is one of U, D, L and R",
            Self::OffBoard => "it would go over the edge of the board",
            Self::Hole => "the block would fall into a hole",
            Self::Fragile => "the block would stand on a fragile tile",
            Self::Wall => "the player would walk into a wall",
            Self::BoxBlocked => "the box would be pushed into a wall",
            Self::NothingToPush => "a capital letter is a push, but the box is not there",
            Self::UnmarkedPush => "a small letter is a walk, but the box is in the way; a push is a capital",
        })
    }
}

impl fmt::Display for MoveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "move {} ({:?}) is illegal: {}", self.number, self.letter, self.fault)
    }
}

impl core::error::Error for MoveError {}

/// Applies each letter in turn, skipping white space and commas. `apply` is also told if it is a capital.
pub fn play_letters<S>(
    start: S,
    letters: &str,
    apply: impl Fn(S, Direction, bool) -> Result<S, MoveFault>,
) -> Result<S, MoveError> {
    let letters = letters.chars().filter(|&letter| !letter.is_whitespace() && letter != ',');
    letters.zip(1..).try_fold(start, |position, (letter, number)| {
        Direction::from_letter(letter)
            .ok_or(MoveFault::UnknownLetter)
            .and_then(|direction| apply(position, direction, letter.is_ascii_uppercase()))
            .map_err(|fault| MoveError { number, letter, fault })
    })
}
