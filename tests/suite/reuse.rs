//! Nothing that a search leaves in a workspace shows in the next, however that search ended.

use flatsearch::{Search, Weighted, Workspace, from_fn};
use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// A strip of `len` states with rungs of uneven cost, spread thinly over `bounds`. Its costs panic once the `fuse` burns down.
fn strip(
    len: u32,
    bounds: u32,
    fuse: &Cell<u32>,
) -> impl Weighted<State = u32, Move = (), Cost = u32> {
    let steps = from_fn([0], move |&n, out| {
        for by in 1..=3 {
            out.push_if(n + by <= len, (), n + by);
        }
        out.push_some((), n.checked_sub(2));
    });
    steps
        .within(0..bounds)
        .goal(move |&n| n == len)
        .with_cost(|from, (), to| {
            fuse.set(fuse.get().checked_sub(1).expect("the fuse has burnt down"));
            1 + (from * 31 + to * 17) % 23 * to.abs_diff(*from)
        })
}

#[test]
fn a_long_search_leaves_no_marks() {
    let fuse = &Cell::new(u32::MAX);
    let workspace = &mut Workspace::new();
    for (len, bounds) in [
        (9000, 1 << 22),
        (9000, 1 << 22),
        (500, 1000),
        (8000, 1 << 22),
    ] {
        let strip = strip(len, bounds, fuse);
        assert_eq!(
            Search::bfs(&strip).reuse(workspace).cost(),
            Some(len.div_ceil(3).into())
        );
        assert_eq!(
            Search::dijkstra(&strip).reuse(workspace).path(),
            Search::dijkstra(&strip).path()
        );
    }
}

#[test]
fn a_search_that_reopens_no_state_leaves_none_closed() {
    let fuse = &Cell::new(u32::MAX);
    let workspace = &mut Workspace::new();
    let strip = strip(3000, 4000, fuse);
    for most in [500, 1500, 2900, 9999] {
        let erratic = Search::astar(&strip, |&n| (3000 - n) / 4 * (n.wrapping_mul(n) % 7 % 3));
        for search in [erratic.clone(), erratic.weight(1.5)].map(|search| search.max_states(most)) {
            assert_eq!(search.clone().reuse(workspace).path(), search.path());
        }
    }
}

#[test]
fn a_panic_amid_a_batch_leaves_no_marks() {
    let fuse = &Cell::new(u32::MAX);
    let workspace = &mut Workspace::new();
    let strip = strip(300, 1 << 20, fuse);
    let expected = Search::dijkstra(&strip).path();
    for calls in [2, 3, 50, 301] {
        fuse.set(calls);
        assert!(
            catch_unwind(AssertUnwindSafe(|| Search::dijkstra(&strip)
                .reuse(workspace)
                .cost()))
            .is_err()
        );
        fuse.set(u32::MAX);
        assert_eq!(Search::dijkstra(&strip).reuse(workspace).path(), expected);
    }
}

#[test]
fn a_search_that_never_took_a_step_leaves_no_marks() {
    let fuse = &Cell::new(u32::MAX);
    let workspace = &mut Workspace::new();
    let strip = strip(30, 1 << 20, fuse);
    drop(Search::bfs(&strip).reuse(workspace).layers());
    assert_eq!(Search::bfs(&strip).reuse(workspace).cost(), Some(10));

    let left = |&n: &u32| (30 - n) / 3;
    assert!(
        Search::ida_star(&strip, left)
            .reuse(workspace)
            .max_states(40)
            .cost()
            .is_err()
    );
    assert_eq!(
        Search::ida_star(&strip, left).reuse(workspace).path(),
        Search::ida_star(&strip, left).path()
    );
}
