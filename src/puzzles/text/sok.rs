//! Sokoban's `.sok` notation, of which XSB is a subset: an outline, in which a space is floor.

use super::markers::Markers;
use super::rows::Rows;
use super::{BoardError, BoardFault, MAX_CELLS, runs};
use crate::grid::geometry::{Cell, Size};
use crate::grid::text::is_space;
use alloc::vec;
use alloc::vec::Vec;

/// Whether `symbol` belongs to run lengths, or parts two rows.
pub fn is_syntax(symbol: char) -> bool {
    symbol.is_ascii_digit() || matches!(symbol, '(' | ')' | '|')
}

/// The size of the board, and its ground row by row.
pub fn parse(markers: &mut Markers<'_>) -> Result<(Size, Vec<u8>), BoardError> {
    let block = markers.block;
    // The board is the rectangle round all that is written.
    let mut rows = 0;
    let mut left = usize::MAX;
    let mut right = 0;
    let mut parities = [false; 2];
    for_each_tile(block, |_, cell, offset| {
        rows = cell.row + 1;
        left = left.min(cell.col);
        right = right.max(cell.col);
        parities[cell.col % 2] = true;
        let is_too_large = rows.saturating_mul(right + 1 - left) > MAX_CELLS;
        if is_too_large {
            Err(block.error(offset, BoardFault::TooManyCells))
        } else {
            Ok(())
        }
    })?;
    let pitch = if parities != [true; 2] && is_spaced(block, rows)? {
        2
    } else {
        1
    };
    let size = Size {
        rows,
        cols: right.saturating_sub(left) / pitch + 1,
    };

    let mut ground = vec![b'.'; size.rows * size.cols];
    for_each_tile(block, |symbol, cell, offset| {
        let cell = Cell {
            col: (cell.col - left) / pitch,
            ..cell
        };
        markers
            .read(symbol, cell, offset)
            .map(|tile| ground[cell.row * size.cols + cell.col] = tile)
    })?;
    match block.declared {
        Some(Size { cols: expected, .. }) if size.cols > expected => {
            Err(block.start.error(BoardFault::RowLength {
                found: size.cols,
                expected,
            }))
        }
        _ => Ok((size, ground)),
    }
}

/// Whether a level with something in only every other column was typed with a space between its tiles. Read
/// as it stands, it could have no wall round it.
fn is_spaced(block: &Rows, rows: usize) -> Result<bool, BoardError> {
    let is_wall = |row: Option<(usize, &str)>| {
        row.is_some_and(|(_, row)| row.chars().all(|tile| tile == '#' || is_space(tile)))
    };
    if !block.text().contains('#') || block.width == 1 {
        Ok(false)
    } else if block.text().contains(['-', '_']) && block.text().contains(is_spacing)
        || is_wall(block.rows().next()) && is_wall(block.rows().next_back())
    {
        Ok(true)
    } else if rows == 1 {
        Ok(false)
    } else {
        Err(block.start.error(BoardFault::AmbiguousSpace))
    }
}

fn is_spacing(symbol: char) -> bool {
    symbol != '\n' && is_space(symbol)
}

/// Shows `visit` each symbol but white space, with its cell and its offset in the block.
fn for_each_tile(
    block: &Rows,
    mut visit: impl FnMut(char, Cell, usize) -> Result<(), BoardError>,
) -> Result<(), BoardError> {
    let tabs = |row: &str| {
        row.chars()
            .take_while(|&symbol| is_space(symbol))
            .filter(|&symbol| symbol == '\t')
            .count()
    };
    let indent = block.rows().next().map_or(0, |(_, row)| tabs(row));
    let mut cell = Cell::default();
    let mut room = 2 * MAX_CELLS;
    for (start, line) in block.rows() {
        // The width of a tab is unknown, so tabs may only indent every row alike.
        let misplaced_tab = line
            .match_indices('\t')
            .nth(indent)
            .map(|(offset, _)| offset);
        if let Some(offset) = if tabs(line) == indent {
            misplaced_tab
        } else {
            Some(0)
        } {
            return Err(block.error(start + offset, BoardFault::AmbiguousSpace));
        }
        let mut put = |symbol, offset| {
            match symbol {
                '|' => cell = Cell::new(cell.row + 1, 0),
                '\t' | '\u{200b}' => {}
                _ if is_space(symbol) => cell.col += 1,
                _ => {
                    visit(symbol, cell, start + offset)?;
                    cell.col += 1;
                }
            }
            Ok(())
        };
        if line.contains(is_syntax) {
            let len = runs::measure(line)
                .map_err(|offset| block.error(start + offset, BoardFault::BadRun))?;
            room = room
                .checked_sub(len)
                .ok_or_else(|| block.error(start, BoardFault::TooManyCells))?;
            runs::expand(line, put)?;
        } else {
            line.char_indices()
                .try_for_each(|(offset, symbol)| put(symbol, offset))?;
        }
        // A line may end in the bar that parts it from the next.
        cell = Cell::new(cell.row + usize::from(cell.col > 0), 0);
    }
    Ok(())
}
