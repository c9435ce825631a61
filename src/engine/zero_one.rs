//! Breadth-first search for moves that cost zero or one.
//!
//! A free move admits its state to the layer in hand. A paid one *parks* it for the next, and a free way there may
//! still turn up. Its mark says which of the two has happened, so memory is bounded by states and not by moves.

use super::expand::{Beside, expand};
use super::settle::in_bursts;
use super::trail::{Link, Trail};
use super::{Parents, Path, Plan, Progress, Run, Stats, Survey, Weights, Witness};
use crate::problem::{Problem, Weighted, ZeroOne};
use crate::state::State;
use crate::store::{Access, Array, Both, Bytes, Marks, Pool, push_if, with_access};
use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::ops::ControlFlow;

const PARKED: u8 = 1;
const ADMITTED: u8 = 2;
const SET_ASIDE: u8 = 3;

/// How many states a layer may grow by, for each that it began with, before it is searched breadth first.
const PATIENCE: usize = 1024;

type Cell = <Bytes as Array>::Cell;

struct Frontier<I> {
    /// By the cost of the move to them: the states admitted to the layer in hand, and those parked for the next.
    met: [Vec<(I, Link)>; 2],
    /// Those that were parked for the layer in hand, and those that were set aside within it.
    due: VecDeque<(I, Link)>,
}

impl<I> Default for Frontier<I> {
    fn default() -> Self {
        Self { met: Default::default(), due: VecDeque::new() }
    }
}

impl<I> Frontier<I> {
    /// The next state of the layer in hand. Taking the newest keeps the search in the cache.
    #[inline(always)]
    fn pop<S>(&mut self, access: &mut impl Access<S, Cell, Item = I>) -> Option<(I, Link)> {
        if let admitted @ Some(_) = self.met[0].pop() {
            return admitted;
        }
        loop {
            let (item, link) = self.due.pop_back()?;
            let (cell, place) = access.mark(&item);
            if core::mem::replace(&mut cell[place % Bytes::MARKS], ADMITTED) != ADMITTED {
                return Some((item, link));
            }
        }
    }

    /// Puts the admitted states behind all that are due, so that a goal is found even in a layer that never ends.
    #[inline(always)]
    fn set_aside<S>(&mut self, access: &mut impl Access<S, Cell, Item = I>) {
        for (item, link) in self.met[0].drain(..) {
            let (cell, place) = access.mark(&item);
            cell[place] = SET_ASIDE;
            self.due.push_front((item, link));
        }
    }
}

pub struct Memory<S> {
    marks: Marks<S, Bytes>,
    frontier: Both<Frontier<S>, Frontier<u32>>,
    /// A link for each expansion, if the plan keeps them.
    trail: Trail,
}

impl<S> Default for Memory<S> {
    fn default() -> Self {
        Self { marks: Marks::default(), frontier: Both::default(), trail: Trail::default() }
    }
}

pub struct TwoLayers<S> {
    plan: Plan<u64>,
    /// That of the layer in hand.
    cost: u64,
    /// Whether a state of that layer has been expanded, and the layer is yet to be closed.
    is_in_layer: bool,
    /// How many more states of that layer are taken newest first. The rest are taken in turn.
    patience: usize,
    reached: u64,
    /// The state at which the run ended.
    last: Option<(S, Link)>,
}

/// Deals with a move that costs `cost`, and counts its state as `reached` if it is new.
#[inline(always)]
fn offer<S, A: Access<S, Cell>>(
    access: &mut A,
    frontier: &mut Frontier<A::Item>,
    reached: &mut u64,
    (state, cost, link): (S, u64, Link),
) {
    let (item, cell, place) = access.find(true, state);
    let mark = &mut cell[place % Bytes::MARKS];
    let (before, wanted) = (*mark, ADMITTED - cost as u8);
    if before < wanted {
        *mark = wanted;
        *reached += u64::from(before < PARKED);
        access.note(&item);
        push_if(&mut frontier.met[cost as usize], true, (item, link));
    }
}

impl<S: State> TwoLayers<S> {
    pub fn begin<P: Problem<State = S>>(problem: &P, memory: &mut Memory<S>, plan: Plan<u64>) -> Self {
        let (bounds, mut reached) = (problem.bounds(), 0);
        memory.marks.reset(&bounds, plan.is_reused);
        memory.trail.clear();
        with_access!(memory.marks.way(&bounds), &mut memory.frontier, |mut access, frontier| {
            frontier.met.iter_mut().for_each(Vec::clear);
            frontier.due.clear();
            for (start, link) in problem.starts().into_iter().zip(Link::starts()) {
                offer(&mut access, frontier, &mut reached, (start, 0, link));
            }
        });
        memory.marks.note_reached(reached);
        Self { plan, cost: 0, is_in_layer: false, patience: PATIENCE, reached, last: None }
    }

