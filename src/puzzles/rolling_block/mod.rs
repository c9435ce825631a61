//! The rolling block (Bloxorz; POJ 3322): roll a 1×1×2 block onto the goal in the fewest moves.
//!
//! | Tile | Meaning |
//! |---|---|
//! | `#` | a hole |
//! | `.` | firm ground |
//! | `E` | fragile: it bears a lying block, but not a standing one |
//! | `X` | the block, on firm ground: one cell if it stands, two adjacent cells if it lies |
//! | `O` | the goal, which is firm, and where the block must end standing |
//!
//! A move rolls the block over one of its edges. No part of it may leave the board, which needs no wall.
//!
//! ```
//! use flatsearch::rolling_block::Board;
//!
//! let board: Board = "X...\n.E.#\n....\n...O".parse()?;
//! let solution = board.solve().unwrap();
//! assert_eq!((board.min_moves(), solution.to_string()), (Some(4), "DDRR".into()));
//! assert!(board.is_solved(board.play("DDRR")?));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! For switches, bridges and the block that splits, see [`game`].
//!
//! The block is a [`Piece`](crate::grid::Piece) with three poses, and is solved by the wavefront. A
//! [`Board`] is also a [`Problem`](crate::Problem), for any other engine or question.

mod block;
mod board;
pub mod game;
mod solution;
mod text;

pub use block::{Block, Pose};
pub use board::{Board, Ground};
pub use solution::Solution;
#[cfg(feature = "std")]
pub use text::read;
