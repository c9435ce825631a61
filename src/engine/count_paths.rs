//! Counts every path to a goal: a breadth-first search lists the moves, and the counts flow along them in topological order.

use super::expand::{Batch, Expand, Expanded, Expander, Serial};
use crate::problem::{Edge, Problem, push_if};
use crate::store::{Buffers, Lifespan, Marks, Sieve, Tree, narrow, prefix_sums};
use alloc::vec;
use alloc::vec::Vec;
use core::fmt;
use core::hint::select_unpredictable;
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
/// let stairs = from_fn([0u32], |&stair, out| (1..=2).for_each(|up| out.push(up, stair + up)));
/// assert_eq!(count_paths(&stairs.confined_to(0..11).goal(|&stair| stair == 10)), Ok(89));
/// ```
///
/// # Errors
///
/// If a goal can be reached from a cycle, or else if the count does not fit. Other cycles do no harm.
pub fn count_paths<P: Problem>(problem: P) -> Result<u128, Uncountable> {
    let bounds = problem.bounds();
    let mut marks = Marks::default();
    let mut graph = PathGraph::default();
    marks.reset(&bounds, false, Lifespan::OneSearch);
    for start in problem.starts() {
        if let Some(way) = marks.add_start(&bounds, start, 0, |mark| graph.enter(mark)) {
            marks.nodes.push_if(true, way, ());
        }
    }
    let starts = graph.len;
    let mut expanded = 0;
    let mut buffers = Buffers::default();
    while expanded < graph.len {
        let batch = Batch {
            tests_from: 0,
            ..Batch::new(expanded..graph.len, |node| marks.state(node))
        };
        let Expanded { end, is_goal } = problem
            .run_beside(|problem| Serial.expand(problem, batch, &mut buffers.edges, usize::MAX));
        // A path ends at its first goal, so that is passed over.
        push_if(&mut graph.goals, is_goal, end as u32);
        expanded = end + usize::from(is_goal);
        marks.sift(&bounds, &mut buffers, &mut graph, |nodes, _, way| {
            nodes.push_if(true, way, ())
        });
        marks.tidy::<u32>(&bounds, |_| {});
    }
    drop(marks);
    graph.count(0..starts as u32)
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

/// The states, as nodes in the order that they were reached. A state's mark is one more than its node.
#[derive(Default)]
pub struct PathGraph {
    pub len: usize,
    /// The two ends of each move, in the order of the first.
    pub arcs: Vec<[u32; 2]>,
    pub goals: Vec<u32>,
}

impl<S, M> Sieve<S, M, u32> for &mut PathGraph {
    /// A way is offered with the node that it comes from.
    type Cost = u32;

    fn any_cost(&self) -> u32 {
        0
    }

    #[inline]
    fn cost(&mut self, _: &S, edge: &Edge<M, S>) -> Option<u32> {
        Some(edge.from() as u32)
    }

    #[inline]
    fn offer(&mut self, mark: &mut u32, parent: u32) -> bool {
        let is_new = self.enter(mark);
        self.arcs.push([parent, *mark - 1]);
        is_new
    }
}

impl PathGraph {
    /// Gives the state with this `mark` a node if it has none, and says whether it did.
    #[inline]
    fn enter(&mut self, mark: &mut u32) -> bool {
        let is_new = *mark == 0;
        self.len += usize::from(is_new);
        *mark = select_unpredictable(is_new, self.len as u32, *mark);
        is_new
    }

    /// Counts the paths from `starts`, which must differ and must reach every node.
    pub fn count(
        &mut self,
        starts: impl Iterator<Item = u32> + Clone,
    ) -> Result<u128, Uncountable> {
        // Where each move leads to a later layer, as it mostly does, they are in order already.
        if !self.arcs.iter().all(|[from, to]| from < to) {
            self.arcs = self.topological_order(starts.clone())?;
        }
        let mut ways = vec![0u128; self.len];
        let mut overflowed = FixedBitSet::new();
        for start in starts {
            ways[start as usize] = 1;
        }
        for [from, to] in self.arcs.iter().map(|arc| arc.map(|end| end as usize)) {
            let wrapped;
            (ways[to], wrapped) = ways[to].overflowing_add(ways[from]);
            if wrapped || overflowed.contains(from) {
                overflowed.grow(self.len);
                overflowed.insert(to);
            }
        }
        let add = |total: u128, &goal: &u32| {
            total
                .checked_add(ways[goal as usize])
                .filter(|_| !overflowed.contains(goal as usize))
        };
        self.goals
            .iter()
            .try_fold(0, add)
            .ok_or(Uncountable::Overflow)
    }

    /// The moves that no cycle leads to, each after all that lead to it, by Kahn's algorithm.
    fn topological_order(
        &self,
        starts: impl Iterator<Item = u32>,
    ) -> Result<Vec<[u32; 2]>, Uncountable> {
        let mut order = Vec::with_capacity(narrow(self.arcs.len()) as usize);
        let mut waiting = vec![0u32; self.len];
        let mut firsts = vec![0; self.len + 1];
        for &[from, to] in &self.arcs {
            firsts[from as usize] += 1;
            waiting[to as usize] += 1;
        }
        prefix_sums(&mut firsts);
        let mut ready = Vec::from_iter(
            starts
                .map(|start| start as usize)
                .filter(|&start| waiting[start] == 0),
        );
        while let Some(from) = ready.pop() {
            for &arc @ [_, to] in &self.arcs[firsts[from] as usize..firsts[from + 1] as usize] {
                waiting[to as usize] -= 1;
                push_if(&mut ready, waiting[to as usize] == 0, to as usize);
                order.push(arc);
            }
        }
        let is_endless = self.goals.iter().any(|&goal| waiting[goal as usize] > 0);
        if is_endless {
            Err(Uncountable::Cycle)
        } else {
            Ok(order)
        }
    }
}