    #[inline(always)]
    fn run<P: Weighted<State = S, Cost = ZeroOne>, A: Access<S, Cell>>(
        &mut self,
        problem: &P,
        access: &mut A,
        frontier: &mut Frontier<A::Item>,
        trail: &mut Trail,
        fuel: &mut usize,
        witness: &mut impl Witness<S, u64>,
    ) -> Progress {
        while *fuel > 0 {
            let Some((item, link)) = frontier.pop(access) else {
                match self.open_next_layer(frontier) {
                    Some(news) => return news,
                    None => continue,
                }
            };
            self.is_in_layer = true;

            let state = access.state(&item);
            let first_link =
                match self.plan.settle(problem, (state, A::number(&item)), (self.cost, link), trail, witness)
                {
                    ControlFlow::Continue(first_link) => first_link,
                    ControlFlow::Break(end) => {
                        self.last = Some((state.clone(), link));
                        return end;
                    }
                };
            let mut new = 0;
            expand::<P, Weights, _, A>(
                problem,
                access,
                item,
                #[inline(always)]
                |access, push| {
                    offer(access, frontier, &mut new, (push.to, push.cost, first_link.numbered(push.number)))
                },
            );
            match self.patience.checked_sub(1) {
                Some(patience) => self.patience = patience,
                None => frontier.set_aside(access),
            }
            self.reached += new;
            *fuel = fuel.saturating_sub(new.max(1) as usize);
        }
        Progress::OutOfFuel
    }

    /// Closes the layer in hand, which is complete, and opens the next unless there is news to return first.
    #[inline(always)]
    fn open_next_layer<I>(&mut self, frontier: &mut Frontier<I>) -> Option<Progress> {
        let was_in_layer = core::mem::take(&mut self.is_in_layer);
        if was_in_layer && self.plan.by_layer {
            return Some(Progress::Layer);
        }
        if frontier.met[1].is_empty() || self.plan.max_cost == Some(self.cost) {
            return Some(Progress::Spent);
        }
        let spent = core::mem::take(&mut frontier.due).into();
        frontier.due = core::mem::replace(&mut frontier.met[1], spent).into();
        (self.cost, self.patience) = (self.cost + 1, PATIENCE * frontier.due.len().min(PATIENCE));
        None
    }
}

impl<P: Weighted<Cost = ZeroOne>> Run<P> for TwoLayers<P::State> {
    type Sum = u64;
    type Memory = Memory<P::State>;

    fn advance<W: Witness<P::State, u64>>(
        &mut self,
        problem: &P,
        Memory { marks, frontier, trail }: &mut Self::Memory,
        fuel: &mut usize,
        witness: &mut W,
    ) -> Progress {
        in_bursts(fuel, |granted| {
            let outcome = problem.beside(
                self,
                frontier,
                #[inline(always)]
                |problem, run, frontier| {
                    let (bounds, mut left) = (problem.bounds(), granted);
                    with_access!(marks.way(&bounds), frontier, |mut access, frontier| {
                        (run.run(problem, &mut access, frontier, trail, &mut left, witness), left)
                    })
                },
            );
            marks.note_reached(self.reached);
            outcome
        })
    }

    fn stats(&self, memory: &Self::Memory) -> Stats {
        Stats { reached: self.reached, hashed: memory.marks.pool().len() as u64, cost: self.cost }
    }

    fn cost(&self) -> u64 {
        self.cost
    }

    fn goal(&self, _: &P, _: &mut Self::Memory) -> P::State {
        self.last.as_ref().expect("a goal was found").0.clone()
    }

    fn path(&self, problem: &P, memory: &mut Self::Memory) -> Path<P::State, P::Move> {
        let (goal, link) = self.last.as_ref().expect("a goal was found");
        memory.trail.replay::<P, Weights>(problem, *link, goal)
    }
}

impl<P: Weighted<Cost = ZeroOne>> Survey<P> for TwoLayers<P::State> {
    type Metric = Weights;

    fn finish(memory: &mut Self::Memory) -> (Pool<P::State>, Parents<P::State, u64>) {
        (memory.marks.take_pool(), Parents::Stored(core::mem::take(&mut memory.trail)))
    }
}
