//! What can be wrong with a board, and where.

use crate::grid::geometry::Cell;
#[cfg(feature = "puzzles")]
use crate::grid::geometry::Size;
use core::fmt;

/// The most cells that a puzzle's board may have: 2^26.
pub const MAX_CELLS: usize = 1 << 26;

/// The longest line of text that a puzzle's board may have, in bytes: 2^27.
pub const MAX_LINE_BYTES: usize = 1 << 27;

/// A bad board.
///
/// ```
/// use flatsearch::rolling_block::Board;
///
/// let error = "X..O\n.?..".parse::<Board>().unwrap_err();
/// assert_eq!(error.to_string(), "line 2, column 2: unknown tile '?' (the tiles are # . E X O)");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BoardError {
    /// The line of the text, from one. For a board built in code, the row, from one.
    pub line: usize,
    /// The character within the line, from one. For a board built in code, the column, from one.
    pub column: usize,
    /// The cause.
    pub fault: BoardFault,
}

/// The cause of a [`BoardError`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BoardFault {
    /// The text holds no board.
    NoBoard,
    /// The text holds a second board where one was expected.
    SecondBoard,
    /// A row holds bytes that are not UTF-8.
    NotUtf8,
    /// A character is not a tile.
    UnknownTile {
        /// The character.
        tile: char,
        /// The tiles that there are, or nothing if that is up to the caller.
        known: &'static str,
    },
    /// A row is not as long as the first, or as the size line says.
    RowLength {
        /// The row's tiles.
        found: usize,
        /// The board's width.
        expected: usize,
    },
    /// The board has fewer or more rows than its size line says.
    RowCount {
        /// The rows read so far.
        found: usize,
        /// The rows promised.
        expected: usize,
    },
    /// A row, a string in a list or a size line holds no cell.
    Empty,
    /// White space could be read in two ways: it parts only some tiles of a board's only row, or it
    /// leaves the columns of a Sokoban level in doubt.
    AmbiguousSpace,
    /// A row of a `Grid<char>` has white space between two tiles.
    SpaceInRow,
    /// The board lacks this marker.
    Missing(&'static str),
    /// The board has too many of this marker.
    Repeated(&'static str),
    /// The block is not one cell or two adjacent ones.
    BrokenBlock,
    /// In a board built in code, this marker is not on ground of its own that bears it.
    Misplaced(&'static str),
    /// A run length is zero or repeats nothing, or a bracket has no partner.
    BadRun,
    /// A Sokoban level has more boxes than goals, or fewer.
    Unbalanced {
        /// How many boxes it has.
        boxes: usize,
        /// How many goals.
        goals: usize,
    },
    /// A Sokoban level has more than `sokoban::MAX_CELLS` cells.
    LevelTooLarge {
        /// The most that there may be.
        most: usize,
    },
    /// A rule of a rolling-block level is mistyped.
    BadRule {
        /// What should stand here.
        expected: &'static str,
    },
    /// A rule names a cell that does not suit it.
    BadRuleCell {
        /// The cell, counted from zero.
        cell: Cell,
        /// What is wrong with it.
        cause: &'static str,
    },
    /// A rule is not below a board, or it is not clear which board it is for.
    StrayRule,
    /// A `rolling_block::Board` has rules, which only a `rolling_block::game::Level` can hold.
    HasRules,
    /// A level has more than `rolling_block::game::MAX_RULES` rules.
    TooManyRules {
        /// The most that there may be.
        most: usize,
    },
    /// A level has more than `rolling_block::game::MAX_BRIDGES` bridges.
    TooManyBridges {
        /// The most that there may be.
        most: usize,
    },
    /// A list is not closed.
    UnfinishedList,
    /// A list is not a list of rows.
    MisshapenList,
    /// The board has more than [`MAX_CELLS`] cells.
    TooManyCells,
    /// A line has more than [`MAX_LINE_BYTES`] bytes.
    LineTooLong,
}

impl fmt::Display for BoardFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::NoBoard => write!(f, "there is no board in the text"),
            Self::SecondBoard => write!(f, "a second board begins here, where one was expected"),
            Self::NotUtf8 => write!(f, "the text is not UTF-8; save it in that encoding"),
            // Debug escapes control characters.
            Self::UnknownTile { tile, known: "" } => write!(f, "unknown tile {tile:?}"),
            Self::UnknownTile { tile, known } => {
                write!(f, "unknown tile {tile:?} (the tiles are {known})")
            }
            Self::RowLength { found, expected } => {
                write!(
                    f,
                    "this row's length is {found}, but the board's width is {expected}"
                )
            }
            Self::RowCount { found, expected } => {
                let (fault, more) = if found < expected {
                    ("few", "")
                } else {
                    ("many", " or more")
                };
                write!(
                    f,
                    "too {fault} rows: the size line says {expected}, but the board has {found}{more}"
                )
            }
            Self::Empty => write!(f, "this holds no cell"),
            Self::AmbiguousSpace => {
                write!(
                    f,
                    "the spacing is ambiguous: put each row on its own line, spaced evenly and without tabs"
                )
            }
            Self::SpaceInRow => {
                write!(
                    f,
                    "a space between tiles is ambiguous: keep or skip it with Grid::parse"
                )
            }
            Self::Missing(marker) => write!(f, "the board that begins here has no {marker}"),
            Self::Repeated(marker) => write!(f, "more than one {marker}"),
            Self::BrokenBlock => write!(f, "the block (X) must be one cell or two adjacent ones"),
            Self::Misplaced(marker) => {
                write!(
                    f,
                    "the {marker} must be on firm ground of its own, within the board"
                )
            }
            Self::BadRun => {
                write!(
                    f,
                    "a count must be at least 1, and stand before a tile or a (group) that is closed"
                )
            }
            Self::Unbalanced { boxes, goals } => {
                write!(
                    f,
                    "the level that begins here must have a goal for each box, but has {goals} for {boxes}"
                )
            }
            Self::LevelTooLarge { most } => {
                write!(f, "the level is too large: the limit is {most} cells")
            }
            Self::BadRule { expected } => write!(f, "bad rule: expected {expected}"),
            Self::BadRuleCell {
                cell: Cell { row, col },
                cause,
            } => {
                write!(
                    f,
                    "bad rule: {},{} {cause}",
                    row.saturating_add(1),
                    col.saturating_add(1)
                )
            }
            Self::StrayRule => write!(f, "a rule must stand directly below its board"),
            Self::HasRules => write!(f, "this board has rules: read it with rolling_block::game"),
            Self::TooManyRules { most } => write!(f, "too many rules: the limit is {most}"),
            Self::TooManyBridges { most } => {
                write!(
                    f,
                    "too many bridges: the limit is {most}, where cells that always change together are one"
                )
            }
            Self::UnfinishedList => {
                write!(
                    f,
                    "the list that opens here is never closed: the text ends first"
                )
            }
            Self::MisshapenList => {
                write!(
                    f,
                    "a board's list must hold only rows: all strings, or all lists of tiles"
                )
            }
            Self::TooManyCells => {
                write!(f, "the board is too large: the limit is {MAX_CELLS} cells")
            }
            Self::LineTooLong => write!(
                f,
                "the line is too long: the limit is {MAX_LINE_BYTES} bytes"
            ),
        }
    }
}

