//! Counts every path to a goal: a breadth-first search lists the moves, and the counts flow along them in topological order.

use super::expand::{Expand, small_buffer};
use crate::problem::{Problem, push_if};
use crate::store::{Numbering, narrow};
use alloc::vec;
use alloc::vec::Vec;
use core::fmt;
use core::hint::select_unpredictable;
use core::mem::{replace, take};
use fixedbitset::FixedBitSet;

/// Counts the sequences of moves that lead from a start to a goal, and meet no goal before that.
///
/// Two moves between the same states make two paths, but a start that is listed twice counts once. It expands each
/// state once, and keeps four bytes for each move, so the space must be finite. For the cheapest paths alone, see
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
pub fn count_paths<P: Problem>(problem: P) -> Result<u128, Uncountable> {
    let (bounds, mut numbering, mut graph) = (problem.bounds(), Numbering::default(), Graph::default());
    let (mut edges, mut numbers, mut batch) = (small_buffer(), Vec::new(), Vec::new());
    numbering.reset(&bounds, 64, false);
    for start in problem.starts() {
        numbering.audit(&bounds, core::iter::once(&start));
        let mut number = [numbering.number(&bounds, &start)];
        let new = graph.place(&mut number, numbering.len());
        numbering.keep(core::iter::repeat_n(start, new));
    }
    let (starts, mut tested) = (graph.len, 0);
    graph.targets.clear();
    while tested < graph.len || !batch.is_empty() {
        let end = graph.len.min(tested + 64 - batch.len());
        for (state, place) in numbering.states()[tested..end].iter().zip(tested as u32..) {
            if problem.is_goal(state) { graph.goals.push(place) } else { batch.push(place) }
        }
        tested = end;
        let expanded = problem.expand(numbering.states(), &batch, 0, &mut edges, usize::MAX);
        graph.degrees.resize(tested, 0);
        edges.iter().for_each(|edge| graph.degrees[batch[edge.from as usize] as usize] += 1);
        batch.drain(..expanded);

        numbering.number_all(&bounds, &mut edges, &mut numbers);
        let new = graph.place(&mut numbers, numbering.len());
        numbering.keep(numbers[..new].iter().map(|&place| edges[place as usize].to.clone()));
        edges.clear();
        if let Some(states) = numbering.turn_flat() {
            let numbers = Vec::from_iter(states.iter().map(|state| numbering.number(&bounds, state)));
            graph.places = vec![0; numbering.len()];
            numbers.into_iter().zip(1..).for_each(|(number, after)| graph.places[number as usize] = after);
            numbering.keep(states.into_iter());
        }
    }
    drop((numbering, take(&mut graph.places)));
    graph.count(starts)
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

/// The states, by their places in the order that they were reached.
#[derive(Default)]
struct Graph {
    len: usize,
    /// One more than the place of each number, or zero.
    places: Vec<u32>,
    /// How many moves each state has, and where they all lead.
    degrees: Vec<u32>,
    targets: Vec<u32>,
    goals: Vec<u32>,
}

impl Graph {
    /// Adds moves to `numbers`, which are below `len`, and returns how many of those are new. Where each of those came
    /// among the `numbers` is written over the first of them.
    fn place(&mut self, numbers: &mut [u32], len: usize) -> usize {
        if self.places.len() < len {
            self.places.resize(len, 0);
        }
        let (places, before, mut new) =
            (&mut self.places[..], narrow(self.len + numbers.len()) as usize - numbers.len(), 0);
        self.targets.extend((0..numbers.len()).map(|edge| {
            let after = &mut places[numbers[edge] as usize];
            let is_new = *after == 0;
            *after = select_unpredictable(is_new, (before + new + 1) as u32, *after);
            numbers[new] = edge as u32;
            new += usize::from(is_new);
            *after - 1
        }));
        self.len += new;
        new
    }

    /// Counts the paths from the first `starts` states.
    fn count(mut self, starts: usize) -> Result<u128, Uncountable> {
        narrow(self.targets.len());
        let mut firsts = take(&mut self.degrees);
        firsts.push(0);
        firsts.iter_mut().fold(0, |total, degree| total + replace(degree, total));
        let targets = |from: usize| &self.targets[firsts[from] as usize..firsts[from + 1] as usize];
        // Where each move leads to a later layer, as it mostly does, the states are in order already.
        let is_in_order = (0..self.len).all(|from| targets(from).iter().all(|&to| to as usize > from));
        let order = if is_in_order { Vec::new() } else { self.topological_order(starts, targets)? };

        let (mut ways, mut overflowed) = (vec![0u128; self.len], FixedBitSet::with_capacity(self.len));
        ways[..starts].fill(1);
        for place in 0..if is_in_order { self.len } else { order.len() } {
            let from = order.get(place).map_or(place, |&from| from as usize);
            let (here, is_too_many) = (ways[from], overflowed[from]);
            for &to in targets(from) {
                let wrapped;
                (ways[to as usize], wrapped) = ways[to as usize].overflowing_add(here);
                if wrapped || is_too_many {
                    overflowed.insert(to as usize);
                }
            }
        }
        let add = |total: u128, &goal: &u32| {
            total.checked_add(ways[goal as usize]).filter(|_| !overflowed[goal as usize])
        };
        self.goals.iter().try_fold(0, add).ok_or(Uncountable::Overflow)
    }

    /// The states that no cycle leads to, each after all that lead to it, by Kahn's algorithm.
    fn topological_order<'a>(
        &self,
        starts: usize,
        targets: impl Fn(usize) -> &'a [u32],
    ) -> Result<Vec<u32>, Uncountable> {
        let mut waiting = vec![0u32; self.len];
        self.targets.iter().for_each(|&to| waiting[to as usize] += 1);
        let (mut order, mut next) =
            (Vec::from_iter((0..starts as u32).filter(|&start| waiting[start as usize] == 0)), 0);
        while let Some(&from) = order.get(next) {
            for &to in targets(from as usize) {
                waiting[to as usize] -= 1;
                push_if(&mut order, waiting[to as usize] == 0, to);
            }
            next += 1;
        }
        if self.goals.iter().any(|&goal| waiting[goal as usize] > 0) {
            Err(Uncountable::Cycle)
        } else {
            Ok(order)
        }
    }
}
