//! Levels as text.

use super::{Level, MAX_CELLS, Position};
use crate::grid::geometry::{Cell, Grid};
use crate::puzzles::text::{self, BoardError, BoardFault, Layout, Marker, Notation, Puzzle};
use crate::puzzles::warehouse::{BOX, GOAL, PLAYER, floor_of, notations};
use alloc::string::String;
use core::fmt;
use core::str::FromStr;

const fn many(name: &'static str) -> Marker {
    Marker {
        name,
        most: MAX_CELLS,
        excess: BoardFault::LevelTooLarge { most: MAX_CELLS },
    }
}

impl Puzzle for Level {
    const NOTATIONS: &[Notation] = &{
        let [letters, sok] = notations(
            const {
                &[
                    Marker::single("player (S)"),
                    many("box (B)"),
                    many("target (T)"),
                ]
            },
            const {
                &[
                    Marker::single("player (@)"),
                    many("box ($)"),
                    many("goal (.)"),
                ]
            },
        );
        [sok, letters]
    };

    const SET_TITLE: Option<fn(&mut Self, String)> = Some(|level, title| level.title = Some(title));

    #[inline]
    fn from_layout(layout: Layout<'_>) -> Result<Self, BoardError> {
        let start = Position {
            player: layout.cell_of(PLAYER),
            boxes: layout.cells_of(BOX).collect(),
        };
        let level = Self::assemble(floor_of(&layout), start, layout.cells_of(GOAL).collect());
        level.map_err(|fault| layout.error_at(None, fault))
    }
}

/// Reads levels one at a time, by the rules set out on [`Boards`](crate::grid::Boards). A bad one does not end the reading.
///
/// ```
/// let collection = "; First\n#@$.#\n\n; No goal\n#@$ #\n\n6#|#@$-.#|6#\nTitle: Third\n";
/// let levels: Vec<_> = flatsearch::sokoban::read(collection.as_bytes()).collect();
/// assert!(levels[1].is_err());
/// assert!(levels.iter().flatten().map(|level| level.title()).eq([Some("First"), Some("Third")]));
/// ```
#[cfg(feature = "std")]
pub fn read<R: std::io::BufRead>(input: R) -> crate::puzzles::text::Boards<R, Level> {
    crate::puzzles::text::Boards::new(input)
}

impl FromStr for Level {
    type Err = BoardError;

    #[inline]
    fn from_str(text: &str) -> Result<Self, BoardError> {
        text::parse(text)
    }
}

impl Level {
    /// The level's tiles in `position`, with spaces for floor. Whatever is off the board is left out.
    #[must_use]
    pub fn picture(&self, position: &Position) -> Grid<char> {
        let mut picture = Grid::from_fn(
            self.size(),
            |cell| if self.is_floor(cell) { ' ' } else { '#' },
        );
        for &goal in self.goals().iter() {
            picture[goal] = '.';
        }
        let mut put = |cell: Cell, alone, on_goal| {
            if let Some(symbol) = picture.get_mut(cell) {
                *symbol = if *symbol == '.' { on_goal } else { alone };
            }
        };
        for &cell in position.boxes.iter() {
            put(cell, '$', '*');
        }
        put(position.player, '@', '+');
        picture
    }
}

/// With `-` for floor, which no editor trims.
impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}",
            self.picture(self.start())
                .map(|&symbol| if symbol == ' ' { '-' } else { symbol })
        )
    }
}
