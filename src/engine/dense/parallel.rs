//! A wide layer, shared out among the threads of a rayon pool.
//!
//! A few threads each fill a set of their own, which is quickest. Many would need too much memory for that, so they
//! sort their indices by shard instead, and take turns to set them in the one set.

use super::scan::{Scan, Tally, Task};
use super::scanner::{Scanner, SerialScanner};
use super::sets::{Sets, Target, WORD, blank};
use crate::problem::Problem;
use crate::state::Decode;
use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;
use rayon::prelude::*;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

/// A thread takes a piece of the layer at a time. That should be long beside taking the lock, and short beside a shift.
const PIECE_TIME: Duration = Duration::from_micros(50);

/// A piece has at most this many states, in case they turn slow.
const LARGEST_PIECE: u32 = 4096;

/// A thread merges this many words of two sets at a time, which is long beside handing them out.
const MERGED_WORDS: usize = 1 << 15;

/// More private sets than this would double the memory of the search.
const MOST_PRIVATE_SETS: usize = 3;

/// With this many shards, two threads seldom want the same one.
const MOST_SHARDS: usize = 64;

/// How many indices wait for one shard before a thread takes its lock.
const WAITING: usize = 128;

/// How long the threads work between two looks at the limits.
const SHIFT: Duration = Duration::from_millis(10);

#[derive(Default)]
pub struct ParallelScanner {
    /// A set for each thread but the first, if they are few.
    private: Vec<Vec<usize>>,
    is_filled: bool,
}

impl<P: Problem<State: Decode> + Sync> Scanner<P> for ParallelScanner {
    fn expand(
        &mut self,
        problem: &P,
        task: Task,
        sets: &mut Sets,
        first: usize,
        fuel: usize,
    ) -> Tally {
        // Where there are no threads, as on wasm32, there may be no clock either.
        if rayon::current_num_threads() == 1 {
            return SerialScanner.expand(problem, task, sets, first, fuel);
        }
        let (layer, next) = sets.layer_and_next();
        let threads = rayon::current_num_threads().min(layer.len());
        let shift = Shift {
            taken: Mutex::new(first),
            layer,
            began: Instant::now(),
        };
        if threads - 1 <= MOST_PRIVATE_SETS && self.private.len() != threads - 1 && !self.is_filled
        {
            self.private = (1..threads)
                .map(|_| blank(layer.len()))
                .collect::<Option<_>>()
                .unwrap_or_default();
        }
        self.is_filled = true;
        let scan = |positions| Scan {
            task,
            layer,
            listed: None,
            positions,
            fuel: usize::MAX,
        };
        if self.private.len() == threads - 1 {
            let sets: Vec<&mut [usize]> = self
                .private
                .iter_mut()
                .map(Vec::as_mut_slice)
                .chain([next])
                .collect();
            let work = |mut set: &mut [usize]| {
                shift.work(|positions| scan(positions).run(problem, &mut set))
            };
            return sets
                .into_par_iter()
                .map(work)
                .reduce(Tally::default, Tally::and);
        }

        let shard_len = layer.len().div_ceil(MOST_SHARDS).next_power_of_two();
        let shards: Vec<Mutex<&mut [usize]>> = next.chunks_mut(shard_len).map(Mutex::new).collect();
        let work = |_| {
            let mut sorter = Sorter {
                shards: &shards,
                bits: (shard_len * WORD).ilog2(),
                len: layer.len(),
                waiting: vec![Vec::new(); shards.len()],
            };
            let tally = shift.work(|positions| scan(positions).run(problem, &mut sorter));
            for shard in 0..shards.len() {
                sorter.flush(shard);
            }
            tally
        };
        (0..threads)
            .into_par_iter()
            .map(work)
            .reduce(Tally::default, Tally::and)
    }

    fn hand_in(&mut self, sets: &mut Sets) {
        let (_, next) = sets.layer_and_next();
        for set in self.private.iter_mut().filter(|_| self.is_filled) {
            let pieces = next
                .par_chunks_mut(MERGED_WORDS)
                .zip(set.par_chunks_mut(MERGED_WORDS));
            pieces.for_each(|(next, set)| {
                for (next, word) in next.iter_mut().zip(set) {
                    *next |= core::mem::take(word);
                }
            });
        }
        self.is_filled = false;
    }
}

/// The states of a layer, handed out in order, so that those which have been worked on always come first.
struct Shift<'a> {
    taken: Mutex<usize>,
    layer: &'a [usize],
    began: Instant,
}

impl Shift<'_> {
    /// The next indices, of which at most `states` are in the layer.
    fn take(&self, mut states: u32) -> Range<usize> {
        let mut taken = self.taken.lock().unwrap_or_else(PoisonError::into_inner);
        let first = *taken;
        while let Some(word) = self.layer.get(*taken / WORD) {
            let Some(left) = states.checked_sub((word >> (*taken % WORD)).count_ones()) else {
                *taken += states as usize;
                break;
            };
            states = left;
            *taken = (*taken / WORD + 1) * WORD;
        }
        first..*taken
    }

    /// Takes pieces for `expand` until the layer or the time is spent. They grow for as long as they are quick.
    fn work(&self, mut expand: impl FnMut(Range<usize>) -> Tally) -> Tally {
        let mut tally = Tally::default();
        let mut piece = 1;
        let mut elapsed = Duration::ZERO;
        while elapsed < SHIFT && tally.goal.is_none() {
            let positions = self.take(piece);
            if positions.is_empty() {
                break;
            }
            tally = tally.and(expand(positions));
            let before = core::mem::replace(&mut elapsed, self.began.elapsed());
            piece = if elapsed - before < PIECE_TIME {
                2 * piece
            } else {
                piece / 2
            }
            .clamp(1, LARGEST_PIECE);
        }
        tally
    }
}

/// One thread's indices, on their way to the shards.
struct Sorter<'a, 'b> {
    shards: &'a [Mutex<&'b mut [usize]>],
    /// How many low bits of an index are its position in its shard.
    bits: u32,
    len: usize,
    waiting: Vec<Vec<usize>>,
}

impl Target for Sorter<'_, '_> {
    fn add(&mut self, indices: &[usize]) -> bool {
        indices.iter().all(|&index| self.sort(index))
    }
}

impl Sorter<'_, '_> {
    #[inline]
    fn sort(&mut self, index: usize) -> bool {
        let Some(waiting) = self
            .waiting
            .get_mut(index >> self.bits)
            .filter(|_| index / WORD < self.len)
        else {
            return false;
        };
        waiting.push(index & !(usize::MAX << self.bits));
        if waiting.len() == WAITING {
            self.flush(index >> self.bits);
        }
        true
    }

    fn flush(&mut self, shard: usize) {
        let mut words = self.shards[shard]
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        words.add(&self.waiting[shard]);
        self.waiting[shard].clear();
    }
}
