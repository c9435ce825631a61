//! A batch, shared out among the threads of a rayon pool.
//!
//! The threads work in short shifts, during which the store is only read. They expand pieces of the batch and, in
//! BFS, drop the edges to states that have been visited. The calling thread then takes the rest in order, so the
//! search goes just as it would on one thread.

use super::expand::{Batch, Edges, Expanded, Expander, Serial};
use crate::problem::{Problem, push_if};
use alloc::vec::Vec;
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use rayon::prelude::*;
use std::time::{Duration, Instant};

/// How long the threads work between two looks at the limits.
const SHIFT: Duration = Duration::from_millis(2);

/// The least work that is worth waking the threads for.
const LEAST_WORK: Duration = Duration::from_micros(200);

/// How long a piece should take: long beside handing it out, and short beside a shift.
const PIECE: Duration = Duration::from_micros(30);

/// While batches are too quick to share, the clock is read once in this many states.
const STATES_BETWEEN_TIMINGS: usize = 512;

#[derive(Default)]
pub struct Threads {
    /// How long a state took one thread, when that was last measured.
    pace: Duration,
    /// How many more states may pass before it is measured again.
    untimed: usize,
}

impl<P: Problem<State: Send + Sync, Move: Send> + Sync> Expander<P> for Threads {
    fn expand<'a, F: Fn(usize) -> &'a P::State>(
        &mut self,
        problem: &P,
        batch: Batch<'a, P::State, F>,
        edges: &mut Edges<P>,
        fuel: usize,
    ) -> Expanded {
        let (first, waiting) = (batch.range.start, batch.range.len().min(fuel));
        let is_little = self.pace.as_nanos() * (waiting as u128) < LEAST_WORK.as_nanos();
        // Where there are no threads, as on wasm32, there may be no clock either.
        let is_alone = waiting < 4 || is_little && self.untimed > 0 || rayon::current_num_threads() == 1;
        if !is_alone && !is_little {
            return self.share(problem, Batch { range: first..first + waiting, ..batch }, edges);
        }
        let began = (!is_alone).then(Instant::now);
        let expanded = Serial.expand(problem, batch, edges, fuel);
        let count = expanded.end - first;
        self.untimed = self.untimed.saturating_sub(count);
        if let Some(began) = began {
            self.pace = began.elapsed() / count.max(1) as u32;
            self.untimed = STATES_BETWEEN_TIMINGS;
        }
        expanded
    }
}

impl Threads {
    /// Has the threads work on `batch` for one shift.
    fn share<'a, P, F>(
        &mut self,
        problem: &P,
        batch: Batch<'a, P::State, F>,
        edges: &mut Edges<P>,
    ) -> Expanded
    where
        P: Problem<State: Send + Sync, Move: Send> + Sync,
        F: Fn(usize) -> &'a P::State,
    {
        let Batch { state, range, tests_from, visited } = batch;
        let (first, threads) = (range.start, rayon::current_num_threads());
        let states_in = |time: Duration| (time.as_nanos() / self.pace.as_nanos()).max(1) as usize;
        // No thread may go past a goal, so the tests come first.
        let mut end = range.end.min(first + threads * states_in(SHIFT));
        let goal = (first.max(tests_from)..end).find(|&node| problem.is_goal(state(node)));
        end = goal.unwrap_or(end);
        let states = Vec::from_iter((first..end).map(state));

        let (began, piece, handed_out) = (Instant::now(), states_in(PIECE), AtomicUsize::new(first));
        let work = |_| {
            let mut done = Vec::new();
            // Pieces are handed out in order, so those that have been done always come first.
            while let from = handed_out.fetch_add(piece, Relaxed)
                && from < end
            {
                let batch = Batch::new(from..end.min(from + piece), |node| states[node - first]);
                done.push((from, expand_piece(problem, Batch { visited, ..batch })));
                if began.elapsed() > SHIFT {
                    break;
                }
            }
            done
        };
        let mut pieces = Vec::from_par_iter((0..threads).into_par_iter().flat_map_iter(work));
        let count = states.len().min(pieces.len() * piece);
        self.pace = began.elapsed() * threads as u32 / count.max(1) as u32;
        pieces.sort_unstable_by_key(|&(from, _)| from);
        for (_, mut piece) in pieces {
            edges.append(&mut piece);
        }
        Expanded { end: first + count, is_goal: goal == Some(first + count) }
    }
}

/// The edges from all the nodes of `batch`, but for those to states that are known to have been visited.
fn expand_piece<'a, P: Problem>(
    problem: &P,
    mut batch: Batch<'a, P::State, impl Fn(usize) -> &'a P::State>,
) -> Edges<P> {
    let (bounds, mut edges, mut unknown) = (problem.bounds(), Vec::new(), Vec::new());
    while !batch.range.is_empty() {
        let rest = Batch::new(batch.range.clone(), &batch.state);
        batch.range.start = Serial.expand(problem, rest, &mut edges, usize::MAX).end;
        for edge in edges.drain(..) {
            let is_known = batch.visited.is_some_and(|visited| visited.contains(&bounds, &edge.to));
            push_if(&mut unknown, !is_known, edge);
        }
    }
    unknown
}
