//! The engines that run on several threads.

use super::Search;
use super::engines::{
    AStar, Algorithm, Bfs, Dense, Dijkstra, Engine, Exhaustive, Informed, Layered, engine,
};
use crate::engine::{
    BestFirstRun, BfsRun, DenseRun, NoHeuristic, ParallelScanner, Plan, Run, Threads,
};
use crate::problem::{Cost, Problem, SumOf, Weighted};
use crate::state::Decode;
use core::fmt;

impl<'a, P: Problem, E: Algorithm<P>, L> Search<'a, P, E, L> {
    /// Runs `bfs`, `dijkstra`, `astar` or `dense` on every thread of rayon's current pool. It needs the feature
    /// `rayon`, a problem that is `Sync`, and moves that are `Send`.
    ///
    /// The answers and the paths are the same for any number of threads, and a panic in the problem comes through. A
    /// layer that is too little work stays on the asking thread. Limits are looked at, and a watcher is called on that
    /// thread, between shifts of a few milliseconds, so a search may overshoot a limit or a step by that much work.
    ///
    /// In `bfs` the threads make the successors and drop those that are known, and one adds the rest. So it gains most
    /// where making them is slow, or most are known. In `dijkstra` they share out the states of one cost, and in
    /// `astar` up to 32 of one total, so those gain only where many costs tie. In `dense`, up to four threads take a bit an index each; more
    /// take about 70 KiB each instead.
    ///
    /// ```
    /// use flatsearch::{Search, from_fn};
    ///
    /// let lamps = from_fn([0u32], |&lit, out| (0..16).for_each(|lamp| out.push(lamp, lit ^ 1 << lamp)));
    /// let lamps = lamps.goal(|&lit| lit == 0xFFFF);
    /// assert_eq!(Search::bfs(&lamps).parallel().path(), Search::bfs(&lamps).path());
    /// ```
    pub fn parallel(self) -> Search<'a, P, E::Parallel, L>
    where
        E: Parallel<P>,
    {
        let Self {
            problem,
            engine,
            max_cost,
            limits,
            memory,
        } = self;
        Search {
            problem,
            engine: engine.parallel(),
            max_cost,
            limits,
            memory,
        }
    }
}

/// An engine that can run on several threads. It cannot be implemented outside this crate.
#[diagnostic::on_unimplemented(
    message = "`{Self}` runs on one thread",
    note = "`parallel` needs `bfs`, `dijkstra`, `astar` or `dense`"
)]
pub trait Parallel<P: Problem>: Algorithm<P> {
    /// The engine that does.
    type Parallel: Algorithm<P, Sum = Self::Sum, Memory = Self::Memory>;

    #[doc(hidden)]
    fn parallel(self) -> Self::Parallel;
}

engine!(
    ParallelBfs,
    "parallel",
    [Problem<State: Send + Sync, Move: Send> + Sync],
    [Engine, Layered, Exhaustive],
    u64,
    BfsRun<P::State, Threads>,
    BfsRun::begin
);

impl<P: Problem<State: Send + Sync, Move: Send> + Sync> Parallel<P> for Bfs {
    type Parallel = ParallelBfs;

    fn parallel(self) -> ParallelBfs {
        ParallelBfs
    }
}

engine!(
    ParallelDense,
    "parallel",
    [Problem<State: Decode> + Sync],
    [Layered],
    u64,
    DenseRun<P::State, ParallelScanner>,
    DenseRun::begin
);

impl<P: Problem<State: Decode> + Sync> Parallel<P> for Dense {
    type Parallel = ParallelDense;

    fn parallel(self) -> ParallelDense {
        ParallelDense
    }
}

engine!(
    ParallelDijkstra,
    "parallel",
    [Weighted<State: Send + Sync, Move: Send> + Sync],
    [Engine, Layered, Exhaustive],
    SumOf<P>,
    BestFirstRun<P::State, SumOf<P>, NoHeuristic, Threads>,
    |problem, memory, plan| BestFirstRun::begin(problem, NoHeuristic, memory, plan)
);

impl<P: Weighted<State: Send + Sync, Move: Send> + Sync> Parallel<P> for Dijkstra {
    type Parallel = ParallelDijkstra;

    fn parallel(self) -> ParallelDijkstra {
        ParallelDijkstra
    }
}

/// See [`Search::parallel`].
#[derive(Clone, Copy)]
pub struct ParallelAStar<H>(AStar<H>);

impl<P, K, H> Algorithm<P> for ParallelAStar<H>
where
    P: Weighted<State: Send + Sync, Move: Send> + Sync,
    K: Cost<Sum = SumOf<P>>,
    H: FnMut(&P::State) -> K,
{
    type Sum = SumOf<P>;
    type Memory = <Self::Run as Run<P>>::Memory;
    type Run = BestFirstRun<P::State, SumOf<P>, H, Threads>;

    fn begin(self, problem: &P, memory: &mut Self::Memory, plan: Plan<SumOf<P>>) -> Self::Run {
        let AStar { heuristic, weight } = self.0;
        BestFirstRun::begin(problem, heuristic, memory, AStar::<H>::weigh(weight, plan))
    }
}

impl<P, K, H> Engine<P> for ParallelAStar<H>
where
    P: Weighted<State: Send + Sync, Move: Send> + Sync,
    K: Cost<Sum = SumOf<P>>,
    H: FnMut(&P::State) -> K,
{
    type Detached = BestFirstRun<P::State, SumOf<P>, (), Threads>;

    fn detach(run: Self::Run) -> Self::Detached {
        run.with_heuristic(())
    }

    fn attach(self, _: &P, run: Self::Detached) -> Self::Run {
        run.with_heuristic(self.0.heuristic)
    }
}

impl<P, K, H> Informed<P> for ParallelAStar<H>
where
    P: Weighted<State: Send + Sync, Move: Send> + Sync,
    K: Cost<Sum = SumOf<P>>,
    H: FnMut(&P::State) -> K,
{
}

impl<P, K, H> Parallel<P> for AStar<H>
where
    P: Weighted<State: Send + Sync, Move: Send> + Sync,
    K: Cost<Sum = SumOf<P>>,
    H: FnMut(&P::State) -> K,
{
    type Parallel = ParallelAStar<H>;

    fn parallel(self) -> ParallelAStar<H> {
        ParallelAStar(self)
    }
}

impl<H> fmt::Debug for ParallelAStar<H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("ParallelAStar").finish_non_exhaustive()
    }
}
