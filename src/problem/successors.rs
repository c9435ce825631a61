//! Where a problem puts the states that follow a state.

use alloc::vec::Vec;

/// Receives the moves from one state. A `Vec<(M, S)>` is one, which is handy in tests.
///
/// ```
/// use flatsearch::Successors;
///
/// let mut out = Vec::new();
/// out.push_if(false, "up", 4);
/// out.push_if(true, "stay", 3);
/// out.push_some("down", 3u8.checked_sub(1));
/// assert_eq!(out, [("stay", 3), ("down", 2)]);
/// ```
pub trait Successors<M, S> {
    /// Adds the move `mv`, which leads to `state`.
    fn push(&mut self, mv: M, state: S);

    /// Adds the move if it is `legal`.
    ///
    /// BFS does this without a branch, so where `legal` is hard to predict (a wall on an irregular map) it
    /// is about twice as fast as an `if` round [`push`](Successors::push). An illegal state is shown to
    /// [`State::flat_index`](crate::State::flat_index) and to nothing else.
    ///
    /// Like any function, it evaluates its arguments even when the move is illegal. Where that would
    /// overflow, or index out of range, use [`push_some`](Successors::push_some) or an `if`:
    ///
    /// ```
    /// # use flatsearch::Successors;
    /// let (mut out, floor) = (Vec::new(), 0u8);
    /// // out.push_if(floor > 0, "down", floor - 1) would panic here, in a debug build.
    /// out.push_some("down", floor.checked_sub(1));
    /// out.push_if(floor > 0, "down", floor.wrapping_sub(1));
    /// assert_eq!(out, []);
    /// ```
    #[inline(always)]
    fn push_if(&mut self, legal: bool, mv: M, state: S) {
        if legal {
            self.push(mv, state);
        }
    }

    /// Adds the move if it leads to a state.
    #[inline(always)]
    fn push_some(&mut self, mv: M, state: Option<S>) {
        if let Some(state) = state {
            self.push(mv, state);
        }
    }
}

impl<M, S> Successors<M, S> for Vec<(M, S)> {
    #[inline]
    fn push(&mut self, mv: M, state: S) {
        Vec::push(self, (mv, state));
    }
}
