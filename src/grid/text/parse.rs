//! A plain grid of characters.

use super::error::{BoardError, BoardFault, Place};
use super::lines::Lines;
use crate::grid::geometry::{Grid, Size};
use alloc::vec::Vec;
use core::str::FromStr;

impl<T> Grid<T> {
    /// Reads a row from each line, and a value from each character.
    ///
    /// Lines may end in any way, and a byte-order mark is skipped. White space for which `tile` gives `None`
    /// is skipped too, and so are lines without a tile before and after the grid.
    ///
    /// # Errors
    ///
    /// If `tile` refuses any other character, the rows differ in length, or there are none; or if a
    /// line is longer than [`MAX_LINE_BYTES`](crate::grid::MAX_LINE_BYTES).
    pub fn parse(text: &str, mut tile: impl FnMut(char) -> Option<T>) -> Result<Self, BoardError> {
        let mut lines = Lines::new(text.as_bytes());
        let mut size = Size::default();
        let mut values = Vec::new();
        let mut gap = None;
        while lines.advance()? {
            let mut at = lines.place();
            let before = values.len();
            for symbol in lines.rest().chars() {
                match tile(symbol) {
                    Some(value) => values.push(value),
                    None if symbol.is_whitespace() => {}
                    None => {
                        return Err(at.error(BoardFault::UnknownTile {
                            tile: symbol,
                            known: "",
                        }));
                    }
                }
                at.column += 1;
            }
            let found = values.len() - before;
            let expected = size.cols;
            let ragged = (found != expected && size.rows > 0)
                .then(|| at.error(BoardFault::RowLength { found, expected }));
            if found == 0 {
                gap = gap.or(ragged);
            } else if let Some(error) = gap.take().or(ragged) {
                return Err(error);
            } else {
                size = Size {
                    rows: size.rows + 1,
                    cols: found,
                };
            }
        }
        Self::from_vec(size, values)
            .filter(|_| size.rows > 0)
            .ok_or(Place::FIRST.error(BoardFault::NoBoard))
    }
}

/// Every character is a tile, but for the white space round a row. White space between two tiles is an error, since it
/// could be floor or padding: [`Grid::parse`] keeps it with `Some`, and skips it where `tile` gives `None`.
impl FromStr for Grid<char> {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        let mut lines = Lines::new(text.as_bytes());
        while lines.advance()? {
            let line = lines.rest();
            let indent = line.len() - line.trim_start().len();
            if let Some(at) = line.trim().find(char::is_whitespace) {
                let column = line[..indent + at].chars().count() + 1;
                return Err(Place {
                    column,
                    ..lines.place()
                }
                .error(BoardFault::SpaceInRow));
            }
        }
        Self::parse(text, |symbol| (!symbol.is_whitespace()).then_some(symbol))
    }
}
