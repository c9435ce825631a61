//! Dijkstra's algorithm and A*. The loop is in `search`.

mod bidirectional;
mod memory;
mod priority;
mod relax;
mod run;
mod search;
mod tally;

pub use bidirectional::{BidirectionalDijkstraRun, Meeting};
pub use memory::Memory;
pub use priority::{CostOnly, Priority};
pub use run::BestFirstRun;
pub use search::BestFirst;
