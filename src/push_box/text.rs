//! Boards as text, in letters or in Sokoban's XSB notation.

use super::floor::Floor;
use super::{Board, Position};
use crate::geometry::Grid;
use crate::text::{self, BoardError, Layout, Marker, Notation, Puzzle};
use core::fmt;
use core::str::FromStr;

const WALL: u8 = b'#';
const FLOOR: u8 = b'.';
const GROUND: [u8; 3] = [WALL, FLOOR, FLOOR];

const PLAYER: u8 = 1 << 0;
const BOX: u8 = 1 << 1;
const TARGET: u8 = 1 << 2;

const LETTERS: Notation = Notation::new(
    "# . S B T",
    GROUND,
    &[Marker::single("player (S)"), Marker::single("box (B)"), Marker::single("target (T)")],
    &[(b'#', WALL, 0), (b'.', FLOOR, 0), (b'S', FLOOR, PLAYER), (b'B', FLOOR, BOX), (b'T', FLOOR, TARGET)],
);

#[rustfmt::skip]
const XSB: Notation = Notation::new(
    "# @ + $ * . and, for floor, a space, - or _",
    GROUND,
    &[Marker::single("player (@)"), Marker::single("box ($)"), Marker::single("target (.) for the box")],
    &[
        (b'#', WALL, 0), (b' ', FLOOR, 0), (b'-', FLOOR, 0), (b'_', FLOOR, 0),
        (b'@', FLOOR, PLAYER), (b'$', FLOOR, BOX), (b'.', FLOOR, TARGET),
        (b'+', FLOOR, PLAYER | TARGET), (b'*', FLOOR, BOX | TARGET),
    ],
);

impl Puzzle for Board {
    const NOTATIONS: &[Notation] = &[LETTERS, XSB];

    fn from_layout(layout: Layout) -> Result<Self, BoardError> {
        let [player, box_at, target] =
            [PLAYER, BOX, TARGET].map(|marker| layout.cell_of(marker.ilog2() as usize));
        Ok(Self::assemble(
            Floor::new(&layout.ground, |&tile| tile != WALL),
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

    fn from_str(text: &str) -> Result<Self, BoardError> {
        text::parse(text)
    }
}

impl Board {
    /// The board's letters in `position`. On the target the box is `*` and the player `+`. Either is left
    /// out if it is off the board.
    #[must_use]
    pub fn picture(&self, position: Position) -> Grid<char> {
        let mut picture = Grid::from_fn(self.size(), |cell| if self.is_floor(cell) { '.' } else { '#' });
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
