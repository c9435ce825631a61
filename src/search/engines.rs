//! The engines, as they appear in the type of a [`Search`](crate::Search).
//!
//! You need these names only to write a function that is generic over engines.

use crate::engine::{BestFirst, Meeting, Metric, Plan, Run, Survey, Sweep, Unit, Wave, Weights};
use crate::lattice::{Piece, Route};
use crate::problem::{Cost, Problem, Reversible, Weighted, ZeroOne};
use core::fmt;

/// An engine that can search the problem `P`. It cannot be implemented outside this crate.
pub trait Engine<P: Problem>: Sized {
    #[doc(hidden)]
    type Metric: Metric<P>;

    #[doc(hidden)]
    fn start(self, problem: &P, plan: Plan) -> impl Run<State = P::State>;
}

/// An engine that settles states by rising cost, and so can answer `distances`, `layers` and
/// `shortest_paths`. It cannot be implemented outside this crate.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not visit states by rising cost",
    note = "`distances`, `layers` and `shortest_paths` need `bfs`, `zero_one_bfs`, `dijkstra` or `wavefront`"
)]
pub trait Exhaustive<P: Problem>: Engine<P> {
    #[doc(hidden)]
    type Survey<'a>: Survey<State = P::State>
    where
        P: 'a;

    #[doc(hidden)]
    fn survey(self, problem: &P, plan: Plan) -> Self::Survey<'_>;
}

/// See [`Search::bfs`](crate::Search::bfs).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bfs;

/// See [`Search::zero_one_bfs`](crate::Search::zero_one_bfs).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ZeroOneBfs;

/// See [`Search::dijkstra`](crate::Search::dijkstra).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dijkstra;

/// See [`Search::astar`](crate::Search::astar).
#[derive(Clone, Copy)]
pub struct AStar<H>(pub(super) H);

/// See [`Search::bidirectional_bfs`](crate::Search::bidirectional_bfs).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bidirectional;

/// See [`Search::wavefront`](crate::Search::wavefront).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wavefront;

/// Implements both traits for an engine whose every run is a survey.
macro_rules! exhaustive {
    ([$($generics:tt)*] $engine:ty, $problem:ty, $metric:ty, $run:ty) => {
        impl<$($generics)*> Engine<$problem> for $engine {
            type Metric = $metric;

            fn start(self, problem: &$problem, plan: Plan) -> impl Run<State = <$problem as Problem>::State> {
                self.survey(problem, plan)
            }
        }

        impl<$($generics)*> Exhaustive<$problem> for $engine {
            type Survey<'a> = $run where $problem: 'a;

            fn survey<'a>(self, problem: &'a $problem, plan: Plan) -> Self::Survey<'a> {
                Self::Survey::new(problem, plan)
            }
        }
    };
}

exhaustive!([P: Problem] Bfs, P, Unit, Sweep<&'a P, Unit>);
exhaustive!([P: Weighted<Cost = ZeroOne>] ZeroOneBfs, P, Weights, Sweep<&'a P, Weights>);
exhaustive!([P: Weighted] Dijkstra, P, Weights, BestFirst<&'a P>);
exhaustive!(['map, T: Piece] Wavefront, Route<'map, T>, Unit, Wave<'a, T>);

impl<P: Weighted, C: Cost, H: FnMut(&P::State) -> C> Engine<P> for AStar<H> {
    type Metric = Weights;

    fn start(self, problem: &P, plan: Plan) -> impl Run<State = P::State> {
        BestFirst::steered(problem, self.0, plan)
    }
}

impl<P: Reversible> Engine<P> for Bidirectional {
    type Metric = Unit;

    fn start(self, problem: &P, plan: Plan) -> impl Run<State = P::State> {
        Meeting::new(problem, plan)
    }
}

impl<H> fmt::Debug for AStar<H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("AStar").finish_non_exhaustive()
    }
}
