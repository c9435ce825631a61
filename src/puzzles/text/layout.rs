//! What a parser makes of a board's rows.

use super::markers::Markers;
use super::notation::Notation;
use super::rows::Rows;
use super::rule_line::RuleLine;
use super::{letters, sok};
use crate::grid::geometry::{Cell, Grid};
use crate::grid::text::{BoardError, BoardFault, Place};

/// A board as it was written: rectangular, and with each of its markers.
pub struct Layout<'a> {
    pub ground: Grid<u8>,
    markers: Markers<'a>,
}

impl<'a> Layout<'a> {
    /// The rows of `block`, which stop at `end`.
    pub fn parse(
        notation: &'static Notation,
        block: &'a Rows,
        end: Place,
    ) -> Result<Self, BoardError> {
        let mut markers = Markers {
            notation,
            block,
            found: Default::default(),
        };
        let (size, ground) = if notation.is_sokoban() {
            sok::parse(&mut markers)
        } else {
            letters::parse(&mut markers)
        }?;
        if let Some(declared) = block.declared.filter(|declared| declared.rows != size.rows) {
            let fault = BoardFault::RowCount {
                found: size.rows.min(declared.rows + 1),
                expected: declared.rows,
            };
            return Err(block
                .rows()
                .nth(declared.rows)
                .map_or(end.error(fault.clone()), |(at, _)| block.error(at, fault)));
        }
        if let Some((_, missing)) = markers
            .found
            .iter()
            .zip(notation.markers)
            .find(|(found, _)| found.is_empty())
        {
            return Err(block.start.error(BoardFault::Missing(missing.name)));
        }
        Ok(Self {
            ground: Grid::from_vec(size, ground).expect("the rows are equally long"),
            markers,
        })
    }

    /// The cells of marker number `marker`, in reading order.
    pub fn cells_of(&self, marker: usize) -> impl ExactSizeIterator<Item = Cell> {
        self.markers.found[marker].iter().map(|&(cell, _)| cell)
    }

    /// The first of them.
    pub fn cell_of(&self, marker: usize) -> Cell {
        self.markers.found[marker][0].0
    }

    pub fn rules(&self) -> &[RuleLine] {
        &self.markers.block.rules
    }

    /// An error at the last cell of `marker`, or else at the start of the board.
    pub fn error_at(&self, marker: Option<usize>, fault: BoardFault) -> BoardError {
        match marker.and_then(|marker| self.markers.found[marker].last()) {
            Some(&(_, offset)) => self.markers.block.error(offset, fault),
            None => self.markers.block.start.error(fault),
        }
    }
}
