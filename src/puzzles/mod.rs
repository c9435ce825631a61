//! The solvers, with the text and the rules that only they need.
//!
//! Each function that runs a search or a reader is `#[inline]`, so that only a program that calls it has to compile it.

pub mod push_box;
pub mod rolling_block;
pub mod sokoban;
pub mod text;
mod warehouse;
