//! The engines as types, and which questions each can answer.

use crate::engine::{
    BestFirstRun, BfsRun, BidirectionalDijkstraRun, BidirectionalRun, DenseRun, IdaStarRun,
    JumpPointsRun, Keep, NoHeuristic, Plan, Run, SerialScanner, Settle, Trace, WavefrontRun,
    ZeroOneRun, audit_from_both_ends,
};
use crate::grid::lattice::OnLattice;
use crate::grid::octile::OnOctileMap;
use crate::problem::{Cost, Problem, Reversible, Seal, Sum, SumOf, Weighted, ZeroOne};
use crate::state::Decode;
use core::fmt;

/// Any engine that can search the problem `P`. It cannot be implemented outside this crate.
pub trait Algorithm<P: Problem>: Sized {
    /// What its paths cost: `u64` if it counts moves, or else the [`Sum`](Cost::Sum) of the problem's costs.
    type Sum: Sum;

    /// The memory that a search works in. It is opaque.
    type Memory: Default;

    /// Where a search has got to. It is opaque.
    type Run: Run<P, Sum = Self::Sum, Memory = Self::Memory>;

    #[doc(hidden)]
    fn begin(self, problem: &P, memory: &mut Self::Memory, plan: Plan<Self::Sum>) -> Self::Run;
}

/// An engine that can tell how it reached a state: any but the dense one. It cannot be implemented outside this crate.
#[diagnostic::on_unimplemented(
    message = "`{Self}` gives no paths for this problem",
    note = "the dense engine keeps no parents: ask it for a `table`, and walk down that"
)]
pub trait Engine<P: Problem>: Algorithm<P, Run: Trace<P>> {
    /// A run without its heuristic, as [`Paused`](crate::Paused) keeps it. It is opaque.
    type Detached;

    #[doc(hidden)]
    fn detach(run: Self::Run) -> Self::Detached;

    #[doc(hidden)]
    fn attach(self, problem: &P, detached: Self::Detached) -> Self::Run;
}

/// An engine that settles states by rising cost. It cannot be implemented outside this crate.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not visit states by rising cost",
    note = "this question needs `bfs`, `zero_one_bfs`, `dijkstra`, `wavefront` or `dense`"
)]
pub trait Layered<P: Problem>: Algorithm<P, Run: Settle<P>> {}

/// An engine that does both, and so can answer every question. It cannot be implemented outside this crate.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not keep the cost and the parent of every state",
    note = "this question needs `bfs`, `zero_one_bfs`, `dijkstra` or `wavefront`; ask the dense engine for a `table`"
)]
pub trait Exhaustive<P: Problem>: Engine<P> + Layered<P> {}

/// An engine that has a heuristic. It cannot be implemented outside this crate.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no heuristic to tell which state is the closest",
    note = "this question needs `astar` or `jump_points`"
)]
pub trait Informed<P: Problem>: Engine<P> {}

/// An engine that can begin from starts with costs.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no costs for starts",
    note = "`start_costs` needs `dijkstra` or `astar`"
)]
pub trait TakesStartCosts {}

impl TakesStartCosts for Dijkstra {}
impl<H> TakesStartCosts for AStar<H> {}

/// Declares an engine that has no data, and says which traits it has and how it begins a run.
macro_rules! engine {
    (impl Engine for $name:ident where [$($bound:tt)+] {}) => {
        impl<P: $($bound)+> Engine<P> for $name {
            type Detached = Self::Run;

            fn detach(run: Self::Run) -> Self::Run {
                run
            }

            fn attach(self, _: &P, run: Self::Run) -> Self::Run {
                run
            }
        }
    };
    (impl $trait:ident for $name:ident where [$($bound:tt)+] $body:tt) => {
        impl<P: $($bound)+> $trait<P> for $name $body
    };
    ($name:ident, $constructor:literal, $bounds:tt, [$($trait:ident),*], $sum:ty, $run:ty, $begin:expr) => {
        #[doc = concat!("See [`Search::", $constructor, "`](crate::Search::", $constructor, ").")]
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct $name;

        $(engine!(impl $trait for $name where $bounds {});)*

        engine!(impl Algorithm for $name where $bounds {
            type Sum = $sum;
            type Memory = <$run as Run<P>>::Memory;
            type Run = $run;

            fn begin(self, problem: &P, memory: &mut Self::Memory, plan: Plan<$sum>) -> $run {
                $begin(problem, memory, plan)
            }
        });
    };
}

#[cfg(feature = "rayon")]
pub(super) use engine;

