//! The problem of leaving a known path at one place, and never coming back to what lay before it.

use super::guide::Guide;
use crate::engine::{BestFirst, NoEstimate, Plan, Run, SumOf};
use crate::problem::{Arithmetic, Cost, Problem, Seal, Successors, Sum, Weighted};
use crate::search::engines::Engine;
use crate::state::{Bounds, State};
use crate::store::Pool;

/// It makes a problem in a tuple after another, which puts its loop beside that one's code.
pub struct Detour<'a, S: State, C> {
    pub path: &'a Pool<S>,
    /// How many states of the path are kept. With none, the detour is another start.
    pub kept: usize,
    /// The states that may not come next.
    pub barred: &'a Pool<S>,
    pub guide: Option<&'a Guide<S, C>>,
}

#[doc(hidden)]
impl<P: Weighted> Problem for (&P, Detour<'_, P::State, SumOf<P>>) {
    type State = P::State;
    type Move = P::Move;

    fn bounds(&self) -> Bounds<P::State> {
        self.0.bounds()
    }

    fn starts(&self) -> impl IntoIterator<Item = P::State> {
        let starts = (self.1.kept == 0).then(|| self.0.starts()).into_iter().flatten();
        starts
            .filter(|start| self.1.barred.number_of(start).is_none())
            .chain(self.1.path[..self.1.kept].last().cloned())
    }

    #[inline(always)]
    fn is_goal(&self, state: &P::State) -> bool {
        self.0.is_goal(state)
    }

    /// A kept state can be reached but not left, which takes one lookup for each state and not for each move.
    #[inline(always)]
    fn successors(&self, state: &P::State, out: &mut impl Successors<P::Move, P::State>) {
        let place = self.1.path.number_of(state).map_or(usize::MAX, |number| number as usize + 1);
        if place >= self.1.kept {
            self.0.successors(
                state,
                &mut Barring { barred: (place == self.1.kept).then_some(self.1.barred), out },
            );
        }
    }
}

#[doc(hidden)]
impl<P: Weighted> Weighted for (&P, Detour<'_, P::State, SumOf<P>>) {
    type Cost = Checked<SumOf<P>>;

    /// With a guide, a move also costs what it adds to the bound. That makes Dijkstra's algorithm into A*.
    #[inline(always)]
    fn cost(&self, from: &P::State, mv: &P::Move, to: &P::State) -> Self::Cost {
        let cost = self.0.cost(from, mv, to).checked(Seal);
        Checked(match self.1.guide {
            Some(guide) if SumOf::<P>::CAN_SHIFT => {
                cost.map(|cost| cost.shifted(guide.bound(to), guide.bound(from)))
            }
            _ => cost,
        })
    }
}

/// A cost that is a sum already, or `None` if it broke the law.
#[derive(Clone, Copy)]
pub struct Checked<C>(Option<C>);

impl<C: Sum> Cost for Checked<C> {
    type Sum = C;

    #[inline(always)]
    fn checked(self, _: Seal) -> Option<C> {
        self.0
    }
}

struct Barring<'a, S, R> {
    barred: Option<&'a Pool<S>>,
    out: &'a mut R,
}

impl<M, S: State, R: Successors<M, S>> Successors<M, S> for Barring<'_, S, R> {
    #[inline(always)]
    fn push(&mut self, mv: M, state: S) {
        self.push_if(true, mv, state);
    }

    #[inline(always)]
    fn push_if(&mut self, legal: bool, mv: M, state: S) {
        self.out.push_if(
            legal && self.barred.is_none_or(|barred| barred.number_of(&state).is_none()),
            mv,
            state,
        );
    }
}

/// Dijkstra's algorithm from starts that have this cost already, so that its sums are those of whole paths.
pub struct Onward<C>(pub C);

impl<P: Weighted> Engine<P> for Onward<SumOf<P>> {
    type Sum = SumOf<P>;
    type Memory = <Self::Run as Run<P>>::Memory;
    type Run = BestFirst<P::State, SumOf<P>, NoEstimate, 0>;

    fn begin(self, problem: &P, memory: &mut Self::Memory, plan: Plan<SumOf<P>>) -> Self::Run {
        BestFirst::begin(problem, NoEstimate, self.0, memory, plan)
    }
}
