//! Why a search ended without an answer.

use core::fmt;

/// Why a search ended without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stopped {
    /// It reached more states than [`max_states`](crate::Search::max_states) allows.
    MaxStates,
    /// Its `timeout` passed.
    Timeout,
    /// Its [`watch`](crate::Search::watch) closure broke.
    Cancelled,
    /// A state has no flat index within the bounds, and the dense engine, a table or landmarks need one.
    OutOfBounds,
    /// The memory for a dense search, a table or landmarks could not be had.
    OutOfMemory,
    /// A cost is too great for the entries of a table.
    TooCostly,
}

impl fmt::Display for Stopped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::MaxStates => "the search reached its limit of states",
            Self::Timeout => "the search ran out of time",
            Self::Cancelled => "the search was cancelled",
            Self::OutOfBounds => "the search reached a state with no flat index within its bounds",
            Self::OutOfMemory => "there is not enough memory for every index within the bounds",
            Self::TooCostly => {
                "a cost does not fit the table's entries; use a wider type, or max_cost"
            }
        })
    }
}

impl core::error::Error for Stopped {}

impl From<!> for Stopped {
    fn from(never: !) -> Self {
        never
    }
}
