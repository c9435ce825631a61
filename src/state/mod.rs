//! States, and their encodings as flat indices.
//!
//! A state that knows its own number needs no hashing: the search remembers it as one bit.

mod compound;
mod hashed;
mod macros;
mod permutation;
mod scalar;

use core::hash::Hash;

pub use compound::{append_digit, digits};
pub use hashed::Hashed;
pub use permutation::{NotAPermutation, Permutation};

/// A point in a search space, which may know its *flat index*: a number that no other state has.
///
/// A state with a flat index is remembered as one bit. Any other state (no encoding, outside the bounds,
/// a [`flat_len`](State::flat_len) of `None`) goes to a hash set, so wrong bounds cost speed and never
/// correctness. Most types get this trait from the table below or from [`impl_state!`](crate::impl_state).
///
/// | Type | `Bounds` | Index |
/// |---|---|---|
/// | integers, `char` | `Range<T>` | the offset from the range's start, which may be negative |
/// | `()`, `bool` | `()` | 0; 0 for `false` and 1 for `true` |
/// | [`Direction`](crate::grid::Direction), an enum from `impl_state!` | `()` | its place in the list of variants: `Up`, `Right`, `Down`, `Left` |
/// | `Option<T>` | `Bounds<T>` | 0 for `None`, or else one more than the value's |
/// | `[T; N]` | `Bounds<T>` | mixed radix with the first part the most significant, each checked against its own range |
/// | tuples up to six, a struct from `impl_state!` | a tuple of bounds | likewise: `(a, b)` has `a * flat_len(B) + b` |
/// | [`Cell`](crate::grid::Cell) | [`Size`](crate::grid::Size) | `row * cols + col` |
/// | [`Posed<N>`](crate::grid::Posed), `rolling_block::Block` | `Size` | `cell * N + pose`, where the block has three poses |
/// | [`Permutation<N>`] | `()` | the sum over its places `i` of `i!` times the number of earlier items that are smaller |
/// | `String`, `Vec<T>`, `VecDeque<T>`, `Box<T>`, `Rc<T>`, `Arc<T>`, `BTreeSet<T>`, `BTreeMap<K, V>`, `&T`, [`Hashed<T>`] | `()` | none: hashed |
///
/// These indices are a stored format, since a [`Table`](crate::Table) can be saved: no release will change them.
///
/// A `Range` stops short of its type's greatest value, so to give every `u8` an index, use `u16` states.
///
/// # Laws
///
/// 1. Equal states have equal indices.
/// 2. Different states never share an index.
/// 3. An index is below `flat_len`.
/// 4. `flat_index` never panics, even on the illegal state given to
///    [`push_if(false, ..)`](crate::Successors::push_if).
///
/// Debug builds check the first three on the first few thousand states of each search, and panic with the law that was
/// broken. Release builds trust the first two, so a shared index there loses states in silence.
///
/// # Example
///
/// An unordered pair, packed into a triangle:
///
/// ```
/// use flatsearch::State;
///
/// #[derive(Clone, PartialEq, Eq, Hash)]
/// struct Pair { low: u8, high: u8 }
///
/// impl State for Pair {
///     type Bounds = u8; // how many items there are
///
///     fn flat_len(&items: &u8) -> Option<usize> {
///         Some((0..usize::from(items)).sum())
///     }
///
///     fn flat_index(&self, &items: &u8) -> Option<usize> {
///         let (low, high) = (usize::from(self.low), usize::from(self.high));
///         (low < high && self.high < items).then(|| high * (high - 1) / 2 + low)
///     }
/// }
///
/// assert_eq!(Pair::flat_len(&4), Some(6));
/// assert_eq!(Pair { low: 2, high: 3 }.flat_index(&4), Some(5));
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a search state",
    label = "this needs `flatsearch::State`",
    note = "for a type of your own, write `flatsearch::impl_state!(hashed Name);`, or list its fields there to give it a flat index",
    note = "a `HashSet` or a `HashMap` has no hash, so it cannot be in a state: use a `BTreeSet` or a `BTreeMap`",
    note = "wrap any other type of another crate in `flatsearch::Hashed`"
)]
pub trait State: Clone + Eq + Hash {
    /// What the encoding must know about the space: a range, the size of a grid, or `()`.
    type Bounds;

    /// How many indices `bounds` spans, or `None` if there is no encoding or they don't fit a `usize`.
    #[inline]
    fn flat_len(_bounds: &Self::Bounds) -> Option<usize> {
        None
    }

    /// This state's index, or `None` if it has none within `bounds`.
    #[inline]
    fn flat_index(&self, _bounds: &Self::Bounds) -> Option<usize> {
        None
    }
}

/// A state that can be made again from its flat index, as [`Search::dense`](crate::Search::dense) needs.
///
/// Every built-in state with an index has this trait, and so has a type from [`impl_state!`](crate::impl_state) whose
/// fields all do.
///
/// # Law
///
/// `from_flat_index(index, bounds)` is `Some(state)` exactly when `state.flat_index(bounds)` is `Some(index)`. So it
/// is `None` for an index that no state has. Debug builds check the first half of this on each state of a search.
///
/// ```
/// use flatsearch::Decode;
///
/// assert_eq!(<(i8, bool)>::from_flat_index(5, &(-1..2, ())), Some((1, true)));
/// assert_eq!(<(i8, bool)>::from_flat_index(6, &(-1..2, ())), None);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be made again from a flat index",
    note = "implement `flatsearch::Decode`, or use `impl_state!` with fields that all have it"
)]
pub trait Decode: State {
    /// The state that has `index` within `bounds`.
    fn from_flat_index(index: usize, bounds: &Self::Bounds) -> Option<Self>;
}

/// The bounds of the state type `S`.
pub type Bounds<S> = <S as State>::Bounds;

/// Bounds that have a `Default`, which [`from_fn`](crate::from_fn) uses until it is given others.
#[diagnostic::on_unimplemented(
    message = "`from_fn` has no default bounds for this type of state",
    note = "a struct in `impl_state!` may have at most 12 fields here: group some in a tuple or an array, or write `impl_state!(hashed Name)`",
    note = "if you have implemented `State` yourself, give its `Bounds` a `Default`"
)]
pub trait DefaultBounds: Default {}

#[diagnostic::do_not_recommend]
impl<B: Default> DefaultBounds for B {}
