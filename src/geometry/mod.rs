//! Rectangles of cells, and the ways between them.

mod cell;
mod grid;

pub use cell::{Cell, Direction, Size};
pub use grid::{Grid, outside};
