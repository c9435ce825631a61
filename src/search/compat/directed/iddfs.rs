//! Iterative deepening, for states that can only be compared. No engine can hold those, so it has a loop of its own.

use alloc::vec;
use alloc::vec::Vec;

/// A path with the fewest moves from `start` to a state that is a `success`, in memory linear in its length.
///
/// It tries every path that repeats no state, for each length in turn. If states can be hashed,
/// [`idastar`](crate::compat::idastar()) with no heuristic is far quicker on long paths.
///
/// ```
/// assert_eq!(flatsearch::compat::iddfs(1, |&n| [n + 1, 2 * n], |&n| n == 6), Some(vec![1, 2, 3, 6]));
/// ```
#[must_use]
pub fn iddfs<N, FN, IN, FS>(start: N, mut successors: FN, mut success: FS) -> Option<Vec<N>>
where
    N: Eq,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = N>,
    FS: FnMut(&N) -> bool,
{
    if success(&start) {
        return Some(vec![start]);
    }
    let mut path = vec![start];
    let mut untried = Vec::new();
    for moves in 1.. {
        let mut has_reached_the_limit = false;
        untried.push(successors(&path[0]).into_iter());
        while let Some(steps) = untried.last_mut() {
            let is_new = |next: &N| !path.iter().rev().any(|earlier| earlier == next);
            let Some(next) = steps.find(is_new) else {
                untried.pop();
                path.truncate(untried.len().max(1));
                continue;
            };
            if path.len() < moves {
                // An earlier pass has found that this is no goal.
                untried.push(successors(&next).into_iter());
                path.push(next);
            } else if success(&next) {
                path.push(next);
                return Some(path);
            } else {
                has_reached_the_limit = true;
            }
        }
        if !has_reached_the_limit {
            break;
        }
    }
    None
}
