//! Rectangles of cells, and the ways between them.

mod cell;
mod entries;
mod grid;

pub use cell::{Cell, Direction, Size};
pub use entries::Entries;
pub use grid::{Grid, outside};
