//! The fewest steps among the fewest pushes: A* on the pair (pushes, steps), with a walk and a push as one move.

use super::{Board, Solution};
use crate::grid::geometry::{Cell, Direction};
use crate::problem::{Problem, Successors, Weighted};
use crate::search::{Search, Stopped};
use core::ops::Range;

impl Board {
    /// A solution with the fewest pushes and, among those, the fewest steps, or `None` if it is impossible.
    ///
    /// It measures the walk before each turn of the box. That is linear in the cells where walks are short, and
    /// quadratic at worst. On open floor it needs little memory, but where it must try the whole board it needs 64
    /// bytes a cell and more.
    #[must_use]
    #[inline]
    pub fn solve_fewest_steps(&self) -> Option<Solution<'_>> {
        self.solve_fewest_steps_within(u64::MAX).ok().flatten()
    }

    /// The same, if it takes no more than `max_states` states, of which there are four to a cell.
    ///
    /// # Errors
    ///
    /// [`Stopped::MaxStates`] if it takes more.
    #[inline]
    pub fn solve_fewest_steps_within(
        &self,
        max_states: u64,
    ) -> Result<Option<Solution<'_>>, Stopped> {
        if self.min_pushes().is_none() {
            return Ok(None);
        }
        let walks = WalksAndPushes(self);
        let target = self.target();
        let heuristic =
            |&last: &LastPush| <(usize, usize)>::from([walks.box_cell(last).manhattan(target); 2]);
        let path = Search::astar(&walks, heuristic)
            .max_states(max_states)
            .path()?;
        Ok(path.map(|path| Solution {
            board: self,
            pushes: path.moves().iter().map(|&(push, _)| push).collect(),
        }))
    }
}

/// Four times the number of the box's cell, plus the way that it was last pushed; or [`START`].
type LastPush = u32;

/// It lies outside the bounds, and is the one hashed state.
const START: LastPush = LastPush::MAX;

struct WalksAndPushes<'a>(&'a Board);

impl WalksAndPushes<'_> {
    fn box_cell(&self, last: LastPush) -> Cell {
        let number = last / 4;
        let cols = self.0.size().cols as u32;
        if last == START {
            self.0.start().box_at
        } else {
            Cell::new((number / cols) as usize, (number % cols) as usize)
        }
    }
}

impl Problem for WalksAndPushes<'_> {
    type State = LastPush;
    /// A push, and the steps that it takes with the walk before it.
    type Move = (Direction, u32);

    fn bounds(&self) -> Range<LastPush> {
        0..(4 * self.0.size().rows * self.0.size().cols) as u32
    }

    fn starts(&self) -> impl IntoIterator<Item = LastPush> {
        [START]
    }

    fn is_goal(&self, &last: &LastPush) -> bool {
        self.box_cell(last) == self.0.target()
    }

    fn successors(&self, &last: &LastPush, out: &mut impl Successors<Self::Move, LastPush>) {
        let board = self.0;
        let cell = self.box_cell(last);
        let box_at = board.floor.spot(cell);
        let behind = (last != START).then(|| Direction::numbered(last as usize + 2));
        let player = behind.map_or(board.player, |side| board.floor.step(box_at, side));
        let Some(side) = behind.or_else(|| board.first_side()) else {
            return;
        };
        board.for_each_push(box_at, side, |legal, way, ahead| {
            // Undoing a push gains nothing if the player could have walked round the box instead. Skipping it spares
            // the long walks to the far side of a box in a corridor.
            let is_futile = || {
                behind == Some(way)
                    && board.sides.region(ahead, way) == board.sides.region(ahead, way.opposite())
            };
            if legal && !is_futile() {
                let next = cell.step(way);
                let steps = board
                    .floor
                    .walk(player, box_at, way.opposite(), |spot| spot == box_at)
                    .len()
                    + 1;
                out.push(
                    (way, steps as u32),
                    (4 * (next.row * board.size().cols + next.col) + way as usize) as u32,
                );
            }
        });
    }
}

impl Weighted for WalksAndPushes<'_> {
    type Cost = (u8, u32);

    fn cost(&self, _: &LastPush, &(_, steps): &Self::Move, _: &LastPush) -> (u8, u32) {
        (1, steps)
    }
}
