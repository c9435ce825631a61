//! A layer, shared out among the threads of a rayon pool.
//!
//! The threads work in short shifts, during which the visited states are only read. They expand pieces of the layer, and
//! drop the edges to states that are known. The calling thread then adds the rest in order, so the states, their order
//! and their parents are just those that one thread would find.

use super::expander::{Expander, Job, SerialExpander};
use crate::engine::expand::{Edges, Expand};
use crate::problem::{Edge, Problem};
use crate::store::Lookup;
use alloc::vec::Vec;
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use rayon::prelude::*;
use std::time::{Duration, Instant};

/// How long the threads work between two looks at the limits, and the least work that is worth waking them for.
const SHIFT: Duration = Duration::from_millis(2);
const LEAST_WORK: Duration = Duration::from_micros(200);

/// How long a piece should take.
const PIECE: Duration = Duration::from_micros(30);

#[derive(Default)]
pub struct ParallelExpander {
    /// How long a state took one thread, when that was last measured.
    pace: Duration,
    /// How many more states may pass before it is measured again, if it stays too quick to share.
    unmeasured: usize,
}

impl<P: Problem<State: Send + Sync> + Sync> Expander<P> for ParallelExpander {
    fn expand(&mut self, job: Job<'_, P>, edges: &mut Edges<P>, fuel: usize) -> usize {
        let waiting = job.places.len();
        let is_little = self.pace.as_nanos() * (waiting as u128) < LEAST_WORK.as_nanos();
        // Where there are no threads, as on wasm32, there may be no clock either.
        if waiting < 4 || is_little && self.unmeasured > 0 || rayon::current_num_threads() == 1 {
            let expanded = SerialExpander.expand(job, edges, fuel);
            self.unmeasured = self.unmeasured.saturating_sub(expanded);
            return expanded;
        }
        let began = Instant::now();
        if is_little {
            let expanded = SerialExpander.expand(job, edges, fuel);
            (self.pace, self.unmeasured) = (began.elapsed() / expanded as u32, 512);
            return expanded;
        }

        let (Job { problem, bounds, visited, places }, taken) = (job, AtomicUsize::new(0));
        let piece = (PIECE.as_nanos() / self.pace.as_nanos()).clamp(1, 512) as usize;
        let (known, states) = (&*visited, &visited.states()[places.clone()]);
        let work = |_| {
            let (bounds, mut edges, mut lookup, mut done) =
                (problem.bounds(), Vec::new(), Lookup::default(), Vec::new());
            // Pieces are handed out in order, so those that have been done always come first.
            while let first = taken.fetch_add(piece, Relaxed)
                && first < waiting
            {
                let (mut next, end, mut unknown) = (first, waiting.min(first + piece), Vec::new());
                while next < end {
                    let (offset, expanded) = (
                        (next - first) as u32,
                        problem.expand_first(&states[next..end], &mut edges, usize::MAX),
                    );
                    let keep = |edge: Edge<_, _>| Edge { to: edge.to, mv: (), from: edge.from + offset };
                    known.drain_unknown(&bounds, &mut edges, &mut lookup, &mut unknown, keep);
                    next += expanded;
                }
                done.push((first, unknown));
                if began.elapsed() > SHIFT {
                    break;
                }
            }
            done
        };
        let threads = rayon::current_num_threads();
        let mut pieces = Vec::from_par_iter((0..threads).into_par_iter().flat_map_iter(work));
        let expanded = waiting.min(pieces.len() * piece);
        self.pace = began.elapsed() * threads as u32 / expanded as u32;
        pieces.sort_unstable_by_key(|piece| piece.0);
        for (first, mut unknown) in pieces {
            visited.add_all(bounds, &mut unknown, places.start + first);
        }
        expanded
    }
}