engine!(
    Bfs,
    "bfs",
    [Problem],
    [Engine, Layered, Exhaustive],
    u64,
    BfsRun<P::State>,
    BfsRun::begin
);
engine!(
    Bidirectional,
    "bidirectional_bfs",
    [Reversible],
    [Engine],
    u64,
    BidirectionalRun<P::State, P::Move>,
    |problem, memory, plan| {
        audit_from_both_ends(problem);
        BidirectionalRun::begin(problem, memory, plan)
    }

);
engine!(
    ZeroOneBfs,
    "zero_one_bfs",
    [Weighted<Cost = ZeroOne>],
    [Engine, Layered, Exhaustive],
    u64,
    ZeroOneRun<P::State>,
    ZeroOneRun::begin
);
engine!(Dijkstra, "dijkstra", [Weighted], [Engine, Layered, Exhaustive], SumOf<P>, BestFirstRun<P::State, SumOf<P>, NoHeuristic>, |problem, memory, plan| {
    BestFirstRun::begin(problem, NoHeuristic, memory, plan)
});
engine!(BidirectionalDijkstra, "bidirectional_dijkstra", [Weighted + Reversible], [Engine], SumOf<P>, BidirectionalDijkstraRun<P::State, SumOf<P>>, BidirectionalDijkstraRun::begin);
engine!(
    Wavefront,
    "wavefront",
    [OnLattice],
    [Engine, Layered, Exhaustive],
    u64,
    WavefrontRun<P::State>,
    |route: &P, memory, plan| { WavefrontRun::begin(route.route(Seal), memory, plan) }
);
engine!(
    JumpPoints,
    "jump_points",
    [OnOctileMap],
    [Engine, Informed],
    f64,
    JumpPointsRun,
    |trip: &P, memory, plan| { JumpPointsRun::begin(trip.parts(Seal), None, memory, plan) }
);
engine!(Dense, "dense", [Problem<State: Decode>], [Layered], u64, DenseRun<P::State, SerialScanner>, DenseRun::begin);

/// See [`Search::astar`](crate::Search::astar).
#[derive(Clone, Copy)]
pub struct AStar<H> {
    pub(super) heuristic: H,
    pub(super) weight: f64,
}

impl<P: Weighted, K: Cost<Sum = SumOf<P>>, H: FnMut(&P::State) -> K> Engine<P> for AStar<H> {
    type Detached = BestFirstRun<P::State, SumOf<P>, ()>;

    fn detach(run: Self::Run) -> Self::Detached {
        run.with_heuristic(())
    }

    fn attach(self, _: &P, run: Self::Detached) -> Self::Run {
        run.with_heuristic(self.heuristic)
    }
}

impl<P: Weighted, K: Cost<Sum = SumOf<P>>, H: FnMut(&P::State) -> K> Informed<P> for AStar<H> {}

impl<P: Weighted, K: Cost<Sum = SumOf<P>>, H: FnMut(&P::State) -> K> Algorithm<P> for AStar<H> {
    type Sum = SumOf<P>;
    type Memory = <Self::Run as Run<P>>::Memory;
    type Run = BestFirstRun<P::State, SumOf<P>, H>;

    fn begin(self, problem: &P, memory: &mut Self::Memory, plan: Plan<SumOf<P>>) -> Self::Run {
        BestFirstRun::begin(
            problem,
            self.heuristic,
            memory,
            Self::weigh(self.weight, plan),
        )
    }
}

impl<H> AStar<H> {
    /// A field needs each state's least cost, which a weight would spoil.
    pub(super) fn weigh<C>(weight: f64, plan: Plan<C>) -> Plan<C> {
        if plan.keep == Keep::Field {
            plan
        } else {
            Plan { weight, ..plan }
        }
    }
}

impl<H> fmt::Debug for AStar<H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("AStar").finish_non_exhaustive()
    }
}

/// See [`Search::ida_star`](crate::Search::ida_star).
#[derive(Clone, Copy)]
pub struct IdaStar<H>(pub(super) H);

impl<P: Weighted, K: Cost<Sum = SumOf<P>>, H: FnMut(&P::State) -> K> Engine<P> for IdaStar<H> {
    type Detached = IdaStarRun<SumOf<P>, ()>;

    fn detach(run: Self::Run) -> Self::Detached {
        run.with_heuristic(())
    }

    fn attach(self, _: &P, run: Self::Detached) -> Self::Run {
        run.with_heuristic(self.0)
    }
}

impl<P: Weighted, K: Cost<Sum = SumOf<P>>, H: FnMut(&P::State) -> K> Algorithm<P> for IdaStar<H> {
    type Sum = SumOf<P>;
    type Memory = <Self::Run as Run<P>>::Memory;
    type Run = IdaStarRun<SumOf<P>, H>;

    fn begin(self, problem: &P, memory: &mut Self::Memory, plan: Plan<SumOf<P>>) -> Self::Run {
        IdaStarRun::begin(problem, self.0, memory, plan)
    }
}

impl<H> fmt::Debug for IdaStar<H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("IdaStar").finish_non_exhaustive()
    }
}
