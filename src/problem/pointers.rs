//! A pointer to a problem is a problem too.

use super::{Problem, Reversible, Seal, Successors, SumOf, Weighted};
use crate::state::Bounds;
use alloc::boxed::Box;
use alloc::rc::Rc;
use alloc::sync::Arc;
use alloc::vec::Vec;

macro_rules! problem_behind {
    ($pointer:ty) => {
        impl<P: Problem + ?Sized> Problem for $pointer {
            type State = P::State;
            type Move = P::Move;

            fn bounds(&self) -> Bounds<P::State> {
                (**self).bounds()
            }

            fn starts(&self) -> impl IntoIterator<Item = P::State> {
                (**self).starts()
            }

            #[inline]
            fn is_goal(&self, state: &P::State) -> bool {
                (**self).is_goal(state)
            }

            #[inline]
            fn successors(&self, state: &P::State, out: &mut impl Successors<P::Move, P::State>) {
                (**self).successors(state, out);
            }

            fn has_failed(&self) -> bool {
                (**self).has_failed()
            }
        }

        impl<P: Weighted + ?Sized> Weighted for $pointer {
            type Cost = P::Cost;

            #[inline]
            fn cost(&self, from: &P::State, mv: &P::Move, to: &P::State) -> P::Cost {
                (**self).cost(from, mv, to)
            }

            #[inline]
            fn start_cost(&self, start: &P::State, seal: Seal) -> SumOf<P> {
                (**self).start_cost(start, seal)
            }

            fn open_cells(&self, seal: Seal) -> Option<Vec<u64>> {
                (**self).open_cells(seal)
            }
        }

        impl<P: Reversible + ?Sized> Reversible for $pointer {
            fn goals(&self) -> impl IntoIterator<Item = P::State> {
                (**self).goals()
            }

            #[inline]
            fn predecessors(&self, state: &P::State, out: &mut impl Successors<(), P::State>) {
                (**self).predecessors(state, out);
            }

            #[inline]
            fn moves_into(&self, state: &P::State, out: &mut impl Successors<P::Move, P::State>) {
                (**self).moves_into(state, out);
            }

            fn is_undirected(&self) -> bool {
                (**self).is_undirected()
            }
        }
    };
}

problem_behind!(&P);
problem_behind!(Box<P>);
problem_behind!(Rc<P>);
problem_behind!(Arc<P>);
