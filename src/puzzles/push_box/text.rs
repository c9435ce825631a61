//! Boards as text, in letters or in Sokoban's XSB notation.

use super::{Board, Position};
use crate::grid::geometry::Grid;
use crate::puzzles::text::{self, BoardError, BoardFault, Layout, Marker, Notation, Puzzle};
use crate::puzzles::warehouse::{BOX, GOAL, PLAYER, floor_of, notations};
use core::fmt;
use core::str::FromStr;

const BOXES: &str = "box; the sokoban solver takes any number";
const TARGETS: &str = "target; the sokoban solver takes any number of boxes";

const fn one(name: &'static str, excess: &'static str) -> Marker {
    Marker {
        name,
        most: 1,
        excess: BoardFault::Repeated(excess),
    }
}

impl Puzzle for Board {
    const NOTATIONS: &[Notation] = &notations(
        &[
            Marker::single("player (S)"),
            one("box (B)", BOXES),
            one("target (T)", TARGETS),
        ],
        &[
            Marker::single("player (@)"),
            one("box ($)", BOXES),
            one("target (.) for the box", TARGETS),
        ],
    );

    fn from_layout(layout: Layout<'_>) -> Result<Self, BoardError> {
        let [player, box_at, target] = [PLAYER, BOX, GOAL].map(|marker| layout.cell_of(marker));
        Ok(Self::assemble(
            floor_of(&layout),
            Position { player, box_at },
            target,
        ))
    }
}

/// Reads boards one at a time, by the rules set out on [`Boards`](crate::grid::Boards).
///
/// ```
/// let pasted = "Input: grid = [[\"S\",\"B\",\".\",\"T\"]]\n\nLevel 2\n#####\n#@$.#\n#####\n";
/// let answers: Result<Vec<_>, _> =
///     flatsearch::push_box::read(pasted.as_bytes()).map(|board| board.map(|b| b.min_pushes())).collect();
/// assert_eq!(answers?, [Some(2), Some(1)]);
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
    /// The board's letters in `position`. On the target the box is `*` and the player `+`. Either is left
    /// out if it is off the board.
    #[must_use]
    pub fn picture(&self, position: Position) -> Grid<char> {
        let mut picture = Grid::from_fn(
            self.size(),
            |cell| if self.is_floor(cell) { '.' } else { '#' },
        );
        picture[self.target()] = 'T';
        for (cell, alone, on_target) in [(position.player, 'S', '+'), (position.box_at, 'B', '*')] {
            if let Some(symbol) = picture.get_mut(cell) {
                *symbol = if *symbol == 'T' { on_target } else { alone };
            }
        }
        picture
    }
}

/// In letters, or in XSB if the player or the box starts on the target, which letters cannot say.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let picture = self.picture(self.start());
        if picture[self.target()] == 'T' {
            return write!(f, "{picture}");
        }
        let in_xsb = picture.map(|&symbol| match symbol {
            '.' => '-',
            'S' => '@',
            'B' => '$',
            same => same,
        });
        write!(f, "{in_xsb}")
    }
}
