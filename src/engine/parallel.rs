//! A batch, shared out among the threads of a rayon pool.
//!
//! The threads work in short shifts, during which the store is only read. They expand pieces of the batch and, in
//! BFS, drop the edges to states that have been visited. The calling thread then takes the rest in order, so the
//! search goes just as it would on one thread.

use super::expand::{Batch, Edges, Expanded, Expander, Serial};
use crate::problem::Problem;
use alloc::vec::Vec;
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

/// A smaller batch than this is not even timed, as in a corridor that would cost as much as its states.
const FEWEST_TO_SHARE: usize = 4;

/// How long the threads work between two looks at the limits.
const SHIFT: Duration = Duration::from_millis(2);

/// The least work that is worth waking the threads for.
const LEAST_WORK: Duration = Duration::from_micros(16);

/// States that are quicker to expand than this take as long to pass between threads.
const LEAST_PACE: Duration = Duration::from_nanos(100);

/// A small batch is cut into this many pieces for each thread, so that they end at about the same time.
const PIECES_A_THREAD: usize = 8;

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
        let first = batch.range.start;
        let waiting = batch.range.len().min(fuel);
        let is_little = self.pace < LEAST_PACE
            || self.pace.as_nanos() * (waiting as u128) < LEAST_WORK.as_nanos();
        // Where there are no threads, as on wasm32, there may be no clock either.
        let is_alone = waiting < FEWEST_TO_SHARE
            || is_little && self.untimed > 0
            || rayon::current_num_threads() == 1;
        if !is_alone && !is_little {
            return self.share(
                problem,
                Batch {
                    range: first..first + waiting,
                    ..batch
                },
                edges,
            );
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
        let Batch {
            state,
            range,
            tests_from,
            visited,
        } = batch;
        let first = range.start;
        let threads = rayon::current_num_threads();
        let states_in = |time: Duration| (time.as_nanos() / self.pace.as_nanos()).max(1) as usize;
        // No thread may go past a goal, so the tests come first.
        let mut end = range.end.min(first + threads * states_in(SHIFT));
        let goal = (first.max(tests_from)..end).find(|&node| problem.is_goal(state(node)));
        end = goal.unwrap_or(end);
        let states = Vec::from_iter((first..end).map(state));

        let began = Instant::now();
        let piece = states_in(PIECE)
            .min(states.len().div_ceil(threads * PIECES_A_THREAD))
            .max(1);
        let handed_out = AtomicUsize::new(first);
        let pieces = Mutex::new(Vec::new());
        on_every_thread(|| {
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
            pieces
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .append(&mut done);
        });
        let mut pieces = pieces.into_inner().unwrap_or_else(PoisonError::into_inner);
        let count = states.len().min(pieces.len() * piece);
        self.pace = began.elapsed() * threads as u32 / count.max(1) as u32;
        pieces.sort_unstable_by_key(|&(from, _)| from);
        for (_, mut piece) in pieces {
            edges.append(&mut piece);
        }
        Expanded {
            end: first + count,
            is_goal: goal == Some(first + count),
        }
    }
}

/// Runs `work` on the calling thread, and on as many others as fill the pool.
fn on_every_thread(work: impl Fn() + Sync) {
    let working = AtomicUsize::new(rayon::current_num_threads() - 1);
    rayon::in_place_scope(|scope| {
        for _ in 1..rayon::current_num_threads() {
            scope.spawn(|_| {
                work();
                working.fetch_sub(1, Relaxed);
            });
        }
        work();
        // The others have a piece to finish at most, which takes less time than going to sleep and waking.
        let ended = Instant::now();
        while working.load(Relaxed) > 0 && ended.elapsed() < 2 * PIECE {
            core::hint::spin_loop();
        }
    });
}

/// The edges from all the nodes of `batch`, but for those to states that are known to have been visited.
fn expand_piece<'a, P: Problem>(
    problem: &P,
    mut batch: Batch<'a, P::State, impl Fn(usize) -> &'a P::State>,
) -> Edges<P> {
    let bounds = problem.bounds();
    let mut edges = Vec::new();
    let mut unknown = Vec::new();
    while !batch.range.is_empty() {
        let rest = Batch::new(batch.range.clone(), &batch.state);
        batch.range.start = Serial.expand(problem, rest, &mut edges, usize::MAX).end;
        if let Some(visited) = batch.visited {
            visited.drop_known(&bounds, &mut edges);
        }
        unknown.append(&mut edges);
    }
    unknown
}
