//! IDA*.

use crate::engine::{Heuristic, IdaStarRun, Progress};
use crate::problem::Arithmetic;
use crate::search::compat::Number;
use crate::search::compat::number::{AnySum, MoveCosts};
use crate::search::compat::space::{Space, shared, to_first_goal, unwrapped};
use crate::state::Hashed;
use alloc::vec::Vec;
use core::hash::Hash;

/// The answer of [`astar`](crate::compat::astar()), in memory linear in the depth: see
/// [`Search::ida_star`](crate::Search::ida_star).
///
/// ```
/// let steps = |&n: &i32| [(n - 1, 2), (n + 1, 2)];
/// let found = flatsearch::compat::idastar(&0, steps, |n| 2 * (2 - n).abs(), |&n| n == 2);
/// assert_eq!(found, Some((vec![0, 1, 2], 4)));
/// ```
#[must_use]
pub fn idastar<N, C, FN, IN, FH, FS>(
    start: &N,
    successors: FN,
    heuristic: FH,
    success: FS,
) -> Option<(Vec<N>, C)>
where
    N: Eq + Clone + Hash,
    C: Number,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
    FH: FnMut(&N) -> C,
    FS: FnMut(&N) -> bool,
{
    let starts = [start];
    let mut memory = Default::default();
    let space = Space::new(&starts, shared(successors), shared(success));
    let mut run = IdaStarRun::new(
        AnySum::rounding(),
        NotNegative(heuristic),
        &mut memory,
        to_first_goal(),
    );
    loop {
        match run.search_on::<_, MoveCosts>(&space, &mut memory, &mut { usize::MAX }) {
            Progress::OutOfFuel => {}
            Progress::Found => break,
            _ => return None,
        }
    }
    let (states, mut costs) = run.way_to_goal(&memory);
    Some((unwrapped(states), costs.pop()?.0))
}

/// The first pass has a bound of zero, which under a negative heuristic could admit too expensive a goal.
struct NotNegative<H>(H);

impl<N, C: Number, H: FnMut(&N) -> C> Heuristic<Hashed<N>, AnySum<C>> for NotNegative<H> {
    #[inline]
    fn of(&mut self, state: &Hashed<N>) -> AnySum<C> {
        let estimate = AnySum((self.0)(state));
        if estimate > AnySum::zero() {
            estimate
        } else {
            AnySum::zero()
        }
    }
}
