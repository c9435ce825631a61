//! The cost of every flat state, in one array.

pub(super) mod filling;
mod paths;
pub(super) mod recipe;
mod repair;
#[cfg(feature = "serde")]
mod stored;

use crate::problem::Seal;
use crate::state::State;
use alloc::vec::Vec;
use core::fmt;
use recipe::Recipe;

/// The cost from the nearest start to each flat state, as one `T` for each index: the answer to
/// [`Search::table`](crate::Search::table).
///
/// It serves as a pattern database or a flow field, since a lookup is one read. It gives [paths](Self::path_to) with no
/// search, and can be [repaired](Self::repair) when the map changes. To save one with its bounds, use the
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
    recipe: Recipe,
    /// About how many states have a cost, once a repair has counted them.
    reached: Option<usize>,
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
            Some(len) if len == costs.len() => Ok(Self {
                bounds,
                costs,
                recipe: Recipe::default(),
                reached: None,
            }),
            expected => Err(WrongLength {
                found: costs.len(),
                expected,
            }),
        }
    }

    /// The cost of `state`, or `None` if it was not reached or lies outside the bounds.
    #[inline]
    #[must_use]
    pub fn get(&self, state: &S) -> Option<T> {
        self.costs
            .get(state.flat_index(&self.bounds)?)
            .copied()
            .filter(|&cost| cost != T::UNREACHED)
    }

    /// The costs by flat index, with `T::MAX` for "not reached".
    #[must_use]
    pub fn as_slice(&self) -> &[T] {
        &self.costs
    }

    /// The costs by flat index, owned.
    #[must_use]
    pub fn into_vec(self) -> Vec<T> {
        self.costs
    }

    /// The bounds that give the indices.
    #[must_use]
    pub fn bounds(&self) -> &S::Bounds {
        &self.bounds
    }

    #[inline]
    fn cost(&self, state: &S) -> Option<u64> {
        self.get(state).map(Into::into)
    }
}

impl<S: State<Bounds: Clone>, T: Entry> Clone for Table<S, T> {
    fn clone(&self) -> Self {
        Self {
            bounds: self.bounds.clone(),
            costs: self.costs.clone(),
            recipe: self.recipe.clone(),
            ..*self
        }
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
        f.debug_struct("Table")
            .field("len", &self.costs.len())
            .finish_non_exhaustive()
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
                write!(
                    f,
                    "the table has {} entries, but its bounds have {expected} indices",
                    self.found
                )
            }
            None => write!(
                f,
                "the table has {} entries, but its bounds give no flat indices",
                self.found
            ),
        }
    }
}

impl core::error::Error for WrongLength {}
