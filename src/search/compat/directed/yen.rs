//! The k cheapest paths, by Lawler's form of Yen's algorithm.
//!
//! [`Search::ranked_paths`](crate::Search::ranked_paths) is quicker, but must subtract costs and bound them, which a
//! [`Number`] does not allow.

use crate::engine::{BestFirst, CostOnly, Serial};
use crate::problem::Arithmetic;
use crate::search::compat::Number;
use crate::search::compat::cheapest::Cheapest;
use crate::search::compat::number::AnySum;
use crate::search::compat::space::{Space, shared, to_first_goal};
use crate::state::Hashed;
use crate::store::SkipMoves;
use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::hash::Hash;

/// The cheapest of the paths that follow `states` up to the `spur`, and go from there to none of the `barred`.
struct Candidate<N, C> {
    states: Vec<N>,
    /// The cost so far at each state.
    costs: Vec<C>,
    spur: usize,
    barred: Vec<N>,
}

impl<N, C: Number> Candidate<N, C> {
    fn rank(&self) -> (C, usize) {
        (self.costs[self.costs.len() - 1], self.states.len())
    }
}

/// The `k` cheapest paths from `start` to a state that is a `success`, by rising cost. No path repeats a state.
///
/// ```
/// let paths = flatsearch::compat::yen(&0, |&n| [(n + 1, 2), (n + 2, 3)].into_iter().filter(|step| step.0 < 3), |&n| n == 2, 5);
/// assert_eq!(paths, [(vec![0, 2], 3), (vec![0, 1, 2], 4)]);
/// ```
///
/// # Panics
///
/// If it meets a cost that is negative or NaN, or the cost of a path that it finds overflows a built-in `C`.
#[must_use]
pub fn yen<N, C, FN, IN, FS>(
    start: &N,
    mut successors: FN,
    mut success: FS,
    k: usize,
) -> Vec<(Vec<N>, C)>
where
    N: Eq + Hash + Clone,
    C: Number,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
    FS: FnMut(&N) -> bool,
{
    let mut cheapest = Cheapest::new(to_first_goal());
    let mut solve = |root: &[N], costs: &[C], barred: Vec<N>| {
        let (spur, earlier) = root.split_last()?;
        let is_open = |step: &(N, C)| !barred.contains(&step.0);
        let open_steps = |from: &N| {
            let is_spur = from == spur;
            successors(from)
                .into_iter()
                .filter(move |step| !is_spur || is_open(step))
        };
        let starts = [spur];
        let space = Space::new(&starts, shared(open_steps), shared(&mut success));
        let goal =
            cheapest
                .begin_again_without(earlier)
                .find_goal(&space, &mut CostOnly, &mut Serial)?;
        let so_far = AnySum(costs[earlier.len()]);
        let rest = cheapest.memory.records.trace(goal, SkipMoves);
        let (later_states, later_costs) = rest.into_states_and_costs();
        let totals = later_costs.into_iter().map(|cost| {
            let (total, fits) = so_far.plus(cost);
            assert!(fits, "overflow: the cost of a path does not fit its type");
            total.0
        });
        let costs = costs[..earlier.len()]
            .iter()
            .copied()
            .chain(totals)
            .collect();
        let states = earlier
            .iter()
            .cloned()
            .chain(later_states.into_iter().map(|state| state.0))
            .collect();
        drop(space);
        Some(Candidate {
            states,
            costs,
            spur: earlier.len(),
            barred,
        })
    };

    let mut paths: Vec<(Vec<N>, C)> = Vec::new();
    let first = (k > 0).then(|| solve(core::slice::from_ref(start), &[C::zero()], Vec::new()));
    // By rank, and no more than can be given.
    let mut candidates = VecDeque::from_iter(first.flatten());
    // The paths that have been given, and whose branches have yet to be searched.
    let mut unbranched: Vec<Candidate<N, C>> = Vec::new();
    while paths.len() < k {
        // No branch is cheaper than the last path, so a candidate that ties with that need not wait for them.
        let is_due = |best: &mut Candidate<N, C>| {
            unbranched.is_empty() || paths.last().is_some_and(|(_, cost)| *cost == best.rank().0)
        };
        if let Some(best) = candidates.pop_front_if(is_due) {
            paths.push((best.states.clone(), best.rank().0));
            unbranched.push(best);
            continue;
        }
        let Some(mut path) = unbranched.pop() else {
            break;
        };
        for spur in path.spur..path.states.len() - 1 {
            // Only the first inherits what was barred.
            let mut barred = core::mem::take(&mut path.barred);
            barred.push(path.states[spur + 1].clone());
            if let Some(candidate) = solve(&path.states[..=spur], &path.costs, barred) {
                let position = candidates.partition_point(|other| other.rank() <= candidate.rank());
                candidates.insert(position, candidate);
                candidates.truncate(k - paths.len());
            }
        }
    }
    // A later path may tie with an earlier one, and have fewer states.
    paths
        .chunk_by_mut(|a, b| a.1 == b.1)
        .for_each(|ties| ties.sort_by_key(|(states, _)| states.len()));
    paths
}

impl<N: Eq + Hash + Clone, C: Number> Cheapest<N, C> {
    /// Forgets the last search, and bars `states` from the next: no way can better a mark of zero.
    fn begin_again_without(&mut self, states: &[N]) -> &mut Self {
        self.search = BestFirst::new(&(), &mut self.memory, to_first_goal());
        for state in states {
            let records = &mut self.memory.records;
            let bar = |mark: &mut _| AnySum::<C>::zero().offer(mark, &mut records.wide);
            records.marks.add_start(&(), Hashed(state.clone()), (), bar);
        }
        self
    }
}
