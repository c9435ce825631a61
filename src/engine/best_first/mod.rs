//! Dijkstra's algorithm and A*. The loop is in `search`.

mod bidirectional;
mod memory;
mod priority;
mod queue;
mod relax;
mod run;
mod search;

pub use bidirectional::BidirectionalDijkstraRun;
pub use memory::Memory;
pub use run::BestFirstRun;
