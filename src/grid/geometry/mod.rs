//! Rectangles of cells, and the ways between them.

mod cell;
mod direction;
mod entries;
mod grid;

pub use cell::{Cell, Size, octile};
pub use direction::Direction;
pub use entries::Entries;
pub use grid::{Grid, outside};
