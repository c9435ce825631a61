//! The problem of leaving a known path at one position, and never coming back to what lay before it.

use super::guide::Guide;
use crate::engine::{BestFirstRun, Heuristic, Plan, Run};
use crate::problem::{Problem, Seal, Successors, Sum, SumOf, Weighted};
use crate::search::engines::Algorithm;
use crate::state::{Bounds, State};
use crate::store::Interner;

pub struct Detour<'a, P: Weighted> {
    pub problem: &'a P,
    pub path: &'a Interner<P::State>,
    /// How many states of the path are kept. With none, the detour is another start.
    pub kept: usize,
    /// What the kept states cost, so that sums are those of whole paths.
    pub so_far: Option<SumOf<P>>,
    /// The states that may not come next.
    pub barred: &'a Interner<P::State>,
}

impl<P: Weighted> Problem for Detour<'_, P> {
    type State = P::State;
    type Move = P::Move;

    fn bounds(&self) -> Bounds<P::State> {
        self.problem.bounds()
    }

    fn starts(&self) -> impl IntoIterator<Item = P::State> {
        let starts = (self.kept == 0)
            .then(|| self.problem.starts())
            .into_iter()
            .flatten();
        starts
            .filter(|start| self.barred.number_of(start).is_none())
            .chain(self.path[..self.kept].last().cloned())
    }

    fn is_goal(&self, state: &P::State) -> bool {
        self.problem.is_goal(state)
    }

    /// A kept state can be reached but not left, which takes one lookup for each state and not for each move.
    fn successors(&self, state: &P::State, out: &mut impl Successors<P::Move, P::State>) {
        let position = self
            .path
            .number_of(state)
            .map_or(usize::MAX, |number| number as usize + 1);
        if position >= self.kept {
            out.with_sink(|sink| {
                let first = sink.edges.len();
                self.problem.successors(state, sink);
                if position == self.kept {
                    sink.edges
                        .extract_if(first.., |edge| self.barred.number_of(&edge.to).is_some())
                        .for_each(drop);
                }
            });
        }
    }
}

impl<P: Weighted> Weighted for Detour<'_, P> {
    type Cost = P::Cost;

    fn cost(&self, from: &P::State, mv: &P::Move, to: &P::State) -> P::Cost {
        self.problem.cost(from, mv, to)
    }

    fn start_cost(&self, start: &P::State, seal: Seal) -> SumOf<P> {
        self.so_far
            .unwrap_or_else(|| self.problem.start_cost(start, seal))
    }
}

/// A*, guided by the guide if there is one.
pub struct Onward<'a, S: State, C> {
    pub guide: Option<&'a Guide<S, C>>,
}

impl<S: State, C: Sum> Heuristic<S, C> for Onward<'_, S, C> {
    #[inline]
    fn of(&mut self, state: &S) -> C {
        self.guide.map_or(C::default(), |guide| guide.bound(state))
    }
}

impl<P: Weighted> Algorithm<P> for Onward<'_, P::State, SumOf<P>> {
    type Sum = SumOf<P>;
    type Memory = <Self::Run as Run<P>>::Memory;
    type Run = BestFirstRun<P::State, SumOf<P>, Self>;

    fn begin(self, problem: &P, memory: &mut Self::Memory, plan: Plan<SumOf<P>>) -> Self::Run {
        BestFirstRun::begin(problem, self, memory, plan)
    }
}
