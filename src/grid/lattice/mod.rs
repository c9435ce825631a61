//! Pieces that move by fixed offsets, and maps of where they may be.

mod piece;
mod placement;
mod route;
mod tiles;

pub use piece::{King, Knight, Piece, Step, TILE, Walker, reach};
pub use placement::{Placement, Posed, Words};
pub use route::{OnLattice, Route};
pub use tiles::{Address, Lattice};
