//! The judges' notation: a rectangle of letters, in which white space means nothing.

use super::markers::Markers;
use super::{BoardError, BoardFault, MAX_CELLS};
use crate::grid::geometry::{Cell, Size};
use crate::grid::text::is_space;
use alloc::vec::Vec;

/// The size of the board, and its ground row by row.
pub fn parse(markers: &mut Markers<'_>) -> Result<(Size, Vec<u8>), BoardError> {
    let block = markers.block;
    if let Some(at) = block.blank_tile {
        return Err(at.error(BoardFault::Empty));
    }
    let mut ground = Vec::with_capacity(block.text().len().min(MAX_CELLS));
    let mut size = Size {
        rows: 0,
        cols: block.declared.map_or(0, |size| size.cols),
    };
    for (start, row) in block.rows() {
        let before = ground.len();
        if markers.notation.is_plain(row) {
            ground.extend_from_slice(row.as_bytes());
        } else {
            for (offset, symbol) in row.char_indices().filter(|&(_, symbol)| !is_space(symbol)) {
                ground.push(markers.read(
                    symbol,
                    Cell::new(size.rows, ground.len() - before),
                    start + offset,
                )?);
            }
        }
        let found = ground.len() - before;
        size = Size {
            rows: size.rows + 1,
            cols: if size.cols == 0 { found } else { size.cols },
        };
        if ground.len() > MAX_CELLS {
            return Err(block.error(start, BoardFault::TooManyCells));
        } else if found != size.cols {
            return Err(block.error(
                start + row.len(),
                BoardFault::RowLength {
                    found,
                    expected: size.cols,
                },
            ));
        }
    }
    // Several rows on one line would pass for one long row.
    if let (1, None, Some((start, row))) = (size.rows, block.declared, block.rows().next()) {
        let indent = row.len() - row.trim_start_matches(is_space).len();
        let pieces = row
            .split(is_space)
            .filter(|piece| !piece.is_empty())
            .count();
        if let Some(gap) = row[indent..]
            .find(is_space)
            .filter(|_| 1 < pieces && pieces < size.cols)
        {
            return Err(block.error(start + indent + gap, BoardFault::AmbiguousSpace));
        }
    }
    Ok((size, ground))
}
