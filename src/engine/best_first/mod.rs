//! A*, and Dijkstra's algorithm as A* with no estimate.
//!
//! A state's mark is the least cost known for it. A cheaper way queues the state again, even if it has been
//! expanded, so an estimate need not be consistent. An entry that is dearer than its state's mark is stale.

mod brink;
mod entry;
mod queue;
mod relax;
mod ring;
mod sorter;

use super::expand::{Beside, SumOf, Weights};
use super::settle::in_bursts;
use super::trail::{Link, Trail};
use super::{Parents, Path, Plan, Progress, Run, Stats, Survey, Witness};
use crate::problem::{Arithmetic, Cost, Seal, Sum, Weighted};
use crate::state::State;
use crate::store::{Both, Marks, Plain, Pool, with_access};
use queue::Queue;
use relax::Relaxer;

/// A lower bound on the cost from a state to a goal.
pub trait Estimate<S, C> {
    fn of(&mut self, state: &S) -> C;
}

pub struct NoEstimate;

impl<S, C: Default> Estimate<S, C> for NoEstimate {
    #[inline(always)]
    fn of(&mut self, _: &S) -> C {
        C::default()
    }
}

impl<S, K: Cost, H: FnMut(&S) -> K> Estimate<S, K::Sum> for H {
    #[inline(always)]
    fn of(&mut self, state: &S) -> K::Sum {
        self(state).clamped(Seal)
    }
}

pub struct Memory<S, C: Sum, const ESTIMATES: usize> {
    marks: Marks<S, Plain<C::Merit>>,
    queue: Both<Queue<S, C, ESTIMATES>, Queue<u32, C, ESTIMATES>>,
    /// A link for each expansion, if the plan keeps them.
    trail: Trail,
}

impl<S, C: Sum, const ESTIMATES: usize> Default for Memory<S, C, ESTIMATES> {
    fn default() -> Self {
        Self { marks: Marks::default(), queue: Both::default(), trail: Trail::default() }
    }
}

/// `ESTIMATES` is how many an entry holds: one or, if `H` is [`NoEstimate`], none.
pub struct BestFirst<S: State, C: Sum, H, const ESTIMATES: usize> {
    bounds: S::Bounds,
    relaxer: Relaxer<S, C, H, ESTIMATES>,
}

impl<S: State, C: Sum, H: Estimate<S, C>, const ESTIMATES: usize> BestFirst<S, C, H, ESTIMATES> {
    /// Each start has the `cost` already.
    pub fn begin<P>(
        problem: &P,
        estimate: H,
        cost: C,
        memory: &mut Memory<S, C, ESTIMATES>,
        plan: Plan<C>,
    ) -> Self
    where
        P: Weighted<State = S>,
    {
        let (bounds, mut relaxer) = (problem.bounds(), Relaxer::new(estimate, plan));
        memory.marks.reset(&bounds, plan.is_reused);
        memory.trail.clear();
        with_access!(memory.marks.way(&bounds), &mut memory.queue, |mut access, queue| {
            queue.reset();
            for (start, link) in problem.starts().into_iter().zip(Link::starts()) {
                relaxer.relax(&mut access, queue, start, (cost, true), link);
            }
        });
        memory.marks.note_reached(relaxer.reached);
        Self { bounds, relaxer }
    }
}

impl<P, H, const ESTIMATES: usize> Run<P> for BestFirst<P::State, SumOf<P>, H, ESTIMATES>
where
    P: Weighted,
    H: Estimate<P::State, SumOf<P>>,
{
    type Sum = SumOf<P>;
    type Memory = Memory<P::State, SumOf<P>, ESTIMATES>;

    fn advance<W: Witness<P::State, SumOf<P>>>(
        &mut self,
        problem: &P,
        Memory { marks, queue, trail }: &mut Self::Memory,
        fuel: &mut usize,
        witness: &mut W,
    ) -> Progress {
        in_bursts(fuel, |granted| {
            let outcome = problem.beside(
                &mut self.relaxer,
                queue,
                #[inline(always)]
                |problem, relaxer, queue| {
                    // A copy of its own lets the compiler see constants, such as a range that starts at zero.
                    let (bounds, mut left) = (problem.bounds(), granted);
                    with_access!(marks.way(&bounds), queue, |mut access, queue| {
                        (relaxer.run(problem, &mut access, queue, trail, &mut left, witness), left)
                    })
                },
            );
            with_access!(marks.way(&self.bounds), &mut *queue, |mut access, queue| {
                self.relaxer.tidy(&mut access, queue, trail);
            });
            marks.note_reached(self.relaxer.reached);
            outcome
        })
    }

    fn stats(&self, memory: &Self::Memory) -> Stats {
        Stats {
            reached: self.relaxer.reached,
            hashed: memory.marks.pool().len() as u64,
            cost: self.relaxer.cost.bucket(0),
        }
    }

    fn cost(&self) -> SumOf<P> {
        self.relaxer.cost
    }

    fn goal(&self, _: &P, _: &mut Self::Memory) -> P::State {
        self.relaxer.best.as_ref().expect("a goal was found").state.clone()
    }

    fn path(&self, problem: &P, memory: &mut Self::Memory) -> Path<P::State, P::Move, SumOf<P>> {
        self.closest(problem, memory).expect("a goal was found")
    }

    fn closest(&self, problem: &P, memory: &mut Self::Memory) -> Option<Path<P::State, P::Move, SumOf<P>>> {
        let best = self.relaxer.best.as_ref()?;
        Some(memory.trail.replay::<P, Weights>(problem, best.link, &best.state))
    }
}

impl<P: Weighted> Survey<P> for BestFirst<P::State, SumOf<P>, NoEstimate, 0> {
    type Metric = Weights;

    fn finish(memory: &mut Self::Memory) -> (Pool<P::State>, Parents<P::State, SumOf<P>>) {
        (memory.marks.take_pool(), Parents::Stored(core::mem::take(&mut memory.trail)))
    }
}
