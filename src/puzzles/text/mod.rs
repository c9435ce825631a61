//! Boards and moves as text. It knows no puzzle's rules.
//!
//! [`reader`] gathers the [`rows`] of one board, with [`notes`] to tell them from what surrounds them and [`list`] to take
//! them out of code. Then the [`notation`] is chosen, once, and its parser makes a [`layout`]: [`letters`] or [`sok`]. The
//! rules are set out on `Boards`.

mod drawing;
mod layout;
mod letters;
mod list;
mod markers;
mod moves;
mod notation;
mod notes;
mod reader;
mod rows;
mod rule_line;
mod runs;
mod sok;
#[cfg(feature = "std")]
mod stream;
mod titles;

pub use crate::grid::text::{BoardError, BoardFault, MAX_CELLS};
pub use drawing::Drawing;
pub use layout::Layout;
pub use moves::{Counts, MoveError, MoveFault, direction_of, play_letters, play_moves};
pub use notation::{Marker, Notation};
pub use reader::{Puzzle, parse};
pub use rule_line::{MAX_RULES, RuleLine};
#[cfg(feature = "std")]
pub use stream::{Boards, ReadError};
