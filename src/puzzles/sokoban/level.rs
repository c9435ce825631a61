//! A level, and the ways to solve or to play it.

use super::analysis::Analysis;
use super::position::Position;
use crate::grid::geometry::{Cell, Grid, Size};
use crate::puzzles::text::{BoardError, BoardFault, Counts, MoveError, play_moves};
use crate::puzzles::warehouse::Floor;
use alloc::string::String;
use alloc::vec::Vec;

/// The most cells that a level may have, walls included: enough for 125×128.
pub const MAX_CELLS: usize = 16_000;

/// A Sokoban level. Parse one from text, [`read`](super#functions) many, or build one with [`new`](Self::new). It
/// prints as text that parses to the same level, less its title. Levels are equal whatever their titles.
#[derive(Clone, Debug)]
pub struct Level {
    pub(super) floor: Floor,
    pub(super) analysis: Analysis,
    start: Position,
    goals: Vec<Cell>,
    pub(super) title: Option<String>,
}

impl PartialEq for Level {
    fn eq(&self, other: &Self) -> bool {
        (&self.floor, &self.start, &self.goals) == (&other.floor, &other.start, &other.goals)
    }
}

impl Eq for Level {}

impl Level {
    /// Builds a level in code. `floor` is false where there is a wall. The boxes and the goals may be in any order.
    ///
    /// ```
    /// use flatsearch::grid::{Cell, Grid, Size};
    /// use flatsearch::sokoban::{Level, Position};
    ///
    /// let start = Position { player: Cell::new(0, 0), boxes: vec![Cell::new(0, 1)] };
    /// let level = Level::new(&Grid::new(Size::new(1, 4), true), start, [Cell::new(0, 3)])?;
    /// assert_eq!(level.to_string(), "@$-.\n");
    /// # Ok::<(), flatsearch::grid::BoardError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the level is too large, has no box or not one for each goal, or something is not on floor of its own.
    #[inline]
    pub fn new(
        floor: &Grid<bool>,
        mut start: Position,
        goals: impl IntoIterator<Item = Cell>,
    ) -> Result<Self, BoardError> {
        let mut goals: Vec<Cell> = goals.into_iter().collect();
        goals.sort_unstable();
        start.boxes.sort_unstable();
        for (cells, name) in [
            (&[start.player][..], "player"),
            (&start.boxes, "box"),
            (&goals, "goal"),
        ] {
            let is_shared = |place: usize| {
                place > 0 && cells[place - 1] == cells[place]
                    || name == "player" && start.has_box(cells[place])
            };
            if let Some(place) = (0..cells.len())
                .find(|&place| floor.get(cells[place]) != Some(&true) || is_shared(place))
            {
                return Err(BoardError::at_cell(
                    cells[place],
                    BoardFault::Misplaced(name),
                ));
            }
        }
        Self::assemble(Floor::new(floor, |&open| open), start, goals)
            .map_err(|fault| BoardError::at_cell(Cell::default(), fault))
    }

    /// The boxes and the goals must be in order.
    #[inline]
    pub(super) fn assemble(
        floor: Floor,
        start: Position,
        goals: Vec<Cell>,
    ) -> Result<Self, BoardFault> {
        if floor.size.rows * floor.size.cols > MAX_CELLS {
            Err(BoardFault::LevelTooLarge { most: MAX_CELLS })
        } else if start.boxes.is_empty() {
            Err(BoardFault::Missing("box ($)"))
        } else if start.boxes.len() != goals.len() {
            Err(BoardFault::Unbalanced {
                boxes: start.boxes.len(),
                goals: goals.len(),
            })
        } else {
            Ok(Self {
                analysis: Analysis::new(&floor, &start, &goals),
                floor,
                start,
                goals,
                title: None,
            })
        }
    }

    /// Its name in the text that it was read from, by the rule of the `.sok` format.
    ///
    /// That is the first `Title:` among the notes below it, unless that stands directly on top of the next level. Failing
    /// that it is a `Title:` on top of this one, or else its *title line*: the last line before it, if a blank line or the
    /// start of the text stands above that. A saved solution is no title, and nor is an `Author:` or the like.
    #[must_use]
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// The level's size.
    #[must_use]
    pub fn size(&self) -> Size {
        self.floor.size
    }

    /// Whether `cell` is on the board and not a wall.
    #[must_use]
    pub fn is_floor(&self, cell: Cell) -> bool {
        self.floor.contains(cell)
    }

    /// Where the player and the boxes begin.
    #[must_use]
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// Where the boxes must end, in reading order.
    #[must_use]
    pub fn goals(&self) -> &[Cell] {
        &self.goals
    }

    /// Whether every box is on a goal.
    #[must_use]
    pub fn is_solved(&self, position: &Position) -> bool {
        position.boxes == self.goals
    }

    /// The position after the moves in `letters`, which are written as for
    /// [`push_box::Board::play`](crate::push_box::Board::play).
    ///
    /// # Errors
    ///
    /// At the first illegal move.
    pub fn play(&self, letters: &str) -> Result<Position, MoveError> {
        let mut position = self.start.clone();
        play_moves(letters, Counts::Before, |direction, is_capital| {
            let mv = self
                .floor
                .judge(position.player, direction, is_capital, |cell| {
                    position.has_box(cell)
                })?;
            position.apply(mv);
            Ok(())
        })?;
        Ok(position)
    }
}
