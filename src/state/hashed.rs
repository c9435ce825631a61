//! States with no flat index.

use super::State;
use alloc::boxed::Box;
use alloc::collections::{BTreeMap, BTreeSet, VecDeque};
use alloc::rc::Rc;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::hash::Hash;
use core::ops::{Deref, DerefMut};

/// Makes any hashable type a [`State`]: the way to search over a type from another crate.
///
/// ```
/// use flatsearch::{Hashed, bfs, from_fn};
/// use std::time::Duration;
///
/// let clock = from_fn([Hashed(Duration::ZERO)], |time, out| {
///     out.push("tick", Hashed(**time + Duration::from_secs(1)));
/// });
/// assert_eq!(bfs(&clock.goal(|time| time.as_secs() == 3)).unwrap().cost(), 3);
/// ```
///
/// With it and without it:
///
/// ```
/// let clock = flatsearch::from_fn([flatsearch::Hashed(std::time::Duration::ZERO)], |&time, out| out.push((), time));
/// ```
///
/// ```compile_fail,E0277
/// let clock = flatsearch::from_fn([std::time::Duration::ZERO], |&time, out| out.push((), time));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(transparent)
)]
pub struct Hashed<T>(pub T);

impl<T> Deref for Hashed<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> DerefMut for Hashed<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}

macro_rules! hashed {
    ($([$($parameters:tt)*] $state:ty),+ $(,)?) => {$(
        impl<$($parameters)*> State for $state where Self: Clone + Eq + Hash {
            type Bounds = ();
        }
    )+};
}

hashed! {
    [] String, [T] Hashed<T>, [T] Vec<T>, [T] VecDeque<T>, [T] BTreeSet<T>, [K, V] BTreeMap<K, V>,
    [T: ?Sized] Box<T>, [T: ?Sized] Rc<T>, [T: ?Sized] Arc<T>, [T: ?Sized] &T,
}
