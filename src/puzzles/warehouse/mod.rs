//! What push box and Sokoban share: the floor, the rule of one step, the notations, and the drawing of a route.

mod floor;
mod sides;
mod step;
mod text;

pub use floor::{Floor, Spot};
pub use sides::Sides;
pub use step::Move;
pub use text::{BOX, GOAL, PLAYER, draw_route, floor_of, notations};
