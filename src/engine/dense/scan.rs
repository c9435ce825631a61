//! The dense engine's loop: decode each state of a layer, test it for a goal, and pass on the index of each successor.

use super::sets::{WORD, indices_in};
use super::target::{Batch, Target};
use crate::engine::expand::{Beside, Unit, for_each_move};
use crate::problem::Problem;
use crate::state::{Decode, State};
use core::ops::Range;

/// The bits of a set larger than this are set a batch at a time.
const CACHED_BYTES: usize = 8 << 20;

/// What is to be done with each state.
#[derive(Clone, Copy)]
pub struct Task {
    pub tests: bool,
    pub expands: bool,
}

/// What has been done of a layer.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    /// Where the work stopped: a word's number or, in a narrow layer, its place in the list.
    pub end: usize,
    pub states: u64,
    /// The least index of those that were found to be goals.
    pub goal: Option<usize>,
    /// Whether a move led outside the bounds.
    pub has_strayed: bool,
}

impl Tally {
    pub fn and(self, other: Self) -> Self {
        Self {
            end: self.end.max(other.end),
            states: self.states + other.states,
            goal: self.goal.into_iter().chain(other.goal).min(),
            has_strayed: self.has_strayed | other.has_strayed,
        }
    }
}

#[inline(always)]
pub fn decode<S: Decode>(index: usize, bounds: &S::Bounds) -> S {
    let state = S::from_flat_index(index, bounds)
        .filter(|state| !cfg!(debug_assertions) || state.flat_index(bounds) == Some(index));
    state.expect("a law of Decode is broken: from_flat_index must give back the state to which flat_index gave an index")
}

/// Some `places` of a layer, to be worked through for about `fuel` states. A place is the number of a word or, if the
/// layer is narrow, a place among those that are `listed`.
pub struct Scan<'a> {
    pub task: Task,
    pub layer: &'a [usize],
    pub listed: Option<&'a [usize]>,
    pub places: Range<usize>,
    pub fuel: usize,
}

impl Scan<'_> {
    pub fn into_set<P: Problem<State: Decode>>(self, problem: &P, mut set: &mut [usize]) -> Tally {
        if size_of_val(set) <= CACHED_BYTES {
            self.run(problem, set, &mut &mut [][..])
        } else {
            self.into_target(problem, &mut set)
        }
    }

    pub fn into_target<P: Problem<State: Decode>>(self, problem: &P, target: &mut dyn Target) -> Tally {
        self.run(problem, &mut [], target)
    }

    /// An index that lies past the `near` set goes to the `far` target.
    fn run<P: Problem<State: Decode>>(self, problem: &P, near: &mut [usize], far: &mut dyn Target) -> Tally {
        let mut batch = Batch::new(far);
        let tally = problem.beside(
            near,
            &mut batch,
            #[inline(always)]
            move |problem, near, batch| self.work(problem, near, batch),
        );
        Tally { has_strayed: batch.flush(), ..tally }
    }

    #[inline(always)]
    fn work<P: Problem<State: Decode>>(
        self,
        problem: &P,
        near: &mut [usize],
        batch: &mut Batch<'_>,
    ) -> Tally {
        let Self { task, layer, listed, places, fuel } = self;
        let (bounds, mut tally) = (problem.bounds(), Tally { end: places.start, ..Tally::default() });
        while tally.end < places.end && tally.states < fuel as u64 {
            let number = listed.map_or(tally.end, |listed| listed[tally.end]);
            tally.end += 1;
            // Only a wide layer has empty words, and a thin one has many.
            if layer[number] == 0 {
                tally.end += layer[tally.end..places.end].iter().take_while(|&&word| word == 0).count();
            }
            for index in indices_in(number, layer[number]) {
                let state: P::State = decode(index, &bounds);
                tally.states += 1;
                if task.tests && problem.is_goal(&state) {
                    return Tally { goal: Some(index), ..tally };
                } else if task.expands {
                    for_each_move::<P, Unit>(
                        problem,
                        &state,
                        #[inline(always)]
                        |push, _| match push.to.flat_index(&bounds) {
                            Some(to) if to / WORD < near.len() => {
                                near[to / WORD] |= usize::from(push.legal) << (to % WORD)
                            }
                            to if push.legal => batch.push(to.unwrap_or(usize::MAX)),
                            _ => {}
                        },
                    );
                }
            }
        }
        tally
    }
}
