//! How a search runs.
//!
//! The problem only fills a buffer, and the engine works on that buffer afterwards, a batch of states at a time:
//!
//! | Stage | Does | Lives in |
//! |---|---|---|
//! | Take | takes some states that tie for the least key, and tests them for goals | each loop |
//! | Expand | asks the problem for their successors | `expand` |
//! | Sift | numbers each successor, and keeps it if its mark shows it to be new or cheaper, with no branch | `store` |
//! | Queue | adds those that are kept to the frontier | each loop |
//!
//! So a mispredicted branch is rare, and cache misses overlap. There are three such loops: `bfs`, `zero_one_bfs` and
//! `best_first`. An engine is a [`Run`], which is lent its problem and its memory for a bounded amount of work, and
//! knows nothing of limits. A question is a [`Plan`] and a [`Visitor`] for the same loop, never another loop.

mod audit;
mod best_first;
mod bfs;
mod bidirectional;
mod count_paths;
mod dense;
mod expand;
mod field;
mod heuristic;
mod ida_star;
mod jump_points;
mod mend;
#[cfg(feature = "rayon")]
mod parallel;
mod parallel_moves;
mod path;
mod queue;
mod ration;
mod records;
mod reversed;
mod run;
mod stopped;
mod visitor;
mod wavefront;
mod zero_one_bfs;

pub use audit::{audit_from_both_ends, audit_from_starts};
pub use best_first::{
    BestFirst, BestFirstRun, BidirectionalDijkstraRun, CostOnly, Meeting,
    Memory as BestFirstMemory, Priority,
};
pub use bfs::BfsRun;
pub use bidirectional::BidirectionalRun;
pub use count_paths::{PathGraph, Uncountable, count_paths};
#[cfg(feature = "rayon")]
pub use dense::ParallelScanner;
pub use dense::{DenseRun, SerialScanner};
pub use expand::{Edges, Expand, Expander, Metric, Serial, Weights, batch_room};
pub use field::{DistanceField, FieldIndex, Settled};
pub use heuristic::{Heuristic, NoHeuristic};
pub use ida_star::IdaStarRun;
pub use jump_points::JumpPointsRun;
pub use mend::{End, mend};
#[cfg(feature = "rayon")]
pub use parallel::Threads;
pub use path::Path;
pub use queue::Queue;
pub use reversed::Incoming;
pub use run::{Goals, Keep, Plan, Progress, Recall, Resume, Run, Settle, Stats, Trace};
pub use stopped::Stopped;
pub use visitor::{Count, OnBatch, Visitor};
pub use wavefront::WavefrontRun;
pub use zero_one_bfs::ZeroOneRun;
