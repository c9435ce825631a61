//! A way to roll the block to the goal.

use super::block::{Block, direction_of};
use super::board::Board;
use crate::grid::geometry::{Direction, Grid};
use crate::puzzles::text::Drawing;
use crate::search::Search;
use alloc::vec::Vec;
use core::fmt::{self, Write};

/// A shortest solution, made by [`Board::solve`]. It prints as its moves, in the letters `UDLR`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution<'a> {
    board: &'a Board,
    positions: Vec<Block>,
    moves: Vec<Direction>,
}

impl Board {
    /// A solution with the fewest moves, or `None` if it is impossible. Linear in the cells.
    #[must_use]
    #[inline]
    pub fn solve(&self) -> Option<Solution<'_>> {
        let (positions, rolls) = Search::wavefront(&self.route()).path()?.into_parts();
        Some(Solution {
            board: self,
            positions,
            moves: rolls.into_iter().map(direction_of).collect(),
        })
    }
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
        let picture = self.board.picture(self.board.start());
        let rolls = self
            .moves
            .iter()
            .copied()
            .zip(self.positions[1..].iter().copied());
        if Drawing::most_frames(self.board.size()).is_some_and(|most| self.moves.len() <= most) {
            return Drawing::frames(
                picture,
                rolls.map(|(direction, block)| (direction, self.board.picture(block))),
            );
        }
        draw_route(self.board, picture, rolls)
    }
}

/// Draws on `picture` where each roll ends.
pub fn draw_route(
    board: &Board,
    mut picture: Grid<char>,
    rolls: impl Iterator<Item = (Direction, Block)>,
) -> Drawing {
    for (direction, block) in rolls {
        for cell in block.cells() {
            picture[cell] = direction.arrow();
        }
    }
    for cell in board.start().cells() {
        picture[cell] = 'X';
    }
    picture[board.goal()] = 'O';
    Drawing::route(
        "from X to O; an arrow is the way that the block rolled onto its cell",
        picture,
    )
}

impl fmt::Display for Solution<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.moves
            .iter()
            .try_for_each(|direction| f.write_char(direction.letter()))
    }
}
