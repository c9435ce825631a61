//! The cost of every flat state, in one array.

use crate::engine::{Path, Stopped, Unit, Witness, for_each_move};
use crate::problem::Problem;
use crate::state::State;
use alloc::vec::Vec;
use core::fmt;
use core::ops::ControlFlow;

/// The cost from the nearest start to each flat state, as one `T` for each index: the answer to
/// [`Search::table`](crate::Search::table).
///
/// It serves as a pattern database or a flow field, since a lookup is one read. To save one, store
/// [`as_slice`](Self::as_slice): the [indices of the built-in states](State) will not change in any later release.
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
}

/// What a [`Table`] holds for a state: `u8`, `u16` or `u32`. This trait is sealed.
pub trait Entry: Copy + Eq + fmt::Debug + Into<u64> + TryFrom<u64> + Sealed {
    /// The type's greatest value, which stands for "not reached".
    const UNREACHED: Self;
}

#[doc(hidden)]
pub trait Sealed {}

macro_rules! entries {
    ($($entry:ty),+) => {$(
        impl Sealed for $entry {}

        impl Entry for $entry {
            const UNREACHED: Self = Self::MAX;
        }
    )+};
}

entries!(u8, u16, u32);

impl<S: State, T: Entry> Table<S, T> {
    /// A table of `costs`, by flat index.
    ///
    /// # Errors
    ///
    /// If there is not one for each index within `bounds`.
    pub fn from_vec(bounds: S::Bounds, costs: Vec<T>) -> Result<Self, WrongLength> {
        match S::flat_len(&bounds) {
            Some(len) if len == costs.len() => Ok(Self { bounds, costs }),
            expected => Err(WrongLength { found: costs.len(), expected }),
        }
    }

    /// A table in which nothing has been reached.
    pub(super) fn blank(bounds: S::Bounds) -> Result<Self, Stopped> {
        let (len, mut costs) = (S::flat_len(&bounds).ok_or(Stopped::OutOfMemory)?, Vec::new());
        costs.try_reserve_exact(len).map_err(|_| Stopped::OutOfMemory)?;
        costs.resize(len, T::UNREACHED);
        Ok(Self { bounds, costs })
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

    /// A path with the fewest moves of `problem` from `state` to one that costs zero: each move is the first that
    /// lowers the cost by one. It is `None` if `state` was not reached, or there is no such move.
    ///
    /// The table must count moves, and come from the same problem if every move can be undone, or else from its
    /// reverse. Where moves have other costs, use the table as the estimate for [`astar`](crate::astar), which then
    /// goes straight down it.
    #[must_use]
    pub fn walk_down<P: Problem<State = S>>(&self, problem: &P, state: S) -> Option<Path<S, P::Move>> {
        let cost: u64 = self.get(&state)?.into();
        let mut path = Path::new(state, self.costs.len().min(cost as usize));
        for left in (0..cost).rev() {
            let mut next = None;
            for_each_move::<P, Unit>(problem, path.goal(), |push, mv| {
                if next.is_none() && push.legal && self.get(&push.to).map(Into::into) == Some(left) {
                    next = Some((mv, push.to));
                }
            });
            let (mv, state) = next?;
            path.push(mv, 1, state);
        }
        Some(path)
    }

    #[inline(always)]
    fn fill(
        costs: &mut [T],
        cost: u64,
        mut indices: impl Iterator<Item = Option<usize>>,
    ) -> ControlFlow<Stopped> {
        let entry = T::try_from(cost).ok().filter(|&entry| entry != T::UNREACHED);
        let filled = indices.try_for_each(|index| {
            *index.and_then(|index| costs.get_mut(index)).ok_or(Stopped::OutOfBounds)? =
                entry.ok_or(Stopped::TooCostly)?;
            Ok(())
        });
        filled.map_or_else(ControlFlow::Break, ControlFlow::Continue)
    }
}

#[doc(hidden)]
impl<S: State, T: Entry> Witness<S, u64> for Table<S, T> {
    #[inline(always)]
    fn see<'a>(
        &mut self,
        cost: u64,
        states: impl Iterator<Item = (&'a S, Option<u32>)>,
    ) -> ControlFlow<Stopped>
    where
        S: 'a,
    {
        Self::fill(&mut self.costs, cost, states.map(|(state, _)| state.flat_index(&self.bounds)))
    }

    fn see_indices(
        &mut self,
        cost: u64,
        _: u64,
        indices: impl Iterator<Item = usize>,
        _: impl Fn(usize) -> S,
    ) -> ControlFlow<Stopped> {
        Self::fill(&mut self.costs, cost, indices.map(Some))
    }
}

impl<S: State<Bounds: Clone>, T: Entry> Clone for Table<S, T> {
    fn clone(&self) -> Self {
        Self { bounds: self.bounds.clone(), costs: self.costs.clone() }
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
