//! Counts every path to a goal, by one depth-first search that keeps each state's count.

use super::expand::{Beside, Unit, expand};
use crate::problem::Problem;
use crate::store::{Access, Both, Marks, Plain, Pool, narrow, with_access};
use alloc::vec::Vec;
use core::fmt;

/// The most steps between two chances to change how the marks are kept.
const BURST: usize = 2048;

/// Counts the sequences of moves that lead from a start to a goal, and meet no goal before that.
///
/// Two moves between the same states make two paths, but a start that is listed twice counts once. It expands each
/// state once, without recursion, so the space must be finite. For the cheapest paths alone, see
/// [`ShortestPaths::count`](crate::ShortestPaths::count).
///
/// ```
/// use flatsearch::{count_paths, from_fn};
///
/// let stairs = from_fn([0u32], |&stair, out| (1..=2).for_each(|up| out.push_if(stair + up <= 10, up, stair + up)));
/// assert_eq!(count_paths(&stairs.within(0..11).goal(|&stair| stair == 10)), Ok(89));
/// ```
///
/// # Errors
///
/// If a goal can be reached from a cycle, or else if the count does not fit. Other cycles do no harm.
pub fn count_paths<P: Problem + ?Sized>(problem: &P) -> Result<u128, Uncountable> {
    let (bounds, mut starts) = (problem.bounds(), Pool::default());
    let mut marks = Marks::<_, Plain<u32>>::over(&bounds, Pool::default(), 0);
    let mut counter: Both<Counter<P::State>, Counter<u32>> =
        Both { flat: Counter::new(), hashed: Counter::new() };
    with_access!(marks.way(&bounds), &mut counter, |mut access, counter| {
        for start in problem.starts() {
            starts.add_with(start.clone(), |_| counter.waiting.push(access.find(true, start).0));
        }
    });
    loop {
        let (answer, reached) = problem.beside(
            &mut marks,
            &mut counter,
            #[inline(always)]
            |problem, marks, counter| {
                let bounds = problem.bounds();
                with_access!(marks.way(&bounds), counter, |mut access, counter| {
                    (counter.burst(&problem, &mut access), counter.open.len() + counter.counts.len())
                })
            },
        );
        match answer {
            Some(answer) => return answer,
            None => marks.note_reached(reached as u64),
        }
    }
}

/// Why [`count_paths`] has no number to give.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Uncountable {
    /// A path to a goal can go round a cycle, so there is no end to the paths.
    Cycle,
    /// There are more than `u128::MAX`.
    Overflow,
}

impl fmt::Display for Uncountable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Cycle => "a path to a goal can go round a cycle, so there are infinitely many",
            Self::Overflow => "the number of paths does not fit 128 bits",
        })
    }
}

impl core::error::Error for Uncountable {}

/// A state on the current path, with what its parent had when it was opened.
struct Open<I> {
    item: I,
    is_on_cycle: bool,
    parents_floor: usize,
    parents_count: u128,
}

/// A state's mark is 0 until it is visited, then `2 * its place in open + 1`, and then `2 * its place in counts + 2`.
struct Counter<I> {
    open: Vec<Open<I>>,
    counts: Vec<u128>,
    /// The successors of the open states that are still to be added up. Those of the last lie above `floor`.
    waiting: Vec<I>,
    floor: usize,
    /// The sum so far for the last open state, or for the starts.
    count: u128,
    has_overflowed: bool,
}

impl<I: Clone> Counter<I> {
    fn new() -> Self {
        Self {
            open: Vec::new(),
            counts: Vec::new(),
            waiting: Vec::new(),
            floor: 0,
            count: 0,
            has_overflowed: false,
        }
    }

    #[inline(always)]
    fn burst<P: Problem>(
        &mut self,
        problem: &P,
        access: &mut impl Access<P::State, u32, Item = I>,
    ) -> Option<Result<u128, Uncountable>> {
        let (mut floor, mut count) = (self.floor, self.count);
        for _ in 0..BURST {
            let mut more = 0;
            if self.waiting.len() > floor
                && let Some(item) = self.waiting.pop()
            {
                match access.mark(&item).0 {
                    mark @ 0 => {
                        *mark = narrow(2 * self.open.len() + 1);
                        self.open.push(Open {
                            item: item.clone(),
                            is_on_cycle: false,
                            parents_floor: floor,
                            parents_count: count,
                        });
                        (floor, count) = (self.waiting.len(), problem.is_goal(access.state(&item)).into());
                        if count == 0 {
                            expand::<P, Unit, _, _>(
                                problem,
                                access,
                                item,
                                #[inline(always)]
                                |access, push| {
                                    if push.legal {
                                        self.waiting.push(access.find(true, push.to).0);
                                    }
                                },
                            );
                        }
                    }
                    &mut mark if mark % 2 == 1 => self.open[mark as usize / 2].is_on_cycle = true,
                    &mut mark => more = self.counts[mark as usize / 2 - 1],
                }
            } else if let Some(done) = self.open.pop() {
                // Others on the cycle may have been counted short, but the first of it to be opened misses no goal.
                if done.is_on_cycle && count > 0 {
                    return Some(Err(Uncountable::Cycle));
                }
                self.counts.push(count);
                *access.mark(&done.item).0 = narrow(2 * self.counts.len());
                (floor, more) = (done.parents_floor, done.parents_count);
            } else {
                return Some(if self.has_overflowed { Err(Uncountable::Overflow) } else { Ok(count) });
            }
            count = count.checked_add(more).unwrap_or_else(|| {
                self.has_overflowed = true;
                u128::MAX
            });
        }
        (self.floor, self.count) = (floor, count);
        None
    }
}
