//! Sokoban with any number of boxes, solved in the fewest pushes.
//!
//! | Tile | Meaning |
//! |---|---|
//! | `#` | a wall |
//! | a space, `-` or `_` | floor |
//! | `.` | a goal |
//! | `@` or `p`; `+` or `P` | the player; the player on a goal |
//! | `$` or `b`; `*` or `B` | a box; a box on a goal |
//!
//! ```
//! use flatsearch::sokoban::Level;
//!
//! let level: Level = "7#|#@$-.-#|#-$-.-#|7#".parse()?;
//! let solution = level.solve()?.expect("it can be done");
//! assert_eq!((solution.pushes().len(), solution.to_string()), (4, "RRlldRR".into()));
//! assert!(level.is_solved(&level.play("2R2ld2R")?));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Level`] is a problem for A*, and [`Level::search`] gives a [`Search`](crate::Search) that can be limited,
//! watched and paused. A move is one push, and a state is the boxes with the region that the player can walk in. No
//! method by which it prunes can lose the fewest pushes:
//!
//! - The heuristic matches each box to a goal of its own, by the pushes that it would need if it were alone.
//! - No box is pushed where it could reach no goal, or where it would freeze with others off a goal.
//! - Where boxes fence off floor that must be opened, and can only be pushed inwards, only those pushes are tried.
//!
//! Sokoban is PSPACE-complete. Levels of up to about ten boxes are usually solved in a second, and most of the classic
//! ones are out of reach. For one box, [`push_box`](crate::push_box) takes linear time.

mod analysis;
mod corral;
mod level;
mod matching;
mod position;
mod scene;
mod solution;
mod stance;
mod text;

pub use crate::puzzles::warehouse::Move;
pub use level::{Level, MAX_CELLS};
pub use position::Position;
pub use solution::Solution;
pub use stance::{Push, Stance};
#[cfg(feature = "std")]
pub use text::read;
