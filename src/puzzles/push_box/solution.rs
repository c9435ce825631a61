//! A solution, stored as its pushes alone: the walks between them can be quadratic in the cells.

use super::{Action, Board, Move, Position};
use crate::grid::geometry::Direction;
use crate::puzzles::text::Drawing;
use crate::puzzles::warehouse::draw_route;
use crate::search::{Search, zero_one_bfs};
use alloc::vec::Vec;
use core::fmt::{self, Write};

/// A solution with the fewest pushes, made by [`Board::solve`] or [`Board::solve_fewest_steps`]. It prints
/// as its moves, in LURD notation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution<'a> {
    pub(super) board: &'a Board,
    pub(super) pushes: Vec<Direction>,
}

impl Board {
    /// The fewest pushes that solve the board, or `None` if it is impossible. Linear in the cells.
    #[must_use]
    #[inline]
    pub fn min_pushes(&self) -> Option<u64> {
        // Every move but the first is a push, and counting moves is quicker.
        Search::bfs(self)
            .cost()
            .map(|moves| moves.saturating_sub(1))
    }

    /// A solution with the fewest pushes, or `None` if it is impossible. Linear in the cells.
    ///
    /// It may take more steps than it must; see [`solve_fewest_steps`](Self::solve_fewest_steps).
    #[must_use]
    #[inline]
    pub fn solve(&self) -> Option<Solution<'_>> {
        let pushes =
            zero_one_bfs(self)?
                .into_parts()
                .1
                .into_iter()
                .filter_map(|action| match action {
                    Action::Push(direction) => Some(direction),
                    Action::Approach => None,
                });
        Some(Solution {
            board: self,
            pushes: pushes.collect(),
        })
    }
}

impl Solution<'_> {
    /// The way that the box goes at each push.
    #[must_use]
    pub fn pushes(&self) -> &[Direction] {
        &self.pushes
    }

    /// Every step of the player's. Each walk is a shortest one, and is searched only when it is reached.
    pub fn moves(&self) -> impl Iterator<Item = Move> + Clone {
        let floor = &self.board.floor;
        let mut player = self.board.player;
        let mut box_at = self.board.box_at;
        self.pushes.iter().flat_map(move |&direction| {
            let walk = floor.walk(player, box_at, direction.opposite(), |spot| spot == box_at);
            player = box_at;
            box_at = floor.step(box_at, direction);
            Move::walk_and_push(walk, direction)
        })
    }

    /// The position at the start, and then after each move.
    pub fn positions(&self) -> impl Iterator<Item = Position> + Clone {
        core::iter::once(self.board.start()).chain(self.steps().map(|(_, position)| position))
    }

    fn steps(&self) -> impl Iterator<Item = (Move, Position)> + Clone {
        self.moves().scan(self.board.start(), |position, mv| {
            *position = position.after(mv);
            Some((mv, *position))
        })
    }

    /// A picture of each position on a small board, or of the whole route on a large one.
    ///
    /// ```
    /// let board: flatsearch::push_box::Board = "S.BT".parse()?;
    /// let drawing = board.solve().unwrap().draw().to_string();
    /// assert_eq!(drawing.trim_end(), "start   1 r     2 R\nS.BT    .SBT    ..S*");
    /// # Ok::<(), flatsearch::grid::BoardError>(())
    /// ```
    pub fn draw(&self) -> Drawing {
        let mut picture = self.board.picture(self.board.start());
        if Drawing::most_frames(self.board.size())
            .is_some_and(|most| self.moves().nth(most).is_none())
        {
            return Drawing::frames(
                picture,
                self.steps()
                    .map(|(mv, position)| (mv, self.board.picture(position))),
            );
        }
        draw_route(&mut picture, '.', self.board.start().player, self.moves());
        Drawing::route(
            "arrows show the box's way from B to T, and o where the player walks",
            picture,
        )
    }
}

impl fmt::Display for Solution<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.moves().try_for_each(|mv| f.write_char(mv.letter()))
    }
}
