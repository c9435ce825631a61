//! The markers that a parser has found, such as the player and the boxes.

use super::notation::Notation;
use super::rows::Rows;
use crate::grid::geometry::Cell;
use crate::grid::text::BoardError;
use smallvec::SmallVec;

pub struct Markers<'a> {
    pub notation: &'static Notation,
    pub block: &'a Rows,
    /// For each marker, its cells in reading order, each with its offset in the block.
    pub found: [SmallVec<(Cell, usize), 2>; 3],
}

impl Markers<'_> {
    /// Reads the `symbol` at `offset`, which stands for `cell`, and gives its ground.
    #[inline]
    pub fn read(&mut self, symbol: char, cell: Cell, offset: usize) -> Result<u8, BoardError> {
        let tile = self
            .notation
            .tile(symbol)
            .ok_or_else(|| self.block.error(offset, self.notation.stranger(symbol)))?;
        if tile.markers != 0 {
            self.add(tile.markers, cell, offset)?;
        }
        Ok(tile.ground)
    }

    fn add(&mut self, markers: u8, cell: Cell, offset: usize) -> Result<(), BoardError> {
        for (bit, (found, marker)) in self.found.iter_mut().zip(self.notation.markers).enumerate() {
            if markers >> bit & 1 == 1 {
                if found.len() == marker.most {
                    return Err(self.block.error(offset, marker.excess.clone()));
                }
                found.push((cell, offset));
            }
        }
        Ok(())
    }
}
