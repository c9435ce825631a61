//! The engines, as they appear in the type of a [`Search`](crate::Search).
//!
//! You need these names only to write a function that is generic over engines.

use crate::engine::{
    Alone, BestFirst, Deepening, Flood, Jumping, Meeting, NoEstimate, Plan, Run, SumOf, Survey, Sweep,
    TwoLayers, Wave,
};
use crate::problem::{Cost, Problem, Reversible, Seal, Sum, Weighted, ZeroOne};
use crate::state::Decode;
use core::fmt;

pub use crate::lattice::OnLattice;
pub use crate::octile::OnOctileMap;

/// An engine that can search the problem `P`. It cannot be implemented outside this crate.
pub trait Engine<P: Problem>: Sized {
    /// What its paths cost: `u64` if it counts moves, or else the [`Sum`](Cost::Sum) of the problem's costs.
    type Sum: Sum;

    /// The memory that a search works in. It is opaque.
    type Memory: Default;

    /// Where a search has got to. It is opaque.
    type Run: Run<P, Sum = Self::Sum, Memory = Self::Memory>;

    #[doc(hidden)]
    fn begin(self, problem: &P, memory: &mut Self::Memory, plan: Plan<Self::Sum>) -> Self::Run;
}

/// An engine that settles states by rising cost, and so can answer questions about all of them. It cannot be
/// implemented outside this crate.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not visit states by rising cost",
    note = "this question needs `bfs`, `zero_one_bfs`, `dijkstra`, `wavefront` or `dense`"
)]
pub trait Exhaustive<P: Problem>: Engine<P, Run: Survey<P>> {}

/// Declares an engine that has no data, and says how it begins a run.
macro_rules! engine {
    ($name:ident, $constructor:literal, [$($bound:tt)+], $sum:ty, $run:ty, $begin:expr) => {
        #[doc = concat!("See [`Search::", $constructor, "`](crate::Search::", $constructor, ").")]
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct $name;

        impl<P: $($bound)+> Engine<P> for $name {
            type Sum = $sum;
            type Memory = <$run as Run<P>>::Memory;
            type Run = $run;

            fn begin(self, problem: &P, memory: &mut Self::Memory, plan: Plan<$sum>) -> $run {
                $begin(problem, memory, plan)
            }
        }
    };
}

engine!(Bfs, "bfs", [Problem], u64, Sweep<P::State>, Sweep::begin);
engine!(ZeroOneBfs, "zero_one_bfs", [Weighted<Cost = ZeroOne>], u64, TwoLayers<P::State>, TwoLayers::begin);
engine!(Bidirectional, "bidirectional_bfs", [Reversible], u64, Meeting<P::State>, Meeting::begin);
engine!(Wavefront, "wavefront", [OnLattice], u64, Wave<P::State>, |route: &P, memory, plan| {
    Wave::begin(route.route(Seal), memory, plan)
});
engine!(Dijkstra, "dijkstra", [Weighted], SumOf<P>, BestFirst<P::State, SumOf<P>, NoEstimate, 0>, |problem, memory, plan| {
    BestFirst::begin(problem, NoEstimate, Default::default(), memory, plan)
});
engine!(JumpPoints, "jump_points", [OnOctileMap], f64, Jumping, Jumping::begin);
engine!(Dense, "dense", [Problem<State: Decode>], u64, Flood<P::State, Alone>, Flood::begin);
#[cfg(feature = "rayon")]
engine!(ParallelDense, "parallel", [Problem<State: Decode> + Sync], u64, Flood<P::State, crate::engine::Pooled>, Flood::begin);

impl<P: Problem<State: Decode>> Exhaustive<P> for Dense {}
#[cfg(feature = "rayon")]
impl<P: Problem<State: Decode> + Sync> Exhaustive<P> for ParallelDense {}
impl<P: Problem> Exhaustive<P> for Bfs {}
impl<P: Weighted<Cost = ZeroOne>> Exhaustive<P> for ZeroOneBfs {}
impl<P: OnLattice> Exhaustive<P> for Wavefront {}
impl<P: Weighted> Exhaustive<P> for Dijkstra {}

/// See [`Search::astar`](crate::Search::astar).
#[derive(Clone, Copy)]
pub struct AStar<H>(pub(super) H);

impl<P: Weighted, K: Cost<Sum = SumOf<P>>, H: FnMut(&P::State) -> K> Engine<P> for AStar<H> {
    type Sum = SumOf<P>;
    type Memory = <Self::Run as Run<P>>::Memory;
    type Run = BestFirst<P::State, SumOf<P>, H, 1>;

    fn begin(self, problem: &P, memory: &mut Self::Memory, plan: Plan<SumOf<P>>) -> Self::Run {
        BestFirst::begin(problem, self.0, Default::default(), memory, plan)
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
    type Sum = SumOf<P>;
    type Memory = <Self::Run as Run<P>>::Memory;
    type Run = Deepening<SumOf<P>, H>;

    fn begin(self, _: &P, memory: &mut Self::Memory, plan: Plan<SumOf<P>>) -> Self::Run {
        Deepening::begin(self.0, memory, plan.max_cost)
    }
}

impl<H> fmt::Debug for IdaStar<H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("IdaStar").finish_non_exhaustive()
    }
}
