//! Which engine solves a level, and when it gives up.

use super::level::Level;
use super::position::{Move, Position};
use super::solution::Solution;
use crate::engine::Path;
use crate::problem::Problem;
use crate::search::{Search, Stopped};
use crate::state::State;
use alloc::vec::Vec;

/// The most positions that the solver keeps, which take about 1 GiB. For other limits, give the level to a [`Search`].
pub const MAX_POSITIONS: u64 = 1 << 24;

impl Level {
    /// The fewest moves that solve the level, or `None` if it is impossible.
    ///
    /// # Errors
    ///
    /// It gives up after [`MAX_POSITIONS`], unless there are at most 2^30 in all, which it keeps as a bit each.
    #[inline]
    pub fn min_moves(&self) -> Result<Option<u64>, Stopped> {
        if self.rules().is_empty() {
            return Ok(self.board().min_moves());
        }
        let fits = Position::flat_len(&self.bounds()).is_some_and(|len| len <= 1 << 30);
        Search::bfs(self)
            .max_states(if fits { u64::MAX } else { MAX_POSITIONS })
            .cost()
    }

    /// A solution with the fewest moves, or `None` if it is impossible.
    ///
    /// # Errors
    ///
    /// It gives up after [`MAX_POSITIONS`].
    #[inline]
    pub fn solve(&self) -> Result<Option<Solution<'_>>, Stopped> {
        if self.rules().is_empty() {
            let Some(plain) = self.board().solve() else {
                return Ok(None);
            };
            let moves = plain
                .moves()
                .iter()
                .map(|&direction| Move {
                    turns: false,
                    direction,
                })
                .collect();
            return Ok(Some(Solution { level: self, moves }));
        }
        Ok(Search::bfs(self)
            .max_states(MAX_POSITIONS)
            .path()?
            .map(|path| self.solution(&path)))
    }

    /// The solution that `path` stands for.
    ///
    /// # Panics
    ///
    /// If the path is not from a search of this level.
    #[must_use]
    pub fn solution(&self, path: &Path<Position, Move>) -> Solution<'_> {
        let mut position = self.start();
        let mut moves = Vec::with_capacity(path.moves().len());
        for &Move { turns, direction } in path.moves() {
            let mv = Move {
                turns: turns != (position != position.sorted()),
                direction,
            };
            position = Solution::replay(self, position, mv);
            moves.push(mv);
        }
        Solution { level: self, moves }
    }
}
