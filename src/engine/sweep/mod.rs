//! Breadth-first search, one layer at a time.
//!
//! Every move costs one, so the first visit to a state is the cheapest, and a single bit is all that the search
//! must remember about it. The loop runs in bursts. Between two bursts the sweep drops the states behind it, and
//! picks the form of the loop that suits the marks and the ground.

mod cursor;

use super::expand::Beside;
use super::trail::{Link, Trail};
use super::{Keep, Parents, Path, Plan, Progress, Run, Stats, Survey, Unit, Witness};
use crate::problem::Problem;
use crate::state::State;
use crate::store::{Access, Bits, Both, List, Marks, Pool, with_access};
use cursor::{Cursor, admit};

/// The most states in a burst.
const BURST: usize = 2048;

/// The admitted states, in order.
type Queue<I> = List<(I, Link)>;

pub struct Memory<S> {
    marks: Marks<S, Bits>,
    queue: Both<Queue<S>, Queue<u32>>,
    /// The links of the states that have left the queue, if the plan keeps them.
    trail: Trail,
}

impl<S> Default for Memory<S> {
    fn default() -> Self {
        Self { marks: Marks::default(), queue: Both::default(), trail: Trail::default() }
    }
}

pub struct Sweep<S: State> {
    bounds: S::Bounds,
    cursor: Cursor,
    reached: u64,
    /// How many entries of the queue have been [noted](Access::note).
    noted: usize,
    /// Whether branches would have been easy to predict in the last burst.
    is_regular: bool,
}

impl<S: State> Sweep<S> {
    pub fn begin<P: Problem<State = S>>(problem: &P, memory: &mut Memory<S>, plan: Plan<u64>) -> Self {
        let mut sweep = Self::empty(problem.bounds(), memory, plan);
        sweep.start_from(memory, problem.starts());
        sweep
    }

    pub fn empty(bounds: S::Bounds, memory: &mut Memory<S>, plan: Plan<u64>) -> Self {
        memory.marks.reset(&bounds, plan.is_reused);
        memory.queue.flat.clear();
        memory.queue.hashed.clear();
        memory.trail.clear();
        Self { bounds, cursor: Cursor::new(plan), reached: 0, noted: 0, is_regular: false }
    }

    /// Sets an empty or spent sweep going, from those of `starts` that are new.
    pub fn start_from(&mut self, memory: &mut Memory<S>, starts: impl IntoIterator<Item = S>) {
        self.cursor.cost = 0;
        with_access!(memory.marks.way(&self.bounds), &mut memory.queue, |mut access, queue| {
            queue.with_tape(|tape| {
                for (start, link) in starts.into_iter().zip(Link::starts()) {
                    admit::<true, _, _>(&mut access, tape, true, start, link);
                }
            });
        });
        self.tidy(memory, Progress::OutOfFuel);
    }

    /// [`Run::advance`], with any test for goals.
    pub fn advance_until<P: Problem<State = S>>(
        &mut self,
        problem: &P,
        memory: &mut Memory<S>,
        fuel: &mut usize,
        witness: &mut impl Witness<S, u64>,
        is_goal: impl Fn(&P, &S) -> bool + Copy,
    ) -> Progress {
        loop {
            let (cursor, is_regular, granted) = (&mut self.cursor, self.is_regular, BURST.min(*fuel));
            let mut left = granted;
            let progress = problem.beside(
                &mut memory.marks,
                &mut memory.queue,
                #[inline(always)]
                |problem, marks, queue| {
                    // A copy of its own lets the compiler see constants, such as a range that starts at zero.
                    let bounds = problem.bounds();
                    with_access!(marks.way(&bounds), queue, |mut access, queue| {
                        queue.with_tape(
                            #[inline(always)]
                            |tape| {
                                let (access, left) = (&mut access, &mut left);
                                if access.may_skip_branches() && !is_regular {
                                    cursor.run::<false, P, _>(problem, access, tape, left, witness, is_goal)
                                } else {
                                    cursor.run::<true, P, _>(problem, access, tape, left, witness, is_goal)
                                }
                            },
                        )
                    })
                },
            );
            *fuel -= granted - left;
            let is_all_tested = self.tidy(memory, progress);
            if progress != Progress::OutOfFuel || (*fuel == 0 && is_all_tested) {
                return progress;
            }
        }
    }

