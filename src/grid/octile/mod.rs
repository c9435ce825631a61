//! Maps that are crossed in eight directions, with no corner cut.

mod image;
mod jumps;
mod map;
mod sight;
mod trip;

pub use jumps::{Jump, Jumps, cells_along};
pub use map::OctileMap;
pub use trip::{OnOctileMap, Trip};
