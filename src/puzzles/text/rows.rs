//! The rows of one board as they were written, before it is known which notation they are in.

use super::rule_line::RuleLine;
use super::{BoardError, BoardFault, MAX_CELLS};
use crate::grid::geometry::Size;
use crate::grid::text::Place;
use crate::grid::text::is_space;
use alloc::string::String;
use alloc::vec::Vec;

/// Enough for a board of the most cells, with a space after each tile.
const MAX_BYTES: usize = 2 * MAX_CELLS;

#[derive(Default)]
pub struct Rows {
    /// The rows, each with a line feed after it. A blank line is an empty row.
    text: String,
    row_ends: Vec<u32>,
    pub start: Place,
    /// If the rows came from a list: the line and column of each byte of `text`.
    places: Vec<[u32; 2]>,
    /// How many rows are not blank, and the most tiles in one.
    pub height: usize,
    pub width: usize,
    /// What a size line said.
    pub declared: Option<Size>,
    /// Where a list has a string of nothing but spaces, which is a tile only in Sokoban's notation.
    pub blank_tile: Option<Place>,
    pub rules: Vec<RuleLine>,
}

impl Rows {
    /// Begins another board, in the same memory.
    pub fn reset(&mut self, start: Place, declared: Option<Size>) {
        self.text.clear();
        self.row_ends.clear();
        self.places.clear();
        self.rules.clear();
        self.start = start;
        self.declared = declared;
        self.height = 0;
        self.width = 0;
        self.blank_tile = None;
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn lacks_rows(&self) -> bool {
        self.declared.is_some_and(|size| self.height < size.rows)
    }

    /// Each row that is not blank, with its offset in the text.
    pub fn rows(&self) -> impl DoubleEndedIterator<Item = (usize, &str)> + Clone {
        let row = |number: usize| {
            let start = number
                .checked_sub(1)
                .map_or(0, |above| self.row_ends[above] as usize + 1);
            (start, &self.text[start..self.row_ends[number] as usize])
        };
        (0..self.row_ends.len())
            .map(row)
            .filter(|(_, row)| !row.is_empty())
    }

    /// Adds the next line of the text, of which it is known whether it `is_plain`: all tiles, of one byte each.
    pub fn push_line(&mut self, line: &str, is_plain: bool, at: Place) -> Result<(), BoardError> {
        let line = if is_plain {
            line
        } else {
            line.trim_end_matches(is_space)
        };
        self.check_room(line.len(), at)?;
        let tiles = if is_plain {
            line.len()
        } else {
            line.chars().filter(|&symbol| !is_space(symbol)).count()
        };
        self.text.push_str(line);
        self.close_row(tiles);
        Ok(())
    }

    /// Adds a symbol of a list. A line feed ends a row.
    pub fn push_symbol(&mut self, symbol: char, at: Place) -> Result<(), BoardError> {
        self.check_room(symbol.len_utf8(), at)?;
        if symbol == '\n' {
            let row = &self.text[self.row_ends.last().map_or(0, |&end| end as usize + 1)..];
            match row.chars().filter(|&symbol| !is_space(symbol)).count() {
                0 => return Err(at.error(BoardFault::Empty)),
                tiles => self.close_row(tiles),
            }
        } else {
            self.text.push(symbol);
        }
        self.places.resize(
            self.text.len(),
            [at.line, at.column].map(|number| number.try_into().unwrap_or(u32::MAX)),
        );
        Ok(())
    }

    fn close_row(&mut self, tiles: usize) {
        self.row_ends.push(self.text.len() as u32);
        self.text.push('\n');
        self.height += usize::from(tiles > 0);
        self.width = self.width.max(tiles);
    }

    fn check_room(&self, bytes: usize, at: Place) -> Result<(), BoardError> {
        if self.text.len() + bytes > MAX_BYTES {
            Err(at.error(BoardFault::TooManyCells))
        } else {
            Ok(())
        }
    }

    /// An error at byte `offset` of the text.
    #[cold]
    pub fn error(&self, offset: usize, fault: BoardFault) -> BoardError {
        if let Some(&[line, column]) = self.places.get(offset) {
            return Place {
                line: line as usize,
                column: column as usize,
            }
            .error(fault);
        }
        let row = self
            .row_ends
            .partition_point(|&end| (end as usize) < offset);
        let before = self.text[..offset].rsplit('\n').next().unwrap_or("");
        Place {
            line: self.start.line.saturating_add(row),
            column: before.chars().count() + 1,
        }
        .error(fault)
    }
}
