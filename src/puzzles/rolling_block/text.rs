//! Boards as text.

use super::board::{FIRM, FRAGILE, HOLE};
use super::{Block, Board, Pose};
use crate::grid::geometry::Grid;
use crate::puzzles::text::{self, BoardError, BoardFault, Layout, Marker, Notation, Puzzle};
use core::fmt;
use core::str::FromStr;

const BLOCK: usize = 0;
const GOAL: usize = 1;

impl Puzzle for Board {
    const NOTATIONS: &[Notation] = &[Notation::letters(
        "# . E X O",
        [HOLE, FIRM, FRAGILE],
        &[
            Marker {
                name: "block (X)",
                most: 2,
                excess: BoardFault::BrokenBlock,
            },
            Marker::single("goal (O)"),
        ],
        &[
            (HOLE, HOLE, 0),
            (FIRM, FIRM, 0),
            (FRAGILE, FRAGILE, 0),
            (b'X', FIRM, 1 << BLOCK),
            (b'O', FIRM, 1 << GOAL),
        ],
    )];

    const RULE_WORDS: &[&str] = &["soft", "heavy", "split", "opens", "closes", "toggles"];

    fn from_layout(layout: Layout<'_>) -> Result<Self, BoardError> {
        let board = Self::from_tiles(&layout)?;
        layout
            .rules()
            .first()
            .map_or(Ok(board), |rule| Err(rule.error(BoardFault::HasRules)))
    }
}

impl Board {
    pub(super) fn from_tiles(layout: &Layout<'_>) -> Result<Self, BoardError> {
        let start = [Pose::Standing, Pose::AlongRow, Pose::AlongColumn]
            .map(|pose| Block::new(layout.cell_of(BLOCK), pose))
            .into_iter()
            .find(|block| block.cells().eq(layout.cells_of(BLOCK)))
            .ok_or_else(|| layout.error_at(Some(BLOCK), BoardFault::BrokenBlock))?;
        let goal = layout.cell_of(GOAL);
        Ok(Self::assemble(&layout.ground, start, goal))
    }
}

/// Reads boards one at a time, by the rules set out on [`Boards`](crate::grid::Boards). A board with switches is an error
/// here: [`game::read`](super::game::read) takes both kinds.
///
/// ```
/// let file = "1 4\nX..O\n2 2\nXO\n..\n0 0\n";
/// let answers: Result<Vec<_>, _> =
///     flatsearch::rolling_block::read(file.as_bytes()).map(|board| board.map(|b| b.min_moves())).collect();
/// assert_eq!(answers?, [Some(2), None]);
/// # Ok::<(), flatsearch::grid::ReadError>(())
/// ```
#[cfg(feature = "std")]
pub fn read<R: std::io::BufRead>(input: R) -> crate::grid::Boards<R, Board> {
    crate::grid::Boards::new(input)
}

impl FromStr for Board {
    type Err = BoardError;

    #[inline]
    fn from_str(text: &str) -> Result<Self, BoardError> {
        text::parse(text)
    }
}

impl Board {
    /// The board's symbols with the block at `block`, which hides what is under it. Any part of the block
    /// that is off the board is left out.
    #[must_use]
    pub fn picture(&self, block: Block) -> Grid<char> {
        let mut picture = Grid::from_fn(self.size(), |cell| {
            self.ground(cell).map_or(HOLE, |ground| ground as u8).into()
        });
        picture[self.goal()] = 'O';
        for cell in block.cells().filter(|&cell| self.size().contains(cell)) {
            picture[cell] = 'X';
        }
        picture
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.picture(self.start()))
    }
}
