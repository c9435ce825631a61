//! How a search runs.
//!
//! The problem only fills a buffer, and the engine works on that buffer afterwards, a batch of states at a time:
//!
//! | Stage | Does | Lives in |
//! |---|---|---|
//! | Take | takes a batch from the frontier, and tests it for goals | each engine |
//! | Expand | asks the problem for the batch's successors, and then for their costs | `expand`, `weighted` |
//! | Number | gives each successor a number: its flat index, or its place in the interner | `store` |
//! | Sift | keeps the successors that are new or cheaper by their marks, with no branch | `store` |
//! | Queue | records their parents, and adds them to the frontier | each engine |
//!
//! So a problem's `successors` is compiled once, a mispredicted branch is rare, cache misses overlap, and everything
//! else is decided once a batch. An engine is a [`Run`], which is lent its problem and its memory for a bounded amount
//! of work, and knows nothing of limits. A question is a [`Plan`] and a [`Visitor`] for the same loop, never another loop.

mod best_first;
mod bfs;
mod bidirectional;
mod count_paths;
mod dense;
mod expand;
mod field;
mod ida_star;
mod jump_points;
mod path;
mod run;
mod stopped;
mod visitor;
mod wavefront;
mod weighted;
mod zero_one_bfs;

pub use best_first::BestFirst;
pub use bfs::BfsRun;
#[cfg(feature = "rayon")]
pub use bfs::ParallelExpander;
pub use bidirectional::BidirectionalRun;
pub use count_paths::{Uncountable, count_paths};
#[cfg(feature = "rayon")]
pub use dense::ParallelScanner;
pub use dense::{DenseRun, SerialScanner};
pub use expand::{Expand, Metric, Weights};
pub use field::{Field, FieldIndex, Settled};
pub use ida_star::IdaStarRun;
pub use jump_points::JumpPointsRun;
pub use path::Path;
pub use run::{Goals, IMPURE, Keep, Plan, Progress, Recall, Resume, Run, Settle, Stats, Trace};
pub use stopped::Stopped;
pub use visitor::{Count, OnBatch, Visitor};
pub use wavefront::WavefrontRun;
pub use weighted::{BidirectionalDijkstraRun, Heuristic, NoHeuristic, WeightedRun};
pub use zero_one_bfs::ZeroOneQueue;