    /// Ends a burst, and says whether all that it admitted has been tested for a goal.
    fn tidy(&mut self, Memory { marks, queue, trail }: &mut Memory<S>, progress: Progress) -> bool {
        let cursor = &mut self.cursor;
        let is_all_tested = with_access!(marks.way(&self.bounds), queue, |mut access, queue| {
            if access.takes_notes() {
                queue[self.noted..].iter().for_each(|(item, _)| access.note(item));
            }
            // States that came after the goal don't count, or `max_states` would depend on the size of a batch.
            let held = if progress == Progress::Found { cursor.untested + 1 } else { queue.len() };
            self.reached = cursor.dropped + held as u64;

            if let Some(count) = cursor.forget(queue.len(), progress) {
                self.is_regular = looks_regular(queue, |(item, _)| access.index(item));
                if cursor.plan.keep >= Keep::Trail {
                    trail.extend(queue[..count].iter().map(|&(_, link)| link));
                }
                queue.drop_front(count);
            }
            self.noted = queue.len();
            cursor.untested == queue.len()
        });
        marks.note_reached(self.reached);
        is_all_tested
    }

    #[inline(always)]
    pub fn has_reached(&self, memory: &Memory<S>, state: &S) -> bool {
        let (word, place) = memory.marks.get(&self.bounds, state);
        word >> place & 1 == 1
    }

    /// The path to `end`, which must be in the queue.
    pub fn path_to<P: Problem<State = S>>(
        &self,
        problem: &P,
        memory: &mut Memory<S>,
        end: &S,
    ) -> Path<S, P::Move> {
        let Memory { marks, queue, trail } = memory;
        let dropped = trail.len();
        let last = with_access!(marks.way(&self.bounds), queue, |access, queue| {
            trail.extend(queue.iter().map(|&(_, link)| link));
            queue.iter().rfind(|(item, _)| access.state(item) == end).map(|&(_, link)| link)
        });
        marks.note_reached(0);
        let last = last.expect("a law of State is broken: flat_index gave two states the same index");
        let path = trail.replay::<P, Unit>(problem, last, end);
        trail.truncate(dropped);
        path
    }
}

/// Whether the indices of the latest states advance in a fixed pattern, as they do on open ground and in
/// corridors. If so, the branches that would admit them are easy to predict, and quicker than doing without: by
/// a quarter on "open 1000², path".
fn looks_regular<T>(queue: &[T], index: impl Fn(&T) -> Option<usize>) -> bool {
    let Some(latest) = queue.last_chunk::<32>() else { return false };
    let indices = latest.each_ref().map(|entry| index(entry).unwrap_or(0));
    let repeats = |five: &&[usize]| five[4].wrapping_sub(five[2]) == five[2].wrapping_sub(five[0]);
    indices.windows(5).filter(repeats).count() >= 22
}

impl<P: Problem> Run<P> for Sweep<P::State> {
    type Sum = u64;
    type Memory = Memory<P::State>;

    fn advance<W: Witness<P::State, u64>>(
        &mut self,
        problem: &P,
        memory: &mut Self::Memory,
        fuel: &mut usize,
        witness: &mut W,
    ) -> Progress {
        self.advance_until(problem, memory, fuel, witness, P::is_goal)
    }

    fn stats(&self, memory: &Self::Memory) -> Stats {
        let hashed = self.reached.min(memory.marks.pool().len() as u64);
        Stats { reached: self.reached, hashed, cost: self.cursor.cost }
    }

    fn cost(&self) -> u64 {
        self.cursor.cost
    }

    fn goal(&self, _: &P, Memory { marks, queue, .. }: &mut Self::Memory) -> P::State {
        let place = self.cursor.untested;
        let pooled = || &marks.pool()[queue.hashed[place].0 as usize];
        queue.flat.get(place).map_or_else(pooled, |(state, _)| state).clone()
    }

    fn path(&self, problem: &P, memory: &mut Self::Memory) -> Path<P::State, P::Move> {
        let goal = self.goal(problem, memory);
        self.path_to(problem, memory, &goal)
    }
}

impl<P: Problem> Survey<P> for Sweep<P::State> {
    type Metric = Unit;

    fn finish(memory: &mut Self::Memory) -> (Pool<P::State>, Parents<P::State, u64>) {
        (memory.marks.take_pool(), Parents::Stored(core::mem::take(&mut memory.trail)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Goals;
    use crate::search::from_fn::from_fn;

    /// Whether a sweep along `step` is using the loop that branches, after many bursts.
    fn ends_regular(step: fn(u32) -> u32) -> bool {
        let line = from_fn([1u32], |&n, out| out.push((), step(n) % (1 << 16))).within(0..1 << 16);
        let plan = Plan {
            goals: Goals::Ignore,
            keep: Keep::Cost,
            max_cost: None,
            by_layer: false,
            is_counted: false,
            is_reused: false,
        };
        let mut memory = Memory::default();
        let mut sweep = Sweep::begin(&line, &mut memory, plan);
        assert_eq!(sweep.advance(&line, &mut memory, &mut 20_000, &mut ()), Progress::OutOfFuel);
        assert_eq!(sweep.reached, 20_001);
        sweep.is_regular
    }

    #[test]
    fn only_regular_ground_is_swept_with_branches() {
        assert!(ends_regular(|n| n + 3));
        assert!(!ends_regular(|n| n * 25_173 + 13_849));
    }
}
