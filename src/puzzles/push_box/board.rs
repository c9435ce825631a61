//! A board, and the rule of a single move.

use crate::grid::geometry::{Cell, Grid, Size};
use crate::puzzles::text::{BoardError, BoardFault, Counts, MoveError, play_moves};
use crate::puzzles::warehouse::{Floor, Move, Sides, Spot};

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
        let box_at = if mv.pushes {
            self.box_at.step(mv.direction)
        } else {
            self.box_at
        };
        Self {
            player: self.player.step(mv.direction),
            box_at,
        }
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
        for (cell, name) in [
            (start.player, "player"),
            (start.box_at, "box"),
            (target, "target"),
        ] {
            if floor.get(cell) != Some(&true) {
                return misplaced(cell, name);
            }
        }
        if start.player == start.box_at {
            return misplaced(start.player, "player");
        }
        Ok(Self::assemble(
            Floor::new(floor, |&open| open),
            start,
            target,
        ))
    }

    pub(super) fn assemble(floor: Floor, start: Position, target: Cell) -> Self {
        let [player, box_at, target] =
            [start.player, start.box_at, target].map(|cell| floor.spot(cell));
        Self {
            sides: Sides::new(&floor),
            floor,
            player,
            box_at,
            target,
        }
    }

    /// The board's size.
    #[must_use]
    pub fn size(&self) -> Size {
        self.floor.size
    }

    /// Whether `cell` is on the board and not a wall.
    #[must_use]
    pub fn is_floor(&self, cell: Cell) -> bool {
        self.floor.contains(cell)
    }

    /// Where the player and the box begin.
    #[must_use]
    pub fn start(&self) -> Position {
        Position {
            player: self.floor.cell(self.player),
            box_at: self.floor.cell(self.box_at),
        }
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

    /// The position after the moves in `letters`: LURD notation or `NSWE`, with any white space or commas
    /// between, and counts before letters or `(groups)`. A saved game's `*` is passed over, so all of its moves are
    /// played. A game played backwards, with its `[jumps]`, is an error.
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
    /// At the first illegal move. A push must be a capital and a walk must not, unless all are small.
    pub fn play(&self, letters: &str) -> Result<Position, MoveError> {
        let mut position = self.start();
        play_moves(letters, Counts::Before, |direction, is_capital| {
            let mv = self
                .floor
                .judge(position.player, direction, is_capital, |cell| {
                    cell == position.box_at
                })?;
            position = position.after(mv);
            Ok(())
        })?;
        Ok(position)
    }
}