impl fmt::Display for BoardError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "line {}, column {}: {}",
            self.line, self.column, self.fault
        )
    }
}

impl core::error::Error for BoardError {}

#[cfg(feature = "puzzles")]
impl BoardError {
    /// An error in a board built in code.
    pub(crate) fn at_cell(cell: Cell, fault: BoardFault) -> Self {
        Place {
            line: cell.row.saturating_add(1),
            column: cell.col.saturating_add(1),
        }
        .error(fault)
    }

    /// Holds a board built in code to the limit.
    pub(crate) fn check_size(size: Size) -> Result<(), Self> {
        Place::FIRST.check_size(size)
    }
}

/// A place in a text.
#[derive(Clone, Copy, Debug, Default)]
pub struct Place {
    pub line: usize,
    pub column: usize,
}

impl Place {
    pub const FIRST: Self = Self { line: 1, column: 1 };

    pub fn error(self, fault: BoardFault) -> BoardError {
        BoardError {
            line: self.line,
            column: self.column,
            fault,
        }
    }

    #[cfg(feature = "puzzles")]
    pub fn check_size(self, size: Size) -> Result<(), BoardError> {
        match size.rows.saturating_mul(size.cols) {
            0 => Err(self.error(BoardFault::Empty)),
            1..=MAX_CELLS => Ok(()),
            _ => Err(self.error(BoardFault::TooManyCells)),
        }
    }
}
