//! Fringe search, which is A* here.

use super::astar::astar;
use crate::search::compat::Number;
use alloc::vec::Vec;
use core::hash::Hash;

/// The same as [`astar`]. Fringe search exists to spare A* its priority queue, which is cheap in this crate.
#[must_use]
pub fn fringe<N, C, FN, IN, FH, FS>(
    start: &N,
    successors: FN,
    heuristic: FH,
    success: FS,
) -> Option<(Vec<N>, C)>
where
    N: Eq + Hash + Clone,
    C: Number,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
    FH: FnMut(&N) -> C,
    FS: FnMut(&N) -> bool,
{
    astar(start, successors, heuristic, success)
}
