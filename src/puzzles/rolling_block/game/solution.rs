//! A way through a level.

use super::level::Level;
use super::position::{Move, Position};
use crate::puzzles::rolling_block::solution::draw_route;
use crate::puzzles::text::Drawing;
use alloc::vec::Vec;
use core::fmt;

/// The most cells that all the frames of a level with rules may have.
const MOST_CELLS_DRAWN: usize = 1 << 20;

/// A shortest solution, made by [`Level::solve`]. It prints as its moves, in the letters `UDLR` and `S`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution<'a> {
    pub(super) level: &'a Level,
    pub(super) moves: Vec<Move>,
}

impl Solution<'_> {
    /// The moves, in order.
    #[must_use]
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The position at the start, and then after each move.
    pub fn positions(&self) -> impl Iterator<Item = Position> + Clone {
        let start = self.level.start();
        core::iter::once(start).chain(self.moves.iter().scan(start, |position, &mv| {
            *position = Self::replay(self.level, *position, mv);
            Some(*position)
        }))
    }

    pub(super) fn replay(level: &Level, position: Position, mv: Move) -> Position {
        let from = if mv.turns {
            position.turned()
        } else {
            Some(position)
        };
        from.and_then(|from| level.after(from, mv.direction).ok())
            .expect("a path must be of its own level")
    }

    /// A [`picture`](Level::picture) of each position or, if that would be too long, one of the whole route.
    pub fn draw(&self) -> Drawing {
        let level = self.level;
        let size = self.level.board().size();
        let picture = level.picture(level.start());
        let after = self.moves.iter().zip(self.positions().skip(1));
        // One picture cannot show bridges change, so rules are worth many more frames.
        let most = match level.rules() {
            [] => Drawing::most_frames(size),
            _ => Some(MOST_CELLS_DRAWN / (size.rows * size.cols)),
        };
        if most.is_some_and(|most| self.moves.len() <= most) {
            return Drawing::frames(
                picture,
                after.map(|(mv, position)| (mv, level.picture(position))),
            );
        }
        draw_route(
            level.board(),
            picture,
            after.map(|(mv, position)| (mv.direction, position.piece)),
        )
    }
}

impl fmt::Display for Solution<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.moves.iter().try_for_each(|mv| mv.fmt(f))
    }
}
