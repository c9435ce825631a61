//! Counts every path to a goal: a breadth-first search lists the moves, and the counts flow along them in topological order.

use super::expand::{Expand, small_buffer};
use crate::problem::{Problem, push_if};
use crate::store::{Numbering, narrow, prefix_sums};
use alloc::vec;
use alloc::vec::Vec;
use core::fmt;
use core::hint::select_unpredictable;
use core::mem::take;
use fixedbitset::FixedBitSet;

/// Counts the sequences of moves that lead from a start to a goal, and meet no goal before that.
///
/// Two moves between the same states make two paths, but a start that is listed twice counts once. It expands each
/// state once, and keeps eight bytes for each move, so the space must be finite. For the cheapest paths alone, see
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
    let (mut edges, mut numbers, mut sources, mut batch) =
        (small_buffer(), Vec::new(), Vec::new(), Vec::new());
    numbering.reset(&bounds, 64, false);
    for start in problem.starts() {
        numbering.audit(&bounds, core::iter::once(&start));
        let mut number = [numbering.number(&bounds, &start)];
        let new = graph.place(&mut number, &[0], numbering.len());
        numbering.keep(core::iter::repeat_n(start, new));
    }
    let (starts, mut tested) = (graph.len, 0);
    graph.arcs.clear();
    while tested < graph.len || !batch.is_empty() {
        let end = graph.len.min(tested + 64 - batch.len());
        for (state, place) in numbering.states()[tested..end].iter().zip(tested as u32..) {
            if problem.is_goal(state) { graph.goals.push(place) } else { batch.push(place) }
        }
        tested = end;
        let expanded = problem.expand(numbering.states(), &batch, 0, &mut edges, usize::MAX);
        sources.clear();
        sources.extend(edges.iter().map(|edge| batch[edge.from as usize]));
        batch.drain(..expanded);

        numbering.number_all(&bounds, &mut edges, &mut numbers);
        let new = graph.place(&mut numbers, &sources, numbering.len());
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
    /// The two ends of each move, in the order of the first.
    arcs: Vec<[u32; 2]>,
    goals: Vec<u32>,
}

impl Graph {
    /// Adds moves from `sources` to `numbers`, which are below `len`, and returns how many of those are new. Where each of those came
    /// among the `numbers` is written over the first of them.
    fn place(&mut self, numbers: &mut [u32], sources: &[u32], len: usize) -> usize {
        if self.places.len() < len {
            self.places.resize(len, 0);
        }
        let (places, before, mut new) =
            (&mut self.places[..], narrow(self.len + numbers.len()) as usize - numbers.len(), 0);
        self.arcs.extend(sources[..numbers.len()].iter().enumerate().map(|(edge, &from)| {
            let after = &mut places[numbers[edge] as usize];
            let is_new = *after == 0;
            *after = select_unpredictable(is_new, (before + new + 1) as u32, *after);
            numbers[new] = edge as u32;
            new += usize::from(is_new);
            [from, *after - 1]
        }));
        self.len += new;
        new
    }

    /// Counts the paths from the first `starts` states.
    fn count(mut self, starts: usize) -> Result<u128, Uncountable> {
        // Where each move leads to a later layer, as it mostly does, they are in order already.
        if !self.arcs.iter().all(|[from, to]| from < to) {
            self.arcs = self.topological_order(starts)?;
        }
        let (mut ways, mut overflowed) = (vec![0u128; self.len], FixedBitSet::new());
        ways[..starts].fill(1);
        for [from, to] in self.arcs.iter().map(|arc| arc.map(|end| end as usize)) {
            let wrapped;
            (ways[to], wrapped) = ways[to].overflowing_add(ways[from]);
            if wrapped || overflowed.contains(from) {
                overflowed.grow(self.len);
                overflowed.insert(to);
            }
        }
        let add = |total: u128, &goal: &u32| {
            total.checked_add(ways[goal as usize]).filter(|_| !overflowed.contains(goal as usize))
        };
        self.goals.iter().try_fold(0, add).ok_or(Uncountable::Overflow)
    }

    /// The moves that no cycle leads to, each after all that lead to it, by Kahn's algorithm.
    fn topological_order(&self, starts: usize) -> Result<Vec<[u32; 2]>, Uncountable> {
        let mut order = Vec::with_capacity(narrow(self.arcs.len()) as usize);
        let (mut waiting, mut firsts) = (vec![0u32; self.len], vec![0; self.len + 1]);
        for &[from, to] in &self.arcs {
            (firsts[from as usize], waiting[to as usize]) =
                (firsts[from as usize] + 1, waiting[to as usize] + 1);
        }
        prefix_sums(&mut firsts);
        let mut ready = Vec::from_iter((0..starts).filter(|&start| waiting[start] == 0));
        while let Some(from) = ready.pop() {
            for &arc @ [_, to] in &self.arcs[firsts[from] as usize..firsts[from + 1] as usize] {
                waiting[to as usize] -= 1;
                push_if(&mut ready, waiting[to as usize] == 0, to as usize);
                order.push(arc);
            }
        }
        let is_endless = self.goals.iter().any(|&goal| waiting[goal as usize] > 0);
        if is_endless { Err(Uncountable::Cycle) } else { Ok(order) }
    }
}
