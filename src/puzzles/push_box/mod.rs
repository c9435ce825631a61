//! Push box (LeetCode 1263, POJ 1475): Sokoban with one box, solved in the fewest pushes.
//!
//! | Meaning | Tile | In Sokoban's notation |
//! |---|---|---|
//! | wall | `#` | `#` |
//! | floor | `.` | a space, `-` or `_` |
//! | the player | `S` | `@`, or `+` on the target |
//! | the box | `B` | `$`, or `*` on the target |
//! | the target | `T` | `.` |
//!
//! The player walks for free, and pushes the box by stepping into it. Neither may leave the board, which
//! needs no wall. Moves are written in LURD notation: small letters walk and capitals push.
//!
//! ```
//! use flatsearch::push_box::Board;
//!
//! let board: Board = "S...\n.B..\n..T.".parse()?;
//! assert_eq!(board.min_pushes(), Some(2));
//! assert_eq!(board.solve_fewest_steps().unwrap().moves().count(), 5);
//! assert!(board.is_solved(board.play("dRurD")?));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Board`] is a [`Weighted`](crate::Weighted) problem for [`zero_one_bfs`](crate::zero_one_bfs). Its
//! states are the box's cell and the sides of it that the player can reach, so a search is linear in the cells.
//! For more than one box, see [`sokoban`](crate::sokoban).

mod board;
mod fewest_steps;
mod solution;
mod stance;
mod text;

pub use crate::puzzles::warehouse::Move;
pub use board::{Board, Position};
pub use solution::Solution;
pub use stance::{Action, Stance};
#[cfg(feature = "std")]
pub use text::read;
