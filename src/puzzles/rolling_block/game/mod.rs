//! The whole game of Bloxorz: a [`Board`](super::Board) with switches, bridges and a block that splits.
//!
//! Rules follow the board, one to a line. A cell is `row,column`, counted from 1. After a board, a line that names a cell
//! is a rule or an error, unless it begins with `;`, `::` or `//`.
//!
//! ```
//! use flatsearch::rolling_block::game::Level;
//!
//! let level: Level = "X...##O\nheavy 1,4 opens 1,5 1,6".parse()?;
//! let solution = level.solve()?.expect("it can be done");
//! assert_eq!(solution.to_string(), "RRRR");
//! assert_eq!(level.picture(level.play("RR")?).to_string(), "...X==O\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | Rule | Meaning |
//! |---|---|
//! | `soft 1,2 toggles 2,4 2,5` | A switch that any part of the block, or a cube, presses by landing on it |
//! | `heavy 1,7 opens 2,9` | A switch that only the whole block presses, by landing on it upright |
//! | `split 1,11 to 2,11 1,12` | The whole block, landing here upright, becomes a cube on each of two cells, where it presses nothing |
//!
//! - A switch lies on a `.`. It `opens`, `closes` or `toggles` cells that are `#` or `.`, and are not switches. It may
//!   have several lines, and lines act in order.
//! - What lands must be borne before the switches act, and everything must be borne after.
//! - A move takes either cube one cell. Fragile tiles bear cubes, and the goal is plain ground to them. Side by side, they
//!   join.
//! - Moves are `UDLR`, and `S` turns to the other cube, which is free. The first cell of `split` moves first.
//!
//! A level has at most [`MAX_RULES`] rules and [`MAX_BRIDGES`] bridges. Each bridge may double the positions, so the solver
//! gives up after [`MAX_POSITIONS`]. A level without rules is solved by the wavefront, with no limit.
//!
//! A [`Level`] is a [`Problem`](crate::Problem) whose [`Position`] has a flat index, for any other engine or question.

mod level;
mod position;
mod rules;
mod solution;
mod solve;
mod text;

pub use level::Level;
pub use position::{Move, Position};
pub use rules::{Action, MAX_BRIDGES, Rule, Switch};
pub use solution::Solution;
pub use solve::MAX_POSITIONS;
#[cfg(feature = "std")]
pub use text::read;

pub use crate::puzzles::text::MAX_RULES;
