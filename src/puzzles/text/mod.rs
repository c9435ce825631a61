//! Boards and moves as text. It knows no puzzle's rules.
//!
//! [`reader`] gathers the rows of one board into a [`block`], with
//! [`notes`] to tell them from what surrounds them and [`list`] to take them out of code. Then the notation is
//! chosen, once, and its parser makes a layout: [`letters`] or [`sok`]. The rules are set out on `Boards`.

mod block;
mod drawing;
mod letters;
mod list;
mod moves;
mod notation;
mod notes;
mod reader;
mod runs;
mod sok;
#[cfg(feature = "std")]
mod stream;

use crate::grid::text::Place;
use reader::Reader;

pub use crate::grid::text::{BoardError, BoardFault, MAX_CELLS};
pub use drawing::Drawing;
pub use moves::{Counts, MoveError, MoveFault, play_moves};
pub use notation::{Layout, Marker, Notation};
#[cfg(feature = "std")]
pub use stream::{Boards, ReadError};

/// A board that can be read from text.
#[doc(hidden)]
pub trait Puzzle: Sized {
    /// Where a board suits two of them equally, the first is taken.
    const NOTATIONS: &'static [Notation];

    fn from_layout(layout: Layout<'_>) -> Result<Self, BoardError>;
}

/// Reads a text that holds exactly one board.
pub fn parse<B: Puzzle>(text: &str) -> Result<B, BoardError> {
    let mut reader = Reader::<_, B>::new(text.as_bytes());
    let board = reader.next_board()?.unwrap_or(Err(Place::FIRST.error(BoardFault::NoBoard)))?;
    match reader.next_board()? {
        None => Ok(board),
        Some(second) => Err(second.err().unwrap_or(reader.start().error(BoardFault::SecondBoard))),
    }
}
