//! A way to roll the block to the goal.

use super::{Block, Board};
use crate::grid::geometry::Direction;
use crate::puzzles::text::Drawing;
use alloc::vec::Vec;
use core::fmt::{self, Write};

/// A shortest solution, made by [`Board::solve`]. It prints as its moves, in the letters `UDLR`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution<'a> {
    pub(super) board: &'a Board,
    pub(super) positions: Vec<Block>,
    pub(super) moves: Vec<Direction>,
}

impl Solution<'_> {
    /// The rolls, in order.
    #[must_use]
    pub fn moves(&self) -> &[Direction] {
        &self.moves
    }

    /// Where the block is at the start, and then after each move.
    #[must_use]
    pub fn positions(&self) -> &[Block] {
        &self.positions
    }

    /// A picture of each position on a small board, or of the whole route on a large one.
    ///
    /// ```
    /// let board: flatsearch::rolling_block::Board = "X..O".parse()?;
    /// let drawing = board.solve().unwrap().draw().to_string();
    /// assert_eq!(drawing.trim_end(), "start   1 R     2 R\nX..O    .XXO    ...X");
    /// # Ok::<(), flatsearch::grid::BoardError>(())
    /// ```
    pub fn draw(&self) -> Drawing {
        let start = self.board.start();
        let mut picture = self.board.picture(start);
        let rolls = self.moves.iter().zip(&self.positions[1..]);
        if Drawing::most_frames(self.board.size()).is_some_and(|most| self.moves.len() <= most) {
            let frames = rolls.map(|(direction, &block)| (direction, self.board.picture(block)));
            return Drawing::frames(picture, frames);
        }
        for (direction, block) in rolls {
            block.cells().for_each(|cell| picture[cell] = direction.arrow());
        }
        start.cells().for_each(|cell| picture[cell] = 'X');
        picture[self.board.goal()] = 'O';
        Drawing::route("from X to O; an arrow is the way that the block rolled onto its cell", picture)
    }
}

impl fmt::Display for Solution<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.moves.iter().try_for_each(|direction| f.write_char(direction.letter()))
    }
}
