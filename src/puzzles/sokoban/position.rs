//! The player and the boxes, cell by cell.

use crate::grid::geometry::Cell;
use crate::puzzles::warehouse::Move;
use alloc::vec::Vec;

/// Where the player and the boxes are.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// The player's cell.
    pub player: Cell,
    /// The boxes' cells, in reading order.
    pub boxes: Vec<Cell>,
}

impl Position {
    pub(super) fn has_box(&self, cell: Cell) -> bool {
        self.boxes.binary_search(&cell).is_ok()
    }

    /// Makes a legal move.
    pub(super) fn apply(&mut self, mv: Move) {
        self.player = self.player.step(mv.direction);
        if let Ok(place) = self.boxes.binary_search(&self.player) {
            let moved = self.boxes.remove(place).step(mv.direction);
            self.boxes
                .insert(self.boxes.partition_point(|&other| other < moved), moved);
        }
    }
}
