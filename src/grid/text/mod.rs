//! Grids as text, and what can be wrong with one.

mod error;
mod lines;
mod parse;

pub use error::{BoardError, BoardFault, MAX_CELLS, MAX_LINE_BYTES};
#[cfg(feature = "puzzles")]
pub use {
    error::Place,
    lines::{Lines, Source, is_space},
};
