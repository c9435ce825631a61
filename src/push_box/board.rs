//! A board, and the rule of a single move.

use super::floor::{Floor, Spot};
use super::sides::Sides;
use super::{Action, Solution};
use crate::geometry::{Cell, Direction, Grid, Size};
use crate::search::{Search, zero_one_bfs};
use crate::text::{BoardError, BoardFault, MoveError, MoveFault, play_letters};
use core::fmt;

/// Where the player and the box are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// The player's cell.
    pub player: Cell,
    /// The box's cell.
    pub box_at: Cell,
}

impl Position {
    /// The position after `mv`, on any floor.
    pub(super) fn after(self, mv: Move) -> Self {
        let box_at = if mv.pushes { self.box_at.step(mv.direction) } else { self.box_at };
        Self { player: self.player.step(mv.direction), box_at }
    }
}

/// One step of the player's. It prints as a letter of `udlr`, or of `UDLR` if it pushes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    /// The way that the player goes.
    pub direction: Direction,
    /// Whether the box goes too.
    pub pushes: bool,
}

impl Move {
    /// The move in LURD notation.
    #[must_use]
    pub const fn letter(self) -> char {
        if self.pushes { self.direction.letter() } else { self.direction.letter().to_ascii_lowercase() }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(f)
    }
}

/// A push-box puzzle. Parse one from text, [`read`](super#functions) many, or build one with
/// [`new`](Self::new). It prints as text that parses to the same board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub(super) floor: Floor,
    pub(super) sides: Sides,
    pub(super) player: Spot,
    pub(super) box_at: Spot,
    pub(super) target: Spot,
}

impl Board {
    /// Builds a board in code. `floor` is false where there is a wall.
    ///
    /// ```
    /// use flatsearch::grid::{Cell, Grid, Size};
    /// use flatsearch::push_box::{Board, Position};
    ///
    /// let start = Position { player: Cell::new(0, 0), box_at: Cell::new(0, 1) };
    /// let board = Board::new(&Grid::new(Size::new(1, 4), true), start, Cell::new(0, 3))?;
    /// assert_eq!(board.to_string(), "SB.T\n");
    /// # Ok::<(), flatsearch::grid::BoardError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the board is too large, a marker is not on its floor, or the player is on the box.
    pub fn new(floor: &Grid<bool>, start: Position, target: Cell) -> Result<Self, BoardError> {
        BoardError::check_size(floor.size())?;
        let misplaced = |cell, name| Err(BoardError::at_cell(cell, BoardFault::Misplaced(name)));
        for (cell, name) in [(start.player, "player"), (start.box_at, "box"), (target, "target")] {
            if floor.get(cell) != Some(&true) {
                return misplaced(cell, name);
            }
        }
        if start.player == start.box_at {
            return misplaced(start.player, "player");
        }
        Ok(Self::assemble(Floor::new(floor, |&open| open), start, target))
    }

    pub(super) fn assemble(floor: Floor, start: Position, target: Cell) -> Self {
        let [player, box_at, target] = [start.player, start.box_at, target].map(|cell| floor.spot(cell));
        Self { sides: Sides::new(&floor), floor, player, box_at, target }
    }

    /// The board's size.
    #[must_use]
    pub fn size(&self) -> Size {
        self.floor.size
    }

    /// Whether `cell` is on the board and not a wall.
    #[must_use]
    pub fn is_floor(&self, cell: Cell) -> bool {
        self.size().contains(cell) && self.floor.is_open(self.floor.spot(cell))
    }

    /// Where the player and the box begin.
    #[must_use]
    pub fn start(&self) -> Position {
        Position { player: self.floor.cell(self.player), box_at: self.floor.cell(self.box_at) }
    }

    /// Where the box must end.
    #[must_use]
    pub fn target(&self) -> Cell {
        self.floor.cell(self.target)
    }

    /// Whether the box is on the target.
    #[must_use]
    pub fn is_solved(&self, position: Position) -> bool {
        position.box_at == self.target()
    }

    /// The fewest pushes that solve the board, or `None` if it is impossible. Linear in the cells.
    #[must_use]
    pub fn min_pushes(&self) -> Option<u64> {
        // Every move but the first is a push, and counting moves is quicker.
        Search::bfs(self).cost().map(|moves| moves.saturating_sub(1))
    }

    /// A solution with the fewest pushes, or `None` if it is impossible. Linear in the cells.
    ///
    /// It may take more steps than it must; see [`solve_fewest_steps`](Self::solve_fewest_steps).
    #[must_use]
    pub fn solve(&self) -> Option<Solution<'_>> {
        let pushes = zero_one_bfs(self)?.into_parts().1.into_iter().filter_map(|action| match action {
            Action::Push(direction) => Some(direction),
            Action::Approach => None,
        });
        Some(Solution { board: self, pushes: pushes.collect() })
    }

    /// The position after the moves in `letters`: LURD notation, with any white space or commas between.
    ///
    /// ```
    /// let board: flatsearch::push_box::Board = "S.BT#".parse()?;
    /// let error = board.play("rRR").unwrap_err();
    /// assert_eq!(error.to_string(), "move 3 ('R') is illegal: the box would be pushed into a wall");
    /// # Ok::<(), flatsearch::grid::BoardError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// At the first illegal move. A push must be a capital, and a walk must not.
    pub fn play(&self, letters: &str) -> Result<Position, MoveError> {
        play_letters(self.start(), letters, |position, direction, capital| {
            let pushes = position.player.step(direction) == position.box_at;
            let next = position.after(Move { direction, pushes });
            let entered = if pushes { next.box_at } else { next.player };
            match (self.is_floor(entered), pushes) {
                (false, _) if !self.size().contains(entered) => Err(MoveFault::OffBoard),
                (false, true) => Err(MoveFault::BoxBlocked),
                (false, false) => Err(MoveFault::Wall),
                (true, true) if !capital => Err(MoveFault::UnmarkedPush),
                (true, false) if capital => Err(MoveFault::NothingToPush),
                (true, _) => Ok(next),
            }
        })
    }
}
