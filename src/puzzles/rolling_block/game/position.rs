//! The state of the game, and a move in it.

use crate::grid::geometry::{Cell, Direction};
use crate::impl_state;
use crate::puzzles::rolling_block::{Block, Pose};
use core::fmt::{self, Write};

/// Where the block or its cubes are, and which bridges are open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// A bit for each bridge that is open.
    pub(super) bridges: u64,
    /// The row and column of the cube that waits.
    other: Option<(u32, u32)>,
    /// The block or, standing, the cube that moves.
    pub(super) piece: Block,
}

impl_state!(
    struct Position {
        bridges: u64,
        other: Option<(u32, u32)>,
        piece: Block,
    }
);

impl Position {
    pub(super) fn whole(block: Block, bridges: u64) -> Self {
        Self {
            bridges,
            other: None,
            piece: block,
        }
    }

    /// Two cubes, which join if they are side by side.
    #[inline]
    pub(super) fn split(moving: Cell, waiting: Cell, bridges: u64) -> Self {
        if moving.manhattan(waiting) == 1 {
            let pose = if moving.row == waiting.row {
                Pose::AlongRow
            } else {
                Pose::AlongColumn
            };
            return Self::whole(Block::new(moving.min(waiting), pose), bridges);
        }
        let other = Some((waiting.row as u32, waiting.col as u32));
        Self {
            bridges,
            other,
            piece: Block::new(moving, Pose::Standing),
        }
    }

    /// The block, unless it is split.
    #[inline]
    #[must_use]
    pub fn block(self) -> Option<Block> {
        self.other.is_none().then_some(self.piece)
    }

    /// If the block is split: the cube that moves, and the one that waits.
    #[inline]
    #[must_use]
    pub fn cubes(self) -> Option<[Cell; 2]> {
        self.other
            .map(|(row, col)| [self.piece.cell(), Cell::new(row as usize, col as usize)])
    }

    /// The one or two cells that the block or its cubes cover.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        self.piece
            .cells()
            .chain(self.cubes().map(|[_, waiting]| waiting))
    }

    /// Where the block rolls or the cube that moves steps, on any ground, and the cells that it lands on.
    #[inline]
    pub(super) fn moved(self, direction: Direction) -> (Self, [Cell; 2]) {
        match self.cubes() {
            Some([moving, waiting]) => (
                Self::split(moving.step(direction), waiting, self.bridges),
                [moving.step(direction); 2],
            ),
            None => {
                let block = self.piece.rolled(direction);
                (Self::whole(block, self.bridges), block.ends())
            }
        }
    }

    /// Whether the whole block is upright.
    #[inline]
    pub(super) fn stands(self) -> bool {
        self.other.is_none() & (self.piece.pose() == Pose::Standing)
    }

    /// This position with the other cube to move, if there is one.
    #[inline]
    pub(super) fn turned(self) -> Option<Self> {
        self.cubes()
            .map(|[moving, waiting]| Self::split(waiting, moving, self.bridges))
    }

    /// The same with any cubes in reading order. Turning is free, so a search needs only that one of the two.
    #[inline]
    pub(super) fn sorted(self) -> Self {
        self.turned()
            .filter(|turned| turned.piece < self.piece)
            .unwrap_or(self)
    }
}

/// A roll of the block, or a step of a cube. It prints as a letter of `UDLR`, after `S` if it turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    /// Whether the cube that was waiting is the one that moves.
    pub turns: bool,
    /// The way that it goes.
    pub direction: Direction,
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.turns { "S" } else { "" })?;
        f.write_char(self.direction.letter())
    }
}
