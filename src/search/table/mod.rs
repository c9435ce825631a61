//! The cost of every flat state, in one array.

pub(super) mod filling;
#[cfg(feature = "serde")]
mod stored;

use crate::engine::{BfsRun, Expand, Goals, Keep, Path, Plan, Progress, Trace};
use crate::problem::{Problem, Seal};
use crate::state::State;
use alloc::vec::Vec;
use core::fmt;

/// The cost from the nearest start to each flat state, as one `T` for each index: the answer to
/// [`Search::table`](crate::Search::table).
///
/// It serves as a pattern database or a flow field, since a lookup is one read. To save one with its bounds, use the
/// feature `serde`. Or store [`as_slice`](Self::as_slice), and keep the bounds yourself: the [indices of the built-in
/// states](State) will not change in any later release.
///
/// ```
/// use flatsearch::{Permutation, Search, Table, from_fn};
///
/// let flips = from_fn([Permutation::<6>::identity()], |stack, out| {
///     for top in 2..=6 {
///         let mut flipped = *stack;
///         flipped.reverse(0..top);
///         out.push(top, flipped);
///     }
/// });
/// let saved: Vec<u8> = Search::dense(&flips).table()?.into_vec();
///
/// let table = Table::from_vec((), saved)?;
/// let stack = Permutation::try_from([3, 5, 1, 4, 0, 2])?;
/// assert_eq!(table.get(&stack), Some(7));
/// assert_eq!(table.walk_down(&flips, stack).unwrap().goal(), &Permutation::identity());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Table<S: State, T = u8> {
    bounds: S::Bounds,
    costs: Vec<T>,
    /// False if the costs are known to be weights.
    may_count_moves: bool,
}

/// What a [`Table`] holds for a state: `u8`, `u16` or `u32`. This trait is sealed.
pub trait Entry: Copy + Eq + fmt::Debug + Into<u64> + TryFrom<u64> {
    /// The type's greatest value, which stands for "not reached".
    const UNREACHED: Self;

    #[doc(hidden)]
    const SEAL: Seal;
}

macro_rules! entries {
    ($($entry:ty),+) => {$(
        impl Entry for $entry {
            const UNREACHED: Self = Self::MAX;
            const SEAL: Seal = Seal;
        }
    )+};
}

entries!(u8, u16, u32);

impl<S: State, T: Entry> Table<S, T> {
    /// A table of `costs`, by flat index.
    ///
    /// Only their number can be checked. It is up to you to give the type of state, the type of entry and the very
    /// `bounds` that they were made with: a map of 200×300 read as 300×200 has as many cells, and gives wrong costs.
    ///
    /// # Errors
    ///
    /// If there is not one for each index within `bounds`.
    pub fn from_vec(bounds: S::Bounds, costs: Vec<T>) -> Result<Self, WrongLength> {
        match S::flat_len(&bounds) {
            Some(len) if len == costs.len() => Ok(Self { bounds, costs, may_count_moves: true }),
            expected => Err(WrongLength { found: costs.len(), expected }),
        }
    }

    /// The cost of `state`, or `None` if it was not reached or lies outside the bounds.
    #[inline]
    #[must_use]
    pub fn get(&self, state: &S) -> Option<T> {
        self.costs.get(state.flat_index(&self.bounds)?).copied().filter(|&cost| cost != T::UNREACHED)
    }

    /// The costs by flat index, with `T::MAX` for "not reached".
    #[must_use]
    pub fn as_slice(&self) -> &[T] {
        &self.costs
    }

    /// The same, owned.
    #[must_use]
    pub fn into_vec(self) -> Vec<T> {
        self.costs
    }

    /// The bounds that give the indices.
    #[must_use]
    pub fn bounds(&self) -> &S::Bounds {
        &self.bounds
    }

    /// A path with the fewest moves of `problem` from `state` to one that costs zero, or `None` if `state` was not reached
    /// or there is no such path.
    ///
    /// The table must come from the same problem if every move can be undone, or else from its reverse. If it counts
    /// moves, each is the first that lowers the cost by one. If it holds weights, those say nothing of moves, so this
    /// has to search. For the cheapest path, use the table as the heuristic for [`astar`](crate::astar), which then goes
    /// straight down it.
    #[must_use]
    pub fn walk_down<P: Problem<State = S>>(&self, problem: &P, state: S) -> Option<Path<S, P::Move>> {
        self.get(&state)?;
        let downhill = self.may_count_moves.then(|| self.downhill(problem, state.clone()));
        downhill.flatten().or_else(|| {
            let (mut visited, mut fuel) = (Default::default(), usize::MAX);
            let plan = Plan { goals: Goals::StopAtFirst, keep: Keep::Path, ..Plan::default() };
            let mut bfs = BfsRun::<_>::empty(problem.bounds(), &mut visited, plan);
            bfs.start_from(&mut visited, [state]);
            let is_free = |state: &S| self.cost(state) == Some(0);
            let end = bfs.advance_until(problem, &mut visited, &mut fuel, &mut (), is_free);
            (end == Progress::Found).then(|| bfs.path(problem, &mut visited))
        })
    }

    /// Takes the first move that lowers the cost by one, until that is zero. It is `None` if there is no such move, or
    /// one lowers it by more, for then the table does not count moves.
    fn downhill<P: Problem<State = S>>(&self, problem: &P, state: S) -> Option<Path<S, P::Move>> {
        let cost = self.cost(&state)?;
        let (mut states, mut moves, mut edges) = (Vec::from([state]), Vec::new(), Vec::new());
        for left in (0..cost).rev() {
            let next = problem.moves_from(&states[moves.len()], &mut edges).drain(..);
            let edge = next.min_by_key(|edge| self.cost(&edge.to).unwrap_or(u64::MAX))?;
            (self.cost(&edge.to) == Some(left)).then_some(())?;
            let (mv, to) = edge.into_parts();
            states.push(to);
            moves.push(mv);
        }
        Some(Path::counted(states, moves))
    }

    fn cost(&self, state: &S) -> Option<u64> {
        self.get(state).map(Into::into)
    }
}

impl<S: State<Bounds: Clone>, T: Entry> Clone for Table<S, T> {
    fn clone(&self) -> Self {
        Self { bounds: self.bounds.clone(), costs: self.costs.clone(), ..*self }
    }
}

impl<S: State<Bounds: PartialEq>, T: Entry> PartialEq for Table<S, T> {
    fn eq(&self, other: &Self) -> bool {
        self.bounds == other.bounds && self.costs == other.costs
    }
}

impl<S: State<Bounds: Eq>, T: Entry> Eq for Table<S, T> {}

impl<S: State, T> fmt::Debug for Table<S, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table").field("len", &self.costs.len()).finish_non_exhaustive()
    }
}

/// Costs for a [`Table`] that are not one for each flat index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WrongLength {
    /// How many there are.
    pub found: usize,
    /// The [`flat_len`](State::flat_len) of the bounds.
    pub expected: Option<usize>,
}

impl fmt::Display for WrongLength {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.expected {
            Some(expected) => {
                write!(f, "the table has {} entries, but its bounds have {expected} indices", self.found)
            }
            None => write!(f, "the table has {} entries, but its bounds give no flat indices", self.found),
        }
    }
}

impl core::error::Error for WrongLength {}
